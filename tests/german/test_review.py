"""A review's verdict, key moments, tables and page, in both languages."""

import json
import pickle
import re
import threading
from dataclasses import replace
from functools import cache
from html.parser import HTMLParser

import pytest

import kibitz
from kibitz.games.core.table import Outcome
from kibitz.solver.analysis.review.judging import turn_numbers
from kibitz.solver.analysis.review.rows import Moment, Shortlist, key_moments, mark_for

pytestmark = pytest.mark.slow
ENGLISH = re.compile(
    r"\b(the|and|with|of|is|about|turns?|points?|chance|luck|played|better|mistakes?|blunders?"
    r"|player|south|pass|gains|Turn|Player|Played|Better|Gains|Luck|Loss|Moves)\b"
)
GAMES = [("touria", 1), ("touria", 3), ("rajas", 2)]


def careless(start, decisions):
    record = kibitz.Record(start)
    for _ in range(decisions):
        record = record.play(record.position.moves()[-1]).deal(1)
    return record


@cache
def reviewed(game, players, lang="en"):
    return kibitz.review(careless(kibitz.new(game, players, 1), 12), nodes=60, lang=lang)


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.texts = [], []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)

    def handle_data(self, data):
        self.texts += [data] * (self.tags[-1:] != ["style"])


@pytest.mark.parametrize(("game", "players"), GAMES)
def test_key_moments_are_the_largest_losses_and_can_be_tried_again(game, players):
    review = reviewed(game, players)
    moments, said = review.moments, str(review)
    assert max(moment.loss for moment in moments) == max(m.loss for m in review.moves if m.mark)
    assert [moment.turn for moment in moments] == sorted({moment.turn for moment in moments})
    for moment in moments:
        assert moment.position == review.record.positions[moment.number - 1]
        assert moment.played.turn[0] == review.record.moves[moment.number - 1]
        assert moment.position.play(moment.better.turn[0]) and moment.better.facts
        assert f"Turn {moment.turn}" in said and str(moment.better.turn[0]) in said
    assert said.startswith("The game is not over") and "All turns" not in said
    stored = json.loads(json.dumps(review.to_dict()))["moments"][0]
    assert kibitz.load(stored["position"]) == moments[0].position


@pytest.mark.parametrize(("game", "players"), GAMES)
def test_no_english_is_left_in_german(game, players):
    review = pickle.loads(pickle.dumps(reviewed(game, players, "de")))
    said = [review.text(full=True), *Page(review.html()).texts, *Page(review.svg()).texts]
    assert "Besser" in said[0] and not ENGLISH.findall(" ".join(said))
    assert review.to_dict()["moves"] == reviewed(game, players).to_dict()["moves"]


def test_one_players_review():
    whole = reviewed("touria", 3)
    west = whole.for_player(2)
    assert west == whole.for_player("West") and west.for_player(None) == whole
    assert {moment.player for moment in west.moments} == {"west"}
    assert set(re.findall(r"(?m)^ +\d+  (\w+)", west.text(full=True))) == {"west"}
    with pytest.raises(kibitz.KibitzError, match="did you mean 'west'"):
        kibitz.review(whole.record, time=3600, player="wesst")


def test_the_table_has_a_line_for_a_turn_and_no_needless_pass():
    record = kibitz.Record(kibitz.new("touria", 2, 0))
    for _ in range(12):
        record = record.play(kibitz.best(record.position, nodes=20).moves[0].move).deal(1)
    review = kibitz.review(record, nodes=20)
    review = replace(review, moves=[move._replace(mark=None) for move in review.moves])
    rows = re.findall(r"(?m)^ +(\d+)  (\w+) +\d+%(.*)", review.text(full=True))
    assert any(str(move.move) == "pass" for move in review.moves)
    assert len({row[:2] for row in rows}) == len(rows) >= review.moves[-1].turn
    assert not any("pass" in row[2] for row in rows)


def test_turns_are_counted_as_players_do():
    record = careless(kibitz.new("rajas", 3, 1), 14)
    turns = turn_numbers(record.positions, record.moves)
    picks = [at for at, move in enumerate(record.moves) if str(move).startswith("pick")]
    assert [turns[at] for at in picks] == list(range(1, len(picks) + 1))
    rolled = max(at for at, move in enumerate(record.moves) if isinstance(move, Outcome))
    assert turns[rolled] > 1
    mended = kibitz.Record(kibitz.new("touria", 2, 0)).play("set west gold 5")
    assert turn_numbers(mended.positions, mended.moves) == [1, 1]


@pytest.mark.parametrize(
    ("losses", "noise", "verdict"),
    [
        ((0.3, 0.1), 0.01, "Player 2 played better."),
        ((0.1, 0.2), 0.05, "Player 1 probably played better."),
        ((0.1, 0.15), 0.05, "It is too close to tell who played better."),
        ((0, 0), 0, "Player 1 made no mistake"),
    ],
)
def test_the_verdict_allows_for_the_noise(losses, noise, verdict):
    review = reviewed("rajas", 2)
    moves = [
        next(move for move in review.moves if move.player == name)._replace(
            loss=loss, noise=noise, mark=mark_for(loss, noise)
        )
        for name, loss in zip(review.seats, losses, strict=True)
    ]
    said = " ".join(str(replace(review, moves=moves, _shortlist=[])).split())
    assert verdict in said and "No real mistake was found" in said


def test_one_who_left_early_is_not_compared():
    record = reviewed("touria", 3).record.play("west resigns").deal(1)
    said = kibitz.review(record.play(record.position.moves()[0]), nodes=20).to_dict()["summary"]
    assert "West left the game early, and is not compared." in said
    assert "West played" not in said[0]


def test_each_player_gets_a_moment_and_a_turn_only_one():
    shortlist = Shortlist()
    losses = [(1, "a", 0.1), (2, "a", 0.3), (2, "a", 0.4), (2, "b", 0.03), (3, "a", 0.2)]
    losses += [(4, "a", 0.09), (5, "a", 0.15), (6, "b", 0.05), (7, "b", 0.02)]
    for number, (turn, player, loss) in enumerate(losses):
        moment = Moment(turn, number, player, None, None, None, loss, mark_for(loss, 0), 0, 0, 0)
        moment = moment._replace(weight=loss)
        if shortlist.wants(moment):
            shortlist.add(moment)
    assert [moment.loss for moment in key_moments(shortlist.moments)] == [0.4, 0.2, 0.15, 0.05]


def test_names_and_notes_stay_text():
    name, review = "<script>{n}", reviewed("rajas", 2)
    start = replace(review.record.start, names=(name, "B"))
    record = kibitz.Record(start, review.record.moves).note("<img src=x> whole", 0)
    record = record.note("<img src=x> {move}", review.moments[0].number)
    page = Page(kibitz.review(record, nodes=60).html())
    assert not {"script", "img", "link"} & {*page.tags}
    assert all(text in "".join(page.texts) for text in (name, "x> whole", "x> {move}"))


@pytest.mark.parametrize(("stop", "words"), [(1, "before its first move"), (4, "stopped in turn")])
def test_a_stopped_review_says_so(stop, words):
    cancel = threading.Event()

    def progress(report):
        if report.stage.startswith(f"reviewing move {stop} "):
            cancel.set()

    record = reviewed("rajas", 2).record
    review = kibitz.review(record, nodes=60, progress=progress, cancel=cancel)
    assert not review.complete and words in review.text(full=True) and words in review.html()
    assert review.svg() and json.dumps(review.to_dict())
