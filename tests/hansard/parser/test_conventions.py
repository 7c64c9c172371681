"""Labels, headings and doubts in reports whose manner no profile describes. All names are invented."""

import pytest

from hansard.api import parse
from hansard.parser.clock import Clock
from tests.sittings import page

NAMES = ("Ash", "Birch", "Cole", "Dane")
BOLD_TURNS = "\n".join(f"<p><b>Mr. Ivo {name}:</b> I agree.</p>" for name in NAMES) + "\n"
PLAIN_TURNS = "\n".join(f"Mr. {name}: I agree." for name in NAMES) + "\n"


def read(lines):
    return parse(page(lines), "generic")


def turns(lines, after=0):
    return [(one.label.name or one.label.office, one.text) for one in read(lines).speeches][after:]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("SHRI A. PELL (FENBY): Yes.", {"name": "A. Pell", "seat": "Fenby"}),
        ("DR. (SHRIMATI) NORA PELL (FENBY) : Yes.", {"name": "Nora Pell"}),
        ("Head L Dr Nora Pell (Fenby): Yes.", {"name": "Nora Pell", "seat": "Fenby"}),
        ("*HON. SEN. PELL: Yes.", {"name": "Pell", "rank": "Senator"}),
        ("MS NORA PELL (UDP, Fenby North): Yes.", {"party": "UDP", "seat": "Fenby North"}),
        ("Nora Pell (Fenby) (Lab): Yes.", {"name": "Nora Pell", "seat": "Fenby", "party": "Lab"}),
        ("Ms PELL (Fenby—Minister for Piers) (10:15): Yes.", {"office": "Minister for Piers", "minister": True}),
        ("THE MINISTER OF STATE (PIERS) (Ms Nora Pell): Yes.", {"name": "Nora Pell", "minister": True}),
        ("THE LORD STEWARD (EARL PELL): Yes.", {"name": "Pell", "office": "The Lord Steward"}),
        ("LORD PELL OF FENBY: Yes.", {"name": "Pell of Fenby", "title": "Lord"}),
        ("THE EARL OF FENBY: Yes.", {"name": "Earl of Fenby"}),
        ("Ms. PELL of Ohio. Yes, I do.", {"name": "Pell", "seat": "Ohio"}),
        ("1. NORA PELL (Green—Fenby) to the Prime Minister: Why?", {"name": "Nora Pell", "party": "Green"}),
        ("Hon. Nora Pell (Chair, Committee on Piers): Yes.", {"role": "member"}),
        ("The Temporary Deputy Speaker (Hon. (Ms.) Nora Pell): Order.", {"name": "Nora Pell", "role": "chair"}),
        ("Timbalan Menteri Laut [Dato' Ivo bin Tarn]: Ya.", {"name": "Ivo bin Tarn", "minister": True}),
        ("La Vice-Présidente (Mme Pell) : Merci.", {"name": "Pell", "role": "chair"}),
        ("ගරු පෙල් මහතා\n(The Hon. N. Pell)\nI thank you, Sir.", {"name": "N. Pell"}),
    ],
)
def test_a_labels_parts_are_read_in_any_order(line, expected):
    (speech,) = read(line).speeches
    assert {name: getattr(speech.label, name) for name in expected} == expected


SHOUTED_TURNS = "\n".join(f"THE SPEAKER: Go on.\nMR {name.upper()}: I want more time, please." for name in NAMES) + "\n"


@pytest.mark.parametrize(
    ("label", "speaker"),
    [
        ("Mr pell", "Pell"),
        ("Mr ivo peLL (UDP, Fenby North)", "Ivo Pell"),
        ("The speaker", "The Speaker"),
        ("The minister for piers and harbours (Ms Nora Pell)", "Nora Pell"),
    ],
)
def test_a_label_whose_capitals_were_only_formatting_is_read_in_any_case(label, speaker):
    assert turns(f"{SHOUTED_TURNS}{label}: It is late.", after=8) == [(speaker, "It is late.")]


@pytest.mark.parametrize("lead", ["Mr Speaker, one thing", "The minister told us", "Major findings", "Mr time"])
def test_a_sentence_that_would_be_a_label_in_capitals_stays_in_its_speech(lead):
    ((speaker, text),) = turns(f"{SHOUTED_TURNS}{lead}: It is late.", after=7)
    assert speaker == "Dane"
    assert text.endswith(f"{lead}: It is late.")


NAMED_LINES = "".join(f"Ivo {name} (Fenby) (Lab)\nI agree with all that.\n" for name in 2 * NAMES)


