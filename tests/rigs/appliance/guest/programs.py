"""In the guest: running its programs, and telling the host what was seen."""

import asyncio
import json
import re
import subprocess
import time
from pathlib import Path

# What the host put on the kernel's command line.
ASKED = dict(re.findall(r"\brig\.(\w+)=(\S+)", Path("/proc/cmdline").read_text()))


def report(name, seen):
    print(f"{time.monotonic():.2f} {name}", flush=True)
    with open(ASKED["host"], "w") as host:
        print(json.dumps([name, seen]), file=host)


async def have_the_host_fetch_the_page(name):
    with open(ASKED["host"]) as host:
        report("fetch-the-page", name)
        await asyncio.to_thread(host.readline)


async def shell(command, check=True):
    child = await asyncio.create_subprocess_exec(
        *("nice", "-n", "15", "sh", "-c", command), stdout=subprocess.PIPE, stderr=subprocess.STDOUT
    )
    output = (await child.communicate())[0].decode()
    if check and child.returncode:
        raise RuntimeError(f"{command} gave status {child.returncode}:\n{output}")
    return output.strip()


async def until_it_says(words, command):
    for _ in range(40):
        if words in (output := await shell(command, check=False)):
            return output
        await asyncio.sleep(3)
    raise TimeoutError(f"{command} never said {words!r}, but:\n{output}")
