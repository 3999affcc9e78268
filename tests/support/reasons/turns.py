"""A candidate's turn as the referee plays it."""

from collections import Counter

from kibitz.solver.explain.table_facts import Hope


class Played:
    def __init__(self, start, facts):
        self.start, self.seat, self.facts = start, start.mover, facts
        self.steps = next(fact.steps for fact in facts if fact.kind == "gain")
        self.positions = start.replay([str(step) for step in self.steps])
        self.end = self.positions[-1]
        self.hope = next((fact for fact in facts if isinstance(fact, Hope)), None)
        pairs = zip(self.steps, self.positions, strict=False)
        self.own = tuple(step for step, before in pairs if before.mover == self.seat)


def amounts(things):
    return Counter({(thing.what, thing.name): thing.amount for thing in things})


def chance(position, goes_on, succeeds):
    """Over all outcomes, for as long as `goes_on` holds."""
    if not goes_on(position):
        return int(succeeds(position))
    return sum(
        o.probability * chance(position.play(o), goes_on, succeeds) for o in position.moves()
    )
