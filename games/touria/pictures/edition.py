"""Every component of an edition, for an owner to compare with the box."""

from kibitz.games.core.language import tr, trc, trn
from kibitz.games.drawing.figure import Figure, column, flow, row
from kibitz.games.drawing.page import GAP, PAD, document, panel, section
from kibitz.games.drawing.text import label, note, paragraph
from kibitz.games.touria.edition.text import edition_text, special_rules
from kibitz.games.touria.pictures import board, icons
from kibitz.games.touria.pictures.board import SIDE_WIDTH, WIDTH
from kibitz.games.touria.rules.edition import Edition, Start
from kibitz.games.touria.rules.names import say_word


def edition_svg(edition: Edition) -> str:
    main = board.board_figure(edition, None)
    side = _side(edition, SIDE_WIDTH - 2 * PAD)
    inner = WIDTH - 2 * PAD
    orders = [
        row(
            [icons.amount("gold", gold).slot(50, align=0), flow(map(icons.tile, tiles), inner - 60)]
        )
        for gold, tiles in edition.stacks
    ]
    doors = flow(map(icons.door, edition.doors), inner)
    return document(
        f"Touria: {edition.name}",
        tr("The board and the components"),
        edition_text(edition),
        row([main, panel(SIDE_WIDTH, *side, height=main.height)], GAP, 0),
        panel(
            WIDTH,
            section(tr("Trader's orders"), *orders),
            section(tr("Behind the castle doors"), doors),
        ),
        icons.gem_key(WIDTH, [(icons.good("elixirs", 18), say_word("elixirs"))]),
    )


def _side(edition: Edition, width: float) -> list[Figure]:
    bonuses = [
        flow([note(tr("player {number} also", number=n)), *_goods(bonus)], width, 10)
        for n, bonus in enumerate(edition.seat_bonus, 1)
        if any(bonus)
    ]
    refill = trn(
        "A mine with fewer than {n} gem is filled up to two.",
        "A mine with fewer than {n} gems is filled up to two.",
        edition.refill_below,
    )
    rules = [
        label(trn("{n} free step.", "{n} free steps.", edition.free_steps)),
        paragraph(refill if edition.refill_below else tr("Mines are never refilled."), width),
        *(paragraph(rule, width) for rule in special_rules(edition)),
    ]
    items = tuple(item.name for item in edition.items for _ in range(item.copies))
    return [
        section(tr("Each player starts with"), flow(_goods(edition.start), width, 10), *bonuses),
        section(tr("Walks and mines"), column(rules, 2)),
        section(
            trc("touria", "Bag"), flow((icons.amount(*good) for good in edition.bag), width, 10)
        ),
        section(trc("touria", "Die"), flow(map(icons.die, edition.die), width)),
        section(trc("touria", "Items"), *board.item_rows(edition, items, width)),
    ]


def _goods(start: Start) -> list[Figure]:
    return [icons.amount(*good) for good in start.goods]
