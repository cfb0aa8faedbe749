"""What the Picos say, as rows of the live view."""

from rich.text import Text

from jstotem.doctor.rows import BAD, ON, QUIET, TRIED, UNKNOWN, Cell, columns, row
from jstotem.doctor.totems.pico.listener import Listener
from jstotem.drivers.clock import now_us
from jstotem.sensing.readings import Touches
from jstotem.sources.pico import lines, service_lines
from jstotem.sources.pico.lines import NS_PER_PF

DRIFT_AFTER_US = 15_000_000  # ClockSync understates the drift at first
_SEATS = range(1, lines.SEATS + 1)
_PAD_STATES = {
    service_lines.STUCK: "stuck",
    service_lines.NEVER_FALLS: "never falls",
    service_lines.NEVER_RISES: "never rises",
}
_FAINT_PF = 0.25


def _count(number: int, what: str) -> Cell:
    return f"{number:,} {what}", "yellow" if number else ""


def link(heard: Listener) -> list[Text]:
    """Gives the rows with the link's state, its counts and its timing."""
    state = ("up", TRIED) if heard.pads else ("hub only" if heard.hub.get() else "down", BAD)
    settled = heard.pads and now_us() - heard.up_since > DRIFT_AFTER_US
    drift = f"{round(-heard.sensor.link.clock.drift * 1e6):+} ppm" if settled else "-"
    trip = "-" if heard.best_trip_us is None else f"{heard.best_trip_us / 1000:.1f} ms"
    vitals = heard.vitals.get()
    work = f"{vitals.busy_us / lines.FRAME_US:.0%}" if vitals else "-"
    return [
        row(
            "link",
            state,
            (f"{heard.good_lines:,} good lines", ""),
            _count(heard.bad_lines, "bad"),
            _count(heard.recovered, "gaps recovered"),
            _count(heard.drops, "drops"),
        ),
        row(
            "", (f"round trip {trip}, drift {drift}, busiest frame {work}", ""), heard.noise_cell()
        ),
    ]


def tilt(heard: Listener) -> Text:
    """Gives the row with the tilt, and the accelerometer's reading."""
    if heard.pads is None:
        return row("tilt", UNKNOWN)
    if heard.pads.no_accelerometer:
        return row("tilt", ("no accelerometer or switch", BAD))
    cells = [("TILTED", ON) if heard.pads.tilted else ("upright", "")]
    if (vitals := heard.vitals.get()) and any(vitals.gravity):
        axes = zip("xyz", vitals.gravity, strict=True)
        cells.append((" ".join(f"{axis} {mg / 1000:+.2f}" for axis, mg in axes) + " g", ""))
    return row("tilt", *cells)


def plates(heard: Listener) -> list[Text]:
    """Gives the rows with each plate's state and time."""
    seats = heard.config.seats
    return [
        columns("plate", [_plate(heard, seat) for seat in seats]),
        columns(" time", [_plate_time(heard, seat) for seat in seats]),
    ]


def _plate(heard: Listener, seat: int) -> Cell:
    hub, ready = heard.hub.get(), lines.LOCKED | lines.CALIBRATED
    if not heard.config.totem.plates or hub is None or hub.flags & ready != ready:
        return UNKNOWN
    if hub.flags & lines.PLATES_OUT:
        return "out", QUIET
    if seat in heard.plates.on:
        return "HAND", ON
    return "empty", TRIED if heard.plates.times[seat] else ""


def _plate_time(heard: Listener, seat: int) -> Cell:
    timed, hub = heard.plate_times.get(), heard.hub.get()
    if not (heard.config.totem.plates and timed and hub and hub.times_plates):
        return UNKNOWN
    time, empty = timed.times[seat - 1], timed.empties[seat - 1]
    if time == service_lines.DID_NOT_FALL:
        return "long", ""
    return f"x{min(time / empty, 99):.2f}" if empty else f"{time / 1000:.1f}us", ""


def pads(heard: Listener) -> list[Text]:
    """Gives two columns of pads, each with its level and every seat's share of its code."""
    head = Text("pad us   pF  by" + "".join(f"{seat:>3}" for seat in _SEATS), "bold")
    halves = [[head, head]] + [
        [_pad(heard, pad), _pad(heard, pad + 1)] for pad in range(service_lines.PADS - 2, -1, -2)
    ]
    return [Text.assemble(left, (" |", QUIET), right) for left, right in halves]


def _pad(heard: Listener, pad: int) -> Text:
    touches, spot = heard.pads or Touches(), divmod(pad, 2)
    seats = [str(seat) for seat, touched in touches.named.items() if spot in touched]
    by = "+".join(seats + ["?"] * (spot in touches.unnamed))
    tried = heard.touches.times[pad]
    text = Text.assemble((f"{heard.pad_name(pad):>2}", ON if by else TRIED if tried else ""))
    reading = heard.reading(pad)
    if reading and reading.state in _PAD_STATES:
        return text.append(f"  {_PAD_STATES[reading.state]:<35}", BAD)
    if reading and reading.baseline != service_lines.NOT_LEARNT:
        text.append(f"{reading.baseline / 1000:4.0f}", QUIET)
        text.append(f"{reading.touch / NS_PER_PF:5.1f}", "bold" if by else QUIET)
    else:
        text.append("   -    -", QUIET)
    text.append(f"{by[:3] or ('ok' if tried else ''):>4}", "bold" if by else TRIED)
    for share in reading.shares if reading else ():
        text.append(*_share(share / NS_PER_PF))
    text.align("left", 39)
    return text


def _share(pf: float) -> Cell:
    if pf < _FAINT_PF:
        return "  .", QUIET
    return (f" {pf:.1f}".replace("0.", "."), "") if pf < 0.95 else (f"{pf:3.0f}", "bold")
