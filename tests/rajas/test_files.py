import pytest
from hypothesis import given
from hypothesis import strategies as st

import kibitz
from support.sheets import DICE, PLAIN, after, combo, table


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"players": 1}, "players: the game is for 2 to 5"),
        ({"players": [{"sold": {"tea": 1}}, {}]}, r"players\[1\].sold.tea: 1 is too many"),
        ({"players": [{}, {"karma_spent": 2}]}, r"players\[2\].karma_spent: 2 is too many"),
        ({"players": [{"karma": 0}, {}]}, "so at least 1"),
        ({"players": [{"river": [6]}, {}]}, "the river has 5 spaces"),
        ({"players": [{"levels": {"fortt": 2}}, {}]}, "did you mean 'fort'"),
        ({"players": [{"roads": {"a2": "NS"}}, {}]}, "cut off from the residence"),
        ({"players": [{"roads": {"b1": "NESW"}}, {}]}, "only its printed arms"),
        ({"players": [{"name": "Red"}, {"name": "red"}]}, "no other player has"),
        ({"players": [{"fame": 16}, {}]}, "no new round begins"),
        ({"players": [{"palace": {"mogul": 1}}, {}]}, "marks another person too"),
        ({"dice": DICE[1:-1], "elephant": "merchant"}, "the twin of one that was taken"),
        ({"turn": 4}, "turn: '4' is not a player"),
        ({"dice": [*DICE[1:], "sun"]}, "3 dice are blue"),
        ({"dice": ["green sun"]}, "not a face of the green die"),
        ({"dice": ["sun"], "elephant": "moon"}, "2 are left.*3 players leave 6 to 7"),
        ({"now": "curve"}, "elephant: a die lies there"),
        ({"dice": DICE[2:], "elephant": "tea+tea", "bonuses": "mogul"}, "is no bonus"),
        ({"dice": DICE[2:], "elephant": "tea+tea", "now": "sell 2"}, "no choice"),
        ({"dice": DICE[2:], "elephant": "tea+tea", "over": True}, "over: the game ends"),
    ],
)
def test_a_contradiction_is_named(changes, cause):
    with pytest.raises(kibitz.KibitzError, match=cause):
        table(**changes)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"way_round": 80}, "too short ever to overlap"),
        ({"tents": [{"tea": 2, "bonus": {}}]}, "a tent covers six boxes"),
        ({"dice": PLAIN["dice"] | {"blue": ["comet"]}}, r"dice.blue\[1\]: 'comet' is not a symbol"),
        ({"dice": PLAIN["dice"] | {"purple": ["tea"]}}, "two goods"),
        ({"upgrades": [{"fame": 1}, {"mony": 1}]}, "did you mean 'money'"),
        ({"fame": {"spaces": 3, "width": [1, 2]}}, "or 3 widths"),
        ({"province": ["T R t . . . . . ."]}, "8 by 8"),
    ],
)
def test_a_faulty_edition_gets_its_place_and_cause(changes, cause):
    with pytest.raises(kibitz.KibitzError, match=f"edition.*{cause}"):
        table(edition=PLAIN | changes)


def test_names_may_have_accents_in_either_form_and_emoji():
    names = ["Gru\N{COMBINING DIAERESIS}n", "\N{WOMAN}\N{ZERO WIDTH JOINER}\N{ROCKET}"]
    assert table([{"name": name} for name in names], turn="gruen").seats == ("Grün", names[1])


def test_german_words_are_read():
    typed = combo(
        "orange Großmogul", "Gruen Kurve", "Tee und Seide", Ruhm=3, palace={"Händlerin": 1}
    )
    assert typed == combo("mogul", "curve", "tea+silk", fame=3, palace={"merchant": 1})


@pytest.mark.slow
def test_the_road_problem_of_a_player_has_their_levels_stock_and_roads():
    sheet = {"levels": {"fort": 3}, "goods": {"tea": 3}, "sold": {"tea": 1}, "roads": {"a1": "ES"}}
    asked = kibitz.derive(table([{}, sheet]), player=2, pieces="curve, curve")
    solution = kibitz.solve(asked)
    assert solution.value == 3 * 2 + 2 + 4
    assert "No bonus counts" in str(solution)
    assert kibitz.load(asked.problem.to_dict()) == asked.problem


def test_the_combo_of_a_player_starts_from_the_dice_on_the_table():
    position = table().play("pick tea+tea")
    problem = kibitz.derive(position, turns=3, seed=1).problem
    assert len(problem.turns) == 3
    assert [str(die) for die in problem.turns[0]] == position.to_dict()["dice"]
    assert problem != kibitz.derive(position, turns=3, seed=2).problem
    assert kibitz.load(problem.to_dict()) == problem


WORDS = (
    "pick karma elephant roll take sell upgrade visit sail back done pass curve halves"
    " a1 b2 NE , + tea 2 green sun"
)


@given(
    st.text() | st.lists(st.sampled_from(WORDS.split()), max_size=5).map(" ".join),
    st.integers(0, 3),
)
def test_any_text_is_a_legal_move_or_a_kibitz_error(text, steps):
    position = after(table(), *["pick tea+tea", "pick halves", "halves b2 NS"][:steps])
    try:
        played = position.play(text)
    except kibitz.KibitzError as error:
        assert str(error)
    else:
        assert played in {position.play(move) for move in position.moves()}
