"""In the guest: runs one boot's part of x86.py or arm.py. They report, and the host judges."""

import asyncio
import importlib
import sys
import traceback

from programs import ASKED, report, shell
from table import Table


async def main():
    try:
        await importlib.import_module(ASKED["guest"]).BOOTS[int(ASKED["boot"])](Table())
    except Exception:
        journal = await shell("journalctl -b -o cat | grep -v ^import.time | tail -n 60", False)
        report("failed", f"{journal}\n{traceback.format_exc()}")
    await asyncio.sleep(60)
    sys.exit("the host should have cut the power by now")


asyncio.run(main())
