"""A browser that is too old is told so."""

import subprocess

import pytest

from jstotem.web.assets import STATIC
from tests.rigs.browser.steps import expect
from tests.support.programs import need

CHECK = "common/too-old.js"
LACKS = {"CSS": "delete window.CSS", ":has": "CSS.supports = (it) => !/:has/.test(it)"}


def test_an_es5_engine_can_parse_the_check(tmp_path):
    def parses(script):
        command = [need("duk"), "-c", tmp_path / "bytecode", STATIC / script]
        return subprocess.run(command, capture_output=True, check=False).returncode == 0

    assert parses(CHECK)
    assert not parses("common/dom.js")


# The overlay needs less than the others, and must run in OBS's older browser.
@pytest.mark.parametrize(
    "folder", sorted({page.parent.name for page in STATIC.rglob("*.html")} - {"overlay"})
)
@pytest.mark.parametrize("lack", LACKS.values(), ids=LACKS)
def test_every_page_says_so_and_goes_no_further(serve, visit, screenshot, folder, lack):
    page, sockets = visit("about:blank", "phone"), []
    page.add_init_script(lack)
    page.on("websocket", lambda socket: sockets.append(socket))
    page.goto(f"{serve().url.rstrip('/')}/static/{folder}/index.html")
    expect(page.get_by_role("heading")).to_have_text("This browser is too old")
    expect(page.get_by_text("Safari 16")).to_be_in_viewport()
    expect(page.locator("script[type=module]")).to_have_count(0)
    assert sockets == []
    screenshot(page, "too-old")
