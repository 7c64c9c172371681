"""A page's own style sheets, as far as they give type by tag, class and id. Nothing is fetched."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any, NamedTuple

Declarations = dict[str, str]
Compound = frozenset[str]  # such as {"p", ".name"}: all that one element must be

_PROPERTIES = frozenset(
    ("font", "font-weight", "font-style", "font-size", "font-family", "text-align", "text-transform", "white-space",
     "margin-left", "display", "visibility", "clip", "left", "text-indent", "mso-hide")
)  # fmt: skip
_PLAIN_SELECTOR = re.compile(r"[\w.#\s>-]+")
_PART = re.compile(r"[.#]?[\w-]+")
_MOST_RULES = 200  # that are kept for one tag, class or id


class _Rule(NamedTuple):
    subject: Compound
    within: frozenset[Compound]
    specificity: tuple[int, int, int]
    declarations: Declarations


class Sheet:
    def __init__(self, sources: tuple[str, ...]) -> None:
        self.sources = sources
        self.rules = defaultdict[str, list[tuple[int, _Rule]]](list)
        self.ancestors = defaultdict[str, set[Compound]](set)
        self.ids: set[str] = set()
        for order, rule in enumerate(rule for css in sources for rule in _rules_in(css)):
            rules = self.rules[_rarest(rule.subject)]
            rules.append((order, rule))
            del rules[:-_MOST_RULES]
            for compound in rule.within:
                self.ancestors[_rarest(compound)].add(compound)
            self.ids.update(part[1:] for one in (rule.subject, *rule.within) for part in one if part[0] == "#")

    def declared(self, element: Compound, within: frozenset[Compound]) -> Declarations:
        fitting = [
            (rule.specificity, order, rule.declarations)
            for part in element
            for order, rule in self.rules.get(part, ())
            if rule.subject <= element and rule.within <= within
        ]
        return {name: value for *_, declarations in sorted(fitting) for name, value in declarations.items()}

    def as_ancestor(self, element: Compound) -> set[Compound]:
        """The conditions that this element meets for those inside it."""
        return {compound for part in element for compound in self.ancestors.get(part, ()) if compound <= element}


sheet_of = lru_cache(maxsize=64)(Sheet)


def _rarest(compound: Compound) -> str:
    return min(compound)  # "#" sorts before ".", and both before a tag


@lru_cache(maxsize=512)
def inline(css: str) -> Declarations:
    return _declarations(css)


@lru_cache(maxsize=64)
def _rules_in(css: str) -> list[_Rule]:
    import tinycss2

    try:
        return list(_rules(tinycss2.parse_stylesheet(css, skip_comments=True, skip_whitespace=True)))
    except RecursionError:
        return []


def _rules(nodes: Iterable[Any]) -> Iterator[_Rule]:
    import tinycss2

    for node in nodes:
        if node.type == "at-rule" and node.lower_at_keyword == "media" and node.content:
            if {"screen", "all"} & {medium.strip() for medium in tinycss2.serialize(node.prelude).lower().split(",")}:
                yield from _rules(tinycss2.parse_rule_list(node.content, skip_comments=True, skip_whitespace=True))
        elif node.type == "qualified-rule" and (declarations := _declarations(node.content)):
            for selector in filter(_PLAIN_SELECTOR.fullmatch, tinycss2.serialize(node.prelude).lower().split(",")):
                steps = [frozenset(parts) for step in re.split(r"[\s>]+", selector) if (parts := _PART.findall(step))]
                if steps:
                    specificity = (selector.count("#"), selector.count("."), len(steps))
                    yield _Rule(steps[-1], frozenset(steps[:-1]), specificity, declarations)


def _declarations(content: Any) -> Declarations:
    import tinycss2

    return {
        node.lower_name: " ".join(token.serialize() for token in node.value if _is_plain(token)).lower()
        for node in tinycss2.parse_blocks_contents(content)
        if node.type == "declaration" and node.lower_name in _PROPERTIES
    }


def _is_plain(token: Any) -> bool:
    return token.type in ("ident", "number", "dimension", "percentage")
