"""The doctor's terminal, which prints findings and reads single keys."""

import asyncio
import os
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress

from rich.console import Console
from rich.live import Live
from rich.text import Text

from jstotem.doctor import findings
from jstotem.doctor.findings import Finding

QUIT = "q"
LOOK_S = 4.0  # how long a question stands when nobody can answer it
FRAMES_A_SECOND = 8
KEY_POLL_S = 0.02


class Quit(Exception):
    """The user has pressed the key that quits."""


class Terminal:
    """Prints findings and asks questions. It is `attended` if somebody can answer."""

    def __init__(self, console: Console, keyboard: int | None) -> None:
        """Reads keys from the file descriptor `keyboard`, which is None if nobody is there."""
        self.console, self._keyboard = console, keyboard
        self.attended = keyboard is not None
        self._keys: asyncio.Queue[str] = asyncio.Queue()

    @contextmanager
    def listening(self) -> Iterator[None]:
        """Reads single keys, with no need for Enter, while the block runs."""
        if self._keyboard is None:
            yield
            return
        with self._taking_keys(self._keyboard):
            yield

    if sys.platform == "win32":

        @contextmanager
        def _taking_keys(self, keyboard: int) -> Iterator[None]:
            """The loop cannot watch Windows' console, so it is asked."""
            import msvcrt

            async def poll() -> None:
                while True:
                    await asyncio.sleep(KEY_POLL_S)
                    while msvcrt.kbhit():
                        if (key := msvcrt.getwch()) in "\0\xe0":
                            msvcrt.getwch()  # the second half of an arrow key
                        else:
                            self._keys.put_nowait(key.lower())

            polling = asyncio.create_task(poll())
            try:
                yield
            finally:
                polling.cancel()

    else:

        @contextmanager
        def _taking_keys(self, keyboard: int) -> Iterator[None]:
            import termios
            import tty

            loop, before = asyncio.get_running_loop(), termios.tcgetattr(keyboard)
            tty.setcbreak(keyboard)
            loop.add_reader(keyboard, self._read, keyboard)
            try:
                yield
            finally:
                loop.remove_reader(keyboard)
                with suppress(termios.error):  # the SSH session has gone
                    termios.tcsetattr(keyboard, termios.TCSAFLUSH, before)

    @contextmanager
    def screen(self) -> Iterator[Callable[[Text], None]]:
        """Takes over the whole terminal if it is attended, and gives a function to draw."""
        shown = Text()

        def show(text: Text) -> None:
            nonlocal shown
            text.no_wrap, text.overflow = True, "crop"
            shown = text

        if not self.attended:
            yield show
            return
        # Live writes from its own thread, so that a slow SSH session cannot make the link drop.
        with Live(
            console=self.console,
            screen=True,
            refresh_per_second=FRAMES_A_SECOND,
            get_renderable=lambda: shown,
        ):
            yield show

    def _read(self, keyboard: int) -> None:
        typed = b""
        with suppress(OSError):
            typed = os.read(keyboard, 64)
        if not typed:
            asyncio.get_running_loop().remove_reader(keyboard)
        if not typed.startswith(b"\x1b"):  # an arrow key is no letter
            for key in typed.decode(errors="ignore").lower() if typed else QUIT:
                self._keys.put_nowait(QUIT if key == "\x04" else key)

    async def key(self, timeout_s: float | None = None) -> str | None:
        """Waits for the next key, and gives it in lower case, or None if the time runs out."""
        with suppress(TimeoutError):
            async with asyncio.timeout(timeout_s):
                return await self._keys.get()
        return None

    def say(self, text: str = "", style: str = "") -> None:
        self.console.print(Text(findings.printable(text), style))

    def tell(self, found: Iterable[Finding]) -> bool:
        """Prints the findings, and gives whether they hold no fault."""
        found = list(found)
        for finding in found:
            for row in findings.rows(finding, self.console.width):
                self.console.print(row)
        return findings.healthy(found)

    async def ask(self, question: str, answers: Mapping[str, str]) -> str | None:
        """Asks a question, and gives the answer's key, or None if nobody is there."""
        self.say()
        self.say(question, "bold")
        for key, answer in answers.items():
            self.say(f"  {key if self.attended else '-'}  {answer}")
        if not self.attended:
            await asyncio.sleep(LOOK_S)
            return None
        while (typed := await self.key()) not in answers:
            if typed == QUIT:
                raise Quit
        self.say(f"> {typed}", "dim")
        return typed
