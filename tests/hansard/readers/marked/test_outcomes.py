import pytest

from hansard.readers.marked.phrases import NARRATION

ID = 'id="uk.org.publicwhip/debate/2013-05-14a.1.0"'


def day(before, after, ayes=2, noes=1):
    def told(lines):
        return "".join(
            f'<speech {ID} speakername="Ada Pell"><p>{line[1:]}</p></speech>'
            if line[0] == ">"
            else f"<speech {ID}><p>{line}</p></speech>"
            for line in lines
        )

    division = f'<division {ID}><divisioncount ayes="{ayes}" noes="{noes}"/></division>'
    return f"<publicwhip>{told(before)}{division}{told(after)}</publicwhip>"


@pytest.mark.parametrize(
    ("before", "after", "kind", "result"),
    [
        (["Question put, That the Bill be now read a Second time."], ["Question negatived."], "second reading", "lost"),
        (["Division on Amendment 4", "Amendment 4 agreed."], ["Amendment 5 negatived."], "amendment", "carried"),
        ([">I beg to move, That the Bill be now read the Third time.", "Question put."], [], "third reading", ""),
        ([">I move, That it be read a Second time.", ">I move an amendment.", "Question put."], [], "", ""),
        (["Question put, That the amendment be made.", "Amendment negatived.", ">Next."], [], "", ""),
        (["On Question, whether Clause 2 stand part?"], ["Amendment negatived accordingly."], "clause", "carried"),
        (["Question put, That it be so."], ["Question put and agreed to."], "motion", ""),
    ],
)
def test_kind_and_result_are_of_this_question_or_are_empty(read, before, after, kind, result):
    (division,) = read(day(before, after))[1].divisions
    assert (division.kind, division.result) == (kind, result)


def test_a_question_with_fewer_for_than_against_is_never_carried(read):
    (division,) = read(day(["Question put, That it be so."], ["Motion agreed to."], 1, 2))[1].divisions
    assert (division.motion, division.result) == ("Question put, That it be so.", "")


@pytest.mark.parametrize("text", ["Federation Chamber adjourned at 13:30", "Main Committee adjourned at 1.30 pm"])
def test_a_second_chambers_rising_is_the_reporters(text):
    assert NARRATION.match(text)
