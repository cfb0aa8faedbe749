import pytest

from tests.support.table import Table


@pytest.fixture
def table(tmp_path):
    with Table(tmp_path) as table:
        yield table
