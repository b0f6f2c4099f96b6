"""Behind a real nginx with TLS, configured as the manual prints it."""

import subprocess

import pytest
from playwright.sync_api import expect
from websockets.exceptions import InvalidStatus

from tests.browser.table.table import Table
from tests.support.bots import PASSWORD, Socket
from tests.support.manual import example
from tests.support.services import free_port, is_listening, program
from tests.support.site import Site
from tests.support.waiting import until
from tests.system.production.front import Front, make_certificate

SETTINGS = {
    "HTTPS": "on",
    "HOSTS": "localhost",
    "TRUSTED_PROXIES": "127.0.0.1",
    "RATE_LIMITS": "on",
    "SITE_NAME": "Le <Club>",
    "CONTACT": "club@example.org",
    "LEGAL_NOTICE": "Hosted in Lyon",
    "METRICS_TOKEN": "for-prometheus",
    "LOG_LEVEL": "info",
}


@pytest.fixture(scope="module")
def front(tmp_path_factory):
    folder, port, nginx = tmp_path_factory.mktemp("proxy"), free_port(), program("nginx")
    make_certificate(folder)
    with Site(folder, **SETTINGS) as site:
        server = (
            example("docs/hosting.md", "nginx")
            .replace("listen 443", f"listen 127.0.0.1:{port}")
            .replace(":8000", f":{site.port}")
            .replace("/etc/letsencrypt/live/poker.example.org", str(folder))
        )
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        paths = "".join(f"{kind}_temp_path {folder};" for kind in kinds)
        (folder / "nginx.conf").write_text(
            "daemon off; master_process off; pid nginx.pid; events {}"
            f" http {{ access_log off; {paths} {server} }}"
        )
        with subprocess.Popen([nginx, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as proxy:
            until(lambda: is_listening(port), "nginx")
            yield Front(site, port)
            proxy.terminate()


def test_check_deploy_is_clean(front):
    checked = front.site.command("check", "--deploy", "--fail-level", "WARNING")
    assert checked.returncode == 0, checked.stderr


def test_a_browser_plays_through_it_and_nothing_secret_is_logged(front, new_page):
    table = Table(new_page(front, ignore_https_errors=True))
    table.remember({"introSeen": True})
    table.page.goto("/")
    table.button("New game").click()
    table.expect_connected()
    table.start()
    table.play(["a1", "b1"])
    expect(table.cards).to_have_count(2)
    assert not table.errors
    cookies = table.page.context.cookies()
    assert {c["name"].split("_")[0] for c in cookies if c["secure"]} == {"csrftoken", "sessionid"}

    secrets = [c["value"] for c in cookies] + [f'"{card}"' for card in table.board().values()]
    assert [secret for secret in secrets if secret in front.site.log] == []
    metrics = front.client().get("/metrics", headers={"Authorization": "Bearer for-prometheus"})
    for line in ("sockets 1.0", "moves_total 2.0", "acknowledgement_seconds_count 2.0"):
        assert f"solitaire_poker_{line}" in metrics.text
    assert "solitaire_poker_sweep_delay_seconds_count" in metrics.text
    assert front.client().get("/metrics").status_code == 401


def test_hsts_hosts_origins_and_the_sites_own_words(front):
    about = front.client().get("/about/")
    assert about.headers["Strict-Transport-Security"] == "max-age=31536000"
    for words in ("About Le &lt;Club&gt;", "mailto:club@example.org", "Hosted in Lyon"):
        assert words in about.text
    assert front.client().get("/", headers={"Host": "other.example"}).status_code == 400
    plain = front.site.http.get("/", headers={"Host": "localhost"})
    assert plain.headers["Location"] == "https://localhost/"
    with Socket(front, "/ws/lobby/", origin=front.url, ssl=front.tls) as socket:
        assert socket.next()["type"] == "lists"
    with pytest.raises(InvalidStatus):
        Socket(front, "/ws/lobby/", origin=front.url.replace("https", "http"), ssl=front.tls)


def test_rates_follow_the_clients_own_address_whatever_it_claims(front):
    def sign_in(address, password, claimed="127.0.0.9"):
        body, headers = {"name": "alice", "password": password}, {"X-Forwarded-For": claimed}
        return front.client(address).post("/api/v1/tokens", json=body, headers=headers).status_code

    front.client().post("/api/v1/players", json={"name": "alice", "password": PASSWORD})
    statuses = [sign_in("127.0.0.2", "wrong", f"127.0.1.{n}") for n in range(11)]
    assert statuses == [401] * 10 + [429]
    assert sign_in("127.0.0.3", PASSWORD) == 201


def test_a_proxy_that_is_not_trusted_is_named_in_the_log(front):
    headers = {"Host": "localhost", "X-Forwarded-For": "127.0.0.9", "X-Forwarded-Proto": "https"}
    assert front.client("127.0.0.4").get(front.site.url, headers=headers).status_code == 301
    assert "proxy at '127.0.0.4', which is not trusted" in front.site.log
