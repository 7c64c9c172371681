import re
import textwrap
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hansard.parliaments import find_profile
from hansard.readers.dates import printed_date
from hansard.readers.printed.html import read_front, read_paragraphs
from hansard.record.paragraph import ASIDE, BOLD, CENTRED, CUT_OFF, ITALIC
from hansard.record.words import count_words


def texts(html):
    return [paragraph.text for paragraph in read_paragraphs(html)]


def report(html):
    return [paragraph.text for paragraph in read_paragraphs(html) if not paragraph.style & ASIDE]


SAID = [
    "Ms Pell: The dredger is on its last legs, and the harbour silts up a little more each winter.",
    "Mr Abara: A new one has been ordered, and we are told to expect it before the herring come.",
    "Ms Pell: We were told as much last year, and the herring came and went without it.",
]
SPEECHES = [f"<p><b>{text.replace(':', ':</b>')}</p>" for text in SAID]
DEBATE = "".join(SPEECHES)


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


def test_a_class_gives_type_through_the_pages_own_sheet():
    label, heading, plain = read_paragraphs(
        """<style><!-- .turn .who, #x {font: bold 10pt serif} p.head {text-align: center; font-size: 20px;
        text-transform: uppercase; font-style: italic} .who:hover {display: none} @media print {.head {display: none}}
        --></style><p class="turn"><span class="who">N. Pell:</span> Yes.</p><p class="head">Tolls</p>
        <p style="margin-left: .5in"><span class="who">Not</span> in a turn</p>"""
    )
    assert (label.lead, label.face, label.runs[0].face) == ("N. Pell:", "turn", "who")
    assert (heading.text, heading.style, heading.size) == ("TOLLS", CENTRED | ITALIC, 15)
    assert (plain.lead, plain.indent) == ("", 36)


def test_a_class_that_names_a_type_gives_it_without_a_sheet():
    assert read_paragraphs('<p><span class="Bold">Ms Pell:</span> Yes.</p>')[0].lead == "Ms Pell:"


def test_normal_weight_inside_bold_ends_the_lead():
    (paragraph,) = read_paragraphs('<p><b>Ms Pell: <span style="font-weight:normal">Yes.</span></b></p>')
    assert paragraph.lead == "Ms Pell:"


@pytest.mark.parametrize(
    "extra",
    [
        "<p hidden>An older draft.</p>",
        f'<div style="display: none">{DEBATE}</div>',
        '<style>.off {position: absolute; left: -9999px}</style><p class="off">Start of item</p>',
        '<div role="dialog"><p>Sign up for our letter.</p></div>',
        '<div class="x"><p>We use cookies to count our visitors.</p></div>',
        '<p><a href="/s">Share this speech</a></p>',
        "<footer><p>Parliament House, Fenby.</p></footer>",
        "<h2>Members</h2><table>" + "<tr><td>Abara, Colin<td>Westry" * 15 + "</table>",
    ],
)
def test_what_is_hidden_or_the_sites_is_set_aside(extra):
    assert report(DEBATE + extra) == SAID


def test_hidden_words_inside_a_speech_are_dropped():
    assert texts('<p>I <span class="sr-only">(opens a window) </span>agree. <a href="/7">¶</a></p>') == ["I agree."]


@pytest.mark.parametrize("around", ["<div hidden>{}</div>", "<aside>{}</aside>", '<body style="display:none">{}'])
def test_a_report_that_is_folded_away_is_read(around):
    assert report(around.format(DEBATE)) == SAID


def test_a_bar_of_links_beside_each_speech_is_set_aside_and_a_linked_label_is_not():
    turn = """<div class="a"><a href="/m"><div class="b">Nora Pell</div></a></div><div class="c"><p>Pass on no. {0}:</p>
        <div><a href="/t/{0}">Pigeon</a></div><div><a href="/f/{0}">Wire</a></div></div><p>Point {0}.</p>"""
    assert report("".join(map(turn.format, "123"))) == [text for at in "123" for text in ("Nora Pell", f"Point {at}.")]


def test_the_report_ends_with_its_box_unless_a_stray_tag_closed_that():
    box = f'<div id="text">{DEBATE * 9}</div>'
    assert report(f'{box}<div id="more"><p>Visit the gift shop.</p></div>') == SAID * 9
    assert report(f'{box}<div id="more">{SPEECHES[0]}</div>') == [*SAID * 9, SAID[0]]
    assert report(f"{box}<p>And so I end.</p>")[-1] == "And so I end."


def test_a_closing_vote_list_is_kept():
    assert len(report(DEBATE + "<p>Members voting: Ayes</p><ul>" + "<li>Abara, Colin" * 30)) == 34


@pytest.mark.parametrize("later", ["", "<!-- a --><script>x</script><nav></nav><style></style><a href='y'></a>"])
@pytest.mark.parametrize(
    "opening",
    ["<!-- ", '<a href="x>', "<a href='x>", "<style>p {}", "<script>", "<title>", "<textarea>", "<iframe src=x>",
     "<nav>", "<footer>", "<button>", "<select>", "<del>", "<svg>", "<template>", "<xml>", "<div hidden>"],
)  # fmt: skip
def test_no_speech_is_lost_to_what_is_never_closed(opening, later):
    assert report(SPEECHES[0] + opening + "".join(SPEECHES[1:]) + later) == SAID


@pytest.mark.parametrize(
    ("end", "cut"),
    [("<p>I can cou", True), ("<p>I can.", True), ("<p>I can.</p><p cla", True), ("<p>I can</p>", False),
     ("</div></body></html>0.2 s", False), ("<script>var a", False)],
)  # fmt: skip
def test_a_page_that_stops_inside_a_paragraph_is_cut_off(end, cut):
    assert bool(read_paragraphs(f"<body><div>{DEBATE}{end}")[-1].style & CUT_OFF) == cut


@pytest.mark.parametrize(("around", "end"), [("<p>{}</p>", "<br>\n"), ("<pre>{}</pre>", "\n")])
def test_lines_broken_at_a_fixed_width_are_rejoined(around, end):
    lines = [line for text in SAID * 2 for line in textwrap.wrap(text, 40)]
    page = around.format(end.join(re.sub(r"^(M\w+ \w+:)", r"<b>\1</b>", line) for line in lines))
    assert [(one.text, one.lead) for one in read_paragraphs(page)] == [(x, x[: x.index(":") + 1]) for x in SAID * 2]


@pytest.mark.parametrize(
    ("head", "day"),
    [
        ('<meta name="DC.date" content="1998-05-06T09:00"><title>Debates for 5 May 1998</title>', 5),
        ('<meta name="DC.date" content="1998-05-06T09:00">', 6),
        ('<meta name="last-modified" content="1998-05-06"><div role="banner">Thursday, 7 May 1998</div>', None),
        ("<ul>" + "<li><a href=/>Home</a>" * 250 + "</ul><p>Friday, 8 May 1998</p>", 8),
    ],
)
def test_a_pages_front_gives_its_date(head, day):
    assert printed_date(read_front(head + DEBATE), find_profile("generic")) == (day and date(1998, 5, day))


def test_where_no_tag_sets_out_lines_the_line_breaks_do():
    assert texts("<b>Pier Lamps</b>\n\n" + "\n".join(SAID)) == ["Pier Lamps", *SAID]
