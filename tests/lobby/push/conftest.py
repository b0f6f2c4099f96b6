import pytest

from games.runtime import jobs
from lobby.accounts.mail import MAIL
from lobby.push.dispatch import DISPATCH
from lobby.push.web.delivery import PUSH
from tests.lobby.push.stand_in import StandIn


@pytest.fixture
def service(settings):
    with StandIn() as service:
        settings.PUSH_ORIGINS = [service.origin]
        yield service


@pytest.fixture
def subscribe(service, signed_in):
    """A signed-in browser that has subscribed. Gives its device, with the browser as `client`."""

    def subscribe(player, *answers, language="en", **fields):
        device = service.device(*answers)
        device.client = client = signed_in(player)
        client.get("/login/")
        body, headers = device.subscription | fields, {"Accept-Language": language}
        answer = client.post("/api/v1/me/push", body, "application/json", headers=headers)
        assert answer.status_code == 201, answer.text
        return device

    return subscribe


@pytest.fixture
def wait(clock):
    """Lets time pass, then does the jobs that are due."""

    def wait(**time):
        clock.advance(**time or {"seconds": 3})
        for each in DISPATCH, PUSH, MAIL:
            while job := jobs.claim(each):
                jobs.do(job)

    return wait
