"""Branch and bound, compiled by Numba.

It minimises the same cost as the coach's own search (see `mastermind.coach.search.costs`) but
shares no code with it, so each is a check on the other. A set is an array of pattern ranks.
"""

from typing import NamedTuple

import numpy as np
from numba import njit

from mastermind.coach.search.costs import LOSS

NO_CEILING = 2**62
NO_GUESS = -1
PROBES = 16  # slots of the memo that are tried before one is overwritten
DEEPEST_TREE = 12  # with more guesses left, the floors are those of no limit
GUESSES_AT_ONCE = 512  # so that their counts stay in the processor's cache
FEW = 8  # among so few patterns, looking for symmetries costs more than it saves
# A search of limited width ranks only about SHORTLIST guesses on a set of up to SHORTLISTED_SET.
SHORTLIST, SHORTLISTED_SET = 1_000, 200


class Tables(NamedTuple):
    replies: np.ndarray  # by pattern and guess: the reply, numbered from 0, with the win last
    kinds: int  # how many different replies there are
    fitting_only: bool
    width: int  # how many guesses are tried on each set; 0 for all, which proves the result
    images: np.ndarray  # see `mastermind.coach.search.symmetry.Swaps`
    lowers: np.ndarray
    full_trees: np.ndarray  # by guesses left, branching and size: a floor under the cost
    typical_costs: np.ndarray  # by size: the usual cost of a set, to rank the guesses by
    pattern_keys: np.ndarray  # random numbers, whose sum over a set is its key in the memo
    memo_keys: np.ndarray
    memo_costs: np.ndarray  # the least cost where the guess is known, and otherwise a floor
    memo_guesses: np.ndarray


@njit
def solve(tables, members, left, ceiling):
    """Return the least cost and its guess if that is below `ceiling`; otherwise a floor."""
    left = min(left, len(members))
    floor, best = first_floor(tables, members, left)
    if best != NO_GUESS or floor >= ceiling:
        return floor, best

    guesses, floors, typical, tree = rate_guesses(tables, members, left, ceiling)
    tried = {np.uint64(0)}
    for index in np.argsort(typical, kind="mergesort"):
        if floors[index] >= ceiling:
            continue
        grouped, starts, key = partition(tables, members, guesses[index])
        if key in tried:
            continue
        if tables.width and len(tried) > tables.width:
            break
        tried.add(key)
        sizes = starts[1:] - starts[:-1]
        costs = tree[sizes]
        cost = len(members) + costs.sum()
        # Raise the floor of every part by one step before searching any of them.
        for searching in False, True:
            for reply in np.argsort(-sizes, kind="mergesort"):
                if cost >= ceiling or sizes[reply] == 0:
                    break
                part, others = grouped[starts[reply] : starts[reply + 1]], cost - costs[reply]
                if searching:
                    found = solve(tables, part, left - 1, ceiling - others)[0]
                else:
                    found = first_floor(tables, part, min(left - 1, len(part)))[0]
                costs[reply] = max(costs[reply], found)
                cost = others + costs[reply]
        if cost < ceiling:
            ceiling, best = cost, guesses[index]
    return remember(tables, memo_key(tables, members, left), ceiling, best)


@njit
def first_floor(tables, members, left):
    """Return what is known from looking one guess ahead, or from the memo."""
    count = len(members)
    if left == 1:
        return count + (count - 1) * (LOSS + 1), members[0]
    if count <= 2:
        return 2 * count - 1, members[0]
    key = memo_key(tables, members, left)
    slot = memo_slot(tables, key)
    if tables.memo_keys[slot] == key:
        return tables.memo_costs[slot], tables.memo_guesses[slot]

    if count <= tables.kinds + 1:
        parts = count_parts_among(tables, members)
        shortfall = count - parts.max()
        if shortfall == 0 or (shortfall == 1 and left > 2):
            return remember(tables, key, 2 * count - 1 + shortfall, members[parts.argmax()])
    if left == 2 or count <= 3 * tables.kinds or tables.width:
        guesses, floors, _ = floors_by_parts(tables, members, left)
    else:
        guesses, floors, _, _ = rate_guesses(tables, members, left, NO_CEILING)
    index = floors.argmin()
    settled = left == 2 or floors[index] <= 2 * count
    return remember(tables, key, np.int64(floors[index]), guesses[index] if settled else NO_GUESS)


@njit
def floors_by_parts(tables, members, left):
    """Return the legal guesses, a floor for each from its number of parts, and the branching."""
    if tables.fitting_only:
        guesses, parts = members, count_parts_among(tables, members)
        own = np.arange(len(members))
    else:
        guesses, own = np.arange(len(tables.replies)), members
        seen = np.zeros(len(guesses), np.uint32)
        for member in members:
            row = tables.replies[member]
            for guess in range(len(seen)):
                seen[guess] |= np.uint32(1) << np.uint32(row[guess] & 31)
        parts = np.empty(len(seen), np.int64)
        for guess in range(len(seen)):
            parts[guess] = count_bits(seen[guess])
    # In each part one pattern can be found next. The others take a guess more, or are lost.
    floors = 2 * len(members) + (len(members) - parts) * (LOSS + 1 if left == 2 else 1)
    for index in own:
        floors[index] -= 1
        parts[index] -= 1
    branching = 0
    for index in range(len(parts)):
        branching = max(branching, parts[index])
    return guesses, floors, branching


