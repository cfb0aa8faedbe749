"""`--leds`: lights known patterns, and works out the config from what the maker sees."""

import asyncio
from collections.abc import Callable, Mapping
from contextlib import closing
from itertools import cycle

from msgspec import json
from msgspec.structs import asdict, replace

from jstotem.config.schema import Config, Leds
from jstotem.doctor import checks
from jstotem.doctor.findings import Finding, from_error
from jstotem.doctor.terminal import Terminal
from jstotem.drivers.led_bus import Opener
from jstotem.drivers.leds import Chain
from jstotem.drivers.supply import Supply
from jstotem.show.lights.icons import number
from jstotem.show.picture import Picture
from jstotem.show.pixels import DARK, SIDE, WHITE, ink

RED, GREEN, BLUE = b"\xff\0\0", b"\0\xff\0", b"\0\0\xff"
LAP_S = 4.0  # for the walk round the seats
_PANEL = SIDE * SIDE
# Where a panel's first LED is: the rotation, and the edges clockwise and anticlockwise from there.
_CORNERS = {
    "1": ("top left", 0, "top", "left"),
    "2": ("top right", 270, "right", "top"),
    "3": ("bottom right", 180, "bottom", "right"),
    "4": ("bottom left", 90, "left", "bottom"),
}
_NO_DATA = (
    "Press the Pi home on its socket. On a hand-wired table, check their 5 V, and follow the data"
    " from Pi pin 19 to the first DIN."
)
_NOISY = (
    "Check the core clock, the grounds, and that the level shifter is AHCT. RGBW does not work."
)
_SHIFTED = "Make leds.ring, leds.panel and leds.strip match what is built, and run this again."


class _Stop(Exception):
    """Ends the walk, after a fault that makes the later steps meaningless."""

    def __init__(self, finding: Finding) -> None:
        self.finding = finding


def _fault(text: str, fix: str) -> _Stop:
    return _Stop(Finding("fault", "LEDs", text, fix))


async def walk(terminal: Terminal, config: Config, supply: Supply, bus: Opener) -> bool:
    """Leads the builder through the patterns, and gives whether the config was right."""
    steps = _Walk(terminal, config, supply, bus)
    try:
        await steps.colors()
        if config.leds.ring:
            await steps.ring()
        await steps.seats()
        if config.leds.panel:
            await steps.panel_layout()
        await steps.upright()
        await steps.all_lit()
        found = [Finding("ok", "LEDs", "all are lit" if terminal.attended else "all were written")]
    except _Stop as stop:
        found = [stop.finding]
    before = asdict(config.leds)
    for key, value in asdict(steps.layout).items():
        if value != before[key]:
            fix = f"Under [leds] in the config, set {key} = {json.encode(value).decode()}"
            found.append(Finding("fault", "config", f"leds.{key} does not match the LEDs", fix))
    terminal.say()
    return terminal.tell([*found, *[checks.LOW_SUPPLY] * steps.sagged])


