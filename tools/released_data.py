"""What a pinned release's database holds: a little of everything, made through its own pages."""

import re
from base64 import urlsafe_b64encode
from datetime import date, timedelta

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from games import rules
from games.house.player import play
from tests.support.bots import PASSWORD, TOP_ROW, Bot
from tests.support.browsers import http_session
from tests.support.cluster import sql
from tests.support.waiting import until

SEED = "1" * 64
# Nothing is pushed while the data is made, and the sites that open it do not allow this origin.
PUSH_ORIGIN = "http://127.0.0.1:8199"
SETTINGS = {"PUSH_ORIGINS": PUSH_ORIGIN, "EMAIL_URL": "consolemail://", "HOSTS": "127.0.0.1"}
# The pages cannot make a past.
AGE = """
from datetime import timedelta
from django.db.models import F
from django.utils import timezone
from games.models import Player, Round
from lobby.daily.models import Day
from lobby.learn import course, progress
from lobby.tournaments.models import Tournament

day = Day.objects.get()
Round.objects.filter(pk=day.round_id).update(closes_at=timezone.now())
Day.objects.update(date=day.date - timedelta(days=1))
Tournament.objects.filter(name="Spring cup").update(starts_at=F("starts_at") - timedelta(days=20))
progress.finish(Player.objects.get(name="Alice"), course.COURSE[0])
"""


def fill(site):
    """Leave the site with a little of everything, and give what it said of each."""
    alice, bob, guest = site.player("Alice"), site.player("Bérénice"), site.guest()
    finished = alice.challenge(bob)
    sql(site, "UPDATE games_duel SET seed = %s WHERE id = %s", SEED, finished)
    alice.play(finished, play(4, rules.deal(SEED)))
    bob.play(finished, TOP_ROW[:7])
    path = f"/duels/{finished}/review"
    review = until(lambda: "runs" in (answer := alice.get(path)) and answer, patience=600)
    features = _features(site, alice, bob, guest)
    sealed, running = alice.open(), alice.challenge(bob)
    alice.play(sealed, TOP_ROW[:12])
    bob.do("start", running), bob.place(running, TOP_ROW[:8])
    site.http.get("/")
    form = {"csrfmiddlewaretoken": site.http.cookies["csrftoken"]}
    guests_table = site.http.post("/new/", data=form).headers["Location"].split("/")[2]
    facts = {
        "cookies": dict(site.http.cookies),
        "browser": site.http.get("/api/v1/me").json()["name"],
    }
    site.http.cookies.clear()
    facts |= {
        "tokens": {bot.name: bot.token for bot in (alice, bob, guest)},
        "guest": guest.name,
        "duels": {"finished": finished, "sealed": sealed, "running": running},
        "guests_table": guests_table,
        "answers": [
            {"as": bot.name, "path": path, "answer": bot.get(path)}
            for bot, path in [
                *((alice, f"/duels/{duel}") for duel in (finished, sealed)),
                (bob, f"/duels/{sealed}"),
                (bob, f"/duels/{finished}/record"),
                (bob, "/inbox"),
                (bob, "/players/Alice/statistics"),
                (bob, "/players/Alice/duels"),
                *features.pop("asked"),
            ]
        ],
        "review": review,
        "next_card": bob.duel(running)["runs"][1]["card"],
        "house": guest.open(house=5),
    }
    facts |= features | _notifications(site, alice, guest)
    guest.play(facts["house"], TOP_ROW[:5])
    site.kill()
    assert not sql(
        site, "SELECT 1 FROM games_duel WHERE id = %s AND state = 'over'", facts["house"]
    )
    return facts


