"""What HTML's own tags and roles say about text."""

from hansard.record.paragraph import BOLD, CENTRED, FIRST_FREE_BIT, ITALIC, LISTED, heading_style

# Never text; text that a browser would not show; a link that does something rather than leading somewhere.
UNREAD, HIDDEN, CONTROL, PREFORMATTED, CAPITALS = (FIRST_FREE_BIT << n for n in range(5))

STYLES = {
    **{f"h{level}": heading_style(level) for level in range(1, 7)},
    **dict.fromkeys(("script", "style", "template", "xml", "svg", "iframe", "del", "noframes", "noembed"), UNREAD),
    **dict.fromkeys(("b", "strong"), BOLD),
    **dict.fromkeys(("i", "em"), ITALIC),
    "center": CENTRED,
    "li": LISTED,
    "pre": PREFORMATTED,
}
TABLE_PARTS = frozenset(("table", "tr", "td", "th"))
SITE_TAGS = frozenset(("nav", "footer", "aside", "button", "select", "textarea", "dialog", "noscript", "title"))
SITE_ROLES = frozenset(
    ("navigation", "banner", "contentinfo", "complementary", "search", "dialog", "alertdialog", "menu", "menubar",
     "toolbar", "tablist", "tooltip", "alert")
)  # fmt: skip
BOXES = SITE_TAGS | {"article", "details", "div", "dl", "form", "header", "main", "ol", "section", "table", "ul"}
_OTHER_BLOCKS = "address blockquote body br caption center dd dt fieldset figcaption figure hr html legend li p pre"
BLOCKS = BOXES | TABLE_PARTS | {*_OTHER_BLOCKS.split(), "summary", *(f"h{level}" for level in range(1, 7))}
# Classes that mean the same on any site. A saved page links to the sheet that defines them, and lacks it.
CLASSES = {
    **dict.fromkeys(("sr-only", "visually-hidden", "visuallyhidden", "screen-reader-text"), HIDDEN),
    **dict.fromkeys(("bold", "fw-bold", "font-bold", "font-weight-bold"), BOLD),
    **dict.fromkeys(("italic", "fst-italic", "font-italic"), ITALIC),
}
