"""The wording of details, by their type."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import singledispatch
from itertools import groupby
from typing import Any

from kibitz.solver.explain import facts, table_facts
from kibitz.solver.explain.facts import Link


@dataclass(frozen=True)
class Detail:
    def __str__(self) -> str:
        return render(self)


@dataclass(frozen=True)
class Use(Detail):
    move: int


@singledispatch
def render(fact: object) -> str:
    raise NotImplementedError(type(fact).__name__)


say_thing = render


@singledispatch
def render_alike(first: object, alike: Sequence[Any]) -> list[str]:
    return [render(one) for one in alike]


@singledispatch
def render_link(use: Use) -> Link:
    raise NotImplementedError(type(use).__name__)


def _joined(parts: Iterable[object]) -> str:
    runs = (list(run) for _, run in groupby(parts, type))
    return "; ".join(words for run in runs for words in render_alike(run[0], run))


def plan_of(aims: Iterable[Detail]) -> facts.Plan:
    return facts.Plan(tuple(map(str, aims)))


def purpose_of(move: int, deeds: Iterable[Detail], uses: Sequence[Use]) -> facts.Purpose:
    return facts.Purpose(move, _joined(deeds), tuple(map(render_link, uses)), _joined(uses))


def setback_of(move: int, fault: Detail) -> facts.Setback:
    return facts.Setback(move, str(fault))


def with_worth(cause: table_facts.Cause, *sentences: str) -> str:
    return " ".join(sentences)


class Must(facts.Must):
    @classmethod
    def say_all(cls, musts: Sequence[Any]) -> str:
        return " ".join(render_alike(musts[0], musts))


class Rendered:
    def say(self) -> str:
        return render(self)
