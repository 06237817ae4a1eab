"""From web archives to a corpus."""

import base64
import gzip
import hashlib
import json
import os
import random
import signal
import subprocess
import sys
import zlib
from contextlib import suppress
from io import BytesIO

import brotli
import psutil
import pytest
from click.testing import CliRunner
from warcio.statusandheaders import StatusAndHeaders
from warcio.warcwriter import WARCWriter

from showonce.cli import main
from showonce.errors import BadInput
from showonce.train import warc
from showonce.train.corpus import build_corpus
from showonce.train.pages import Unusable, page_in
from showonce.train.subtrees import LONGEST_EXAMPLE, subtrees
from showonce.train.warc import Dropped
from tests.train.warcs import field, http, page, record, write_warc


def examples(path):
    return [json.loads(line)["html"] for line in path.read_text().splitlines()]


def cut(tmp_path, content, name="crawl.warc"):
    (tmp_path / name).write_bytes(content)
    with (tmp_path / name).open("rb") as file:
        return [one + b"\r\n\r\n" if isinstance(one, bytes) else one for one in warc.records(file)]


def why_not(read, given):
    with pytest.raises(Unusable) as raised:
        read(given)
    return raised.value.why


def numbered(number, filler=0):
    text = random.Random(number).randbytes(filler).hex()
    return record(http(page(field(number), f"<p>{text}</p>")))


PACKINGS = {
    "plain": b"".join,
    "gzipped by record": lambda records: b"".join(map(gzip.compress, records)),
    "gzipped whole": lambda records: gzip.compress(b"".join(records)),
}
GOOD = numbered(1, 200)
BLOCK = http(page(field(1)))
DAMAGE = {
    "cut in its block": GOOD[:-100],
    "cut in its header": GOOD[:40],
    "without its first line": GOOD[10:],
    "too short a length": record(BLOCK, length=len(BLOCK) - 30),
    "too long a length": record(BLOCK, length=len(BLOCK) + 90),
    "a length past the end": record(BLOCK, length=10**12),
    "no length": GOOD.replace(b"Content-Length: ", b"Content-Length: x"),
    "noise": random.Random(0).randbytes(3000),
}


@pytest.mark.parametrize("pack", PACKINGS.values(), ids=PACKINGS)
@pytest.mark.parametrize("damaged", DAMAGE.values(), ids=DAMAGE)
def test_a_damaged_record_is_counted_and_those_around_it_are_read(tmp_path, pack, damaged):
    first, last = numbered(0), numbered(2)
    assert cut(tmp_path, pack([first, damaged, last])) == [first, Dropped.DAMAGED, last]
    assert cut(tmp_path, pack([damaged, last])) == [Dropped.DAMAGED, last]
    assert cut(tmp_path, pack([first, damaged])) == [first, Dropped.DAMAGED]


def test_a_broken_gzip_member_costs_that_record_alone_wherever_it_breaks(tmp_path):
    records = [numbered(number, 9000 * (number % 3)) for number in range(6)]
    for seed in range(150):
        draw = random.Random(seed)
        members = [gzip.compress(one, 1) for one in records]
        hit = draw.randrange(len(records))
        # A gzip header's bytes 3 to 9 hold nothing that is checked, nor do the last bits of the data.
        at = draw.choice([1, draw.randrange(10, len(members[hit]) - 10), len(members[hit]) - 6])
        flipped = bytes([members[hit][at] ^ 0x55]) + members[hit][at + 1 :]
        members[hit] = members[hit][:at] + draw.choice([b"", flipped])
        expected = [*records[:hit], Dropped.DAMAGED, *records[hit + 1 :]]
        assert cut(tmp_path, b"".join(members), "crawl.warc.gz") == expected, seed


def test_a_download_that_was_cut_off_gives_what_came_before(tmp_path):
    records = [numbered(number, 5000) for number in range(40)]
    for pack in PACKINGS.values():
        assert cut(tmp_path, pack(records)[:-2000]) == [*records[:-1], Dropped.DAMAGED]


