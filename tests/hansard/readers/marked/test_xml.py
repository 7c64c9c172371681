import pytest

from hansard.readers.marked.labels import label_of
from hansard.readers.registry import format_of
from hansard.record.errors import Refused

DAY = """<publicwhip>
<speech id="uk.org.publicwhip/debate/2013-05-14a.1.0" speakername="Ada Pell"><p>{}</p></speech></publicwhip>"""


@pytest.mark.parametrize(
    "xml", ['<?xml version="1.0"?><rss><item/></rss>', "<rss>\n<item>A</item></rss>", "<x:rss xmlns:x='u'/>"]
)
def test_unknown_xml_is_refused_by_its_root(days, xml):
    with pytest.raises(Refused, match="<rss>"):
        list(days(xml))


@pytest.mark.parametrize(
    "page",
    ['<?xml version="1.0"?><!DOCTYPE html><html xmlns="http://www.w3.org/1999/xhtml"/>', "<P>A</P>", "<main>A</main>",
     "<o:p>A</o:p>", '<?xml version="1.0"?><pkg:package xmlns:pkg="u"/>', "<Laughter> Mr Pell: Yes."],
)  # fmt: skip
def test_pages_word_and_text_are_not_taken_for_it(page):
    assert format_of(page.encode()).name != "unknown-xml"


@pytest.mark.parametrize(
    "raw",
    [
        f'<?xml version="1.0" encoding="ISO-8859-1"?>{DAY.format("Café")}'.encode("latin-1"),
        f'<?xml version="1.0" encoding="UTF-16"?>{DAY.format("Café")}'.encode("utf-16"),
        f'\r\n<?xml version="1.0"?>{DAY.format("Café")}'.encode("utf-8-sig"),
        f'<!DOCTYPE publicwhip [<!ENTITY e "&#233;">]>{DAY.format("Caf&e;")}'.encode(),
        DAY.format("Caf&eacute;").encode(),
    ],
)
def test_a_day_is_utf_8_however_it_was_saved(read, said, raw):
    assert said(read(raw)[1]) == [("Ada Pell", "Café")]


def test_an_outside_entity_is_not_read(days, tmp_path):
    (secret := tmp_path / "secret").write_text("hidden")
    xml = f'<!DOCTYPE publicwhip [<!ENTITY x SYSTEM "{secret.as_uri()}">]>{DAY.format("One &x;")}'
    with pytest.raises(Refused, match="line 2"):
        list(days(xml))
    assert "hidden" not in str(format_of(xml.encode()).sitting(xml))


def test_entities_that_multiply_and_endless_nesting_are_refused(days):
    entities = '<!ENTITY e0 "ha">' + "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
    for xml in f"<!DOCTYPE publicwhip [{entities}]>{DAY.format('&e9;')}", DAY.format("<i>" * 999 + "</i>" * 999):
        with pytest.raises(Refused, match="broken"):
            list(days(xml))


def test_cut_off_xml_in_a_scraped_record_is_doubtful(said):
    xml = DAY.format("One.</p><p>Two")[:-26]
    sitting = format_of(xml.encode()).sitting(xml)
    assert "cut off" in sitting.distrust and said(sitting)[0][1].startswith("One.")


@pytest.mark.parametrize(
    ("printed", "parts"),
    [
        ("LORD GARRICK OF FENBY", {"name": "Garrick of Fenby", "title": "Lord"}),
        ("The Earl of Fenby", {"name": "Earl of Fenby", "title": ""}),
        ("*THE LORD BISHOP OF FENBY:", {"name": "Bishop of Fenby"}),
        ("Ada Pell (North Fenby) (Lab)", {"name": "Ada Pell", "seat": "North Fenby", "party": "Lab"}),
        ("Right Hon. Ada McPell (Minister of State (Ports))", {"name": "Ada McPell", "minister": True}),
        ("The Minister of State (Northern Ports)", {"name": "", "minister": True}),
        ("Ada Pell (Leader of the Opposition)", {"seat": "", "minister": False}),
        ("The Chairperson of the Committee on Ports (Mr Orr)", {"name": "Orr", "role": "member"}),
        ("Y Dirprwy Lywydd", {"role": "chair"}),
        ("Drew Sirrell", {"name": "Drew Sirrell", "title": ""}),
    ],
)
def test_the_parts_of_a_label(printed, parts):
    assert {field: getattr(label_of(printed), field) for field in parts} == parts
