from jstotem.records.evening import Result, add_up, score_of
from jstotem.records.roster import Roster
from jstotem.show.score import Entrant, Feat, Played


def game(*players, **feats):
    """Each is (name, place), by seat from 1. None is an empty seat."""
    entrants = [
        Entrant(each[0] or f"seat {seat}", each[0], seat, each[1])
        for seat, each in enumerate(players, 1)
        if each
    ]
    return Played(tuple(entrants), **feats)


def table(*games):
    results = (Result(str(n), 0, score_of(played)) for n, played in enumerate(games))
    return add_up(tuple(results), Roster())


def rows(score):
    return [(score.rank(each), each.name, each.points, each.wins) for each in score.ranked()]


def test_a_point_for_each_player_behind_you_and_none_for_leaving():
    score = table(game(("Ana", 2), ("Ben", 1), ("Cy", 2), ("Dev", None)))
    assert rows(score) == [(1, "Ben", 3, 1), (2, "Ana", 1, 0), (2, "Cy", 1, 0), (4, "Dev", 0, 0)]


def test_points_follow_a_player_to_another_seat_and_wins_break_a_tie():
    score = table(game(("Ana", 1), ("Ben", 2), ("Cy", 3)), game(("Cy", 1), ("Ben", 2), ("Ana", 3)))
    assert rows(score) == [(1, "Ana", 2, 1), (1, "Cy", 2, 1), (3, "Ben", 2, 0)]
    assert score.at(1).name == "Cy"


def test_a_player_who_moves_to_an_unnamed_seat_does_not_take_its_points():
    score = table(game(("", 1), ("Ben", 2)), game(("Ben", 1), None, ("Cy", 2)))
    assert rows(score) == [(1, "", 1, 1), (1, "Ben", 1, 1), (3, "Cy", 0, 0)]


def test_the_best_feats_of_the_evening_stay_with_their_players():
    score = table(
        game(("Ana", 1), ("Ben", 2), fastest=Feat(400, 2), closest=Feat(90, 1, 2)),
        game(("Ben", 1), ("Ana", 2), fastest=Feat(500, 2), closest=Feat(20, 1, 2)),
    )
    names = [player.name for player in score.players]
    assert (score.fastest.us, names[score.fastest.by]) == (400, "Ben")
    closest = score.closest
    assert (closest.us, names[closest.by], names[closest.over]) == (20, "Ben", "Ana")
