import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

from jstotem.cli import main
from jstotem.config.load import load
from jstotem.config.schema import Config
from jstotem.errors import UserError
from jstotem.parsing.names import clean_name

CLEAN = """# Café table
[buttons]
backend = "rpigpio"
seats = [5, 6, 12]
[totem]
plates = false
[rules]
ending = "first-out"
hold_ms = 90.5
"""


@pytest.fixture
def saved(tmp_path):
    def save(data):
        path = tmp_path / "table.toml"
        path.write_bytes(data.encode() if isinstance(data, str) else data)
        return path

    return save


def check(path):
    return CliRunner().invoke(main, ["config", "check", str(path)])


def test_an_empty_file_is_the_reference_build(saved):
    assert load(saved("")) == Config()
    assert "8 seats" in check(saved("")).stdout


@pytest.mark.parametrize(
    "data",
    [
        CLEAN,
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.encode("utf-16-le"),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", "\n \n\n"),
        CLEAN.replace("rpigpio", "RPiGPIO").replace("first-out", "First-Out"),
        CLEAN.replace("false", "False"),
    ],
)
def test_as_people_save_it(saved, data):
    config = load(saved(data))
    assert (config.buttons.backend, config.buttons.seats) == ("rpigpio", (5, 6, 12))
    assert (config.totem.plates, config.rules.ending) == (False, "first-out")
    assert config.rules.hold_ms == 90.5


@pytest.mark.parametrize(
    "data",
    [
        b'[storage]\n# caf\xe9\ndirectory = "/srv/Zo\xc3\xab"\n',
        b"\xef\xbb\xbf[storage]\r\n\xe9",
        "[storage]\r# café".encode("cp1252"),
        "[storage]\n# café".encode("utf-16")[:-1],
    ],
    ids=["one-stray-byte", "after-a-mark", "cp1252", "cut-utf-16"],
)
def test_a_file_that_does_not_decode_gets_one_message_with_its_line(saved, data):
    path = saved(data)
    checked = check(path)
    assert checked.exit_code == 2
    assert checked.stderr == f"jstotem: {path}, line 2: not UTF-8 text; save the file as UTF-8\n"


def test_every_problem_is_reported_at_once(saved):
    checked = check(
        saved(
            """
            [buttons]
            seats = [5, 5, 10, 19]
            tabel = 4
            [leds]
            brightness = 400
            [sond]
            [totem]
            plate_to_flip = [6]
            [rules]
            tie_ms = 90
            """
        )
    )
    assert checked.exit_code == 2
    assert [line.split("table.toml: ")[1] for line in checked.stderr.splitlines()] == [
        "buttons.tabel: no such key; did you mean table?",
        "leds.brightness: must be a whole number from 5 to 100, not 400",
        "sond: no such key; did you mean sound?",
        "rules.tie_ms (90) must be at most hold_ms (80)",
        "buttons.seats: GPIO5 for seat 2 is already used by seat 1 (buttons.seats)",
        "buttons.seats: GPIO10 for seat 3 is already used by SPI, which drives the LEDs"
        " (GPIO7 to 11)",
        "buttons.seats: GPIO19 for seat 4 is already used by I2S, which drives the speaker"
        " (GPIO18 to 21)",
        "totem.plate_to_flip: buttons.seats has no seat 6",
    ]


def test_spi_and_i2s_pins_are_free_when_those_are_not_used(saved):
    text = 'buttons.seats = [10, 19]\nleds.enabled = false\nsound.output = "usb"'
    assert load(saved(text)).buttons.seats == (10, 19)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[totem]\n\nport = auto", "line 3: not valid TOML: Invalid value; text goes in quotes"),
        ("[buttons]\nseats = [5,", "line 2: not valid TOML"),
        ("volume = 5", "volume: no such key; did you mean sound.volume?"),
        ("buttons = 5", "buttons: must be a section"),
        ("rules.hold_ms = nan", "rules.hold_ms: must be a number"),
        ("buttons.seats = [5]", "buttons.seats: must be a list of 2 to 8"),
        ('"\\u001b[2J" = 1', r"\x1b[2J: no such key"),
        ("# padding\n" * 10_000, "larger than 64 KiB"),
        ("a" + ".a" * 20_000 + " = 1", "line 1: longer than"),
        ("a = " + "[\n" * 20_000, "nested far too deep"),
        ("a = [\n" + ("{" + "b." * 200 + "b = [\n") * 20 + "]}" * 20 + "]", "a: no such key"),
        (
            "web.port = [\n" + ("{" + "b." * 200 + "b = [\n") * 20 + "]}" * 20 + "]",
            "web.port: must",
        ),
        ('storage.directory = "~no-such-user/games"', "storage.directory: '~no-such-user/games'"),
    ],
    ids=range(13),
)
def test_a_broken_file_names_the_line_or_key(saved, text, message):
    for arguments in (["config", "check"], ["run", "--config"]):
        ran = CliRunner().invoke(main, [*arguments, str(saved(text))])
        assert ran.exit_code == 2 and message in ran.stderr


