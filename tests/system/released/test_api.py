"""Today's OpenAPI description still offers all that each release's did."""

import copy
import json

import pytest

from tests.support.released import PINS

RELEASES = sorted(folder.name for folder in PINS.iterdir())


def offers(description):
    """Each route, parameter, status, field, type and allowed value, as a line of text."""
    found, demands = set(), set()

    def walk(schema, where, sent):
        if "$ref" in schema:
            schema = description["components"]["schemas"][schema["$ref"].rpartition("/")[2]]
        for option in schema.get("anyOf", []) + schema.get("allOf", []):
            walk(option, where, sent)
        if "type" in schema:
            found.add(f"{where}: {schema['type']}")
        values = [schema["const"]] if "const" in schema else schema.get("enum", [])
        found.update(f"{where} = {value}" for value in values)
        for name, field in schema.get("properties", {}).items():
            walk(field, f"{where}.{name}", sent)
        for inner in (schema.get("items"), schema.get("additionalProperties")):
            if isinstance(inner, dict):
                walk(inner, f"{where}[]", sent)
        if sent:
            demands.update(f"{where}.{name}" for name in schema.get("required", []))

    for path, methods in description["paths"].items():
        for method, route in methods.items():
            name = f"{method.upper()} {path}"
            found.add(f"{name} is called {route['operationId']}")
            for parameter in route.get("parameters", []):
                walk(parameter["schema"], f"{name} ?{parameter['name']}", True)
                if parameter.get("required"):
                    demands.add(f"{name} ?{parameter['name']}")
            body = route.get("requestBody", {})
            if body.get("required"):
                demands.add(f"{name} body")
            for content in body.get("content", {}).values():
                walk(content["schema"], f"{name} body", True)
            for status, response in route["responses"].items():
                for content in response.get("content", {}).values():
                    walk(content["schema"], f"{name} {status}", False)
    return found, demands


def breaks(old, new):
    (had, asked), (has, asks) = offers(old), offers(new)
    routes = tuple(f"{m.upper()} {path} " for path in old["paths"] for m in old["paths"][path])
    newly_asked = {demand for demand in asks - asked if demand.startswith(routes)}
    # A record's outcome was described as one of a list, and any text allows all of those.
    gone = {line for line in had - has if not _is_free_text(line, has)}
    return sorted(gone | newly_asked)


def _is_free_text(line, offered):
    where, is_value, __ = line.partition(" = ")
    listed = any(other.startswith(f"{where} = ") for other in offered)
    return bool(is_value) and not listed and f"{where}: string" in offered


@pytest.fixture
def today(client):
    return client.get("/api/v1/openapi.json").json()


@pytest.mark.parametrize("release", RELEASES)
def test_no_route_or_field_has_gone(release, today):
    assert breaks(json.loads((PINS / release / "openapi.json").read_text()), today) == []


@pytest.mark.parametrize(
    "harm",
    [
        lambda api, shapes: api["paths"].pop("/api/v1/tables"),
        lambda api, shapes: shapes["Line"]["properties"].pop("points"),
        lambda api, shapes: shapes["Move"]["properties"]["n"].update(type="string"),
        lambda api, shapes: shapes["Figure"]["enum"].remove("flush"),
        lambda api, shapes: shapes["NewDuel"].update(required=["house"]),
    ],
    ids=["route", "nested field", "type", "value", "newly required"],
)
def test_a_break_is_seen(today, harm):
    harmed = copy.deepcopy(today)
    harm(harmed, harmed["components"]["schemas"])
    assert breaks(today, harmed)
