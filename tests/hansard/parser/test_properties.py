from collections import Counter
from datetime import date

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hansard.job.inputs import main_job
from hansard.job.steps import DayMapper
from hansard.parliaments import find_profile
from hansard.readers.day import read_day
from hansard.readers.printed.html import read_paragraphs
from hansard.readers.registry import Content, content_of
from hansard.record.words import count_words, tokens
from pipeline.context import Context
from tests.sittings import DEBATE, OPENING, page

PROFILES = {name: find_profile(name) for name in ("jersey", "generic", "singapore", "winnipeg")}
MEMBERS = st.sampled_from(
    ["Deputy A.B. Le Vesk of St. Ouen", "Senator C. de V. Orrin", "The Deputy of St. Ouen", "Deputy E.F. Gorn"]
)
PROSE = st.lists(
    st.sampled_from(
        [
            "The lamps are out.", "Will he act? [Laughter]", "Senator Orrin put it this way:", "[11:15]",
            "2.5 per cent was promised.", "3. We then turn to the drains.", "I said so of Tolls (P.3/2009)",
        ]
    ),
    max_size=3,
).map(lambda lines: ["I rise.", *lines, "That is all."])  # fmt: skip


@st.composite
def sittings(draw):
    lines = [OPENING, "#QUESTIONS", "#1. Written Questions"]
    for number in range(1, draw(st.integers(1, 3))):
        header = f"{draw(MEMBERS)} of the Minister for Piers regarding lamps:"
        lines += [f"#1.{number} {draw(st.sampled_from([header, header.upper()]))}", "#Question", "Why?", "#Answer"]
        lines += draw(PROSE)
    lines += ["#2. Oral Questions", f"#2.1 {draw(MEMBERS)} of the Chief Minister regarding tolls:", *draw(PROSE)]
    lines += [
        "#Senator H. Ives (The Chief Minister):",
        "No.",
        f"#2.1.1 {draw(MEMBERS)}:",
        "Why not?",
        "#PUBLIC BUSINESS",
    ]
    for item in range(3, draw(st.integers(4, 6))):
        lines.append(f"#{item}. {draw(st.sampled_from(['Tolls (P.9/2012)', 'Tribute to a pilot', 'Nets: sizes']))}")
        for number in range(1, draw(st.integers(2, 4))):
            lines += [f"#{item}.{number} {draw(MEMBERS)}{draw(st.sampled_from([':', ' :', '']))}", *draw(PROSE)]
            lines += draw(st.sampled_from([[], ["#The Bailiff:", "Order."], ["#LUNCHEON ADJOURNMENT", "[14:15]"]]))
        lines += draw(st.sampled_from([[], ["#POUR: 1", "Deputy E.F. Gorn (H)", "#CONTRE: 0", "#ABSTAIN: 0"]]))
    return "\n".join(lines)


def mapped(html, parliament="jersey"):
    mapper = DayMapper()
    mapper.context = Context(main_job(PROFILES[parliament]), "", None)
    mapper.setup()
    day = {"date": "2012-06-05", "transcripts": [("", content_of(html))]}
    return list(mapper.map(msgspec.json.encode(day).decode()))


@settings(max_examples=30)
@given(sittings())
def test_markup_makes_no_difference_to_a_sitting(lines):
    expected = mapped(page(lines))
    assert any(key[0] == "count" and key[2] == "Oral Questions" for key, _ in expected)
    for form in ("<p>{}</p>", "<div><span>{}</span></div>", "{}<br>"):
        for bold in (True, False):
            assert mapped(page(lines, bold, form)) == expected


SCRAPS = [
    "<p>", "</p>", "<b>", "</b>", "<i>", "<br>", "<h2>", "<h3>", "</h2>", "<li>", "<table><tr><td>", "<td>", "</table>",
    "<nav>", "<a href=x>", "</a>", "<pre>", "1.", "2.1", "2.1.1", ":", "(", ")", "[", "]", "[9:30]", "[Laughter]", "|",
    "\\", ".", "?", ",", "“", "”", "é", "POUR:", "CONTRE:", "3", "Ayes", "Nays", "Question", "Answer",
    "<p>The Roll was called.<p>", "<p>The House met at 9.<p>", "<p>Resolved,<p>", "<p>ADJOURNMENT<p>", "Mr. Ivo Tarn",
    "<p>2. Written Questions<p>", "<h2>Oral Questions</h2>", "Deputy A.B. Le Vesk", "The Deputy of Trinity", "I would",
    "The Bailiff", "The Speaker", "The Clerk", "of the Minister for Piers regarding", "asked the Minister", "moved",
    "(P.1/2012)", "(WQ.1/2012)", "Supplementary?", "The ayes are 1; the nays are 0.", "Pell, Nora", "Column: 3", "\n",
    "<p>3.1 Deputy E. Gorn of the Chief Minister regarding nets:<p>", "<p><b>Hon. Una Lock:</b>", "<p>The Bailiff:<p>",
]  # fmt: skip


@settings(max_examples=250)
@given(
    st.lists(st.sampled_from(SCRAPS) | st.text(max_size=4), max_size=40).map(" ".join), st.sampled_from(list(PROFILES))
)
def test_any_page_parses_and_every_word_has_a_kind(html, parliament):
    ((_, sitting),) = read_day([Content("html", html)], PROFILES[parliament], date(2012, 6, 5))

    def letters(texts):
        return Counter("".join(token for text in texts for token in tokens(text)))

    assert letters(span.text for span in sitting.verdicts) == letters(one.text for one in read_paragraphs(html))
    for kind, total in (("speech", sitting.words), ("unattributed", sitting.unattributed_words)):
        assert sum(count_words(span.text) for span in sitting.verdicts if span.kind == kind) == total
    assert mapped(html, parliament)


@pytest.mark.parametrize("parliament", ["jersey", "generic"])
@pytest.mark.parametrize("unit", ["word ", "No. The Bailiff: ", "a: ", "(A ", "[A ", "1.1 ", "Deputy A. of ", ". . "])
def test_a_megabyte_paragraph_loses_nothing(unit, parliament):
    long = unit * (1_000_000 // len(unit))
    html = page(DEBATE + "#The Bailiff:\n#Mr. Ivo Tarn:\nI begin.") + f"<p>{long}</p>"
    ((_, sitting),) = read_day([Content("html", html)], PROFILES[parliament], None)
    assert sum(count_words(span.text) for span in sitting.verdicts) >= count_words(long.strip())
