"""Every language is whole, compiled, and all that a player gets."""

import re
from collections import defaultdict
from pathlib import Path
from random import Random

import pytest
from click.testing import CliRunner
from msgspec.structs import astuple

from jstotem.cli.replay import replay as replay_command
from jstotem.config.languages import LANGUAGES, LOCALES
from jstotem.errors import UserError
from jstotem.locale import update
from jstotem.rules import events
from jstotem.rules.replay import replay
from jstotem.show.cues import cues_for, phrases
from jstotem.show.review import review
from jstotem.show.scene import Fault, Signal
from jstotem.show.story import story
from jstotem.show.words import ENGLISH, Message, Words, caption, words_in
from jstotem.storage.folder import load_recording
from tests.show.scenes import FAULTS, NAMES, SIGNALS, any_scene, every

SCENARIOS = sorted((Path(__file__).parents[1] / "scenarios").glob("*.jsonl"))
TEMPLATE = update.template()
translated = pytest.mark.parametrize("language", LANGUAGES[1:])


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def blanks(text):
    return set(re.findall(r"\{[^}]*\}?|\}", text))


@translated
def test_a_language_has_each_message_with_its_blanks_and_no_other(language):
    catalog = update.translations(language)
    have, need = ({(m.context, *forms(m.id)) for m in each if m.id} for each in (catalog, TEMPLATE))
    assert have == need, "run `make words`"
    assert update.untranslated(catalog) == []
    for message in filter(lambda each: each.id, catalog):
        wanted = blanks(forms(message.id)[-1])
        for number, form in enumerate(forms(message.string)):
            spelled_out = {"{count}"} if message.pluralizable and number == 0 else set()
            assert wanted - spelled_out <= blanks(form) <= wanted, message.context


@translated
def test_what_the_table_reads_is_compiled_from_the_translation(language):
    words = words_in(language)
    for message in filter(lambda each: each.id, update.translations(language)):
        assert words.pattern(message.context, 1) == forms(message.string)[0], "run `make words`"
        assert words.pattern(message.context, 5) in forms(message.string), "run `make words`"


def texts(language):
    """Each key with each of its forms."""
    words, keys = words_in(language), (message.context for message in TEMPLATE if message.id)
    return sorted({(key, words.pattern(key, count)) for key in keys for count in (1, 5)})


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_number_and_its_unit_cannot_be_parted_by_a_line_break(language):
    spaces = [
        (key, space)
        for key, text in texts(language)
        for space in re.findall(r"[\d}](\s)(?:ms|s|%)(?![\w\u2019])", text)
    ]
    assert len(spaces) > 20
    assert [key for key, space in spaces if space != "\N{NO-BREAK SPACE}"] == []


def test_french_punctuation_stays_with_its_word():
    loose = re.compile(r" [?!:;»]|« |\w[?!;»]|«\w")
    assert [key for key, text in texts("fr") if loose.search(text)] == []


LABELS = re.compile(
    r"""page\.(tools|dialog|pad|command|players|question|checkup)\..*(?<!-warning)
    | table\.menu\..*
    | phones\.guests\.(print|renew|free|unpair|grant|refuse)
    | phones\.join\.(sit|here|ask-back)
    | phones\.phone\.(menu|sit-out|back|join|skip|leave|ready|again|unready|deal-now|without|won)
    | records\.(to_table|back|previous|next|download|rename|merge|delete|undo|cancel|move)""",
    re.VERBOSE,
)
# The page and the table's menu have different English for one deed.
SYNONYMS = {"Finish the game": "End this game"}


@translated
def test_buttons_that_differ_in_english_differ_in_translation(language):
    meanings = defaultdict(set)
    for key, text in texts(language):
        if LABELS.fullmatch(key):
            english = ENGLISH.pattern(key)
            meanings[text.casefold()].add(SYNONYMS.get(english, english))
    assert len(meanings) > 80
    assert {text: english for text, english in meanings.items() if len(english) > 1} == {}


@pytest.mark.parametrize("language", LANGUAGES)
def test_an_unnamed_seat_is_not_called_what_a_rank_is(language):
    words = words_in(language)
    seat = words.seat_name(1, {})
    assert seat == words.text("page.seat.unnamed", seat=1)
    ranks = {"Place 1", "Platz 1", "Posto 1", "Puesto 1", words.record("place", place=1)}
    assert seat not in ranks


