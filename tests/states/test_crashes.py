"""The process dies at each of its changes to the disk in turn."""

import itertools
import os
import shutil
import sys
from datetime import date

import pytest

import showonce
from tests.states.making import Event, handle, read_sheet, read_tree, write_calendar, write_files, write_sheet

pytestmark = pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
CHANGES = {"os.link", "os.remove", "os.rename", "os.mkdir", "os.utime"}


def dies_in(work, *, at, under):
    """Do the work in a child that ends without any clean-up before its change number `at`. Whether it did."""
    if child := os.fork():
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        assert status in (0, 9)
        return status == 9
    count = itertools.count()

    def audit(event, arguments):
        if event in CHANGES and any(part in str(arguments) for part in under) and next(count) == at:
            os._exit(9)

    status = 1
    try:
        sys.addaudithook(audit)
        # These jobs never wait, so they need no event loop, and the parent's is not shared.
        work().send(None)
    except StopIteration:
        status = 0
    finally:
        os._exit(status)


async def test_wherever_filing_or_its_undo_dies_nothing_is_lost_or_doubled(tmp_path):
    before = write_files(tmp_path / "before", ["Ann_1.txt", "Bob_2.txt", "Cyd_3.txt"])
    desk, program = shutil.copytree(before, tmp_path / "desk"), tmp_path / "p.yaml"
    handle(desk, "Ann_1.txt", move="Ann/Ann_1.txt", copies=["Ann_1 copy.txt"])
    (await showonce.learn_from(before / "Ann_1.txt", before=before, after=desk)).save(program)
    shown, where = read_tree(desk), [str(desk), "last.json"]
    await showonce.run(program, desk, into=desk)
    filed = read_tree(desk)
    assert len(filed) == 9

    for at in itertools.count():
        dies_in(lambda: showonce.undo(program), at=at, under=where) and await showonce.undo(program)
        assert read_tree(desk) == shown
        died = dies_in(lambda: showonce.run(program, desk, into=desk), at=at, under=where)
        assert (await showonce.run(program, desk, into=desk)).ok
        assert read_tree(desk) == filed
        if not died:
            break
    assert at > 10


async def test_wherever_a_run_into_a_workbook_dies_each_row_is_added_once(tmp_path):
    events = [Event(title, date(2026, 5, 1), 1440) for title in ("Regatta", "Picnic", "Picnic")]
    source, program = write_calendar(tmp_path / "club.ics", events), tmp_path / "p.yaml"
    before = write_sheet(tmp_path / "before.xlsx", [["Name"]])
    sheet = write_sheet(write_files(tmp_path / "desk", []) / "club.xlsx", [["Name"], ["Regatta"]])
    (await showonce.learn_from(source, before=before, after=sheet)).save(program)
    shown = sheet.read_bytes()

    for at in itertools.count():
        died = dies_in(lambda: showonce.run(program, source, into=sheet), at=at, under=["desk", "next.json"])
        assert len(read_sheet(sheet)) in (2, 4)
        assert (await showonce.run(program, source, into=sheet)).ok
        assert read_sheet(sheet) == [("Name",), ("Regatta",), ("Picnic",), ("Picnic",)]
        assert list(sheet.parent.iterdir()) == [sheet]
        await showonce.undo(program)
        assert sheet.read_bytes() == shown
        if not died:
            break
    assert at > 3
