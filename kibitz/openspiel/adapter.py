"""Any `TablePosition` as an OpenSpiel state. An action is an index into `moves()`."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any, ClassVar, Self

import numpy as np
import pyspiel

from kibitz.games.core.errors import IllegalMoveError, KibitzError
from kibitz.games.core.position import Move
from kibitz.games.core.table import TablePosition
from kibitz.games.setups import new
from kibitz.openspiel.observing import arrays

MAX_ACTIONS = 1 << 16  # OpenSpiel wants a bound; a position that lists more is refused
MAX_OUTCOMES = 64
LONGEST = 1_000_000  # OpenSpiel adds up such lengths in 32 bits
LARGEST = 2**31 - 1  # of its whole parameters
DEFAULTS = {"players": 2, "seed": 0, "max_moves": 5000}

_CHANCE, _TERMINAL = int(pyspiel.PlayerId.CHANCE), int(pyspiel.PlayerId.TERMINAL)


class _Node:
    """A position with what has been worked out about it. Clones of a state share one."""

    def __init__(self, position: TablePosition, moves_left: int) -> None:
        self.position = position
        self.moves_left = moves_left
        if not moves_left or position.shares is not None:
            self.player = _TERMINAL
        else:
            self.player = _CHANCE if (mover := position.mover) is None else mover

    def __deepcopy__(self, _: object) -> Self:
        return self

    def __reduce__(self) -> tuple[type, tuple[TablePosition, int]]:
        return _Node, (self.position, self.moves_left)

    @cached_property
    def moves(self) -> Sequence[Any]:
        moves = () if self.player == _TERMINAL else self.position.moves()
        if len(moves) > (most := MAX_OUTCOMES if self.player == _CHANCE else MAX_ACTIONS):
            raise KibitzError(f"this position has {len(moves)} moves; OpenSpiel was told {most}")
        return moves

    def move(self, action: int) -> Move:
        if not 0 <= action < len(self.moves):
            raise IllegalMoveError(f"there is no action {action} among {len(self.moves)} here")
        move: Move = self.moves[action]
        return move


class State(pyspiel.State):  # type: ignore[misc]
    def __init__(self, game: "Game", node: _Node) -> None:
        super().__init__(game)
        self._node = node

    @property
    def position(self) -> TablePosition:
        return self._node.position

    def current_player(self) -> int:
        return self._node.player

    def is_terminal(self) -> bool:
        return self._node.player == _TERMINAL

    def is_chance_node(self) -> bool:
        return self._node.player == _CHANCE

    def _legal_actions(self, _player: int) -> list[int]:
        return list(range(len(self._node.moves)))

    def chance_outcomes(self) -> list[tuple[int, float]]:
        return [(at, float(outcome.probability)) for at, outcome in enumerate(self._node.moves)]

    def _apply_action(self, action: int) -> None:
        node = self._node
        self._node = _Node(node.position.play(node.move(action)), node.moves_left - 1)

    def _action_to_string(self, _player: int, action: int) -> str:
        return str(self._node.move(action))

    def returns(self) -> list[float]:
        """They sum to 0: a win is 1, and a result that all share is 0."""
        players = len(self.position.seats)
        if (shares := self.position.shares) is None:
            return [0.0] * players
        return [float((players * share - 1) / (players - 1)) for share in shares]

    def __str__(self) -> str:
        return str(self.position)


class Observer:
    """Everything is seen. With `recall`, as CFR needs it, a state is told by its history."""

    def __init__(self, start: TablePosition, recall: bool) -> None:
        self._recall = recall
        shapes = {} if recall else {name: np.shape(a) for name, a in arrays(start, 0).items()}
        ends = np.cumsum([0, *map(np.prod, shapes.values())])
        self.tensor = None if recall else np.zeros(ends[-1], np.float32)
        self.dict = {
            name: np.asarray(self.tensor)[ends[at] : ends[at + 1]].reshape(shape)
            for at, (name, shape) in enumerate(shapes.items())
        }

    def set_from(self, state: State, player: int) -> None:
        if not self._recall:
            for name, values in arrays(state.position, player).items():
                self.dict[name][...] = values

    def string_from(self, state: State, player: int) -> str:
        return str(state.history_str() if self._recall else state.position)


class Game(pyspiel.Game):  # type: ignore[misc]
    name: ClassVar[str]
    title: ClassVar[str]
    most_players: ClassVar[int]

    def __init__(self, params: Mapping[str, int] | None = None) -> None:
        chosen = {**DEFAULTS, **(params or {})}
        players, max_moves = chosen["players"], chosen["max_moves"]
        if not 1 <= max_moves <= LONGEST:
            raise KibitzError(f"max_moves is from 1 to {LONGEST}, not {max_moves}")
        if not -LARGEST <= chosen["seed"] <= LARGEST:
            raise KibitzError(f"in OpenSpiel, a seed is up to {LARGEST}, not {chosen['seed']}")
        if players == 1:
            raise KibitzError(f"in OpenSpiel, this is for 2 to {self.most_players} players, not 1")
        start = _Node(new(self.name, players, chosen["seed"]), max_moves)
        info = pyspiel.GameInfo(
            num_distinct_actions=MAX_ACTIONS,
            max_chance_outcomes=MAX_OUTCOMES,
            num_players=players,
            min_utility=-1 / (players - 1),
            max_utility=1.0,
            utility_sum=0.0,
            max_game_length=max_moves,
        )
        super().__init__(self.game_type(), info, chosen)
        self._start = start

    def __reduce__(self) -> tuple[type, tuple[dict[str, int]]]:
        # OpenSpiel's own pickling would lose the start position.
        return type(self), (self.get_parameters(),)

    def new_initial_state(self) -> State:
        return State(self, self._start)

    def make_py_observer(self, kind: Any = None, params: Any = None) -> Observer:
        if params:
            raise KibitzError("the observer takes no parameters")
        return Observer(self._start.position, getattr(kind, "perfect_recall", False))

    @classmethod
    def game_type(cls) -> Any:
        kinds = pyspiel.GameType
        return kinds(
            short_name=f"kibitz_{cls.name}",
            long_name=cls.title,
            dynamics=kinds.Dynamics.SEQUENTIAL,
            chance_mode=kinds.ChanceMode.EXPLICIT_STOCHASTIC,
            information=kinds.Information.PERFECT_INFORMATION,
            utility=kinds.Utility.ZERO_SUM,
            reward_model=kinds.RewardModel.TERMINAL,
            max_num_players=cls.most_players,
            min_num_players=2,
            provides_information_state_string=True,
            provides_information_state_tensor=False,
            provides_observation_string=True,
            provides_observation_tensor=True,
            parameter_specification=DEFAULTS,
        )


class TouriaGame(Game):
    name, title, most_players = "touria", "Touria", 4


class RajasGame(Game):
    name, title, most_players = "rajas", "Rajas of the Ganges: The Dice Charmers", 5


def register() -> None:
    for game in (TouriaGame, RajasGame):
        if (kind := game.game_type()).short_name not in pyspiel.registered_names():
            pyspiel.register_game(kind, game)
