"""All of these files are invented."""

import gzip
import io
import os
import zipfile
from pathlib import Path

import pytest

from hansard.readers.format import NotATranscript
from hansard.readers.registry import format_of
from hansard.record.errors import Refused
from hansard.record.paragraph import ASIDE, CENTRED, CUT_OFF, LISTED

NAMES = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" xmlns:mc="urn:mc"'


def read(content):
    return format_of(content).paragraphs(content)


def zipped(parts):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as package:
        for name, text in parts.items():
            package.writestr(name, text)
    return packed.getvalue()


def word(document, **others):
    parts = {"document": document, **others}
    return read(zipped({f"word/{name}.xml": f"<w:root {NAMES}>{xml}</w:root>" for name, xml in parts.items()}))


def run(text, properties=""):
    return f"<w:r><w:rPr>{properties}</w:rPr><w:t>{text}</w:t></w:r>"


def paragraph(inside, properties=""):
    return f"<w:p><w:pPr>{properties}</w:pPr>{inside if '<' in inside else run(inside)}</w:p>"


def field(mark):
    return f'<w:r><w:fldChar w:fldCharType="{mark}"/></w:r>'


def texts(paragraphs):
    return [one.text for one in paragraphs if not one.style & ASIDE]


def test_automatic_numbers_read_as_typed_ones():
    levels = "".join(
        f'<w:lvl w:ilvl="{at}"><w:start w:val="1"/><w:numFmt w:val="{form}"/><w:lvlText w:val="{text}"/></w:lvl>'
        for at, (form, text) in enumerate(
            [("decimal", "%1."), ("decimal", "%1.%2"), ("lowerRoman", "(%3)"), ("bullet", "o")]
        )
    )
    numbering = f"""<w:abstractNum w:abstractNumId="0">{levels}</w:abstractNum>
        <w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num><w:num w:numId="2"><w:abstractNumId w:val="0"/>
        <w:lvlOverride w:ilvl="0"><w:startOverride w:val="7"/></w:lvlOverride></w:num>"""
    items = [(1, 0), (1, 1), (1, 2), (1, 2), (1, 0), (1, 1), (2, 0), (2, 0), (0, 0), (1, 3)]
    found = word(
        "".join(
            paragraph("A", f'<w:numPr><w:ilvl w:val="{at}"/><w:numId w:val="{id_}"/></w:numPr>') for id_, at in items
        ),
        numbering=numbering,
    )
    assert texts(found) == ["1. A", "1.1 A", "(i) A", "(ii) A", "2. A", "2.1 A", "7. A", "8. A", "A", "A"]
    assert found[-1].style & LISTED


def test_styles_give_bold_capitals_and_headings():
    styles = """<w:style w:styleId="S"><w:basedOn w:val="L"/><w:rPr><w:b/></w:rPr></w:style>
        <w:style w:styleId="L"><w:name w:val="Label"/><w:basedOn w:val="S"/><w:rPr><w:caps/></w:rPr></w:style>
        <w:style w:styleId="H"><w:name w:val="heading 2"/><w:pPr><w:jc w:val="center"/></w:pPr>
        <w:rPr><w:b/><w:sz w:val="28"/></w:rPr></w:style>"""
    in_heading = '<w:pStyle w:val="H"/>'
    heading, speech, mistyped = word(
        paragraph("Tolls", in_heading)
        + paragraph(run("Ms Pell:", '<w:rStyle w:val="L"/>') + run(" Yes."))
        + paragraph(run("Mr Abara:") + run(" No.", '<w:b w:val="0"/>'), in_heading),
        styles=styles,
    )
    assert (heading.level, heading.size, heading.face, heading.style & CENTRED) == (2, 14, "heading 2", CENTRED)
    assert (speech.text, speech.lead, speech.runs[0].face) == ("MS PELL: Yes.", "MS PELL:", "Label")
    assert (mistyped.level, mistyped.lead) == (0, "Mr Abara:")


def test_a_level_that_came_with_pasted_text_makes_no_heading():
    level = '<w:outlineLvl w:val="0"/>'
    lines = [paragraph("I name these:"), paragraph("Ms Pell; and", level), paragraph(run("Tolls", "<w:b/>"), level)]
    assert [one.level for one in word("".join(lines))] == [0, 0, 1]
    content = """<d><style name="H" default-outline-level="1"/><style name="P"/><body><p>I name these:</p>
        <h style-name="P" outline-level="1">Ms Pell; and</h><h style-name="H" outline-level="1">Tolls</h></body></d>"""
    found = read(zipped({"mimetype": "application/vnd.oasis.opendocument.text", "content.xml": content}))
    assert [one.level for one in found] == [0, 0, 1]


