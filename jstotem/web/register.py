"""Gives out the join code and the paired devices' tokens, recognizes them, and revokes them."""

import hashlib
import secrets
from collections.abc import Callable

from msgspec.structs import replace

from jstotem.records.passes import Passes
from jstotem.web import limits


def digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


class Register:
    """`keep` hears of every change."""

    def __init__(self, passes: Passes, keep: Callable[[Passes], None]) -> None:
        self._passes, self._keep = passes, keep

    @property
    def join_code(self) -> str:
        if not self._passes.join_code:
            self.renew_join_code()
        return self._passes.join_code

    def renew_join_code(self) -> None:
        # Too long to guess at any rate, so wrong codes need not be counted.
        self._change(join_code=secrets.token_hex(10))

    def invites(self, code: str) -> bool:
        return bool(code) and digest(code) == digest(self._passes.join_code)

    @property
    def watch_code(self) -> str:
        if not self._passes.watch_code:
            self.renew_watch_code()
        return self._passes.watch_code

    def renew_watch_code(self) -> None:
        self._change(watch_code=secrets.token_hex(10))

    def kind_of(self, shown: str) -> str | None:
        """Which kind of code or token has this digest, if any that still holds."""
        passes = self._passes
        for kind, code in (("join", passes.join_code), ("watch", passes.watch_code)):
            if code and digest(code) == shown:
                return kind
        return "paired" if shown in passes.paired else None

    @property
    def paired(self) -> int:
        return len(self._passes.paired)

    def pair(self) -> str:
        token = secrets.token_urlsafe(24)
        self._change(paired=(*self._passes.paired, digest(token))[-limits.PAIRED_DEVICES :])
        return token

    def is_paired(self, token: str) -> bool:
        return digest(token) in self._passes.paired

    def unpair_all_but(self, token: str) -> None:
        self._change(paired=(digest(token),) if self.is_paired(token) else ())

    def _change(self, **changes: object) -> None:
        self._passes = replace(self._passes, **changes)
        self._keep(self._passes)
