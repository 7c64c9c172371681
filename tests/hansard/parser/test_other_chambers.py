"""The habits of chambers that have no profile. All names and words are invented."""

import pytest

from tests.hansard.parser.test_conventions import BOLD_TURNS, NAMES, PLAIN_TURNS, read, turns

SHOUTED_TURNS = "\n".join(f"SHRI IVO {name.upper()}: I agree." for name in NAMES) + "\n"
MANY_OFFICES = "; ".join(f"MINISTER OF STATE IN THE MINISTRY OF {one} AND PIERS" for one in ("LAMPS", "BUOYS") * 4)


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        (f"THE {MANY_OFFICES} (DR. NORA PELL): Yes.", {"name": "Nora Pell", "minister": True}),
        ("Hon NORA PELL (Minister of Lamps) on behalf of the Minister of Piers: Yes.", {"name": "Nora Pell"}),
        ("HON !NORA-PELL: Yes.", {"name": "!Nora-Pell"}),
        ("Mr. Ivo Tarn III: Yes.", {"name": "Ivo Tarn III"}),
        ("Mr. DeTARN: Yes.", {"name": "DeTarn"}),
        ("Lt-Col. Tarn: Yes.", {"name": "Tarn"}),
        ("REP. TARN (G.): Yes.", {"name": "G. Tarn"}),
        ("SHRI TARN (CONTD.): Yes.", {"name": "Tarn", "seat": ""}),
        ("01/02/2003A00100Deputy Nora Pell: Yes.", {"name": "Nora Pell"}),
        ("घाट मंत्री (श्री इवो टार्न) : जी हां।", {"name": "इवो टार्न", "minister": True}),
        ("MHE. IVO TARN – MWENYEKITI WA KAMATI YA\nTAA NA BANDARI: Ndiyo.", {"name": "Ivo Tarn"}),
        ("WAZIRI WA TAA\n(MHE. IVO TARN) alijibu:-\nNdiyo.", {"name": "Ivo Tarn", "minister": True}),
        ("F-PLP (dr. NORA PELL, M.Si.): Ya.", {"name": "Nora Pell", "party": "F-PLP"}),
        ("Yang Berhormat Tuan Yang di-Pertua: Sila.", {"role": "chair"}),
        ("MS\nNORA\nPELL\n(UDP, Fenby\nNorth): Thank you.", {"name": "Nora Pell", "seat": "Fenby North"}),
        ("THE MINISTER OF STATE FOR\nPIERS (Ms Nora Pell): Yes.", {"office": "The Minister of State for Piers"}),
        ("Le Secrétaire adjoint : Oui.", {"role": "officer"}),
        ("MR IVO TARN – DEPUTY CLERK: Item one.", {"name": "Ivo Tarn", "role": "officer"}),
        ("Mr MP Tarn: Yes.", {"name": "M.P. Tarn"}),
        ("Ms S.C. Pell, MP: Yes.", {"name": "S.C. Pell"}),
        ("Ms Nora Pell AM: Yes.", {"name": "Nora Pell"}),
        ("Mr Ivo Tarn (Mayor of Fenby): Yes.", {"name": "Ivo Tarn", "office": "Mayor of Fenby"}),
        ("The Deputy of Fenby: Yes.", {"name": "", "rank": "Deputy", "seat": "Fenby"}),
        ("Ms Nora Pell (L&P): Yes.", {"party": "L&P"}),
        ("O SR. PRESIDENTE (Ivo Tarn. PXY - AB): Sim.", {"name": "Ivo Tarn", "role": "chair"}),
        ("O SR. IVO TARN (Bloco/PXY - AB. Pela ordem.): Sim.", {"party": "Bloco/PXY", "seat": ""}),
        ("Mr. Ivo Tarn (Chairperson of Committees): Madam Speaker, I report.", {"role": "member"}),
        ("Mr. Ivo Tarn (Chairperson of Committees): Order.", {"role": "chair"}),
    ],
)
def test_a_labels_parts(line, expected):
    (speech,) = read(line).speeches
    assert {name: getattr(speech.label, name) for name in expected} == expected


