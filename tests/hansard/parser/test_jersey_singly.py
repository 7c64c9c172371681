"""Jersey's questions as they are published one by one, and headers and labels with a part amiss. All are invented."""

from datetime import date

import pytest

from hansard.api import parse
from tests.sittings import DEBATE, Desk, page

ANSWER = "\n#Senator C.D. Orrin (The Minister for Piers):\nI will."
NOTICE = "The official version of this document can be found via the PDF button.\n"
TO_BE_TABLED = "ANSWER TO BE TABLED ON MONDAY 11th APRIL 2022"


@pytest.fixture(params=[True, False], ids=["bold", "plain"])
def read(request):
    return lambda lines: parse(page(lines, request.param), date=date(2022, 4, 11))


@pytest.mark.parametrize(
    "front",
    [
        f"#WQ.9/2022\n#WRITTEN QUESTION TO THE MINISTER FOR PIERS BY DEPUTY A.B. LE VESK OF ST. OUEN\n#{TO_BE_TABLED}",
        f"WQ.9/2022 WRITTEN QUESTION TO THE MINISTER FOR PIERS BY DEPUTY A.B. LE VESK {TO_BE_TABLED}",
        "Lamps\nWQ.9/2022\n#WRITTEN QUESTION TO THE MINISTER\n#FOR PIERS\n#BY DEPUTY A.B. LE VESK OF ST. OUEN\n"
        f"#QUESTION SUBMITTED ON MONDAY 4th APRIL 2022 {TO_BE_TABLED}",
    ],
)
def test_a_written_question_by_itself(read, front):
    sitting = read(f"{NOTICE}{front}\n#Question\nWill he light them?\n#Answer\nNo.")
    (question,) = sitting.questions
    assert (question.type, question.asker.name, question.reference) == ("written", "A.B. Le Vesk", "WQ.9/2022")
    assert question.addressee == "THE MINISTER FOR PIERS"
    assert [one.text for one in (*question.written, *question.written_answer)] == ["Will he light them?", "No."]
    assert (sitting.speeches, sitting.unattributed_words) == ([], 0)


@pytest.mark.parametrize(
    ("header", "addressee", "topic"),
    [
        ("2018.09.11\n#6 Deputy A.B. Le Vesk of the Chief Minister regarding lamps:", "the Chief Minister", "lamps"),
        ("21.04.20\nDeputy A.B. Le Vesk of the Chief Minister regarding lamps", "the Chief Minister", "lamps"),
        ("#3.1 Deputy A.B. Le Vesk of the Chief Minister old lamps:", "the Chief Minister", "old lamps"),
        ("#3.1 Deputy\n#A.B. Le Vesk of the Chief Minister regarding lamps:", "the Chief Minister", "lamps"),
        ("#3.1 Deputy A.B. Le Vesk of the Chief Minister regarding lamps:\n(OQ.1/2022)", "the Chief Minister", "lamps"),
        ("#3.1 Deputy A.B. Le Vesk of the Chief Minister:", "the Chief Minister", ""),
        ("#3.1 Deputy A.B. Le Vesk (of the Chief Minister):", "the Chief Minister", ""),
        ("#3.1 Deputy A.B. Le Vesk of St. Ouen regarding lamps:", "", "lamps"),
        ("#3.1 A.B. Le Vesk of the of the Piers Minister regarding lamps:", "the Piers Minister", "lamps"),
        ("#3.1D e puty A.B.Le VeskofSt.Ouenof theMinister forPiersregardinglamps:", "the Minister for Piers", "lamps"),
    ],
)  # fmt: skip
def test_an_oral_question_by_itself(read, header, addressee, topic):
    sitting = read(f"{header}\nWill he light them?{ANSWER}\n#- Deputy E.F. Gorn :\nWhen?{ANSWER}")
    oral, supplementary = sitting.questions
    assert (oral.type, oral.asker.name, oral.addressee, oral.topic) == ("oral", "A.B. Le Vesk", addressee, topic)
    assert ([speech.text for speech in oral.asking], oral.answerer.name) == (["Will he light them?"], "C.D. Orrin")
    assert (supplementary.parent, supplementary.number, sitting.unattributed_words) == (oral, "", 0)


def test_an_asker_who_cannot_be_read_is_nobody_and_takes_no_answer_from_the_last(read):
    first = "#3.1 Deputy A.B. Le Vesk of the Minister for Piers regarding lamps:\nWill he?" + ANSWER
    sitting = read(f"{first}\n#3.2 Deputy E.F. G0rn of the Minister for Piers regarding tolls:\nWho pays?{ANSWER}")
    (question,) = sitting.questions
    assert (len(question.answering), sitting.unattributed_words) == (1, 2)


@pytest.mark.parametrize(
    ("label", "role", "name"),
    [
        ("His Royal Highness The Duke of Fenby:", "other", "The Duke of Fenby"),
        ("The Rt. Hon. Lord Garrick (Minister of State for Lamps):", "other", "Garrick"),
        ("Professor A. Quill, University of Fenby:", "other", "A. Quill"),
        ("P.L. Tolle Q.C., H.M. Attorney General:", "officer", "P.L. Tolle"),
        ("The Connétable of St. Mary, Chairman, Lamps Committee:", "member", ""),
        ("Deputy Martin:", "member", "Martin"),
        ("The Depty Baliff :", "chair", ""),
    ],
)
def test_who_a_label_is(read, label, role, name):
    last = read(f"{DEBATE}#4.1 Deputy E.F. Gorn:\nMine.\n#{label}\nThank you.").speeches[-1]
    assert (last.label.role, last.label.name, last.text) == (role, name, "Thank you.")


@pytest.mark.parametrize(
    "line",
    [
        "Senator Orrin said:",
        "Deputy A.B. Le Vesk wrote to the Minister regarding the lamps and had no reply.",
        "I asked a question of the Chief Minister regarding lamps:",
        "I have it from Senator C.D. Orrin:",
        "President Quill:",
    ],
)
def test_prose_that_starts_or_ends_like_a_label_stays_prose(read, line):
    sitting = read(f"{DEBATE}#4.1 Deputy E.F. Gorn:\nMine.\n{line}\nMine too.")
    assert [speech.text for speech in sitting.speeches] == [f"Mine.\n{line}\nMine too."]


@pytest.mark.parametrize(
    ("text", "day"),
    [
        ("2018.09.11\nDeputy A.B. Le Vesk of the Chief Minister regarding lamps:\nWill he?", "2018-09-11"),
        ("21.04.20\n3 Deputy A.B. Le Vesk of the Chief Minister regarding\nlamps: (OQ.1/2020) Will he?", "2020-04-21"),
        (
            f"WRITTEN QUESTION TO THE CHIEF MINISTER\nBY DEPUTY A.B. LE VESK\n{TO_BE_TABLED}\nQuestion\nWill he?",
            "2022-04-11",
        ),
    ],
)
def test_a_question_by_itself_needs_no_parliament_and_no_date(tmp_path, text, day):
    desk = Desk(tmp_path)
    desk.load_file(desk.write("question.txt", text), parliament=None)
    (row,) = desk.table("questions")
    assert (row["parliament"], str(row["date"]), row["asker"]) == ("jersey", day, "A.B. Le Vesk")
