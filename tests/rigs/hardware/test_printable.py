"""The printed parts, fresh from OpenSCAD and put together with stand-ins for the bought ones."""

from functools import cache
from itertools import combinations, product
from xml.etree import ElementTree

import numpy as np
import pytest
from manifold3d import Manifold, Mesh

from hardware.printable import boards, openscad, prints, template
from tests.support.programs import need

NAMES = [part.name for part in prints.PRINTS]
TOTEM = [name for name in NAMES if name.startswith("totem-")]
ASSEMBLIES = {
    "totem": [*TOTEM, "totem-electronics", "bootsel-poker", "copper"],
    "pod": ["pod-tray", "pod-grid", "pod-cover", "pod-electronics", "pod-button"],
    "hub": ["hub-tray", "hub-cover", "hub-electronics", "speaker", "table-button", "led-ring"],
}
PLUGS = {"totem": "totem-plugs", "pod": "pod-plug", "hub": "hub-plugs"}
TOUCHING_MM3 = 0.5  # faces that meet overlap by this much at most, from rounding in the STL


@pytest.fixture(scope="module")
def mesh(tmp_path_factory):
    need("openscad")
    folder = tmp_path_factory.mktemp("stl")

    @cache
    def rendered(name):
        openscad.render(name, folder / f"{name}.stl")
        return prints.load(folder / f"{name}.stl")

    return rendered


@pytest.fixture(scope="module")
def solid(mesh):
    """A part, in its place."""

    @cache
    def placed(name):
        shape = mesh(name).copy()
        shape.apply_transform(dict(openscad.sizes()["places"]).get(name, np.eye(4)))
        body = Manifold(Mesh(np.float32(shape.vertices), np.uint32(shape.faces)))
        assert body.volume() > 0, f"{name} is not a closed solid"
        return body

    return placed


def collide(one, other):
    return (one ^ other).volume() > TOUCHING_MM3


@pytest.mark.parametrize("name", NAMES)
def test_the_committed_stl_is_one_closed_piece_made_from_the_sources(mesh, solid, name):
    committed = prints.load(prints.STLS / f"{name}.stl")
    assert committed.is_watertight
    assert len(solid(name).decompose()) == 1
    for figure in ("volume", "area", "bounds", "center_mass"):
        expected = pytest.approx(getattr(mesh(name), figure), rel=1e-5, abs=1e-3)
        assert getattr(committed, figure) == expected, "run `python -m hardware`"


@pytest.mark.parametrize("name", NAMES)
def test_a_part_prints_as_it_stands_without_supports(mesh, name):
    shape = mesh(name)
    assert shape.bounds[0][2] == pytest.approx(0, abs=1e-3)
    assert all(shape.extents <= (200, 200, 120))
    steep = shape.face_normals[:, 2] < -np.sin(np.radians(52))
    on_bed = shape.triangles[:, :, 2].max(axis=1) < 1e-3
    assert shape.area_faces[steep & on_bed].sum() > 150
    # What is steeper must be the roof of a small opening, which the printer bridges.
    roofs = np.flatnonzero(steep & ~on_bed)
    for patch in patches(shape, roofs):
        corners = shape.triangles[patch].reshape(-1, 3)
        assert np.ptp(corners, axis=0).max() <= 14, f"overhang at {corners[0]}"


def patches(shape, faces):
    groups = {face: {face} for face in faces}
    for one, other in shape.face_adjacency:
        if one in groups and other in groups:
            merged = groups[one] | groups[other]
            groups.update(dict.fromkeys(merged, merged))
    return [list(group) for group in set(map(frozenset, groups.values()))]


@pytest.mark.parametrize("assembly", ASSEMBLIES)
def test_nothing_collides_when_assembled(solid, assembly):
    pairs = combinations(ASSEMBLIES[assembly], 2)
    assert [pair for pair in pairs if collide(*map(solid, pair))] == []


def test_the_parts_are_made_for_the_boards_as_they_are():
    assert boards.PATH.read_text() == boards.scad(), "run `python -m hardware`"


@pytest.mark.parametrize("assembly", ASSEMBLIES)
def test_every_plug_has_a_way_in(solid, assembly):
    plugs = solid(PLUGS[assembly])
    around = [name for name in ASSEMBLIES[assembly] if not name.endswith("electronics")]
    assert [name for name in around if collide(plugs, solid(name))] == []
    # The openings are no larger than they need to be.
    assert any(collide(plugs.translate((1.5, 1.5, 0)), solid(name)) for name in around)


