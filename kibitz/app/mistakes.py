"""The call that finds the user's mistakes in all saved games, as puzzles."""

from contextlib import suppress

from kibitz.app.calls import App, call
from kibitz.app.formats import Json
from kibitz.app.games import Game
from kibitz.app.playing import opened
from kibitz.app.scenes import say_player, scene
from kibitz.app.searches import Search
from kibitz.games.core.errors import KibitzError
from kibitz.games.core.language import current_language
from kibitz.puzzles.editing.mining import Mined, mined
from kibitz.solver.core.budget import Budget


@call("mistakes/start")
def start(app: App) -> Json:
    """The newest game comes first. One that cannot be read is passed over."""
    games = {}
    for name in app.games.names():
        with suppress(KibitzError):
            games[name] = opened(app, name)
    names = sorted(games, key=app.games.changed, reverse=True)

    def work(search: Search) -> Json:
        found: list[Json] = []
        for done, name in enumerate(names):
            search.publish({"mistakes": list(found), "done": done, "games": len(names)})
            game = games[name]
            people = [seat for seat in game.positions[0].seats if seat not in game.engines]
            for player in people if game.engines else [None]:
                some = mined(game.record, player, Budget(**search.limits))
                found += (_told(name, game, one) for one in some if one.missed)
        return {"mistakes": found, "done": len(names), "games": len(names)}

    revisions = [(name, games[name].file.revision) for name in names]
    needs = {game.position.game: game.position for game in games.values()}
    key = f"mistakes {revisions} {current_language()}"
    return app.searches.start(work, needs=tuple(needs.values()), key=key, again=False)


def _told(name: str, game: Game, one: Mined) -> Json:
    position, at = one.puzzle.position, one.move - 1
    return {
        "name": name,
        "at": at,
        "turn": game.turns[at],
        "player": say_player(position, position.mover),
        "scene": scene(position),
        "answer": position.describe(one.puzzle.solution),
    }
