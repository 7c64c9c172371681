"""What HTML's tags and attributes say about how text is set."""

import re
from functools import lru_cache

from hansard.record.paragraph import ASIDE, BOLD, CENTRED, FIRST_FREE_BIT, ITALIC, LISTED, heading_style

HIDDEN, PREFORMATTED, BLOCK, TABULAR = (FIRST_FREE_BIT << n for n in range(4))

_BLOCKS = "address article blockquote body br caption dd details div dl dt fieldset figcaption figure form hr html"
TAGS = {
    **dict.fromkeys(f"{_BLOCKS} header legend main ol p section summary ul".split(), BLOCK),
    **dict.fromkeys(("table", "tr", "td", "th"), BLOCK | TABULAR),
    **{f"h{level}": BLOCK | heading_style(level) for level in range(1, 7)},
    **dict.fromkeys(("nav", "footer", "button", "select", "title"), BLOCK | ASIDE),
    **dict.fromkeys(("script", "style", "template", "xml", "svg", "iframe", "del"), HIDDEN),
    **dict.fromkeys(("b", "strong"), BOLD),
    **dict.fromkeys(("i", "em"), ITALIC),
    "center": BLOCK | CENTRED,
    "li": BLOCK | LISTED,
    "pre": BLOCK | PREFORMATTED,
}
_STYLES = {
    BOLD: re.compile(r"(?<![\w-])font-weight\s*:\s*(?:bold|[6-9]00)", re.I),
    ITALIC: re.compile(r"(?<![\w-])font-style\s*:\s*italic", re.I),
    CENTRED: re.compile(r"text-align\s*:\s*center", re.I),
}
BLOCK_TAGS = frozenset(tag for tag, flags in TAGS.items() if flags & BLOCK)


@lru_cache(maxsize=512)
def declared_style(css: str | None, align: str | None) -> int:
    declared = sum(flag for flag, pattern in _STYLES.items() if css and pattern.search(css))
    return declared | CENTRED if align and align.lower() == "center" else declared
