"""Invented sittings are damaged as Jersey's real ones are. Their speakers and questions must not change."""

import random
import re
from datetime import date
from html import escape
from typing import NamedTuple

import pytest

from hansard.api import parse
from hansard.record.words import fold

ASKERS = (
    "Deputy A.B. Le Vesk of St. Ouen",
    "Deputy E.F. Gorn of St. Mary, St. Ouen and St. Peter",
    "Connétable H. du P. Ives of St. Lawrence",
    "Senator J.K. Marrek-Dunn",
    "The Deputy of Grouville",
    "The Connétable of St. Brelade",
    "Deputy N. Quarle of St. Helier North",
)
MINISTERS = (
    ("Senator C.D. Orrin", "Minister for Piers and Harbours"),
    ("Deputy L.M. Prowle of St. Saviour", "Chief Minister"),
    ("Connétable R. Tesk of Trinity", "Chairman of the Lamps Committee"),
)
TOPICS = ("lamps on the east pier", "the cost of the Tolls Office in 2011", "Sea Walls: repairs")
QUESTIONS = ("Will he say when it began?", "Given the delay, who is to pay for it?", "I thank him. Is that all?")
ANSWERS = ("It began in May.", "Deputy Gorn asked me this: I do not know.", "The Deputy of Grouville knows why.")


class Line(NamedTuple):
    kind: str  # title, header, label or words
    text: str
    number: str = ""


def question_time(rng):
    lines = [Line("words", "The Roll was called and the Dean said prayers."), Line("title", "QUESTIONS")]
    lines.append(Line("title", "Written Questions", "2."))
    for n in (1, 2):
        header = f"{rng.choice(ASKERS)} of the {rng.choice(MINISTERS)[1]} regarding {rng.choice(TOPICS)} {n}:"
        lines.append(Line("header", rng.choice((header.upper(), f"{header} (WQ.{n}/2012)")), f"2.{n}"))
        lines += [Line("mark", "Question"), Line("words", QUESTIONS[n]), Line("mark", "Answer")]
        lines.append(Line("words", ANSWERS[0]))
    lines.append(Line("title", "Oral Questions", "3."))
    for n, (minister, office) in enumerate(rng.sample(MINISTERS, 2), 1):
        ending = rng.choice((":", f": (OQ.{n}/2012)", f" (OQ.{n}/2012):", ": [9012]"))
        header = f"{rng.choice(ASKERS)} of the {office} regarding {rng.choice(TOPICS)}{ending}"
        lines += exchange(rng, Line("header", header, f"3.{n}"), f"{minister} (The {office})")
        for k in (1, 2):
            lines += exchange(rng, Line("label", f"{rng.choice(ASKERS)}:", f"3.{n}.{k}"), minister)
    minister, office = MINISTERS[0]
    lines.append(Line("title", f"Questions to Ministers without notice - The {office}", "4."))
    lines += [Line("label", "The Deputy Bailiff:"), Line("words", "We come to the first period.")]
    for n, asker in enumerate(rng.sample(ASKERS, 2), 1):
        lines += exchange(rng, Line("label", f"{asker}:", f"4.{n}"), f"{minister} (The {office})")
        lines += exchange(rng, Line("label", f"{asker}:", f"4.{n}.1"), minister)
    return lines


def exchange(rng, asking, minister):
    question, answer = Line("words", rng.choice(QUESTIONS)), Line("words", rng.choice(ANSWERS))
    return [asking, question, Line("label", f"{minister}:"), answer]


def at_one(pattern, replacement):
    """A slip at one of the places where the pattern matches."""

    def slip(text, rng):
        places = list(re.finditer(pattern, text, re.I))
        found = rng.choice(places) if places else None
        return text[: found.start()] + found.expand(replacement) + text[found.end() :] if found else text

    return slip


STOCK = "Deputy|Senator|Connétable|Minister|Bailiff|regarding"
SLIPS = {
    "a word dropped": at_one(r"\b(?:the|of(?= St\.| the (?:Min|Chi|Cha))|for|(?<=of )St\.(?! Mary,)) ", ""),
    "a space lost": at_one(rf"(\b(?:{STOCK}|of|the)|[A-Z]\.) (?=\w)|(?<=\w) (?=regarding|of (?:St|the)|\()", r"\1"),
    "a space before a stop": at_one(r"[:,]", r" \g<0>"),
    "a space in a word": at_one(rf"\b(?={STOCK}|Lawrence|Saviour)(\w\w)", r"\1 "),
    "a letter dropped": at_one(rf"\b(?={STOCK}|Lawrence|Grouville|Brelade)(\w\w\w)\w", r"\1"),
    "a seat's stop lost": at_one(r"\b(St)\.", r"\1"),
    "another rank's spelling": at_one("(?-i:Connétable)", "Constable"),
    "an office after a comma": at_one(r" \((The [^()]*)\)", r", \1"),
    "a bracket lost": at_one(r"\)(?=:$)", ""),
    "to for of": at_one(r"(?-i: of(?= the (?:Min|Chi|Cha)))", " to"),
}