def test_a_known_name_in_capitals_needs_no_colon():
    assert turns(SHOUTED_TURNS + "SHRI IVO ASH Let me finish.", 4) == [("Ivo Ash", "Let me finish.")]
    assert turns(SHOUTED_TURNS + "SHRI IVO TARN Memorial Hall is shut.", 4) == []


def test_a_scan_may_misread_the_colon():
    words = "I have long held that the lamps on the north pier should be lit all night."
    assert turns(PLAIN_TURNS + f"Mr. Tarn (Fenby); {words}", 4) == [("Tarn", words)]
    chaired = "Mr. Speaker: Order.\n" + PLAIN_TURNS
    assert turns(chaired + f"PIER LAMPS\nMr. Speaker. {words}", 5) == [("Mr. Speaker", words)]
    assert turns(chaired + f"Mr. Speaker. {words}", 5) == []


def test_a_scan_may_misread_a_letter_as_a_mark():
    assert turns(SHOUTED_TURNS + "SHR! IVO BIRCH: No.", 4) == [("Ivo Birch", "No.")]


def test_a_broken_label_in_plain_type_gives_its_words_to_nobody():
    sitting = read(PLAIN_TURNS + "N~ra Fenby): Thank you, Mr Speaker. I object.")
    assert (sitting.speeches[-1].text, sitting.unattributed_words) == ("I agree.", 6)


def test_a_name_may_start_with_a_glottal_stop():
    assert turns(PLAIN_TURNS + "‘Ana Pell: I object.", 4) == [("‘Ana Pell", "I object.")]


def test_a_journal_may_give_the_floor_in_a_sentence():
    lines = "".join(f"Senator {name} rose to speak, stating:\nI agree.\n" for name in NAMES)
    assert turns(lines) == [(name, "I agree.") for name in NAMES]


def test_a_translation_in_brackets_is_speech():
    words = "[Sir, I have long held" + ", and I still hold" * 6 + ", that the lamps should be lit.]"
    assert turns(f"Mr. Tarn: {words}") == [("Tarn", words)]


@pytest.mark.parametrize(
    "turn", ["<table><tr><td>{}</td><td>{}</td></tr></table>", '<div class="who">{}</div><p>{}</p>']
)
def test_labels_in_a_place_of_their_own_may_differ_in_case(turn):
    labels = [*(f"Mr {name.upper()}" for name in NAMES * 2), "Ms Pell"]
    assert turns("\n".join(turn.format(label, "I agree with that.") for label in labels), 8) == [
        ("Pell", "I agree with that.")
    ]


def test_a_cry_under_its_label_starts_no_vote_list():
    lines = "".join(f"#Senator Ivo {name}:\nAye.\n" for name in NAMES)
    assert turns(lines) == [(f"Ivo {name}", "Aye.") for name in NAMES]


def test_a_name_that_is_only_mentioned_takes_no_floor():
    stopped = "\n".join(f"Mr. {name.upper()}. I agree." for name in NAMES * 2)
    assert turns(stopped + "\nDr. Tarn. That is whom the pier is named for.", 8) == []
    assert turns(PLAIN_TURNS + "Ms N. Pell, MP; and Mr I. Tarn, MP.", 4) == []


def test_a_visitor_may_open_with_a_direction():
    assert turns(PLAIN_TURNS + "Nora Pell: [A song was sung.]\nWelcome, all.", 4) == [("Nora Pell", "Welcome, all.")]


def test_a_sentence_in_a_script_without_capitals_is_no_label():
    turn = "ගරු පෙල් මහතා\n(The Hon. N. Pell)\nමම එකඟ වෙමි.\nI thank you, Sir.\n"
    assert {name for name, _ in turns(turn * 3)} == {"N. Pell"}


def test_a_sentence_with_its_own_scripts_stop_is_no_heading():
    turn = '<p class="who">{}：</p><p class="said">主席，碼頭的燈不亮。</p>'
    assert len(turns("\n".join(map(turn.format, ("主席", "甲乙丙議員") * 4)))) == 8


