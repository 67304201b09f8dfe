"""Times Griddly's Sokoban for the `step` benchmark, which starts this script.

Standard input has a line of moves (u, d, l, r) and then a Sokoban board. Each further line that
arrives after an empty one plays all the moves from the start and prints the seconds they took.
Needs `pip install griddly`.
"""

import sys
import time
from collections.abc import Iterator
from itertools import takewhile

import numpy as np
from griddly import GriddlyLoader

GLYPHS: dict[str, str] = {"#": "w", " ": ".", "$": "b", ".": "h", "@": "A"}
ACTIONS: dict[str, int] = {"l": 1, "u": 2, "r": 3, "d": 4}


def main() -> None:
    lines: Iterator[str] = (line.rstrip("\n") for line in sys.stdin)
    actions = [np.array([[ACTIONS[move]]], dtype=np.int32) for move in next(lines)]
    board = "".join("".join(GLYPHS[glyph] for glyph in row) + "\n" for row in takewhile(bool, lines))

    # The engine itself with no observer, which is quicker than through its Gym wrapper.
    game = GriddlyLoader().load("Single-Player/GVGAI/sokoban.yaml").create_game("None")
    game.load_level_string(board)
    step = game.register_player("player", "None").step_multi
    game.init(False)

    for _ in lines:
        game.reset()
        start = time.perf_counter()
        for action in actions:
            step(action, True)
        print(time.perf_counter() - start, flush=True)


if __name__ == "__main__":
    main()
