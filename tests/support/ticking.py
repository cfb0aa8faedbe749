"""A phone that talks straight to the referee, with no browser or socket."""

import asyncio

from jstotem.web.moves import Grip, Press, Tick

GRIP = (2, 3, 4)


class Phone:
    """Says what the page's script would, over a connection that takes `delay` ms each way."""

    def __init__(self, game_loop, seat, delay):
        self.seat, self.delay, self.origin = seat, delay, 5000 * seat
        self.device = game_loop.browsers.open(self._answered, local=False)
        self._loop = asyncio.get_running_loop()
        self._echo, self._held, self._under_way = None, None, []
        self._tick()

    @property
    def now(self):
        return self._loop.time() * 1000 + self.origin

    def send(self, message):
        if self._held is None:
            self._under_way.append(message)  # timers that fall together fire in any order
            self._loop.call_later(self.delay / 1000, self._deliver)
        else:
            self._held.append(message)

    def grip(self, rings=GRIP):
        self.send(Grip(self.seat, rings, self.now))

    def press(self, down):
        self.send(Press(self.seat, down, self.now))

    def cut_off(self):
        self._held = []

    def come_back(self):
        held, self._held = self._held, None
        for message in held:
            self.device.receive(message)

    def _deliver(self):
        self.device.receive(self._under_way.pop(0))

    def _tick(self):
        self.send(Tick(self.now, self.now - 30, (self.seat,), self._echo, self.delay))
        self._loop.call_later(0.05, self._tick)

    def _answered(self, answer):
        def hear():
            self._echo = answer["now"], self.now

        self._loop.call_later(self.delay / 1000, hear)
