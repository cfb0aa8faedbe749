import asyncio
import io
import json
import threading
import zipfile

import pytest
from aiohttp import web
from aiohttp.test_utils import TestClient, TestServer

from jstotem.storage import backup, index
from jstotem.storage.records import Records
from jstotem.web.records import MAX_WAITING, routes
from tests.support.evening import ABANDONED, EVENING, one_duel, save
from tests.support.records import duels, values


class Archive:
    """The table's, without its loop."""

    def __init__(self, games):
        self.records = Records(games, in_steps=True)

    def back_up(self, file):
        backup.back_up(self.records, file, for_a_page=True)


def client_of(archive, *, control=True):
    app = web.Application()
    app.add_routes(routes(archive, lambda _: control))
    return TestClient(TestServer(app))


@pytest.fixture
def games(tmp_path):
    return tmp_path / "games"


@pytest.fixture
def get(games, monkeypatch):
    """With a `wish`, it posts that. One game is indexed at a time."""
    monkeypatch.setattr(index, "SLICE_S", 0)
    archive = Archive(games)

    async def fetch(path, wish=None, *, control=True, **options):
        async with client_of(archive, control=control) as client:
            method = "GET" if wish is None else "POST"
            response = await client.request(method, path, json=wish, **options)
            return response.status, await response.read(), response.headers

    return lambda *args, **options: asyncio.run(fetch(*args, **options))


def dated(data, date):
    return data.replace(b'"jstotem": 1', b'"jstotem": 2, "date": "%s"' % date.encode())


def test_a_device_that_only_watches_can_change_nothing(games, get):
    before = values(save(games, EVENING))
    wish = {"player": "ana", "name": "Eve", "game": "1", "change": 1}
    posts = [route.path for route in routes(None, None) if route.method != "GET"]
    assert [get(path, wish, control=False)[0] for path in posts] == [403] * 6
    assert values(games) == before


def test_a_controlling_device_renames_merges_deletes_and_undoes(games, get):
    before, version = values(save(games, EVENING)), get("/api/records/version")[1]
    assert get("/api/changes/rename", {"player": "ana", "name": "ben"})[0] == 409
    assert get("/api/changes/rename", {"player": "ana", "name": "Anna"})[0] == 200
    assert b"Anna wins" in get("/api/games/1")[1]
    get("/api/changes/rename", {"player": "ana", "name": "ben", "merge": True})
    made = json.loads(get("/api/changes/delete", {"game": "2"})[1])["changes"]
    assert (values(games).games, len(values(games).players)) == (3, 2)
    assert get("/api/records/version")[1] != version
    for change in made:
        for _ in ("a tap", "a second tap"):
            assert get("/api/changes/undo", {"change": change["number"]})[0] == 200
    assert values(games) == before


@pytest.mark.parametrize("wish", [[], {"player": "ana"}, {"player": "ana", "name": "x" * 400}])
def test_a_wish_of_the_wrong_shape_is_refused(games, get, wish):
    assert get("/api/changes/rename", wish)[0] == 400


def test_the_page_hears_how_far_indexing_is_and_a_download_waits(games, get):
    save(games, duels(4))
    status, body, _ = get("/api/games", headers={"Prefer": "respond-async"})
    assert (status, json.loads(body)) == (202, {"done": 1, "total": 4})
    assert json.loads(get("/api/records.json")[1])["games"] == 4


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("zoe", ["12", "11"]),
        ("ZOË, sam", ["12"]),
        ("1", ["1"]),
        ("%2312", ["12"]),
        ("x", []),
        ("Game 12", ["12"]),
        ("spiel+11&lang=de", ["11"]),
        ("lukasz", ["13"]),
        ("soren", ["13"]),
    ],
)
def test_games_are_found_by_player_and_number(games, get, query, found):
    save(
        games, [*duels(10), one_duel("Zoë"), one_duel("Sam 1", "Zoë"), one_duel("Łukasz", "Søren")]
    )
    assert [game["title"] for game in json.loads(get(f"/api/games?q={query}")[1])["games"]] == found


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("2026-03-06", "21"),
        ("2026-03-07", "2"),
        ("2026-03", "21"),
        ("2027", "43"),
        ("6.3.2026", "21"),
        ("3/6", "321"),
        ("3/6/27", "3"),
        ("March 6th, 2026", "21"),
        ("6 mar", "21"),
        ("1er décembre&lang=fr", "4"),
        ("3 de junio de 2027&lang=es", "3"),
        ("june", "53"),
        ("june, cleo", "3"),
        ("31.2.2026", ""),
    ],
)
def test_games_are_found_by_their_date_or_their_evenings(games, get, query, found):
    days = ["2026-03-06T21:00", "2026-03-07T00:30", "2027-06-03T19:00", "2027-12-01T19:00"]
    save(games, [*(dated(one_duel("Cleo"), f"{day}:00+01:00") for day in days), one_duel("June")])
    listed = json.loads(get(f"/api/games?q={query}")[1])["games"]
    assert "".join(game["title"] for game in listed) == found


