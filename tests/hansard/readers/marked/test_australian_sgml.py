import pytest

from hansard.record.errors import Refused


def sgml(body, end="</HANSARD>"):
    return f"""<!DOCTYPE hansard PUBLIC "-//PARLINFO//DTD HANSARD STORAGE//EN" []>
    <HANSARD DATE="14/05/1993" CHAMBER = "Senate" >{body}{end}"""


def talk(key, name, words, about=""):
    talker = f'<TALKER><NAME NAMEID="{key}">{name}</NAME>{about}</TALKER>'
    return f"<TALK.START>{talker}<PARA>{words}</PARA></TALK.START>"


def turn(tag, body, key="A1", listed="Pell Sen The Hon A.B."):
    return f'<{tag} SPEAKER="{listed}" NAMEID="{key}" PARTY="RED">{body}</{tag}>'


def test_speeches_interjections_and_votes(read, said):
    about = "<ELECTORATE>(Fenby-</ELECTORATE><ROLE>Minister for Ports)</ROLE><TIME.STAMP> (3.19 p.m.)</TIME.STAMP>"
    cells = "<TABLE><COLSPEC><ROW><ENTRY>Pell, A. B. *</ENTRY><ENTRY></ENTRY></ROW></TABLE>"
    speech = (
        talk("A1", "Senator PELL", '&mdash;One.<TAB LEADING="NONE">Two.', about)
        + f"<INTERJECT>{talk('B2', 'Senator Orr', '&mdash;No.')}</INTERJECT>"
        + talk("A1", "Senator PELL", "&mdash;Three.")
        + f'<DIVISION><DIVISION.DATA><AYES NUMVOTES="1"><TITLE>AYES</TITLE>{cells}</AYES></DIVISION.DATA></DIVISION>'
    )
    day, sitting = read(sgml(f"<DEBATE><TITLE>PORTS</TITLE>{turn('SPEECH', speech)}</DEBATE>"))
    assert (day.parliament, str(day.date)) == ("australia-senate", "1993-05-14")
    assert said(sitting) == [("A.B. Pell", "One. Two."), ("Orr", "No."), ("A.B. Pell", "Three.")]
    first = sitting.speeches[0]
    assert (first.subject, first.time, first.label.seat, first.label.party) == ("PORTS", "15:19", "Fenby", "RED")
    assert [(voter.person_id, vote) for voter, vote in sitting.divisions[0].votes] == [("A1", "for")]


def test_written_answers(read):
    asked = turn("QUESTION", talk("A1", "Senator Pell", " asked the Treasurer, upon notice: Why?"))
    answer = turn("ANSWER", talk("B2", "Senator Orr", "Tides."), "B2", "Orr Sen B.")
    one = f"<TITLE>Ports</TITLE><QUESTION.NUMBER>(Question No. 7)</QUESTION.NUMBER>{asked}{answer}"
    _, sitting = read(sgml(f"<ANSWERS.TO.QUESTIONS><ANSWER.TO.QON>{one}</ANSWER.TO.QON></ANSWERS.TO.QUESTIONS>"))
    (question,) = sitting.questions
    assert (question.type, question.number, question.answerer.name, sitting.words) == ("written", "7", "B. Orr", 0)


@pytest.mark.parametrize(("text", "cause"), [(sgml("<DEBATE>", ""), "cut off"), (sgml("<DEBATE>" * 300), "deep")])
def test_damage_is_refused(days, text, cause):
    with pytest.raises(Refused, match=cause):
        list(days(text))


def test_the_terms_of_a_question_put_are_the_reporters(read, said):
    body = talk("A1", "Senator PELL", "Yes.") + "<PARA>Question put:</PARA><PARA>That it be mended.</PARA>"
    assert said(read(sgml(turn("SPEECH", body)))[1]) == [("A.B. Pell", "Yes.")]
