import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from jstotem.sources.pico import lines
from jstotem.sources.pico.connection import Link
from jstotem.sources.pico.lines import (
    HubLine,
    LineReader,
    Noise,
    OtherLine,
    OtherVersion,
    TotemLine,
)

word, byte = st.integers(0, 0xFFFF), st.integers(0, 0xFF)
head = (st.booleans(), word, word, st.integers(0, 2**30 - 1), byte)
state_lines = st.builds(TotemLine, *head, st.tuples(*[st.integers(0, 0xFFFFF)] * 9)) | st.builds(
    HubLine, *head, byte
)
printable = st.text(st.characters(min_codepoint=32, max_codepoint=126))
framed_nonsense = st.builds(lines.frame, st.sampled_from("SHPQCAZ"), printable)
streams = st.lists(st.binary(max_size=300) | state_lines.map(lines.encode) | framed_nonsense)


def test_the_crc_is_ccitt_false():
    crc = 0xFFFF
    for value in b"C3 FAST":
        crc ^= value << 8
        for _ in range(8):
            crc = (crc << 1 ^ (0x1021 if crc & 0x8000 else 0)) & 0xFFFF
    assert lines.command("FAST") == b"C3 FAST*%04X\n" % crc


def test_a_totem_line_as_documented():
    raw = lines.frame("S", "BEEF 0002 00000427 03", "00030" + "00000" * 7 + "80000", "7F" * 20)
    assert len(raw) == 117
    assert LineReader().feed(raw) == [
        TotemLine(True, 0xBEEF, 2, 1063, 3, (0x30, *[0] * 7, 1 << 19), b"\x7f" * 20)
    ]


@given(state_lines)
def test_a_line_survives_the_wire_with_either_line_ending(line):
    raw = lines.encode(line)
    assert LineReader().feed(raw + raw.replace(b"\n", b"\r\n")) == [line, line]


@given(state_lines, st.data())
def test_one_wrong_bit_is_never_believed(line, data):
    raw = bytearray(lines.encode(line))
    raw[data.draw(st.integers(0, len(raw) - 2))] ^= 1 << data.draw(st.integers(0, 7))
    assert set(LineReader().feed(bytes(raw))) == {Noise()}


@given(streams.map(b"".join))
@settings(max_examples=300)
def test_any_bytes_parse_the_same_whole_or_one_by_one(data):
    reader = LineReader()
    one_by_one = [line for value in data for line in reader.feed(bytes([value]))]
    assert LineReader().feed(data) == one_by_one
    assert len(one_by_one) == data.count(b"\n")


@given(streams)
@settings(max_examples=300)
def test_no_bytes_make_the_link_unsay_what_it_has_heard(chunks):
    link, promised = Link(), -1
    link.opened(0)
    for number, chunk in enumerate(chunks):
        link.collect(chunk, number * 40_000)
        link.digest()
        link.poll(number * 40_000, in_play=True)
        assert all(at >= promised for at, _ in link.take())
        promised = max(promised, link.heard_until or 0)


def test_a_line_without_end_does_not_hide_the_next():
    reader = LineReader()
    for _ in range(100):
        assert reader.feed(b"x" * 10_000) == []
    noise, ping = reader.feed(b"\n" + lines.frame("A", "0001"))
    assert (noise, type(ping), ping.fields) == (Noise(), OtherLine, ("0001",))


@pytest.mark.parametrize(("kind", "board"), [("H", "totem"), ("Q", "hub")])
def test_other_firmware_is_told_from_noise(kind, board):
    assert LineReader().feed(lines.frame(kind, "x", version=1)) == [OtherVersion(board, 1)]
