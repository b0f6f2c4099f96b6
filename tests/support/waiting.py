import time

# Generous, since no test measures speed: it only bounds how long a failure takes.
PATIENCE = 30


def until(condition, what="the condition", patience=PATIENCE):
    """Poll `condition` until it gives something true, and return that."""
    deadline = time.monotonic() + patience
    while not (value := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.05)
    return value
