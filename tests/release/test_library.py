"""A user's program, with every public name and argument."""

import datetime
import json
import pickle
import threading
from fractions import Fraction
from pathlib import Path

import pytest
from ortools.sat.python import cp_model

import kibitz
from kibitz import odds, rajas, touria

NEVER = threading.Event()
MONDAY = datetime.date(2027, 1, 4)


def watch(progress):
    assert isinstance(progress, kibitz.Progress)
    assert progress.stage and progress.seconds >= 0
    assert None in (progress.lower, progress.upper) or progress.lower <= progress.upper


def test_positions():
    position = kibitz.load(source="rajas-roads.toml")
    assert isinstance(position, kibitz.Position) and position.game == "rajas-roads"
    assert kibitz.example(game="rajas-roads").game == position.game
    move: kibitz.Move = position.parse(notation="curve d1 SW")
    assert move in position.moves() and str(move) == "curve d1 SW"
    assert position.play(move=move) == position.replay(line=[str(move)])[-1]
    assert kibitz.load(position.to_dict()) in {pickle.loads(pickle.dumps(position))}
    assert position.value(line=[move]) == 5 and "tea market" in position.report(line=[move])
    assert position.svg(line=[move]).startswith("<svg") and "Pieces" in str(position)
    (sale,) = (event for event in position.events(move=move) if event.kind == "gain")
    assert (sale.seat, sale.what, sale.amount, sale.reason) == (0, "money", 5, "sale")
    assert "d1" in position.describe(line=[move], lang="de")[0]
    with pytest.raises(kibitz.KibitzError):
        position.play("curve a3 NE")


def test_a_game_at_the_table():
    game = kibitz.new(game="touria", players=3, seed=1, edition="house", goal=5)
    assert game == kibitz.new("touria", 3, 1, goal=5)
    assert (game.seats, game.mover, game.shares) == (("south", "west", "north"), 0, None)
    assert not game.at_chance and "South" in game.prompt
    rolling = kibitz.load("rajas.toml").play("karma curve")
    assert rolling.at_chance and rolling.moves()[0].probability == Fraction(1, 6)
    assert sorted(kibitz.load("touria-record.toml").shares) == [0, 1]


def test_records():
    start = kibitz.load("rajas.toml")
    record = kibitz.Record(start=start, moves=["karma curve"]).deal(seed=1)
    record = record.play(record.position.moves()[0])
    assert (record.start, len(record.moves), len(record.positions)) == (start, 4, 5)
    assert record.undo().undo() == record.undo(steps=4) == kibitz.Record(start)
    kibitz.save(stored=record, path="saved.toml")
    assert kibitz.load_record(source="saved.toml") == kibitz.load_record(record.to_dict()) == record


def test_solving():
    race = kibitz.load("touria-race.toml")
    solution = kibitz.solve(
        position=race, engine="search", time=60, workers=1, progress=watch, cancel=NEVER
    )
    assert isinstance(solution, kibitz.Solution)
    assert (solution.status, solution.value, solution.lower, solution.upper) == ("optimal", 6, 6, 6)
    assert (solution.engine, solution.reason, solution.assumptions) == ("search", None, ())
    assert solution.positions == race.replay(solution.line)
    assert solution.nodes > 0 and solution.seconds > 0 and solution.to_dict()["value"] == 6


def test_a_players_problem():
    game = kibitz.load("rajas.toml")
    problem, assumptions = kibitz.derive(position=game, player="Red", seed=1, turns=2)
    assert problem.game == "rajas-combo" and assumptions
    asked = kibitz.derive(game, 2, pieces=["curve", "straight"], order="free")
    assert asked.problem.game == "rajas-roads"
    assert kibitz.solve(asked).assumptions == asked.assumptions
    lucky = kibitz.derive(game, 2, pieces="curve", rolls=2)
    strategy, first = kibitz.solve(lucky), kibitz.best(lucky).moves[0]
    mean = sum(reply.probability * reply.value for reply in strategy.replies.values())
    assert strategy.value == first.value == mean and strategy.spread >= 0 <= first.spread


def test_the_race_model():
    race = kibitz.load(kibitz.load("touria-race.toml").to_dict() | {"goal": 3})
    model, solver = kibitz.model(position=race, turns=1), cp_model.CpSolver()
    model.cp.add_bool_and([model.visits(turn=1, place="goldsmith"), model.uses(turn=1, tower="nw")])
    model.cp.add(model.holds(turn=model.turns, good="gold") == 5)
    assert solver.solve(model.cp) == cp_model.OPTIMAL
    assert race.value(model.line(solver=solver)) == 1


