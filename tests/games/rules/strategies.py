from hypothesis import strategies as st

from games.rules import CELLS, Run, deal

seeds = st.binary(min_size=32, max_size=32).map(bytes.hex)


@st.composite
def runs(draw, seed=seeds, lengths=st.integers(0, 50)):  # noqa: B008
    """A legal run, with times that never go back."""
    run, random, ms = Run(tuple(deal(draw(seed)))), draw(st.randoms(use_true_random=True)), 0
    for _ in range(draw(lengths)):
        ms += random.randrange(6000)
        run = run.place(random.choice([cell for cell in CELLS if cell not in run.board]), ms)
    return run
