"""Makes every change that the installer asks for, or in a dry run only prints it."""

import difflib
import os
import shlex
import shutil
import subprocess
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeAlias

from jstotem.errors import UserError

# Takes a command, and whether to capture its output.
Runner: TypeAlias = Callable[[Sequence[str], bool], "subprocess.CompletedProcess[str]"]


def run_program(command: Sequence[str], capture: bool) -> "subprocess.CompletedProcess[str]":
    """Runs a command for real, with none of apt's questions."""
    environment = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
    environment.pop("PYTHONPATH", None)  # ours, which would hide what was installed
    return subprocess.run(command, capture_output=capture, text=True, env=environment, cwd="/")


class Machine:
    """The computer that jstotem is installed on. Paths are absolute, as the Pi sees them."""

    def __init__(self, root: Path, runner: Runner, *, dry_run: bool) -> None:
        self._root, self._runner, self.dry_run = root, runner, dry_run

    def path(self, name: str) -> Path:
        """Gives where one of the Pi's paths is on this computer."""
        return self._root / name.lstrip("/")

    @property
    def booted(self) -> bool:
        """Whether systemd runs. It does not in a chroot, where a card's image is prepared."""
        return self.path("/run/systemd/system").is_dir()

    def read(self, name: str) -> str | None:
        """Gives a file's text, or None if it is missing. Written back, its bytes are the same."""
        try:
            return self.path(name).read_bytes().decode(errors="surrogateescape")
        except FileNotFoundError:
            return None

    def ask(self, *command: str) -> str:
        """Runs a command that changes nothing, even in a dry run, and gives its output."""
        return self._runner(command, True).stdout

    def run(self, *command: str, or_else: str = "") -> None:
        """Runs a command. If it fails, the UserError ends with `or_else`."""
        if self._announce(f"run {shlex.join(command)}") and self._runner(command, False).returncode:
            raise UserError(f"`{shlex.join(command)}` failed" + (or_else and f"; {or_else}"))

    def write(self, name: str, text: str, *, show: bool = False) -> None:
        """Replaces a file whole, so that a power cut leaves the old one or the new."""
        old = self.read(name)
        if old == text:
            return
        changes = difflib.ndiff((old or "").splitlines(), text.splitlines()) if show else ()
        shown = "".join(f"\n    {line}" for line in changes if line[0] in "+-")
        if self._announce(f"write {name}{shown}"):
            self._replace(name, text, 0o644)

    def write_secret(self, name: str, text: str) -> None:
        """Replaces a file whole, with one that only root may read."""
        if self._announce(f"write {name}"):
            self._replace(name, text, 0o600)

    def keep_to_group(self, name: str) -> None:
        """Lets only root write a file, and only root and the service's group read it."""
        self.run("chown", "root:jstotem", name)
        self.run("chmod", "640", name)

    def link_target(self, name: str) -> str | None:
        return os.readlink(self.path(name)) if self.path(name).is_symlink() else None

    def link(self, name: str, target: str) -> None:
        """Points a symbolic link at a target, in one atomic step."""
        if self.link_target(name) != target and self._announce(f"link {name} to {target}"):
            draft = self._draft(name)
            draft.symlink_to(target)
            draft.replace(self.path(name))

    def remove(self, name: str) -> None:
        """Deletes a file, a link or a whole folder, if it is there."""
        path = self.path(name)
        if os.path.lexists(path) and self._announce(f"remove {name}"):
            if path.is_dir() and not path.is_symlink():
                shutil.rmtree(path)
            else:
                path.unlink()

    def _replace(self, name: str, text: str, mode: int) -> None:
        draft = self._draft(name)
        draft.touch(mode)
        with draft.open("wb") as file:
            file.write(text.encode(errors="surrogateescape"))
            file.flush()
            os.fsync(file.fileno())
        draft.replace(self.path(name))

    def _draft(self, name: str) -> Path:
        draft = self.path(f"{name}.jstotem-new")
        draft.parent.mkdir(parents=True, exist_ok=True)
        draft.unlink(missing_ok=True)
        return draft

    def _announce(self, change: str) -> bool:
        """Prints a change, and gives whether to make it."""
        words = f"would {change}" if self.dry_run else change
        print(words.encode(errors="replace").decode(), flush=True)
        return not self.dry_run
