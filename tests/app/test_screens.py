"""Random games, with each screen compared with the referee. benchmarks/app.py plays whole ones."""

import pytest

from support.screens import play_through


@pytest.mark.parametrize(
    ("game", "players", "engines", "way", "lang"),
    [
        ("touria", 1, False, "phone", "de"),
        ("touria", 2, True, "small", "de"),
        ("touria", 3, False, "phone", "en"),
        ("touria", 4, False, "small", "de"),
        ("rajas", 2, True, "small", "en"),
        ("rajas", 3, False, "phone", "de"),
        ("rajas", 4, False, "desktop", "en"),
        ("rajas", 5, False, "small", "de"),
    ],
)
def test_a_screen_shows_the_position_that_it_asks_about(arrive, game, players, engines, way, lang):
    user = arrive(way, lang)
    counts = play_through(user, game, players, players, 12, engines=engines, advised=6, lang=lang)
    assert counts["screens"] == 12 and counts["advised"]
    assert counts["implied"] or game == "rajas" or players < 3