def test_questions_to_the_model():
    race = kibitz.load(kibitz.load("touria-race.toml").to_dict() | {"goal": 3})
    cheap = kibitz.solve(
        race,
        constrain={"a sword": lambda model: model.holds(turn=None, good="swords") >= 1},
        minimize=lambda model: model.paid(what="gold", reason="toll", turn=None, at=None),
        maximize=[lambda model: model.gained("gold")],
        within=1,
    )
    assert (cheap.value, cheap.objective[0], cheap.conflict) == (1, 0, None)
    assert (cheap.costs, cheap.unconstrained) == ({"a sword": 0}, 1)
    listed = kibitz.lines(race, 2)
    assert listed[0] != listed[1] and not listed.complete and listed.reason and listed.value == 1
    assert not kibitz.lines(
        position=race,
        most=2,
        time=60,
        workers=1,
        constrain=None,
        within=0,
        progress=watch,
        cancel=NEVER,
        lang="de",
    )
    front = kibitz.reach(
        position=race, turns=0, time=60, workers=1, progress=watch, cancel=NEVER, lang="de"
    )
    assert [(p.hearts, p.gold, p.blacks, p.line) for p in front] == [(3, 3, 1, [])]
    assert front.complete and front.svg().startswith("<svg")


def test_the_road_model():
    def keep_out(model):
        model.cp.add(model.builds(cell="a2") == 0)
        model.cp.add(model.score == 2 * model.fame + model.money)
        model.cp.add(model.pieces <= 5)

    roads = kibitz.load("rajas-roads.toml")
    assert kibitz.solve(roads, constrain=keep_out).value == 15
    model, solver = kibitz.model(roads), cp_model.CpSolver()
    model.cp.add(model.score == 19)
    assert solver.solve(model.cp) == cp_model.OPTIMAL and roads.value(model.line(solver)) == 19


def test_several_networks():
    roads = kibitz.load("rajas-roads.toml")
    ranked = kibitz.networks(
        position=roads, top=2, time=60, workers=1, progress=watch, cancel=NEVER
    )
    assert (ranked.complete, ranked.reason, [each.value for each in ranked]) == (
        True,
        None,
        [19, 18],
    )
    front = kibitz.trade_off(position=roads, time=60, workers=1, progress=watch, cancel=NEVER)
    assert front.complete and front.reason is None and front.to_dict() and ranked.to_dict()
    for point in front:
        assert point.proved and roads.value(point.line) == 2 * point.fame + point.money


def test_the_best_move():
    game = kibitz.load("rajas.toml")
    analysis = kibitz.best(
        position=game,
        top=2,
        time=60,
        nodes=100,
        seed=1,
        candidates=["raja", "reed", "lotus"],
        workers=1,
        progress=watch,
        cancel=NEVER,
    )
    assert isinstance(analysis, kibitz.Analysis)
    assert (analysis.status, analysis.player, analysis.choices) == ("estimated", "Blue", 3)
    assert analysis.ties is None and analysis.notes and analysis.nodes and analysis.seconds
    first, _ = analysis.moves
    assert first.lower <= first.value <= first.upper and (first.loss, first.exact) == (0, False)
    assert first.line[0] == first.move and first.reason and first.tied
    assert (first.same, first.blind) == ([], None)
    assert json.loads(json.dumps(analysis.to_dict()))["player"] == "Blue"


def test_a_review():
    record = kibitz.load_record("touria-record.toml").undo(50)
    review = kibitz.review(
        record=record, time=60, nodes=20, seed=1, workers=1, progress=watch, cancel=NEVER
    )
    assert isinstance(review, kibitz.Review) and review.complete and review.result is None
    first, south = review.moves[0], review.players[0]
    assert (first.number, first.player, first.move) == (1, "south", record.moves[0])
    assert first.best in record.start.moves() and first.loss >= 0 <= first.noise and not first.exact
    assert first.mark in (None, "doubtful", "mistake", "blunder")
    assert len(first.before) == len(first.after) == 2
    assert south.player == "south" and south.loss >= 0 and -1 <= south.luck <= 1
    assert south.decisions >= south.doubtful + south.mistakes + south.blunders
    assert review.svg().startswith("<svg") and review.to_dict()["complete"]


