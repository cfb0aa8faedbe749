"""The page says which release the table runs."""

from jstotem import __version__
from tests.rigs.browser.steps import button, expect


def test_the_settings_end_with_the_version(serve, visit):
    page = visit(serve().url, "phone")
    button(page, "Settings").click()
    expect(page.locator("#dialog .content > :last-child")).to_have_text(f"jstotem {__version__}")
