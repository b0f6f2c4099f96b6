"""Settings for a site that leaks on purpose, in the way that a request's X-Leak header asks."""

from django.template import Context, Template

from tests.support.server_settings import *  # noqa: F403
from tests.support.server_settings import MIDDLEWARE

MIDDLEWARE = [*MIDDLEWARE, "tests.system.secrecy.planted.leaking"]
# The end of the address that leaks, and what it gains.
LEAKS = {
    "JSON": ("/review", '{"hint": "{{ card }}"}'),
    "attribute": ("/leaderboards/", '<p data-next="{{ card }}">'),
    "drawn card": ("/rules/", "{% load cards %}{% card card %}"),
    "seed": ("/debrief", "{{ seed }}"),
}


def leaking(get_response):
    from games import rules
    from games.models import Duel

    def leak(request):
        response = get_response(request)
        where, what = LEAKS.get(request.headers.get("X-Leak"), (None, None))
        if where and request.path.endswith(where):
            seed = Duel.objects.get().seed
            secrets = Context({"seed": seed, "card": rules.deal(seed)[0]})
            response.content += Template(what).render(secrets).encode()
        return response

    return leak
