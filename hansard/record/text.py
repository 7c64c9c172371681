"""Bytes become text."""

# Never fetched. Where nothing is declared and the bytes are not UTF-8, its domain makes Windows-1252 the likeliest.
_WESTERN_SITE = "https://example.co.uk/"
# A browser looks no further than this for a page's declaration.
_PAST_DECLARATIONS = b"<body>" + b" " * 1024


def decode(content: bytes, content_type: str | None = None) -> str:
    """A file's text, as a browser reads it. `content_type` is the HTTP header that it was served with."""
    from w3lib.encoding import html_to_unicode

    return html_to_unicode(content_type, content, url=_WESTERN_SITE)[1]


def decode_record(content: bytes) -> str:
    """A scraped record's text. The charset that a page inside it declares is that of bytes which are long gone."""
    return decode(_PAST_DECLARATIONS + content)[len(_PAST_DECLARATIONS) :]
