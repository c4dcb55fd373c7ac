"""The order in which a sweep takes a component's boxes.

A clue is *half-filled* from its first box to its last. The states of a sweep multiply with the
half-filled clues, so a good order can be thousands of times cheaper than a poor one.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence

from mineproof.solver.counting.budget import LOOP_STEPS, Budget
from mineproof.solver.counting.frontier import Box, Component

_MOST_TRIES = 24
_STRIDE = 7919
"""A prime, which scatters the starts over the component."""
_STATES_A_TRY = 150
"""Another start is tried while the forecast is above this many states a box for each try so far."""


def order_boxes(component: Component, budget: Budget) -> list[Box]:
    """The best of a few greedy orders. The harder the component looks, the more are tried."""
    boxes = component.boxes
    if len(component.needs) <= 2:
        return boxes
    boxes_of: dict[int, list[int]] = defaultdict(list)
    for number, box in enumerate(boxes):
        for clue in box.clues:
            boxes_of[clue].append(number)

    # Clues are listed outwards from the first, so the last lies at a far end of the component.
    clues = list(component.needs)
    best = _greedy_order(boxes, boxes_of, clues[-1], budget)
    least = _forecast(best, component)
    for tries in range(1, min(_MOST_TRIES, len(clues))):
        if least <= tries * _STATES_A_TRY * len(boxes):
            break
        start = best[-1].clues[0] if tries == 1 else clues[tries * _STRIDE % len(clues)]
        order = _greedy_order(boxes, boxes_of, start, budget)
        if (states := _forecast(order, component)) < least:
            best, least = order, states
    return best


def _greedy_order(
    boxes: Sequence[Box], boxes_of: dict[int, list[int]], start: int, budget: Budget
) -> list[Box]:
    """Again and again, finish the clue that leaves the fewest others half-filled."""
    untaken = {clue: set(numbers) for clue, numbers in boxes_of.items()}
    growth = {start: 0}  # of the half-filled clues, oldest first, which breaks ties
    order = []

    def growth_by_finishing(clue: int) -> int:
        taken = untaken[clue]
        touched = {other for number in taken for other in boxes[number].clues}
        return sum((other not in growth) - (untaken[other] <= taken) for other in touched)

    while growth:
        clue = min(growth, key=growth.__getitem__)
        touched: dict[int, None] = {}
        for number in sorted(untaken[clue], key=lambda number: (len(boxes[number].clues), number)):
            order.append(boxes[number])
            for other in boxes[number].clues:
                untaken[other].remove(number)
                touched[other] = None
        for other in touched:
            if untaken[other]:
                growth.setdefault(other, 0)
            else:
                growth.pop(other, None)
        nearby = {near for other in touched for at in untaken[other] for near in boxes[at].clues}
        nearby &= growth.keys()
        budget.spend(len(growth) * 8 + (len(nearby) + 3) * 25 * LOOP_STEPS)
        for other in nearby:
            growth[other] = growth_by_finishing(other)
    return order


def _forecast(order: Sequence[Box], component: Component) -> int:
    """An upper bound on a sweep's states: as if the half-filled clues varied independently."""
    room = room_by_clue(order)
    filled: Counter[int] = Counter()
    choices = dict.fromkeys(room, 1)
    states, total = 1, 0
    for box in order:
        for clue in box.clues:
            filled[clue] += len(box.cells)
            room[clue] -= len(box.cells)
            need = component.needs[clue]
            now = min(need, room[clue]) - max(0, need - filled[clue]) + 1
            states = states // choices[clue] * now
            choices[clue] = now
        total += states
    return total


def room_by_clue(boxes: Sequence[Box]) -> dict[int, int]:
    """The number of cells that each clue has in `boxes`."""
    room: dict[int, int] = defaultdict(int)
    for box in boxes:
        for clue in box.clues:
            room[clue] += len(box.cells)
    return room