def test_an_unnamed_seat_is_shown_found_and_merged_in_the_readers_language(games, get):
    save(games, [one_duel(""), one_duel("Ana")])
    (seat,) = json.loads(get("/api/players?q=siege&lang=fr")[1])["players"]
    assert (seat["name"], json.loads(get("/api/games?q=siège 1&lang=fr")[1])["total"]) == (
        "Siège 1",
        1,
    )
    wish = {"player": seat["id"], "name": "Ana", "merge": True}
    assert "Siège 1 a fusionné avec Ana" in get("/api/changes/rename?lang=fr", wish)[1].decode()


def test_an_evening_goes_on_past_midnight_and_a_player_has_a_time_for_each(games, get):
    dates = ["2026-03-06T21:00:00+01:00", "2026-03-07T00:30:00+01:00", "2026-03-07T19:00:00+01:00"]
    timed = [dated(one_duel(reaction=300 + 100 * n), date) for n, date in enumerate(dates)]
    save(games, [one_duel(), *timed])
    (games / "000003.jsonl").rename(games / "best.jsonl")
    listed = json.loads(get("/api/games")[1])["games"]
    assert [(game["title"], game["evening"]) for game in listed] == [
        ("4", "2026-03-07"),
        ("best", "2026-03-06"),
        ("2", "2026-03-06"),
        ("1", ""),
    ]
    form = json.loads(get("/api/player?player=ana")[1])["form"]
    assert [point["median_ms"] for point in form] == [400, 350, 500]


def test_a_pruned_game_is_listed_and_says_why_it_has_no_calls(games, get):
    Records(save(games, duels(2))).prune(0)
    game = json.loads(get("/api/games/1")[1])
    assert (game["listed"]["pruned"], game["players"][0]["place"]) == (True, 1)
    assert get("/api/games/1/recording")[0] == 404


def test_the_backup_leaves_out_the_game_that_is_on(games, get):
    save(games, [one_duel(), ABANDONED.replace(b'"end"', b'"wait"')])
    files = zipfile.ZipFile(io.BytesIO(get("/api/backup", {})[1])).namelist()
    assert [name for name in files if name.endswith(".jsonl")] == ["games/000001.jsonl"]


def test_the_records_come_as_json_and_as_csv_that_excel_reads(games, get):
    save(games, EVENING)
    assert json.loads(get("/api/records.json")[1])["players"][0]["duels_won"] == 2
    _, body, headers = get("/api/records.csv")
    assert body.startswith(b"\xef\xbb\xbfname,")
    assert headers["Content-Disposition"].startswith("attachment")


def test_games_come_twelve_at_a_time_newest_first(games, get):
    save(games, duels(15))
    first = json.loads(get("/api/games")[1])
    rest = json.loads(get("/api/games?skip=12")[1])
    assert (len(first["games"]), first["more"], rest["more"]) == (12, True, False)
    assert [int(game["game"]) for game in first["games"] + rest["games"]] == [*range(15, 0, -1)]


def test_a_game_that_is_on_can_be_neither_reviewed_nor_downloaded(games, get):
    save(games, [ABANDONED.replace(b'"end"', b'"wait"')])
    for path in ("/api/games/000001", "/api/games/000001/recording"):
        assert get(path)[0] == 409
    for path in ("/api/games", "/api/records.json", "/api/records.csv"):
        status, body, _ = get(path)
        assert status == 200
        assert b"green" not in body


def test_a_game_at_its_result_can_be_reviewed_and_is_given_out_once_it_is_put_away(games, get):
    save(games, [one_duel(end=False)])
    assert [get(f"/api/games/1{part}")[0] for part in ("", "/recording")] == [200, 409]
    save(games, [one_duel()])
    status, body, headers = get("/api/games/000001/recording")
    assert (status, body) == (200, (games / "000001.jsonl").read_bytes())
    assert headers["Content-Disposition"].endswith("jstotem-000001.jsonl")


def test_an_abandoned_game_can_be_reviewed(games, get):
    save(games, [ABANDONED])
    assert [step["kind"] for step in json.loads(get("/api/games/000001")[1])["steps"]] == [
        "knock-over"
    ]


@pytest.mark.parametrize("name", ["000002", "..%2F000001", "records.sqlite3", "%00"])
def test_only_the_folders_games_are_served(games, get, name):
    save(games, [one_duel()])
    save(games.parent, [one_duel()])
    assert get(f"/api/games/{name}/recording")[0] == 404


def test_a_broken_game_is_explained(games, get):
    save(games, [b"{}\n"])
    assert "000001.jsonl, line 1" in json.loads(get("/api/players")[1])["warnings"][0]


def test_a_slow_disk_holds_up_nothing_else_and_its_queue_is_bounded():
    done = threading.Event()

    class Slow:
        records = property(lambda self: self)

        def ask(self, *_):
            assert done.wait(60)
            return b"{}"

    async def crowd():
        async with client_of(Slow()) as client:
            asks = [asyncio.create_task(client.get("/api/games")) for _ in range(MAX_WAITING + 1)]
            await asyncio.wait(asks, return_when=asyncio.FIRST_COMPLETED)
            assert (await client.get("/records")).status == 200
            done.set()
            return sorted(response.status for response in await asyncio.gather(*asks))

    assert asyncio.run(crowd()) == [200] * MAX_WAITING + [503]