def with_slips(lines, rng):
    slips = list(SLIPS.values())
    is_hit = [line.kind in ("header", "label") and rng.random() < 0.5 for line in lines]
    return [
        line._replace(text=rng.choice(slips)(line.text, rng)) if hit else line
        for line, hit in zip(lines, is_hit, strict=True)
    ]


def with_numbers_lost(lines, rng):
    mark = rng.choice(("1.", "-", ""))
    share = rng.choice((0.5, 1)) if mark else 1
    return [line._replace(number=mark) if line.number and rng.random() < share else line for line in lines]


def with_lines_broken(lines, rng):
    broken = []
    for line in lines:
        words = line.text.split()
        if line.kind in ("header", "label") and rng.random() < 0.3:
            at = rng.randrange(1, len(words))
            broken += [line._replace(text=" ".join(words[:at])), Line(line.kind, " ".join(words[at:]))]
        else:
            broken.append(line)
    return broken


def with_lines_joined(lines, rng):
    joined = lines[:2]
    for line in lines[2:]:
        if rng.random() < 0.25 and (line.kind != "title" or "." in line.number):
            above = joined.pop()
            joined.append(Line("words", " ".join(filter(None, (above.text, line.number, line.text))), above.number))
        else:
            joined.append(line)
    return joined


def printed(lines, form):
    texts = [(line.kind, f"{line.number} {line.text}".strip()) for line in lines]
    if form == "text":
        return "\n\n".join(text for _, text in texts)
    tags = {True: "<p><b>{}</b></p>", False: "<p>{}</p>"}
    return "\n".join(tags[form == "bold" and kind != "words"].format(escape(text)) for kind, text in texts)


def who(label):
    return label and fold(f"{label.rank} {label.name or label.seat}" if label.rank else label.role)


def outcome(page):
    sitting = parse(page, date=date(2012, 6, 5))
    turns = [(who(speech.label), speech.text) for speech in sitting.speeches]
    questions = [
        (one.type, who(one.asker), fold(one.addressee).split()[-1:], who(one.answerer), one.reference)
        for one in sitting.questions
    ]
    return turns, questions, [len(one.written_answer) for one in sitting.questions], sitting.unattributed_words


DAMAGE = {
    "slips": [with_slips],
    "numbers lost": [with_numbers_lost],
    "lines broken": [with_lines_broken],
    "lines joined": [with_lines_joined],
    "slips, and numbers lost": [with_slips, with_numbers_lost],
}


def pair(seed, damage):
    rng = random.Random(seed)
    damaged = lines = question_time(rng)
    for harm in DAMAGE[damage]:
        damaged = harm(damaged, rng)
    return printed(lines, "bold"), printed(damaged, rng.choice(("bold", "plain", "text")))


@pytest.mark.parametrize("damage", DAMAGE)
def test_damage_changes_no_speaker_and_no_question(damage):
    for seed in range(30):
        whole, damaged = pair(seed, damage)
        expected = outcome(whole)
        assert (len(expected[0]), len(expected[1])) == (21, 12)
        assert outcome(damaged) == expected, damaged


@pytest.mark.parametrize(
    ("first", "line", "turns"),
    [
        ("The Bailiff", "The High Commissioner for Tarn", 2),
        ("The Bailiff", "Nora Pell", 2),
        ("The Bailiff", "Standing Order 12", 1),
        ("Senator C.D. Orrin", "Next Steps", 1),
    ],
)
def test_a_visitor_is_known_by_following_the_chair(first, line, turns):
    lines = (f"<b>{first}:</b>", "That is the next item.", f"<b>{line}:</b>", "I am glad to be here.")
    speeches = parse("".join(f"<p>{one}</p>" for one in lines), "jersey").speeches
    assert [one.label.role for one in speeches[1:]] == ["other"] * (turns - 1)