def test_a_president_is_not_the_chair_on_a_day_spent_in_committee():
    lines = "Mr. Speaker: Order.\n" + "The Chairperson: Order.\nMr. Ash: Yes.\n" * 5 + "The Vice-President: No."
    assert read(lines).speeches[-1].label.role == "member"


def test_a_question_may_be_all_in_italics():
    question = "<p><b>MR TARN:</b> <i>President, the lamps on the north pier are dark. Will the Government say</i></p>"
    assert turns(BOLD_TURNS + question + "\n<p><i>(a) when they will be lit?</i></p>", 4)[0][1].endswith("be lit?")
    assert turns(BOLD_TURNS + "<p><i>The mace was removed.</i></p>", 3) == [("Ivo Dane", "I agree.")]


@pytest.mark.parametrize(
    "act",
    [
        "Debate adjourned on motion of Mr TARN (Fenby).",
        "The question was taken; and the Chair announced that the noes had it.\nSo the amendment was rejected.",
        "The Assembly then re-assembled after dinner.",
        "Mr Ivo Tarn, Ms Nora Pell and Dr Una Lock voted against the motion.",
        "* (14:10)",
        "(inaudible interjection)",
        "Harbour Party 9; Lamp League 3; Ferry Union 1.",
        "[2:15 p.m. The mace was placed under the table.]",
        "<p><i>Business was stopped by</i> <b>THE SPEAKER</b> <i>for want of light.</i></p>",
    ],
)
def test_the_reporters_sentence_at_the_end_of_a_turn_is_not_speech(act):
    assert turns(f"{BOLD_TURNS}{act}\n{BOLD_TURNS}")[3] == ("Ivo Dane", "I agree.")


@pytest.mark.parametrize(
    "words",
    [
        "The motion was adopted in haste.\nNobody had read it.",
        "The motion was adopted, and I regret it.",
        "The motion was adopted, and that is the law.",
        "The minutes say:\nThe motion was adopted.",
    ],
)
def test_a_member_may_say_what_the_house_did(words):
    assert turns(f"{BOLD_TURNS}{words}\n{BOLD_TURNS}")[3] == ("Ivo Dane", f"I agree.\n{words}")


def test_plain_text_has_headings_in_sentence_case():
    sitting = read(PLAIN_TURNS + "Affaires du port\nSouligner le retour des lampes\nMme Tarn : Merci.")
    assert sitting.speeches[3].text == "I agree."
    assert "Souligner le retour des lampes" in sitting.speeches[4].subject


def test_those_who_attend_are_not_a_speech():
    lines = "The Council met at 11 am\n#PUBLIC OFFICERS ATTENDING:\nMR IVO TARN, J.P.\n" + BOLD_TURNS
    assert len(turns(lines)) == len(NAMES)


def test_a_field_of_a_form_is_no_speaker():
    lines = "Nora Ash: I agree.\nUna Birch: I object.\n" * 4
    assert turns(lines + "Pier Lamps (Oral) Question Number: 12\nIvo Tarn (Fenby): I object.", 8)[0][0] == "Ivo Tarn"
    assert turns("Fenby Council, Committee on Piers: Oversight\n" + lines)[0][0] == "Nora Ash"


def test_a_dash_may_touch_a_label_in_capitals():
    lines = "".join(f"Mr IVO {name.upper()} - I agree.\n" for name in NAMES)
    assert turns(lines + "Mr SPEAKER-Order, order.", 4) == [("Mr SPEAKER", "Order, order.")]


def test_a_label_may_touch_the_sentence_before_it():
    assert turns(SHOUTED_TURNS + "They all stood.SHRI IVO TARN: Let us pray.", 4) == [("Ivo Tarn", "Let us pray.")]


def test_a_label_with_a_stray_bracket_is_read_where_its_words_address_the_chair():
    found = turns(PLAIN_TURNS + "Minister of Piers](Mr Ivo Tarn): Mr Speaker, I object.", 4)
    assert found == [("Ivo Tarn", "Mr Speaker, I object.")]


