"""The same speeches, printed in styles that no one chamber has, must keep their speakers."""

import random
from html import escape

import pytest

from hansard.api import parse
from hansard.parliaments import find_profile
from hansard.readers.day import read_day
from hansard.readers.files import local_sources
from hansard.readers.records import Record, read_records
from hansard.record.words import count_words, fold

SCANNED = str.maketrans({"O": "0", "I": "1"})
STYLES = {
    "plain": "<p>{title} {name}: {words}</p>",
    "no titles": "<p>{name}: {words}</p>",
    "bold, no titles": "<p><b>{name}</b>: {words}</p>",
    "capitals": "<p>{TITLE} {NAME} ({SEAT}) : {words}</p>",
    "surname first": "<p><b>{SURNAME}, {given}:</b> {words}</p>",
    "dash": "<p>{title} {name} ({seat}) – {words}</p>",
    "bold and dash": "<p><b>{name}</b> [{party}]—{words}</p>",
    "stop and dash": "<p>{TITLE} {NAME}.- {words}</p>",
    "stop": "<p>{title} {given} {SURNAME}. {words}</p>",
    "bold alone": "<p><b>{title} {name}</b> {words}</p>",
    "own line": "<p>{title} {name} ({party})</p><p>{words}</p>",
    "own line, no titles": "<p>{name}</p><p>{words}</p>",
    "own class": '<div class="who">{name}</div><div class="where">({seat})</div><p>{words}</p>',
    "class and colon": '<p><span class="n">{name}:</span> {words}</p>',
    "heading tag": "<h4>{name}</h4><p>{words}</p>",
    "italics": "<p><i>{name}.</i> {words}</p>",
    "starred, with a time": "<p>*{title} (Dr.) {name} ({party}, {seat}) (10:15): {words}</p>",
    "time first": "<p>[10:15] {name}: {words}</p>",
    "unknown title": "<p>Ndugu {name}: {words}</p>",
    "two scripts": "<p><b>{name} / 陳大文:</b> {words}</p>",
    "scanned": "<p>{TITLE} {SCANNED}{mark} {words}</p>",
}
NAMES = ["Nora Pell", "Ivo Tarn", "Amara Okonjo", "Tam O’Reed", "Una Lock-Harte", "Seán de Moor", "Li Wenhua"]
SENTENCES = [
    "I thank the House for its patience with the harbour dues.",
    "The dredger is old, and we all know it. It will not last.",
    "Will the Minister say when the wall was last surveyed?",
    "There are three reasons: cost, time and the tide.",
    "No.",
    "Mr. Speaker, the point is a simple one.",
    "Harbour Board: that is the name on the bill, and nobody pays it.",
]


def printed(turns, style):
    """A page of (name, paragraphs) turns."""
    chance, page = random.Random(1), []
    for name, paragraphs in turns:
        given, _, surname = name.rpartition(" ")
        parts = {
            "title": "Hon.",
            "name": name,
            "given": given,
            "surname": surname,
            "seat": "East Fenby",
            "party": "UDP",
        }
        parts |= {key.upper(): value.upper() for key, value in parts.items()}
        parts["SCANNED"] = name.upper().translate(SCANNED) if chance.random() < 0.1 else name.upper()
        parts["mark"] = chance.choices([":", " :", ";"], [8, 1, 1])[0]
        first, *rest = map(escape, paragraphs)
        page += [STYLES[style].format(words=first, **parts), *(f"<p>{text}</p>" for text in rest)]
    return "\n".join(page)


def share_right(turns, style):
    """Of the turns' words, the share under the right surname."""
    said = {}
    for speech in parse(printed(turns, style), "generic").speeches:
        for passage in speech.passages:
            said.setdefault(fold(passage.text)[:40], set()).update(fold(speech.label.name).split()[-1:])
    words = [(count_words(text), fold(name).split()[-1], fold(text)[:40]) for name, texts in turns for text in texts]
    return sum(count for count, name, start in words if name in said.get(start, ())) / sum(one[0] for one in words)


@pytest.mark.parametrize("style", STYLES)
def test_invented_speeches_keep_their_speakers(style):
    chance = random.Random(7)
    turns = [
        (NAMES[at % len(NAMES)], [f"Point {at} is mine, and I stand by it.", *chance.sample(SENTENCES[:6], 2)])
        for at in range(40)
    ]
    turns[9][1].append(SENTENCES[6])
    speeches = parse(printed(turns, style), "generic").speeches
    assert [(fold(speech.label.name), speech.text) for speech in speeches] == [
        (fold(name), "\n".join(texts)) for name, texts in turns
    ]


def test_a_chair_is_known_in_any_language_by_recurring_and_being_addressed():
    lines = []
    for name in NAMES:
        lines += ["<p><b>Puhemies:</b> Seuraava puheenvuoro.</p>", f"<p><b>{name}:</b> Arvoisa puhemies! Kiitos.</p>"]
    speeches = parse("".join(lines * 2), "generic").speeches
    assert [speech.label.role for speech in speeches] == ["chair", "member"] * 14


@pytest.fixture(scope="module", params=["uk-commons", "scotland", "canada", "ireland", "australia", "parlamint"])
def real_turns(request, real_corpora):
    """The named members' first turns on the day of a marked corpus that has most of them."""
    profile, days = find_profile("generic"), []
    for source in local_sources(real_corpora / "marked" / request.param / "files"):
        records = (one for one in read_records(source, lambda *_: profile) if isinstance(one, Record))
        days += [read_day([record.content], profile, record.date)[0][1].speeches for record in records]
    named = (speech for speech in max(days, key=len)[:150] if " " in speech.label.name)
    return [(speech.label.name, [passage.text for passage in speech.passages]) for speech in named]


@pytest.mark.parametrize("style", STYLES)
def test_real_speeches_keep_their_speakers(real_turns, style):
    assert share_right(real_turns, style) > 0.975
