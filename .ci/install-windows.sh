#!/bin/sh
# For tests/rigs/windows: Wine, and the oldest Python for Windows that jstotem supports.
set -eu

apt-get install -y --no-install-recommends git wine wine64
[ -f .tools/windows/python.exe ] ||
    micromamba create -y -q -p "$PWD/.tools/windows" --platform win-64 -c conda-forge python=3.11
