import io
import zipfile

import docx
import pytest

from hansard.readers import limits
from hansard.readers.printed.word.docx import read_paragraphs
from hansard.record.errors import Refused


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
        read_paragraphs(packed.getvalue())


def test_a_word_files_entities_are_not_fetched(tmp_path):
    secret = tmp_path / "secret"
    secret.write_text("hidden")
    doctype = f'<!DOCTYPE d [<!ENTITY x SYSTEM "{secret.as_uri()}">]><w:document'.encode()
    changed = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(word_file())) as source, zipfile.ZipFile(changed, "w") as target:
        for name in source.namelist():
            target.writestr(name, source.read(name).replace(b"<w:document", doctype).replace(b" go.", b" &x;"))
    html = " ".join(paragraph.text for paragraph in read_paragraphs(changed.getvalue()))
    assert "Light" in html
    assert "hidden" not in html


def test_one_stray_nul_early_in_a_text_does_not_refuse_it(desk):
    text = "Tuesday, 5 May 1998\nMr. Ash: The lamps on the pier are dark.\0\nMr. Cole: They are."
    assert "Loaded 1 transcript" in desk.hansard("load", desk.write("day.txt", text)).err
