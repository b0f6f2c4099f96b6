"""Nothing that an entrant does shows the seed, or a card that they did not turn."""

from contextlib import ExitStack

import pytest

from games import rules
from tests.support.bots import PASSWORD, TOP_ROW
from tests.support.browsers import http_session
from tests.support.cluster import sql
from tests.support.waiting import until
from tests.system.secrecy.viewers import Viewer, cards_in, leaks, seed_of, values_for

pytestmark = pytest.mark.slow


def test_the_daily_deal_stays_sealed_until_it_closes(new_site):
    site = new_site()
    keen, early, banned, leaver, moderator = everyone = [site.player() for __ in range(5)]
    assert site.command("moderator", moderator.name).returncode == 0
    entries = {bot: bot.post("/daily/enter")["id"] for bot in everyone}
    seed = seed_of(site, entries[keen])
    cards = rules.deal(seed)
    values = values_for(site, [entries[bot] for bot in (keen, early, leaver)], [keen])
    with ExitStack() as open_sockets:
        turned = {early: 4, moderator: 0, site.visitor(): 0}
        viewers = [open_sockets.enter_context(Viewer(site, bot, values)) for bot in turned]
        before = [viewer.read_everything() for viewer in viewers]

        for bot in (keen, banned, leaver):
            bot.do("start", entries[bot]), bot.place(entries[bot], TOP_ROW[:9])
        early.play(entries[early], TOP_ROW[:3])
        keen.place(entries[keen], TOP_ROW[9:], first=9)
        [(pk,)] = sql(site, "SELECT id FROM games_player WHERE name = %s", banned.name)
        form = {"action": "ban", "_selected_action": pk}
        http_session(site, moderator.name).post("/admin/games/player/", data=form)
        farewell = leaver.request("GET", "/me/data").text
        leaver.post("/me/delete", password=PASSWORD)
        assert (set(cards_in(farewell)), seed in farewell) == (set(cards[:10]), False)
        assert {keen.duel(entries[bot])["outcome"] for bot in (keen, banned, leaver)} == {"played"}
        until(lambda: "par" in early.get(f"/duels/{entries[early]}/debrief"), patience=120)
        for viewer, pictures in zip(viewers, before, strict=True):
            read, allowed = viewer.read_everything(), cards[: turned[viewer.bot]]
            assert leaks(read, pictures, allowed=allowed, seed=seed) == {}
        pressed = viewers[0].press_everything()
        assert seed not in "".join(pressed.values())

        past = "'2020-01-01 00:00:00'"
        unstarted = f"start_by = {past}, due_at = {past} WHERE id = %s"
        sql(site, f"UPDATE games_duel SET {unstarted}", entries[moderator])
        sql(site, f"UPDATE games_round SET closes_at = {past}")
        watcher = viewers[2].sockets[f"/ws/duels/{entries[keen]}/"]
        assert len(watcher.until("duel", seed=seed)["runs"][0]["moves"]) == 50


