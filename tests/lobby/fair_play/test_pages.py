import re
from datetime import timedelta

import pytest

from games.models import Job, Player
from lobby.fair_play import cases, health
from lobby.models import Reason, Report
from lobby.moderation import manners
from tests.lobby.fair_play.support import entry, fresh, midnight, told
from tests.support.duels import finished

CASE = "/moderation/players/alice/"


@pytest.mark.parametrize("path", ["/moderation/", CASE, f"{CASE}runs.jsonl", "/moderation/close/"])
def test_only_a_moderator_gets_in(client, signed_in, alice, bob, path):
    assert client.post(path).url.startswith("/login/")
    assert signed_in(bob).post(path, {"act": "confirm"}).status_code == 403
    assert not fresh(alice).set_aside


def test_nobody_judges_themselves(signed_in, mod, alice):
    report = manners.report(alice, mod, None, Reason.CHEATING, "")
    client = signed_in(mod)
    assert client.post("/moderation/players/mod/", {"act": "clear"}).status_code == 403
    client.post("/moderation/close/", {"report": report.pk})
    assert "Nothing waits" in client.get("/moderation/").text
    assert (told(mod), Report.objects.get().handled) == ([], False)


def test_the_weightiest_comes_first(clock, signed_in, mod, alice, bob, carol):
    manners.report(alice, carol, None, Reason.NAME, "<b>rude</b>")
    manners.report(alice, bob, None, Reason.HARASSMENT, "")
    entry(clock, alice, 30), midnight(clock)
    page = signed_in(mod).get("/moderation/").text
    assert re.findall("<h3>(.*)</h3>", page) == ["alice", "bob", "carol"]
    assert "&lt;b&gt;rude" in page


def test_a_moderator_is_pushed_and_mailed(
    db, mailoutbox, settings, subscribe, wait, mod, alice, bob
):
    settings.MAIL_CONFIGURED = True
    Player.objects.filter(pk=mod.pk).update(email="mod@example.org", email_confirmed=True)
    device = subscribe(mod)
    device.client.post("/account/mail/on/")
    for __ in range(2):
        manners.report(bob, alice, None, Reason.CHEATING, "")
    wait(), wait(minutes=2)
    assert told(mod) == ["to_moderate"]
    assert device.kinds == ["to_moderate"]
    assert "/moderation/" in mailoutbox[-1].body


@pytest.mark.parametrize(
    ("path", "form", "reporter", "accused", "kept"),
    [
        (CASE, {"act": "note", "text": "Watch"}, [], [], ["note"]),
        (CASE, {"act": "warn", "text": "Stop"}, ["report_upheld"], ["warned"], ["warning"]),
        (CASE, {"act": "warn", "text": " "}, [], [], []),
        (CASE, {"act": "confirm"}, ["report_upheld"], ["cheating_confirmed"], ["confirmed"]),
        (CASE, {"act": "clear"}, ["report_closed"], [], ["cleared"]),
        ("/moderation/close/", {}, ["report_closed"], [], []),
    ],
)
def test_an_act_pressed_twice_is_kept_and_told_once(
    signed_in, mod, alice, bob, path, form, reporter, accused, kept
):
    report, client = manners.report(bob, alice, None, Reason.CHEATING, ""), signed_in(mod)
    for __ in range(2):
        assert client.post(path, form | {"report": report.pk}, follow=True).status_code == 200
    assert (told(bob), told(alice)) == (reporter, accused)
    assert [(act.kind, act.moderator) for act in alice.acts.all()] == [(one, mod) for one in kept]
    own = signed_in(alice).get("/fair-play/").text
    assert ("Stop" in own, "Watch" in own) == (accused == ["warned"], False)


def test_a_ban_is_kept_and_ends_the_wait(signed_in, mod, alice, bob):
    manners.report(bob, alice, None, Reason.OTHER, "")
    (client := signed_in(mod)).post("/players/alice/ban/")
    assert (told(bob), alice.acts.get().kind) == (["report_upheld"], "ban")
    assert "Nothing waits" in client.get("/moderation/").text


def test_a_player_sees_why_and_appeals_once(clock, client, signed_in, mod, alice):
    entry(clock, alice, 30), midnight(clock)
    own = signed_in(alice)
    assert "reached 100,000,000 to 1" in own.get("/fair-play/").text
    assert "set aside" not in client.get("/players/alice/").text
    for text in "I was lucky", "Again":
        page = own.post("/fair-play/", {"text": text}, follow=True).text
    assert "Your appeal is sent" in page
    case = signed_in(mod).get(CASE).text
    assert ("I was lucky" in case, "Again" in case) == (True, False)
    cases.confirm(alice, mod)
    own.post("/fair-play/", {"text": "Not so"})
    cases.confirm(alice, mod, "It stands")
    assert "the decision stands" in own.get("/fair-play/").text
    assert told(mod) == ["to_moderate"] * 3


def test_the_home_says_whether_the_site_is_alive(
    clock, settings, tmp_path, signed_in, mod, alice, bob
):
    settings.DATA_DIR = tmp_path
    Player.objects.filter(pk=alice.pk).update(joined_at=clock.now - timedelta(days=2))
    finished(alice, bob), finished(alice, bob)
    assert [day[1:] for day in health.days()[:2]] == [(2, 4), (0, 0)]
    assert health.newcomers() == {"played": 2, "came_back": 1}
    assert health.last_backup() is None
    Job.objects.create(task="mail_digest", key="1", turn=clock.now, failures=2)
    health.note_troubles(), health.note_backup()
    Job.objects.all().delete()
    page = signed_in(mod).get("/moderation/").text
    assert "A mail failed" in page and "Last backup" in page