def test_an_explanation():
    told = kibitz.explain(
        position=kibitz.load("rajas-roads.toml"),
        why_not="curve b1 ES",
        time=60,
        seed=0,
        workers=1,
        progress=watch,
        cancel=NEVER,
    )
    assert isinstance(told, kibitz.Explanation)
    assert (told.status, len(told.line), told.count) == ("proved", 5, 4)
    assert [fact.value for fact in told.facts if fact.kind == "why_not"] == [14]
    assert told.graph.nodes[0].keys() == {"position", "depth", "lines"}
    assert "curve d1 SW" in [move for *_, move in told.graph.edges(data="move")]
    assert all(text.lstrip().startswith("<") for text in (told.html(), told.graphml(), told.svg()))
    assert told.to_dict()["count"] == 4


def test_odds():
    touria, rajas = kibitz.load("touria.toml"), kibitz.load("rajas.toml")
    heart = odds.dragon(position=touria, swords=2, faces=2, player="west")
    assert isinstance(heart, odds.Odds) and heart.subject and heart.assumed
    assert (heart.value, heart.unit) == (Fraction(19, 27), "chance")
    assert str(heart.formula) == "1 - (1 - k/6)**(s + 1)" and heart.numbers == {"k": 2, "s": 2}
    assert heart.to_dict()["value"] == "19/27"
    assert odds.thief(position=touria, want="red", bag="1 red, 3 blue").value == Fraction(3, 4)
    assert sum(odds.refill(position=touria, want="red", bag="2 red, 2 blue").chances.values()) == 1
    assert odds.doors(position=touria, leftovers="nothing", opened="gold", player=1).value == 4.5
    race = odds.castle(position=None, leftovers=["nothing"] * 2, opened="gold", player=1)
    assert race.value == Fraction(1, 2)
    assert 0 < odds.karma(position=None, want="blue fish", karma=2, elephant="green").value < 1
    level = odds.break_even(position=touria, find="faces", sure="3/4", prize=1, swords=1, player=1)
    assert level.value == 4 and odds.break_even(faces=2, sure="3/4").value == 3
    assert odds.break_even(find="karma", want="blue fish", elephant="blue").value == 4
    assert 0 < odds.karma(rajas, want="blue fish").value < 1


def test_openspiel():
    pyspiel = pytest.importorskip("pyspiel")
    kibitz.openspiel.register()
    game = pyspiel.load_game("kibitz_rajas", {"players": 3, "seed": 1, "max_moves": 99})
    assert game.new_initial_state().position == kibitz.new("rajas", 3, 1)
    assert pyspiel.load_game("kibitz_touria").num_players() == 2


def test_puzzles():
    puzzle = kibitz.daily(
        date=MONDAY, kind="roads", series="Club", workers=1, progress=watch, cancel=NEVER
    )
    assert isinstance(puzzle, kibitz.Puzzle)
    assert (puzzle.kind, puzzle.date, puzzle.series) == ("roads", MONDAY, "Club")
    assert kibitz.load(puzzle.id) == puzzle.position and puzzle.goal and puzzle.fingerprint
    assert puzzle.solution.value == puzzle.par == puzzle.to_dict()["par"]
    assert 1 <= puzzle.grade <= 5 and isinstance(puzzle.themes, tuple) and puzzle.hints()
    assert puzzle.explain(progress=watch, cancel=NEVER).status == "proved"
    verdict = puzzle.check(moves=list(puzzle.solution))
    assert isinstance(verdict, kibitz.Verdict) and verdict.solved and verdict.to_dict()["solved"]
    assert (verdict.value, verdict.par, verdict.lost_at) == (puzzle.par, puzzle.par, None)
    assert verdict.message == str(verdict) and puzzle.id in puzzle.svg()
    duel = kibitz.daily(MONDAY, kind="duel")
    assert duel.check(duel.solution).solved and not duel.check(duel.solution).refutation
    practice = kibitz.practice(
        kind="roads",
        seed=1,
        grade=1,
        theme=None,
        edition="house-night",
        workers=1,
        progress=watch,
        cancel=NEVER,
    )
    assert (practice.grade, practice.date) == (1, None)


def test_the_tour():
    assert kibitz.daily(MONDAY, calendar="tour").to_dict()["calendar"] == "tour"
    assert kibitz.practice("combo", grade=1, calendar="tour").calendar == "tour"
    (at_once := threading.Event()).set()
    assert kibitz.site("tour", calendar="tour", cancel=at_once)["days"] == 0
    assert kibitz.bank("tour.jsonl", calendar="tour", cancel=at_once)["puzzles"] == 0


