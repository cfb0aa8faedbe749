"""A page's end of its WebSocket, with no browser."""

import json

import aiohttp

PATIENCE = 30


class Visitor:
    def __init__(self, ws):
        self.ws, self.heard = ws, []

    async def send(self, do, **fields):
        await self.ws.send_json({"do": do, **fields})

    async def next(self, kind):
        while True:
            self.heard.append(json.loads(await self.ws.receive_bytes(timeout=PATIENCE)))
            if self.heard[-1]["type"] == kind:
                return self.heard[-1]

    async def scene_where(self, fits):
        while True:
            scene = (await self.next("frame")).get("view", {}).get("scene")
            if scene and fits(scene):
                return scene

    async def settle(self):
        """Messages are answered in order, so after this the earlier ones have been handled."""
        await self.send("nonsense")
        while "nonsense" not in (await self.next("error"))["text"]:
            pass

    async def closed(self):
        while (message := await self.ws.receive(PATIENCE)).type is aiohttp.WSMsgType.BINARY:
            pass
        return message.data
