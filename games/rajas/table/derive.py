"""A player's road problem or combo, from a position at the table."""

from dataclasses import replace
from typing import Any

from kibitz.games.core.dice import Dice
from kibitz.games.core.errors import KibitzError
from kibitz.games.core.language import tr, trn
from kibitz.games.core.table import Derived
from kibitz.games.core.words import listing
from kibitz.games.io.schema import MAX_COUNT, read_list, read_whole
from kibitz.games.rajas.combo.position import Combo
from kibitz.games.rajas.combo.state import MAX_TURNS
from kibitz.games.rajas.roads.file import MAX_PIECES, MAX_ROLLS
from kibitz.games.rajas.roads.position import RoadProblem
from kibitz.games.rajas.roads.state import Gain
from kibitz.games.rajas.rules import names
from kibitz.games.rajas.rules.edition import ALL_DICE, Die, Edition, sort_dice
from kibitz.games.rajas.rules.province import ONE_OF, Building, Prize
from kibitz.games.rajas.rules.sheet import Sheet
from kibitz.games.rajas.rules.tasks import Work
from kibitz.games.rajas.table.state import RajasState


def derive(game: RajasState, player: int, seed: int, **options: Any) -> Derived:
    """With `pieces` or `rolls`, the road problem; otherwise the combo of so many `turns`."""
    used = {"pieces", "rolls" if "rolls" in options else "order"}
    if unused := options.keys() - (used if options.keys() & {"pieces", "rolls"} else {"turns"}):
        raise KibitzError(
            tr(
                "{options} has no use here: give pieces with order or rolls for the road"
                " problem, or turns for the combo",
                options=listing(sorted(unused)),
            )
        )
    try:
        if "rolls" in options:
            return _rolled_roads(game, player, options.get("pieces"), options["rolls"])
        if "pieces" in options:
            return _roads(game, player, options["pieces"], options.get("order", "fixed"))
        return _combo(game, player, seed, read_whole(options.get("turns", 1), 1, MAX_TURNS))
    except ValueError as error:
        raise KibitzError(f"{listing(options, 'or')}: {error}") from None


def _roads(game: RajasState, player: int, typed: object, order: object) -> Derived:
    edition, sheet = game.edition, game.sheets[player]
    pieces = [names.PIECE_WORDS.read(piece) for piece in read_list(typed)]
    if len(pieces) > MAX_PIECES:
        raise ValueError(
            tr("{count} pieces; the limit is {most}", count=len(pieces), most=MAX_PIECES)
        )
    free = names.ORDER_WORDS.read(order) == "free"
    levels = dict(zip(edition.buildings, sheet.levels, strict=True))
    legend = tuple(
        (mark, Building(site.kind, levels[site.kind]) if isinstance(site, Building) else site)
        for mark, site in edition.province.legend
    )
    weights = Gain(
        *(
            t.widths[min(n, len(t.widths) - 1)]
            for t, n in ((edition.fame, sheet.fame), (edition.money, sheet.money))
        )
    )
    gains = ((edge, _gain(edition, sheet, edge.prize, weights)) for edge in edition.province.edges)
    edges = tuple(
        edge._replace(prize=tuple(part for part in gain._asdict().items() if part[1]))
        for edge, gain in gains
        if any(gain)
    )
    problem = RoadProblem(
        province=replace(edition.province, legend=legend, edges=edges),
        roads=sheet.roads,
        pieces=tuple(sorted(pieces, key=names.PIECES.index) if free else pieces),
        free_order=free,
        weights=weights,
        stock=tuple(
            row[sold:got]
            for row, sold, got in zip(edition.prices, sheet.sold, sheet.goods, strict=True)
        ),
    )
    return Derived(
        problem,
        (
            tr(
                "The levels and goods of {player} stay as they are now.",
                player=game.say_seat(player),
            ),
            tr("No bonus counts but the fame and money at the edge of the province."),
            tr("Each fame or money scores what the next space on its track is worth."),
        ),
    )


def _rolled_roads(game: RajasState, player: int, pieces: object, rolls: object) -> Derived:
    """Without `pieces`, the player starts with those that they have still to draw in this turn."""
    count, tasks = read_whole(rolls, 0, MAX_ROLLS), (game.work.now, *game.work.bonuses)
    if pieces is None:
        pieces = [t.kind for t in tasks if t and t.kind in names.PIECES and player == game.turn]
    problem, assumed = _roads(game, player, pieces, "fixed")
    assert isinstance(problem, RoadProblem)
    if len(problem.pieces) + count > MAX_PIECES:
        raise ValueError(tr("pieces and rolls are limited to {most} in all", most=MAX_PIECES))
    rolled = trn(
        "{n} more piece comes from a green die, with no choice between dice.",
        "{n} more pieces come from a green die, one at a time, with no choice between dice.",
        count,
    )
    problem = problem.with_rolls(count, game.edition.faces("green"))
    return Derived(problem, (*assumed, rolled) if count else assumed)


def _gain(edition: Edition, sheet: Sheet, prize: Prize, weights: Gain) -> Gain:
    """The fame and money in a prize as the sheet now stands, with the best of a choice."""
    fame = money = 0
    for what, amount in sheet.settled(edition, prize):
        if what == ONE_OF:
            gains = (_gain(edition, sheet, option, weights) for option in amount)
            best = max(
                gains, key=lambda gain: gain.fame * weights.fame + gain.money * weights.money
            )
            fame, money = fame + best.fame, money + best.money
        elif what in Gain._fields:
            fame, money = (fame + amount, money) if what == "fame" else (fame, money + amount)
    return Gain(min(fame, MAX_COUNT), min(money, MAX_COUNT))


def _combo(game: RajasState, player: int, seed: int, turns: int) -> Derived:
    edition, draft = game.edition, game.draft
    work = game.work if player == game.turn else Work()
    offers = []
    assumed = [
        tr(
            "{player} plays alone, spends no karma, and goes on if the tracks cross.",
            player=game.say_seat(player),
        )
    ]
    still_picks = any(
        (game.start_player + pick) % len(game.sheets) == player
        for pick in range(draft.taken, game.picks_per_round)
    )
    if not work and still_picks and not draft.rolling:
        offers.append(draft.rerolled if draft.rerolled and player == game.turn else draft.table)
        assumed.append(tr("The first turn offers the dice that lie there now."))
    if dealt := turns - len(offers) - bool(work):
        dice = Dice("combo", seed)
        offers += [
            tuple(Die(c, dice.choice(edition.faces(c))) for c in ALL_DICE) for _ in range(dealt)
        ]
        assumed.append(
            trn(
                "For {n} turn, all eight dice were rolled from seed {seed}:"
                " that is hindsight, not advice.",
                "For {n} turns, all eight dice were rolled from seed {seed}:"
                " that is hindsight, not advice.",
                dealt,
                seed=seed,
            )
        )
    sorted_offers = tuple(sort_dice(list(set(offer))) for offer in offers)
    combo = Combo(edition, game.sheets[player], sorted_offers, work, pair_halves=True)
    return Derived(combo, tuple(assumed))
