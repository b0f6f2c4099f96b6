"""Each setting is read as people and env files write it, or refused in one line."""

import os
import runpy
import sqlite3
from contextlib import closing
from importlib.resources import files
from ipaddress import ip_network
from zoneinfo import ZoneInfo

import pytest
from django.http import HttpResponse
from django.middleware.security import SecurityMiddleware

from solitaire_poker.environment import PREFIX, CannotStart, values
from tests.support.site import ROOT, Site

BOTH = ["a.example", "b.example"]


@pytest.fixture
def read(monkeypatch, tmp_path):
    def read(**variables):
        named = {
            n if n[:-4] in ("DATABASE", "REDIS") else PREFIX + n: v for n, v in variables.items()
        }
        monkeypatch.setattr(os, "environ", {PREFIX + "DATA_DIR": str(tmp_path)} | named)
        return runpy.run_path(ROOT / "solitaire_poker/settings.py")

    monkeypatch.chdir(tmp_path)
    return read


@pytest.mark.parametrize("form", ["{}", '"{}"', "'{}'", " {}\r", "{}  # why", '"{}" # it\'s so'])
def test_quotes_spaces_and_comments_change_no_setting(read, form, tmp_path):
    plain = {
        "DATA_DIR": tmp_path / "my data",
        "DATABASE_URL": "postgresql://me:a#b@127.0.0.1/poker",
        "REDIS_URL": "redis://127.0.0.1/2",
        "HOSTS": "a.example,b.example",
        "ORIGINS": "https://a.example",
        "TRUSTED_PROXIES": "127.0.0.1",
        "HTTPS": "on",
        "RUN_SECONDS": "60",
        "TIME_ZONE": "Europe/Paris",
        "LOG_LEVEL": "info",
        "EMAIL_URL": "smtps://me:secret@127.0.0.1",
        "EMAIL_FROM": "Club <club@a.example>",
    }
    wanted = read(**{name: str(value) for name, value in plain.items()})
    found = read(**{name: form.format(value) for name, value in plain.items()})
    assert [name for name in wanted if name.isupper() and found[name] != wanted[name]] == []
    assert (found["ALLOWED_HOSTS"], found["RUN_SECONDS"]) == (BOTH, 60)


@pytest.mark.parametrize(
    ("variable", "written", "setting", "meant"),
    [
        ("HOSTS", "A.example. ; b.example,", "ALLOWED_HOSTS", BOTH),
        ("HOSTS", "“a.example b.example”", "ALLOWED_HOSTS", BOTH),
        ("HOSTS", "*.example.org", "ALLOWED_HOSTS", [".example.org"]),
        ("HOSTS", "[::1],::2,[::3]", "ALLOWED_HOSTS", ["[::1]", "[::2]", "[::3]"]),
        ("HOSTS", "café.example", "ALLOWED_HOSTS", ["xn--caf-dma.example"]),
        ("HOSTS", '""', "ALLOWED_HOSTS", ["*"]),
        ("ORIGINS", "HTTPS://A.example:443/", "CSRF_TRUSTED_ORIGINS", ["https://a.example"]),
        ("ORIGINS", "http://*.a.example:81", "CSRF_TRUSTED_ORIGINS", ["http://*.a.example:81"]),
        (
            "TRUSTED_PROXIES",
            "localhost",
            "TRUSTED_PROXIES",
            [*map(ip_network, ["127.0.0.1", "::1"])],
        ),
        ("TIME_ZONE", "america/new york", "SITE_TIME_ZONE", ZoneInfo("America/New_York")),
        ("SITE_NAME", '"Le Club"', "SITE_NAME", "Le Club"),
        ("SITE_NAME", "Club #1", "SITE_NAME", "Club #1"),
        ("SITE_NAME", '"Aces" and "Eights"', "SITE_NAME", '"Aces" and "Eights"'),
        ("SECRET_KEY", f'"{"k" * 50}"', "SECRET_KEY", f'"{"k" * 50}"'),
        ("HSTS_PRELOAD", "", "SECURE_HSTS_PRELOAD", False),
        ("HSTS_PRELOAD", "Yes", "SECURE_HSTS_PRELOAD", True),
    ],
)
def test_a_value_is_read_as_it_is_meant(read, variable, written, setting, meant):
    assert read(**{variable: written})[setting] == meant


