"""Update and compile each language's catalog, with no gettext: `python -m tools.messages`.

Given a language's code, such as `de` or `pt-br`, it starts that language's catalog too.
"""

import io
import sys
from datetime import UTC, datetime
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po
from django.conf import settings
from django.utils.translation import to_locale
from django.utils.translation.template import templatize

ROOT = Path(__file__).parents[1]
LOCALES = ROOT / "solitaire_poker/locale"
SOURCES = ("games", "lobby", "solitaire_poker", "templates")
# Our own header, since Babel's names people and addresses that do not exist.
HEADER = r"""msgid ""
msgstr ""
"Project-Id-Version: Solitaire Poker\n"
"Language: {locale}\n"
"Plural-Forms: {plural}\n"
"Content-Type: text/plain; charset=utf-8\n"

"""
KEYWORDS = DEFAULT_KEYWORDS | {
    "gettext_lazy": None,
    "gettext_noop": None,
    "ngettext_lazy": (1, 2),
    "pgettext_lazy": ((1, "c"), 2),
}


def locales():
    return sorted(file.parents[1].name for file in LOCALES.glob("*/LC_MESSAGES/django.po"))


def po_file(locale):
    return LOCALES / locale / "LC_MESSAGES/django.po"


def in_the_sources():
    if not settings.configured:
        settings.configure()
    found = Catalog()
    for file in sorted(file for folder in SOURCES for file in (ROOT / folder).rglob("*")):
        if file.suffix not in (".py", ".html", ".txt", ".svg"):
            continue
        code = file.read_text()
        if file.suffix != ".py":
            # Its output is indented as the template is, which Python's tokenizer refuses.
            code = "\n".join(line.lstrip() for line in templatize(code).splitlines())
        for __, text, __, context in extract("python", io.BytesIO(code.encode()), KEYWORDS):
            found.add(text, context=context)
    return found


def updated(locale):
    """The stored catalog, holding exactly the strings that the sources hold now."""
    stored = po_file(locale).read_bytes() if po_file(locale).exists() else b""
    catalog = read_po(io.BytesIO(stored), locale=locale)
    catalog.update(in_the_sources(), no_fuzzy_matching=True, update_creation_date=False)
    return catalog


def save(locale, catalog):
    options = {"no_location": True, "ignore_obsolete": True, "omit_header": True}
    write_po(body := io.BytesIO(), catalog, width=100, **options)
    po_file(locale).parent.mkdir(parents=True, exist_ok=True)
    header = HEADER.format(locale=locale, plural=catalog.plural_forms)
    po_file(locale).write_bytes(header.encode() + body.getvalue())
    po_file(locale).with_suffix(".mo").write_bytes(compiled(catalog))


def faults(catalog):
    for message in catalog:
        strings = message.string if message.pluralizable else [message.string]
        if message.id and (message.fuzzy or not all(strings)):
            yield f"untranslated: {message.id!r}"
        elif message.id:
            yield from (f"{error}: {message.id!r}" for error in message.check(catalog))


def compiled(catalog):
    # With today's date in it, every run would change the file.
    catalog.creation_date = datetime(2000, 1, 1, tzinfo=UTC)
    write_mo(mo := io.BytesIO(), catalog)
    return mo.getvalue()


def main(new_languages):
    found = []
    for locale in sorted({*locales(), *map(to_locale, new_languages)}):
        save(locale, catalog := updated(locale))
        found += (f"{locale}: {fault}" for fault in faults(catalog))
    return "\n".join(found) or 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
