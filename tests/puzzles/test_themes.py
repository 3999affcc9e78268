"""Each theme has lines for it and against it. The labels are model-labelled."""

import pytest

import kibitz
from kibitz.puzzles.answers import read_answer
from kibitz.puzzles.check.ideas import _WORDS
from kibitz.puzzles.check.problems import legal_start
from kibitz.puzzles.kinds import PROBLEMS, kind_of
from kibitz.puzzles.v1.themes import THEMES

# An ID, a line, and all the themes of that line.
LABELLED = [
    (
        "race1-1cdae6pswmgs1ahxc1jy2scf02y6cvt8",
        "sw to fountain via fairy, m2 (green); drop black"
        " | nw to trader via castle, m1 (blue); sell order 4"
        " | sw to observatory via m1 (green), swordmaster; fly to goldsmith;"
        " pay 2 green for hearts",
        "black-on-purpose flight",
    ),
    (
        "race1-9n1852tgzvxf0gz52bbpy2b1etxe60",
        "sw to fountain via m5 (red), observatory, m6 (yellow), castle; drop black"
        " | se to fairy via m2 (red); pick purse | nw to trader; sell order 6"
        " | sw to observatory via m1 (green), swordmaster; fly to goldsmith; pay 2 red for hearts;"
        " use purse",
        "paid-detour flight fairy-gift lucky-pair",
    ),
    (
        "race1-3n7q1dqr75h736dxetjvwe55zyt01fd",
        "nw to swordmaster via m5 (yellow), observatory; take 2 swords"
        " | turn ne; ne to dragon via observatory, m5; roll and pay black"
        " | turn ne; ne to observatory via m5; fly to tournament; joust for gold",
        "dragon-heart sword-turn joust",
    ),
    (
        "race1-3p61nhjrkae6t4647fhghrtr1wpjqwq",
        "sw to fountain via thief, m3 (blue) | nw to trader via m2 (green), fairy; sell order 4"
        " | sw to observatory via m1 (blue), swordmaster; fly to goldsmith; pay 2 green for hearts",
        "quiet-turn flight",
    ),
    (
        "race1-1byx2h3b5f2gfsra1k078k3wkpjtsppx",
        "turn ne; ne to observatory via m5 (green); fly to trader; sell order 4"
        " | se to fairy; pick boots; again pick charm"
        " | use boots; se to dragon via m2 (purple), fountain, castle, m4 (blue);"
        " roll and pay black; again roll and pay blue; use charm",
        "dragon-heart purple-double sword-turn flight fairy-gift",
    ),
    (
        "roads1-a6273hrtcg4t8abdjw2bx",
        "pass | curve c2 ES | curve c3 NW | curve b3 ES | straight b4 NS | halves b5 NS",
        "pass-a-piece",
    ),
    (
        "roads1-2snr3nq03yesj9n83b4ycee3",
        "half b2 N | straight b3 NS | straight b4 NS | curve b1 SW | halves a1 NE | straight b5 NS",
        "long-haul fork two-markets edge-run",
    ),
    (
        "roads1-cbq9000zxp1d5j2s6m",
        "straight e1 EW | curve f1 SW | straight f2 NS | halves f1 E, f2 E | halves f3 NE",
        "side-prize edge-run",
    ),
    (
        "roads1-arxzqv2n9r22d3s1b5pp5vj",
        "curve c2 NW | curve b2 ES | straight e2 EW | curve f2 NW | halves f1 ES",
        "two-markets two-fronts",
    ),
    (
        "combo1-4amq9r2nnrxe1bg54n0c4x2gkpw38cbem9w8qmk",
        "pick orange raja | upgrade mill | pick green halves | halves f2 EW | upgrade fort",
        "upgrade-first",
    ),
    (
        "combo1-bxpxyh23y3ccqt9r1f72mtk442bzbh4csm87",
        "pick purple tea+silk | pick blue turtle | visit mogul | visit portuguese | back 1"
        " | take silk | sell silk, silk, spice | done",
        "sail-back full-tent palace-row slow-start chain stock-up",
    ),
    (
        "combo1-68zwjy8m5hcvsxqrrjzccparhc01kd",
        "pick green straight | straight e1 EW | pick green halves | halves f1 EW | sell silk"
        " | upgrade mill",
        "chain market-road",
    ),
]


