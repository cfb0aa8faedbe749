import errno

import pytest

from jstotem.storage import database, files
from tests.support.evening import save
from tests.support.records import duels


@pytest.fixture
def games(tmp_path):
    return save(tmp_path / "table" / "games", duels(5))


@pytest.fixture
def read_only(monkeypatch):
    """Call it to refuse all writes, since root ignores a folder's permissions."""
    address = database._address

    def refuse(*_):
        raise OSError(errno.EROFS, "Read-only file system")

    def begin():
        monkeypatch.setattr(files, "replace_whole", refuse)
        monkeypatch.setattr(database, "_address", lambda path: address(path)[:-2] + "ro")

    return begin
