"""One rule of Jersey's format a test, each in bold and in plain type."""

from datetime import date

import pytest

from hansard.api import parse
from tests.sittings import DEBATE, OPENING, page

LE_VESK = "#4.1 Deputy A.B. Le Vesk of St. Ouen:\n"


@pytest.fixture(params=[True, False], ids=["bold", "plain"])
def read(request):
    return lambda lines: parse(page(lines, request.param), date=date(2012, 6, 5))


def said(sitting):
    return [(speech.label.name or speech.label.printed, speech.text) for speech in sitting.speeches]


def test_marks_and_directions_are_nobodys_words(read):
    sitting = read(DEBATE + LE_VESK + "Well [Laughter], I wrote “[the] lamp”.\n[10:15]\n[Aside]\nIt is lit.")
    assert said(sitting) == [("A.B. Le Vesk", "Well, I wrote “[the] lamp”.\nIt is lit.")]
    assert (sitting.words, sitting.speeches[0].time, sitting.speeches[0].item) == (8, "09:30", "4")


def test_the_contents_list_counts_for_nothing(read):
    contents = "PUBLIC BUSINESS\n4. Pier Lamps (P.7/2012)\n4.1 Deputy A.B. Le Vesk of St. Ouen:\nADJOURNMENT\n"
    for opening in (DEBATE, DEBATE.removeprefix(OPENING)):
        sitting = read(contents + opening + LE_VESK + "Light them.")
        assert said(sitting) == [("A.B. Le Vesk", "Light them.")]
        assert (sitting.speeches[0].proposition, sitting.unattributed_words) == ("P.7/2012", 0)


def test_numbered_points_capitals_and_names_in_a_speech_stay_in_it(read):
    speech = (
        "I list them.\n1. The cost\n2. The Old Plan (P.2/2009)\nARTICLE NINE\nDeputy E.F. Gorn\nDeputy H. Ives\nSo."
    )
    sitting = read(DEBATE + LE_VESK + speech + "\n#4.1.1 Senator C.D. Orrin:\nNo.")
    assert said(sitting) == [("A.B. Le Vesk", speech), ("C.D. Orrin", "No.")]
    assert {speech.proposition for speech in sitting.speeches} == {"P.7/2012"}


def test_a_member_whom_the_chair_calls_is_not_yet_speaking(read):
    sitting = read(DEBATE + "#The Bailiff:\nThe Deputy of Trinity.\n#4.1 The Deputy of Trinity:\nThank you.")
    assert said(sitting) == [("The Bailiff", "The Deputy of Trinity."), ("The Deputy of Trinity", "Thank you.")]


def test_labels_that_run_into_the_text_are_found(read):
    sitting = read(DEBATE + LE_VESK + "Why not? The Bailiff: Order. 4.1.1 Senator C.D. Orrin :\nBecause.")
    assert said(sitting) == [("A.B. Le Vesk", "Why not?"), ("The Bailiff", "Order."), ("C.D. Orrin", "Because.")]


def test_headings_that_run_into_the_text_or_over_two_lines_are_found(read):
    sitting = read(
        DEBATE
        + LE_VESK
        + """No. 5. Tolls (P.8/2012) The Bailiff :
        Read it. LUNCHEON ADJOURNMENT [14:15]
        1. Draft Piers (Amendment No. 2) (Jersey)
        Law 201- (P.9/2012) 6.1 Senator C.D. Orrin :
        I propose it."""
    )
    assert [(speech.text, speech.proposition, speech.time) for speech in sitting.speeches] == [
        ("No.", "P.7/2012", "09:30"),
        ("Read it.", "P.8/2012", "09:30"),
        ("I propose it.", "P.9/2012", "14:15"),
    ]


def test_an_exchange_that_is_read_out_stays_with_its_reader(read):
    sitting = read(DEBATE + LE_VESK + "The record says:\nSenator C.D. Orrin: I promise.\nHe did not.")
    assert [name for name, _ in said(sitting)] == ["A.B. Le Vesk"]


