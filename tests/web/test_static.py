import re

from jstotem.web.assets import STATIC, TYPES


def test_nothing_comes_from_the_internet_and_no_text_is_parsed_as_markup():
    files = list(STATIC.rglob("*.*"))
    assert {path.suffix for path in files} == set(TYPES)
    for path in files:
        text = path.read_text("utf-8").replace("http://www.w3.org/2000/svg", "")
        assert not re.search(r"https?://|innerHTML|outerHTML|insertAdjacentHTML", text), path


def test_no_page_borrows_from_another():
    for path in STATIC.rglob("*.*"):
        own = path.relative_to(STATIC).parts[0]
        used = re.findall(r'"(?:\.\./|/static/)(\w+)/', path.read_text("utf-8"))
        assert set(used) <= ({"common"} if own == "common" else {own, "game", "common"}), path