def themes(source, text):
    problem = kibitz.load(source)
    line, fault = legal_start(problem, read_answer(problem, text))
    assert fault is None
    found = THEMES[kind_of(problem)]
    return {name for name, theme in found.items() if theme.holds(problem, line)}


@pytest.mark.parametrize(("source", "line", "labels"), LABELLED, ids=[row[2] for row in LABELLED])
def test_a_line_has_its_themes_and_no_others(source, line, labels):
    assert themes(source, line) == set(labels.split())


@pytest.mark.parametrize("kind", PROBLEMS)
def test_every_theme_has_a_case_for_and_a_case_against(kind):
    labels = [set(row[2].split()) for row in LABELLED if row[0].startswith(kind)]
    assert set.union(*labels) == set(THEMES[kind])
    assert set.intersection(*labels) == set()
    assert len(THEMES[kind]) >= 7
    assert set(THEMES[kind]) <= set(_WORDS)


RACE = {
    "game": "touria-race",
    "pawn": "thief",
    "die": "red",
    "towers": {"nw": "trader", "ne": "dragon", "se": "goldsmith", "sw": "fountain"},
    "mines": {"m3": ["black", "green"]},
    "offer": ["purse"],
    "hand": {"gold": 5, "gems": ["blue", "blue"], "items": ["purse", "boots"]},
    "future": {"rolls": ["red"]},
}
ROADS = {
    "game": "rajas-roads",
    "pieces": ["straight", "half", "straight", "straight"],
    "province": ["R t t", ". . ."],
    "roads": {"a1": "E"},
    "legend": {"t": {"market": "tea", "sells": 2}},
    "goods": {"tea": [2, 3]},
    "edges": [{"cell": "c1", "side": "E", "money": 2}],
}
COMBO = {
    "game": "rajas-combo",
    "turns": [["green straight", "orange raja"]] * 2,
    "sheet": {"goods": {"silk": 1}},
}
DETOUR = "sw to fountain via goldsmith, m4, castle"


@pytest.mark.parametrize(
    ("theme", "source", "line"),
    [
        ("paid-detour", RACE, "nw to trader via m3, fountain, m2, fairy"),  # paid, but the shortest
        ("paid-detour", RACE, f"use boots; {DETOUR}"),  # a detour, but free
        ("black-on-purpose", RACE, "sw to fountain via m3"),  # any other way costs gold
        ("fairy-gift", RACE, "se to goldsmith; use purse"),  # held from the start
        ("lucky-pair", RACE, "se to goldsmith; pay 2 blue for hearts"),
        ("dragon-heart", RACE, "ne to dragon via goldsmith, m4; roll"),
        ("quiet-turn", RACE, "se to goldsmith"),  # the last turn
        ("pass-a-piece", ROADS, "b1 EW | pass"),  # only a half
        ("pass-a-piece", ROADS, "b1 EW | b1 N | c1 EW | pass"),  # it had no place
        ("fork", ROADS, "b1 EW | b1 S | c1 EW"),  # nothing is built on the arm
        ("two-markets", ROADS, "b1 EW | pass | c1 EW"),  # one would sell it all
        ("side-prize", ROADS, "b1 EW | b1 N | c1 EW"),  # the piece itself takes the prize
        ("upgrade-first", COMBO, "pick green | e1 EW | pick orange | upgrade fort"),
        ("upgrade-first", COMBO, "pick orange | upgrade mill | pick green | e1 EW"),
        ("market-road", COMBO, "pick green | e1 EW | pick green | f1 EW | sell nothing"),
        ("stock-up", COMBO, "pick green | e1 EW | pick green | f1 EW | sell silk"),
    ],
)
def test_a_near_miss_is_not_tagged(theme, source, line):
    assert theme not in themes(source, line)


def test_the_near_misses_are_near():
    assert "paid-detour" in themes(RACE, DETOUR)
    assert "fork" in themes(ROADS, "b1 EW | b1 S | b2 NS")
    assert "upgrade-first" in themes(COMBO, "pick orange | upgrade fort | pick green | e1 EW")
