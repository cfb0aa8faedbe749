"""Spoken fragments for browsers, under keys that cannot be guessed.

Were a fragment fetched by its words, a watcher could ask which pairing code has been spoken.
"""

import secrets
from collections.abc import Callable

KEPT = 512


class Clips:
    """Gives each recently spoken fragment a random key. `speech` renders one as a WAV file."""

    def __init__(self, speech: Callable[[str], bytes | None]) -> None:
        self._speech = speech
        self._keys: dict[str, str] = {}  # the most recently used last

    def key(self, fragment: str) -> str:
        """Returns the key by which a browser can fetch this fragment."""
        self._keys[fragment] = self._keys.pop(fragment, "") or secrets.token_hex(12)
        if len(self._keys) > KEPT:
            del self._keys[next(iter(self._keys))]
        return self._keys[fragment]

    def forget(self) -> None:
        """Drops every key. Browsers keep what they fetch, so a new voice needs new keys."""
        self._keys.clear()

    def wav(self, key: str) -> bytes | None:
        """Returns the sound for a key, or None if the key is unknown or the sound is not ready."""
        fragment = next((words for words, known in self._keys.items() if known == key), None)
        return None if fragment is None else self._speech(fragment)
