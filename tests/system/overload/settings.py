from tests.support.server_settings import *  # noqa: F403

ROOT_URLCONF = "tests.system.overload.urls"
