import pytest

ADA = 'person_id="uk.org.publicwhip/person/1" speakername="Ada Pell"'
BEN = 'person_id="uk.org.publicwhip/person/2" speakername="Ben Orr"'
CAL = 'person_id="uk.org.publicwhip/person/3" speakername="Cal Dunn"'


def file(*parts, stream="debate/2013-05-14b"):
    body = "".join(part.replace("@", f'id="uk.org.publicwhip/{stream}.1.{at}"') for at, part in enumerate(parts))
    return f"<publicwhip>{body}</publicwhip>"


def speech(who, *paragraphs):
    return f"<speech @ {who}>{''.join(one if one[:2] == '<p' else f'<p>{one}</p>' for one in paragraphs)}</speech>"


@pytest.mark.parametrize(
    ("stream", "parliament", "edition"),
    [
        ("debate/2013-05-14b", "uk-commons", "debate:b"),
        ("westminhall/2013-05-14a", "uk-commons", "westminhall:a"),
        ("lords/2013-05-14c", "uk-lords", "lords:c"),
        ("spor/2013-05-14", "scotland", "spor:0"),
        ("spor/harbours-committee/2013-05-14", "scotland", "spor/harbours-committee:0"),
        ("ni/2013-05-14", "northern-ireland", "ni:0"),
        ("senedd/cy/2013-05-14", "wales", "senedd:cy"),
    ],
)
def test_the_ids_give_house_date_and_edition(read, stream, parliament, edition):
    day, _ = read(file(speech(ADA, "Yes."), stream=stream))
    assert (day.parliament, str(day.date), day.edition) == (parliament, "2013-05-14", edition)


def test_the_reporters_words_are_nobodys(read, said):
    paragraphs = (
        "The wall [Laughter.] fell.",
        '<p class="italic">Sitting suspended.</p>',
        "Question put and agreed to.",
    )
    _, sitting = read(file(speech(ADA, *paragraphs, "Resolved,", "That it be mended."), speech("", "Prayers")))
    assert said(sitting) == [("Ada Pell", "The wall fell.")]
    assert sitting.speeches[0].label.person_id == "uk.org.publicwhip/person/1"
    assert sitting.speeches[0].anchor == "uk.org.publicwhip/debate/2013-05-14b.1.0"


def test_a_sentence_that_starts_like_a_formula_is_speech(read, said):
    text = "Amendment 4 was withdrawn because we asked."
    assert said(read(file(speech(ADA, text)))[1]) == [("Ada Pell", text)]


def test_an_unknown_element_is_not_the_last_speakers(read, said):
    _, sitting = read(file(speech(ADA, "One <shout>two</shout>."), "<aside>Three four.</aside>"))
    assert said(sitting) == [("Ada Pell", "One two.")]
    assert (sitting.unattributed_words, [doubt.kind for doubt in sitting.doubts]) == (2, ["missed label"])
    assert "no speaker" in sitting.distrust


def test_a_clause_stays_under_its_bill(read):
    headings = "<major-heading @>Harbours Bill</major-heading>", "<minor-heading @>Clause 2</minor-heading>"
    (one,) = read(file(*headings, speech(ADA, "Yes.")))[1].speeches
    assert (one.subject, one.proposition) == ("Harbours Bill — Clause 2", "Harbours Bill")


def test_grouped_questions_share_an_answer_and_a_supplementary_has_a_parent(read):
    _, sitting = read(
        file(
            "<minor-heading @>Harbours</minor-heading>",
            speech(f'{ADA} oral-qnum="1"', '<p qnum="901">What steps he is taking.</p>'),
            speech(f'{BEN} oral-qnum="4"', '<p qnum="904">What steps he is taking.</p>'),
            speech(CAL, "Many."),
            speech(BEN, "Which?"),
            speech(CAL, "These."),
        )
    )
    first, second, third = sitting.questions
    assert [(one.type, one.reference) for one in sitting.questions] == [
        ("oral", "901"),
        ("oral", "904"),
        ("supplementary", ""),
    ]
    assert [one.answering[0].text for one in (first, second, third)] == ["Many.", "Many.", "These."]
    assert third.parent is second


