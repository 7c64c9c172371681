def hansard(body, chamber="House of Reps", holder="chamber.xscript"):
    header = f"<session.header><date>2013-05-14</date><chamber>{chamber}</chamber></session.header>"
    debate = f"<debate><debateinfo><title>PORTS</title></debateinfo>{body}</debate>"
    return f"<hansard>{header}<{holder}>{debate}</{holder}></hansard>"


def talker(name, id, words="", display=""):
    names = f'<name role="metadata">{name}</name>' + f'<name role="display">{display}</name>' * bool(display)
    return f"<talk.start><talker>{names}<name.id>{id}</name.id><party>ALP</party></talker>{words}</talk.start>"


def labelled(kind, label, rest, id=""):
    span = f'<span class="HPS-{kind}">{label}</span>'
    span = f'<a href="{id}">{span}</a>' if id else span
    return f'<p class="HPS-Normal"><span>{span}{rest}</span></p>'


def test_the_newer_form_changes_speaker_inside_a_speech(read, said):
    page = (
        labelled("MemberSpeech", "Ms PELL", " (Fenby—Minister for Ports) (14:02): One.", "a1x")
        + labelled("MemberIInterjecting", "Mr Orr interjecting", "—")
        + labelled("OfficeInterjecting", "The SPEAKER:", " Order.", "10000")
        + labelled("MemberContinuation", "Ms PELL:", " Two. (Time expired)", "A1X")
        + "<p>Question agreed to.</p>"
    )
    again = f"<continue>{talker('Pell, Ada MP', 'A1X')}<talk.text/></continue>"
    day, sitting = read(
        hansard(f"<speech>{talker('Pell, Ada MP', 'A1X')}<talk.text><body>{page}</body></talk.text>{again}</speech>")
    )
    assert said(sitting) == [("Ada Pell", "One."), ("The SPEAKER", "Order."), ("Ada Pell", "Two.")]
    assert [(one.label.person_id, one.label.minister) for one in sitting.speeches] == [
        ("A1X", True),
        ("", False),
        ("A1X", True),
    ]
    assert (day.parliament, sitting.speeches[0].time, sitting.speeches[0].label.party) == (
        "australia-representatives",
        "14:02",
        "ALP",
    )


def test_the_older_form_and_a_label_that_its_publisher_missed(read, said):
    heckle = f"<interjection>{talker('ORR, Ben', 'B2', '<para>- No.</para>', 'Senator Orr')}</interjection>"
    first = talker("PELL, Ada", "A1", "<para>—One.</para>", "Senator PELL")
    day, sitting = read(
        hansard(f"<speech>{first}{heckle}<para>Two.</para><para>Senator DUNN (Fenby). - Why?</para></speech>", "SENATE")
    )
    assert said(sitting) == [("Ada Pell", "One."), ("Ben Orr", "No."), ("Ada Pell", "Two."), ("Dunn", "Why?")]
    assert day.parliament == "australia-senate"


def test_questions_are_spoken_in_the_chamber_and_written_after_it(read):
    asks = f"<question>{talker('PELL, Ada', 'A1', '<para>I ask the Treasurer why.</para>')}</question>"
    answers = f"<answer>{talker('ORR, Ben', 'B2', '<para>Because.</para>')}</answer>"
    spoken = read(hansard((asks + answers) * 2))[1]
    written = read(hansard(asks + answers, holder="answers.to.questions"))[1]
    assert [one.type for one in spoken.questions + written.questions] == ["without notice", "supplementary", "written"]
    assert {(one.addressee, one.answerer.name) for one in spoken.questions + written.questions} == {
        ("the Treasurer", "Ben Orr")
    }
    assert not written.speeches


def test_tellers_vote_here_and_pairs_do_not(read):
    ayes = "<ayes><num.votes>2</num.votes><names><name>Pell, AB</name><name>Orr, B (teller)</name></names></ayes>"
    pairs = "<pairs><num.votes>1</num.votes><names><name>Dunn, C</name></names></pairs>"
    _, sitting = read(hansard(f"<division><division.data>{ayes}{pairs}</division.data></division>"))
    assert ([voter.name for voter, _ in sitting.divisions[0].votes], sitting.doubts) == (["A.B. Pell", "B. Orr"], [])


def test_a_voter_is_the_days_speaker_unless_another_voter_could_be(read):
    speeches = "".join(f"<speech>{talker(name, id)}</speech>" for name, id in (("Pell, Ada", "A1"), ("Orr, Ben", "B2")))
    names = "".join(f"<name>{name}</name>" for name in ("Pell, A. M.", "Orr, B. A.", "Orr, B. J."))
    _, sitting = read(hansard(f"{speeches}<division><division.data><ayes>{names}</ayes></division.data></division>"))
    assert [voter.person_id for voter, _ in sitting.divisions[0].votes] == ["A1", "", ""]
