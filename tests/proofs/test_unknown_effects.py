"""An engine that meets an effect which it does not know refuses it."""

from collections import namedtuple
from dataclasses import replace

import pytest

import kibitz
from kibitz.games.rajas.rules.province import Edge
from kibitz.games.touria.rules.edition import Item
from kibitz.puzzles.duels.reading import duel_of
from kibitz.solver.core.budget import Budget
from kibitz.solver.touria.race import search
from kibitz.solver.touria.race.abstraction import abstract
from kibitz.solver.touria.race.pattern_database import COARSEST
from kibitz.solver.touria.race.rules import Target
from kibitz.solver.touria.solo.bounds import summary_of


def with_a_new_effect(position):
    methods = {name: vars(Item)[name] for name in ("trades", "walks", "most_gained", "variants")}
    newer = type("Newer", (namedtuple("Fields", [*Item._fields, "steals"]),), methods)
    first, *others = position.edition.items
    return replace(position, edition=replace(position.edition, items=(newer(*first, 1), *others)))


@pytest.mark.parametrize(
    ("players", "engine"),
    [
        (None, kibitz.solve),
        (None, lambda race: search.solve(race, Budget())),
        (None, lambda race: abstract(race, Target(1, 1), COARSEST)),
        (None, lambda race: kibitz.model(race, 2)),
        (2, kibitz.best),
        (2, duel_of),
        (1, lambda game: summary_of(game.edition)),
    ],
)
def test_an_item_of_touria(players, engine):
    position = kibitz.new("touria", players, 0) if players else kibitz.example("touria-race")
    with pytest.raises(kibitz.KibitzError, match="'steals', which this search does not know"):
        engine(with_a_new_effect(position))


def test_a_bonus_of_the_dice_charmers():
    combo = kibitz.example("rajas-combo")
    province = combo.edition.province
    edge = Edge(*province.edges[0][:2], (("elephants", 1),))
    edition = replace(combo.edition, province=replace(province, edges=(edge,)))
    with pytest.raises(kibitz.KibitzError, match="does not know the bonus 'elephants'"):
        kibitz.solve(replace(combo, edition=edition))
