import gettext
import io
import re
from contextlib import closing

import pytest
from django.utils.translation import to_locale

from tests.support.browsers import http_session
from tests.support.site import Site
from tools import messages


def strings(mo):
    return {key: text for key, text in gettext.GNUTranslations(mo)._catalog.items() if key}


def test_each_language_has_one_catalog(settings):
    offered = {to_locale(code) for code, __ in settings.LANGUAGES} - {settings.LANGUAGE_CODE}
    assert set(messages.locales()) == offered
    assert not [file for top in ("games", "lobby") for file in (messages.ROOT / top).rglob("*.po")]


@pytest.mark.parametrize("locale", messages.locales())
def test_every_string_is_translated_and_compiled(locale):
    catalog = messages.updated(locale)
    assert list(messages.faults(catalog)) == [], "translate these, then run `make messages`"
    with messages.po_file(locale).with_suffix(".mo").open("rb") as shipped:
        assert strings(shipped) == strings(io.BytesIO(messages.compiled(catalog)))


@pytest.mark.slow
def test_a_third_language_is_a_catalog_and_a_line_of_settings(tmp_path, monkeypatch):
    monkeypatch.setattr(messages, "LOCALES", tmp_path / "locale")
    for message in (catalog := messages.updated("de")):
        if message.pluralizable:
            message.string = tuple(f"Ü{text}" for text in message.id)
        elif message.id:
            message.string = f"Ü{message.id}"
    messages.save("de", catalog)
    (tmp_path / "in_german.py").write_text(
        "from tests.support.server_settings import *\n"
        "LANGUAGES += [('de', 'Deutsch')]\n"
        # Only because a test cannot put its catalog beside the French one.
        f"LOCALE_PATHS = [{str(messages.LOCALES)!r}]\n"
    )
    site = Site(tmp_path)
    site.environment["DJANGO_SETTINGS_MODULE"] = "in_german"
    with site, closing(http_session(site, (olga := site.player("olga")).name)) as browser:

        def post(path, **fields):
            fields["csrfmiddlewaretoken"] = browser.cookies["csrftoken"]
            assert browser.post(path, data=fields).status_code == 302

        site.command("moderator", "olga", check=True)
        post("/admin/lobby/announcement/add/", text="Hello", text_de="Hallo", until="2099-01-01")
        assert ">Deutsch</button>" in browser.get("/").text
        post("/i18n/setlang/", language="de")
        lobby = browser.get("/").text
        assert all(text in lobby for text in ('<html lang="de"', "ÜPlay now", ">Hallo<"))
        assert ">Hello<" in site.http.get("/", headers={"Accept-Language": "fr"}).text
        assert "Hallo</textarea>" in browser.get("/admin/lobby/announcement/1/change/").text
        assert browser.get("/api/v1/players/nobody").json()["message"].startswith("ÜNo player")
        assert browser.get("/manifest.webmanifest").json()["description"].startswith("Ü")
        cup = f"/tournaments/{olga.post('/tournaments', name='Cup')['id']}/standings"
        assert "standings.csv?language=de" in browser.get(f"{cup}/").text
        assert site.http.get(f"/api/v1{cup}.csv?language=de").text.count(";Ü") > 1
        guest = site.http.post("/api/v1/guests", headers={"Accept-Language": "de"})
        assert guest.json()["name"].startswith("guest-")
    assert "Traceback" not in site.log


def test_templates_have_no_inline_script_or_style():
    inline = re.compile(r"<script(?![^>]*(\ssrc=|application/json))|<style|\sstyle=|\son[a-z]+=")
    templates = list((messages.ROOT / "templates").rglob("*.html"))
    assert templates
    # The offline page can fetch nothing, and its own policy allows its style and script by hash.
    assert [file.name for file in templates if inline.search(file.read_text())] == ["offline.html"]
