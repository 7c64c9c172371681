import pytest

from hansard.api import parse

MET = "<p>The House met at 0900.</p>"


def turn(label, words):
    return f"<p><strong>{label}:</strong> {words}</p>"


def read(html, parliament="generic"):
    return parse(html, parliament)


def test_the_site_and_the_reporter_are_left_out():
    sitting = read(
        '<ul><li><a href="/">Home</a></li></ul><p><a href="#a">Ferries</a></p>'
        + MET
        + "<h2>Orders of the Day</h2><h3>Ferries Act</h3>"
        + "<p>Ms. Pell moved second reading of the following bill:</p><p>Bill 4, An Act about ferries.</p>"
        + turn("Ms. Nora Pell", "Boats are slow.")
        + "<p>Interjections.</p><p>0910</p><p>They are dear too.</p><p>Second reading agreed to.</p>"
        + "<p>The House adjourned at 1000.</p><p>Visit our shop on the ground floor.</p>"
    )
    (speech,) = sitting.speeches
    assert (speech.section, speech.subject) == ("Orders of the Day", "Ferries Act")
    assert (speech.text, sitting.unattributed_words) == ("Boats are slow.\nThey are dear too.", 0)


def test_a_missed_label_after_narration_is_reported_not_swallowed():
    sitting = read(MET + turn("Ms. Nora Pell", "Aye.") + "<p>Resolved,</p><p>I would like to object to that.</p>")
    assert (sitting.words, sitting.unattributed_words) == (1, 7)


def test_a_name_in_plain_type_is_no_label_where_labels_are_bold():
    turns = "".join(turn(f"Mr. Ivo {name}", "Yes.") for name in ("Ash", "Birch", "Cole", "Dane", "Elm"))
    last = read(MET + turns + "<p>Mr. Tam Reed: he taught me to read.</p>").speeches[-1]
    assert (last.label.name, last.words) == ("Ivo Elm", 9)


def test_speech_that_resembles_a_label_or_narration_stays_speech():
    turns = "".join(turn(f"Mr. Ivo {name}", "Yes.") for name in ("Ash", "Birch", "Cole"))
    lines = ["Mr. Speaker: this is bad.", "The House resumed its work late.", "The report says:", "<i>Costs rose.</i>"]
    assert len(read(MET + turns + "".join(f"<p>{line}</p>" for line in lines)).speeches[-1].passages) == 5


def test_a_label_can_be_broken_by_a_column_mark():
    html = MET + "<p><b>The Minister for Ports (Mr</b></p><p>Column: 9</p><p><b>Oh Wen):</b> I agree.</p>"
    assert [(speech.label.name, speech.text) for speech in read(html).speeches] == [("Oh Wen", "I agree.")]


def test_each_topic_at_question_time_has_its_question_and_supplementary():
    answer = "We have looked into the matter with great care and we mean to put it right before the winter."
    sitting = read(
        MET
        + "<h2>Oral Questions</h2><h3>Ferries</h3>"
        + turn("Ms. Nora Pell", "My question is to the Minister of Ports. Why are they late?")
        + turn("Hon. Ivo Tarn", answer)
        + turn("Mr. Tam Reed", "Really?")
        + turn("The Speaker (Hon. Una Lock)", "Supplementary?")
        + turn("Ms. Nora Pell", "And who will pay for it?")
        + turn("Hon. Ivo Tarn", answer)
        + "<h3>Visitors</h3>"
        + turn("Mr. Tam Reed", "May I ask you all to welcome my aunt?")
    )
    assert [(one.type, one.asker.name, one.addressee, one.answerer.name, one.topic) for one in sitting.questions] == [
        (kind, "Nora Pell", "the Minister of Ports", "Ivo Tarn", "Ferries") for kind in ("oral", "supplementary")
    ]


def test_a_division_takes_its_totals_from_the_clerk():
    sitting = read(
        MET
        + turn("The Speaker", "Those in favour.")
        + "<h4>Ayes</h4><ul><li>Pell, Nora</li><li>van Tarn, Ivo J.</li></ul>"
        + turn("The Speaker", "Those opposed.")
        + "<h4>Nays</h4><ul><li>Reed, Tam</li></ul>"
        + turn("The Clerk (Ms. Eda Moor)", "The ayes are 2; the nays are 1.")
    )
    (division,) = sitting.divisions
    assert division.totals == {"for": 2, "against": 1}
    votes = [(voter.name, vote) for voter, vote in division.votes]
    assert votes == [("Nora Pell", "for"), ("Ivo J. van Tarn", "for"), ("Tam Reed", "against")]


def test_a_council_lists_its_voters_on_one_line():
    html = (
        turn("Madam Speaker", "Please rise.")
        + "<p><b>Yeas</b></p><p>His Worship Mayor Ash, Councillors Birch, Cole and Madam Speaker Councillor Dane</p>"
        + turn("Tam Reed", "I am a resident.")
    )
    sitting = read(html, "winnipeg")
    assert [voter.name for voter, _ in sitting.divisions[0].votes] == ["Ash", "Birch", "Cole", "Dane"]
    assert sitting.speeches[-1].label.role == "other"


def test_a_heading_runs_on_only_in_its_own_type():
    def subject(first, second):
        headings = f'<p class="{first}"><b>Harbour Business</b></p><p class="{second}"><b>Ferry Fares</b></p>'
        return read(MET + headings + turn("Ms. Nora Pell", "Boats are slow.")).speeches[0].subject

    assert subject("a", "a") == "Harbour Business Ferry Fares"
    assert subject("a", "b") == "Harbour Business: Ferry Fares"


def test_labels_in_the_middle_of_speeches_make_a_sitting_doubtful():
    def distrust(words):
        return read(MET + (turn("Ms. Nora Pell", words) + turn("Mr. Ben Orr", "They are not.")) * 4).distrust

    assert "4 times inside" in distrust("Boats are slow and Mr. Ben Orr: fares are the dearest.")
    assert not distrust("I put it to you, Mr. Ben Orr: fares are the dearest.")


@pytest.mark.parametrize(
    ("orr", "run_in", "turns"),
    [
        ("Mr. Orr", "and so--", 8),
        ("MR ORR", "and so ", 8),
        ("MR ORR", "and I quote ", 7),
        ("Mr. Orr", "and I ask ", 7),
    ],
)
def test_a_label_is_found_after_words_that_break_off(orr, run_in, turns):
    pell = orr.replace("Orr", "Pell").replace("ORR", "PELL")
    lines = [f"{pell}: Boats are slow.", f"{orr}: They are not."] * 3 + [f"{pell}: I rise {run_in}{orr}: Sit down."]
    assert len(read(MET + "".join(f"<p>{line}</p>" for line in lines)).speeches) == turns
