"""The pages' scripts against the English files, and which language a browser gets."""

import json
import re

import pytest
from aiohttp.test_utils import make_mocked_request

from jstotem.show.words import catalog
from jstotem.web.assets import PAGE_WORDS, STATIC
from jstotem.web.language import words_for

SCRIPTS = {
    path.relative_to(STATIC).as_posix(): re.sub(
        r"(?ms)(^| )// .*?$|/\*.*?\*/", "", path.read_text("utf-8")
    )
    for path in STATIC.rglob("*.js")
}


def test_every_message_that_a_script_names_exists():
    page = {key: part for file in PAGE_WORDS for key, part in catalog(file).items()}
    named = re.findall(rf'"({"|".join(page)})\.([a-z_-]+)"', "".join(SCRIPTS.values()))
    assert len(named) > 50
    assert [(section, key) for section, key in named if key not in page[section]] == []
    records = "".join(s for name, s in SCRIPTS.items() if re.match("records/|common/photo", name))
    keys = set(re.findall(r'(?:(?<!/)\bwords\.|\bsay\(")(\w+)', records))
    assert len(keys) > 50
    assert keys - catalog("records").keys() == set()


@pytest.mark.parametrize("name", SCRIPTS)
def test_no_script_has_a_sentence_of_its_own(name):
    assert re.findall(r'["`][A-Z][a-z]+(?: [a-z]+|[.!?…]["`]).*', SCRIPTS[name]) == []


@pytest.mark.parametrize(
    ("tags", "language"),
    [("", "en"), ("fr-CA,en", "fr"), ("tlh,DE,fr", "de"), ("../en,zz", "en"), ("en-GB,it", "en")],
)
def test_a_browser_gets_the_first_of_its_languages_that_the_table_has(tags, language):
    assert words_for(make_mocked_request("GET", f"/words?lang={tags}")).language == language


def test_two_browsers_at_one_table_each_read_their_own_language(on_site):
    async def story(site):
        sockets = [await site.http.ws_connect(f"{site.url}ws?lang={code}") for code in ("de", "fr")]

        async def title(socket):
            while True:
                message = json.loads(await socket.receive_bytes(timeout=30))
                if message.get("view"):
                    return message["view"]["caption"]["title"]

        assert [await title(each) for each in sockets] == [
            "Bereit zum Austeilen",
            "On peut distribuer",
        ]
        site.publish(phase="count-in")
        assert [await title(each) for each in sockets] == ["Macht euch bereit", "Préparez-vous"]

    on_site(story)
