"""The installer's command line."""

import argparse
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from jstotem.errors import UserError
from jstotem_installer import boot, new_card, steps
from jstotem_installer.machine import Machine, Runner, run_program


def main(arguments: Sequence[str], root: Path = Path("/"), runner: Runner = run_program) -> int:
    """Runs the installer, and gives its exit status. Tests pass a `root` and a `runner`."""
    parser = argparse.ArgumentParser(prog="make", usage="sudo make {install,uninstall} [ARGS=...]")
    parser.add_argument("action", choices=["install", "uninstall"])
    parser.add_argument("--dry-run", action="store_true", help="only say what would be done")
    parser.add_argument(
        "--wifi",
        action=argparse.BooleanOptionalAction,
        help="have the Pi make its own Wi-Fi network when it finds none that it knows",
    )
    asked = parser.parse_args(arguments)
    machine = Machine(root, runner, dry_run=asked.dry_run)
    umask = os.umask(0o022)  # the service must be able to read what root installs
    try:
        if not asked.dry_run and root.stat().st_uid != os.geteuid():
            raise UserError(f"this needs root: sudo make {asked.action}")
        if asked.action == "install" and asked.dry_run and not boot.is_a_pi(machine):
            print("This is no Raspberry Pi, so here is what would be done on a new card.")
            with new_card.pretend() as card:
                last_word = steps.install(card, asked.wifi)
        elif asked.action == "install":
            last_word = steps.install(machine, asked.wifi)
        else:
            last_word = steps.uninstall(machine)
    except (UserError, OSError) as error:
        print(f"jstotem: {error}", file=sys.stderr)
        return 2
    finally:
        os.umask(umask)
    print("That was a dry run: nothing was changed." if asked.dry_run else last_word)
    return 0
