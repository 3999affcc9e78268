"""The Dice Charmers' entries in the registry."""

from typing import TYPE_CHECKING

from kibitz.games.core.position import Move
from kibitz.games.rajas import kinds
from kibitz.solver.core.engines import Engines, WithLuck
from kibitz.solver.entries import ProblemEntry, TableEntry
from kibitz.solver.explain.stories import NewGuide, Story, TableStory

if TYPE_CHECKING:
    from kibitz.games.rajas.combo.position import Combo
    from kibitz.games.rajas.roads.position import RoadProblem
    from kibitz.games.rajas.rules.roads import Placement
    from kibitz.games.rajas.table.position import Rajas
    from kibitz.solver.search.compiled import CompiledGame


def _road_engines() -> "Engines[RoadProblem]":
    from kibitz.solver.rajas.roads.engines import ENGINES

    return ENGINES


def _road_story() -> "Story[RoadProblem, Placement]":
    from kibitz.solver.rajas.explain import stories

    return stories.ROADS


def _road_guide() -> "NewGuide[RoadProblem]":
    from kibitz.solver.rajas.explain.guides import RoadGuide

    return RoadGuide


def _rolled_roads() -> WithLuck:
    from kibitz.solver.rajas.explain.luck import explain
    from kibitz.solver.rajas.roads.luck.answers import best, solve

    return WithLuck(solve, best, explain)


def _combo_engines() -> "Engines[Combo]":
    from kibitz.solver.rajas.combo.engines import ENGINES

    return ENGINES


def _combo_story() -> "Story[Combo, Move]":
    from kibitz.solver.rajas.explain import stories

    return stories.COMBO


def _combo_guide() -> "NewGuide[Combo]":
    from kibitz.solver.rajas.explain.guides import ComboGuide

    return ComboGuide


def _table_story() -> "TableStory[Rajas]":
    from kibitz.solver.rajas.explain import sorts, table_causes, table_story

    return TableStory(
        trade=table_story.trade,
        outlook=table_story.outlook,
        is_incidental=lambda game, seat: False,
        describe=table_story.describe,
        causes=table_causes.causes,
        standing=table_story.standing,
        gist=table_story.gist,
        sort_of=sorts.sort_of,
    )


def _compiled(position: "Rajas") -> "CompiledGame":
    from kibitz.solver.rajas.play.compiled import Compiled

    return Compiled(position)


ROADS = ProblemEntry(
    kind=kinds.ROADS,
    engines=_road_engines,
    story=_road_story,
    guide=_road_guide,
    with_luck=_rolled_roads,
)
COMBO = ProblemEntry(
    kind=kinds.COMBO, engines=_combo_engines, story=_combo_story, guide=_combo_guide
)
TABLE_GAME = TableEntry(kind=kinds.TABLE_GAME, story=_table_story, compiled=_compiled)