@pytest.mark.parametrize(
    ("variables", "reason"),
    [
        ({"HOSTS": "poker*.example.org"}, "must be host names"),
        ({"HOSTS": '["a.example", "b.example"]'}, "must be host names"),
        ({"HOSTS": "$NAME"}, "must be host names"),
        ({"HTTPS": "onn"}, "HTTPS must be on or off, not 'onn'"),
        ({"LOG_LEVEL": "debug"}, "one of info, warning, error"),
        ({"TIME_ZONE": "Paris"}, "IANA name"),
        ({"RUN_SECONDS": "0"}, "from 1 to 86400"),
        ({"TRUSTED_PROXIES": "caddy"}, "addresses or networks"),
        ({"ORIGINS": "ftp://example.org"}, "must be origins"),
        ({"EMAIL_URL": "imap://me:hunter2@127.0.0.1"}, "EMAIL_URL must be a valid URL"),
        ({"HOSTS": "my_host"}, "must be host names"),
        ({"HOSTS": "10.0.0.0/8"}, "must be host names"),
        ({"HOSTS": "example.org:8000"}, "no scheme or port"),
        ({"HOSTS": "example.org/poker"}, "a sub-path is not supported"),
        ({"ORIGINS": "https://example.org/poker/"}, "a sub-path is not supported"),
        ({"ORIGINS": "https://*"}, "must be origins"),
        ({"ORIGINS": "example.org"}, "must be origins"),
        ({"PUSH_ORIGINS": "https://*.example.org"}, "must be origins"),
        ({"HSTS_PRELOAD": "on", "HSTS_SECONDS": "60"}, "of a year"),
        ({"SITE_NAME": os.fsdecode("Été".encode("cp1252"))}, "save its file as UTF-8"),
        ({"EMAIL_FROM": "The Club"}, "must be an address"),
        ({"EMAIL_URL": "smtp://127.0.0.1", "HOSTS": "*"}, "to name this site"),
        ({"EMAIL_URL": "smtp://me:hunter2@127.0.0.1?tls=1"}, "with known options"),
        ({"EMAIL_URL": "smtp://me:hunter2/x@127.0.0.1"}, "%2F"),
        ({"DATABASE_URL": "postgresql://me:hunter2/x@127.0.0.1/db"}, "%2F"),
        ({"DATABASE_URL": "postgresql://me:12/hunter2@127.0.0.1/db"}, "%2F"),
        ({"DATABASE_URL": "postgresql://me:hunter2@127.0.0.1/db?ssl_mode=x"}, "known options"),
        ({"REDIS_URL": "redis://:hunter2@127.0.0.1/staging"}, "REDIS_URL must be a valid URL"),
    ],
)
def test_what_cannot_work_is_refused_without_its_password(read, variables, reason):
    with pytest.raises(CannotStart, match=reason) as refused:
        read(**variables)
    assert "hunter2" not in str(refused.value)


@pytest.mark.parametrize(
    ("url", "meant"),
    [
        ("postgres://me:p@s%s#@[::1]:5433/db", ("me", "p@s%s#", "::1", "5433", "db")),
        ("postgresql://me@one:1,two,[::1]:3/db", ("me", "", "one,two,::1", "1,,3", "db")),
        ("postgresql://%2Frun%2FPg/db", ("", "", "/run/Pg", "", "db")),
        ("postgresql:///db?host=/run/pg&port=1&user=me", ("me", "", "/run/pg", "1", "db")),
        ("postgresql://me@one", ("me", "", "one", "", "me")),
        ("host=one dbname=db password='a b'", ("", "a b", "one", "", "db")),
    ],
)
def test_a_database_url_means_what_it_means_to_psql(read, url, meant):
    database = read(DATABASE_URL=url)["DATABASES"]["default"]
    assert tuple(database[key] for key in ("USER", "PASSWORD", "HOST", "PORT", "NAME")) == meant