@njit
def rate_guesses(tables, members, left, ceiling):
    """Return the guesses worth trying, their floors and typical costs, and the parts' floors."""
    count = len(members)
    guesses, floors, branching = floors_by_parts(tables, members, left)
    tree = tables.full_trees[min(left - 1, DEEPEST_TREE), branching]
    redundant = redundant_guesses(tables, members)
    ceiling = min(ceiling, 3 * count - 1)  # a guess with this floor tells nothing
    if tables.width and count <= SHORTLISTED_SET:
        with_floor = np.zeros(3 * count, np.int64)
        for index in range(len(guesses)):
            with_floor[floors[index]] += not redundant[guesses[index]]
        ceiling = min(ceiling, np.searchsorted(with_floor.cumsum(), SHORTLIST) + 1)
    useful, kept = np.empty(len(guesses), np.int64), 0
    for index in range(len(guesses)):
        useful[kept] = guesses[index]
        kept += floors[index] < ceiling and not redundant[guesses[index]]
    guesses = useful[:kept]

    floors, typical = np.full(kept, count), np.zeros(kept, np.int64)
    for start in range(0, kept, GUESSES_AT_ONCE):
        some = guesses[start : start + GUESSES_AT_ONCE].astype(np.uint32)
        sizes = np.zeros((len(some), tables.kinds), np.uint16)
        for member in members:
            row = tables.replies[member]
            for index in range(len(some)):
                sizes[index, row[some[index]]] += 1
        for index in range(len(some)):
            for reply in range(tables.kinds - 1):
                floors[start + index] += tree[sizes[index, reply]]
                typical[start + index] += tables.typical_costs[sizes[index, reply]]
    return guesses, floors, typical, tree


@njit
def redundant_guesses(tables, members):
    """Mark each guess that a symmetry of the set turns into an earlier one."""
    redundant = np.zeros(len(tables.replies), np.bool_)
    if len(members) > FEW:
        is_member = np.zeros(len(tables.replies), np.bool_)
        is_member[members] = True
        for swap in range(1, len(tables.images)):
            for member in members:
                if not is_member[tables.images[swap, member]]:
                    break
            else:
                redundant |= tables.lowers[swap]
    return redundant


@njit
def partition(tables, members, guess):
    """Return the members grouped by reply, where each group starts, and a key for the split."""
    starts, keys = np.zeros(tables.kinds + 1, np.int64), np.zeros(tables.kinds, np.uint64)
    for member in members:
        starts[tables.replies[member, guess] + 1] += 1
        keys[tables.replies[member, guess]] += tables.pattern_keys[member]
    starts = starts.cumsum()
    grouped, ends = np.empty_like(members), starts.copy()
    for member in members:
        grouped[ends[tables.replies[member, guess]]] = member
        ends[tables.replies[member, guess]] += 1
    key = np.uint64(1)
    for part_key in keys[:-1]:
        key += part_key * (part_key >> np.uint64(17))  # not linear, or all splits would agree
    return grouped, starts[:-1], key


@njit
def count_parts_among(tables, members):
    """Return how many different replies each member would get as the guess."""
    parts = np.empty(len(members), np.int64)
    for index, guess in enumerate(members):
        seen = 0
        for member in members:
            seen |= 1 << tables.replies[guess, member]
        parts[index] = count_bits(seen)
    return parts


@njit(inline="always")
def count_bits(bits):
    bits = bits - ((bits >> 1) & 0x55555555)
    bits = (bits & 0x33333333) + ((bits >> 2) & 0x33333333)
    bits = (bits + (bits >> 4)) & 0x0F0F0F0F
    return (bits + (bits >> 8) + (bits >> 16) + (bits >> 24)) & 0x3F


@njit
def memo_key(tables, members, left):
    key = tables.pattern_keys[-1] * np.uint64(left)
    for member in members:
        key += tables.pattern_keys[member]
    return key


@njit
def memo_slot(tables, key):
    slot = np.int64(key % np.uint64(len(tables.memo_keys) - PROBES))
    for probe in range(slot, slot + PROBES):
        if tables.memo_keys[probe] == key or tables.memo_keys[probe] == 0:
            return probe
    return slot


@njit
def remember(tables, key, cost, guess):
    slot = memo_slot(tables, key)
    tables.memo_keys[slot], tables.memo_costs[slot], tables.memo_guesses[slot] = key, cost, guess
    return np.int64(cost), np.int64(guess)
