import pytest

from hansard.parliaments import profile_named
from hansard.parser.motions import kind_of, result_of

GENERIC = profile_named("generic")


@pytest.mark.parametrize(
    ("put", "kind"),
    [
        ("That the Bill be now read a Second time.", "second reading"),
        ("That the Ferries (Amendment) Bill be read the Third time.", "third reading"),
        ("That the Ferries Amendment Act be read a first time.", "first reading"),
        ("the amendment to the motion for second reading of the Ferries Bill", "amendment"),
        ("second reading of An Act to make an amendment to the tolls", "second reading"),
        ("that the question now be put on the motion for third reading", "closure"),
        ("That the clause be read a Second time.", "amendment"),
        ("That this House do now adjourn.", "adjournment"),
        ("That this House regrets the closure of the ferry.", "motion"),
        ("that the Bill be not now read a second time", "amendment"),
        ("that the order for second reading be discharged", "motion"),
        ("Ferries", ""),
        ("", ""),
    ],
)
def test_a_motion_is_of_the_kind_that_it_names_first(put, kind):
    assert kind_of(put, GENERIC) == kind


@pytest.mark.parametrize(
    ("declared", "result"),
    [
        ("I declare the motion carried.", "carried"),
        ("Question accordingly negatived.", "lost"),
        ("Amendment not agreed to.", "lost"),
        ("Amendment declared lost. Motion agreed to.", "lost"),
        ("The Ayes have it.", "carried"),
        ("The question is that the motion be agreed to.", ""),
        ("Is the motion carried?", ""),
    ],
)
def test_a_result_is_only_what_is_declared(declared, result):
    assert result_of(declared, GENERIC) == result
