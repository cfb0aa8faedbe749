import pytest
from click.testing import CliRunner

from jstotem.cli import main
from jstotem.config.load import load
from jstotem.config.mqtt import Mqtt, without_password
from jstotem.errors import UserError


def check(tmp_path, text, mode=0o600):
    (tmp_path / "table.toml").write_text(text)
    (tmp_path / "table.toml").chmod(mode)
    return CliRunner().invoke(main, ["config", "check", str(tmp_path / "table.toml")])


@pytest.mark.parametrize(
    ("typed", "broker"),
    [
        (" Broker.local ", ("broker.local", 1883, False)),
        ("192.0.2.1:1884", ("192.0.2.1", 1884, False)),
        ("MQTT://[2001:db8::1]/", ("2001:db8::1", 1883, False)),
        ("mqtts://broker.example", ("broker.example", 8883, True)),
    ],
)
def test_a_broker_as_people_write_it(typed, broker):
    assert Mqtt(typed).address() == broker


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('[mqtt]\nbroker = "mqtt://ana:271828@broker.local"', "keys of their own"),
        ('[mqtt]\nbroker = "broker.local:271828"', "mqtt.broker: must be like"),
        ('[mqtt]\nbroker = "http://broker.local"', "mqtt.broker: must be like"),
        ('[mqtt]\nbroker = "br\N{CYRILLIC SMALL LETTER O}ker"', "CYRILLIC"),
        ('[mqtt]\nusername = "ana"\npassword = 271828', "mqtt.password: must be text in quotes"),
        ('[mqtt]\npassword = "271828"', "needs a `username`"),
        ('[mqtt]\npasword = "271828"', "did you mean password?"),
        ("[mqtt]\npassword = x271828", "line 2"),
        ('[[mqtt]]\npassword = "271828"', "mqtt: must be a section"),
        ('[mqtt]\ntopic = "table/#"', "mqtt.topic: must be"),
        ('[mqtt]\ntopic = ""', "mqtt.topic: must be"),
    ],
)
def test_a_mistake_is_named_and_the_password_is_not(tmp_path, text, cause):
    checked = check(tmp_path, text)
    assert checked.exit_code == 2 and cause in checked.stderr
    assert "271828" not in checked.stderr.replace(str(tmp_path), "")


def test_a_password_that_every_user_can_read_is_pointed_out(tmp_path):
    text = '[mqtt]\nbroker = "broker.local"\nusername = "ana"\npassword = "271828"'
    assert check(tmp_path, text).stderr == ""
    assert "chmod 600" in check(tmp_path, text, 0o644).stderr
    assert "271828" not in repr(load(tmp_path / "table.toml"))


@pytest.mark.parametrize(
    "text",
    [
        '[mqtt]\nusername = "ana"\npassword = "27\\"1828" # or password = "271828"',
        "mqtt = {username = 'ana', 'password'='271828'}",
        'mqtt.username = "ana"\nmqtt.password = """\n27\n1828"""',
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_copy_for_a_download_has_all_but_the_password(tmp_path, text, encoding):
    copy = tmp_path / "copy.toml"
    copy.write_bytes(without_password(text.encode(encoding), copy))
    assert "1828" not in copy.read_text()
    assert load(copy).mqtt == Mqtt(username="ana")


@pytest.mark.parametrize(
    "line", ['pasword = "271828"', "password = 271828", 'broker = "a:271828@b"', 'password = "27']
)
def test_a_file_that_might_hide_it_elsewhere_is_not_copied(tmp_path, line):
    with pytest.raises(UserError):
        without_password(f"[mqtt]\n{line}".encode(), tmp_path)