def test_a_page_that_quotes_a_warc_record_is_one_record(tmp_path):
    quoting = record(http(b"<pre>\r\n\r\n" + GOOD + b"</pre>"))
    for pack in PACKINGS.values():
        assert cut(tmp_path, pack([quoting, GOOD])) == [quoting, GOOD]


def test_a_huge_record_is_passed_over(tmp_path):
    film = record(http(b"x" * warc.LARGEST_RECORD, content_type="video/mp4"))
    for pack in PACKINGS.values():
        assert cut(tmp_path, pack([film, GOOD])) == [Dropped.TOO_LARGE, GOOD]


def raw(block, **options):
    return record(block, **options)[:-4]


def chunked(body):
    parts = [body[at : at + 7] for at in range(0, len(body), 7)]
    return b"".join(b"%x\r\n%b\r\n" % (len(part), part) for part in [*parts, b""])


TEXT = "<p>Größe – 5 €</p>"
BODY = TEXT.encode()


@pytest.mark.parametrize(
    "block",
    [
        http(BODY),
        http(chunked(BODY), "Transfer-Encoding: Chunked"),
        http(gzip.compress(BODY), "Content-Encoding: gzip"),
        http(chunked(gzip.compress(BODY)), "transfer-encoding: chunked", "content-encoding: x-gzip"),
        http(zlib.compress(BODY), "Content-Encoding: deflate"),
        http(zlib.compress(BODY, wbits=-15), "Content-Encoding: deflate"),
        http(brotli.compress(gzip.compress(BODY)), "Content-Encoding: gzip, br"),
        http(BODY, "Transfer-Encoding: chunked", "Content-Encoding: gzip"),
        http(BODY, "Content-Encoding: br"),
        http(BODY, "Content-Encoding: deflate"),
        http(TEXT.encode("cp1252"), content_type='Text/HTML; charset="ISO-8859-1"'),
        http(TEXT.encode("utf-16"), content_type="text/html; charset=utf-8"),
        http(TEXT.encode("utf-8-sig"), content_type="application/xhtml+xml; charset=nonsense"),
        http(BODY).replace(b"HTTP/1.1 200 OK", b"HTTP/2 200"),
    ],
)
def test_bodies_are_read_as_a_browser_reads_them(block):
    assert page_in(raw(block)) == TEXT


@pytest.mark.parametrize(
    ("declaration", "codec"),
    [
        ("<meta charset=shift_jis>", "cp932"),
        ('<meta http-equiv="Content-Type" content="text/html; charset=gb2312">', "gbk"),
        ('<?xml version="1.0" encoding="EUC-JP"?>', "euc_jp"),
        ('<meta charset="utf-16">', "utf-8"),
    ],
)
def test_a_page_may_name_its_own_charset(declaration, codec):
    assert page_in(raw(http(f"{declaration}東京".encode(codec)))).endswith("東京")


def test_records_that_hold_no_readable_page_say_why():
    digest = f"WARC-Block-Digest: sha1:{base64.b32encode(hashlib.sha1(BLOCK).digest()).decode()}\r\n"
    assert page_in(raw(BLOCK, headers=digest)) == page(field(1))
    assert page_in(raw(BODY, kind="resource", headers="Content-Type: text/html\r\n")) == TEXT
    bomb = gzip.compress(b" " * (warc.LARGEST_RECORD + 9))
    for given, why in [
        (raw(BLOCK.replace(b"Shop", b"Shap"), headers=digest), Dropped.DAMAGED),
        (raw(http(gzip.compress(BODY)[:-9], "Content-Encoding: gzip")), Dropped.DAMAGED),
        (raw(http(brotli.compress(BODY)[:-3], "Content-Encoding: br")), Dropped.DAMAGED),
        (raw(b"\0\1\2", headers="Content-Type: application/http\r\n"), Dropped.DAMAGED),
        (raw(http(bomb, "Content-Encoding: gzip")), Dropped.TOO_LARGE),
        (raw(http(TEXT.encode("cp1252"))), Dropped.UNDECODABLE),
        (raw(http(BODY, content_type="text/html; charset=hex")), Dropped.UNDECODABLE),
        (raw(http(BODY, content_type="image/png")), Dropped.NOT_A_PAGE),
        (raw(b"GET / HTTP/1.1\r\n\r\n", kind="request"), Dropped.NOT_A_PAGE),
        (raw(b""), Dropped.NOT_A_PAGE),
    ]:
        assert why_not(page_in, given) == why