def test_a_short_sentence_under_a_label_is_its_speech():
    said = "Congratulations, Madam Deputy Speaker."
    found = turns(f"{NAMED_LINES}Nora Pell (Fenby) (Lab)\n{said}\nI ask when it will end.", after=8)
    assert found == [("Nora Pell", f"{said}\nI ask when it will end.")]


def test_a_name_with_its_seat_and_party_may_end_in_a_colon_where_others_do_not():
    asked = "Nora Pell\n(Fenby) (Lab)\n(Urgent Question): To ask the Minister if he will make a statement."
    label = read(NAMED_LINES + asked).speeches[-1].label
    assert (label.name, label.seat, label.party) == ("Nora Pell", "Fenby", "Lab")


def test_words_to_a_minister_are_not_an_office():
    said = "It is late. Premier, I’ll ask you: What comes next?"
    assert turns(f"{PLAIN_TURNS}Mr. Pell: {said}", after=4) == [("Pell", said)]


def test_a_columns_number_that_runs_into_its_text_is_no_speaker():
    columns = "".join(f"Column: {number} And so I go on.\n" for number in range(204, 210))
    assert [speaker for speaker, _ in turns(PLAIN_TURNS + columns)] == list(NAMES)


@pytest.mark.parametrize(
    ("words", "speaker"),
    [
        ("asked about the cost of the pier. It is high.", "Dane"),
        ("asked what we will do", "Dane"),
        ("asked whether the pier will be mended.", "Pell"),
        ("asked the Minister for Piers what it cost. How was it met?", "Pell"),
    ],
)
def test_in_plain_text_a_reply_that_recounts_a_question_is_not_the_question(words, speaker):
    found = turns(f"{PLAIN_TURNS}Cost of the pier\nMr. Pell {words}\nThat is all that I have to say.")
    assert found[-1][0] == speaker


def test_a_label_may_touch_the_hyphens_that_cut_a_speaker_short():
    assert turns(f"{PLAIN_TURNS}Mr. Ash: They went to --Mr. Cole: No.", after=5) == [("Cole", "No.")]


def test_a_note_of_the_language_does_not_end_a_speech():
    sitting = read(f"{PLAIN_TURNS}(In English): Sir, I will go on.")
    assert (sitting.speeches[-1].words, sitting.unattributed_words) == (9, 0)


def test_a_reporters_takes_are_not_speech_and_clauses_are_not_takes():
    def said(line):
        return read(PLAIN_TURNS + "".join(f"{line(at)}\nAnd so I go on.\n" for at in range(1, 20))).words

    assert said(lambda at: f"Draft Segment {at:03}") == 8 + 19 * 5
    assert said(lambda at: f"See point {at}") == 8 + 19 * 8


def test_a_label_in_the_labels_class_may_have_its_paragraph_to_itself():
    def turn(name, words):
        return f'<p class="a"><span class="b">{name}:</span> {words}</p>\n'

    before = "".join(turn(f"Ivo {name}", "I agree.") for name in 2 * NAMES)
    assert turns(before + turn("Nora Pell", "") + "Tolls Act, 2020.", after=8) == [("Nora Pell", "Tolls Act, 2020.")]


def test_a_label_that_cannot_be_read_gives_its_words_to_nobody():
    sitting = read(BOLD_TURNS + "<p><b>Mr. ##r!n (Fenby):</b> I must say that I object.</p>\nAnd so do others.")
    assert (sitting.speeches[-1].text, sitting.unattributed_words) == ("I agree.", 10)
    assert "have no speaker" in sitting.distrust


def test_a_slip_from_a_label_that_recurs_is_that_label():
    chair = "<p><b>THE CHAIRPERSON:</b> Order.</p>\n"
    speeches = read((chair + BOLD_TURNS) * 3 + "<p><b>THECHAIRPERSCN:</b> Time.</p>").speeches
    assert (speeches[-1].label.role, speeches[-1].text) == ("chair", "Time.")


def test_a_bold_word_before_a_colon_is_no_speaker_if_the_report_uses_it_as_a_word():
    last = turns(BOLD_TURNS + "Our second finding is grave.\n<p><b>Second finding:</b> The pier is rotten.</p>")[-1]
    assert last == ("Ivo Dane", "I agree.\nOur second finding is grave.\nSecond finding: The pier is rotten.")


def test_a_member_keeps_the_exchange_that_they_read_out():
    quoted = "Let me read it:\n“I said no.\nMr. Ash: You did not.\nMr. Cole: I did.”\nSo there."
    assert [name for name, _ in turns(PLAIN_TURNS + quoted)] == list(NAMES)


def test_a_label_that_was_run_into_a_speech_is_dug_out():
    assert turns(PLAIN_TURNS + "Mr. Ash: It is late. Mr. Cole: It is not.", 4) == [
        ("Ash", "It is late."),
        ("Cole", "It is not."),
    ]


