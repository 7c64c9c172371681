"""Question times without numbers, in invented reports."""

import pytest

from hansard.api import parse
from hansard.parliaments import profile_named
from hansard.parser.questions.addressees import addressee_in
from tests.hansard.parser.test_business import chair, turn

QUESTIONS = "<p>The House met at 0900.</p><h2>Oral Questions</h2><h3>Ferries</h3>"
ASKS = turn("Ms. Nora Pell", "My question is to the Minister of Boats. Why is the ferry to the island always late?")
LONG = "The ferry is late because the tide is low, and we shall dredge the harbour before the winter comes."
ANSWER = turn("Hon. Tom Quill", LONG)


def asked(html, parliament="ontario"):
    return parse(QUESTIONS + html, parliament).questions


@pytest.mark.parametrize(("note", "lead"), [(" (Urgent Question)", ""), ("", "(Urgent Question): ")])
def test_an_urgent_question_says_that_it_is_one(note, lead):
    asks = turn(f"Nora Pell (Fenby) (Lab){note}", f"{lead}To ask the Minister of Boats if he will make a statement.")
    assert [question.type for question in asked(asks + ANSWER, "uk-commons")] == ["urgent"]


def test_an_interrupted_question_is_one_question_whole():
    (question,) = asked(
        turn("Ms. Nora Pell", "My question is to the Minister of Boats. Why is the ferry—")
        + turn("Hon. Ida Reed", LONG) + chair("Order.")
        + turn("Ms. Nora Pell", "—to the island so late on every single day of the week, and will he ask why?") + ANSWER
    )  # fmt: skip
    assert (len(question.asking), question.answerer.name, len(question.answering)) == (2, "Tom Quill", 1)


def test_a_heading_does_not_cut_a_question_in_two():
    (question,) = asked(ASKS + "<h3>Piers</h3>" + turn("Ms. Nora Pell", "And why is the pier shut?") + ANSWER)
    assert (len(question.asking), question.topic, question.addressee) == (2, "Piers", "the Minister of Boats")


def test_a_heckler_is_not_the_answerer():
    (question,) = asked(ASKS + turn("Mr. Sam Webb", LONG) + turn("Hon. Tom Quill", "It is the tide."))
    assert question.answerer.name == "Tom Quill"


@pytest.mark.parametrize(
    "other",
    [
        turn("Ms. Nora Pell", f"On a point of order, Speaker: can the minister say that? {LONG}") + ANSWER,
        "<h3>Ferries Act, 2020</h3>" + turn("Mr. Sam Webb", f"I move second reading. Why not? {LONG}") + ANSWER,
    ],
)
def test_other_business_is_no_question(other):
    assert len(asked(ASKS + ANSWER + other)) == 1


def test_questions_answered_together_each_have_the_answer():
    tabled = turn("Ms. Nora Pell", "1. What plans he has for the ferry.") + turn("Mr. Sam Webb", "7. What it costs.")
    questions = asked(tabled + turn("The Minister for Boats (Mr. Tom Quill)", LONG), "generic")
    assert [(one.number, one.type, one.answering[0].text) for one in questions] == [
        ("1", "oral", LONG),
        ("7", "oral", LONG),
    ]


def test_where_every_member_is_honourable_any_of_them_can_ask():
    (question,) = asked(ASKS.replace("Ms.", "Hon.") + ANSWER, "generic")
    assert (question.asker.name, question.answerer.name) == ("Nora Pell", "Tom Quill")


@pytest.mark.parametrize(
    ("opening", "addressee"),
    [
        ("My question is to the Premier, and I’m sorry to ask it.", "the Premier"),
        (
            "My question is for the Minister of Boats, Piers and Tides, Speaker.",
            "the Minister of Boats, Piers and Tides",
        ),
        ("Back to the finance minister: why?", "the finance minister"),
        ("To the minister responsible for ferries, I say this.", "the minister responsible for ferries"),
        ("This question matters to the people of the island.", ""),
    ],
)
def test_an_addressee_ends_where_the_office_does(opening, addressee):
    assert addressee_in(opening, profile_named("generic")) == addressee