def test_a_tournament_shows_nothing_past_the_frontier(site):
    organiser, quick, slow = (site.player() for __ in range(3))
    club = organiser.post("/clubs", name=f"Club {organiser.name}", open=True)["slug"]
    terms = {"name": "Sealed", "rounds": 2, "pause_seconds": 5, "members_only": False}
    made = organiser.post("/tournaments", club=club, **terms)
    path = f"/tournaments/{made['id']}"
    quick.post(f"{path}/enter"), slow.post(f"{path}/enter"), organiser.post(f"{path}/start")
    entries = [until(lambda bot=bot: bot.get(path)["my_duel"]) for bot in (quick, slow)]
    rounds = [each["id"] for each in organiser.get(path)["rounds"]]
    seed = seed_of(site, entries[0])
    later = [row[0] for row in sql(site, "SELECT seed FROM games_round WHERE id = %s", rounds[-1])]
    cards = rules.deal(seed)
    more = {"tournament_id": [made["id"]], "round_id": rounds, "slug": [club]}
    values = values_for(site, entries, [quick], **more)
    slow.place(entries[1], TOP_ROW[:3]), quick.place(entries[0], TOP_ROW[:3])
    with Viewer(site, slow, values) as behind, Viewer(site, organiser, values) as watcher:
        before = {viewer: viewer.read_everything() for viewer in (behind, watcher)}
        quick.place(entries[0], TOP_ROW[3:], first=3)
        slow.place(entries[1], TOP_ROW[3:4], first=3)
        live = f"/rounds/{rounds[0]}/live"
        until(lambda: organiser.get(live)["frontier"] == 4)
        for viewer, turned in ((behind, 5), (watcher, 4)):
            read = viewer.read_everything()
            assert leaks(read, before[viewer], allowed=cards[:turned], seed=seed) == {}
            assert later[0] not in "".join(read.values())
        assert set(cards_in(read[f"/api/v1{live}"])) == set(cards[:4])
    assert organiser.duel(entries[0])["runs"][0]["score"] is None
    organiser.post(f"{path}/cancel")


def test_own_time_shows_a_deal_only_to_those_who_have_ended_it(site):
    maker, outsider, idle, busy, done = (site.player() for __ in range(5))
    made = maker.post("/challenges", rounds=2)
    path, rounds = f"/tournaments/{made['id']}", [each["id"] for each in made["rounds"]]
    first = {bot: bot.post(f"{path}/play")["id"] for bot in (maker, idle, busy, done)}
    maker.play(first[maker], TOP_ROW[:1])
    second = maker.post(f"{path}/play")["id"]
    seeds = [seed_of(site, entry) for entry in (first[maker], second)]
    cards = rules.deal(seeds[0])
    keen = site.player()
    live = keen.post(f"{path}/play")["id"]
    more = {"tournament_id": [made["id"]], "round_id": rounds}
    values = values_for(site, [live, second], [keen], **more)
    with ExitStack() as open_sockets:
        turned = {outsider: 0, idle: 0, busy: 4, done: 13}
        viewers = [open_sockets.enter_context(Viewer(site, bot, values)) for bot in turned]
        pictures = viewers[0].read_everything()
        maker.play(second, TOP_ROW[:20])
        keen.do("start", live), keen.place(live, TOP_ROW[:9])
        busy.do("start", first[busy]), busy.place(first[busy], TOP_ROW[:3])
        done.do("start", first[done]), done.place(first[done], TOP_ROW[:2])

        # A socket that was already there sees the run from the moment that its own has ended.
        watching = viewers[-1].sockets[f"/ws/duels/{live}/"]
        watching.drain()
        assert cards_in("".join(watching.heard)) == {}
        done.do("finish", first[done])
        assert len(watching.until("duel")["runs"][0]["moves"]) == 9
        keen.place(live, TOP_ROW[9:12], first=9)
        assert watching.until("placed", n=11)["next_card"] == cards[12]
        done.post(f"{path}/play")

        for viewer in viewers:
            read, allowed = viewer.read_everything(), cards[: turned[viewer.bot]]
            for own in f"/duels/{first[busy]}/?against={live}", f"{path}/?deal=2":
                read[own] = viewer.browser.get(own).text
            assert leaks(read, pictures, allowed=allowed, seed=seeds[0]) == {}
            assert seeds[1] not in "".join(read.values())
        assert set(cards_in(read[f"/api/v1/duels/{live}"])) == set(allowed)
        assert set(cards_in(read[f"{path}/"])) >= set(cards[10:12])
        assert outsider.duel(second)["runs"][0]["score"] is not None
        assert outsider.duel(live)["runs"][0]["score"] is None

        maker.post(f"{path}/end")
        keen.do("finish", live), busy.do("finish", first[busy])
        viewers[0].sockets[f"/ws/duels/{live}/"].until("duel", seed=seeds[0])
