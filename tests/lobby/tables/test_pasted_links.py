import pytest


@pytest.mark.parametrize(
    ("pasted", "meant"),
    [
        ("/duels/abcdefgh/).", "/duels/abcdefgh/"),
        ("/duels/abcdefgh,", "/duels/abcdefgh/"),
        ("/duels/abcdefgh/)./", "/duels/abcdefgh/"),
        ("/players/Hélène_/%C2%A0»", "/players/H%C3%A9l%C3%A8ne_/"),
        ("/daily/!", "/daily/"),
        ("/.", "/"),
        ("/practice/?seed=ab).", "?seed=ab"),
    ],
)
def test_a_link_pasted_with_punctuation_leads_to_its_page(client, db, pasted, meant):
    assert client.get(pasted).url == meant


@pytest.mark.parametrize("path", ["/nowhere/).", "/api/v1/tables.", "/%2Felsewhere.example/)."])
def test_what_is_no_page_stays_a_404(client, db, path):
    assert client.get(path).status_code == 404


def test_free_text_is_left_alone(client, db):
    assert client.get("/players/?name=who?").status_code == 200


@pytest.mark.parametrize("query", ["duel=k3Vq9xTz&seat=0&move=17", "step=3", "month=2027-01"])
def test_a_place_in_a_page_loses_its_punctuation(db, client, query):
    assert client.get(f"/practice/?{query}).").url == f"?{query}"
