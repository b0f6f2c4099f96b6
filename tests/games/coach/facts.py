"""What each fact of a reason means, worked out afresh by playing the moves with `rules.Run`."""

from collections import Counter
from itertools import combinations

from games.rules import CELLS, LINES, Figure, Placement, Run
from games.rules.cards import PACK
from tests.games.coach.search import fewest, within

STAR = [line for line in LINES if "c3" in line]
STAR_CELLS = {cell for line in STAR for cell in line}


class Truth:
    def __init__(self, run, reason):
        self.run, self.reason, self.rank = run, reason, run.card[0]
        self.good, self.bad = run.place(reason.better), run.place(reason.worse)
        self.line = reason.lines[0] if reason.lines else ()
        self.unseen = list(PACK * 2)
        for card in run.cards[: run.placed + 1]:
            self.unseen.remove(card)
        self.to_come = len(run.cards) - run.placed - 1

    def fact(self, name):
        good, bad = self.good.placements[-1], self.bad.placements[-1]
        before = ranks(self.run, self.line)
        return {
            "better_points": lambda: good.points,
            "worse_points": lambda: bad.points,
            "worse_lines": lambda: len(bad.lines),
            "better_needs": lambda: fewest(self.good, STAR),
            "worse_needs": lambda: fewest(self.bad, STAR),
            "within": lambda: fewest(self.good, self.reason.lines),
            "better_next": lambda: self.next_card_earns(self.good),
            "worse_next": lambda: self.next_card_earns(self.bad),
            "to_come": lambda: self.to_come,
            "unseen": lambda: len(self.unseen),
            "same_rank": lambda: self.unseen_of(self.rank),
            "set_size": lambda: (
                largest(self.good, [self.line])
                if self.reason.kind == "keep_set"
                else ranks(self.good, self.line)[self.rank]
            ),
            "crowded_size": lambda: max(before.values()),
            "set_outs": lambda: self.unseen_of(max(before, key=before.get)),
            "paying_more": self.paying_more,
            "odd_taken": lambda: odd(self.run, self.run.board.keys() - self.good.board),
            "odd_in_line": lambda: odd(self.good, self.good.board.keys() & self.line),
            "paired_taken": self.paired_taken,
            "at_once": lambda: len(self.reason.lines),
        }[name]()

    def unseen_of(self, rank):
        return sum(card[0] == rank for card in self.unseen)

    def paying_more(self):
        turned = self.run.cards[: self.run.placed]
        now = self.run.place("c3").score
        pays = {c: Run((*turned, c), self.run.placements).place("c3").score for c in PACK}
        return sum(pays[card] > now for card in self.unseen)

    def next_card_earns(self, run):
        turned = run.cards[: run.placed]
        pays = {c: Run((*turned, c), run.placements).previews().values() for c in PACK}
        return round(sum(max(pays[card], default=0) for card in self.unseen) / len(self.unseen))

    def paired_taken(self):
        taken = (self.run.board.keys() - self.bad.board) & STAR_CELLS
        return len(taken) - odd(self.run, taken)

    def claims(self):
        """Whether what the sentence says besides its numbers is so."""
        reason, line, board = self.reason, self.line, self.run.board
        good, bad = self.good.placements[-1], self.bad.placements[-1]
        lit = set(reason.lines)
        in_time = within(self.good, STAR, self.to_come)
        in_its_line = line in STAR and reason.worse in line
        new_rank = in_its_line and self.rank not in ranks(self.run, line)
        return {
            "points": lambda: lit == completed(good) and good.points > bad.points,
            "last_card": lambda: self.to_come == 0 and good.points > bad.points,
            "set_up": lambda: (
                not in_time
                and within(self.good, lit, self.to_come)
                and not in_reach(self.bad, len(lit), self.to_come)
            ),
            "centre": lambda: reason.worse == "c3",
            "free_centre": lambda: (
                line in completed(good) and "c3" in board.keys() & line and in_time
            ),
            "star": lambda: (
                reason.worse not in STAR_CELLS and reason.better in STAR_CELLS and not bad.lines
            ),
            "early_close": lambda: (
                reason.worse == "c3" and lit == completed(bad) < set(STAR) and in_time
            ),
            "join": lambda: reason.better in line,
            "own_line": lambda: reason.better in line and not board.keys() & line,
            "crowded_set": lambda: new_rank,
            "third_rank": lambda: new_rank and len(ranks(self.bad, line)) == 3,
            "fourth_rank": lambda: new_rank and len(ranks(self.bad, line)) == 4,
            "broken_set": lambda: lit == completed(bad),
            "torn_star": lambda: lit == completed(bad),
            "bin": lambda: new_rank and reason.better not in STAR_CELLS and in_time,
            "sweep": lambda: lit == completed(good) and in_time,
            "ready_sweep": lambda: reason.better in line and lacking(self.good, [line]) == 1,
            "no_pair": lambda: (
                reason.worse == "c3"
                and lit == {each.cells for each in bad.lines if each.figure is Figure.NOTHING}
            ),
            "wait": lambda: reason.worse == "c3" and not good.lines and self.to_come > 0,
            "close": lambda: reason.better == "c3" and lit == completed(good),
            "next_star": lambda: reason.better == "c3" and lit == set(STAR) and in_time,
            "no_time": lambda: in_time and not within(self.bad, STAR, self.to_come),
            "out_of_reach": lambda: (
                reason.better in line
                and within(self.good, [line], self.to_come)
                and not any(
                    within(self.bad, [it], self.to_come) for it in LINES if reason.worse in it
                )
            ),
            "outer_first": lambda: reason.worse == "c3" and lit == completed(good) and in_time,
            "sooner": lambda: (
                within(self.good, lit, self.to_come)
                and not within(self.bad, lit, fewest(self.good, lit))
            ),
            "keep_set": lambda: largest(self.good, [line]) > largest(self.bad, STAR),
            "next_card": lambda: self.to_come > 0,
        }[reason.kind]()


def completed(move: Placement):
    return {line.cells for line in move.lines}


def ranks(run, line):
    board = run.board
    return Counter(board[cell][0] for cell in line if cell in board)


def largest(run, lines):
    return max(max(ranks(run, line).values(), default=0) for line in lines)


def lacking(run, lines):
    return len({cell for line in lines for cell in line} - run.board.keys())


def odd(run, cells):
    """How many of these cells hold a card of the star with no match in its line."""
    board = run.board
    return sum(
        all(ranks(run, line)[board[cell][0]] == 1 for line in STAR if cell in line)
        for cell in cells & STAR_CELLS
    )


def in_reach(run, count, cards):
    """Whether so many cards are enough to end by completing `count` lines at once."""
    return any(
        within(run, lines, cards)
        for cell in CELLS
        for lines in combinations([line for line in LINES if cell in line], count)
    )