@pytest.mark.parametrize(
    ("moving", "fixed"),
    [
        (["totem-base"], ["totem-foot", "totem-electronics"]),
        (["pod-electronics"], ["pod-tray"]),
        (["pod-cover", "pod-button"], ["pod-tray", "pod-electronics", "pod-grid"]),
        (["hub-electronics"], ["hub-tray"]),
        (["hub-cover", "speaker", "table-button"], ["hub-tray", "hub-electronics"]),
    ],
)
def test_a_part_goes_straight_down_into_its_place(solid, moving, fixed):
    places = dict(openscad.sizes()["places"])
    up = -np.array(places["pod-grid"])[:3, 2] if "pod-tray" in fixed else np.array([0, 0, 1])
    for one, other, lift in product(moving, fixed, range(1, 50, 3)):
        assert not collide(solid(one).translate(tuple(up * lift)), solid(other)), (one, lift)


@pytest.mark.parametrize(
    ("part", "holder"),
    [
        ("totem-core-lower", "totem-base"),
        ("totem-core-upper", "totem-core-lower"),
        ("totem-cap", "totem-core-upper"),
        ("totem-comb", "totem-core-lower"),
        ("totem-sleeve-lower", "totem-core-lower"),
        ("totem-sleeve-upper", "totem-core-upper"),
        ("totem-skirt", "totem-base"),
        ("totem-hood", "totem-cap"),
        ("totem-electronics", "totem-foot"),
        ("pod-cover", "pod-tray"),
        ("pod-grid", "pod-cover"),
        ("pod-electronics", "pod-tray"),
        ("pod-button", "pod-cover"),
        ("hub-electronics", "hub-tray"),
        ("hub-cover", "hub-tray"),
        ("speaker", "hub-cover"),
    ],
)
def test_a_part_has_under_half_a_millimetre_of_play(solid, part, holder):
    for shift in ((0.5, 0, 0), (-0.5, 0, 0), (0, 0.5, 0), (0, -0.5, 0)):
        assert collide(solid(part).translate(shift), solid(holder)), shift


@pytest.mark.parametrize(
    ("part", "holder"),
    [
        ("totem-core-lower", "totem-base"),
        ("totem-core-upper", "totem-core-lower"),
        ("totem-cap", "totem-core-upper"),
        ("totem-sleeve-lower", "totem-core-lower"),
        ("totem-sleeve-upper", "totem-core-upper"),
    ],
)
def test_sections_are_keyed(solid, part, holder):
    for degrees in (5, 90, 180, -5):
        assert collide(solid(part).rotate((0, 0, degrees)), solid(holder)), degrees


@pytest.mark.parametrize("cover", ["skirt", "sleeve-lower", "sleeve-upper", "hood"])
def test_a_cover_slides_down_over_the_finished_core(solid, cover):
    inside = solid("copper")
    for name in ("base", "core-lower", "core-upper", "cap"):
        inside += solid(f"totem-{name}")
    for lift in range(0, 240, 6):
        assert not collide(solid(f"totem-{cover}").translate((0, 0, lift)), inside), lift


def test_the_sleeve_is_equally_thin_wherever_a_finger_lands(solid):
    sizes, sleeve = openscad.sizes(), solid("totem-sleeve-lower") + solid("totem-sleeve-upper")
    for height in np.arange(1.6, 178.4, 1.7):
        probe = Manifold.cube((0.1, 30, 0.1)).translate((0, 0, sizes["base_h"] + height))
        assert (sleeve ^ probe).volume() / 0.01 == pytest.approx(0.8, abs=0.02), height


def test_a_spill_finds_no_hole_over_the_leds(solid):
    exposed = solid("pod-electronics").project() - solid("pod-cover").project()
    assert exposed.area() == 0


def test_each_flap_on_the_template_lands_on_a_window_of_the_core(solid):
    sizes, core = openscad.sizes(), solid("totem-core-lower") + solid("totem-core-upper")
    core += solid("totem-base")  # whose spigot stands inside the lowest window
    page = ElementTree.fromstring(template.svg(sizes))
    assert [page.get("width"), page.get("height")] == [f"{side}mm" for side in template.PAGE]
    assert page.get("viewBox") == "0 0 {} {}".format(*template.PAGE)

    def points(name):
        line = page.find(f".//*[@id='{name}']")
        return np.array([point.split(",") for point in line.get("points").split()], float)

    for ring in range(20):
        outline = points(f"pad-{ring}")
        assert (outline > 0).all() and (outline < template.PAGE).all()
        across, down = points(f"fold-{ring}").mean(axis=0) - outline[0]
        margin = sizes["pad_gap"] / 2
        degrees = np.degrees((across + margin) / sizes["core_r"])
        z = sizes["base_h"] + (ring + 1) * sizes["pitch"] - margin - down
        flap = Manifold.cube((9, sizes["flap"], 1), center=True).translate((sizes["core_r"], 0, z))
        assert not collide(flap.rotate((0, 0, degrees)), core), ring
        assert collide(flap.rotate((0, 0, degrees + 10)), core), ring
