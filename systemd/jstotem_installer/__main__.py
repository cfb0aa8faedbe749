"""What `make install` and `make uninstall` run."""

import sys

if sys.version_info < (3, 11):  # noqa: UP036 - as on a Mac, or a Pi from before Bookworm
    sys.exit("jstotem needs Python 3.11 or newer. To name one: make install PYTHON=python3.13")

from jstotem_installer.cli import main

sys.exit(main(sys.argv[1:]))
