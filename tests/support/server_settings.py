"""The real settings with a quick password hash: the real one takes a third of a second."""

from solitaire_poker.settings import *  # noqa: F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
