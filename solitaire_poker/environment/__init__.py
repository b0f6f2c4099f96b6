"""Reading settings from the environment. A bad value stops the start with one clear line."""

from solitaire_poker.environment.data_folder import KEY_FILE, LOCK_FILE, SQLITE_FILE
from solitaire_poker.environment.values import PREFIX, CannotStart

__all__ = ["KEY_FILE", "LOCK_FILE", "PREFIX", "SQLITE_FILE", "CannotStart"]
