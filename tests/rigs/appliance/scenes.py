"""What the tests compare of the Scenes that a guest reports."""


def piles(scene):
    return {seat["seat"]: (seat["draw"], seat["face_up"]) for seat in scene["seats"][:2]}


def game(scene):
    return piles(scene), [seat["top"] for seat in scene["seats"]], scene["turn"], scene["pot"]


def verdict(scene):
    return scene["call"]["kind"], scene["call"]["seat"], scene["call"]["by"]
