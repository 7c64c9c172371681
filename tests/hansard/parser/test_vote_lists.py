"""Vote lists as chambers without a profile might set them. All are invented."""

import pytest

from hansard.api import parse
from tests.hansard.parser.test_business import chair, turn

PUT = "<p>The House met at 0900.</p>" + turn("Ms. Nora Pell", "Boats are slow.") + chair("I shall put the question.")


def lines(text):
    return "".join(f"<p>{line}</p>" for line in text.split("|"))


def table(*rows):
    return f"<table>{''.join('<tr><td>' + '</td><td>'.join(row) + '</td></tr>' for row in rows)}</table>"


def votes(html, parliament="generic"):
    sitting = parse(PUT + html + "<p>Question agreed to.</p>" + chair("Next business."), parliament)
    assert not any("Quill" in speech.text for speech in sitting.speeches)
    (division,) = sitting.divisions
    return [(voter.name.split()[-1], vote) for voter, vote in division.votes]


@pytest.mark.parametrize(
    "html",
    [
        lines("AYES|Pell, Ms Nora|Quill, rh Tom|Tellers for the Ayes:|Sam Webb and|Una Vane|NOES|Reed, Ida"),
        lines(
            "The House divided: Ayes 2, Noes 1.|Division No. 4]|AYES|Pell, Nora (Lab)|Quill, T. (Weir)|NOES|Reed, I."
        ),
        lines("Ayes 2, Noes 1.|AYES|Nora Pell|Tom Quill|NOES|Ida Reed|PAIRS|Sam Webb|Una Vane"),
        lines("AYES: Ms. Pell and Mr. Quill.|Tellers of the Ayes: Mr. Webb.|NOES: Dr. Reed."),
        lines("Ayes (2)|1. Hon. Nora Pell (Weir East)|2. Hon. Tom Quill (Weir, Ind.)|Noes (1)|1. Hon. Ida Reed"),
        lines("YEAS|Pell|Quill|Total: 2|NAYS|Reed|Total: 1"),
        table(["Ayes", "Noes"], ["Pell, Nora", "Reed, Ida"], ["Quill, Tom", ""]),
        table(["YEAS — 2"], ["Pell", "Quill"], ["NAYS — 1"], ["Reed", ""]),
        lines("Ayes 2 Noes 1") + table(["Pell, Nora.", "Reed, Ida."], ["Quill, Tom.", ""]),
    ],
)
def test_a_list_is_read_however_it_is_set(html):
    assert sorted(votes(html)) == [("Pell", "for"), ("Quill", "for"), ("Reed", "against")]


def test_names_that_have_run_together_give_no_votes():
    assert votes(lines("Ayes 3|Nora Pell Tom Quill|Sam Webb|Noes 1|Ida Reed")) == []


@pytest.mark.parametrize(
    "html",
    [
        table(["POUR: 1", "CONTRE: 1"], ["Senator T. Le", "Deputy I. Reed"], ["Quill", ""]),
        lines("POUR: 1|Senator T. Le|Quill|CONTRE: 1|Deputy I. Reed|Carried"),
    ],
)
def test_a_name_that_wraps_is_whole(html):
    (division,) = parse("<p>The Bailiff:</p><p>The voting is open.</p>" + html, "jersey").divisions
    assert [(voter.name, vote) for voter, vote in division.votes] == [("T. Le Quill", "for"), ("I. Reed", "against")]


def test_a_name_that_is_broken_over_two_cells_is_mended():
    html = lines("The Dáil divided: Tá, 1; Níl, 0.") + table(["Tá", "Níl"], ["Quill, To-", ""], ["mas.", ""])
    (division,) = parse(PUT + html, "ireland-dail").divisions
    assert [voter.name for voter, _ in division.votes] == ["Tomas Quill"]
