"""One file moved, renamed and copied by hand, and the rest by the program."""

import asyncio
import os
import shutil
import signal
import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import showonce
from tests.states.making import handle, read_tree, write_files
from tests.support.jobs import command, notes, start_command, statuses


async def learned(folder, files, example, **deeds):
    """The program, and the folder in which the example was handled."""
    before = write_files(folder / "before", files)
    after = shutil.copytree(before, folder / "after")
    handle(after, example, **deeds)
    return await showonce.learn_from(before / example, before=before, after=after), after


def files_in(root):
    return {path: text for path, text in read_tree(root).items() if text is not None}


async def test_request_for_visit_is_moved_and_duplicated_and_so_is_any_other_file(tmp_path):
    files = {"Request for Visit": "a", "Budget 1.2": "b", "Memo.txt": "c", "Letters/": None}
    before, program = write_files(tmp_path / "before", files), tmp_path / "filing.yaml"
    desk = shutil.copytree(before, tmp_path / "desk")
    handle(
        desk, "Request for Visit", move="Letters/Request for Visit", copies=["Letters/Request for Visit copy"]
    )
    shown, example = read_tree(desk), desk / "Request for Visit"

    taught = await command("learn", "--example", example, "--before", before, "--after", desk, "-o", program)
    assert taught.status == 0, taught.output
    dry = await command("run", program, "--rows", desk, "--into", desk, "--dry-run")
    assert "Would copy Memo.txt to Letters/Memo copy.txt; move Memo.txt to Letters/Memo.txt" in dry.output
    assert read_tree(desk) == shown

    assert (await command("run", program, "--rows", desk / "Memo.txt", "--into", desk)).status == 0
    assert "Budget 1.2" in read_tree(desk)
    for _ in range(2):
        assert (await showonce.run(program, desk, into=desk)).ok
        assert files_in(desk) == {
            "Letters/Request for Visit": "a",
            "Letters/Request for Visit copy": "a",
            "Letters/Budget 1.2": "b",
            "Letters/Budget 1.2 copy": "b",
            "Letters/Memo.txt": "c",
            "Letters/Memo copy.txt": "c",
        }


async def test_what_lands_beside_the_files_is_not_worked_on_again(tmp_path):
    deeds = {"move": "old alpha.txt", "copies": ["alpha copy.txt"]}
    program, desk = await learned(tmp_path, {"alpha.txt": "", "beta.txt": ""}, "alpha.txt", **deeds)

    for _ in range(2):
        assert (await showonce.run(program, desk, into=desk)).ok
        assert list(read_tree(desk)) == ["alpha copy.txt", "beta copy.txt", "old alpha.txt", "old beta.txt"]


async def test_a_name_clash_parks_the_file_and_overwrites_nothing(tmp_path):
    files = ["In/Acme_1.pdf", "In/Beta_2.pdf", "In/Core_3.pdf", "In/Core_4.pdf", "Out/Beta.pdf"]
    program, desk = await learned(tmp_path, files, files[0], move="Out/Acme.pdf", copies=["Spare/Acme_1.pdf"])
    contents = set(files_in(desk).values())

    result = await showonce.run(program, desk / "In", into=desk)

    assert statuses(result) == ["parked", "done", "parked"]
    assert "Out/Beta.pdf exists already" in notes(result)[0]
    assert set(files_in(desk).values()) == contents
    assert files_in(desk)["Out/Beta.pdf"] == "The content of Out/Beta.pdf"
    assert [path for path in files_in(desk) if not path.startswith("Out")] == [
        *("In/Beta_2.pdf", "In/Core_4.pdf", "Spare/Acme_1.pdf", "Spare/Core_3.pdf")
    ]


async def test_a_name_cannot_lead_out_of_the_target(tmp_path):
    files = ["In/one_Acme_x.pdf", "In/two_.._x.pdf", "In/three_Link_x.pdf", "In/four__x.pdf"]
    program, desk = await learned(tmp_path, files, files[0], move="Acme/one_Acme_x.pdf")
    (desk / "Link").symlink_to(write_files(tmp_path / "elsewhere", []))

    result = await showonce.run(program, desk / "In", into=desk)

    assert statuses(result) == ["parked"] * 3
    assert len(list((desk / "In").iterdir())) == 3


async def test_a_new_file_with_an_old_name_is_a_new_row(tmp_path):
    program, desk = await learned(
        tmp_path, ["In/first.pdf", "In/scan.pdf"], "In/first.pdf", move="Out/first.pdf"
    )
    await showonce.run(program, desk / "In", into=desk)
    (desk / "Out/scan.pdf").rename(desk / "Out/taxes.pdf")
    write_files(desk, {"In/scan.pdf": "Next week's"})

    await showonce.run(program, desk / "In", into=desk)

    assert files_in(desk)["Out/scan.pdf"] == "Next week's"
    (desk / "Out/scan.pdf").rename(desk / "In/scan.pdf")
    assert (await showonce.run(program, desk / "In", into=desk)).counts == {"done": 1}


