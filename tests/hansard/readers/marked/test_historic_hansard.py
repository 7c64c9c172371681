import pytest

from hansard.record.errors import Refused


def day(body, tag="housecommons", date="1913-05-14", printed="Wednesday, 14th May, 1913.", title=""):
    return f'<{tag}><title>{title}</title><date format="{date}">{printed}</date>{body}</{tag}>\n'


def volume(*days):
    return f"<hansard><titlepage><p>THE DEBATES</p></titlepage>\n{''.join(days)}</hansard>"


def turn(member, words, number=""):
    return f"<p>{number}<member>{member}</member><membercontribution>{words}</membercontribution></p>"


def test_a_volume_is_cut_into_days_of_each_house(days):
    written = day(turn("LORD GARRICK", "asked the Secretary"), "writtenanswers")
    found = days(volume(day(""), day("", title="HOUSE OF LORDS."), written, day("", "houselords", "1913-05-15")))
    assert [(one.parliament, one.date.day) for one in found] == [
        ("uk-commons", 14),
        *[("uk-lords", 14)] * 2,
        ("uk-lords", 15),
    ]


def test_whole_days_come_before_the_refusal_of_a_cut_off_volume(days):
    found = days(volume(day(""), day(turn("Mr. PELL", "One two three")))[:-50])
    assert next(found).date.day == 14
    with pytest.raises(Refused, match=r"cut off or broken at line 3.*Fetch the file again"):
        next(found)


def test_an_impossible_date_refuses_only_its_day(days):
    found = days(volume(day("", date="1913-02-30"), day("")))
    assert next(found).date.day == 14
    with pytest.raises(Refused, match=r"line 2.*'1913-02-30' is not a date"):
        next(found)


def test_a_date_that_its_heading_contradicts_is_doubtful(read):
    assert "14th May, 1913" in read(volume(day("", date="1918-05-14")))[1].distrust


def test_columns_narration_and_unmarked_paragraphs_are_not_the_speakers(read, said):
    spoken = turn(
        "Mr. PELL<memberconstituency>(Fenby)</memberconstituency>", ": The wall <col>12</col> fell.<lb/>Question put."
    )
    _, sitting = read(
        volume(day(f"<debates><section><title>WALLS.</title>{spoken}<p>I say no.</p></section></debates>"))
    )
    assert said(sitting) == [("Pell", "The wall fell.")]
    assert (sitting.speeches[0].label.seat, sitting.speeches[0].subject, sitting.unattributed_words) == (
        "Fenby",
        "WALLS",
        3,
    )


def test_the_noble_lord_who_said_is_the_mover(read, said):
    _, sitting = read(
        volume(day(turn("LORD GARRICK", "moved it.") + turn("The noble Lord said", ": Yes."), "houselords"))
    )
    assert said(sitting) == [("Garrick", "moved it."), ("Garrick", "Yes.")]


@pytest.mark.parametrize(
    ("tag", "wrap", "type"), [("housecommons", "oralquestions", "oral"), ("writtenanswers", "group", "written")]
)
def test_numbered_questions_have_their_answers(read, tag, wrap, type):
    turns = turn("Mr. PELL", "asked the Minister of Ports why?", "12. ") + turn(
        "The MINISTER of PORTS (Mr. Orr)", "Because."
    )
    (question,) = read(volume(day(f"<{wrap}><section><title>PORTS.</title>{turns}</section></{wrap}>", tag)))[
        1
    ].questions
    assert (question.type, question.number, question.addressee) == (type, "12", "the Minister of Ports")
    assert (question.asker.name, question.answerer.name, question.answerer.minister) == ("Pell", "Orr", True)


def test_a_commons_division_leaves_out_its_tellers(read):
    rows = [("Division No. 4.]", "AYES.", "[4.5 p.m."), ("Pell, A.", "Orr, Ben", "TELLERS FOR THE AYES.—"),
            ("Dunn, C.", "", "Mr. Fay and Mr. Gold."), ("NOES.",), ("Hart, D.",)]  # fmt: skip
    table = "".join(f"<tr>{''.join(f'<td>{cell}</td>' for cell in row)}</tr>" for row in rows)
    _, sitting = read(
        volume(day(f"<p>The House divided: Ayes, 3; Noes, 1.</p><division><table>{table}</table></division>"))
    )
    (division,) = sitting.divisions
    assert [(voter.name, vote) for voter, vote in division.votes] == [
        ("A. Pell", "for"), ("Ben Orr", "for"), ("C. Dunn", "for"), ("D. Hart", "against")]  # fmt: skip
    assert (division.totals, sitting.doubts) == ({"for": 3, "against": 1}, [])


