"""The committed lists, drawings and tables are up to date."""

from hardware import generated
from tests.support.programs import need


def test_the_committed_drawings_lists_and_tables_are_current():
    need("openscad")
    for path, text in generated.exact().items():
        same = path.read_text(encoding="utf-8") == text
        assert same, f"{path.name} is out of date: run `python -m hardware`"