def test_each_label_gives_the_least_subtree_that_holds_its_input():
    row = '<tr><td><label for="a:b">A</label></td><td><select id="a:b"><option>1</option></select></td></tr>'
    wrapping = '<label for="c"><input id="c" type="checkbox"> C &amp; D</label>'
    html = page(field(1), f"<table>{row}</table>", wrapping, field(1), "<label for=none>X</label><p id=none>")
    assert subtrees(html) == [field(1), row, wrapping]


def test_scripts_styles_and_secrets_are_left_out():
    html = page(
        '<div style="color:red" onclick="go()">\n  <!--x--><style>p{}</style><script>go("</div>")</script>'
        '<LABEL FOR="p">Password <a href=" JavaScript:go()">help</a></LABEL><svg><script>1</script></svg>'
        '<input type="Hidden" value="token"><input id="p" type="password" value="hunter2"></div>'
    )
    assert subtrees(html) == [
        '<div> <label for="p">Password <a>help</a></label><input id="p" type="password"></div>'
    ]


def test_a_label_far_from_its_input_comes_without_what_lies_between():
    label, box = '<p><label for="q">Query</label></p>', '<p><input id="q"></p>'
    assert subtrees(page(box, "<p>story</p>" * LONGEST_EXAMPLE, label)) == [f"<form>{box}{label}</form>"]
    assert subtrees(f"{label}<h1>News</h1>{box}") == [f"<div>{label}{box}</div>"]


def test_pages_without_an_example_say_why():
    assert why_not(subtrees, "just words, 1 < 2") == Dropped.NO_MARKUP
    assert why_not(subtrees, page("<label>Name <input></label>")) == Dropped.NO_LABEL
    assert why_not(subtrees, page("<label for>A</label><input id>")) == Dropped.NO_LABEL
    assert why_not(subtrees, f"<script>'{field(1)}'</script>") == Dropped.NO_LABEL
    assert why_not(subtrees, "<div>" * 500_000 + field(1) + "</div>" * 500_000) == Dropped.TOO_LARGE


def test_no_change_to_a_record_stops_the_reading(tmp_path):
    messy = page(
        field(1), "<!--x--><svg><a><style></svg><table><select id=s><label for=s><template>", field(2)
    )
    sound = [record(http(messy)), record(http(chunked(gzip.compress(BODY)), "Transfer-Encoding: chunked"))]
    draw, changed = random.Random(0), []
    for _ in range(3000):
        one = bytearray(draw.choice(sound))
        for _ in range(draw.randint(1, 4)):
            one[draw.randrange(len(one))] = draw.choice(b'<>/"= \r\n\t\0:-9\xff')
        changed += [one, GOOD]
    records = [one[:-4] for one in cut(tmp_path, b"".join(changed)) if isinstance(one, bytes)]
    assert records.count(GOOD[:-4]) == 3000
    for one in set(records):
        with suppress(Unusable):
            assert all("<label" in html for html in subtrees(page_in(one)))


def test_the_command_reads_what_warcio_wrote_and_says_what_it_skipped(tmp_path):
    with (tmp_path / "a.warc.gz").open("wb") as file:
        writer = WARCWriter(file)
        writer.write_record(writer.create_warcinfo_record("a.warc.gz", {"software": "test"}))
        for body in (page(field(1), field(2)).encode(), b"\xff\xfd<p>", b"words"):
            headers = StatusAndHeaders("200 OK", [("Content-Type", "text/html")], protocol="HTTP/1.1")
            writer.write_record(
                writer.create_warc_record(
                    "http://a.example/", "response", BytesIO(body), http_headers=headers
                )
            )
    (tmp_path / "b.warc").write_bytes(numbered(2) + GOOD[:-50] + numbered(3))
    out = tmp_path / "corpus.jsonl"
    arguments = ["train", "corpus", str(tmp_path / "a.warc.gz"), str(tmp_path / "b.warc"), "-o", str(out)]
    for _ in ("at first", "with nothing left to do"):
        said = CliRunner().invoke(main, arguments, catch_exceptions=False)
        assert said.exit_code == 0
        assert "3 examples from 3 pages, with 1 duplicate left out" in said.stdout
        assert "1 damaged, 1 not a page, 1 undecodable, 1 without markup." in said.stdout
        assert examples(out) == [field(1), field(2), field(3)]