async def test_files_of_two_types_may_go_two_ways(tmp_path):
    before = write_files(tmp_path / "before", ["a1.jpg", "b2.pdf", "c3.jpg", "d4.pdf", "e5.zip"])
    desk = shutil.copytree(before, tmp_path / "desk")
    handle(desk, "a1.jpg", move="Pictures/a1.jpg")
    handle(desk, "b2.pdf", move="Papers/b2.pdf")
    program = await showonce.learn_from(desk, before=before, after=desk)

    assert statuses(await showonce.run(program, desk, into=desk)) == ["done", "done", "parked"]
    assert list(files_in(desk)) == [
        "Papers/b2.pdf",
        "Papers/d4.pdf",
        "Pictures/a1.jpg",
        "Pictures/c3.jpg",
        "e5.zip",
    ]


@pytest.mark.parametrize(
    ("deed", "cause"),
    [
        (lambda desk: (desk / "scan.pdf").unlink(), "Deleting and editing are not learned"),
        (lambda desk: handle(desk, "scan.pdf", move="Taxes.pdf"), "every file would get that one name"),
        (lambda desk: None, "has not been moved"),
    ],
)
async def test_what_cannot_be_done_to_other_files_is_refused(tmp_path, deed, cause):
    before = write_files(tmp_path / "before", ["scan.pdf", "other.pdf"])
    deed(desk := shutil.copytree(before, tmp_path / "desk"))
    with pytest.raises(showonce.BadInput, match=cause):
        await showonce.learn_from(before / "scan.pdf", before=before, after=desk)


async def test_undo_keeps_what_was_edited_since(tmp_path):
    deeds = {"move": "Out/one.txt", "copies": ["Spare/one.txt"]}
    program, desk = await learned(
        tmp_path, {"one.txt": "1", "two.txt": "2", "six.txt": "6"}, "one.txt", **deeds
    )
    await showonce.run(program, desk, into=desk)
    write_files(desk, {"Spare/two.txt": "edited", "six.txt": "another"})

    undone = await showonce.undo(program)

    assert len(undone.left) == 3
    assert files_in(desk) == {
        "Out/one.txt": "1",
        "Spare/one.txt": "1",
        "two.txt": "2",
        "Spare/two.txt": "edited",
        "six.txt": "another",
        "Out/six.txt": "6",
        "Spare/six.txt": "6",
    }


NAMES = st.builds("{}_{}{}".format, *map(st.sampled_from, (["a", "b", "A", "é ", ".."], "abc", ["", ".txt"])))
PATHS = st.sampled_from(
    ["{Name}", "{Stem|part:1 by '_'}/{Name}", "x/{Stem|part:2 by '_'}{Extension}", "a/b/{Name}", "{Stem}.txt"]
)


def with_dates(root):
    return {
        path: (text, text is None or (root / path).stat().st_mtime_ns)
        for path, text in read_tree(root).items()
    }


@settings(max_examples=60)
@given(
    st.dictionaries(
        st.builds("{}{}".format, st.sampled_from(["", "", "", "a/", "x/"]), NAMES), st.sampled_from("12")
    ),
    st.lists(PATHS, max_size=2),
    PATHS,
)
def test_undo_restores_the_folder_exactly(files, copies, move):
    with tempfile.TemporaryDirectory() as scratch:
        desk, program = (
            write_files(Path(scratch, "desk"), files | {"a_z": "3", "empty/": None}),
            Path(scratch, "p.yaml"),
        )
        steps = [f'{{copy_file: "{{Name}}", to: "{path}"}}' for path in copies]
        steps += [f'{{move_file: "{{Name}}", to: "{move}"}}', '{make_folder: new, at: "new/{Stem}"}']
        program.write_text(f"showonce: 1\ninto: {{kind: folder}}\nsteps: [{', '.join(steps)}]\n")
        start = with_dates(desk)

        async def there_and_back():
            result = await showonce.run(program, desk, into=desk)
            assert sorted(set(files_in(desk).values())) == sorted({*files.values(), "3"})
            assert len(files_in(desk)) >= len(files) + 1
            if result.counts["done"]:
                assert with_dates(desk) != start
                assert (await showonce.undo(program)).left == []

        loop = asyncio.new_event_loop()
        try:
            loop.run_until_complete(there_and_back())
        finally:
            loop.close()
        assert with_dates(desk) == start


@pytest.mark.slow
async def test_a_kill_in_mid_run_loses_and_doubles_no_file(tmp_path):
    names = [f"Client{number % 40}_{number}.txt" for number in range(1500)]
    deeds = {"move": f"Client0/{names[0]}", "copies": [f"Spare/{names[0]}"]}
    program, desk = await learned(tmp_path, [f"In/{name}" for name in names], f"In/{names[0]}", **deeds)
    program.save(tmp_path / "p.yaml")
    shown, run = read_tree(desk), ("run", program.path, "--rows", desk / "In", "--into", desk)

    for copies in (20, 300):
        process = await start_command(*run)
        while len(os.listdir(desk / "Spare")) < copies and process.returncode is None:  # noqa: PTH208
            await asyncio.sleep(0.001)
        process.send_signal(signal.SIGKILL)
        assert await process.wait() == -signal.SIGKILL
    assert any((desk / "In").iterdir())
    assert (await showonce.run(program, desk / "In", into=desk)).ok

    folders = {name: (name.partition("_")[0], "Spare") for name in names}
    assert files_in(desk) == {
        f"{one}/{name}": f"The content of In/{name}" for name in names for one in folders[name]
    }
    await showonce.undo(program)
    assert read_tree(desk) == shown
