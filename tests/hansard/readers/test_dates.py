from datetime import date

import pytest

from hansard.parliaments import find_profile
from hansard.readers.dates import date_in_name, printed_date
from hansard.record.paragraph import ASIDE, Paragraph

GENERIC = find_profile("generic")
DAY = date(1998, 5, 5)
SPEECH = "Mr. Colin Abara: The dams in my district are dry, and have been since the spring before last."


def dated(*lines):
    paragraphs = [Paragraph(at, line) if isinstance(line, str) else line for at, line in enumerate(lines, 1)]
    return printed_date(paragraphs, GENERIC)


@pytest.mark.parametrize(
    "lines",
    [
        "Tuesday, the 5th day of May, 1998", "TUESDAY,5 MAY 1998 PARLIAMENT OF FENBY", "Tuesday, May 5, 1998",
        "Volume 12: debated on Tuesday 5 May 1998", "the fifth day of May 1998", "5 May 1998 : Column 83",
        "Tuesday, May 5, 1998/Vaisakha 15, 1920 (Saka)", "The 5th May, 1998/15th Vaisakha, 1920 (Saka)",
        "Vaisakha 15, 1920 (Saka)|Tuesday, May 5, 1998", "Tuesday,|5 May|1998", "Sitting Date:|05-05-1998",
        "T U E S D A Y , 5 M A Y 1 9 9 8", "Tuesday, 5 th Ma y, l998", "Tuesday, 5 May 19 98", "Monday, 5 May 1998",
        "Séance du mardi 5 mai 1998", "Le mardi 5 mai 1998 - Vol. 35 N° 12", "Martes, 5 de mayo de 1998",
        "Terça-feira, 5 de Maio de 1998", "Bonn, Dienstag, den 5. Mai 1998|12. Sitzung am 5. Mai 1998",
        "Dinsdag 5 mei 1998", "Seduta di martedì 5 maggio 1998", "Bil. 12 Selasa 5 Mei 1998", "5 मई, 1998",
        "Kikao cha Tano – Tarehe 5 Mei, 1998", "Dé Máirt, 5 Bealtaine 1998", "Dydd Mawrth, 5 Mai 1998",
        "Rātū, te 5 o Haratua 1998", "1998年5月5日", "The House met on Tuesday, 5 May 1998 at 10 a.m.",
        "Tuesday, 5 May 1998 (continued on Wednesday, 6 May 1998)", "Printed on 9 June 1998|5 May 1998",
        "Friday, 3 March 2023|OFFICIAL REPORT|5 May 1998", "5 May 1998|Next sitting: Wednesday, 6 May 1998",
        "Bonn, Dienstag, den 5. Mai 1998", "May 5, 1998 HOUSE OF ASSEMBLY PROCEEDINGS Vol. XLVII No. 68",
        "PIERS AND FERRIES LEGISLATION COMMITTEE Estimates (Public) TUESDAY, 5 MAY 1998",
        "Hearing date: 1998-05-05, 1:00 PM, 25 Quay Street, Upper Floor, Long Room, beside Fenby Pier",
    ],
)  # fmt: skip
def test_a_report_is_dated_by_its_title(lines):
    assert dated(*lines.split("|"), SPEECH) == DAY


@pytest.mark.parametrize(
    "lines",
    [
        "We met on Tuesday 5 May 1998 and rose.", "REPORT DATED MAY 5, 1998", "THE FLOODS OF TUESDAY, 5 MAY 1998",
        "Last updated: Tuesday, 5 May 1998", "Today is Tuesday, 5 May 1998", "Downloaded 05/05/1998", "May 1998",
        "Debates, 5 May 1998 to 9 June 1998", "Debates, 3-5 May 1998", "3.1.12", "31 June 1998",
        f"{SPEECH}|5 May 1998", f"{SPEECH}|{SPEECH}|Tuesday, 5 May 1998",
    ],
)  # fmt: skip
def test_a_day_that_is_only_mentioned_is_not_the_sittings(lines):
    assert dated(*lines.split("|")) is None


def test_a_running_header_dates_a_report_and_a_printers_stamp_does_not():
    assert dated(Paragraph(1, "412 Tolls Bill [5 MAY 1998] Second Reading", ASIDE, page=1), SPEECH) == DAY
    assert dated(Paragraph(1, "05/05/1998 10:32 Debates", ASIDE), SPEECH) is None
    assert dated(Paragraph(1, "Monday, 4 May 1998", ASIDE, page=1), "5 May 1998") == DAY


def test_a_weekday_settles_the_order_of_figures():
    assert (dated("Wednesday 05/06/1998"), dated("Friday 05/06/1998")) == (date(1998, 5, 6), date(1998, 6, 5))


def test_no_more_is_read_than_the_front():
    paragraphs = iter([Paragraph(at, SPEECH if at else "5 May 1998") for at in range(100)])
    assert printed_date(paragraphs, GENERIC) == DAY
    assert len(list(paragraphs)) > 90


@pytest.mark.parametrize(
    "name",
    [
        "August16_2022.Docx", "20220816pm-Hansard-n12.html", "DR-16082022.pdf", "08-16-2022.pdf", "Aug1622.Doc",
        "Hansard%2016th%20August%202022.pdf", "seance-16-aout-2022.html", "Tolls Bill 2022-08-16 (1).txt",
        "16AUG22.pdf", "41-2_2022.08.16.htm", "2022-08-16 downloaded 3 March 2023.html", "hansard16august2022.pdf",
    ],
)  # fmt: skip
def test_a_date_in_a_files_name(name):
    assert date_in_name(name, GENERIC) == date(2022, 8, 16)


@pytest.mark.parametrize("name", ["Feb2005.doc", "March 2012.pdf", "220816.pdf", "page saved 2023-03-03.html"])
def test_a_name_without_the_sittings_day(name):
    assert date_in_name(name, GENERIC) is None


@pytest.mark.parametrize("line", ["FENBY, FRIDAY, JANUARY 31, 2020", "2020年1月31日星期五"])
def test_a_date_with_its_weekday_may_have_a_place_or_be_in_chinese(line):
    assert printed_date([Paragraph(1, line)], find_profile("generic")) == date(2020, 1, 31)
