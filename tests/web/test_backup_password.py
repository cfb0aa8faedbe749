"""The MQTT password is in the command's private backup, and not in the page's download."""

import io
import zipfile
from urllib.request import ProxyHandler, build_opener

from jstotem.config import load, wifi
from jstotem.config.schema import Config
from jstotem.storage.paths import games_directory
from tests.support.evening import one_duel, save
from tests.support.records import jstotem
from tests.support.virtual import served

CONFIG = '[mqtt]\nbroker = "broker.example"\nusername = "ana"\npassword = "analytical"\n'


def test_only_the_commands_backup_has_it(tmp_path, monkeypatch):
    monkeypatch.setattr(load, "INSTALLED", tmp_path / "config.toml")
    monkeypatch.setattr(wifi, "FILE", str(tmp_path / "wifi.toml"))
    load.INSTALLED.write_text(CONFIG)
    save(games := games_directory(Config()), [one_duel()])
    with served() as table:
        download = build_opener(ProxyHandler({})).open(f"{table.url}api/backup", b"").read()
    with zipfile.ZipFile(io.BytesIO(download)) as backup:
        assert backup.read("config.toml").decode() == CONFIG.replace("analytical", "")
    jstotem("backup", tmp_path / "table.zip", "--dir", games)
    with zipfile.ZipFile(tmp_path / "table.zip") as backup:
        assert backup.read("config.toml").decode() == CONFIG
