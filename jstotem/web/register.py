"""Gives out, recognizes and revokes the codes and tokens that let devices in."""

import hashlib
import secrets
from collections.abc import Callable
from typing import Literal, TypeAlias

from msgspec.structs import replace

from jstotem.records.passes import Passes
from jstotem.web import limits

CodeKind: TypeAlias = Literal["join", "watch"]  # in the QR code, and in the read-only address


def digest(token: str) -> str:
    """Returns the hash that is stored and compared in place of a token."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


class Register:
    """Holds the join code, the read-only code and the paired devices. `keep` saves each change."""

    def __init__(self, passes: Passes, keep: Callable[[Passes], None]) -> None:
        self._passes, self._keep = passes, keep

    def code(self, kind: CodeKind) -> str:
        """Returns the current code of that kind, which is made when it is first asked for."""
        if not self._codes[kind]:
            self.renew(kind)
        return self._codes[kind]

    def renew(self, kind: CodeKind) -> None:
        """Replaces the code of that kind, so that the old one lets nobody in."""
        # Too long to guess at any rate, so wrong codes need not be counted.
        self._change(**{f"{kind}_code": secrets.token_hex(10)})

    def invites(self, code: str) -> bool:
        """Whether this is the current join code."""
        return self.kind_of(digest(code)) == "join"

    def kind_of(self, shown: str) -> str | None:
        """Says which kind of valid code or token has this digest, if any does."""
        for kind, code in self._codes.items():
            if code and digest(code) == shown:
                return kind
        return "paired" if shown in self._passes.paired else None

    @property
    def paired(self) -> int:
        """The number of paired devices."""
        return len(self._passes.paired)

    def pair(self) -> str:
        """Returns the token for a newly paired device. Past the limit, the oldest is forgotten."""
        token = secrets.token_urlsafe(24)
        self._change(paired=(*self._passes.paired, digest(token))[-limits.PAIRED_DEVICES :])
        return token

    def is_paired(self, token: str) -> bool:
        return digest(token) in self._passes.paired

    def unpair_all_but(self, token: str) -> None:
        self._change(paired=(digest(token),) if self.is_paired(token) else ())

    @property
    def _codes(self) -> dict[CodeKind, str]:
        return {"join": self._passes.join_code, "watch": self._passes.watch_code}

    def _change(self, **changes: object) -> None:
        self._passes = replace(self._passes, **changes)
        self._keep(self._passes)
