"""An invented sitting whose lines are broken at a fixed width, with nothing between its paragraphs."""

import random
import textwrap

import pytest

from hansard.readers.printed.html import read_paragraphs
from hansard.readers.printed.text import read_text
from hansard.record.paragraph import ASIDE

WORDS = "the lamps along north pier have been dark since storm and boats that come in at night cannot find steps"
NAMES = ("ASH", "BIRCH", "COLE", "DANE")


def sitting(label):
    pick = random.Random(1)
    said = (" ".join(pick.choices(WORDS.split(), k=pick.randint(5, 90))).capitalize() for _ in range(80))
    return [f"{label.format(NAMES[turn % 4])} {words}." for turn, words in enumerate(said)]


def wrapped(paragraphs, **how):
    return [line for paragraph in paragraphs for line in textwrap.wrap(paragraph, 60, **how)]


def report(paragraphs):
    return [one.text for one in paragraphs if not one.style & ASIDE]


@pytest.mark.parametrize("label", ["Mr. {} of Fenby.", "HON. {}.-", "Mr IVO {} –", "MHE. IVO {} aliuliza:"])
def test_a_label_starts_a_paragraph_after_a_full_line(label):
    assert report(read_text("\n".join(wrapped(sitting(label))))) == sitting(label)


def test_a_new_speaker_is_parted_from_a_long_heading():
    heading, turn = "Lamps, Buoys, Ferries and Other Matters of the North Pier", "Mr. TARN: Thank you."
    assert report(read_text("\n".join([*wrapped(sitting("Mr. {}:")), heading, turn])))[-2:] == [heading, turn]


def test_an_interjection_in_brackets_stays_in_its_speech():
    turn = ["HON. ASH: The lamps along the north pier are all dark – [HON.", "MEMBERS: Shame.] – and stay so."]
    assert report(read_text("\n".join([*wrapped(sitting("HON. {}:")), *turn])))[-1] == " ".join(turn)


def test_each_indented_line_of_a_typescript_starts_a_paragraph():
    paragraphs = [
        *sitting("Mr. {}."),
        "Mr. ASH. The lamps along the north pier have all gone out.",
        "Mr. COLE. So I see it.",
    ]
    html = "<pre>{}</pre>".format("\n".join(wrapped(paragraphs, initial_indent="  ")))
    assert report(read_paragraphs(html)) == paragraphs


@pytest.mark.parametrize("form", ["<p>{}</p>", "{}<br>"])
def test_a_page_made_from_print_loses_its_running_heads(form):
    lines = wrapped(sitting("Mr. {}:"))
    for page, at in reversed(list(enumerate(range(0, len(lines), 40), 101))):
        lines.insert(at, f"Harbour Debates {page}")
    assert report(read_paragraphs("".join(map(form.format, lines)))) == sitting("Mr. {}:")


def test_a_fonts_name_may_say_that_it_is_bold():
    (paragraph,) = read_paragraphs('<p><span style="font-family: Times-BoldMT">Ash:</span> Yes.</p>')
    assert paragraph.lead == "Ash:"
