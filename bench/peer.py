"""Times the Icepool code of one workload, and prints the time and the weights as JSON."""

import ast
import json
import sys
from collections import Counter
from functools import cache
from time import process_time

from icepool import Deck, Die, MultisetEvaluator, Order, Pool, UnsupportedOrder, Vector, d, map


def added(count, die):
    """Doubling is quicker in Icepool than `count @ die`."""
    result = die
    for bit in bin(count)[3:]:
        result += result
        if bit == "1":
            result += die
    return result


class Descending(MultisetEvaluator):
    """Visits the faces from the top, as pool_fold does, and begins with its `start`."""

    def initial_state(self, order, *_):
        if order != Order.Descending:
            raise UnsupportedOrder()
        return self.start


class NetPairs(Descending):
    start = 0, 0

    def next_state(self, state, _order, _face, ours, theirs):
        score, lead = state
        lead += ours - theirs
        return score + max(0, min(ours, lead)) - max(0, min(theirs, -lead)), lead

    def final_outcome(self, state, *_):
        return state[0]


class PairLead(MultisetEvaluator):
    def next_state(self, state, _order, _rank, counts):
        ours, theirs = counts
        return (state or 0) + ours // 2 - theirs // 2


class Held(MultisetEvaluator):
    """The total of the dice that stay, and how many are rerolled: the lowest 8 up to a 5."""

    def initial_state(self, order, *_):
        if order != Order.Ascending:
            raise UnsupportedOrder()
        return 0, 0

    def next_state(self, state, _order, face, count):
        held, rerolled = state
        more = min(count, 8 - rerolled) if face <= 5 else 0
        return held + face * (count - more), rerolled + more


def reroll_lowest():
    fresh = [count @ d(10) for count in range(9)]
    return Held()(d(10).pool(24)).map(lambda held, rerolled: held + fresh[rerolled])


def duel(ours, theirs):
    """Leaving out the round in which both miss makes it end in a fixed number of rounds."""

    def attack(need, sides, bonus):
        hit, critical = d(sides) + bonus, 2 @ d(sides) + bonus
        return d(20).map(lambda face: critical if face == 20 else hit if face >= need else 0)

    blows = [
        (dealt, taken, ways * other_ways)
        for dealt, ways in attack(7, 8, 3).items()
        for taken, other_ways in attack(10, 10, 2).items()
        if dealt or taken
    ]

    @cache
    def trade(state):
        a, b = state
        if 0 in state:
            return state
        after = Counter()
        for dealt, taken, ways in blows:
            after[(a, 0) if dealt >= b else (max(0, a - taken), b - dealt)] += ways
        return Die(after)

    rounds = ours // 3 + theirs // 4 + 2
    return Die([(ours, theirs)]).map(trade, repeat=rounds, star=False).map(lambda a, b: a - b)


def tug_of_war():
    move = d(6) - d(6)
    return Die([30]).map(lambda at: at + move if 0 < at < 100 else at, repeat="inf")


def symbols(*groups):
    """Net successes and net advantages, packed as the two digits of one number in base 1,000."""
    net = sum(count @ Die([1000 * a + b for b, a in faces]) for count, faces in groups) + 500
    return net.map(lambda both: both // 1000 if both % 1000 > 500 else -30)


*statements, last = ast.parse(sys.argv[1]).body
preamble = compile(ast.Module(statements, []), "workload", "exec")
expression = compile(ast.Expression(last.value), "workload", "eval")
started = process_time()
exec(preamble)
roll = eval(expression)
ms = 1000 * (process_time() - started)
weights = [[int(value), hex(weight)] for value, weight in roll.items() if weight]
json.dump({"ms": ms, "weights": weights}, sys.stdout)
