import pytest

from hansard.record.errors import Refused

NS = 'xmlns="http://www.tei-c.org/ns/1.0"'
PEOPLE = f"""<listPerson {NS}><person xml:id="PellAda">
<persName><surname>Pell</surname><forename>Ada</forename></persName>
<affiliation role="member" ref="#red" to="2012"/><affiliation role="member" ref="#blue" from="2013-01-01"/>
<affiliation role="minister" ref="#gov" from="2013-05"><roleName>Minister of Ports</roleName></affiliation></person>
<person xml:id="OrrBen"><persName><forename>Ben</forename><surname>Orr</surname></persName></person></listPerson>"""
PARTIES = f"""<listOrg {NS}><org xml:id="red" role="politicalParty"><orgName full="abb">Red</orgName></org>
<org xml:id="blue" role="politicalParty"><orgName full="yes">The Blues</orgName>
<orgName full="abb">Blue</orgName></org></listOrg>"""
LISTS = {"ParlaMint-XX-listPerson.xml": PEOPLE, "ParlaMint-XX-listOrg.xml": PARTIES}
HEADER = f"<teiHeader><particDesc>{PARTIES}{PEOPLE}</particDesc></teiHeader>"
PLAIN = '<u who="#PellAda" ana="#regular"><seg>Del wall, <vocal><desc>Noise</desc></vocal> fell. Yes.</seg></u>'


def tei(body=PLAIN, suffix=""):
    return f"""<TEI {NS} xml:id="ParlaMint-XX_2013-05-14{suffix}"><teiHeader><meeting ana="#parla.upper"/><settingDesc>
    <setting><date when="2013-05-14"/></setting></settingDesc></teiHeader>
    <text><body><div>{body}</div></body></text></TEI>"""


@pytest.mark.parametrize("beside", [LISTS, {"ParlaMint-XX.xml": f"<teiCorpus {NS}>{HEADER}</teiCorpus>"}])
def test_a_day_carries_its_own_people_as_they_were_on_that_day(read, said, beside):
    day, sitting = read(tei(), beside)
    label = sitting.speeches[0].label
    assert said(sitting) == [("Ada Pell", "Del wall, fell. Yes.")]
    assert (day.parliament, label.party, label.office, label.person_id) == (
        "xx-upper",
        "Blue",
        "Minister of Ports",
        "PellAda",
    )
    assert b"OrrBen" not in day.xml and not sitting.distrust


def test_a_corpus_may_hold_its_days(read):
    assert read(f"<teiCorpus {NS}>{HEADER}{tei()}</teiCorpus>")[1].speeches[0].label.party == "Blue"


def test_an_annotated_day_reads_as_the_plain_one_and_gives_way_to_it(read, said):
    annotated = """<u who="#PellAda"><seg>
      <s> <w>Del<w norm="de"/><w norm="el"/></w> <name>
        <w join="right">wall</w> </name> <pc>,</pc> <vocal><desc>Noise</desc></vocal> <w join="right">fell</w>
        <pc>.</pc> <linkGrp><link target="#a #b"/></linkGrp> </s>
      <s> <w join="right">Yes</w> <pc>.</pc> </s></seg></u>"""
    (plain, expected), (day, sitting) = read(tei(), LISTS), read(tei(annotated, ".ana"), LISTS)
    assert said(sitting) == said(expected)
    assert day.edition.partition(":")[0] == plain.edition.partition(":")[0] and day.edition < plain.edition


def test_an_utterance_of_nobody_is_not_the_last_speakers(read, said):
    _, sitting = read(tei(f'{PLAIN}<u><seg>No, no.</seg></u><u ana="#chair"><seg>Order.</seg></u>'), LISTS)
    assert ([one.label.role for one in sitting.speeches], sitting.unattributed_words) == (["member", "chair"], 2)


def test_a_day_without_its_lists_says_so(read):
    assert "listPerson" in read(tei())[1].distrust


@pytest.mark.parametrize(
    "xml",
    [
        PEOPLE,
        PARTIES,
        f"<taxonomy {NS}/>",
        f'<teiCorpus {NS}><include xmlns="http://www.w3.org/2001/XInclude" href="a.xml"/></teiCorpus>',
    ],
)
def test_a_corpuss_other_files_have_no_days(days, xml):
    assert list(days(xml)) == []


def test_other_tei_is_refused(days):
    with pytest.raises(Refused, match="<TEI>"):
        list(days(f"<TEI {NS}><text><p>A novel.</p></text></TEI>"))


def test_a_member_of_the_government_is_a_minister(read):
    people = PEOPLE.replace('role="minister"', 'role="member"')
    orgs = PARTIES.replace("</listOrg>", '<org xml:id="gov" role="government"/></listOrg>')
    _, sitting = read(tei(), dict(zip(LISTS, (people, orgs), strict=True)))
    assert sitting.speeches[0].label.minister