class _Walk:
    def __init__(self, terminal: Terminal, config: Config, supply: Supply, bus: Opener) -> None:
        self.layout = config.leds  # corrected as the answers come
        self.sagged = False
        self._bus = bus
        self._terminal, self._seats, self._supply = terminal, config.seats, supply

    async def colors(self) -> None:
        other = "rgb" if self.layout.order == "grb" else "grb"
        answer = await self._ask(
            "Every LED that is plugged in should be red. What do you see?",
            {
                "r": "red",
                "g": f'green (leds.order = "{other}")',
                "x": "other colors, or flicker",
                "n": "nothing",
            },
            self._flood(RED),
        )
        if answer == "g":
            self.layout = replace(self.layout, order=other)
        elif answer == "x":
            raise _fault("the data is garbled", _NOISY)
        elif answer == "n":
            raise _fault("none lights", _NO_DATA)

    async def ring(self) -> None:
        count = self.layout.ring
        answer = await self._ask(
            f"The hub's ring should be blue, all {count} LEDs of it, and nothing else. Is it?",
            {
                "y": "yes",
                "d": "part of the ring is dark (raise leds.ring)",
                "s": "some of seat 1 is lit too (lower leds.ring)",
            },
            self._picture(ring=BLUE * count),
        )
        if answer == "d":
            fix = "Set leds.ring to the ring's number of LEDs. If it is that, an LED is dead."
            raise _fault(f"the ring has more than the {count} LEDs that lit", fix)
        if answer == "s":
            fix = f"Set leds.ring to {count} less the number that lit at seat 1."
            raise _fault(f"the ring has fewer than {count} LEDs", fix)

    async def seats(self) -> None:
        def alone(lit: int) -> Picture:
            return self._picture(
                panel=lambda seat: BLUE * _PANEL * (seat == lit),
                strip=lambda seat: GREEN * self.layout.strip * (seat == lit),
            )

        colors = "a blue panel and a green strip" if self.layout.panel else "in green"
        answer = await self._ask(
            f"The seats light one at a time, {colors}, clockwise from seat 1. Do they?",
            {
                "y": "yes, all that are plugged in",
                "o": "in another order",
                "d": "one or more stay dark",
                "s": "the light spills from one part into the next (leds.panel, leds.strip)",
                "n": "no seat is plugged in yet",
            },
            *map(alone, self._seats),
            self._picture(),  # a rest, to show where the lap starts
        )
        if answer == "o":
            fix = "Swap their plugs in the hub: the seats' numbers rise clockwise."
            raise _fault("the seats are out of order", fix)
        if answer == "d":
            fix = (
                "Swap its cable with a lit seat's. On a hand-wired table, check the first dark"
                " seat's green wire, and the blue wire of the seat before."
            )
            raise _fault("a seat is dark", fix)
        if answer == "s":
            raise _fault("the chain is not as long as the config says", _SHIFTED)
        if answer == "n":
            raise _Stop(Finding("ok", "LEDs", "good so far; the seats were not tried"))

    async def panel_layout(self) -> None:
        """Finds the panel's layout by lighting it in wire order, whatever the config says."""
        as_wired = replace(self.layout, rotation=0, serpentine=False, mirror=False)
        first_nine = self._picture(panel=lambda _: WHITE + BLUE * (SIDE - 1) + RED)
        corner = await self._ask(
            "Sit at seat 1. Which corner of its panel is white?",
            {
                key: name if self._terminal.attended else f"{name} (leds.rotation = {turn})"
                for key, (name, turn, *_) in _CORNERS.items()
            },
            first_nine,
            layout=as_wired,
        )
        if corner:
            _, rotation, clockwise, anticlockwise = _CORNERS[corner]
            edge = await self._ask(
                "Along which edge is the blue line?",
                {name[0]: name for name in sorted((clockwise, anticlockwise))},
                first_nine,
                layout=as_wired,
            )
            mirror = edge == anticlockwise[0]
            self.layout = replace(
                self.layout, mirror=mirror, rotation=270 - rotation if mirror else rotation
            )
        else:
            self._terminal.say(
                "That holds if the blue line runs clockwise from the white LED, round the edge."
                " If it runs the other way, set leds.mirror = true, and take that"
                " rotation from 270."
            )
        red = await self._ask(
            "Where is the red LED?",
            {
                "w": "beside the white one (leds.serpentine = false)",
                "f": "at the far end of the blue line (leds.serpentine = true)",
            },
            first_nine,
            layout=as_wired,
        )
        if red:
            self.layout = replace(self.layout, serpentine=red == "f")

    async def upright(self) -> None:
        strip, should, answers = self.layout.strip, [], {"y": "yes"}
        if self.layout.panel:
            should.append("show its number upright")
            answers["t"] = "a number is turned or scrambled"
        if strip > 1:
            should.append("have the white end of its strip on the player's left")
            answers["r"] = "a strip's white end is on the right"
        if not should:
            return
        answer = await self._ask(
            f"Each seat should {', and '.join(should)}. Does it?",
            answers,
            self._picture(
                panel=lambda seat: ink(number(seat), WHITE),
                strip=lambda _: WHITE + BLUE * (strip - 1),
            ),
        )
        if answer == "t":
            fix = "One setting serves all panels: use one kind, and turn each like seat 1's."
            raise _fault("the panels differ", fix)
        if answer == "r":
            raise _fault("a strip is backwards", "Turn it, so that DIN is on the player's left.")

    async def all_lit(self) -> None:
        answer = await self._ask(
            "Every LED should be a dim white. Is it?",
            {"y": "yes", "d": "a few are dark or colored", "f": "they flicker, or fade to yellow"},
            self._flood(WHITE),
        )
        if answer == "d":
            raise _fault("some are damaged", "Replace that panel or strip.")
        if answer == "f":
            raise _fault(
                "their 5 V sags",
                "Try a shorter or thicker cable to that seat, or lower leds.limit_ma.",
            )

    def _picture(
        self,
        ring: bytes = b"",
        panel: Callable[[int], bytes] = lambda _: b"",
        strip: Callable[[int], bytes] = lambda _: b"",
    ) -> Picture:
        """Makes a picture from these parts, each padded with dark LEDs."""

        def fit(colors: bytes, leds: int) -> bytes:
            return (colors + DARK * leds)[: 3 * leds]

        return Picture(
            tuple(fit(panel(seat), _PANEL * self.layout.panel) for seat in self._seats),
            tuple(fit(strip(seat), self.layout.strip) for seat in self._seats),
            fit(ring, self.layout.ring),
        )

    def _flood(self, color: bytes) -> Picture:
        plenty = color * _PANEL
        return self._picture(plenty, lambda _: plenty, lambda _: plenty)

    async def _ask(
        self,
        question: str,
        answers: Mapping[str, str],
        *pictures: Picture,
        layout: Leds | None = None,
    ) -> str | None:
        """Shows the pictures in turn until the answer comes."""
        reports: list[str | None] = []
        chain = Chain(layout or self.layout, len(self._seats), reports.append, self._bus)
        with closing(chain):
            asking: asyncio.Task[str | None] | None = None
            try:
                for picture in cycle(pictures):
                    chain.show(picture, self.layout.brightness)
                    chain.flush()
                    if trouble := next(filter(None, reports), None):
                        raise _Stop(from_error("LEDs", trouble))
                    asking = asking or asyncio.create_task(self._terminal.ask(question, answers))
                    await asyncio.wait([asking], timeout=LAP_S / (len(self._seats) + 1))
                    self.sagged |= self._supply.low
                    if asking.done():
                        return asking.result()
            finally:
                if asking:
                    asking.cancel()
        return None