def test_a_garbled_label_still_ends_the_speech_before_it(read):
    sitting = read(DEBATE + LE_VESK + "Mine.\n#4.1.1 Senator C.D. 0rr1n:\nNot his.")
    assert (said(sitting), sitting.unattributed_words) == ([("A.B. Le Vesk", "Mine.")], 2)


def test_words_under_a_new_heading_are_the_chairs_or_nobodys(read):
    chair = read(OPENING + "#The Bailiff:\n#1.1 Welcome\nHello.\n#1.2 Tribute\nWe mourn.")
    assert [(speech.subject, speech.text) for speech in chair.speeches] == [
        ("Welcome", "Hello."),
        ("Tribute", "We mourn."),
    ]
    member = read(DEBATE + LE_VESK + "Mine.\n#5. Tolls (P.8/2012)\nWhose are these?\n#5.1 Senator C.D. Orrin:\nYes.")
    assert member.unattributed_words == 3


@pytest.mark.parametrize(
    ("heading", "subject", "code"),
    [
        ("5. Tolls (P.8/2011) – resumption", "Tolls (P.8/2011)", "P.8/2011"),
        ("5. Tolls (P.8/2011) - as amended (continued)", "Tolls (P.8/2011)", "P.8/2011"),
        (
            "5. Tolls (P.8/2011): amendment (P.8/2011 Amd.(2))",
            "Tolls (P.8/2011): amendment (P.8/2011 Amd.(2))",
            "P.8/2011",
        ),
        ("5. Tolls (P.3/2008): rescindment (P.9/2012)", "Tolls (P.3/2008): rescindment (P.9/2012)", "P.9/2012"),
        ("5. Tolls (P.8/20122)", "Tolls (P.8/20122)", "P.8/2012"),
        ("5. Yearly Report (R.8/2012)", "Yearly Report (R.8/2012)", ""),
        ("4.2 Tolls (P.71/2012)", "Tolls (P.71/2012)", "P.71/2012"),
        ("4.2 Pier Lamps (P.77/2012): amendment", "Pier Lamps (P.77/2012): amendment", "P.7/2012"),
        ("4.2 Second amendment", "Second amendment", "P.7/2012"),
    ],
)
def test_a_headings_subject_and_code(read, heading, subject, code):
    number = heading.split()[0].rstrip(".")
    last = read(DEBATE + LE_VESK + f"Mine.\n#{heading}\n#{number}.1 Senator C.D. Orrin:\nYes.").speeches[-1]
    assert (last.subject, last.proposition) == (subject, code)


def test_a_debate_carries_on_after_lunch(read):
    lunch = "Before.\n#LUNCHEON ADJOURNMENT PROPOSED\n#The Bailiff:\nWe rise.\n#LUNCHEON ADJOURNMENT\n[14:15]\n"
    sitting = read(DEBATE + LE_VESK + lunch + "#Senator C.D. Orrin:\nAfter.")
    assert [speech.proposition for speech in sitting.speeches] == ["P.7/2012", "", "P.7/2012"]


@pytest.mark.parametrize(
    ("header", "reference"),
    [
        ("2.1 DEPUTY A.B. LE VESK OF ST. OUEN OF THE MINISTER FOR PIERS REGARDING LAMPS:", ""),
        ("2.1THE MINISTER FOR PIERS BY DEPUTY A.B. LE VESK OF ST. OUEN REGARDING LAMPS: [1(20)]", "1(20)"),
        ("2.1 Deputy A.B. Le Vesk to the Minister for Piers regarding lamps (W.Q. 6/2012)", "WQ.6/2012"),
        ("2.1 Deputy A.B. Le Vesk of the Minister for\n#Piers regarding lamps: [9001]", "9001"),
    ],
)
def test_a_written_question_is_counted_and_not_spoken(read, header, reference):
    sitting = read(OPENING + f"#2. Written Questions\n#{header}\n#Question\nWhy?\n#Answer\n1. Cost\nTOTAL SPENT\nSix.")
    (question,) = sitting.questions
    assert (question.type, question.asker.name, question.reference) == ("written", "A.B. Le Vesk", reference)
    assert (question.addressee.lower(), question.topic.lower()) == ("the minister for piers", "lamps")
    assert [passage.text for passage in question.written_answer] == ["1. Cost", "TOTAL SPENT", "Six."]
    assert not sitting.speeches


