"""Listing the decisions other than the walk, with each choice of gems and of what pays a repeat."""

from kibitz.solver.jit.decorators import Array, Struct, int64, jitable, jitable_inline
from kibitz.solver.jit.intrinsics import lowest_bit
from kibitz.solver.touria.play.flow import (
    GAINED,
    PAID,
    PASS,
    PAY,
    REPEAT,
    actor,
    choices,
    deals_for_purple,
    possible_deals,
)
from kibitz.solver.touria.play.state import ACTION, AGAIN, DEMAND, ELIXIR, KINDS, USE
from kibitz.solver.touria.race.state import BLACK, PURPLE, RED, TRADER


@jitable
def list_decisions(rules: Struct, state: Struct, most: int, codes: Array) -> int:
    """Of too many, the last are left out; the count is then negated."""
    hand, step, count = state.hands[actor(rules, state)], state.step, 0
    found, payers = choices(rules, state), 1
    if step == AGAIN:
        payers |= (hand[KINDS] & rules.repeating) << 1
    while payers:
        payer = lowest_bit(payers)
        payers &= payers - 1
        purple = int64(step == AGAIN and not payer)
        if payer:
            found = possible_deals(rules, state, hand) << 1
        elif purple and payers:
            found = 1 << PASS | deals_for_purple(rules, state, hand) << 1
        hand[PURPLE] -= purple
        while found:
            count = _add_ways(
                rules, state, hand, lowest_bit(found) | payer << REPEAT, most, codes, count
            )
            found &= found - 1
        hand[PURPLE] += purple
    return -count if count == most else count


@jitable
def _add_ways(
    rules: Struct, state: Struct, hand: Array, code: int, most: int, codes: Array, count: int
) -> int:
    """One for each choice of the gems that are paid and gained as `any`."""
    step, deed, price, paid, gained = state.step, code & 255, rules.pay[0], 0, 0
    tile, kind = rules.tiles[0, 0], int64(deed - 1)
    if deed != PASS and step == USE:
        price, paid, gained = rules.pay[kind], rules.pay_any[kind], rules.gain_any[kind]
    elif deed == PAY and step == DEMAND:
        price, paid = rules.demands[state.door], rules.door_any[state.door]
    elif (
        deed != PASS
        and state.place == TRADER
        and (step == ACTION or step == AGAIN or step == ELIXIR)
    ):
        tile, paid = rules.tiles[kind, state.orders[kind]], rules.tile_any[kind, state.orders[kind]]
    for pay in range(rules.any_from[paid], rules.any_from[paid + 1]):
        able = True
        for gem in range(RED, BLACK if paid else 0):
            fixed = price[gem] if step == USE or step == DEMAND else tile[gem]
            able &= hand[gem] >= fixed + rules.any_gems[pay, gem]
        first, last = rules.any_from[gained], able * rules.any_from[gained + 1]
        least = 1 << 30
        for gain in range(first, last if gained else 0):
            least = min(least, _lacking(rules, state, kind, pay, gain))
        for gain in range(first, last):
            if count < most and (not gained or _lacking(rules, state, kind, pay, gain) == least):
                codes[count] = code | pay << PAID | gain << GAINED
                count += 1
    return count


@jitable_inline
def _lacking(rules: Struct, state: Struct, kind: int, pay: int, gain: int) -> int:
    """How many of the gems that an item gives are not in the bag."""
    lacking = 0
    for gem in range(RED, BLACK):
        taken = rules.gain[kind, gem] + rules.any_gems[gain, gem] - rules.any_gems[pay, gem]
        lacking += max(taken - rules.pay[kind, gem] - state.bag[gem], 0)
    return lacking
