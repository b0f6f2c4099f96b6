"""Django's settings, all drawn from the environment. docs/hosting.md lists the variables."""

import zoneinfo
from pathlib import Path

from solitaire_poker.assets import fingerprint
from solitaire_poker.environment import (
    PREFIX,
    CannotStart,
    addresses,
    data_folder,
    services,
    values,
)

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries templates and static files inside the package; a checkout has them beside it.
_FILES = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent
_YEAR = 365 * 86400

# Zones come from the tzdata package alone, since a system's own can be years old.
zoneinfo.reset_tzpath([])

# The game
RUN_SECONDS = values.seconds("RUN_SECONDS", 300, most=86400)
START_SECONDS = values.seconds("START_SECONDS", 86400)
TABLE_SECONDS = values.seconds("TABLE_SECONDS", 7 * 86400)
# The daily deal changes at its midnight. Times are stored and sent in UTC.
SITE_TIME_ZONE = values.time_zone("TIME_ZONE")
RATE_LIMITS = values.switch("RATE_LIMITS", "on")

# The site
SITE_NAME = values.text("SITE_NAME", "Solitaire Poker")
SITE_CONTACT = values.text("CONTACT")
SITE_LEGAL_NOTICE = values.text("LEGAL_NOTICE")
PUSH_ORIGINS = addresses.origins("PUSH_ORIGINS")
METRICS_TOKEN = values.text("METRICS_TOKEN")
DEBUG = values.switch("DEBUG", "off")

# Storage
DATA_DIR = data_folder.data_dir()
SECRET_KEY = data_folder.secret_key(DATA_DIR)
SECRET_KEY_IS_GENERATED = not values.text("SECRET_KEY")
DATABASES = {"default": services.database(DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
REDIS_URL = services.redis_url()
REDIS_PREFIX = services.redis_prefix(REDIS_URL, DATABASES["default"])
CACHES = {
    "default": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "OPTIONS": {"MAX_ENTRIES": 100_000},
    }
}
if REDIS_URL:
    CACHES["shared"] = {
        "BACKEND": "django.core.cache.backends.redis.RedisCache",
        "LOCATION": [REDIS_URL],
        "KEY_PREFIX": REDIS_PREFIX,
        "OPTIONS": {"socket_connect_timeout": 1, "socket_timeout": 1},
    }

# Mail
_MAIL = services.mail()
MAIL_CONFIGURED = bool(_MAIL)
globals().update(_MAIL)
EMAIL_TIMEOUT = 10

# The network
ALLOWED_HOSTS = addresses.hosts("HOSTS")
if MAIL_CONFIGURED and "*" in ALLOWED_HOSTS:
    # A reset link is built from the Host header, which must then be one of ours.
    raise CannotStart(f"{PREFIX}EMAIL_URL needs {PREFIX}HOSTS to name this site")
DEFAULT_FROM_EMAIL = services.sender("EMAIL_FROM", f"noreply@{ALLOWED_HOSTS[0].lstrip('.')}")
CSRF_TRUSTED_ORIGINS = addresses.origins("ORIGINS", wildcards=True)
TRUSTED_PROXIES = addresses.networks("TRUSTED_PROXIES")
_HSTS_SECONDS = values.seconds("HSTS_SECONDS", _YEAR, least=0)
SECURE_HSTS_PRELOAD = values.switch("HSTS_PRELOAD", "off")
if SECURE_HSTS_PRELOAD and _HSTS_SECONDS < _YEAR:
    raise CannotStart(f"{PREFIX}HSTS_PRELOAD needs {PREFIX}HSTS_SECONDS of a year")
SILENCED_SYSTEM_CHECKS = [
    "security.W005",  # The subdomains may be other people's sites, with no TLS.
    "security.W021",  # Preloading takes months to undo, so going without is no oversight.
]
if values.switch("HTTPS", "off"):
    if not TRUSTED_PROXIES:
        raise CannotStart(
            f"{PREFIX}HTTPS needs {PREFIX}TRUSTED_PROXIES, the address of the TLS proxy"
        )
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = True
    # For the number 0 Django sends no header, and only max-age=0 makes browsers forget.
    SECURE_HSTS_SECONDS = _HSTS_SECONDS or "0"
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD
else:
    # Browsers ignore this header on plain HTTP, and say so in the console.
    SECURE_CROSS_ORIGIN_OPENER_POLICY = None
DATA_UPLOAD_MAX_MEMORY_SIZE = 64 * 1024

INSTALLED_APPS = [
    "daphne",
    "solitaire_poker",
    "lobby",
    "lobby.daily",
    "lobby.tournaments",
    "lobby.clubs",
    "lobby.learn",
    "lobby.puzzles",
    "lobby.push",
    "games",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django_htmx",
    "ninja",
]
MIDDLEWARE = [
    "solitaire_poker.monitoring.middleware",
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "solitaire_poker.guards.headers",
    "lobby.accounts.once.Once",
    "lobby.accounts.middleware.Sessions",
    "django.middleware.locale.LocaleMiddleware",
    "solitaire_poker.guards.Refusals",
    "lobby.common.pasted_links.middleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "lobby.accounts.middleware.Authentication",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "lobby.moderation.middleware.site_time",
]
ROOT_URLCONF = "solitaire_poker.urls"
ASGI_APPLICATION = "solitaire_poker.asgi.application"

# Pages
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_FILES / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.template.context_processors.i18n",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "solitaire_poker.context.site",
            ],
        },
    }
]
STATICFILES_DIRS = [_FILES / "static"]
STATIC_URL = f"/static/{fingerprint(_FILES / 'static')}/"
# There is no collectstatic step, and the fingerprint lets browsers keep every file for good.
WHITENOISE_USE_FINDERS = True
WHITENOISE_IMMUTABLE_FILE_TEST = "^$" if DEBUG else "^/static/"
if DEBUG:
    # With nothing kept, an edited template shows at the next reload.
    TEMPLATES[0]["APP_DIRS"] = False
    TEMPLATES[0]["OPTIONS"]["loaders"] = [  # type: ignore[index]
        "django.template.loaders.filesystem.Loader",
        "django.template.loaders.app_directories.Loader",
    ]
MESSAGE_STORAGE = "django.contrib.messages.storage.cookie.CookieStorage"

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("fr", "Français")]
LANGUAGE_COOKIE_AGE = _YEAR
LANGUAGE_COOKIE_SAMESITE = "Lax"
TIME_ZONE = "UTC"

# Players
AUTH_USER_MODEL = "games.Player"
AUTH_PASSWORD_VALIDATORS = [
    {
        "NAME": "django.contrib.auth.password_validation.UserAttributeSimilarityValidator",
        "OPTIONS": {"user_attributes": ["name", "email"]},
    },
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
    {"NAME": "django.contrib.auth.password_validation.NumericPasswordValidator"},
]
SESSION_COOKIE_AGE = _YEAR
CSRF_FAILURE_VIEW = "lobby.accounts.pages.entrance.stale_form"
PASSWORD_RESET_TIMEOUT = 3600
LOGIN_URL = "/login/"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "/"

_LOG_LEVELS = {"info": "INFO", "warning": "WARNING", "error": "ERROR"}
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"()": "solitaire_poker.logs.Discreet"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {
        "handlers": ["stderr"],
        "level": values.choice("LOG_LEVEL", _LOG_LEVELS, "warning"),
    },
    "loggers": {
        "django": {"handlers": [], "level": "NOTSET"},
        # A refused request is no news, and its path may hold a password reset token.
        "django.request": {"level": "ERROR"},
        "django.security": {"level": "CRITICAL"},
    },
}
