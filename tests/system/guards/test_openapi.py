"""Schemathesis on our own OpenAPI description: no fault, and every answer as described."""

import pytest
import schemathesis
from hypothesis import Phase, given, settings
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from tests.support.bots import TOP_ROW

CHECKS = [
    not_a_server_error,
    status_code_conformance,
    content_type_conformance,
    response_schema_conformance,
]


@pytest.mark.parametrize("mode", schemathesis.GenerationMode)
def test_every_route_answers_as_described(site, mode):
    schema = schemathesis.openapi.from_dict(site.http.get("/api/v1/openapi.json").json())
    me, rival = site.player(), site.player()
    over, running = me.challenge(rival), me.challenge(rival)
    me.play(over, TOP_ROW[:5]), rival.play(over, TOP_ROW[:1]), me.do("start", running)
    # Made-up ids are nearly all unknown, so most calls get real ones.
    real = [{"duel_id": duel_id, "name": rival.name} for duel_id in (over, running)]
    operations = [found.ok() for found in schema.get_all_operations()]
    assert len(operations) > 40
    for operation in operations:
        if operation.body or operation.query or not mode.is_negative:
            exercise(operation, mode, iter(real * 3), base_url=site.url, headers=me.headers)


def test_every_route_says_what_it_does(client):
    paths = client.get("/api/v1/openapi.json").json()["paths"]
    assert [p for p in paths if not all(route["summary"] for route in paths[p].values())] == []
    place = paths["/api/v1/duels/{duel_id}/place"]["post"]
    assert place["summary"] == "Place the face-up card"
    assert place["description"] == "Sending the same move again changes nothing."


def exercise(operation, mode, real, **options):
    @settings(max_examples=8, phases=[Phase.generate])
    @given(operation.as_strategy(generation_mode=mode))
    def call(case):
        known = next(real, {})
        case.path_parameters = {k: known.get(k, v) for k, v in case.path_parameters.items()}
        case.call_and_validate(checks=CHECKS, **options)

    call()
