"""What a table's page shows with no script: a link's preview, its parts and its pictures."""

import re

import pytest

from games import rules
from games.pages.stage import EXAMPLES
from tests.support.bots import TOP_ROW
from tests.support.duels import begin, play, seated
from tests.support.site import ROOT


def test_a_link_unfurls_with_the_result_and_not_before(client, alice, bob):
    def unfurled():
        html = client.get(f"/duels/{duel_id}/").text
        return dict(re.findall(r'property="og:(\w+)" content="([^"]*)"', html))

    play(duel_id := seated(alice, bob), alice)
    assert unfurled()["description"] == "This duel is being played. Come and watch."
    play(duel_id, bob, ())
    link = unfurled()
    assert (link["title"], link["description"]) == ("alice vs bob", "alice wins, 170–0")
    assert client.get(link["image"])["Content-Type"] == "image/png"


def test_the_parts_of_a_page_keep_a_run_sealed(client, alice, bob):
    def parts():
        return re.sub(r'value="[^"]*"', "", client.get(f"/duels/{duel_id}/?parts").text)

    begin(duel_id := seated(alice, bob), alice, ())
    begin(duel_id, bob, ())
    before = parts()
    begin(duel_id, alice, TOP_ROW[:49])
    assert "alice" in before
    assert parts() == before


def test_the_pictured_hands_are_what_they_claim():
    assert {figure: rules.figure_of(cards.split()) for figure, cards in EXAMPLES.items()} == {
        figure: figure for figure in rules.Figure if figure.points
    }


@pytest.mark.parametrize(("name", "points"), [("double_clear", 180), ("intro", 720)])
def test_the_pictured_move_scores_what_it_claims(name, points):
    template = (ROOT / f"templates/table/{name}.html").read_text()
    cells = dict(zip(rules.CELLS, re.search(r'diagram "(.+?)"', template)[1].split(), strict=True))
    order = sorted((c for c in cells if cells[c][0] != "."), key=lambda c: "!" in cells[c])
    assert rules.score([cells[cell][:2] for cell in order], order) == points
