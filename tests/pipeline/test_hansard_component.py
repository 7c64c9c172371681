import json

import pytest

from pipeline.errors import InvalidJob, PipelineError

PAGE = "<p><b>4. Sea wall (P.1/2020)</b></p><p><b>4.1 Deputy A.B. Varnel of St. Helier:</b></p><p>Mend it now.</p>"
EMIT = {"use": "emit", "key": ["date", "member", "proposition"], "value": "words"}


def speeches(**settings):
    return {"use": "hansard.components:Speeches", **settings}


def test_it_reads_a_whole_file_with_a_shipped_profile(bench):
    bench.write("2020-01-31.html", PAGE)
    files = (str(bench.write("_mine.toml", 'extends = "jersey"')),)
    lines = bench.run((speeches(parliament="_mine.toml"), EMIT), format="binary", files=files)
    assert lines == ["2020-01-31\tA.B. Varnel\tP.1/2020\t3"]


def test_a_record_that_load_would_refuse_fails_at_its_line(bench):
    records = [{"Date": "31/01/2020", "Body": PAGE}, {"Date": "31/02/2020", "Body": PAGE}]
    bench.write("a.json", "\n".join(map(json.dumps, records)))
    with pytest.raises(PipelineError, match=r"(?s)a\.json, line 2.*refused.*31/02/2020"):
        bench.run(({"use": "parse_json"}, speeches(), EMIT))


def test_an_unknown_parliament_is_refused_before_the_start(bench):
    with pytest.raises(InvalidJob, match=r"one of: .*jersey"):
        bench.run((speeches(parliament="nowhere"), EMIT))


def test_without_a_parliament_each_transcript_is_recognised(bench):
    speech = "<p><b>Mr Abel:</b> Mend it.</p>"
    pages = (PAGE, f"<p>Legislative Assembly of Ontario</p>{speech}", speech)
    bench.write("a.csv", "date,html\n" + "\n".join(f"2020-01-31,{page}" for page in pages))
    lines = bench.run((speeches(), {"use": "emit", "key": "parliament", "value": "words"}), format="binary")
    assert lines == ["jersey\t3", "ontario\t2", "generic\t2"]
