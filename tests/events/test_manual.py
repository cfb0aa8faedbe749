"""Programs rely on docs/events.md, so it must name all that an event can hold."""

from typing import get_args

import pytest
from msgspec import Struct

from jstotem.events import types
from jstotem.rules.events import CallKind, Mistake, Void
from jstotem.rules.verdict import Why
from jstotem.show.scene import PLAIN_PAUSES, Phase
from tests.support.programs import ROOT

MANUAL = (ROOT / "docs" / "events.md").read_text(encoding="utf-8")
STRUCTS = [
    each for each in vars(types).values() if isinstance(each, type) and issubclass(each, Struct)
]
NAMED = {
    "types": [s.type() for s in STRUCTS if issubclass(s, types.Event) and s is not types.Event],
    "keys": [key for each in STRUCTS for key in each.__struct_fields__],
    "calls": [value for kind in (CallKind, Why, Mistake, Void) for value in get_args(kind)],
    "phases": [*get_args(Phase), *PLAIN_PAUSES],
}


@pytest.mark.parametrize("what", NAMED)
def test_the_manual_names_them_all(what):
    assert NAMED[what]
    assert [name for name in NAMED[what] if f"`{name}`" not in MANUAL] == []
