"""`mineproof count`"""

import json
import math

from mineproof.cli.options import Cols, Json, Level, Mines, Rows, size_from
from mineproof.core.numbers import binomial, decimal
from mineproof.core.text import counted


def count(
    level: Level = None,
    rows: Rows = None,
    cols: Cols = None,
    mines: Mines = None,
    as_json: Json = False,
) -> None:
    """Count the layouts of a size exactly: C(rows × cols, mines).

    Example: mineproof count --rows 9 --cols 9 --mines 10
    """
    size = size_from(level, rows, cols, mines)
    layouts = binomial(size.grid.area, size.mines)
    digits, bits = decimal(layouts), math.log2(layouts)
    if as_json:
        print(json.dumps({"arrangements": digits, "bits": bits}))
    else:
        print(digits)
        print(
            f"C({size.grid.area}, {size.mines}), the layouts of {size}: "
            f"{counted(len(digits), 'digit')}, {bits:,.2f} bits"
        )