def test_a_list_that_changes_its_kind_of_number_keeps_its_start():
    numbering = """<w:abstractNum w:abstractNumId="0"><w:lvl w:ilvl="0"><w:start w:val="1"/></w:lvl></w:abstractNum>
        <w:num w:numId="1"><w:abstractNumId w:val="0"/><w:lvlOverride w:ilvl="0"><w:lvl w:ilvl="0">
        <w:numFmt w:val="lowerLetter"/><w:lvlText w:val="%1."/></w:lvl></w:lvlOverride></w:num>"""
    item = paragraph("A", '<w:numPr><w:numId w:val="1"/></w:numPr>')
    assert texts(word(2 * item, numbering=numbering)) == ["a. A", "b. A"]


def test_only_what_prints_is_read():
    inside = (
        f"{run('It is ')}{run('secret ', '<w:vanish/>')}<w:del>{run('not ')}</w:del><w:ins>{run('on ')}</w:ins>"
        f"{field('begin')}{run('REF x')}{field('separate')}{run('page 4')}{field('end')}"
        f'<w:r><w:footnoteReference w:id="1"/></w:r>{run(".")}'
    )
    assert texts(word(paragraph(inside), footnotes=paragraph("A note."))) == ["It is on page 4."]


def test_a_break_parts_a_paragraph_unless_the_sentence_goes_on():
    inside = '<w:r><w:br w:type="page"/></w:r>'.join(map(run, ["It is a", "long way.", "Mr Abara: No."]))
    assert texts(word(paragraph(inside))) == ["It is a long way.", "Mr Abara: No."]


def test_headers_and_text_boxes_are_read_once_and_stand_aside():
    box = f"<w:txbxContent>{paragraph('Boxed')}</w:txbxContent>"
    choices = f"<mc:Choice>{box}</mc:Choice><mc:Fallback>{box}</mc:Fallback>"
    drawing = f"<w:r><mc:AlternateContent>{choices}</mc:AlternateContent></w:r>"
    found = word(
        paragraph(run("The dams ") + drawing + run("are dry.")), header1=paragraph("Top"), header2=paragraph("Top")
    )
    assert [(one.text, one.style) for one in found] == [("Top", ASIDE), ("The dams are dry.", 0), ("Boxed", ASIDE)]
    assert texts(word(paragraph(drawing))) == ["Boxed"]


def test_merged_cells_keep_their_columns():
    def row(*cells):
        return (
            "<w:tr>"
            + "".join(f"<w:tc><w:tcPr>{how}</w:tcPr>{paragraph(text)}</w:tc>" for text, how in cells)
            + "</w:tr>"
        )

    rows = row(("A", '<w:gridSpan w:val="2"/>'), ("B", "")) + row(("A", "<w:vMerge/>"), ("C", ""))
    assert [(one.text, one.cell) for one in word(f"<w:tbl>{rows}</w:tbl>")] == [
        ("A", (1, 0)),
        ("B", (1, 2)),
        ("C", (2, 1)),
    ]


def test_a_zip_without_words_parts_is_no_transcript():
    with pytest.raises(NotATranscript):
        read(zipped({"xl/workbook.xml": "<a/>"}))


WORD_97 = gzip.decompress(Path(__file__).with_name("invented.doc.gz").read_bytes())


def test_word_97_keeps_its_type_numbers_and_cells():
    top, heading, speech, *cells = read(WORD_97)
    assert (top.text, top.style, heading.text, heading.level) == ("Top", ASIDE, "1. Tolls", 1)
    assert (speech.lead, speech.text) == ("MS PELL:", "MS PELL: It’s paid for.")
    assert [(one.text, one.cell) for one in cells] == [("A", (1, 0)), ("B", (1, 1)), ("C", (2, 1))]


def test_word_97_that_is_cut_off_or_not_words_is_refused():
    with pytest.raises(Refused, match="damaged"):
        read(WORD_97[:2000])
    with pytest.raises(NotATranscript):
        read(WORD_97.replace("WordDocument".encode("utf-16-le"), "SomeWorkbook".encode("utf-16-le")))


RTF = rb"""{\rtf1\ansi\ansicpg1252{\fonttbl{\f0 Times;}{\f1\fcharset204 Arial;}}{\*\generator X;}{\header\pard Top\par}
{\listtext 4.\tab}\pard\qc\b\caps Tolls\b0\caps0\par
\pard{\b Conn\'e9table Pell:} It\rquote s {\v not }\u8220\'93so{\footnote A note.}{\field{\*\fldinst REF}{\fldrslt , }}
{\f1\'e4\'e0} \u-10179?\u-8704?.\par
\trowd\pard\intbl A\cell B\cell\row}"""