def test_written_answers_are_questions_of_their_own_house_and_day(read, days):
    asked = '<ques @ speakername="Lord Garrick"><p qnum="HL7">To ask the Minister for Ports why.</p></ques>'
    parts = "<minor-heading @>Ports</minor-heading>", asked, f"<reply @ {BEN}>Because.</reply>"
    day, sitting = read(file(*parts, stream="wrans/2013-05-14"))
    (question,) = sitting.questions
    assert (day.parliament, sitting.speeches) == ("uk-lords", [])
    assert (question.addressee, question.answerer.name) == ("the Minister for Ports", "Ben Orr")
    assert [passage.text for passage in question.written_answer] == ["Because."]
    two = file(*parts, stream="wrans/2013-05-14")[:-13] + file(*parts, stream="wrans/2013-05-09")[12:]
    assert [str(day.date) for day in days(two)] == ["2013-05-14", "2013-05-09"]


@pytest.mark.parametrize(("total", "voters", "doubts"), [(1, 1, 0), (2, 2, 0), (9, 2, 1)])
def test_a_teller_votes_only_where_the_total_counts_them(read, total, voters, doubts):
    names = '<mpname>Pell, Ada</mpname><mpname teller="yes">Orr, Ben</mpname>'
    _, sitting = read(
        file(f'<division @><divisioncount ayes="{total}" noes="0"/><mplist vote="aye">{names}</mplist></division>')
    )
    assert [voter.name for voter, _ in sitting.divisions[0].votes] == ["Ada Pell", "Ben Orr"][:voters]
    assert len(sitting.doubts) == doubts


def test_northern_irelands_vote_lists_are_not_the_speakers_words(read, said):
    lists = "AYES", "Ms A Pell, Mr Orr.", "Tellers for the Ayes: Ms A Pell and Mr Orr.", "NOES", "Mr Dunn."
    paragraphs = (
        "Clear the Lobbies.",
        '<p class="italic">The Assembly divided: Ayes 2; Noes 1.</p>',
        *lists,
        "Next item.",
    )
    _, sitting = read(file(speech('speakername="Mr Speaker"', *paragraphs), stream="ni/2013-05-14"))
    assert said(sitting) == [("Mr Speaker", "Clear the Lobbies.\nNext item.")]
    assert [vote for _, vote in sitting.divisions[0].votes] == ["for", "for", "against"]


def test_a_memberships_id_ties_the_days_labels_but_is_not_a_persons(read):
    seat = 'speakerid="uk.org.publicwhip/member/80001"'
    labels = "The Presiding Officer (Ada Pell)", "The Presiding Officer"
    _, sitting = read(
        file(*(speech(f'{seat} speakername="{label}"', "Yes.") for label in labels), stream="spor/2013-05-14")
    )
    assert {(one.label.name, one.label.role, one.label.person_id) for one in sitting.speeches} == {
        ("Ada Pell", "chair", "")
    }


@pytest.mark.parametrize("words", ["Order. Sit down.", "Before I call the Minister, a word on time."])
def test_whoever_keeps_order_is_the_chair(read, words):
    _, sitting = read(file(speech(ADA, words), speech(BEN, "I call on the House to read the Order.")))
    assert [one.label.role for one in sitting.speeches] == ["chair", "member"]


def test_an_extract_of_motions_gives_way_to_the_whole_day(read):
    division = '<division @><divisioncount ayes="1" noes="0"/></division>'
    day, sitting = read(file(speech(ADA, '<p pwmotiontext="yes">I beg to move.</p>'), division))
    assert day.edition < "debate:a" and sitting.distrust


def test_a_list_of_members_has_no_days(days):
    assert list(days('<publicwhip><member id="uk.org.publicwhip/member/1"/></publicwhip>')) == []


def test_scotlands_list_of_one_side_stands_inside_the_chairs_speech(read, said):
    names = '<msplist vote="for"><mspname>Orr, Ben (Fenby) (Lab)</mspname></msplist>'
    _, sitting = read(file(f"<speech @ {ADA}><p>We vote.</p>{names}</speech>", stream="spor/2013-05-14"))
    assert said(sitting) == [("Ada Pell", "We vote.")]
    assert [(voter.name, voter.party) for voter, _ in sitting.divisions[0].votes] == [("Ben Orr", "Lab")]


