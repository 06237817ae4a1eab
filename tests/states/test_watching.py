"""Learning while the user works."""

import asyncio
import signal
from datetime import date

import showonce
from tests.states.making import Event, handle, read_sheet, read_tree, write_calendar, write_files, write_sheet
from tests.support.jobs import start_command


async def says(process, words):
    said = ""
    while words not in said:
        line = await asyncio.wait_for(process.stdout.readline(), 30)
        assert line, said
        said += line.decode()
    return said


async def test_a_workbook_is_followed_through_lock_files_and_half_written_saves(tmp_path):
    events = [Event("Regatta", date(2026, 4, 16), 1440), Event("Picnic", date(2026, 6, 2), 1440)]
    source, program = write_calendar(tmp_path / "club.ics", events), tmp_path / "p.yaml"
    sheet, lock = write_sheet(tmp_path / "club.xlsx", [["Name", "Day"]]), tmp_path / "~$club.xlsx"
    process = await start_command("learn", "--example", source, "--watch", sheet, "-o", program)
    await says(process, "Watching")

    lock.touch()
    write_sheet(tmp_path / "A1B2.xlsx", [["Name", "Day"], ["Regatta"]]).replace(sheet)
    await says(process, "Fill Name with Title")
    whole = write_sheet(tmp_path / "C3D4.xlsx", [["Name", "Day"], ["Regatta", "16 April 2026"]])
    sheet.write_bytes(whole.read_bytes()[:500])
    await says(process, "Not understood yet")
    sheet.unlink()
    await asyncio.sleep(0.3)
    whole.replace(sheet)
    await says(process, "Fill Day with Date")
    output, _ = await process.communicate(b"\n")
    lock.unlink()

    assert process.returncode == 0, output
    assert (await showonce.run(program, source, into=sheet)).ok
    assert [row[0] for row in read_sheet(sheet)] == ["Name", "Regatta", "Picnic"]


async def test_each_step_in_a_folder_is_shown_as_it_happens_until_ctrl_c(tmp_path):
    desk, program = write_files(tmp_path / "desk", ["Acme offer.txt", "Zeta offer.txt"]), tmp_path / "p.yaml"
    process = await start_command(
        "learn", "--example", desk / "Acme offer.txt", "--watch", desk, "-o", program
    )
    await says(process, "Watching")

    write_files(desk, [".~lock.Acme offer.txt#", "lu123.tmp"])
    handle(desk, "Acme offer.txt", move="Acme/Acme offer.txt")
    await says(process, "Move the file to the first word of Stem")
    handle(desk, "Acme/Acme offer.txt", copies=["Acme/Acme offer (sent).txt"])
    await says(process, "Copy the file to")
    process.send_signal(signal.SIGINT)

    assert await process.wait() == 0
    assert (await showonce.run(program, desk, into=desk)).counts == {"done": 1}
    assert [path for path in read_tree(desk) if "Zeta/" in path] == [
        "Zeta/Zeta offer (sent).txt",
        "Zeta/Zeta offer.txt",
    ]
