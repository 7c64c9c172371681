"""What HTML's tags and attributes say about how text is set."""

import re
from functools import lru_cache

# How text is set. Plain integers, since enum flags are slow and these are tested for every tag.
BOLD, ITALIC, LINK, CENTRED, LISTED, ASIDE, HIDDEN, PREFORMATTED, BLOCK, TABULAR = (1 << n for n in range(10))
_HEADING_SHIFT = 10  # the bits from here up stand for h1 to h6
HEADING = 0b111111 << _HEADING_SHIFT

_BLOCKS = "address article blockquote body br caption dd details div dl dt fieldset figcaption figure form hr html"
TAGS = {
    **dict.fromkeys(f"{_BLOCKS} header legend main ol p section summary ul".split(), BLOCK),
    **dict.fromkeys(("table", "tr", "td", "th"), BLOCK | TABULAR),
    **{f"h{level + 1}": BLOCK | BOLD | 1 << _HEADING_SHIFT + level for level in range(6)},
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


def heading_level(style: int) -> int:
    """1 to 6 in a heading tag, else 0."""
    return (style >> _HEADING_SHIFT).bit_length()
