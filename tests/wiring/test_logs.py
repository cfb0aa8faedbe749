"""Each table's log starts with the version."""

from jstotem import __version__
from jstotem.wiring import logs


def test_the_services_log_starts_with_the_version(caplog):
    logs.start_logging()
    assert caplog.messages == [f"jstotem {__version__} is starting"]


def test_plays_log_file_has_the_version_from_the_first_run(tmp_path, monkeypatch, caplog):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "new"))
    with logs.keeping_a_log():
        assert f"INFO: jstotem {__version__} is starting" in logs.play_log().read_text("utf-8")
    assert caplog.messages == []  # the terminal opens with the page's address


def test_play_goes_on_where_its_log_cannot_be_written(tmp_path, monkeypatch, capsys):
    (tmp_path / "file").touch()
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "file"))
    with logs.keeping_a_log():
        assert capsys.readouterr().err == ""
