"""PDFs of an invented sitting, set in many ways."""

import io
import random
from xml.sax.saxutils import escape

import pytest
from reportlab import platypus
from reportlab.lib.pdfencrypt import StandardEncryption
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.pdfgen.canvas import Canvas

from hansard.readers.printed.pdf import read_pdf
from hansard.record.errors import Refused
from hansard.record.paragraph import ASIDE, BOLD, CENTRED, ITALIC

WORDS = "the lamps along north pier have been dark since storm and boats that come in at night cannot find steps"
LABELS = ["The Speaker:", "Mr. Ivo Tarn:", "The Minister for Harbours, Lights and Inland Waterways (Hon. Una Lock):"]
FULL = "The lamps along the north pier have been dark since the storm, and the boats that come in at night"


def sitting():
    """Pairs of a label, or "#" for a heading, and the words."""
    pick = random.Random(1)
    for turn in range(90):
        if turn % 15 == 0:
            yield "#", f"PIER LAMPS BILL {'ABCDEF'[turn // 15]}"
        yield LABELS[turn % 3], " ".join(pick.choices(WORDS.split(), k=pick.randint(2, 120))).capitalize() + "."


def typeset(columns=1, bold=True, margin=False, **style):
    def running(canvas, document):
        canvas.setFont("Times-Roman", 9)
        subject = ["Questions", "Lamps Bill", "Adjournment"][document.page // 2 % 3]
        canvas.drawString(50, 800, "5 June 2012" if document.page % 2 else subject)
        canvas.drawRightString(545, 800, str(700 + document.page))
        canvas.drawCentredString(300, 35, "Disclaimer: this copy is for information only.")

    width = (495 - 14 * (columns - 1)) / columns
    frames = [platypus.Frame(50 + at * (width + 14), 60, width, 725, 0, 0, 0, 0) for at in range(columns)]
    body = ParagraphStyle("body", fontName="Times-Roman", **style)
    story = []
    for label, words in sitting():
        name = f"<b>{escape(label)}</b>" if bold else escape(label)
        if label == "#":
            story.append(platypus.Paragraph(words, ParagraphStyle("head", body, alignment=1, firstLineIndent=0)))
        elif margin:
            row = [platypus.Paragraph(name, body), platypus.Paragraph(words, body)]
            story.append(platypus.Table([row], [130, 365], style=[("VALIGN", (0, 0), (-1, -1), "TOP")]))
        else:
            story.append(platypus.Paragraph(f"{name} {words}", body))
    file = io.BytesIO()
    platypus.BaseDocTemplate(file, pageTemplates=[platypus.PageTemplate(frames=frames, onPage=running)]).build(story)
    return file.getvalue()


def drawn(*pages, **options):
    """Each page is a function that draws, or a list of (x, y, text) with a font's name if it is not roman."""
    file = io.BytesIO()
    canvas = Canvas(file, **options)
    for page in pages:
        canvas.setFont("Times-Roman", 11)
        if callable(page):
            page(canvas)
        else:
            for x, y, text, *font in page:
                canvas.setFont(font[0] if font else "Times-Roman", 11)
                canvas.drawString(x, y, text)
        canvas.showPage()
    canvas.save()
    return file.getvalue()


def lines(*texts, x=50, top=760):
    return [(x, top - 13 * at, text) for at, text in enumerate(texts)]


def body(content):
    return [paragraph for paragraph in read_pdf(content) if not paragraph.style & ASIDE]


def texts(content):
    return [paragraph.text for paragraph in body(content)]


@pytest.mark.parametrize("bold", [True, False])
@pytest.mark.parametrize(
    "layout",
    [
        {},
        {"spaceAfter": 6},
        {"leading": 24, "firstLineIndent": 30},
        {"leftIndent": 30, "firstLineIndent": -30},
        {"columns": 2},
        {"columns": 2, "alignment": 4, "firstLineIndent": 12},
        {"columns": 3, "alignment": 4, "spaceAfter": 5},
    ],
    ids=str,
)
def test_each_printed_paragraph_is_one_paragraph(layout, bold):
    read = body(typeset(bold=bold, **layout))
    assert [one.text for one in read] == [f"{label} {words}".lstrip("# ") for label, words in sitting()]
    assert [one.lead for one in read] == [label if bold and label != "#" else "" for label, _ in sitting()]


def test_a_name_in_the_margin_comes_whole_before_its_speech():
    assert texts(typeset(margin=True)) == [text for turn in sitting() for text in turn if text != "#"]


def test_one_copy_of_each_running_line_comes_first():
    read = read_pdf(typeset(columns=2))
    aside = [one.text for one in read if one.style & ASIDE]
    assert aside == [one.text for one in read[: len(aside)]]
    assert [text for text in aside if "June" in text] == ["5 June 2012 701"]
    assert aside.count("Disclaimer: this copy is for information only.") == 1


@pytest.mark.parametrize("stamp", ["1/5/21, 4:59 AM", "05/01/2021, 04:59"])
def test_a_browsers_stamp_is_in_no_speech(stamp):
    pages = [[(50, 800, stamp), *lines(f"Mr {name}: Order.", FULL, f"are {name}’s.")] for name in ("Ash", "Roe", "Orr")]
    assert stamp not in " ".join(texts(drawn(*pages)))


def test_a_lone_page_from_a_browser_has_a_header_and_a_footer():
    margins = [(50, 800, "1/5/21, 4:59 AM"), (280, 800, "Questions"), (50, 30, "https://example.org"), (520, 30, "1/1")]
    assert texts(drawn([*margins, *lines("Mr Ash: Order.")])) == ["Mr Ash: Order."]


def test_each_entry_in_a_list_of_contents_is_a_paragraph_though_its_dots_fill_the_line():
    entries = [f"{title} {'.' * 150}4" for title in ("The lamps on the pier", "Tolls", "Harbour dues")]
    assert texts(drawn(lines(*entries, "The roll was called."))) == [*entries, "The roll was called."]


def test_a_name_that_starts_many_turns_is_no_header_for_starting_two_pages():
    def page(number):
        prose = [f"It is {'very ' * number}{'so ' * at}late." for at in range(7)]
        first = "Nora Featherby" if number < 2 else f"I said {'no, ' * number}sir."
        return [(50, 790, first), *lines(*prose, "Nora Featherby", *prose)]

    assert " ".join(texts(drawn(*map(page, range(12))))).count("Nora Featherby") == 14


def test_a_name_alone_on_its_line_is_not_the_end_of_a_full_paragraph():
    page = lines(FULL, f"{FULL.lower()}.", "Nora Pell", "Thank you.")
    assert texts(drawn(page))[1:] == ["Nora Pell", "Thank you."]


def test_a_line_that_happens_to_start_two_pages_is_no_header():
    pages = [lines("The Speaker: Order.", FULL, f"are {word}.") for word in ("lost", "late")]
    assert texts(drawn(*pages)).count("The Speaker: Order.") == 2


def test_type_is_kept():
    def page(canvas):
        canvas.setFont("Times-Bold", 14)
        canvas.drawCentredString(270, 780, "Pier Lamps")
        canvas.setFont("Times-Roman", 11)
        for x, y, text in lines(FULL, FULL.lower(), "are lost."):
            canvas.drawString(x, y, text)
        canvas.setFont("Times-Italic", 11)
        canvas.drawCentredString(270, 721, "(Applause)")

    read = body(drawn(page))
    assert [(one.style, one.size, one.page) for one in read] == [
        (BOLD | CENTRED, 14, 1),
        (0, 11, 1),
        (ITALIC | CENTRED, 11, 1),
    ]


def test_a_title_across_two_columns_parts_what_is_above_it_from_what_is_below():
    def column(word, x, top):
        return lines(*[f"{word} lamps on the pier have been dark since the"] * 4, "storm.", x=x, top=top)

    title = (200, 680, "SECOND READING OF THE BILL")
    page = [*column("one", 50, 760), *column("two", 300, 760), title, *column("six", 50, 650), *column("ten", 300, 650)]
    page.sort(key=lambda line: -line[1])
    assert [text[:3] for text in texts(drawn(page))] == ["one", "two", "SEC", "six", "ten"]


@pytest.mark.parametrize("angle", [90, 180, 270])
def test_a_page_that_is_printed_sideways_is_read(angle):
    def page(canvas):
        canvas.translate(300, 400)
        canvas.rotate(angle)
        for x, y, text in lines(FULL, "are lost.", "The Speaker: Order.", x=-230, top=100):
            canvas.drawString(x, y, text)

    assert texts(drawn(page)) == [f"{FULL} are lost.", "The Speaker: Order."]


def write(canvas, x, y, text, mode):
    canvas.saveState()
    written = canvas.beginText(x, y)
    written.setTextRenderMode(mode)
    written.textOut(text)
    canvas.drawText(written)
    canvas.restoreState()


def test_what_cannot_be_seen_is_dropped_and_so_is_a_watermark():
    def page(canvas):
        canvas.drawString(50, 760, FULL)
        canvas.drawString(-300, 700, "outside")
        write(canvas, 50, 650, "unpainted", mode=3)
        canvas.setFontSize(0.1)
        canvas.drawString(49, 760, "tiny")
        canvas.setFontSize(11)
        canvas.setFillGray(1)
        canvas.drawString(50, 600, "white")
        canvas.setFillGray(0.8)
        canvas.rotate(45)
        canvas.drawString(500, 100, "DRAFT")

    assert texts(drawn(page)) == [FULL]


def test_white_words_on_a_shaded_box_are_kept():
    def page(canvas):
        canvas.drawString(50, 760, FULL + ".")
        canvas.rect(45, 695, 200, 20, fill=1)
        canvas.setFillGray(1)
        canvas.drawString(50, 700, "AYES")

    assert texts(drawn(page)) == [FULL + ".", "AYES"]


def test_a_heading_that_was_broken_by_hand_is_one():
    def page(canvas):
        for x, y, text in lines(FULL, FULL.lower(), "are lost."):
            canvas.drawString(x, y, text)
        canvas.drawCentredString(265, 700, "ADOPTION OF REPORT ON")
        canvas.drawCentredString(265, 687, "PIER LAMPS")

    assert texts(drawn(page))[1:] == ["ADOPTION OF REPORT ON PIER LAMPS"]


def test_a_bold_label_in_the_middle_of_a_line_starts_a_paragraph():
    speaker = "The Speaker:", "Times-Bold"
    page = [(50, 760, *speaker), (120, 760, "Who rises?"), (200, 760, *speaker), (270, 760, "Nobody.")]
    assert texts(drawn([*page, *lines(FULL, FULL.lower(), top=730)]))[:2] == [
        "The Speaker: Who rises?",
        "The Speaker: Nobody.",
    ]


def test_the_invisible_words_of_a_crooked_scan_are_read():
    printed = ["MR. TARN: " + FULL[10:], FULL.lower(), "are lost.", "THE SPEAKER: " + FULL[14:], "are late."]

    def page(canvas):
        shake = random.Random(2)
        for x, y, line in lines(*printed):
            for word in line.split():
                canvas.setFontSize(size := shake.uniform(9, 11.5))
                write(canvas, x, y - x / 50 + shake.uniform(-0.7, 0.7), word, mode=3)
                x += canvas.stringWidth(word, "Times-Roman", size) + 4

    assert texts(drawn(page)) == [" ".join(printed[:3]), " ".join(printed[3:])]


@pytest.mark.parametrize("way", ["outlined", "struck twice"])
def test_bold_without_a_bold_font(way):
    def page(canvas):
        write(canvas, 50, 760, "Mr. Tarn:", mode=2 if way == "outlined" else 0)
        if way == "struck twice":
            canvas.drawString(50.3, 760, "Mr. Tarn:")
        canvas.drawString(98, 760, "Light them.")

    (read,) = body(drawn(page))
    assert (read.text, read.lead) == ("Mr. Tarn: Light them.", "Mr. Tarn:")


@pytest.mark.parametrize(
    ("head", "tail", "whole"),
    [("infra-", "structure", "infrastructure"), ("sea-", "wall", "sea-wall"), ("anti-", "Fenby", "anti-Fenby")],
)
def test_a_word_is_rejoined_as_the_report_spells_it(head, tail, whole):
    first, _ = texts(drawn(lines(f"{FULL} {head}", f"{tail} again.", "The Speaker: Mind the sea-wall.")))
    assert first == f"{FULL} {whole} again."


def test_a_ligature_whose_letters_have_their_bytes_swapped_is_mended():
    pdfmetrics.registerFont(UnicodeCIDFont("STSong-Light"))
    assert texts(drawn([(50, 760, "The of\u6600\u6900cer of \u6900.", "STSong-Light")])) == ["The officer of \u6900."]


def test_a_name_that_heads_a_page_does_not_cut_a_sentence():
    pages = lines(FULL, FULL.lower()), lines("[Mr. Ivo Tarn]", "cannot find the steps.")
    assert texts(drawn(*pages)) == [f"{FULL} {FULL.lower()} cannot find the steps."]


def test_a_footnote_is_set_aside_and_cuts_no_sentence():
    def first(canvas):
        for x, y, text in lines(FULL, FULL.lower()):
            canvas.drawString(x, y, text)
        canvas.setFontSize(8)
        canvas.drawString(50, 60, "* Not recorded.")

    read = read_pdf(drawn(first, lines("cannot find the steps.")))
    assert [(one.text[-15:], one.style) for one in read] == [("find the steps.", 0), ("* Not recorded.", ASIDE)]


def test_line_numbers_are_dropped():
    page = lines(*[FULL.lower()] * 16) + [(25, 760 - 13 * (number - 1), str(number)) for number in (5, 10, 15)]
    assert texts(drawn(page)) == [" ".join([FULL.lower()] * 16)]


def columns_of(content):
    columns = {}
    for one in body(content):
        columns.setdefault(one.cell and one.cell[1], []).append(one.text)
    return columns


def test_a_vote_list_keeps_each_name_under_its_head_across_pages():
    pour = ["POUR: 2", "Senator C.D. Orrin", "Deputy of St. Anne"]
    contre = [
        "CONTRE: 5",
        "Deputy E.F. Gorn (S)",
        "Connétable of St. Luc",
        "Deputy A. Pell",
        "Deputy B. Roe",
        "Deputy C. Ash",
    ]
    abstain = ["ABSTAIN: 1", "Deputy U. Lock"]
    first = [*lines(FULL, FULL.lower(), "are lost."), *lines(*pour, top=700)]
    first += [*lines(*contre[:4], x=210, top=700), *lines(*abstain, x=370, top=700)]
    second = [*lines(*contre[4:], x=210), *lines("The Bailiff:", "Thank you.", top=734)]
    columns = columns_of(drawn(first, second))
    assert [columns[0], columns[1], columns[2], columns[None][1:]] == [
        pour,
        contre,
        abstain,
        ["The Bailiff:", "Thank you."],
    ]


@pytest.mark.parametrize("gap", [3, 9])
def test_a_name_that_fills_its_cell_does_not_end_a_vote_list(gap):
    pour = ["POUR: 3", "Deputy A. Roe", "Deputy G.H. Featherby (H)", "Deputy U. Lock"]
    contre = ["CONTRE: 4", "Deputy E.F. Gorn", "Senator C.D. Orrin", "Deputy A. Pell", "Deputy C. Ash"]
    edge = 50 + stringWidth(pour[2], "Times-Roman", 11) + gap
    rows = sorted([*lines(*pour, top=700), *lines(*contre, x=edge, top=700)], key=lambda cell: -cell[1])
    columns = columns_of(drawn([*lines(FULL, FULL.lower(), "are lost."), *rows]))
    assert [columns[0], columns[1]] == [pour, contre]


def test_the_longest_list_goes_on_after_a_name_beside_it_has_wrapped():
    page = [*lines(FULL, FULL.lower(), "are lost."), *lines("POUR: 3", "Deputy A. Roe", top=700)]
    page += [*lines("CONTRE: 1", "Connétable of St.", "Luc", x=210, top=700)]
    columns = columns_of(drawn([*page, *lines("Deputy U. Lock", "Deputy C. Ash", top=661)]))
    assert columns[0] == ["POUR: 3", "Deputy A. Roe", "Deputy U. Lock", "Deputy C. Ash"]
    assert columns[1] == ["CONTRE: 1", "Connétable of St. Luc"]


def test_names_in_three_columns_come_between_their_heads():
    ayes, noes = ["Ash, C.", "Gorn, E.", "Lock, U.", "Orrin, C.", "Pell, A."], ["Roe, B.", "Tarn, I.", "Vesk, A."]
    page = [*lines(FULL, FULL.lower(), "are lost."), (255, 710, "AYES"), (255, 660, "NOES")]
    for top, names in ((695, ayes), (645, noes)):
        page += [(50 + 170 * (at % 3), top - 13 * (at // 3), name) for at, name in enumerate(names)]
    assert texts(drawn(page))[1:] == ["AYES", *ayes, "NOES", *noes]


def test_a_vote_list_across_two_columns_of_text_keeps_its_own():
    prose = ["the lamps on the pier have all been dark since the"] * 5
    sides = [
        ["Ayes", "Ash", "Gorn", "Lock"],
        ["Noes", "Featherstonehaugh", "Roe", "Cholmondeley-Warner"],
        ["Absent", "Pell", "Tarn", "Vesk"],
    ]
    page = [*lines(*prose), *lines(*prose, x=300)]
    page += [line for at, side in enumerate(sides) for line in lines(*side, x=50 + 190 * at, top=660)]
    columns = columns_of(drawn(page))
    assert [columns[0], columns[1], columns[2]] == sides


def test_a_tab_after_a_label_makes_no_table():
    page = [*lines("Mr. Tarn:", "The Speaker:"), *lines("Yes.", "Order.", x=150), *lines(FULL, FULL.lower(), top=700)]
    assert texts(drawn(page))[:2] == ["Mr. Tarn: Yes.", "The Speaker: Order."]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (drawn([], []), "scan without text"),
        (b"%PDF-1.4 junk", "damaged"),
        (drawn(lines(FULL), encrypt=StandardEncryption("secret")), "locked"),
    ],
    ids=["scan", "damaged", "locked"],
)
def test_a_pdf_that_cannot_be_read_is_refused_with_the_cause(content, cause):
    with pytest.raises(Refused, match=cause):
        read_pdf(content)
