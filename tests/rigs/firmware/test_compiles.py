"""The firmware as the Pico's compiler and the rp2 stubs see it."""

import subprocess
import sys
from random import Random

import pytest

from tests.firmware.frames import slots, words
from tests.rigs.firmware import node
from tests.support.sensing import firmware

pytest.importorskip("mpy_cross")
STUBS = firmware.ROOT.parent / ".tools" / "rp2-stubs"


def compiled(path, folder):
    command = [sys.executable, "-m", "mpy_cross", "-march=armv6m", "-o", folder / "out.mpy", path]
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    return (folder / "out.mpy").read_bytes()


@pytest.mark.parametrize("path", sorted(firmware.ROOT.glob("*/*.py")), ids=lambda path: path.stem)
def test_it_compiles_for_the_pico(path, tmp_path):
    assert compiled(path, tmp_path).startswith(b"M")


@pytest.mark.parametrize("board", ["totem", "hub"])
def test_it_passes_mypy_with_the_rp2_stubs(board, tmp_path):
    if not STUBS.is_dir():
        pytest.skip("the rp2 stubs are not installed")
    command = [sys.executable, "-m", "mypy", "--config-file", "firmware/mypy.ini"]
    command += ["--cache-dir", tmp_path, *firmware.files(board).values()]
    done = subprocess.run(command, cwd=firmware.ROOT.parent, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def test_the_assembler_unpacks_just_as_the_viper_does(tmp_path):
    module = compiled(firmware.files("totem")["slots_thumb"], tmp_path)
    code = module[module.index(b"\xf2\xb5") :]  # every function starts with push {r1, r4-r7, lr}
    rng, calls, wanted = Random(1), [], []
    for case in range(160):
        choices = rng.sample([*range(slots.SAMPLES), *[slots.NEVER] * 20], rng.randint(1, 60))
        times = bytes(rng.choices(choices, k=320))
        # The end of one frame, a pad that falls in its plate slot, and two more frames.
        pushed = [words(times, case + 31)[-1], 0xFFFFE003, *words(times, case)]
        whole = len(pushed)
        pushed += words(times, case + 1)
        if case % 4 == 1:  # noise lifts every pad again
            pushed.insert(whole - 1, 0xFFFFF000)
        elif case % 4 == 2:  # a marker is out of order
            markers = [i for i in range(1, whole) if pushed[i] & 0x800]
            pushed[rng.choice(markers)] ^= 1 << rng.randrange(10)
        elif case % 4 == 3:  # the frame is not all there, or only just
            del pushed[rng.choice([1, rng.randint(1, whole), whole - 1, whole]) :]
        ring, frame = slots.new_ring(), bytearray(320)
        at = rng.choice([rng.randrange(slots.RING_WORDS), slots.RING_WORDS - rng.randint(1, 200)])
        for i, word in enumerate(pushed):
            ring[(at + i) % slots.RING_WORDS] = word
        head = (at + len(pushed) - 1) % slots.RING_WORDS + 1
        end = slots.unpack(at, head, ring, frame)
        assert end < 0 or frame == times
        calls.append({"at": at, "head": head, "ring": ring.tobytes().hex()})
        wanted.append([end, (bytes(16) + frame + bytes(16)).hex()])
    assert {min(end, 0) for end, _ in wanted} == {0, slots.WAITING, slots.BROKEN}
    assert node.run("thumb.js", {"code": code.hex(), "calls": calls}) == wanted
