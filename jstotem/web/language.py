"""Picks the language in which to answer a browser."""

import re

from aiohttp import web

from jstotem.config.languages import LANGUAGES
from jstotem.show.words import Words, words_in


def words_for(request: web.Request) -> Words:
    """Returns the words of the first language in the query's `lang` list that the table has.

    If there is none, the reply is in English.
    """
    tags = request.query.get("lang", "").replace("-", "_").split(",")
    wanted = (code for tag in tags for code in (tag, re.split("[_.@]", tag)[0].lower()))
    return words_in(next((code for code in wanted if code in LANGUAGES), "en"))
