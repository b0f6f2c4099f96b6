"""Update and compile the French catalogs, with no gettext: `python -m tools.messages`."""

import io
import sys
from collections import defaultdict
from datetime import UTC, datetime
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po
from django.conf import settings
from django.utils.translation.template import templatize

ROOT = Path(__file__).parents[1]
# A feature's catalog is in its own `locale` folder. It covers the feature's Python, and the
# folder of templates that bears its name. The rest falls to these.
FALLBACKS = {
    "solitaire_poker": ["solitaire_poker", "templates"],
    "games": ["games"],
    "games/pages": ["games/templatetags", "templates/table"],
    "lobby": ["lobby", "templates/common"],
}
FEATURES = [
    f"{app}/{locale.parent.name}"
    for app in ("games", "lobby")
    for locale in sorted((ROOT / app).glob("*/locale"))
]
CATALOGS = {folder: [folder, f"templates/{Path(folder).name}"] for folder in FEATURES}
CATALOGS |= {folder: CATALOGS.get(folder, []) + rest for folder, rest in FALLBACKS.items()}
HEADER = r"""msgid ""
msgstr ""
"Project-Id-Version: Solitaire Poker\n"
"Language: fr\n"
"Plural-Forms: nplurals=2; plural=(n > 1);\n"
"Content-Type: text/plain; charset=utf-8\n"

"""
KEYWORDS = DEFAULT_KEYWORDS | {
    "gettext_lazy": None,
    "gettext_noop": None,
    "ngettext_lazy": (1, 2),
    "pgettext_lazy": ((1, "c"), 2),
}


def po_file(folder):
    return ROOT / folder / "locale/fr/LC_MESSAGES/django.po"


def sources(folder):
    owners = {ROOT / source: owner for owner, sources in CATALOGS.items() for source in sources}
    for source in CATALOGS[folder]:
        for file in sorted((ROOT / source).rglob("*")):
            owner = next(owners[parent] for parent in file.parents if parent in owners)
            if file.suffix in (".py", ".html", ".txt", ".svg") and owner == folder:
                yield file


def stored(folder):
    if not po_file(folder).exists():
        return read_po(io.StringIO(HEADER), locale="fr")
    with po_file(folder).open("rb") as file:
        return read_po(file, locale="fr")


def updated(folder):
    """The stored catalog, holding exactly the strings that the sources hold now."""
    if not settings.configured:
        settings.configure()
    found = Catalog()
    for file in sources(folder):
        code = file.read_text()
        if file.suffix != ".py":
            # Its output is indented as the template is, which Python's tokenizer refuses.
            code = "\n".join(line.lstrip() for line in templatize(code).splitlines())
        for __, text, __, context in extract("python", io.BytesIO(code.encode()), KEYWORDS):
            found.add(text, context=context)
    catalog = stored(folder)
    catalog.update(found, no_fuzzy_matching=True, update_creation_date=False)
    return catalog


def save(folder, catalog):
    """With our own header: Babel's names people and addresses that do not exist."""
    options = {"no_location": True, "ignore_obsolete": True, "omit_header": True}
    write_po(body := io.BytesIO(), catalog, width=100, **options)
    po_file(folder).parent.mkdir(parents=True, exist_ok=True)
    po_file(folder).write_bytes(HEADER.encode() + body.getvalue())


def translations():
    """Every French text, by context and English text. Django merges all catalogs into one."""
    found = defaultdict(set)
    for folder in CATALOGS:
        for message in stored(folder):
            if message.id and message.string and all(message.string):
                found[message.context, message.id].add(message.string)
    return found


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


def main():
    found, known = [], translations()
    for folder in sys.argv[1:] or CATALOGS:
        catalog = updated(folder)
        for message in catalog:
            texts = known.get((message.context, message.id))
            if texts and not any(message.string or ()):
                message.string = min(texts)
        save(folder, catalog)
        po_file(folder).with_suffix(".mo").write_bytes(compiled(stored(folder)))
        found += faults(catalog)
    return "\n".join(found) or 0


if __name__ == "__main__":
    sys.exit(main())