def test_stray_words_in_a_division_have_a_verdict(read):
    _, sitting = read(file('<division @>One <divisioncount ayes="1"/> two <odd>three</odd></division>'))
    assert [verdict.text for verdict in sitting.verdicts] == ["One", "two", "three"]


def test_an_oral_heading_may_hold_the_whole_question_time(read, said):
    inside = "<minor-heading @>Ports</minor-heading>" + speech(ADA, "1. asked the Minister for Ports why.")
    _, sitting = read(file(f"<oral-heading>{inside}</oral-heading>", stream="ni/2001-05-14"))
    assert [(one.asker.name, one.topic) for one in sitting.questions] == [("Ada Pell", "Ports")]


def test_a_bill_committee_has_a_chair_witnesses_and_divisions(read):
    _, sitting = read(
        file(
            f"<committee><chairmen><mpname {ADA}>Ada Pell</mpname></chairmen></committee>",
            "<witnesses><witness>Dot Vane, Ports Trust</witness></witnesses>",
            *(speech(who, "Yes.") for who in (ADA, 'speakername="Dot Vane"', BEN)),
            f'<divisioncount @ ayes="1" noes="0"><mplist vote="aye"><mpname {BEN}>Ben Orr</mpname></mplist>',
            "</divisioncount>",
            stream="standing/standing1_PORTS_01-0_2013-05-14a",
        )
    )
    assert [one.label.role for one in sitting.speeches] == ["chair", "other", "member"]
    assert [(one.totals, len(one.votes)) for one in sitting.divisions] == [({"for": 1, "against": 0}, 1)]


def test_whoever_is_announced_in_the_chair_presides_until_the_next(read):
    heading = "<minor-heading @>[Ada Pell in the Chair] — Ports</minor-heading>"
    turns = speech(ADA, "Be brief.") + speech(BEN, "Yes.")
    _, sitting = read(file(heading, turns, speech("", "(Mr Deputy Speaker [Mr Orr] in the Chair)"), turns))
    assert [one.label.role for one in sitting.speeches] == ["chair", "member", "member", "chair"]
    assert sitting.speeches[0].subject == "Ports"


def test_holyroods_labels_have_numbers_and_guests(read):
    asker = speech(ADA.replace("Ada Pell", "2. Ada Pell (Fenby) (Red)"), "To ask the Government why.")
    guest = speech('speakername="The Rev Dot Vane (Minister, Fenby Kirk)"', "Let us reflect.")
    _, sitting = read(file(asker, guest, stream="spor/2013-05-14"))
    assert [(one.number, one.asker.name) for one in sitting.questions] == [("2", "Ada Pell")]
    assert sitting.speeches[1].label.role == "other"


def test_a_question_left_in_the_chairs_speech_is_its_askers(read, said):
    _, sitting = read(file(speech(ADA, "I have notice.", '<span class="BoldText">Mr Orr</span> asked the Mayor why.')))
    assert said(sitting) == [("Ada Pell", "I have notice."), ("Orr", "asked the Mayor why.")]
    assert sitting.questions[0].asker.name == "Orr"


def test_totals_may_have_a_paragraph_of_their_own(read, said):
    lines = ("The Assembly divided:", "Ayes 2; Noes 1", "AYES", "Ms Pell, Mr Dunn", "NOES", "Mr Orr")
    _, sitting = read(file(speech(ADA, "Yes.", *lines), stream="ni/2013-05-14"))
    assert (said(sitting), sitting.divisions[0].totals) == ([("Ada Pell", "Yes.")], {"for": 2, "against": 1})
    assert not sitting.doubts


def test_a_vote_may_have_a_title_and_its_result_before_it(read):
    vote = '<division @ title="Amendment 1"><divisioncount for="1" against="2"/></division>'
    _, sitting = read(file(speech("", "Amendment has been rejected"), vote, stream="senedd/en/2013-05-14"))
    assert [(one.motion, one.kind, one.result) for one in sitting.divisions] == [("Amendment 1", "amendment", "lost")]
