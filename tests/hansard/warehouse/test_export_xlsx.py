from datetime import date, datetime, time

import openpyxl
import pytest

from hansard.record.errors import UsageError
from hansard.warehouse.exports import xlsx_file
from hansard.warehouse.schema import TABLES, Column
from hansard.warehouse.tables import Warehouse
from hansard.workspace import Workspace


def sheets(path):
    return {sheet.title: list(sheet.values) for sheet in openpyxl.load_workbook(path)}


def written(tmp_path, kind, cells):
    said, table = [], ("notes", [Column("note", kind, True)], ((cell,) for cell in cells))
    assert xlsx_file.write_xlsx([table], tmp_path / "w.xlsx", said.append) == {"notes": len(cells)}
    return sheets(tmp_path / "w.xlsx"), " ".join(said)


def test_each_table_is_a_sheet_with_its_types(awkward, tmp_path):
    def as_held(cell):
        return datetime.combine(cell, time()) if isinstance(cell, date) else None if cell == "" else cell

    awkward.export(tmp_path / "w.xlsx")
    warehouse, found = Warehouse(Workspace(awkward.path)), sheets(tmp_path / "w.xlsx")
    assert list(found) == list(TABLES)
    for table, (header, *rows) in found.items():
        assert header == warehouse.columns(table)
        assert rows == [tuple(map(as_held, row)) for row in warehouse.rows(table)]


def test_text_stays_text(tmp_path):
    texts = ["1.10", "=1+1", "{=A1}", "007", "TRUE", "#N/A", "2016-04-12", "https://example.org/", "<r>&</r>", " a\nb "]
    assert written(tmp_path, str, texts) == ({"notes": [(text,) for text in ("note", *texts)]}, "")
    assert {cell.data_type for cell in openpyxl.load_workbook(tmp_path / "w.xlsx")["notes"]["A"]} == {"s"}


def test_a_day_before_excels_first_is_text(tmp_path):
    found, _ = written(tmp_path, date, [date(1803, 11, 22), date(1900, 2, 28), date(1900, 3, 1)])
    assert found["notes"][1:] == [("1803-11-22",), ("1900-02-28",), (datetime(1900, 3, 1),)]


@pytest.mark.parametrize("long", ["word " * 20_000, "a" + "🦇" * 17_000], ids=["plain", "two units each"])
def test_a_text_too_long_for_a_cell_goes_on_in_another_sheet(tmp_path, long):
    found, said = written(tmp_path, str, ["x" * 32_767, long])
    (fits,), (first,) = found["notes"][1:]
    rest = found["continued"][1:]
    assert len(fits) == 32_767 and first.endswith(xlsx_file.GOES_ON) and "1 text(s)" in said
    assert [row[:4] for row in rest] == [("notes", 3, "note", part) for part in range(2, len(rest) + 2)]
    assert first.removesuffix(xlsx_file.GOES_ON) + "".join(row[4] for row in rest) == long


def test_rows_past_a_sheets_last_go_on_in_the_next(tmp_path, monkeypatch):
    monkeypatch.setattr(xlsx_file, "SHEET_ROWS", 3)
    found, said = written(tmp_path, int, [1, 2, 3, 4, 5])
    assert found == {"notes": [("note",), (1,), (2,)], "notes 2": [("note",), (3,), (4,)], "notes 3": [("note",), (5,)]}
    assert "notes 2" in said


def test_a_workbook_is_replaced_only_until_somebody_saves_it(sample, tmp_path):
    file = tmp_path / "w.xlsx"
    sample.export(file)
    sample.export(file, "votes")
    assert list(sheets(file)) == ["votes"]
    book = openpyxl.load_workbook(file)
    book["votes"]["Z1"] = "my notes"
    book.save(file)
    with pytest.raises(UsageError, match="saved since"):
        sample.export(file)
    assert sheets(file)["votes"][0][-1] == "my notes"
