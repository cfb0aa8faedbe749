"""A Windows PC, as far as Wine is one, on which jstotem was installed as the README says."""

import os
import re
import shutil
import signal
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.support.programs import ROOT, need

PYTHON = ROOT / ".tools" / "windows" / "python.exe"
PATIENCE_S = 300
MOST_MEMORY = 4 << 30


def on_windows(path):
    return "Z:" + str(path).replace("/", "\\")


class Pc:
    def __init__(self, folder):
        self._wine = [need("prlimit"), f"--data={MOST_MEMORY}", need("wine")]
        self._server = need("wineserver")
        self._prefix, self.clone = folder / "wine", folder / "Zoë's games" / "jstotem"
        self._settings = {
            "LC_ALL": "C.UTF-8",  # for Wine, whose code page is then 1252
            "WINEPREFIX": str(self._prefix),
            "WINEDEBUG": "-all",
            # Microsoft's own C library, which comes with this Python.
            "WINEDLLOVERRIDES": "ucrtbase=native,builtin;mscoree,mshtml,winemenubuilder.exe=",
            "WINEPATH": on_windows(PYTHON.parent / "Library" / "bin"),
            "PYTHONPATH": on_windows(Path(__file__).with_name("site")),
            "PIP_USER": "1",  # so that .tools stays as it is
        }

    @property
    def environment(self):
        ours = {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")}
        return ours | self._settings | {"XDG_STATE_HOME": on_windows(ours["XDG_STATE_HOME"])}

    def boot(self):
        self._prefix.mkdir()
        # Wine's services outlive the program that starts them, and would hold its pipes open.
        self._quietly(self._server, f"--persistent={PATIENCE_S}")
        self._quietly(*self._wine, "wineboot", "--init")
        self._quietly(*self._wine, "winecfg", "-v", "win10")

    def shut_down(self):
        self._quietly(self._server, "--kill", check=False)
        self._quietly(self._server, "--wait")
        shutil.rmtree(self._prefix)

    def _quietly(self, *command, check=True):
        nowhere = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
        environment = os.environ | self._settings
        subprocess.run(command, env=environment, check=check, timeout=PATIENCE_S, **nowhere)

    def plug_into_com3(self, device):
        port = self._prefix / "dosdevices" / "com3"
        port.unlink(missing_ok=True)
        port.symlink_to(device)

    @contextmanager
    def started(self, *arguments, **options):
        """`py ARGUMENTS`, in the clone."""
        piped = {
            "stdin": subprocess.DEVNULL,
            "stdout": subprocess.PIPE,
            "stderr": subprocess.STDOUT,
        }
        with subprocess.Popen(
            [*self._wine, PYTHON, *map(str, arguments)],
            env=self.environment,
            errors="replace",
            **{"cwd": self.clone, "encoding": "cp1252"} | piped | options,
        ) as process:
            try:
                yield process
            finally:
                process.kill()

    def py(self, *arguments, status=0, **options):
        with self.started(*arguments, **options) as process:
            said = process.communicate(timeout=PATIENCE_S)[0]
        assert process.returncode == status and "Traceback" not in said, said
        return said

    def jstotem(self, *arguments, **options):
        return self.py("-m", "jstotem", *arguments, **options)

    @contextmanager
    def playing(self, *arguments):
        """Gives the process, with its page's `url` and, after Ctrl-C at the end, what it `said`."""
        with self.started("-m", "jstotem", "play", "--no-browser", *arguments) as table:
            table.said = ""
            while not (found := re.search(r"http://[\d.:]+", table.said)):
                line = table.stdout.readline()
                assert line, table.said
                table.said += line
            table.url = found[0]
            yield table
            table.send_signal(signal.SIGINT)  # which Wine passes on as Ctrl-C
            table.said += table.stdout.read()
            assert table.wait() == 0, table.said


@pytest.fixture(scope="session")
def pc(tmp_path_factory):
    if not PYTHON.exists():
        pytest.skip("Python for Windows is not installed")
    folder = tmp_path_factory.mktemp("windows")
    pc = Pc(folder)
    # The files as they are now, with the line ends that Git for Windows gives them.
    git = [need("git"), "-C", ROOT, "-c", "core.autocrlf=true"]
    index = {"env": os.environ | {"GIT_INDEX_FILE": str(folder / "index")}, "check": True}
    subprocess.run([*git, "-c", "core.safecrlf=false", "add", "--all"], **index)
    subprocess.run([*git, "checkout-index", "--all", f"--prefix={pc.clone}/"], **index)
    try:
        pc.boot()
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("XDG_STATE_HOME", str(folder))
            pc.py("-m", "ensurepip", "--user")
            pc.py("-m", "pip", "install", "--no-compile", ".")
        yield pc
    finally:
        pc.shut_down()
