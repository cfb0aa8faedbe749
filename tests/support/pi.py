"""A scratch root for the installer. Files are real; the programs that it runs are faked."""

import os
import subprocess
import sys

from jstotem.config.load import load
from jstotem.errors import UserError
from tests.support.boot_files import CMDLINE_TXT, CONFIG_TXT
from tests.support.programs import ROOT

sys.path.append(str(ROOT / "systemd"))  # as the Makefile does
from jstotem_installer.cli import main


class Pi:
    def __init__(self, root):
        self.root = root
        self.commands, self.packages = [], set()
        self.failing = None  # a command with these words in it fails
        self.write("/boot/firmware/config.txt", CONFIG_TXT)
        self.write("/boot/firmware/cmdline.txt", CMDLINE_TXT)
        self.path("/run/systemd/system").mkdir(parents=True)

    def make(self, *arguments):
        self.commands.clear()
        return main(arguments, self.root, self._run)

    def path(self, name):
        return self.root / name.lstrip("/")

    def read(self, name):
        return self.path(name).read_bytes().decode("latin-1")

    def write(self, name, text):
        self.path(name).parent.mkdir(parents=True, exist_ok=True)
        self.path(name).write_bytes(text.encode("latin-1"))

    def files(self):
        """Every file's bytes and every link's target."""
        return {
            f"/{path.relative_to(self.root)}": (
                os.readlink(path) if path.is_symlink() else path.read_bytes()
            )
            for path in self.root.rglob("*")
            if path.is_symlink() or path.is_file()
        }

    def _run(self, command, _):
        self.commands.append(" ".join(command))
        status, output = int(bool(self.failing and self.failing in self.commands[-1])), ""
        match () if status else command:
            case ("dpkg-query", *_):
                output = "".join(f"{name} installed\n" for name in self.packages)
            case ("systemctl", "is-active", _):
                output = "active\n"
            case ("apt-get", "install", *names):
                self.packages.update(names)
            case ("update-alternatives", _, _, name, *chosen):
                link = self.path(f"/etc/alternatives/{name}")
                usual = os.readlink(link).replace("-minimal", "-standard")
                link.unlink()
                link.symlink_to(chosen[0] if chosen else usual)
            case ("chmod", mode, name):
                self.path(name).chmod(int(mode, 8))
            case (_, "-m", "venv", *_, venv):
                self.write(f"{venv}/pyvenv.cfg", "")
            case (_, "config", "check", "/etc/jstotem/config.toml" as name):
                try:
                    load(self.path(name))
                except UserError:
                    status = 2
        return subprocess.CompletedProcess(command, status, output)
