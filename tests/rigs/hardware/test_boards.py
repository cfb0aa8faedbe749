"""KiCad's own checks of the committed boards, and that those checks can fail."""

import csv
import json
import math
import re
import shutil
import zipfile
from collections import defaultdict
from itertools import combinations

import pytest

from hardware.schematics import devices, jlcpcb, values
from hardware.schematics.boards import BOARDS, totem
from hardware.schematics.kicad import factory, project
from tests.support.programs import need

STALE = "is out of date: run `python -m hardware`"
every_board = pytest.mark.parametrize("name", BOARDS)


@pytest.fixture
def copy(tmp_path):
    """A board's description and a copy of its project, since KiCad writes beside what it reads."""
    need("kicad-cli")
    return lambda name: (BOARDS[name](), shutil.copytree(project.HOME / name, tmp_path / name))


def edit(path, pattern, replacement):
    text, count = re.subn(pattern, replacement, path.read_text(encoding="utf-8"), count=1)
    assert count
    path.write_text(text, encoding="utf-8")


def kinds(faults):
    return {fault.partition(":")[0] for fault in faults}


@every_board
def test_the_netlist_erc_drc_and_parity_find_nothing(copy, name):
    assert project.faults(*copy(name)) == []


@every_board
def test_no_check_is_turned_off_and_nothing_is_excused(name):
    text = (project.HOME / name / f"{name}.kicad_pro").read_text(encoding="utf-8")
    assert "ignore" not in text and "exclusions" not in text
    assert json.loads(text)["board"]["design_settings"]["rules"] == project.FACTORY_LIMITS
    assert not list((project.HOME / name).glob("*.kicad_dru"))


@every_board
def test_the_schematic_and_the_gerbers_are_current(copy, name):
    board, folder = copy(name)
    for file, text in project.sources(board).items():
        same = (folder / file).read_text(encoding="utf-8") == text
        assert same, f"{file} {STALE}"
    with zipfile.ZipFile(folder / "gerbers.zip") as archive:
        same = {file: archive.read(file).decode() for file in archive.namelist()} == (
            factory.gerbers(board, folder)
        )
    assert same, f"gerbers.zip {STALE}"


@every_board
def test_each_part_lies_where_the_source_and_the_placement_file_have_it(copy, name):
    board, folder = copy(name)
    options = "--format=csv", "--units=mm", "--use-drill-file-origin", "-o", folder / "pos.csv"
    project.run("kicad-cli", "pcb", "export", "pos", *options, folder / f"{name}.kicad_pcb")
    laid = {
        row["Ref"]: row for row in csv.DictReader((folder / "pos.csv").read_text().splitlines())
    }
    listed = csv.DictReader((folder / "placement.csv").read_text().splitlines())
    for part, row in zip(factory.fitted(board, "full"), listed, strict=True):
        found = laid[row["Designator"]]
        at = float(found["PosX"]), float(found["PosY"])
        assert at == pytest.approx(part.on_board((0, 0)), abs=0.002), part.ref
        turned = jlcpcb.rotation(part.device, float(found["Rot"]), back=found["Side"] == "bottom")
        assert float(row["Rotation"]) == turned, part.ref
        assert found["Side"] == row["Layer"].lower()


def test_a_pin_drawn_on_another_net_is_named(copy):
    board, folder = copy("totem")
    edit(folder / "totem.kicad_sch", 'label "SDA"', 'label "SCL"')
    assert project.differences(board, folder) == ["A1.31 is drawn on SCL, not SDA"]
    assert "net_conflict" in kinds(project.drc(board, folder))


@pytest.mark.parametrize(
    ("moves", "fault"),
    [
        ({"4": "+3V3"}, "pin_to_pin"),  # an output on a supply
        ({"5": "ELSEWHERE"}, "power_pin_not_driven"),
    ],
)
def test_erc_finds_a_miswired_chip(copy, moves, fault):
    board, folder = copy("totem")
    board.all(devices.BUFFER)[0].nets.update(moves)
    project.write_sources(board, folder)
    assert fault in kinds(project.erc(board, folder))


TRACK = r"\(segment\s+(\(start [^)]*\)\s+\(end [^)]*\))\s+\(width 0.2\)"
ACROSS_THE_PADS = '(segment (start 128 75.5) (end 168 75.5) (width 0.2) (layer "B.Cu") (net 1))'


@pytest.mark.parametrize(
    ("pattern", "replacement", "fault"),
    [
        (r'(?s)\(segment.*?\(uuid "[^"]*"\)\s+\)', "", "unconnected_items"),
        (r"\(segment", ACROSS_THE_PADS + " (segment", "shorting_items"),
        (TRACK, r"(segment \1 (width 0.1)", "track_width"),
        (r"\(drill 0.3\)", "(drill 0.2)", "drill_out_of_range"),
        ('"Value" "680k"', '"Value" "68k"', "footprint_symbol_mismatch"),  # only a warning
    ],
    ids=["cut track", "short", "thin track", "small hole", "wrong value"],
)
def test_drc_finds_a_fault_planted_in_the_layout(copy, pattern, replacement, fault):
    board, folder = copy("totem")
    edit(folder / "totem.kicad_pcb", pattern, replacement)
    assert fault in kinds(project.drc(board, folder))


def test_the_router_makes_a_clean_board_afresh(tmp_path):
    need("kicad-cli")
    board = totem.board()
    project.make(board, tmp_path)
    assert project.faults(board, tmp_path) == []


def pad_copper():
    """Points along each pad's tracks, each with the length that it stands for."""
    text = (project.HOME / "totem/totem.kicad_pcb").read_text(encoding="utf-8")
    pads = {f"/SENSE{pad}": pad for pad in totem.PADS}
    pads |= {f"/PAD{pad}": pad for pad in totem.PADS}
    names, points = dict(re.findall(r'\(net (\d+) "(.*)"\)', text)), defaultdict(list)
    track = r"(?s)\(segment\s+\(start (\S+) (\S+)\)\s+\(end (\S+) (\S+)\).*?\(net (\d+)\)"
    for *ends, net in re.findall(track, text):
        start, end = (complex(float(x), float(y)) for x, y in (ends[:2], ends[2:]))
        steps = math.ceil(abs(end - start))
        step = (end - start) / steps
        if names[net] in pads:
            points[pads[names[net]]] += [
                (start + step * (n + 0.5), abs(step)) for n in range(steps)
            ]
    return points


def test_the_pads_tracks_are_within_what_the_sensing_model_assumes():
    # A 0.2 mm track on 1.6 mm FR-4: to a ground plane, and to a track at the least spacing.
    to_ground_pf_per_mm, beside_pf_per_mm, lands_pf = 0.04, 0.05, 1.0
    copper = pad_copper()
    assert sorted(copper) == list(totem.PADS)
    least, most = values.PAD_TRACK_PF
    for points in copper.values():
        assert least <= lands_pf + to_ground_pf_per_mm * sum(mm for _, mm in points) <= most
    for one, other in combinations(copper.values(), 2):
        beside = sum(mm for at, mm in one if any(abs(at - near) < 3 for near, _ in other))
        assert beside_pf_per_mm * beside <= values.PAD_BETWEEN_PF
