"""An invented sitting as plain text, saved in many ways."""

import random
import textwrap
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hansard.readers.printed.text import FORMAT, read_text
from hansard.record.paragraph import ASIDE

WORDS = "the lamps along north pier have been dark since storm and boats that come in at night cannot find steps"
LABELS = [
    "THE SPEAKER:",
    "Mr. Tarn:",
    "The Minister for Harbours, Lights, Ferries and Inland Waterways (Hon. Una Lock):",
]
_pick = random.Random(1)
SITTING = [
    f"{LABELS[turn % 3]} {' '.join(_pick.choices(WORDS.split(), k=_pick.randint(2, 120))).capitalize()}."
    for turn in range(60)
]


def texts(text):
    return [one.text for one in read_text(text) if not one.style & ASIDE]


def wrapped(between="\n", width=66, **options):
    return between.join(textwrap.fill(paragraph, width, **options) for paragraph in SITTING)


def paged(lines, feed):
    pages = [lines[at : at + 40] for at in range(0, len(lines), 40)]
    heads = [f"5 June 2012    DEBATES    {n}" if n % 2 else f"{n}    DEBATES    5 June 2012" for n in range(1, 99)]
    return feed.join("\n".join([head, "", *page, "", ""]) for head, page in zip(heads, pages, strict=False))


def in_two_columns():
    lines = wrapped(width=44, initial_indent="  ").splitlines()
    lines += [""] * (-len(lines) % 80)
    return [f"{lines[top + at]:50}{lines[top + at + 40]}" for top in range(0, len(lines), 80) for at in range(40)]


SAVED = {
    "a paragraph a line": "\n".join(SITTING),
    "wrapped": wrapped(),
    "blank lines": wrapped("\n\n"),
    "wrapped in part": "\r".join(one if at % 4 else textwrap.fill(one, 50) for at, one in enumerate(SITTING)),
    "Windows": wrapped("\n\n").replace("\n", "\r\n"),
    "indented": wrapped(initial_indent="\t"),
    "hanging": wrapped(subsequent_indent="    "),
    "double-spaced": wrapped(initial_indent="    ").replace("\n", "\n\n"),
    "form feeds": paged(wrapped("\n\n").splitlines(), "\f"),
    "headers alone": paged(wrapped().splitlines(), ""),
    "numbered lines": paged([f"{at % 40 + 1:2}   {one}" for at, one in enumerate(wrapped().splitlines())], "\f"),
    "two columns": paged(in_two_columns(), "\f"),
}


@pytest.mark.parametrize("way", SAVED)
def test_the_paragraphs_are_the_same_however_it_was_saved(way):
    assert texts(SAVED[way]) == SITTING


def test_a_running_header_is_kept_aside():
    first = read_text(SAVED["headers alone"])[0]
    assert (first.text, first.style) == ("5 June 2012 DEBATES 1", ASIDE)


def test_a_line_that_opens_each_petition_is_no_header():
    opening = "Ms. Nora Pell: “To the Legislative Assembly of Fenby:"
    prayer = "“Whereas the lamps on the pier have all been dark since the spring, we ask that they be lit.” " * 9
    text = "".join(f"Harbour {topic}\n{opening}\n{prayer}\n" for topic in "dues lamps walls piers tolls boats".split())
    assert [one.text for one in read_text(text) if not one.style & ASIDE].count(opening) == 6


def test_a_stray_nul_does_not_make_it_a_page():
    text = "\n".join(SITTING).replace("pier ", "pier\0 ", 1)
    assert FORMAT.recognises(text.encode()) and texts(text) == SITTING


def test_labels_above_their_speeches_keep_their_lines():
    lines = ["4. Pier Lamps", "4.1 Senator C.D. Orrin:", WORDS.capitalize(), "The Bailiff", "Thank you.", "[9:30]"]
    assert texts("\n".join(lines)) == lines


def test_tags_of_a_files_own_are_not_words():
    text = "DEBATES\r" + "".join(f"<Turn>{one}</Turn>\r<i>Applause</i>\r" for one in SITTING[:3])
    assert FORMAT.recognises(text.encode())
    assert texts(text)[1::2] == SITTING[:3]


def test_tabs_part_the_columns_of_a_vote_list():
    read = read_text("POUR: 1\tCONTRE: 2\nSenator C.D. Orrin\tDeputy E.F. Gorn\n\tDeputy A. Pell\nThe Bailiff:")
    assert [one.cell for one in read] == [(1, 0), (1, 1), (2, 0), (2, 1), (3, 1), None]


@pytest.mark.parametrize(
    "text", ["Mr. Tarn: If x <a year, [b] &amp; y> z.", "Write to <ivo@example.org>.", "A <b> tag."]
)
def test_brackets_are_only_characters(text):
    assert FORMAT.recognises(text.encode())
    assert texts(text) == [text]


@pytest.mark.parametrize(
    "page", ["<p>Order.", "<b>Mr. Tarn:</b> Yes.<br>", "Mr. Tarn: Yes.<br>No.", "\n<!doctype html>"]
)
def test_a_fragment_of_a_page_is_not_text(page):
    assert not FORMAT.recognises(page.encode())


SCRAPS = [*LABELS, WORDS, WORDS, "\n", "\n", "\n\n", "\t", "      ", "(", ")", "[", "-\n", "AYES", "1.", ".", "—"]


@settings(max_examples=150, derandomize=True)
@given(st.lists(st.sampled_from(SCRAPS), max_size=60).map(" ".join))
def test_no_letter_is_lost_or_repeated(text):
    def letters(text):
        return Counter(filter(str.isalpha, text))

    assert letters("".join(one.text for one in read_text(text))) == letters(text)


def test_line_numbers_are_dropped_though_a_word_overflows_into_their_margin():
    lines = [line for text in SITTING[:12] for line in textwrap.wrap(text, 60, initial_indent=" " * 8)]
    numbered = [f"{at % 25 + 1:6}    {line}" for at, line in enumerate(lines)]
    numbered[30] = "\n".join(numbered[30].rsplit(" ", 1))
    assert Counter(" ".join(texts("\n".join(numbered))).split()) == Counter(" ".join(SITTING[:12]).split())
