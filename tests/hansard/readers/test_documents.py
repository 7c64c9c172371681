import io
import zipfile

import docx
import pytest

from hansard.api import parse
from hansard.readers import limits
from hansard.readers.printed.pdf.lines import pdf_to_html
from hansard.readers.printed.word.docx import word_to_html
from hansard.record.errors import Refused

FULL_LINE = "The lamps along the north pier have been dark since the storm, and the boats that come in at night"


def pdf(pages):
    """A PDF from pages of (height, text) lines."""
    objects = ["<</Type/Catalog/Pages 2 0 R>>", "", "<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>"]
    for lines in pages:
        content = "".join(f"BT /F 11 Tf 50 {height} Td ({text}) Tj ET\n" for height, text in lines)
        objects.append(f"<</Length {len(content)}>>stream\n{content}endstream")
        objects.append(
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]"
            f"/Resources<</Font<</F 3 0 R>>>>/Contents {len(objects)} 0 R>>"
        )
    kids = " ".join(f"{5 + 2 * at} 0 R" for at in range(len(pages)))
    objects[1] = f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>"
    body = "".join(f"{number} 0 obj\n{text}\nendobj\n" for number, text in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer<</Root 1 0 R>>\n%%EOF".encode()


def test_a_pdfs_lines_are_joined_without_its_headers_and_page_numbers():
    first = [(760, "[9:30]"), (740, "1.1 Senator C.D. Orrin:"), (720, FULL_LINE), (707, FULL_LINE)]
    second = [(760, "cannot find the steps."), (740, "The Bailiff:"), (720, "Thank you.")]
    pages = [
        [(810, "Official Report 5 June 2012"), *lines, (30, str(at))] for at, lines in enumerate((first, second), 1)
    ]
    assert [speech.text for speech in parse(pdf_to_html(pdf(pages))).speeches] == [
        f"{FULL_LINE} {FULL_LINE} cannot find the steps.",
        "Thank you.",
    ]


@pytest.mark.parametrize(("content", "cause"), [(pdf([[], []]), "scan without text"), (b"%PDF-1.4 junk", "damaged")])
def test_a_pdf_without_text_is_refused_as_such(content, cause):
    with pytest.raises(Refused, match=cause):
        pdf_to_html(content)


def word_file():
    document = docx.Document()
    document.add_heading("4. Pier Lamps (P.7/2012)", 2)
    document.add_paragraph().add_run("4.1 Senator C.D. Orrin:").bold = True
    document.add_paragraph("Light <them> & go.")
    table = document.add_table(2, 2)
    for cell, text in zip(
        table._cells, ["POUR: 1", "CONTRE: 1", "Senator C.D. Orrin", "Deputy E.F. Gorn"], strict=True
    ):
        cell.text = text
    saved = io.BytesIO()
    document.save(saved)
    return saved.getvalue()


def test_a_word_file_keeps_its_headings_and_tables(desk):
    desk.load_file(desk.write("Sitting 2012-06-05.DOCX", word_file()))
    assert [(row["proposition"], row["text"]) for row in desk.table("speeches")] == [("P.7/2012", "Light <them> & go.")]
    assert [row["vote"] for row in desk.table("votes")] == ["for", "against"]


def test_a_word_file_that_unpacks_past_the_limit_is_refused():
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as package:
        package.writestr("word/document.xml", b" " * (limits.EXPANDED_BYTES + 1))
    with pytest.raises(Refused, match="over the limit"):
        word_to_html(packed.getvalue())


def test_a_word_files_entities_are_not_fetched(tmp_path):
    secret = tmp_path / "secret"
    secret.write_text("hidden")
    doctype = f'<!DOCTYPE d [<!ENTITY x SYSTEM "{secret.as_uri()}">]><w:document'.encode()
    changed = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(word_file())) as source, zipfile.ZipFile(changed, "w") as target:
        for name in source.namelist():
            target.writestr(name, source.read(name).replace(b"<w:document", doctype).replace(b" go.", b" &x;"))
    html = word_to_html(changed.getvalue())
    assert "Light" in html
    assert "hidden" not in html