def test_a_heading_inside_a_speech_does_not_end_it():
    sitting = read(BOLD_TURNS + "#TAX ON NETS\nI turn now to nets.\n#Rates\nWe shall halve them.")
    assert sitting.speeches[-1].text == "I agree.\nI turn now to nets.\nWe shall halve them."


def test_the_note_under_a_new_item_is_not_the_last_speakers():
    sitting = read("<h3>Nets</h3>\n" + BOLD_TURNS + "<h3>Piers Bill</h3>\nReported, with amendments.")
    assert (sitting.speeches[-1].text, sitting.unattributed_words) == ("I agree.", 0)


def test_a_peer_who_rises_to_move_has_the_speech_that_follows():
    lines = "LORD ASH: I agree.\nLORD COLE: So do I.\nLORD PELL rose to move a Motion.\nThe noble Lord said: I beg to."
    assert turns(lines, 2) == [("Pell", "I beg to.")]


def test_lines_that_repeat_all_through_a_page_are_nobodys():
    blocks = (f"Mr Ivo {NAMES[at % 4]}\nShare contribution {at} with friends\nI agree." for at in range(16))
    assert {text for _, text in turns("\n".join(blocks))} == {"I agree."}


def test_a_president_is_not_the_chair_where_a_speaker_is():
    speeches = read("The SPEAKER: Order.\nThe PRESIDENT: I greet you.\nThe SPEAKER: Thank you.").speeches
    assert [speech.label.role for speech in speeches] == ["chair", "member", "chair"]


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        (BOLD_TURNS, ""),
        (BOLD_TURNS + "And then the tide came over the", "stops in mid-sentence"),
        (BOLD_TURNS + "Tam Reed: Piers rot in the end.\nUna Lock: Stone lasts a while.", "look like labels"),
        (BOLD_TURNS + "<p><b>The Speaker:</b> " + "It goes on and on. " * 700 + "</p>", "the chair makes the longest"),
        ("It was a fine day, and I was there.", "no speaker's label"),
    ],
)
def test_a_doubtful_sitting_gives_its_cause(lines, cause):
    distrust = read(lines).distrust
    assert cause in distrust
    assert bool(distrust) == bool(cause)


@pytest.mark.parametrize(
    ("marks", "time"),
    [
        (["11.50", "12.10", "2.14"], "14:14"),
        (["11.40 pm", "12.15"], "00:15"),
        (["1130", "(2009)"], "11:30"),
        (["(1950)", "19:55", "(2010)"], "20:10"),
        (["9 p.m."], "21:00"),
    ],
)
def test_the_clock_only_moves_on(marks, time):
    clock = Clock()
    for mark in marks:
        clock.mark(mark)
    assert clock.time == time


def test_a_long_list_of_names_is_nobodys_speech():
    listed = "\n".join(f"{surname}, {given}." for surname in NAMES for given in ("Ann", "Ben", "Cy", "Di"))
    assert turns(PLAIN_TURNS + listed + "\nMr. Ash: We won.", 3) == [("Dane", "I agree."), ("Ash", "We won.")]


def test_a_quotation_mark_that_is_never_closed_swallows_no_label():
    assert len(turns("Mr. Pell: They call it “progress.\n" + PLAIN_TURNS + "Mr. Pell: It is 'new.'")) == 6


def test_a_list_of_members_and_their_posts_is_part_of_the_speech():
    listed = "\n".join(f"{at}. Hon. Tam {name} - Member;" for at, name in enumerate(NAMES * 3, 1))
    assert [name for name, _ in turns(PLAIN_TURNS + "Mr. Pell: I name these:\n" + listed)] == [*NAMES, "Pell"]


def test_prose_in_a_headings_style_is_speech():
    assert turns(BOLD_TURNS + "<h1>I beg to submit.</h1>")[-1] == ("Ivo Dane", "I agree.\nI beg to submit.")


def test_where_labels_are_plain_a_strange_name_is_not_the_last_speaker():
    said = "The harbour has been silting up for ten years, and the board has known of it all along."
    sitting = read(PLAIN_TURNS + f"Tam Reed: {said}")
    assert (sitting.speeches[-1].text, sitting.unattributed_words) == ("I agree.", 18)


def test_a_question_does_not_run_on_into_its_answer():
    asked = "<p>1. <b>Mr. Ivo Ash</b> asked the Premier for the date of the inquiry. [12/34]</p>"
    assert turns(f"{BOLD_TURNS}{asked}\n<p><b>The Premier:</b> It is in May.</p>")[-1] == (
        "The Premier",
        "It is in May.",
    )
