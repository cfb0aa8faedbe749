"""Lines of the serial protocol, written and read without allocating. See docs/protocol.md."""

from array import array

import micropython
from micropython import const

MAX_LINE = const(200)
_VERSION = const(0x33)  # "3"
_SPACE = const(0x20)
_STAR = const(0x2A)
_CR = const(0x0D)
_LF = const(0x0A)
_HEX = b"0123456789ABCDEF"


def _crc_table() -> "array[int]":
    table = array("H")
    for byte in range(256):
        crc = byte << 8
        for _ in range(8):
            crc = (crc << 1 ^ (0x1021 if crc & 0x8000 else 0)) & 0xFFFF
        table.append(crc)
    return table


_CRC_TABLE = _crc_table()


@micropython.viper
def _crc(data: object, length: int) -> int:
    text = ptr8(data)  # type: ignore[arg-type]
    table = ptr16(_CRC_TABLE)
    crc = 0xFFFF
    for i in range(length):
        crc = ((crc & 0xFF) << 8) ^ table[(crc >> 8) ^ text[i]]
    return crc


@micropython.viper
def render(line: object, layout: object, fields: object) -> int:
    """Writes a whole line and returns its length.

    `layout` is the kind, then a picture of the rest that ends in "*": a space stands for itself
    and a digit for the next of `fields`, in that many hex digits.
    """
    out = ptr8(line)  # type: ignore[arg-type]
    picture = ptr8(layout)  # type: ignore[arg-type]
    values = ptr32(fields)  # type: ignore[arg-type]
    digits = ptr8(_HEX)
    out[0] = picture[0]
    out[1] = _VERSION
    end = 2
    field = 0
    i = 1
    while picture[i] != _STAR:
        if picture[i] == _SPACE:
            out[end] = _SPACE
            end += 1
        else:
            value = values[field]
            field += 1
            shift = (picture[i] & 15) << 2
            while shift:
                shift -= 4
                out[end] = digits[(value >> shift) & 15]
                end += 1
        i += 1
    crc = int(_crc(line, end))
    out[end] = _STAR
    for i in range(4):
        out[end + 4 - i] = digits[(crc >> (i << 2)) & 15]
    out[end + 5] = _LF
    return end + 6


class Reader:
    """Gathers bytes into `line`. Once `length` is not 0 it holds a whole one, newline and all."""

    def __init__(self) -> None:
        self.line = bytearray(MAX_LINE + 1)
        self.length = 0
        self._filled = 0
        self._body = 0

    @micropython.viper
    def take(self, chunk: object, start: int, end: int) -> int:
        """Reads chunk[start:end] up to the first newline, and returns how far it got."""
        source = ptr8(chunk)  # type: ignore[arg-type]
        line = ptr8(self.line)
        filled = int(self._filled)
        length = 0
        while start < end:
            byte = source[start]
            start += 1
            if filled <= MAX_LINE:
                line[filled] = byte
                filled += 1
            if byte == _LF:
                # A line that is too long is cut, and then fails its CRC.
                line[filled - 1] = _LF
                length = filled
                filled = 0
                break
        self._filled = filled
        self.length = length
        return start

    def intact(self) -> bool:
        """Whether the line is of this version and passes its CRC. Ask before `starts` or `says`."""
        body = self.length - 6
        if body > 0 and self.line[body + 4] == _CR:
            body -= 1
        self._body = body
        return (
            body > 2
            and self.line[body] == _STAR
            and self.line[1] == _VERSION
            and self.line[2] == _SPACE
            and self.number(body + 1, 4) == _crc(self.line, body)
        )

    def says(self, text: bytes) -> bool:
        return self._body == len(text) and self._has(0, text, len(text))

    def argument(self, text: bytes) -> int:
        """The four-digit number that follows `text` and ends the line, or -1."""
        if self._body == len(text) + 4 and self._has(0, text, len(text)):
            return self.number(len(text), 4)
        return -1

    def setting(self, group: int, values: "array[int]", start: int, count: int) -> bool:
        """If the line is `C SET` for that group, copies its numbers to values[start:]."""
        if self._body != 9 + 4 * count or self.line[7] != 0x30 + group or self.line[0] != 0x43:
            return False
        if not self._has(3, b"SET ", 4):
            return False
        for i in range(count):
            if self.number(9 + 4 * i, 4) < 0:
                return False
        for i in range(count):
            values[start + i] = self.number(9 + 4 * i, 4)
        return True

    @micropython.viper
    def number(self, start: int, digits: int) -> int:
        """The low 30 bits of a hex field, or -1 if it is not one."""
        line = ptr8(self.line)
        value = 0
        for i in range(start, start + digits):
            digit = line[i] - 0x30
            if digit >= 17 and digit <= 22:
                digit -= 7
            elif digit < 0 or digit > 9:
                return -1
            value = ((value & 0x3FFFFFF) << 4) | digit
        return value

    @micropython.viper
    def _has(self, at: int, text: object, length: int) -> bool:
        line = ptr8(self.line)
        wanted = ptr8(text)  # type: ignore[arg-type]
        i = 0
        while i < length and line[at + i] == wanted[i]:
            i += 1
        return i == length
