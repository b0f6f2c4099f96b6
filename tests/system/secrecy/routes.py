"""Every address of the site, from its URL configuration, so that a new one cannot be forgotten."""

import re
from fnmatch import fnmatch
from itertools import product

from django.urls import URLResolver, get_resolver

# By name, with the reason that the secrecy test leaves it out.
EXEMPT = {
    "admin:app_list": "lists the admin's models, and no row",
    "admin:view_on_site": "redirects to a row's own page",
    "admin:catch_all_view": "a 404",
    "admin:*_add": "refused to everyone",
    "admin:*_delete": "refused to everyone",
    "admin:*_history": "lists what moderators did",
    "admin:jsi18n": "Django's own words",
    "static": "serves files of the package",
    "api:openapi-*": "describes the API, and reads no row",
    "*puzzle*": "shows positions that ship in the package",
    "lesson*": "shows positions that are written in the code",
    "continue_here": "needs a secret link, and shows a name and counts",
    "reset_password": "needs a signed token, and shows a form",
}
# These are read like the others, but not pressed: each ends a credential or a run.
NOT_PRESSED = {"logout", "delete_account", "api:delete", "api:finish", "sign_out"}
# The fragments that a page serves at its own address.
QUERIES = {
    "table": ["?parts", "?whole", "?playback=50", "?against=dragon", "?against={object_id}"],
    "practice": ["?duel={object_id}&move=50"],
    "practice_debrief": ["?duel={object_id}&cells=a1b1c1d1e1a1b1c1d1e1a1b1c1d1e1a1"],
}
_PARAMETER = re.compile(r"<(?:\w+:)?(\w+)>")


def patterns(resolver=None, prefix="", namespace=""):
    """Each route's name, and its path with a {blank} for each parameter."""
    for found in (resolver or get_resolver()).url_patterns:
        path = prefix + _PARAMETER.sub(r"{\1}", str(found.pattern))
        if isinstance(found, URLResolver):
            yield from patterns(
                found, path, f"{found.namespace}:" if found.namespace else namespace
            )
        else:
            yield namespace + (found.name or found.callback.__name__), f"/{path}"


def addresses(values, leave_out=()):
    """`values` lists what to try for each parameter."""
    for name, path in patterns():
        if any(fnmatch(name, exempt) for exempt in EXEMPT) or name in leave_out:
            continue
        for whole in [path, *(path + query for query in QUERIES.get(name, []))]:
            blanks = sorted(set(re.findall(r"{(\w+)}", whole)))
            unknown = [blank for blank in blanks if blank not in values]
            assert not unknown, f"give the secrecy test a value for {unknown}, or exempt {name}"
            assert "(" not in whole, f"{name} is a regular expression: exempt it by name"
            for chosen in product(*(values[blank] for blank in blanks)):
                yield whole.format(**dict(zip(blanks, chosen, strict=True)))
