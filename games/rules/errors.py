"""The ways a move can break the rules."""


class IllegalMove(ValueError):
    """A move that the rules do not allow."""


class NoSuchCell(IllegalMove):
    def __init__(self, cell: object) -> None:
        super().__init__(f"{cell!r:.20} is not a cell: cells run from a1 to e5")


class CellTaken(IllegalMove):
    def __init__(self, cell: str) -> None:
        super().__init__(f"{cell} already holds a card")


class PileEmpty(IllegalMove):
    def __init__(self) -> None:
        super().__init__("the pile has no card left")
