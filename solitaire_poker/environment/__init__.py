"""Reading settings from the environment. A bad value stops the start with one clear line."""

from solitaire_poker.environment.addresses import hosts, networks, origins
from solitaire_poker.environment.data_folder import (
    KEY_FILE,
    LOCK_FILE,
    SQLITE_FILE,
    data_dir,
    secret_key,
)
from solitaire_poker.environment.email import mail, sender
from solitaire_poker.environment.services import database, redis_prefix, redis_url
from solitaire_poker.environment.values import (
    PREFIX,
    CannotStart,
    choice,
    seconds,
    switch,
    text,
    time_zone,
    unknown_variables,
)

__all__ = [
    "KEY_FILE",
    "LOCK_FILE",
    "PREFIX",
    "SQLITE_FILE",
    "CannotStart",
    "choice",
    "data_dir",
    "database",
    "hosts",
    "mail",
    "networks",
    "origins",
    "redis_prefix",
    "redis_url",
    "seconds",
    "secret_key",
    "sender",
    "switch",
    "text",
    "time_zone",
    "unknown_variables",
]
