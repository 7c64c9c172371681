import io
import json
from datetime import date, datetime

import openpyxl
import pytest

from hansard.parliaments import find_profile
from hansard.people.register import read_register
from hansard.record.errors import Refused

PLAIN = (
    "Name,Party,Constituency,Start date,End date\nNóra Pell,Oak,Fenby,2010-05-13,\nIvo Reese,Ash,Westry,,2015-03-30\n"
)
EXPECTED = [
    ("Nóra Pell", "Oak", "Fenby", date(2010, 5, 13), None),
    ("Ivo Reese", "Ash", "Westry", None, date(2015, 3, 30)),
]


def read(content, parliament="generic", **more):
    return read_register(content if isinstance(content, bytes) else content.encode(), find_profile(parliament), **more)


def terms(content, **more):
    own = ((entry, term) for entry in read(content, **more).entries for term in entry.terms if term.sits)
    return [(entry.name, term.party, term.seat, term.first, term.last) for entry, term in own]


@pytest.mark.parametrize(
    "content",
    [
        PLAIN,
        PLAIN.encode("utf-8-sig"),
        PLAIN.encode("cp1252"),
        PLAIN.replace(",", "\t").encode("utf-16"),
        "sep=;\r\n" + PLAIN.replace(",", ";").replace("\n", "\r\n"),
        "Members of the House,,,,\n\n" + PLAIN + ",,,,\n# joined later,,,,\nTotal,2,,,\nSource: the clerk,,,,\n",
        PLAIN.replace("2010-05-13,", "13.5.2010,present").replace("2015-03-30", "30 March 2015"),
        PLAIN.replace("2010-05-13,", "5/13/2010,9999-12-31").replace("2015-03-30", "42093"),
        PLAIN.replace("Nóra Pell", '"Pell, Dr. Nóra, M.B.E."').replace(
            "Ivo Reese", "The Rt Hon. Sir Ivo Reese QC (Whip)"
        ),
        PLAIN.replace("Nóra Pell", "<b>N&oacute;ra</b>&nbsp;Pell"),
        "last_name,firstName,GROUP,riding,from,to\nPell,Nóra,Oak,Fenby,2010-05-13,\nReese,Ivo,Ash,Westry,,2015-03-30",
    ],
)
def test_a_list_reads_the_same_however_it_was_saved(content):
    assert terms(content) == EXPECTED


def test_a_workbook_with_a_cover_sheet():
    book, saved = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["Prepared by the clerk"])
    sheet = book.create_sheet()
    for row in (
        ["Members"],
        PLAIN.splitlines()[0].split(","),
        ["Nóra Pell", "Oak", "Fenby", datetime(2010, 5, 13)],
        ["Ivo Reese", "Ash", "Westry", None, datetime(2015, 3, 30)],
    ):
        sheet.append(row)
    book.save(saved)
    assert terms(saved.getvalue()) == EXPECTED


def test_other_columns_pass_through_under_names_that_are_free():
    (entry,) = read("name,Role,Year of birth,fax\nNora Pell,Whip,1960,", taken=["role"]).entries
    assert entry.terms[0].details == {"register_role": "Whip", "year_of_birth": "1960"}


def test_a_party_takes_its_commonest_spelling():
    assert {term[1] for term in terms("name,party\nA Pell,OAK.\nB Pell,Oak\nC Pell,Oak")} == {"Oak"}


def test_rows_of_one_name_are_one_person_unless_they_sit_at_once_or_a_generation_apart():
    rows = ["Fenby,1950,1955", "Fenby,2001,2005", "Westry,2006,2010", "Dunmere,2007,2009"]
    entries = read("name,seat,start,end\n" + "".join(f"Ivo Pell,{row}\n" for row in rows)).entries
    assert [[term.seat for term in entry.terms] for entry in entries] == [["Fenby"], ["Fenby", "Westry"], ["Dunmere"]]


def test_dates_that_do_not_show_their_order_take_the_parliaments_and_say_so():
    register = read("name,start\nNora Pell,03/04/2010", "winnipeg")
    assert register.entries[0].terms[0].first == date(2010, 3, 4)
    assert "month before day" in register.notes[0]


def test_popolo_with_a_change_of_party_inside_a_term():
    popolo = {
        "persons": [{"id": "p1", "name": "Nora Pell", "gender": "female"}],
        "organizations": [
            {"id": "house", "classification": "legislature"},
            *({"id": name.lower(), "name": name, "classification": "party"} for name in ("Oak", "Ash")),
        ],
        "areas": [{"id": "a1", "name": "Fenby"}],
        "events": [{"id": "t1", "start_date": "2010", "end_date": "2014-06"}],
        "memberships": [
            {"person_id": "p1", "organization_id": "house", "area_id": "a1", "legislative_period_id": "t1"},
            {"person_id": "p1", "organization_id": "oak", "end_date": "2012-01-31"},
            {"person_id": "p1", "organization_id": "ash", "start_date": "2012-02-01"},
        ],
    }
    assert terms(json.dumps(popolo)) == [
        ("Nora Pell", "Oak", "Fenby", date(2010, 1, 1), date(2012, 1, 31)),
        ("Nora Pell", "Ash", "Fenby", date(2012, 2, 1), date(2014, 6, 30)),
    ]


PEOPLE = """<listPerson xmlns="http://www.tei-c.org/ns/1.0"><person xml:id="PellNora">
<persName><surname>Pell</surname><forename>Nora</forename></persName><sex value="F"/>
<affiliation ref="#H" role="member" from="2010-05-13"/><affiliation ref="#o" role="member"/></person></listPerson>"""
BODIES = b"""<listOrg xmlns="http://www.tei-c.org/ns/1.0"><org xml:id="H" role="parliament"/>
<org xml:id="o" role="politicalParty"><orgName full="yes">The Oaks</orgName><orgName full="abb">Oak</orgName></org>
</listOrg>"""


def test_parlamints_lists():
    assert terms(PEOPLE, parties=BODIES) == [("Nora Pell", "Oak", "", date(2010, 5, 13), None)]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "no column is headed as a name"),
        ("Nora Pell,Oak\nIvo Reese,Ash", "no column is headed as a name"),
        ("name,party\n", "names nobody"),
        ("name,from,to\nA Pell,2010-02-30,\nB Pell,2012,2011\n,2010,2011", "(?s)line 2: .*line 3: .*line 4: it has no"),
        ("name,party\nPell, Nora,Oak", "line 2: it has more cells"),
        ('name,party\n"Nora Pell,Oak\nIvo Reese,Ash\n', "line 2: a quotation mark"),
        ('{"people": []}', "not Popolo"),
        (PEOPLE, "listOrg"),
        (PEOPLE[:90], "cut off"),
        (b"PK\x03\x04 and no more", "not a workbook"),
    ],
)
def test_what_cannot_be_read_is_refused_with_its_cause(content, message):
    with pytest.raises(Refused, match=message):
        read(content)
