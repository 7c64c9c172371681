def hansard(body, language="EN", rubric="Other"):
    date = {"Year": 2013, "Month": "05", "Day": 14}
    items = "".join(f'<ExtractedItem Name="MetaDateNum{name}">{value}</ExtractedItem>' for name, value in date.items())
    return f"""<Hansard xml:lang="{language}"><ExtractedInformation>{items}</ExtractedInformation><HansardBody>
    <OrderOfBusiness Rubric="{rubric}"><SubjectOfBusiness><SubjectOfBusinessTitle>Ports</SubjectOfBusinessTitle>
    <SubjectOfBusinessContent>{body}</SubjectOfBusinessContent></SubjectOfBusiness></OrderOfBusiness></HansardBody></Hansard>"""


def turn(label, *paragraphs, type="Debate", post='DbId="7"'):
    content = "".join(f"<ParaText>{one}</ParaText>" for one in paragraphs)
    person = f"<PersonSpeaking><Affiliation {post}>{label}</Affiliation>: </PersonSpeaking>"
    return f'<Intervention Type="{type}">{person}<Content>{content}</Content></Intervention>'


def test_interjections_inside_a_speech_are_their_own(read, said):
    paragraphs = (
        "One.",
        "<B>Some hon. members:</B> Oh!",
        "Two.",
        "<B>The Speaker</B>: Order.",
        "<B>Ms. Ada Pell:</B> Three.",
    )
    _, sitting = read(hansard(turn("Ms. Ada Pell (Fenby—North, Lib.)", *paragraphs, "(Motion agreed to)")))
    assert said(sitting) == [("Ada Pell", "One."), ("Some hon. members", "Oh!"), ("Ada Pell", "Two."),
                             ("The Speaker", "Order."), ("Ada Pell", "Three.")]  # fmt: skip
    label = sitting.speeches[-1].label
    assert (label.seat, label.party, label.person_id) == ("Fenby—North", "Lib.", "")


def test_french_evidence_has_a_chair_and_a_witness_and_gives_way_to_the_english(read):
    witness = turn("M. Ben Orr (directeur, Ports Canada)", "Merci.", post='Type="28"')
    body = turn("La présidente (Mme Ada Pell (Fenby, PCC))", "Bonjour.") + witness + turn("M. Ben Orr", "Oui.", post="")
    day, sitting = read(hansard(body, "FR"))
    assert [(one.label.name, one.label.role) for one in sitting.speeches] == [
        ("Ada Pell", "chair"),
        *[("Ben Orr", "other")] * 2,
    ]
    assert day.edition < read(hansard(body))[0].edition


def test_question_period(read):
    asks = turn("Ms. Ada Pell (Fenby, NDP)", "Why?", type="Question")
    answers = turn("Hon. Ben Orr (Minister of Ports, CPC)", "Because.")
    _, sitting = read(hansard((asks + answers) * 2, rubric="OralQuestionPeriod"))
    assert [(one.type, one.answerer.name) for one in sitting.questions] == [
        ("oral", "Ben Orr"),
        ("supplementary", "Ben Orr"),
    ]


def test_a_written_question(read):
    _, sitting = read(
        hansard(
            """<WrittenQuestionResponse><QuestionID>Question No. 9--</QuestionID><Questioner><Affiliation>Ms. Ada Pell
            </Affiliation>:</Questioner><QuestionContent><ParaText>Why?</ParaText></QuestionContent><Responder><Affiliation>
            Hon. Ben Orr</Affiliation>:</Responder><ResponseContent><ParaText>Because.</ParaText></ResponseContent>
            </WrittenQuestionResponse>"""
        )
    )
    (question,) = sitting.questions
    assert (question.number, question.answerer.name, question.written_answer[0].text) == ("9", "Ben Orr", "Because.")
    assert not sitting.speeches


def test_a_voter_who_spoke_has_their_full_name_and_pairs_cast_no_vote(read):
    division = """<ProceduralText>Bill C‑9. Third reading</ProceduralText><Division>
    <DivisionType vote-type="Yeas"><Affiliation DbId="7">Pell</Affiliation><Total>-- 1</Total></DivisionType>
    <DivisionType><Type>CONTRE</Type><Nil>Aucun</Nil></DivisionType>
    <DivisionType vote-type="Paired"><Affiliation DbId="8">Orr</Affiliation></DivisionType></Division>"""
    (found,) = read(hansard(turn("Ms. Ada Pell (Fenby, NDP)", "Yes.") + division))[1].divisions
    assert (found.proposition, found.totals) == ("Bill C-9", {"for": 1, "against": 0})
    assert [(voter.name, voter.party) for voter, _ in found.votes] == [("Ada Pell", "NDP")]


def test_a_bill_has_a_number_two_titles_and_a_mover(read):
    moved = turn("Ms. Ada Pell", "moved for leave to introduce <Document>Bill C-9, An Act respecting ports</Document>.")
    done = "<ProceduralText>(Motions deemed adopted, bill read the first time and printed)</ProceduralText>"
    (stage,) = read(hansard(moved + done))[1].stages
    assert (stage.proposition, stage.title, stage.long_title) == ("Bill C-9", "Ports", "An Act respecting ports")
    assert (stage.kind, stage.mover, stage.result) == ("first reading", "Ada Pell", "carried")
