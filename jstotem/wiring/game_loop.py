"""The one game loop, which every kind of table runs.

Nothing polls. An edge, a serial line, a page's action or a timer calls `wake`, which releases what
is due, carries out the controller's orders, shows the result and sets the next timer.
"""

import asyncio
import logging
from collections.abc import Callable
from functools import partial
from random import Random
from typing import Any, TypeAlias

from jstotem.config.schema import Config
from jstotem.controller.actions import Action
from jstotem.controller.controller import Controller
from jstotem.controller.outbox import Calibrate, FindAddress, ShutDown
from jstotem.controller.table_kind import TableKind
from jstotem.drivers import systemd
from jstotem.drivers.clock import now_us
from jstotem.errors import UserError
from jstotem.rules.events import OnDuty, Revealed
from jstotem.sensing.source import Sensor, WithPlates
from jstotem.show import words
from jstotem.show.announcer import Announcer
from jstotem.show.cues import cues_for
from jstotem.show.picture import paint
from jstotem.show.scene import Banner, FaultKind, Happening, Scene, Signal
from jstotem.sources.browsers.source import BrowserSource
from jstotem.sources.buttons import ButtonSource
from jstotem.storage import preferences
from jstotem.wiring.reveal import Output, Reveal
from jstotem.wiring.saving import Saving
from jstotem.wiring.sources import Sources
from jstotem.wiring.upkeep import Upkeep

OpenSensor: TypeAlias = Callable[[Callable[[], None]], Sensor]  # given what to wake
GOODBYE_S = 1.5  # for the shut-down's sound and lights
log = logging.getLogger(__name__)