def test_no_message_is_unused():
    """Each part of a key is in the code: whole, or as a name and a stem such as `who-{`."""
    files = (file for suffix in ("py", "js") for file in LOCALES.parent.rglob(f"*.{suffix}"))
    code = "".join(file.read_text("utf-8").lower() for file in files)
    names = set(re.findall(r"""(?<=["'`.])[\w-]+|\w+(?=: )""", code))
    stems = set(re.findall(r'([\w-]+[-_])(?:\$?\{|")', code))
    endings = set(re.findall(r"\}(-[\w-]+)", code))

    def used(part):
        rests = {*map(part.removeprefix, stems), *map(part.removesuffix, endings)} - {part}
        return part in names or not re.search("[a-z]", part) or any(map(used, rests - {""}))

    keys = (message.context for message in TEMPLATE if message.id)
    assert [key for key in keys if not all(map(used, key.split(".")[1:]))] == []


class Wordless(Words):
    """Keeps only each message's blanks, so any letter that comes out has bypassed the catalog."""

    def pattern(self, key, count=None):
        return " ".join(["#", *blanks(super().pattern(key, count))])

    def listed(self, items):
        return " ".join(items)


def told(file, words):
    recording = load_recording(file).recording
    recording.names = {}
    lines = list(story(recording, *replay(recording), words))
    for step in review(recording, False, words).steps:
        lines.append(step.text)
        if photo := step.photo:
            lines += [photo.why, *(f"{hand.name} {hand.margin}" for hand in photo.hands)]
    return lines


def test_no_english_bypasses_the_catalog_in_a_story_or_a_review():
    lines = [line for file in SCENARIOS for line in told(file, Wordless("en"))]
    assert len(lines) > 100
    assert [line for line in lines if re.search("[A-Za-z]", line)] == []


def test_no_english_bypasses_the_catalog_in_a_caption_or_a_cue():
    words, rng, shown, said = Wordless("en"), Random(1), set(), set()
    by_kind = [every(kind) for kind in events.Event.__subclasses__() if every(kind)]
    for scene in map(any_scene, range(1500)):
        shown.update(astuple(caption(scene, words)))
        signal = Signal(rng.choice(SIGNALS), rng.randint(1, 8), Fault(rng.choice(FAULTS)))
        for happening in (signal, rng.choice(rng.choice(by_kind))):
            said.update(cue.speech for cue in cues_for([happening], scene, words))
    assert len(shown) > 100 and len(said) > 20
    # Players' and languages' names, and the argument of `jstotem flash`.
    untranslated = re.compile("|".join([*NAMES.values(), words.name, "totem"]))
    lines = shown | {" ".join(speech) for speech in said}
    assert [line for line in lines if re.search("[A-Za-z]", untranslated.sub("", line))] == []


@translated
def test_a_whole_game_is_told_and_its_data_stay_the_same(language):
    file = next(file for file in SCENARIOS if replay(load_recording(file).recording)[0].table.over)

    def run(*options):
        result = CliRunner().invoke(replay_command, [str(file), *options], catch_exceptions=False)
        return result.output.splitlines()

    lines, english = run("--lang", language), run()
    assert len(lines) == len(english) > 3 and not set(lines) & set(english)
    assert run("--json", "--lang", language) == run("--json")


@translated
def test_every_piece_of_a_spoken_message_is_rendered_ahead(language):
    words = words_in(language)
    prepared = phrases({1: "Ana"}, words)
    for key in (m.context for m in TEMPLATE if m.id and m.context.startswith("table.speech.")):
        spoken = words.speak(key.split(".")[-1], name="Ana", spelled=(), rows=(), fingers=())
        assert spoken and set(spoken) <= prepared


def test_plurals_lists_and_errors_follow_the_language():
    french = words_in("fr")
    assert [words.counted("point", 0) for words in (ENGLISH, french)] == ["0 points", "0 point"]
    assert words_in("de").listed(list("ABCD")) == "A, B, C und D"
    error = UserError(Message("records.no_such_game", {"game": "7"}))
    assert str(error) == "There is no game 7 in the records."
    assert french.error(error) == "Il n’y a pas de partie 7."  # noqa: RUF001


def test_each_right_to_left_name_in_a_list_is_isolated_by_itself():
    joined = ENGLISH.say("detail", "joined", names=ENGLISH.listed(["محمد", "דנה", "Ben"]))
    assert joined == "Playing: \u2068محمد\u2069, \u2068דנה\u2069 and Ben."
