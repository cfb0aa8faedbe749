"""Takes names, addresses and secrets out of text that is to be sent to a stranger."""

import re
from collections.abc import Iterable
from ipaddress import ip_address

HIDDEN = "(hidden)"
# Hiding a user or a machine of such a name would only garble the report.
_PLAIN_NAMES = {"jstotem", "totem", "table", "hub", "pi", "raspberrypi", "root", "localhost"}
_HOME = re.compile(r"""([/\\](?:home|Users|media)[/\\]+)[^/\\\n'"]+""")
_BROKER = re.compile(r"(?<=MQTT broker at )[^,]+")
_CODE = re.compile(r"\b[0-9a-f]{20,}\b")
_ADDRESS = re.compile(r"\b\d{1,3}(?:\.\d{1,3}){3}\b|\b[0-9a-f]{1,4}(?::[0-9a-f]{0,4}){2,7}\b")
_QUOTED = re.compile(r"""(?<!\w)'(?!/dev/)[^'\n]+'(?!\w)""")


def redact(text: str, secrets: Iterable[str], names: Iterable[str]) -> str:
    """Hides each secret wherever it stands, and each name where it is a whole word."""
    patterns = [re.escape(secret) for secret in secrets if secret]
    patterns += [
        rf"(?<!\w){re.escape(name)}(?!\w)"
        for name in names
        if name and name.lower() not in _PLAIN_NAMES
    ]
    if patterns:
        text = re.sub("|".join(sorted(patterns, key=len, reverse=True)), HIDDEN, text)
    text = _CODE.sub(HIDDEN, _BROKER.sub(HIDDEN, _HOME.sub(rf"\1{HIDDEN}", text)))
    return _ADDRESS.sub(_unless_own, text)


def without_quotations(log: str) -> str:
    """Hides the values that errors quote, since one may be a name in no record."""
    return _QUOTED.sub(HIDDEN, log)


def _unless_own(found: re.Match[str]) -> str:
    try:
        address = ip_address(found[0])
    except ValueError:  # a time of day
        return found[0]
    return found[0] if address.is_loopback or address.is_unspecified else HIDDEN
