"""Which language a browser reads."""

import re

from aiohttp import web

from jstotem.config.languages import LANGUAGES
from jstotem.show.words import Words, words_in


def words_for(request: web.Request) -> Words:
    """`lang` lists language tags, the most wanted first. Without it a reply is in English."""
    tags = request.query.get("lang", "").replace("-", "_").split(",")
    wanted = (code for tag in tags for code in (tag, re.split("[_.@]", tag)[0].lower()))
    return words_in(next((code for code in wanted if code in LANGUAGES), "en"))
