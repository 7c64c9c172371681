import pytest

from hansard.record.errors import Refused

PEOPLE = """<references><TLCPerson eId="ada" href="/member/ada" showAs="Ms. Ada Pell"/>
<TLCPerson eId="ben" href="/member/ben" showAs="Ben Orr"/><TLCRole eId="ports" href="/r" showAs="Minister for Ports"/>
<TLCPerson eId="cal" href="/member/unmatchedMember" showAs="unmatched"/></references>"""


def debate(body, uri="/akn/ie/debateRecord/seanad/2013-05-14/debate"):
    work = f'<FRBRWork><FRBRuri value="{uri}"/><FRBRdate date="2013-05-14"/></FRBRWork>'
    return (
        '<akomaNtoso xmlns="http://docs.oasis-open.org/legaldocml/ns/akn/3.0"><debate>'
        f"<meta><identification>{work}</identification>{PEOPLE}</meta><debateBody>{body}</debateBody></debate></akomaNtoso>"
    )


@pytest.mark.parametrize(
    ("uri", "parliament"),
    [
        ("/akn/ie/debateRecord/dail/2013-05-14/writtens", "ireland-dail"),
        ("/akn/ie/debateRecord/joint_committee_on_ports/2013-05-14/debate", "ireland-committees"),
        ("/akn/za/debate/assembly/2013-05-14", "za-assembly"),
        ("/ke/debaterecord/2013-05-14", "ke"),
    ],
)
def test_the_work_names_the_house(read, uri, parliament):
    assert read(debate("", uri))[0].parliament == parliament


def test_a_reference_names_the_chair_and_a_placeholder_names_nobody(read, said):
    _, sitting = read(
        debate(
            """<debateSection><heading>Ports</heading><speech by="#ada"><from>An Cathaoirleach
            <recordedTime time="2013-05-14T10:30:00"/></from><p>Order. <remark>(Bell)</remark></p></speech>
            <scene>Laughter</scene><speech by="#cal"><from>Senator Cal Dunn</from><p>No.</p></speech></debateSection>"""
        )
    )
    assert said(sitting) == [("Ada Pell", "Order."), ("Cal Dunn", "No.")]
    assert [(one.label.role, one.label.person_id) for one in sitting.speeches] == [
        ("chair", "/member/ada"),
        ("member", ""),
    ]
    assert sitting.starts == "10:30"


def test_spoken_questions_and_answers_of_any_publisher(read):
    body = """<questions><question by="#ada" to="#ports"><p>Why?</p></question>
    <answer by="#ben" as="#ports"><p>Because.</p></answer></questions>"""
    (question,) = read(debate(body))[1].questions
    assert [one.text for one in question.asking + question.answering] == ["Why?", "Because."]
    assert (question.asker.name, question.addressee, question.answerer.minister) == (
        "Ada Pell",
        "Minister for Ports",
        True,
    )


def test_a_written_answer_is_not_spoken(read):
    body = """<debateSection name="writtenAnswer">
    <question by="#ada"><p>7. <b>Deputy Ada Pell</b> asked why. [12/13]</p>
    </question><speech by="#ben"><from>Deputy Ben Orr</from><p>Because.</p></speech></debateSection>"""
    _, sitting = read(debate(body))
    (question,) = sitting.questions
    assert (question.type, question.number, question.reference, sitting.speeches) == ("written", "7", "12/13", [])
    assert question.written_answer[0].text == "Because."


def test_a_division(read):
    body = """<debateSection name="division"><summary>Amendment put:</summary><summary>The Seanad divided: Tá,
    <quantity refersTo="#ta">1</quantity>; Níl, <quantity refersTo="#nil">0</quantity>.</summary>
    <debateSection name="ta"><p>Tá</p><p><person refersTo="#ada">Pell, Ada.</person></p></debateSection>
    <summary>Amendment declared carried.</summary></debateSection>"""
    (division,) = read(debate(body))[1].divisions
    assert division.totals == {"for": 1, "against": 0}
    assert [(voter.person_id, vote) for voter, vote in division.votes] == [("/member/ada", "for")]


def test_an_act_is_refused_by_name(days):
    with pytest.raises(Refused, match="<akomaNtoso> <act>"):
        list(days("<akomaNtoso><act/></akomaNtoso>"))


def test_a_formula_left_in_a_speech_is_the_reporters(read, said):
    _, sitting = read(debate('<speech by="#ada"><p>Yes.</p><p>Bill reported without amendment.</p></speech>'))
    assert said(sitting) == [("Ada Pell", "Yes.")]


def test_the_debates_name_gives_the_house_and_a_labels_slug_is_no_id(read):
    xml = debate('<speech by="#ada"><p>Yes.</p></speech>', "/za/debaterecord/2013-05-14")
    xml = xml.replace("<debate>", '<debate name="Proceedings of the Senate">').replace("member/ada", "ms-ada-pell")
    day, sitting = read(xml)
    assert (day.parliament, sitting.speeches[0].label.person_id) == ("za-senate", "")
