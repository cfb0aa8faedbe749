"""`--tune`, with a builder who does as the screen says."""

from pathlib import Path
from random import Random

import pytest
from click.testing import CliRunner

from jstotem.cli import main
from jstotem.config.schema import Config, Totem
from jstotem.config.thresholds import Thresholds
from jstotem.doctor import levels
from jstotem.doctor.terminal import Quit
from jstotem.storage import thresholds
from tests.doctor.builder import Builder

CAPTURE = Path(__file__).parents[1] / "firmware/captures/simulated-duel.txt"


def build(bench, finger_pf=6, noise_pf=0.02, ghost=0.08, **options):
    """`finger_pf` may be a function of the firmware's pad."""
    rng, on = Random(1), set()
    finger = finger_pf if callable(finger_pf) else lambda _: finger_pf

    def touch_pf(pad, _):
        beside = sum(finger(at) for at in on & {pad - 2, pad + 2})
        return finger(pad) * (pad in on) + ghost * beside + rng.gauss(0, noise_pf)

    def touch(pads):
        on.clear()
        on.update(pads)

    bench.totem.touch_pf = touch_pf
    return Builder(
        bench, touch, lambda seats: bench.plan(0, bench.totem.cover_plates, seats), **options
    )


def kept(bench):
    return thresholds.tuned(bench.config).thresholds


def test_a_sound_build_keeps_the_defaults_and_learns_its_ghost(bench):
    bench.as_starter("ten-rings")
    build(bench, ghost=0.15)
    assert bench.run("tune")
    assert kept(bench).per_pad(10) == Thresholds().per_pad(10)
    assert kept(bench).ghost_percent == pytest.approx(15, abs=0.5)
    assert all(float(bench.row(f"{ring} ")[-1][1:]) > 30 for ring in range(10))


def test_a_thick_cover_lowers_them_and_the_next_run_sends_them(bench):
    bench.as_starter("ten-rings")
    build(bench, finger_pf=0.9)
    assert bench.run("tune")
    assert all(0.1 < release < touch < 0.45 for touch, release in kept(bench).per_pad(10))
    bench.run()
    assert int(bench.totem.limits["0"][:4], 16) < 10 and "tuned, in" in bench.said


def test_a_fingertip_may_lie_on_two_narrow_rings(bench):
    bench.as_starter()
    on = set()
    bench.totem.touch_pf = lambda pad, _: (
        0.9 * (pad in on) + 0.6 * (pad not in on and pad - 1 in on)
    )
    builder = Builder(bench, lambda pads: (on.clear(), on.update(pads)))
    assert bench.run("tune")
    assert any("Step 2" in screen and "Now let go" in screen for screen in builder.screens)
    assert kept(bench).touch_pf == pytest.approx([0.25] * 20, abs=0.06)
    assert kept(bench).ghost_percent == Thresholds().ghost_percent


def test_a_hand_that_hovers_between_touches_is_taken_for_none(bench):
    bench.as_starter("ten-rings")
    build(bench)
    touch_pf, began = bench.totem.touch_pf, bench.now_us
    bench.totem.touch_pf = lambda pad, hands: (
        touch_pf(pad, hands) + (0.3 - pad / 100) * (bench.now_us - began > 5_300_000)
    )
    assert bench.run("tune") and "note" not in bench.printed
    assert bench.now_us - began < 30_000_000, "a step waited for the hand to go"


def test_noise_raises_them(bench):
    bench.as_starter("ten-rings")
    build(bench, finger_pf=20, noise_pf=0.3)
    assert bench.run("tune")
    assert all(release > 3 * 0.3 and touch < 6 for touch, release in kept(bench).per_pad(10))


def test_a_weak_a_dead_and_a_broken_ring_are_named_and_the_rest_are_fitted(bench):
    bench.as_starter("ten-rings")
    bench.totem.states[18] = 4
    build(bench, finger_pf=lambda pad: {4: 0.3, 12: 0}.get(pad, 0.9), ghost=0)
    assert not bench.run("tune", attended=True)
    for words in ("pad 2: a margin under x4", "pad 6: no touch stood out", "pad 9: broken"):
        assert words in bench.said
    assert [ring for ring, touch in enumerate(kept(bench).touch_pf) if touch == 1] == [2, 9]