def test_the_chairs_label_shows_that_labels_end_in_a_stop_and_which_letter_is_a_title():
    lines = "".join(f"M. le président. La parole est libre.\nM. {name}. Je refuse.\n" for name in NAMES)
    assert [name for name, _ in turns(lines)[1::2]] == list(NAMES)


def test_a_bare_name_in_the_labels_own_class_is_a_label_and_its_number_nobodys():
    turn = "<div>1.4.{}</div><div class=who>{}</div><p>We should not meet on that day.</p>"
    found = turns("".join(turn.format(*one) for one in enumerate(["Chairman", "Chairman", "Ivo Tarn", "Chairman"])))
    assert found[1:3] == [(name, "We should not meet on that day.") for name in ("Chairman", "Ivo Tarn")]


def test_a_line_that_finishes_a_sentence_is_no_act_of_the_house():
    lines = "Mr. Tarn: I ask that the Votes and\nProceedings of the last sitting be adopted.\n"
    assert turns(lines + PLAIN_TURNS)[0][1].endswith("be adopted.")


def test_a_heading_may_follow_a_cry():
    sitting = read(PLAIN_TURNS + "Hon. Members: Hear, hear!\nLoans for Pier Lamps\nMr. Ash: I object.")
    assert [(one.subject, one.text) for one in sitting.speeches[-2:]] == [
        ("", "Hear, hear!"),
        ("Loans for Pier Lamps", "I object."),
    ]


@pytest.mark.parametrize(
    "frame", ["<table><tr><td>Menu</td><td>{}{}{}</td></tr></table>", "<table><tr><td>{}</td></tr></table>" * 3]
)
def test_a_table_that_only_frames_the_report_hides_no_heading(frame):
    speech = f"<p><b>Mr. Ivo Tarn:</b> {'The lamps on the north pier should be lit all night. ' * 12}</p>"
    sitting = read(frame.format(speech, "<p><b>Pier Lamps</b></p>", speech))
    assert [one.subject for one in sitting.speeches] == ["", "Pier Lamps"]


@pytest.mark.parametrize("post", ["<i>keeper of the lamps.</i>", "<i>keeper of the lamps</i>."])
def test_a_post_in_italics_after_a_bold_name_is_part_of_the_label(post):
    lines = "".join(f"<p><b>Mr. Ivo {name}.</b> I agree.</p>" for name in NAMES * 2)
    assert turns(f"{lines}<p><b>Ms. Nora Pell, </b>{post} I object.</p>", 8) == [("Nora Pell", "I object.")]


def test_a_seat_may_be_numbered():
    assert turns(PLAIN_TURNS + "Mr. Ivo Tarn, Harbour District No. 9:\nI object.", 4) == [("Ivo Tarn", "I object.")]


def test_a_question_may_name_who_answers_it():
    lines = SHOUTED_TURNS + "Ms PELL question to PREMIER, Mr TARN\nWhy is it dark?\nANSWER\nThe lamps are out."
    assert turns(lines, 4) == [("Pell", "Why is it dark?"), ("Tarn", "The lamps are out.")]


def test_speeches_under_linked_labels_are_no_list_of_contents():
    words = "I have long held that the lamps on the north pier should be lit all night."
    turn = "<p><b><a href='/m'>Mr. Ivo {}:</a></b></p><p>" + words + "</p>"
    assert len(turns(turn.format("Ash") + "<p>(1435)</p>" + turn.format("Cole"))) == 2


def test_a_known_section_shows_that_the_headings_under_it_are_items():
    items = "".join(f"<h2>{bill} Bill</h2><h3>Second Reading</h3>{BOLD_TURNS}" for bill in ("Piers", "Lamps"))
    speeches = read(f"<h1>ORDERS OF THE DAY</h1>{items}").speeches
    assert {one.subject for one in speeches} == {"Piers Bill: Second Reading", "Lamps Bill: Second Reading"}