def test_numbered_labels_at_question_time_are_questions_unless_they_answer(read):
    sitting = read(
        OPENING
        + """#3. Oral Questions
        #3.1 Deputy A.B. Le Vesk of the Minister for Piers regarding lamps:
        Will he ...
        #The Bailiff:
        Speak up.
        #Deputy A.B. Le Vesk:
        ... light them?
        #Senator C.D. Orrin (The Minister for Piers):
        Yes.
        #3.1.1 Deputy E.F. Gorn:
        When?
        #3.1.2 Senator C.D. Orrin:
        Soon.
        #4. Questions to Ministers without notice - The Chief Minister
        #4.1 Deputy E.F. Gorn:
        And you?"""
    )
    oral, supplementary, without_notice = sitting.questions
    assert [speech.text for speech in oral.asking] == ["Will he ...", "... light them?"]
    assert (supplementary.parent, supplementary.addressee) == (oral, "the Minister for Piers")
    assert oral.answerer.name == supplementary.answerer.name == "C.D. Orrin"
    assert (without_notice.type, without_notice.addressee) == ("without notice", "The Chief Minister")


VOTE = DEBATE + "#The Bailiff:\nVote now.\n"


def test_votes_are_read_by_column_or_in_sequence(read):
    table = (
        "<table><tr><td>POUR: 2</td><td></td><td>CONTRE: 1</td><td>ABSTAIN: 0</td></tr>"
        "<tr><td>Senator C.D. Orrin</td><td></td><td>Deputy E.F. Gorn (H)</td></tr>"
        "<tr><td>Deputy of Trinity</td></table>"
    )
    lines = "POUR: 2\nSenator C.D. Orrin\nDeputy of Trinity\nCONTRE: 1\nDeputy E.F. Gorn (H)\nABSTAIN: 0"
    for layout in (table, lines):
        sitting = read(VOTE + layout)
        (division,) = sitting.divisions
        assert division.totals == {"for": 2, "against": 1, "abstain": 0}
        assert {(voter.name or voter.seat, vote) for voter, vote in division.votes} == {
            ("C.D. Orrin", "for"), ("Trinity", "for"), ("E.F. Gorn", "against"),
        }  # fmt: skip
        assert (sitting.words, sitting.doubts) == (2, [])


@pytest.mark.parametrize(
    "mingled",
    [
        "POUR: 2 CONTRE: 1 ABSTAIN: 0\nSenator C.D. Orrin Deputy E.F. Gorn (H)\nDeputy of Trinity",
        "POUR: 2\nCONTRE: 1\nABSTAIN: 0\nSenator C.D. Orrin\nDeputy E.F. Gorn (H)\nDeputy of Trinity",
        "POUR: 2\nSenator C.D. Orrin\nCONTRE: 1\nDeputy E.F. Gorn (H)\nDeputy of Trinity",
    ],
)
def test_no_vote_is_guessed_from_mingled_columns(read, mingled):
    sitting = read(VOTE + mingled)
    assert (sitting.divisions[0].totals["for"], sitting.divisions[0].votes, sitting.words) == (2, [], 2)
    assert "mingled" in sitting.doubts[0].detail


def test_a_list_that_does_not_add_up_is_reported(read):
    sitting = read(VOTE + "POUR: 2\nSenator C.D. Orrin\nCONTRE: 0")
    assert len(sitting.divisions[0].votes) == 1
    assert "1 for (printed: 2)" in sitting.doubts[0].detail