def _features(site, alice, bob, guest):
    """Rounds, tournaments, clubs, puzzles and moderation."""
    chloe, robot, leaver = (site.player(name) for name in ("Chloé", "Robot", "Leaver"))
    robot.post("/me/bot", password=PASSWORD)
    club = alice.post("/clubs", name="Les As d’Évry", description="Le vendredi.\nVenez !")
    slug, other = club["slug"], bob.post("/clubs", name="Open house", open=True)["slug"]
    for member in bob, guest, chloe, leaver:
        member.post(f"/clubs/{slug}/join", code=club["code"])
    alice.post(f"/clubs/{slug}/members", player=bob.name, action="promote")
    alice.post(f"/clubs/{slug}/members", player=chloe.name, action="remove")

    over = _tournament(alice, "Spring cup", [alice, bob, guest, leaver], 2, club=slug, rounds=2)
    recent = _tournament(alice, "Summer cup", [alice, bob], 1, club=slug, rounds=1)
    held = _tournament(bob, "Held", [alice, bob, chloe, robot], 1, rounds=3)
    bob.post(f"/tournaments/{held}/remove", player=chloe.name)
    cancelled, waiting = (bob.post("/tournaments", name=n)["id"] for n in ("Cancelled", "Waiting"))
    for tournament in cancelled, waiting:
        alice.post(f"/tournaments/{tournament}/enter")
    bob.post(f"/tournaments/{cancelled}/cancel")

    yesterday = alice.get("/daily")
    for n, player in enumerate((alice, bob, guest, robot), 1):
        player.play(player.post("/daily/enter")["id"], TOP_ROW[: 10 * n])
    site.command("shell", "-c", AGE, check=True)
    today = date.fromisoformat(yesterday["date"])
    until(lambda: alice.get(f"/daily/{today - timedelta(days=1)}")["seed"])
    bob.play(bob.post("/daily/enter")["id"], TOP_ROW[:15])
    alice.post("/daily/enter")

    browser = http_session(site, alice.name)
    for name, first, last in ("Spring", -30, -10), ("Summer", -9, 300):
        days = {"first_day": today + timedelta(first), "last_day": today + timedelta(last)}
        _post(browser, f"/clubs/{slug}/seasons/new/", name=name, zone="Europe/Paris", **days)
    terms = {"time": "20:30", "zone": "Europe/Paris", "rounds": 3, "pause_seconds": 60}
    for name, days in ("Weekly", 3), ("Moved", 4):
        weekday = (today + timedelta(days)).weekday()
        _post(browser, f"/clubs/{slug}/weekly/new/", name=name, weekday=weekday, **terms)
    _post(browser, f"/clubs/{slug}/weekly/1/", skip=today + timedelta(10))
    _post(browser, f"/clubs/{slug}/weekly/2/", name="Moved", weekday=(weekday + 1) % 7, **terms)
    [(weekly,)] = sql(site, "SELECT id FROM tournaments_tournament WHERE name = 'Weekly'")
    bob.post(f"/tournaments/{weekly}/enter")

    for player in alice, alice, guest:
        puzzle = player.get("/puzzles/next")
        cell = next(cell for cell in rules.CELLS if cell not in puzzle["board"])
        player.post(f"/puzzles/{puzzle['id']}/answer", cell=cell)
    site.command("moderator", alice.name, check=True)
    for text, french in ("Bring a pencil", "Apportez un crayon"), ("No French here", ""):
        _post(
            browser, "/admin/lobby/announcement/add/", text=text, text_fr=french, until="2099-01-01"
        )
    bob.post("/reports", reason="name", details="Look at it", tournament=held)
    leaver.post("/reports", reason="other", details="Too loud", club=slug)
    chloe.post("/reports", reason="cheating", details="Too good", player=robot.name)
    bob.post(f"/players/{robot.name}/block")
    leaver.post("/me/delete", password=PASSWORD)

    [(spring,)] = sql(site, "SELECT id FROM clubs_season WHERE closed")
    first_round = alice.get(f"/tournaments/{over}")["rounds"][0]["id"]
    paths = [
        *(f"/tournaments/{one}" for one in (over, recent, cancelled)),
        *(f"/tournaments/{one}/standings" for one in (over, recent, held)),
        *(f"/rounds/{one}/standings" for one in (first_round, yesterday["round"])),
        f"/clubs/{slug}/ladder?season={spring}",
        f"/clubs/{other}/members",
        "/me/blocked",
    ]
    return {
        "asked": [(bob, path) for path in paths],
        "tournaments": {"over": over, "held": held, "waiting": waiting, "weekly": weekly},
        "club": club,
        "pages": [
            ["/", "en", "Bring a pencil"],
            ["/", "fr", "Apportez un crayon"],
            ["/", "fr", "No French here"],
            [f"/clubs/{slug}/", "en", "Le vendredi."],
            [f"/clubs/{slug}/calendar.ics", "en", "Weekly"],
            [f"/clubs/{slug}/tournaments/", "en", "Spring cup"],
            [f"/tournaments/{weekly}/", "en", club["name"]],
            [f"/daily/{today - timedelta(days=1)}/", "en", bob.name],
        ],
    }


def _tournament(organiser, name, players, played, **terms):
    """One whose first rounds have been played. If it has more, it is held."""
    tournament = organiser.post("/tournaments", name=name, pause_seconds=5, **terms)["id"]
    path = f"/tournaments/{tournament}"
    for player in players:
        player.post(f"{path}/enter", **{"name": "Olga"} if "guest" in player.name else {})
    organiser.post(f"{path}/start")
    for number in range(played):
        until(lambda n=number: organiser.get(path)["rounds"][n]["state"] == "playing")
        for n, player in enumerate(players):
            # The last of a large field is absent from its second round.
            player.play(
                player.get(path)["my_duel"], TOP_ROW[: 0 if n * number == 3 else 10 + 5 * n]
            )
        until(lambda n=number: organiser.get(path)["rounds"][n]["state"] == "over")
    if played < terms["rounds"]:
        organiser.post(f"{path}/hold")
    return tournament


def _notifications(site, alice, guest):
    """Alice has confirmed her address and gets mail. Chloé has only saved hers."""
    chloe = site.visitor().post("/tokens", name="Chloé", password=PASSWORD)
    for player, address in (alice, "alice"), (Bot(site, **chloe), "chloe"):
        player.post("/me/email", password=PASSWORD, email=f"{address}@example.org")
    browser = http_session(site, alice.name)
    _post(browser, "/account/mail/on/")
    link = until(lambda: re.search(r"/mail/confirm/\S+", site.log))[0]
    assert browser.post(link).status_code == 302
    _post(browser, "/account/notifications/", wanted=["turn", "result"], time_zone="Europe/Paris")
    point = ec.generate_private_key(ec.SECP256R1()).public_key()
    public = point.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    keys = {"p256dh": _base64(public), "auth": _base64(bytes(16))}
    subscription = {"endpoint": f"{PUSH_ORIGIN}/browser", "keys": keys}
    assert browser.post("/api/v1/me/push", json=subscription).status_code == 201
    guest.post("/me/push", endpoint=f"{PUSH_ORIGIN}/token", keys=keys)
    return {"push_key": alice.get("/push/key")["key"]}


def _post(browser, path, **form):
    answer = browser.post(path, data=form)
    assert answer.status_code == 302, f"{path}: {answer.text}"


def _base64(data):
    return urlsafe_b64encode(data).decode().rstrip("=")