def test_a_list_that_is_printed_before_its_totals_is_the_same_division(read):
    names = "<td>Garrick, L.</td><td>Fenby, V. [Teller.]</td><td>(L. Steward.)</td>"
    table = f"<table><tr><td>CONTENTS.</td></tr><tr>{names}</tr></table>"
    body = f"{table}<p>Their Lordships divided:—Contents, 2; Not-contents, 0.</p>"
    (division,) = read(volume(day(body, "houselords")))[1].divisions
    assert [(voter.title, voter.name) for voter, _ in division.votes] == [("Lord", "Garrick"), ("Viscount", "Fenby")]
    assert division.totals == {"for": 2, "against": 0}


def names(*rows):
    return "<table>" + "".join(f"<tr><td>{'</td><td>'.join(row.split('|'))}</td></tr>" for row in rows) + "</table>"


def test_written_answers_in_the_middle_of_a_sitting_are_of_that_day_and_end(read, said):
    written = f"<writtenanswers>{turn('Mr. ORR', 'asked the Minister why.')}</writtenanswers>"
    _, sitting = read(volume(day(f"{written}<debates>{turn('Mr. PELL', 'Spoken.')}</debates>")))
    assert (said(sitting), sitting.questions[0].type) == ([("Pell", "Spoken.")], "written")


def test_a_day_may_be_a_file_and_be_dated_only_in_print(read):
    found, _ = read("<grandcommitteereport><p><i>Tuesday, 14 May 2002.</i></p></grandcommitteereport>")
    assert (found.parliament, str(found.date)) == ("uk-lords", "2002-05-14")
    found, _ = read("<grandcommitteereport><p>Tuesday, 17th Sept 2002</p></grandcommitteereport>")
    assert str(found.date) == "2002-09-17"


def test_a_written_question_whose_asker_is_not_marked(read):
    body = "<p>Mr. Orr asked the Minister why. [123]</p>" + turn("Mr. Pell", ": Tides.")
    (question,) = read(volume(day(body, "writtenanswers")))[1].questions
    assert (question.asker.name, question.reference, question.answerer.name) == ("Orr", "123", "Pell")


def test_a_note_between_the_name_and_the_words_is_not_spoken(read, said):
    body = "<p><member>Mr. Orr </member><i>(standing)</i><membercontribution>: No.</membercontribution></p>"
    assert said(read(volume(day(body)))[1]) == [("Orr", "No.")]


def test_a_list_that_starts_before_its_totals_and_ends_after_is_one_division(read):
    start = names("AYES", "Pell, Rt. Hn. Ada (Fenby &amp;|Orr, Lt.-Col. Sir Ben", "Moss)|", "NOES", "Dunn, Cal")
    rest = names("Vane, Rear-Adm. Dot|TELLERS FOR THE NOES:", "Roe, Eve|Mr. Ash and")
    _, sitting = read(volume(day(f"{start}<p>The House divided: Ayes, 2; Noes, 3.</p>{rest}")))
    (division,) = sitting.divisions
    assert [voter.name for voter, _ in division.votes] == ["Ada Pell", "Ben Orr", "Cal Dunn", "Dot Vane", "Eve Roe"]
    assert not sitting.doubts


def test_ayes_under_no_head(read):
    lists = names("Pell, Ada|Orr, Ben", "Roe, Eve|TELLERS FOR THE AYES:") + names("NOES", "Dunn, Cal")
    (division,) = read(volume(day(f"<division>{lists}</division>")))[1].divisions
    assert [vote for _, vote in division.votes] == ["for", "for", "for", "against"]


def test_a_minister_named_in_full_goes_on_answering_by_surname(read):
    turns = (
        turn("Mr. Orr", "asked the Minister why.", "1. "),
        turn("The Minister of Ports (Mr. Cal Dunn)", "Tides."),
        turn("Mr. Orr", "Which?"),
        turn("Mr. Dunn", "Spring."),
    )
    _, sitting = read(volume(day(f"<oralquestions>{''.join(turns)}</oralquestions>")))
    assert [question.answerer.name for question in sitting.questions] == ["Cal Dunn", "Cal Dunn"]