def test_the_full_table_tunes_both_halves_and_its_plates(bench):
    bench.configure("buttons", seats=(5, 6, 12))
    bench.configure("totem", layout="half-rings")
    bench.totem.held_ns = 4800  # less than the default asks for
    build(bench)
    assert bench.run("tune")
    tuned = kept(bench)
    assert len(tuned.touch_pf) == 20 and float(bench.row("9B")[2]) == pytest.approx(6, abs=0.2)
    hand, release = (40 * p + 200 for p in (tuned.plate_percent, tuned.plate_release_percent))
    assert 4200 < release < hand < 4600


def test_the_graph_is_live_and_fits_the_screen(bench):
    bench.configure("totem", layout="half-rings")
    builder = build(bench)
    assert bench.run("tune", attended=True)
    screens = [screen.split("\n") for screen in builder.screens]
    assert all(len(screen) <= 24 and max(map(len, screen)) <= 80 for screen in screens)
    bars = {row[:40] for screen in screens for row in screen if row.startswith("4A")}
    assert {bar.split()[1] for bar in bars} >= {"0.0", "0.5", "6.0"}
    assert any(bar.split()[-1] == "ok" for bar in bars)


def test_other_keys_in_the_file_stay(bench):
    bench.as_starter("ten-rings")
    thresholds.keep(bench.config, {"stuck_s": 30, "touch_pf": 4})
    build(bench)
    assert bench.run("tune")
    assert (kept(bench).stuck_s, kept(bench).touch_pf[0]) == (30, 1)


@pytest.mark.parametrize("mishap", ["nobody touches", "unplugged", "quit"])
def test_nothing_is_kept_from_a_lesson_that_fails(bench, mishap):
    bench.as_starter("ten-rings")
    if mishap == "nobody touches":
        build(bench, finger_pf=0)
        assert not bench.run("tune", attended=True) and "nothing could be fitted" in bench.said
    elif mishap == "unplugged":
        build(bench)
        bench.at(9, bench.peer.unplug)
        assert not bench.run("tune") and bench.faults == ["port", "thresholds"]
    else:
        build(bench)
        bench.at(9, bench.type, "q")
        with pytest.raises(Quit):
            bench.run("tune", attended=True)
    assert not thresholds.path(bench.config).exists()


def test_a_folder_that_cannot_be_written_is_refused_before_any_touch(bench):
    bench.configure("storage", directory=str(bench.root / "dev/spidev0.0/state"))
    assert not bench.run("tune")
    assert "sudo" in bench.said and bench.totem.commands == []


def tune_on(tmp_path, data):
    (tmp_path / "capture.txt").write_bytes(data)
    (tmp_path / "hub.toml").write_text("")
    args = ["--config", tmp_path / "hub.toml", "--tune", tmp_path / "capture.txt"]
    return CliRunner().invoke(main, ["doctor", *map(str, args)])


def test_a_saved_capture_needs_no_totem_however_it_was_saved(tmp_path):
    text = CAPTURE.read_text()
    clean = tune_on(tmp_path, text.encode())
    assert clean.exit_code == 0 and "kept in" in clean.output
    assert len(thresholds.tuned(Config(totem=Totem(sensor="hub"))).thresholds.touch_pf) == 20
    for encoding in ("utf-8-sig", "utf-16"):
        assert tune_on(tmp_path, text.replace("\n", "\r\n").encode(encoding)).output == clean.output


@pytest.mark.parametrize(
    ("spoil", "why"),
    [
        (lambda data: b"", "no raw frames"),
        (lambda data: data[:50_000], "missing or damaged"),
        (lambda data: data.replace(b"R3 0007 2 ", b"R3 0007 2 0"), "missing or damaged"),
        (lambda data: data * 20, "capture.txt"),
    ],
)
def test_a_capture_that_is_not_whole_is_refused(tmp_path, spoil, why):
    result = tune_on(tmp_path, spoil(CAPTURE.read_bytes()))
    assert result.exit_code == 2 and why in result.output
    assert not thresholds.path(Config()).exists()


def test_a_capture_of_levels_reads_back():
    sample = levels.Sample([(0.0, None)], [(6.25, None)])
    assert levels.from_text(levels.as_text(sample).decode(), 2) == sample
    for text in ("rest 0 0", "rest 0 0\nheld 1", "rest 0 0\nheld nan 1", "B2 00"):
        with pytest.raises(ValueError, match=r"line \d|needs both"):
            levels.from_text(text, 2)
