"""The `jstotem doctor` command. Its checks are in `jstotem.doctor`."""

import sys
from pathlib import Path

import click

from jstotem.cli.config import config_option, totem_option
from jstotem.errors import UserError

INTERRUPTED = 130
LIVE = "\0"  # what --tune stands for with no file; no path can be that


@click.command()
@config_option
@totem_option
@click.option(
    "--report",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="Save what a maintainer needs in a new file, with no names or secrets.",
)
@click.option("--leds", is_flag=True, help="Walk through the LEDs, and work out their config.")
@click.option("--sound", is_flag=True, help="Play a tone and some words.")
@click.option("--calibrate", is_flag=True, help="Store the plates' times. They must be empty.")
@click.option(
    "--capture",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="Save the raw frames of one touch in a new file.",
)
@click.option(
    "--tune",
    is_flag=False,
    flag_value=LIVE,
    metavar="[CAPTURE]",
    help="Fit the thresholds to a few touches and grabs, or to a saved capture, and keep them.",
)
@click.option(
    "--trial", is_flag=True, help="Lead the bench trial, and say whether to order boards."
)
def doctor(
    path: Path | None,
    totem: str | None,
    report: Path | None,
    leds: bool,
    sound: bool,
    calibrate: bool,
    capture: Path | None,
    tune: str | None,
    trial: bool,
) -> None:
    """Find faults in the computer's set-up and the table's wiring.

    It checks the set-up, then shows every input live; with no terminal, once. An option does its
    own job instead. The exit status is 1 if there is a fault.
    """
    import asyncio
    import logging
    import signal
    from contextlib import ExitStack

    from rich.console import Console

    from jstotem.config.laptop import on_a_laptop
    from jstotem.config.load import INSTALLED, load
    from jstotem.doctor.machine import Machine
    from jstotem.doctor.new_file import new_file
    from jstotem.doctor.terminal import Quit, Terminal
    from jstotem.doctor.visit import Visit

    if report:
        from jstotem.doctor.report import save

        if leds or sound or calibrate or capture or tune or trial:
            raise UserError("--report goes with no other job")
        save(report, path, totem)
        return click.echo(f"The report is in {report}. Read it before you send it.")
    if (leds or sound) and sys.platform != "linux":
        raise UserError("--leds and --sound try a Raspberry Pi's own devices; run them on the Pi")
    if trial and (leds or sound or calibrate or capture or tune):
        raise UserError("--trial does its own calibrating, and goes with no other job")
    config, machine = load(path), Machine()
    if totem is None and not (machine.model or leds or sound or calibrate or trial):
        # Away from a Pi, a starter is all that there can be, unless a config says otherwise.
        configured = path is not None or INSTALLED.exists()
        if not configured or config.totem.sensor == "pico":
            totem = config.totem.port
    if totem is not None:
        config = on_a_laptop(config, totem)
    console = Console(highlight=False)
    attended = sys.stdin.isatty() and sys.stdout.isatty() and not console.is_dumb_terminal
    terminal = Terminal(console, sys.stdin.fileno() if attended else None)
    visit = Visit(config, terminal, machine, laptop=totem is not None)
    logging.getLogger("jstotem").addHandler(logging.NullHandler())  # it would tear the live view

    async def jobs() -> bool:
        task = asyncio.current_task()
        assert task is not None
        for stop in () if sys.platform == "win32" else (signal.SIGTERM, signal.SIGHUP):
            # So that the LEDs go dark, as on Ctrl-C.
            asyncio.get_running_loop().add_signal_handler(stop, task.cancel)
        with ExitStack() as stack:
            file = stack.enter_context(new_file(capture)) if capture else None
            stack.enter_context(terminal.listening())
            if trial:
                return await visit.trial()
            well = []
            if calibrate:
                well.append(await visit.calibrate())
            if file:
                well.append(await visit.capture(file))
            if tune is not None:
                well.append(await (visit.tune() if tune == LIVE else visit.tune_on(Path(tune))))
            if leds:
                well.append(await visit.leds())
            if sound:
                well.append(await visit.sound())
            return all(well) if well else await visit.examine()

    try:
        status = 0 if asyncio.run(jobs()) else 1
    except (KeyboardInterrupt, asyncio.CancelledError, Quit):
        status = INTERRUPTED
    sys.exit(status)
