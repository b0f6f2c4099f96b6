"""The real server, its queue and its threads."""

from lobby.push.web.delivery import MOST_FOR_A_SERVICE, PUSH
from tests.lobby.push.stand_in import SILENCE, StandIn
from tests.support.waiting import until


def test_a_dead_service_holds_up_nobody_and_a_restart_loses_nothing(new_site):
    with StandIn() as dead, StandIn() as alive:
        site = new_site(PUSH_ORIGINS=f"{dead.origin},{alive.origin}")
        key = site.visitor().get("/push/key")["key"]
        crowd = [site.guest() for _ in range(PUSH.threads // 4 + 1)]
        for guest in crowd:
            for _ in range(4):
                guest.post("/me/push", **dead.device(*[SILENCE] * 9).subscription)
        lucky, device = site.guest(), alive.device(201, 500)
        lucky.post("/me/push", **device.subscription)
        for guest in *crowd, lucky:
            site.guest().open(invite=guest.name, rated=False)

        until(lambda: device.received, "the message to the live service")
        until(lambda: dead.connections >= MOST_FOR_A_SERVICE, "the dead service's share")

        duel = site.guest().open(invite=lucky.name, rated=False)
        until(lambda: len(device.received) == 2, "the message that fails")
        site.kill()
        site.start()
        until(lambda: len(device.received) >= 3, "its retry")
        assert dead.most_kept_waiting < PUSH.threads
        assert device.received[-1]["url"] == f"/duels/{duel}/"
        assert {message["token"]["key"] for message in device.received} == {key}
        site.kill()
        assert "Traceback" not in site.log, site.log