def test_editing():
    daily = kibitz.daily(MONDAY, "roads")
    composed = kibitz.compose(position=daily.id, time=60, progress=watch, cancel=NEVER, lang="en")
    assert (composed.id, composed.par) == (daily.id, daily.par)
    passed = kibitz.Record(daily.position, ["pass"])
    mined = kibitz.mine(
        games=passed, player=None, missed=True, progress=watch, cancel=NEVER, lang="en"
    )
    assert mined == [composed] == kibitz.mine([passed])
    made = kibitz.booklet(
        file="week.html",
        puzzles=mined,
        start=MONDAY,
        end=MONDAY,
        kinds="roads",
        calendar="tour",
        series=None,
        title="Club",
        progress=watch,
        cancel=NEVER,
        lang="en",
    )
    assert made["puzzles"] == 2 and Path(made["path"]).is_file()


def test_publishing():
    """They are cancelled at once, since test_commands.py runs both to their end."""
    (at_once := threading.Event()).set()
    made = kibitz.site(
        folder="pages",
        start=MONDAY,
        end=MONDAY,
        series="Club",
        title="Our puzzles",
        url="https://example.org/",
        today=MONDAY,
        edition="house-night",
        puzzles={MONDAY: "roads1-cbq9000zxp1d5j2s6m"},
        workers=1,
        progress=watch,
        cancel=at_once,
    )
    assert made["days"] == 0 and Path(made["index"]).is_file()
    filled = kibitz.bank(
        file="bank.jsonl",
        count=1,
        kind="roads",
        seed=1,
        grade=1,
        theme=None,
        edition="house",
        scheduler=None,
        workers=1,
        progress=watch,
        cancel=at_once,
    )
    assert (filled["path"], filled["puzzles"]) == ("bank.jsonl", 0)


def test_a_rollout():
    played = kibitz.rollout(
        position=kibitz.load("rajas.toml"),
        candidates=["raja", "reed"],
        games=2,
        seed=1,
        top=2,
        time=60,
        nodes=1,
        workers=1,
        progress=watch,
        cancel=NEVER,
        lang="en",
    )
    second = played.moves[1]
    assert played.games == 2 and second.loss_lower <= second.loss <= second.loss_upper


def test_training():
    at_once = threading.Event()
    at_once.set()
    done = kibitz.train(
        edition="house",
        time=60,
        seed=1,
        game="rajas",
        solo=False,
        fresh=False,
        scheduler=None,
        workers=1,
        progress=watch,
        cancel=at_once,
    )
    assert done == done | {"path": None, "edition": "house", "games": 0, "improved": False}
    assert done["seconds"] >= 0


def test_mending_a_record():
    game = kibitz.new("touria", 2, 1, names=["Ada", "Bo"])
    record = (
        kibitz.Record(game).play("set Bo gold 4").note("miscounted", move=1).dated("2027-01-04")
    )
    assert (record.notes, record.date.year) == ({1: "miscounted"}, 2027)
    assert record.correct(game).play("Bo resigns").position.shares == (1, 0)


def test_the_solo_game():
    solo = kibitz.derive(kibitz.new("touria", 2, 1), "south", alone=True).problem
    assert solo == kibitz.new("touria", players=1, seed=1)
    forecast = kibitz.best(solo, nodes=100).moves[0].forecast
    assert forecast.spread > 0 and forecast.within and forecast.games and forecast.at_least >= 1
    chance = odds.finish(
        position=solo, turns=2, player=1, time=60, workers=1, progress=watch, cancel=None
    )
    assert (chance.value, chance.lower, chance.upper, chance.move) == (0, 0, 0, None)


def test_a_match():
    def bot(position: kibitz.TablePosition):
        return position.moves()[0]

    result = kibitz.match(
        game="rajas",
        players=[bot, "random"],
        games=2,
        seed=1,
        edition="house",
        goal=None,
        start=None,
        time=None,
        nodes=10,
        records=True,
        resume=False,
        scheduler=None,
        workers=1,
        progress=watch,
        cancel=NEVER,
    )
    assert isinstance(result, kibitz.Match) and result.seconds > 0
    assert (result.game, result.players, result.games) == ("rajas", ("bot", "random"), 2)
    assert sum(result.wins) == sum(result.seat_wins) == sum(map(sum, result.by_seat)) == 2
    assert all(low < high for low, high in result.intervals + result.seat_intervals)
    assert len(result.lengths) == len(result.records) == len(result.rows) and not result.unfinished


def test_a_comparison():
    found = kibitz.compare(
        game="rajas",
        players=["random"] * 2,
        games=2,
        seed=1,
        other_players=None,
        other_edition={"extends": "house", "way_round": 9},
        other_goal=None,
        other_start=None,
        measure="turns",
        margin=1,
        edition=None,
        goal=None,
        start=None,
        time=None,
        nodes=None,
        scheduler=None,
        workers=1,
        progress=watch,
        cancel=NEVER,
        lang="de",
    )
    assert (found.measure, found.games, found.verdict, found.margin) == ("turns", 2, "open", 1)
    assert found.interval[0] < found.difference < 0 and found.means[0] > found.means[1]
    assert len(found.matches) == len(found.to_dict()["matches"]) == 2


