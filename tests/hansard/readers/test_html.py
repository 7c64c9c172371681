import pytest
from hypothesis import given
from hypothesis import strategies as st

from hansard.readers.printed.html import read_paragraphs
from hansard.record.paragraph import BOLD
from hansard.record.words import count_words


def texts(html):
    return [paragraph.text for paragraph in read_paragraphs(html)]


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ("<p>one<br>two</p>three", ["one", "two", "three"]),
        ("<p>light<span>house</span> <i>on</i> <i>fire</i></p>", ["lighthouse on fire"]),
        ("<p>a</p></body></html><p>b</p>", ["a", "b"]),
        ("<style>p{}</style><script>x()</script><!-- no --><p>a&nbsp; \n b</p>", ["a b"]),
        ("<p>sea\xadweed\u200b<del> and sand</del></p>", ["seaweed"]),
        ("<p>Conne\u0301table</p><p>ConnÃ©table said â€œnoâ€\x9d</p>", ["Connétable", "Connétable said “no”"]),
        ("<p>SÃO and château</p>", ["SÃO and château"]),
        ("plain text\n\nwith no tags", ["plain text", "with no tags"]),
        ("<pre>one\ntwo</pre>", ["one", "two"]),
        ('<meta charset="windows-1252"><p>é</p>', ["é"]),
    ],
)
def test_markup_becomes_paragraphs(html, expected):
    assert texts(html) == expected


def test_bold_is_found_in_tags_and_styles():
    whole, lead, plain = read_paragraphs(
        '<p>4. <span style="font-weight:700">A</span> <b>B</b></p><p><b>Name:</b> words</p>'
        '<p style="mso-bidi-font-weight:bold">C <b>D</b></p>'
    )
    assert whole.style & BOLD
    assert (lead.style & BOLD, lead.lead) == (0, "Name:")
    assert (plain.style & BOLD, plain.lead) == (0, "")


def test_cells_know_their_column():
    cells = read_paragraphs('<table><tr><td colspan="2">a</td><td></td><td><p>b</p></td></tr></table><p>c</p>')
    assert [paragraph.cell and paragraph.cell[1] for paragraph in cells] == [0, 3, None]


@pytest.mark.parametrize("tag", ["b", "div", "font", "table"])
def test_a_hundred_thousand_open_tags_lose_no_text(tag):
    html = f"<{tag}>word " * 100_000 + "</span>" * 20_000 + "<p>end"
    assert " ".join(texts(html)).split() == ["word"] * 100_000 + ["end"]


def test_entities_are_neither_fetched_nor_expanded(tmp_path):
    secret = tmp_path / "secret"
    secret.write_text("hidden")
    html = f'<!DOCTYPE html [<!ENTITY x SYSTEM "{secret.as_uri()}">]><p>&x;</p>'
    assert texts(html)[-1] == "&x;"


@given(st.lists(st.text("aé9—…_.£ǅ中", min_size=1, max_size=3)))
def test_a_word_is_a_run_with_a_letter_or_digit(runs):
    assert count_words(" ".join(runs)) == sum(any(letter.isalnum() for letter in run) for run in runs)
