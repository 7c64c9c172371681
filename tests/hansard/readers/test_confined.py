import io
import os
import signal
import subprocess
import sys
import zipfile
import zlib

import pytest

from hansard.readers import limits
from hansard.readers.confined import confined
from hansard.record.errors import Refused
from tests.sittings import debate

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux confines a conversion")
EXPANDED_MIB = 150


def pdf_bomb():
    packer = zlib.compressobj(1)
    drawn = b"".join(packer.compress(b" " * limits.MIB) for _ in range(EXPANDED_MIB))
    drawn += packer.compress(b"BT /F 11 Tf 50 700 Td (The Bailiff: Order.) Tj ET") + packer.flush()
    objects = [
        b"<</Type/Catalog/Pages 2 0 R>>",
        b"<</Type/Pages/Kids[3 0 R]/Count 1>>",
        b"<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Contents 4 0 R>>",
        b"<</Length %d/Filter/FlateDecode>>stream\n%b\nendstream" % (len(drawn), drawn),
    ]
    body = b"".join(b"%d 0 obj\n%b\nendobj\n" % numbered for numbered in enumerate(objects, 1))
    return b"%PDF-1.4\n" + body + b"trailer<</Root 1 0 R>>\n%%EOF"


def word_bomb_that_understates_its_size():
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as package:
        package.writestr("[Content_Types].xml", b" " * (EXPANDED_MIB * limits.MIB))
        package.infolist()[0].file_size = 100
    return packed.getvalue()


@pytest.mark.parametrize(("name", "bomb"), [("pdf", pdf_bomb), ("docx", word_bomb_that_understates_its_size)])
def test_a_file_that_expands_past_the_memory_limit_is_refused_and_the_rest_is_kept(desk, monkeypatch, name, bomb):
    monkeypatch.setattr(limits, "CONVERSION_BYTES", 50 * limits.MIB)
    desk.write(f"pages/2012-06-05.{name}", bomb())
    desk.write("pages/2012-06-06.html", debate(("The Bailiff", "Order.")))
    loaded = desk.load_file(desk.folder / "pages")
    assert loaded.outcomes == {"new": 1}
    assert "limit of 50 MiB" in loaded.refusals[0]


def spin(_):
    while True:
        pass


@pytest.mark.parametrize("convert", [spin, lambda _: os.kill(os.getpid(), signal.SIGKILL)], ids=["spins", "dies"])
def test_a_reader_that_spins_or_dies_is_a_refusal(monkeypatch, convert):
    monkeypatch.setattr(limits, "CONVERSION_SECONDS", 1)
    with pytest.raises(Refused, match="or 1 seconds"):
        confined(convert, b"")


def test_a_page_or_a_refusal_comes_back_as_it_was():
    def refuse(_):
        raise Refused("it is a scan")

    assert confined(lambda content: content.decode() * 100_000 + "\ud800", "é".encode()) == "é" * 100_000 + "\ud800"
    with pytest.raises(Refused, match=r"^it is a scan$"):
        confined(refuse, b"")


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_the_reader_ends_with_its_parent(stop):
    code = """
import os, time
from hansard.readers.confined import confined
confined(lambda _: print(os.getpid(), flush=True) or time.sleep(600), b"")
"""
    with subprocess.Popen([sys.executable, "-c", code], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as parent:
        reader = int(parent.stdout.readline())
        parent.send_signal(stop)
        parent.communicate(timeout=60)  # The pipe closes only when the reader has gone too.
    assert reader != parent.pid
