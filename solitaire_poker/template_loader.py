"""Our templates, with the tags that take only literals rendered once for each language.

Most tags of a page are such: `{% translate "Start" %}`, `{% static "a.css" %}`, `{% icon "x" %}`.
They read nothing from the context, so what is kept can hold nothing about a player.
"""

from itertools import groupby
from typing import Any

from django.template import Context, Node, NodeList, Template
from django.template.base import FilterExpression, TextNode, Variable
from django.template.defaulttags import CommentNode, IfNode, LoadNode, URLNode
from django.template.library import SimpleNode
from django.template.loaders import app_directories, base, cached
from django.templatetags.i18n import BlockTranslateNode, TranslateNode
from django.templatetags.static import StaticNode
from django.utils.translation import get_language

from games.templatetags import cards, icons

# Tags whose output follows from their arguments and the language alone.
_PURE_TAGS = {icons.icon, cards.card, cards.card_sprite, cards.diagram, cards.hand}


class _Joining(base.Loader):
    def get_template(self, template_name: str, skip: Any = None) -> Template:
        template = super().get_template(template_name, skip)
        # Only ours: the admin's addresses depend on the request.
        if not isinstance(template.origin.loader, app_directories.Loader):
            _join_fixed(template.nodelist)
        return template


class Loader(cached.Loader, _Joining):
    """Django's cached loader, which asks `_Joining` for a template that it does not hold yet."""


class _Fixed(Node):
    child_nodelists = ()

    def __init__(self, nodes: NodeList) -> None:
        self._nodes, self._by_language = nodes, dict[str | None, str]()
        self.token, self.origin = nodes[0].token, nodes[0].origin

    def render(self, context: Context) -> str:
        if (language := get_language()) not in self._by_language:
            self._by_language[language] = self._nodes.render(context)
        return self._by_language[language]


def _join_fixed(nodes: NodeList) -> None:
    joined: list[Node] = []
    for fixed, group in groupby(nodes, _is_fixed):
        stretch = NodeList(group)
        if fixed and not all(isinstance(node, TextNode) for node in stretch):
            joined.append(_Fixed(stretch))
            continue
        joined += stretch
        for node in stretch:
            for inner in _branches(node):
                _join_fixed(inner)
    nodes[:] = joined


def _branches(node: Node) -> list[NodeList]:
    if isinstance(node, IfNode):
        return [branch for __, branch in node.conditions_nodelists]
    return [branch for name in node.child_nodelists if (branch := getattr(node, name, None))]


def _is_fixed(node: Any) -> bool:
    match node:
        case TextNode() | LoadNode() | CommentNode():
            return True
        case TranslateNode(asvar=None):
            return _are_literals(node.filter_expression, node.message_context)
        case BlockTranslateNode(asvar=None, counter=None):
            blanks = node.render_token_list(node.singular)[1]
            return not blanks and _are_literals(node.message_context)
        case StaticNode(varname=None):
            return _are_literals(node.path)
        case URLNode(asvar=None):
            return _are_literals(node.view_name, *node.args, *node.kwargs.values())
        case SimpleNode(target_var=None) if node.func in _PURE_TAGS:
            return _are_literals(*node.args, *node.kwargs.values())
    return False


def _are_literals(*arguments: FilterExpression | None) -> bool:
    return not any(
        each.filters or (isinstance(each.var, Variable) and each.var.lookups)
        for each in arguments
        if each
    )