def test_a_missing_file(tmp_path):
    assert "No such file" in check(tmp_path / "none.toml").stderr


@given(st.binary(max_size=30), st.integers(0, len(CLEAN)))
def test_no_damage_gives_anything_but_a_config_or_a_clear_error(tmp_path_factory, junk, at):
    path = tmp_path_factory.getbasetemp() / "damaged.toml"
    path.write_bytes(CLEAN.encode()[:at] + junk + CLEAN.encode()[at:])
    try:
        assert isinstance(load(path), Config)
    except UserError as error:
        assert str(error).startswith(str(path))


def test_a_name_stays_one_short_line_of_text():
    assert clean_name("\x1b[31m<b>Ana\n\u202e  Lía") == "[31m<b>Ana Lía"
    assert len(clean_name("x" * 1000)) == 24


def test_plain_leds_need_a_free_pin_for_each_seat(saved):
    with pytest.raises(UserError) as refused:
        load(saved("buttons.seats = [5, 6, 12]\nleds.plain = [26, 5]"))
    assert [line.split("leds.plain: ")[1] for line in str(refused.value).splitlines()] == [
        "GPIO5 for the LED of seat 2 is already used by seat 1 (buttons.seats)",
        "needs a pin for each of the 3 seats, not 2",
    ]


def test_an_mpr121_takes_the_i2c_pins_and_one_for_its_irq(saved):
    clashing = "buttons.seats = [3, 4]\n"
    assert load(saved(clashing)).buttons.seats == (3, 4)
    with pytest.raises(UserError) as refused:
        load(saved(clashing + 'totem.sensor = "mpr121"'))
    assert "GPIO3 for seat 1 is already used by I2C" in str(refused.value)
    assert "mpr121.irq: GPIO4 for the MPR121's IRQ is already used by seat 2" in str(refused.value)


@pytest.mark.parametrize(
    ("line", "named"),
    [
        ("output = \u201cusb\u201d", "U+201C LEFT DOUBLE QUOTATION MARK"),
        ('output = "usb\u201d', "U+201D RIGHT DOUBLE QUOTATION MARK"),
        ('output\u00a0= "usb"', "U+00A0 NO-BREAK SPACE"),
        ('output = "usb\u200b"', "U+200B ZERO WIDTH SPACE"),
        ('\u043eutput = "usb"', "U+043E CYRILLIC SMALL LETTER O"),
        ("volume = \u22125", "U+2212 MINUS SIGN"),
        ("voice = tru\u0435", "U+0435 CYRILLIC SMALL LETTER IE"),
        ('output = "usb#1\u201d', "U+201D RIGHT DOUBLE QUOTATION MARK"),
        ('[buttons]\nseats = [5, "\uff16"]', "U+FF16 FULLWIDTH DIGIT SIX"),
        ('[totem]\nport = "\u0421OM3"', "U+0421 CYRILLIC CAPITAL LETTER ES"),
        ('[leds]\ndevice = "/dev/spidev0.0\u200b"', "U+200B ZERO WIDTH SPACE"),
        ('[mpr121]\ndevice = "/dev/i2c\u20131"', "U+2013 EN DASH"),
        ('[web]\nhost = "0.0.0.0\u00a0"', "U+00A0 NO-BREAK SPACE"),
        ('[web]\nnames = ["b\u00fcro", "my\u2010pi"]', "U+2010 HYPHEN"),
        ("output = zo\u00e9  # \u2014 a note", "text goes in quotes"),
    ],
)
def test_a_character_that_only_looks_right_is_named(tmp_path, line, named):
    (tmp_path / "config.toml").write_text(f"[sound]\n{line}\n", encoding="utf-8")
    with pytest.raises(UserError) as error:
        load(tmp_path / "config.toml")
    assert named in str(error.value) and len(str(error.value).splitlines()) == 1


def test_a_device_may_have_any_name_that_someone_meant(tmp_path):
    (link := tmp_path / "Ana\u2019s hub").touch()
    for port in ("/home/j\u00f3zef/hub", "/home/\u0410\u043d\u044f/hub", str(link)):
        (tmp_path / "config.toml").write_text(f"totem.port = '{port}'\n", encoding="utf-8")
        assert load(tmp_path / "config.toml").totem.port == port
