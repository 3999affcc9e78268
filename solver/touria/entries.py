"""Touria's entries in the registry."""

from typing import TYPE_CHECKING

from kibitz.games.touria import kinds
from kibitz.solver.core.budget import Budget
from kibitz.solver.core.engines import Blind, BlindPlay, Engines, Rank
from kibitz.solver.entries import ProblemEntry, TableEntry
from kibitz.solver.explain.stories import NewGuide, SoloPlay, Story, TableStory

if TYPE_CHECKING:
    from kibitz.games.touria.race.position import Race
    from kibitz.games.touria.rules.notation import Turn
    from kibitz.games.touria.table.position import Touria
    from kibitz.solver.search.compiled import CompiledGame


def _race_engines() -> "Engines[Race]":
    from kibitz.solver.touria.race.engines import ENGINES

    return ENGINES


def _race_story() -> "Story[Race, Turn]":
    from kibitz.solver.touria.explain.story import plan, purposes, setback

    return Story(plan=plan, purposes=purposes, setback=setback)


def _race_guide() -> "NewGuide[Race]":
    from kibitz.solver.touria.explain.guide import RaceGuide

    return RaceGuide


def _race_rank() -> "Rank[Race]":
    from kibitz.solver.touria.race.ranking import rank

    return rank


def _race_blind_play() -> "BlindPlay[Race]":
    def estimate(afters: "list[Race]", seed: int, budget: Budget) -> list[Blind]:
        if not (afters[0].tolls and afters[0].sword_turns):  # the solo game has no such rules
            return []
        with budget.paused():
            from kibitz.solver.touria.solo import blind
        return blind.estimate(afters, seed, budget)

    return BlindPlay(lacks_future=lambda race: not race.hindsight, estimate=estimate)


def _table_story() -> "TableStory[Touria]":
    from kibitz.solver.touria.explain import prospects, sorts, table_causes, table_story

    return TableStory(
        trade=table_story.trade,
        outlook=prospects.outlook,
        is_incidental=table_story.is_incidental,
        describe=table_story.describe,
        causes=table_causes.causes,
        standing=prospects.standing,
        gist=table_story.gist,
        sort_of=sorts.sort_of,
    )


def _compiled(position: "Touria") -> "CompiledGame":
    from kibitz.solver.touria.play.compiled import Compiled

    return Compiled(position)


def _solo() -> "SoloPlay[Touria]":
    from kibitz.solver.touria.explain.solo_plan import plan
    from kibitz.solver.touria.solo.turns import TurnProofs

    return SoloPlay(proofs=TurnProofs, plan=plan)


RACE = ProblemEntry(
    kind=kinds.RACE,
    engines=_race_engines,
    story=_race_story,
    guide=_race_guide,
    rank=_race_rank,
    blind_play=_race_blind_play,
)
TABLE_GAME = TableEntry(kind=kinds.TABLE_GAME, story=_table_story, compiled=_compiled, solo=_solo)