def test_bad_input_is_refused_and_nothing_is_overwritten(tmp_path):
    good, out = write_warc(tmp_path / "good.warc", [page(field(1))]), tmp_path / "corpus.jsonl"
    for content, cause in [(b"", "is empty"), (b"<html>", "no WARC"), (gzip.compress(b"a,b"), "no WARC")]:
        (tmp_path / "bad.warc.gz").write_bytes(content)
        with pytest.raises(BadInput, match=cause):
            build_corpus([good, tmp_path / "bad.warc.gz"], out)
    with pytest.raises(BadInput, match="1 without a labelled input"):
        build_corpus([write_warc(tmp_path / "plain.warc", [page()])], out, workers=1)
    assert list(tmp_path.glob("*corpus*")) == []
    with pytest.raises(BadInput, match="one of the WARC files"):
        build_corpus([good], good, replace=True)
    out.write_text("mine")
    with pytest.raises(BadInput, match="--replace"):
        build_corpus([good], out)
    assert out.read_text() == "mine"
    build_corpus([good], out, replace=True, workers=1)
    assert examples(out) == [field(1)]


KILLED = """
import os, sys
from pathlib import Path
from showonce.train import corpus, corpus_file

def progress(*_, calls=[]):
    calls.append(1)
    # The last parcel's lines are written, and not yet on record.
    corpus_file._SAVE_EVERY_S = 0 if len(calls) < 4 else 60
    if len(calls) == 5:
        print("torch" in sys.modules, flush=True)
        input()

corpus.build_corpus([*map(Path, sys.argv[2:])], Path(sys.argv[1]), workers=2, progress=progress)
"""


def test_a_killed_run_resumes_to_the_corpus_that_any_number_of_workers_gives(tmp_path):
    numbers = random.Random(0).choices(range(1500), k=2000)
    warcs = [
        write_warc(tmp_path / "a.warc", (page(field(number)) for number in numbers[:500])),
        write_warc(tmp_path / "b.warc.gz", (page(field(number)) for number in numbers[500:])),
    ]
    out = tmp_path / "corpus.jsonl"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", KILLED, out, *warcs], **pipes) as process:
        assert process.stdout.readline() == b"False\n"
        with pytest.raises(BadInput, match="Another command"):
            build_corpus(warcs, out)
        assert len(psutil.Process(process.pid).children()) >= 2
        os.kill(process.pid, signal.SIGKILL)
        # The pipe closes only when the workers have gone too.
        assert process.stdout.read() == b""
    assert not out.exists()
    with pytest.raises(BadInput, match="begun from other files"):
        build_corpus(warcs[:1], out)
    told = []
    counts = build_corpus(warcs, out, workers=1, tell=told.append)
    assert told == [f"Resuming after {len(set(numbers[:1012])):,} examples."]
    assert examples(out) == [field(number) for number in dict.fromkeys(numbers)]
    assert (counts.pages, counts.duplicates) == (2000, 2000 - len(set(numbers)))


def test_the_seed_draws_the_sample(tmp_path):
    crawl = write_warc(tmp_path / "a.warc", [page(*map(field, range(400)))])
    for seed in (1, 2):
        build_corpus([crawl], tmp_path / f"{seed}.jsonl", sample=0.25, seed=seed, workers=1)
        assert 70 < len(examples(tmp_path / f"{seed}.jsonl")) < 130
    assert examples(tmp_path / "1.jsonl") != examples(tmp_path / "2.jsonl")
