"""A guest's files: a new system, as .ci/install-appliance.sh built it, to be set up in a chroot."""

import os
import shutil
import subprocess
import sys
import tomllib
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import pytest

from tests.support.boot_files import CMDLINE_WITH_COUNTRY, CONFIG_TXT
from tests.support.programs import ROOT

GUEST = Path(__file__).with_name("guest")
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())
SOURCE = ("jstotem", "firmware", "systemd", "LICENSE", "Makefile", "README.md", "pyproject.toml")
CPU = "cortex-a53"  # a Zero 2 W's and a Pi 3's
_ENVIRONMENT = {"PATH": "/usr/local/bin:/usr/sbin:/usr/bin", "LANG": "C.UTF-8", "QEMU_CPU": CPU}


class System(NamedTuple):
    name: str
    processor: str
    python: str
    glibc: int  # the number after "2."

    @property
    def base(self):
        return ROOT / ".tools" / "appliance" / self.name


X86 = System("x86", "x86_64", "3.11", 36)
ARM = System("arm", "aarch64", "3.13", 41)


def run(*command, **options):
    done = subprocess.run(
        command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, **options
    )
    assert done.returncode == 0, f"{command} failed:\n{done.stdout}"
    return done.stdout


def inside(tree, *command):
    """The mounts are private, and go when the command ends."""
    enter = 'mount -t proc proc "$0/proc"; mount -t devpts pts "$0/dev/pts"; exec chroot "$0" "$@"'
    return run("unshare", "--mount", "sh", "-ec", enter, tree, *command, env=_ENVIRONMENT)


def contents(tree):
    return set(run("find", tree, "-xdev", "-printf", "%p %s %T@\n").splitlines())


def write(tree, name, text):
    path = tree / name.lstrip("/")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


def pip(system, *arguments):
    """Our own pip, choosing the wheels that the guest's would."""
    tags = ["manylinux2014", *(f"manylinux_2_{glibc}" for glibc in range(system.glibc, 16, -1))]
    run(
        *(sys.executable, "-m", "pip", *arguments),
        *("--only-binary=:all:", "--python-version", system.python),
        *(f"--platform={tag}_{system.processor}" for tag in tags),
    )


@contextmanager
def new_system(system, folder):
    """As a maker has it before installing, with its own copy of what it would download."""
    if os.geteuid() or not (system.base / "recipe").exists():
        pytest.skip("the guest needs root, and .ci/install-appliance.sh")
    tree = folder / "tree"
    try:
        run("cp", "-a", "--one-file-system", system.base / "tree", tree)
        shutil.copytree(system.base / "lib" / "modules", tree / "lib" / "modules")
        write(tree, "/boot/firmware/config.txt", CONFIG_TXT)
        write(tree, "/boot/firmware/cmdline.txt", CMDLINE_WITH_COUNTRY)
        write(tree, "/etc/hostname", "totem\n")
        write(tree, "/etc/hosts", "127.0.0.1 localhost totem\n")
        write(tree, "/etc/resolv.conf", "")
        write(tree, "/etc/pip.conf", "[global]\nno-index = true\nfind-links = /srv/wheels\n")
        wanted = PROJECT["build-system"]["requires"] + PROJECT["project"]["dependencies"]
        wanted += PROJECT["project"]["optional-dependencies"]["mqtt"]
        pip(system, "download", "--dest", tree / "srv" / "wheels", *wanted)
        yield tree
    finally:
        run("rm", "-rf", "--one-file-system", tree)


def copy_source(folder, *more):
    folder.mkdir(exist_ok=True)
    for name in (*SOURCE, *more):
        if (ROOT / name).is_dir():
            ignore = shutil.ignore_patterns("__pycache__")
            shutil.copytree(ROOT / name, folder / name, ignore=ignore)
        else:
            shutil.copy(ROOT / name, folder)


def add_rig(tree):
    """The stand-in hardware and the script, which are all that the installer did not put there."""
    shutil.copytree(GUEST, tree / "rig", dirs_exist_ok=True)
    shutil.copytree(GUEST / "units", tree / "etc" / "systemd" / "system", dirs_exist_ok=True)
    inside(tree, "systemctl", "enable", "rig-hardware.service", "rig-script.service")
