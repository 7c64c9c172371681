"""The commands in the pages on asking are run, and print what the pages say."""

import re
import shlex

from lxml import etree

from tests.sittings import ROOT, SAMPLE


def test_the_story_goes_as_it_is_told(desk):
    (desk.folder / "data").symlink_to(ROOT / "data")
    steps = re.findall(
        r"^    \$ hansard (.*)\n((?:    (?!\$).*\n)*)", (ROOT / "docs/story.md").read_text("utf-8"), re.M
    )
    assert len(steps) > 8
    for command, shown in steps:
        done = desk.hansard(*shlex.split(command))
        printed = iter(line.strip() for line in (done.out + done.err).splitlines())
        assert [line for line in map(str.strip, shown.splitlines()) if line != "..." and line not in printed] == []
    drawn, kept = (
        [text.text for text in etree.parse(folder / "story.svg").iter("{*}text")]
        for folder in (desk.folder, ROOT / "docs")
    )
    assert drawn == kept


def test_the_manuals_examples_have_answers(sample, desk):
    sample.register(SAMPLE.with_name("members.csv"))
    examples = re.findall(r"^    hansard (.*)", (ROOT / "docs/asking.md").read_text("utf-8"), re.M)
    assert examples and all(desk.hansard(*shlex.split(command)).out for command in examples)
