"""Sets of mine counts, each held as an integer in which bit k stands for k mines."""


def lowest_bit(bits: int) -> int:
    return (bits & -bits).bit_length() - 1


def all_sums(first: int, second: int) -> int:
    """Every sum of a member of each set."""
    few, many = sorted((first, second), key=int.bit_count)
    sums = 0
    while few:
        sums |= many << lowest_bit(few)
        few &= few - 1
    return sums
