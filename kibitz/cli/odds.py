"""`kibitz odds` and its questions."""

from typing import Annotated

import typer

import kibitz
from kibitz.cli.language import Lang, add_lang_option, choose_for_subcommands
from kibitz.cli.options import File, Json, Player, Workers, with_player
from kibitz.cli.terminal import say, say_json, watching

app = typer.Typer(rich_markup_mode=None, subcommand_metavar="QUESTION [FILE] ...")

Source = Annotated[
    str | None,
    typer.Argument(
        metavar="FILE", help="A position at the table. Without it, the house edition's set-up."
    ),
]
Swords = Annotated[int | None, typer.Option(help="Swords to pay for rerolls.")]
Faces = Annotated[int | None, typer.Option(help="Faces of the die whose colour the player holds.")]
Colours = Annotated[str, typer.Option(help="Colours, any of which will do: 'red, blue'.")]
Bag = Annotated[str | None, typer.Option(help="All that the bag holds: '3 red, 5 black'.")]
Opened = Annotated[str | None, typer.Option(help="The open doors, by demand: 'gold, red'.")]
Elephant = Annotated[str | None, typer.Option(help="Without a file: the colour on the elephant.")]
_WANT = "Faces, any of which will do: 'blue fish, orange raja'."


def _whose(file: str | None, player: str | None) -> tuple[kibitz.Position | None, str | None]:
    return (None, player) if file is None else with_player(file, None, player)


def _load(file: str | None) -> kibitz.Position | None:
    return None if file is None else kibitz.load(file)


def _answer(odds: "kibitz.odds.Odds", json: bool) -> None:
    if json:
        say_json(odds.to_dict())
    else:
        say(odds)


@app.callback(invoke_without_command=True)
def _odds(context: typer.Context, lang: Lang = None) -> None:
    """Exact chances, with closed forms."""
    choose_for_subcommands(context, lang)
    if context.invoked_subcommand is None:
        say(context.get_help())


@app.command()
def dragon(
    file: Source = None,
    swords: Swords = None,
    faces: Faces = None,
    player: Player = None,
    json: Json = False,
) -> None:
    """Touria: will the dragon give a heart?"""
    position, player = _whose(file, player)
    odds = kibitz.odds.dragon(position, swords=swords, faces=faces, player=player)
    _answer(odds, json)


@app.command()
def thief(file: Source = None, *, want: Colours, bag: Bag = None, json: Json = False) -> None:
    """Touria: will the thief find this colour?"""
    odds = kibitz.odds.thief(_load(file), want=want, bag=bag)
    _answer(odds, json)


@app.command()
def refill(
    file: Source = None, want: Colours = "black", bag: Bag = None, json: Json = False
) -> None:
    """Touria: what will a mine get?"""
    odds = kibitz.odds.refill(_load(file), want=want, bag=bag)
    _answer(odds, json)


@app.command()
def doors(
    file: Source = None,
    leftovers: Annotated[
        str | None, typer.Option(help="What is left after the goal is paid: '2 gold, red, key'.")
    ] = None,
    opened: Opened = None,
    player: Player = None,
    json: Json = False,
) -> None:
    """Touria: how many turns to find the royal couple?"""
    position, player = _whose(file, player)
    odds = kibitz.odds.doors(position, leftovers=leftovers, opened=opened, player=player)
    _answer(odds, json)


@app.command()
def castle(
    file: Source = None,
    leftovers: Annotated[
        list[str] | None,
        typer.Option(help="Once for each racer, in order: 'gold, key', 'nothing'."),
    ] = None,
    opened: Opened = None,
    player: Annotated[
        str | None, typer.Option(help="Whose chance comes first.  [default: the next to open]")
    ] = None,
    json: Json = False,
) -> None:
    """Touria: who wins a race inside the castle?"""
    position, player = (_load(file), player) if leftovers else _whose(file, player)
    odds = kibitz.odds.castle(position, leftovers=leftovers or None, opened=opened, player=player)
    _answer(odds, json)


@app.command()
def finish(
    file: File,
    turns: Annotated[int, typer.Option(help="Within so many, this one included.")] = 2,
    player: Player = None,
    time: Annotated[float | None, typer.Option(help="Limit in seconds.  [default: 60]")] = None,
    workers: Workers = None,
    json: Json = False,
) -> None:
    """Touria: playing alone, will the goal be reached in time?"""
    position, player = with_player(file, None, player)
    with watching() as watch:
        odds = kibitz.odds.finish(
            position,
            turns,
            player=player,
            time=time,
            workers=workers,
            progress=watch.progress,
            cancel=watch.cancel,
        )
    _answer(odds, json)
    watch.finish()


@app.command()
def karma(
    file: Source = None,
    *,
    want: Annotated[str, typer.Option(help=_WANT)],
    karma: Annotated[int | None, typer.Option(help="The most karma to spend.")] = None,
    elephant: Elephant = None,
    json: Json = False,
) -> None:
    """The Dice Charmers: will a reroll show this face?"""
    odds = kibitz.odds.karma(_load(file), want=want, karma=karma, elephant=elephant)
    _answer(odds, json)


@app.command("break-even")
def break_even(
    file: Source = None,
    find: Annotated[
        str, typer.Option(help="swords or faces, for the dragon; or karma.")
    ] = "swords",
    sure: Annotated[str, typer.Option(help="What the sure choice is worth.")] = "1/2",
    prize: Annotated[str, typer.Option(help="What the heart or wanted face is worth.")] = "1",
    swords: Swords = None,
    faces: Faces = None,
    player: Player = None,
    want: Annotated[str | None, typer.Option(help=_WANT)] = None,
    elephant: Elephant = None,
    json: Json = False,
) -> None:
    """From what point does rolling beat a sure thing?"""
    position, player = _whose(file, player)
    odds = kibitz.odds.break_even(
        position,
        find=find,
        sure=sure,
        prize=prize,
        swords=swords,
        faces=faces,
        player=player,
        want=want,
        elephant=elephant,
    )
    _answer(odds, json)


add_lang_option(app)