def test_rich_text_keeps_its_type():
    top, heading, speech, *cells = read(RTF)
    assert (top.text, top.style, heading.lead, heading.style & CENTRED) == ("Top", ASIDE, "4. TOLLS", CENTRED)
    assert (speech.lead, speech.text) == ("Connétable Pell:", "Connétable Pell: It’s “so, да 😀.")
    assert [(one.cell, one.style) for one in cells] == [((1, 0), 0), ((1, 1), 0)]
    assert read(RTF[:-60])[-1].style & CUT_OFF


def test_an_open_document_keeps_its_type():
    content = """<d><style name="T"><text-properties font-weight="bold"/></style><body><h outline-level="1">Tolls</h>
        <p><span style-name="T">Ms Pell:</span><s/>Yes<note><p>A note.</p></note>.</p></body></d>"""
    heading, speech = read(zipped({"mimetype": "application/vnd.oasis.opendocument.text", "content.xml": content}))
    assert (heading.level, speech.lead, speech.text) == (1, "Ms Pell:", "Ms Pell: Yes.")


@pytest.mark.skipif("HANSARD_CORPORA" not in os.environ, reason="needs real transcripts")
def test_word_97_reports_have_bold_labels():
    files = list(Path(os.environ["HANSARD_CORPORA"], "unscored").glob("*word-97/*"))
    assert files
    for file in files:
        assert sum(one.lead.endswith(":") and one.lead != one.text for one in read(file.read_bytes())) > 50


def test_an_open_document_loads(desk):
    content = "<d><body><p>Tuesday, 5 June 2012</p><p>Ms Pell: Yes, it is so.</p><p>Mr Speaker: Order.</p></body></d>"
    file = zipped({"mimetype": "application/vnd.oasis.opendocument.text", "content.xml": content})
    desk.load_file(desk.write("report.odt", file), "generic")
    assert list(desk.speakers()) == ["Yes, it is so.", "Order."]


def test_an_open_documents_numbers_read_as_typed_ones():
    def listed(*items, how=""):
        return f"<list style-name='L' {how}>" + "".join(f"<list-item>{one}</list-item>" for one in items) + "</list>"

    levels = '<l level="1" num-format="1" num-suffix="."/><l level="2" num-format="a" display-levels="2"/>'
    styles = f'<list-style name="L">{levels}</list-style><outline-style><l level="1" num-format="I"/></outline-style>'
    body = '<h outline-level="1">Tolls</h>' + listed("<p>A</p><p>B</p>" + listed("<p>C</p>"))
    body += listed("<p>D</p>", how="continue-numbering='true'") + listed("<p>E</p>")
    flat = '<office:document xmlns:office="u" office:mimetype="application/vnd.oasis.opendocument.text">'
    found = read(f'<?xml version="1.0"?>\n{flat}{styles}<body>{body}</body></office:document>'.encode())
    assert texts(found) == ["I Tolls", "1. A", "B", "1.a C", "2. D", "1. E"]


PROLOGUE = '<?xml version="1.0"?>\r\n<?mso-application progid="Word.Document"?>\r\n'
TURNS = paragraph(run("Ms Pell:", "<w:b/>") + run(" Yes, it is so.")) + paragraph(
    run("Mr Speaker:", "<w:b/>") + run(" Order.")
)


def test_a_word_xml_document_loads(desk):
    part = f"<pkg:xmlData><w:document {NAMES}>{paragraph('Tuesday, 5 June 2012')}{TURNS}</w:document></pkg:xmlData>"
    package = '<pkg:package xmlns:pkg="http://schemas.microsoft.com/office/2006/xmlPackage">'
    file = f'{PROLOGUE}{package}<pkg:part pkg:name="/word/document.xml">{part}</pkg:part></pkg:package>'
    desk.load_file(desk.write("report.xml", file.encode()), "generic")
    assert list(desk.speakers()) == ["Yes, it is so.", "Order."]


def test_word_2003_xml_keeps_its_type_and_numbers():
    level = '<w:lvl w:ilvl="0"><w:start w:val="4"/><w:nfc w:val="1"/><w:lvlText w:val="%1."/></w:lvl>'
    lists = f'<w:listDef w:listDefId="0">{level}</w:listDef><w:list w:ilfo="1"><w:ilst w:val="0"/></w:list>'
    heading = paragraph("Tolls", '<w:listPr><w:ilvl w:val="0"/><w:ilfo w:val="1"/></w:listPr>')
    body = f"{heading}{TURNS}<w:sectPr><w:hdr>{paragraph('Top')}</w:hdr></w:sectPr>"
    file = f"{PROLOGUE}<w:wordDocument {NAMES}><w:lists>{lists}</w:lists><w:body>{body}</w:body></w:wordDocument>"
    top, heading, speech, _ = read(file.encode())
    assert (top.text, top.style, heading.text, speech.lead) == ("Top", ASIDE, "IV. Tolls", "Ms Pell:")