class GameLoop:
    """Joins the sources, the controller, storage and the outputs. Use it only on its own loop.

    `stopped` is done when the table has stopped, and holds the error if one stopped it.
    """

    def __init__(
        self,
        config: Config,
        pins: Any,
        open_sensor: OpenSensor,
        rng: Random,
        kind: TableKind,
    ) -> None:
        self.config, self.kind = config, kind
        self._reveal = Reveal()
        self.announcer = Announcer()
        # Each `address:port` at which the page answers other devices now, the likeliest first.
        self.addresses: Callable[[], list[str]] = list
        # Told when a press is on its way through the timeline, and when it has come out.
        self.make_way: Callable[[bool], None] = lambda _: None
        self._way_made_for: int | None = None
        self._loop = asyncio.get_running_loop()
        self.stopped: asyncio.Future[None] = self._loop.create_future()
        upkeep = Upkeep(config)
        guests = upkeep.guests(kind)  # first: old preferences hold a part of them
        kept, trouble = preferences.load(config)
        started = now_us()
        self.buttons = ButtonSource(config.buttons, pins, self.wake, self._make_way_for)
        self.sensor = open_sensor(self.wake)
        self.browsers = BrowserSource(config, self.wake, grabs=kind.virtual_totem)
        self.sources = Sources(started, self.buttons, self.sensor, self.browsers)
        self.controller = Controller(
            config, self.sensor.abilities, kept, rng, started, kind, guests
        )
        self.saving = Saving(
            config,
            upkeep,
            "virtual" if kind.played_on_page else "real",
            partial(self.report, "disk"),
            self.wake,
            lambda roster: self.change(partial(self.controller.know, roster)),
            lambda *time: self.change(partial(self.controller.set_clock, *time)),
        )
        self.scene: Scene | None = None
        self._repaint_at: int | None = None
        self._timer: asyncio.TimerHandle | None = None
        self._timer_at = 0
        if trouble:
            self.controller.report(trouble.kind, trouble.detail)

    def attach(self, output: Output, *, ahead: bool = False) -> None:
        """Sends each scene to this output. One that is `ahead` gets a card before it is to turn."""
        self._reveal.attach(output, ahead=ahead)
        if self.scene is not None:
            output(self.scene, paint(self.scene, self.config.leds, now_us()), [])

    def wake(self) -> None:
        """Does all that is due now. It is safe to call at any time."""
        if self.stopped.done():
            return
        try:
            self._release()
            self._carry_out_orders()
            if not self.saving.holds_a_call:
                self._show()
            self._reveal.show_due(now_us())
            self._stop_making_way()
            self._set_timer()
        except Exception as error:
            # A referee in an unknown state must not go on. The service restarts and resumes.
            self.stop(error)

    def act(self, action: Action) -> None:
        """Does what a page asks. Raises UserError for an option that is not valid."""
        self.change(partial(self.controller.act, action))

    def report(self, kind: FaultKind, detail: str | None) -> None:
        """Notes a fault that a driver found. A `detail` of None says that the fault is over."""
        self.change(partial(self.controller.report, kind, detail))

    def reporter(self, kind: FaultKind) -> Callable[[str | None], None]:
        """Returns a function by which a driver reports this kind of fault from its own thread."""

        def report(detail: str | None) -> None:
            if not self._loop.is_closed():
                self._loop.call_soon_threadsafe(self.report, kind, detail)

        return report

    def show_code(self, code: str | None) -> None:
        """Shows a pairing code to the players, or takes it away."""
        self.change(partial(self.controller.show_banner, Banner("code", code) if code else None))

    def stop(self, error: Exception | None = None) -> None:
        """Stops refereeing, and completes `stopped`."""
        if self.stopped.done():
            return
        if error:
            self.stopped.set_exception(error)
        else:
            self.stopped.set_result(None)

    def close(self) -> None:
        """Stops, closes the sources, and waits for what is still to be saved."""
        self.stop()
        if self._timer:
            self._timer.cancel()
        self.sources.close()
        self._carry_out_orders()
        self.saving.close()

    def change(self, change: Callable[[], None]) -> None:
        """Runs a change to the controller at the present time, and shows the result."""
        self.wake()  # so that the change happens now, and not when the table last stirred
        try:
            change()
        except UserError:
            raise  # it was refused, and nothing has changed
        except Exception as error:
            self.stop(error)
        self.wake()

    def _release(self) -> None:
        controller, sources = self.controller, self.sources
        for at, sensed in sources.release(controller.deadline, in_play=controller.needs_totem):
            controller.sense(at, sensed)
        controller.advance(sources.timeline.released_until)

    def _carry_out_orders(self) -> None:
        for order in self.controller.take_orders():
            if isinstance(order, FindAddress):
                ipv4 = (each for each in self.addresses() if "[" not in each)  # panels lack IPv6
                self.controller.show_banner(Banner("address", next(ipv4, "")))
            elif isinstance(order, Calibrate):
                assert isinstance(self.sensor, WithPlates)
                self.sensor.calibrate()
            elif isinstance(order, ShutDown):
                self._loop.call_later(GOODBYE_S, self._shut_down)
            else:
                self.saving.keep(order)

    def _shut_down(self) -> None:
        if not systemd.ask_for_shutdown():
            log.warning("only the installed service can shut the Pi down; stopping instead")
            self.stop()

    def _show(self) -> None:
        now, cues, scene = now_us(), [], self.scene
        happenings: list[Happening] = []
        if self.controller.changed or scene is None:
            scene, happenings = self.controller.take_scene()
            cues = (
                cues_for(happenings, scene, words.words_in(scene.options.language))
                if happenings
                else []
            )
            self._time_the_turn(happenings, now)
            for happening in happenings:
                if isinstance(happening, Signal) and happening.fault:
                    self._loop.call_soon(_log_fault, happening)
        asks = any(cue.about == "question" for cue in cues)
        cues = self.announcer.take(cues, happenings, scene, now)
        if asks and (said_at := self.announcer.question_said_at(now)):
            self.controller.allow_for_speech(said_at - now)
            self._carry_out_orders()
            self._loop.call_soon(self.wake)
        if self.scene is not None and (scene is self.scene or scene == self.scene):
            if not cues and (self._repaint_at is None or now < self._repaint_at):
                return
            scene = self.scene
        self.scene = scene
        picture = paint(scene, self.config.leds, now)
        self._repaint_at = picture.changes_at
        self._reveal.put(scene, picture, cues, now)

    def _time_the_turn(self, happenings: list[Happening], now: int) -> None:
        """Times whatever may start a race to show everywhere at once, even if it starts none."""
        if any(isinstance(each, Revealed | OnDuty) or each == Signal("go") for each in happenings):
            turn_at = self.browsers.plan_turn(now)
            self._reveal.hold_until(turn_at)
            if turn_at > now and any(isinstance(each, Revealed) for each in happenings):
                self.controller.show_cards_at(turn_at)
                self._carry_out_orders()

    def _make_way_for(self, pressed_at: int) -> None:
        if self._way_made_for is None:
            self._way_made_for = pressed_at
            self.make_way(True)

    def _stop_making_way(self) -> None:
        released_until = self.sources.timeline.released_until
        if self._way_made_for is not None and self._way_made_for <= released_until:
            self._way_made_for = None
            self.make_way(False)

    def _set_timer(self) -> None:
        controller = self.controller
        at = self.sources.wake_at(controller.deadline, in_play=controller.needs_totem)
        if self._repaint_at is not None and not self.saving.holds_a_call:
            at = min(at or self._repaint_at, self._repaint_at)
        speak_at = None if self.saving.holds_a_call else self.announcer.deadline
        for due in filter(None, (self._reveal.deadline, speak_at)):
            at = min(at or due, due)
        # An earlier timer is left to run: every heartbeat moves the deadline for silence.
        if at is not None and (self._timer is None or at < self._timer_at):
            if self._timer:
                self._timer.cancel()
            self._timer, self._timer_at = self._loop.call_at((at + 1) / 1e6, self._ring), at

    def _ring(self) -> None:
        self._timer = None
        self.wake()


def _log_fault(signal: Signal) -> None:
    assert signal.fault is not None
    if signal.kind == "fault":
        log.warning("%s", words.explain(signal.fault, words.ENGLISH))
    else:
        log.info("cleared: %s", signal.fault.kind)
