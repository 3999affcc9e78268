"""Every number that steers the search. An "error" is the one that the network predicts."""

from typing import NamedTuple

KEPT_MOVES = 32  # that a node keeps, of all that it has evaluated
ROOT_MOVES = 40  # and the root, unless more are asked for
LISTED_MOVES = 2048  # that are evaluated below the root; more would take too long
MAX_DEPTH = 200  # steps on one line

KEPT_SHARE = 0.4  # of the root's visits, at least, goes to the moves that the caller asks about
CAUTION = 0.6  # errors, over the root of its visits: a move must lead by that to come first


class Parameters(NamedTuple):
    """Those that a graph carries, so that they can be changed without compiling."""

    exploration: float = 0.35  # PUCT's constant, in errors
    root_exploration: float = 0.3  # the same at the root, where the bonus fades more slowly
    # First-play urgency: the share of what the search has found out that holds for untried moves.
    first_play: float = 0.6
    virtual_loss: float = 4  # errors, for each thread that is already in a move
    softness: float = 0.5  # errors: a move that far behind counts half in its parent's value
    pruning: float = 4  # a move whose logit is that far below the policy's best is not evaluated
    unpruning: int = 20  # visits, after which all of a node's moves are evaluated after all
    strays: float = 0  # such moves that are evaluated anyway, for the policy to learn from
    samples: int = 96  # of a roll or refill just below the root; at depth n, an n-th of that
    fewest_samples: int = 10
    prior: float = 24  # samples that the network's own value of a roll or refill counts for
    # Outcomes that must be searched, until what they show counts half for the others.
    shrinkage: float = 1
    widening: float = 1.2  # the n-th further sample is searched after this times n squared visits
