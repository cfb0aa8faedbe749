import pytest

from jstotem.doctor.new_file import new_file
from jstotem.sources.pico import lines


def test_calibration_shows_the_stored_times(bench):
    bench.configure("buttons", seats=(5, 6, 12))
    bench.totem.empties[1] = 5300
    assert bench.run("calibrate")
    assert bench.said.endswith("stored, in us from seat 1: 4.0 5.3 4.0")
    assert bench.totem.commands.count(("CALIBRATE",)) == 1


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        ((1, 0), "no sync"),
        ((2, 0b101), "plates 1, 3: unsteady"),
        ((3, 0b10), "plate 2: too slow"),
        ((4, 0x80), "short to ground at hub pin 10"),
        ((5, 0), "could not write"),
        ((9, 0), "answered 9"),
        (None, "did not answer"),
    ],
)
def test_a_failed_calibration_says_why(bench, answer, words):
    bench.totem.calibration = answer
    assert not bench.run("calibrate")
    assert words in bench.said


def capture(bench, path):
    with new_file(path) as file:
        return bench.run("capture", file)


def raw(data):
    return [line for line in data.splitlines(True) if line[:1] in b"BRZ"]


def test_a_capture_is_the_very_lines_received(bench, tmp_path):
    sent = []

    def wire(data):
        sent.append(data.replace(b"\n", b"\r\n"))
        bench.peer.cable.send(sent[-1])

    bench.peer.wire = wire
    bench.at(3, bench.peer.cable.send, lines.frame("Z", "1" * 45))  # of an older capture
    bench.plan(4, bench.totem.touch, 2, [3, 4])
    assert capture(bench, tmp_path / "grab.txt")
    saved = (tmp_path / "grab.txt").read_bytes()
    assert len(raw(saved)) == 770 and raw(saved) == raw(b"".join(sent))
    assert {line[:1] for line in saved.splitlines()} == {b"#", b"Q", b"S", b"B", b"R", b"Z"}
    assert ("CAPTURE", "NOW") not in bench.totem.commands


def test_pads_that_feel_nothing_are_captured_anyway(bench, tmp_path):
    assert capture(bench, tmp_path / "numb.txt")
    assert "# No touch started" in (tmp_path / "numb.txt").read_text()


def test_a_capture_with_a_line_missing_is_kept_and_marked(bench, tmp_path):
    bench.peer.only(lambda line: not line.startswith(b"R3 0007 2"))
    bench.plan(3, bench.totem.touch, 2, [3])
    assert not capture(bench, tmp_path / "torn.txt")
    assert "# Incomplete: 769 of 770" in (tmp_path / "torn.txt").read_text()


def test_no_totem_leaves_no_file(bench, tmp_path):
    bench.peer.unplug()
    assert not capture(bench, tmp_path / "none.txt")
    assert not (tmp_path / "none.txt").exists()