def test_typed_fields():
    game = kibitz.loads(text=json.dumps(kibitz.new("touria", 2, 1).to_dict()))
    assert isinstance(game, touria.Touria) and isinstance(kibitz.example(), touria.Race)
    player, walk = game.players[game.mover], game.moves()[0]
    hand = player.hand
    assert (hand.hearts, hand.gold, hand.swords, hand.gems, hand.items) == tuple(hand)
    assert (game.goal, game.board.pawn, player.in_castle) == (7, "castle", False) and player.elixirs
    assert isinstance(walk, touria.Go) and game.towers[walk.tower] == walk.place
    assert walk.sword is None and all(word in str(walk) for word in walk.route + walk.gems)
    turn = kibitz.example().moves()[-1]
    assert isinstance(turn, touria.Turn) and turn.place in str(turn) and len(turn.actions) < 3
    assert kibitz.example().hand.gold >= 0
    sheet = (table := kibitz.load("rajas.toml")).sheets[0]
    assert isinstance(table, rajas.Rajas) and min(table.gaps) > 0
    assert min(sheet.fame, sheet.money, sheet.karma_left, sheet.ship, *sheet.stock) >= 0
    pick, karma = table.parse("pick curve"), table.parse("karma curve")
    assert isinstance(pick, rajas.Pick) and isinstance(karma, rajas.Karma)
    assert (pick.die.colour, karma.die.face) == ("green", "curve") and pick.die in table.draft.table
    road = kibitz.load("rajas-roads.toml").parse("curve d1 SW")
    assert isinstance(road, rajas.Placement) and (road.piece, road.cells) == ("curve", ("d1",))


def test_the_classes_of_moves():
    def moves(name):
        return kibitz.match(name, ["random"] * 2, 2, records=True, workers=1).records[0].moves

    made = {type(move): move for move in moves("touria") + moves("rajas")}
    assert {touria.Pass, touria.Reroll} <= made.keys()
    assert made[touria.Fly].to and made[touria.Keep].gem and made[touria.Use].items
    assert made[touria.Act].action.place and str(made[touria.Pay].gem or "") in str(
        made[touria.Pay]
    )
    assert made[rajas.Choice].verb and isinstance(made[rajas.Choice].words, tuple)


def test_german():
    game, roads = kibitz.load("touria.toml"), kibitz.load("rajas-roads.toml")
    assert game.text(lang="de") != game.text(lang="en") == str(game)
    assert game.svg(lang="de") != game.svg()
    assert game.parse(game.say(move=game.moves()[0], lang="de")) == game.moves()[0]
    with kibitz.language(lang="de"):
        assert str(game) == game.text(lang="de")
    solo = kibitz.derive(game, alone=True, lang="de")
    assert solo.assumptions != kibitz.derive(game, alone=True).assumptions
    answers = [
        kibitz.solve(roads, lang="de"),
        kibitz.networks(roads, 1, lang="de"),
        kibitz.trade_off(roads, lang="de"),
        kibitz.best(roads, 1, lang="de"),
        kibitz.explain(roads, lang="de"),
        kibitz.review(kibitz.load_record("touria-record.toml").undo(52), nodes=20, lang="de"),
        kibitz.match("rajas", ["random", "random"], 1, workers=1, lang="de"),
        kibitz.daily(MONDAY, "roads", lang="de"),
        kibitz.practice("roads", 1, 1, lang="de"),
        odds.dragon(lang="de"),
        odds.thief(want="red", lang="de"),
        odds.refill(lang="de"),
        odds.doors(lang="de"),
        odds.castle(lang="de"),
        odds.finish(solo, 1, lang="de"),
        odds.karma(want="blue fish", lang="de"),
        odds.break_even(lang="de"),
    ]
    for answer in answers:
        assert answer.lang == "de" and str(pickle.loads(pickle.dumps(answer))) == str(answer)
    made = kibitz.site("pages", MONDAY, MONDAY, today=MONDAY, workers=1, lang="de")
    assert 'lang="de"' in Path(made["index"]).read_text("utf-8")


def test_a_review_of_one_player():
    record = kibitz.load_record("touria-record.toml").undo(52)
    mine = kibitz.review(record, nodes=20, player="west")
    assert str(mine) != str(kibitz.review(record, nodes=20, player="south"))
    assert mine.html().lower().startswith("<!doctype html")
