import pytest
from click.testing import CliRunner

from jstotem.cli import main
from jstotem.config.load import load
from jstotem.config.mqtt import Mqtt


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
