"""Builds selfplay.c with the system's C compiler, and holds the weights that it learns."""

import ctypes
import os
import shlex
import subprocess
import tempfile
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np

from games.house import features, hands
from games.house.hands import Floats
from games.house.network import UNIT
from games.rules import CELLS, PILE_SIZE
from games.rules.cards import PACK

LANES = 16
_SOURCE = Path(__file__).with_name("selfplay.c")
# Not -ffast-math, which would change floating point for the whole process once loaded.
_FLAGS = (
    "-O3 -march=native -shared -fPIC -fno-strict-aliasing -fno-math-errno "
    "-fassociative-math -fno-signed-zeros -fno-trapping-math"
)
# In the order of `Tables` in game.h.
_TABLES = [
    np.ascontiguousarray(table, np.int32)
    for table in (
        *(hands.GROWN, hands.POINTS, hands.FIRST, hands.OUTS),
        *(features.LINE_CELLS, features.THROUGH, features.STAR_LINES, features.IN_STAR),
        features.TURNED,
    )
]


class CannotCompile(RuntimeError):
    pass


class Lesson(ctypes.Structure):
    """`Lesson` in selfplay.c."""

    _fields_ = [
        ("random", ctypes.c_uint64),
        *((name, ctypes.c_int32) for name in ("batches", "batch", "plan", "steer_until")),
        *((name, ctypes.c_float) for name in ("rate", "trace", "discount", "wander")),
    ]


@cache
def _library(source: Path, width: int, hidden: int) -> ctypes.CDLL:
    constants = {"WIDTH": width, "HIDDEN": hidden, "UNIT": UNIT}
    constants |= {"HANDS": len(hands.HANDS), "CLASSES": hands.CLASSES}
    for name in ("RANK", "FILLED", "PLACED", "SPARE", "COUNT", "BASE", "CENTRE"):
        constants[name] = getattr(features, name)
    compiler = shlex.split(os.environ.get("CC") or "cc")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        built = str(Path(folder, "selfplay.so"))
        defines = [f"-D{name}={value}" for name, value in constants.items()]
        command = [*compiler, *_FLAGS.split(), *defines, str(source), "-o", built, "-lm"]
        try:
            subprocess.run(command, check=True, capture_output=True, text=True)
        except OSError as error:
            raise CannotCompile(f"cannot run {compiler[0]}: set CC to GCC or Clang") from error
        except subprocess.CalledProcessError as error:
            raise CannotCompile(f"{compiler[0]} failed: {error.stderr}") from error
        library = ctypes.CDLL(built)
    library.learn.restype = ctypes.c_double
    library.set_tables((ctypes.c_void_p * len(_TABLES))(*(t.ctypes.data for t in _TABLES)))
    return library


def _aligned_zeros(count: int) -> Floats:
    block = np.zeros(count + LANES, np.float32)
    start = -block.ctypes.data // block.itemsize % LANES
    return block[start : start + count]


class Learner:
    """`Learner` in selfplay.c: weights, then their gradient and Adam's two averages."""

    def __init__(self, width: int, hidden: int, seed: int, source: Path = _SOURCE) -> None:
        """`source` may be a file that includes selfplay.c and adds to it."""
        self._library = _library(source, width, hidden)
        parts = {
            "mix": width * hidden,
            "shift": hidden,
            "out": hidden,
            "skip": width,
            "bias": LANES,
        }
        rows, head = features.COUNT * width, sum(parts.values())
        size = rows + (1 + PILE_SIZE) * head
        self.memory = _aligned_zeros(4 * size)
        self._rows = self.memory[:rows].reshape(-1, width)
        heads = self.memory[rows:size].reshape(-1, head)
        # Row 0 of each part is common to all moves.
        ends = np.cumsum(list(parts.values()))
        self._heads = dict(zip(parts, np.split(heads, ends[:-1], axis=1), strict=True))

        random = np.random.default_rng(seed)
        self._rows[:] = random.normal(0, 0.03, self._rows.shape)
        for name, spread in (("mix", (2 / width) ** 0.5), ("out", 0.3), ("skip", 0.3)):
            self._heads[name][0] = random.normal(0, spread, parts[name])

    def expect(self, points_a_card: float, discount: float) -> None:
        """Start from a fair guess, so that the first steps are not spent on finding it."""
        ahead = np.cumsum(discount ** np.arange(PILE_SIZE))[::-1]
        self._heads["bias"][1:, 0] = points_a_card * ahead / UNIT

    def learn(self, lesson: Lesson) -> float:
        """Play the lesson's runs, and return their mean score."""
        return float(self._library.learn(self.memory.ctypes, ctypes.byref(lesson)))

    def weigh(self, cards: Sequence[str], cells: Sequence[str]) -> Floats:
        """What the trainer expects of each cell for the last card, with the others on `cells`."""
        numbers = np.array([PACK.index(card) for card in cards], np.int32)
        places = np.array([CELLS.index(cell) for cell in cells], np.int32)
        values = np.full(len(CELLS), -np.inf, np.float32)
        self._library.weigh(
            self.memory.ctypes, numbers.ctypes, places.ctypes, len(cards), values.ctypes
        )
        return values

    def save(self, path: Path) -> None:
        """Write the file that `Network` reads, whole or not at all."""
        heads = {name: part[0] + part[1:] for name, part in self._heads.items()}
        partial = path.with_suffix(".partial")
        with partial.open("wb") as file:
            np.savez_compressed(
                file,
                rows=self._rows.astype(np.float16),
                mix=heads["mix"].reshape(PILE_SIZE, self._rows.shape[1], -1).astype(np.float16),
                shift=heads["shift"],
                out=heads["out"],
                skip=heads["skip"],
                bias=heads["bias"][:, 0],
            )
        partial.replace(path)
