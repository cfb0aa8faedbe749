"""`--calibrate`: has the hub store the empty plates' times."""

from jstotem.doctor import header
from jstotem.doctor.findings import Finding, named
from jstotem.doctor.terminal import Terminal
from jstotem.doctor.totems.pico import link_checks
from jstotem.doctor.totems.pico.listener import Listener
from jstotem.sources.pico.service_lines import Calibration

TRIES, ANSWER_S = 3, 1.5
_FAILURES = {
    1: ("no sync comes from the totem", f"Join the breakaway. {link_checks.SYNC_WIRE}"),
    2: ("{plates}: unsteady", "Keep hands away from the plates and their leads, and try again."),
    3: (
        "{plates}: too slow to be empty",
        "Look for a hand, a long lead, a metal table, the wrong TVS diode,"
        " or a short to 3.3 V at {pins}.",
    ),
    4: ("{plates}: never rising", "Look for a short to ground at {pins}."),
    5: ("the hub could not write its flash", "Try again. If that fails, run: jstotem flash hub"),
    6: ("the plates are switched out", "Slide the hub's switch to PLATES IN, and try again."),
}


async def calibrate(terminal: Terminal, heard: Listener) -> bool:
    """Asks the hub to calibrate, prints its answer, and gives whether it worked."""
    terminal.say("Timing the plates. Keep every hand off them.")
    for _ in range(TRIES):
        heard.send("CALIBRATE")
        await heard.until(heard.calibration.get, ANSWER_S)
        if answer := heard.calibration.get():
            return terminal.tell([_outcome(answer, heard.config.seats)])
    fix = "Try again. If that fails, run: jstotem flash hub"
    return terminal.tell([Finding("fault", "plates", "the hub did not answer", fix)])


def _outcome(answer: Calibration, seats: range) -> Finding:
    if answer.result == 0:
        times = " ".join(f"{answer.empties[seat - 1] / 1000:.1f}" for seat in seats)
        return Finding("ok", "plates", f"stored, in us from seat 1: {times}")
    text, fix = _FAILURES.get(answer.result, (f"the hub answered {answer.result}", ""))
    blamed = sorted(answer.blamed)
    pins = named("hub pin", (header.pico(seat - 1) for seat in blamed))
    text = text.format(plates=named("plate", blamed)) + "; nothing was stored"
    return Finding("fault", "plates", text, fix.format(pins=pins))