@pytest.mark.parametrize(
    ("url", "port", "tls_at_once", "starttls"),
    [
        ("smtps://host", 465, True, False),
        ("smtps://host:2465", 2465, True, False),
        ("smtps://host:587", 587, False, True),
        ("smtp+ssl://host", 465, True, False),
        ("smtp+tls://host", 587, False, True),
        ("smtp+tls://host:465", 465, True, False),
        ("smtp://host", 25, False, False),
    ],
)
def test_mail_speaks_the_tls_that_its_url_means(read, url, port, tls_at_once, starttls):
    found = read(EMAIL_URL=url, HOSTS="a.example")
    assert found["EMAIL_PORT"] == port
    assert (found["EMAIL_USE_SSL"], found["EMAIL_USE_TLS"]) == (tls_at_once, starttls)


def test_only_the_processes_of_one_site_share_a_name_in_redis(read, tmp_path):
    def prefix(**changes):
        live = {"DATABASE_URL": "postgresql://one/poker", "REDIS_URL": "redis://127.0.0.1"}
        return read(**live | changes)["REDIS_PREFIX"]

    assert prefix() == prefix(DATABASE_URL="postgresql://pooler/poker", REDIS_URL="redis://two/0")
    sites = [
        prefix(),
        prefix(REDIS_URL="redis://127.0.0.1/1"),
        prefix(REDIS_URL="unix:///run/redis.sock?db=2"),
        prefix(DATABASE_URL="postgresql://one/staging"),
        prefix(REDIS_PREFIX="copy"),
        prefix(DATABASE_URL=""),
        prefix(DATABASE_URL="", DATA_DIR=str(tmp_path / "other")),
    ]
    assert len(set(sites)) == len(sites)


@pytest.mark.parametrize(
    ("variables", "header"),
    [
        ({}, "max-age=31536000"),
        ({"HSTS_SECONDS": "0"}, "max-age=0"),
        ({"HSTS_PRELOAD": "on"}, "max-age=31536000; includeSubDomains; preload"),
    ],
)
def test_hsts_covers_this_host_alone_and_can_be_withdrawn(read, settings, rf, variables, header):
    for name, value in read(HTTPS="on", TRUSTED_PROXIES="127.0.0.1", **variables).items():
        if name.startswith("SECURE_"):
            setattr(settings, name, value)
    answer = SecurityMiddleware(lambda request: HttpResponse())(rf.get("/", secure=True))
    assert answer["Strict-Transport-Security"] == header


def test_the_systems_time_zones_are_not_used(tmp_path):
    (tmp_path / "Europe").mkdir()
    (tmp_path / "Europe/Paris").write_bytes((files("tzdata") / "zoneinfo/UTC").read_bytes())
    site = Site(tmp_path, database_url="", TIME_ZONE="Europe/Paris")
    site.environment["PYTHONTZPATH"] = str(tmp_path)
    ask = "import datetime as d; from django.conf import settings as s; "
    ask += "print(s.SITE_TIME_ZONE.utcoffset(d.datetime(2020, 1, 1)))"
    assert site.command("shell", "-v0", "-c", ask).stdout == "1:00:00\n"


def test_sqlite_asks_for_the_disk_itself(read):
    database = read()["DATABASES"]["default"]
    with closing(sqlite3.connect(database["NAME"])) as opened:
        opened.executescript(database["OPTIONS"]["init_command"])
        assert opened.execute("PRAGMA fullfsync").fetchone() == (1,)


def test_a_misspelled_variable_is_named_with_the_one_meant(read):
    read(HOST="a.example", HTTPS="off", ZZZ="1")
    os.environ |= {f"\ufeff{PREFIX}DEBUG": "off", f"{PREFIX}DATABASE_URL": "postgresql:///db"}
    assert values.unknown_variables() == {
        f"{PREFIX}HOST": f"{PREFIX}HOSTS",
        f"{PREFIX}DATABASE_URL": "DATABASE_URL",
        f"{PREFIX}ZZZ": None,
        f"\ufeff{PREFIX}DEBUG": f"{PREFIX}DEBUG",
    }
