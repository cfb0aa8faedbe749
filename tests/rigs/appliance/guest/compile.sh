#!/bin/sh
# Emulated, pip takes minutes to compile every module that it installs, so it is told not to.
# The service cannot store what it compiles. This does so for most of what it imports.
exec /opt/jstotem/venv/bin/python -c '
import compileall, aiohttp.web, gpiozero.pins.local, jstotem.cli, pygame, rich.table
compileall.compile_dir(jstotem.__path__[0], quiet=1)'
