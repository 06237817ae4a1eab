"""Moving a program's ledger into PostgreSQL, and finding it there again."""

import json
import shutil
import socket
import traceback
import uuid
from concurrent.futures import ThreadPoolExecutor

import pytest

import showonce
from showonce.errors import BadInput
from showonce.runner.batches import plan, record_taught
from showonce.runner.folder import Folder
from showonce.runner.store import sharing
from tests.support.jobs import command, taught, write_csv
from tests.support.ledgers import ended
from tests.support.postgres import PASSWORD
from tests.support.sites import field, form, site, table, types

NAMES = ["Ann", "Bob", "Cat", "Dan"]


def sheet(names):
    return ["Name"], [[name] for name in names], range(2, len(names) + 2)


def send(folder, url=None, names=NAMES, limit=None, **options):
    """The rows that a run sends."""
    with folder.ledger(url, **options) as ledger:
        planned = plan(ledger, *sheet(names), used=["Name"], **options)
        for index in () if options else planned.todo[:limit]:
            ended(ledger, planned.ids[index], "done")
        return [names[index] for index in planned.todo[:limit]]


def teach(folder, names=NAMES, shown=0):
    with folder.ledger() as ledger:
        record_taught(ledger, *sheet(names), used=["Name"], shown={shown: "done"})
    return folder


@pytest.fixture
def program(tmp_path, monkeypatch):
    """Makes the folder of a program, each in a directory of its own."""
    monkeypatch.delenv("PGPASSWORD", raising=False)
    monkeypatch.setenv("PGPASSFILE", str(tmp_path / "none"))

    def program(text=str(tmp_path), name="job.yaml"):
        path = tmp_path / uuid.uuid4().hex / name
        path.parent.mkdir()
        path.write_text(text)
        return Folder(path)

    return program


def test_rows_that_were_taught_or_sent_before_the_move_stay_sent(program, url):
    folder = teach(program())
    assert send(folder, limit=1) == ["Bob"]
    assert send(folder, url, limit=1) == ["Cat"]
    assert send(folder) == ["Dan"]
    assert send(folder, url) == []


def test_programs_share_a_database_without_mixing(program, url):
    folders = [program("steps: one"), program("steps: two"), program("steps: one", "Ödd name; --.yaml")]
    assert [send(folder, url) for folder in (*folders, Folder(None), Folder(None))] == [NAMES] * 5


def test_equal_files_share_a_ledger_only_if_they_come_from_one_teaching(program, url):
    lesson, bare, saved, saved_again, rival = teach(Folder(None)), *(program() for _ in range(4))
    for source, target in ((lesson, saved), (lesson, saved_again), (teach(Folder(None)), rival)):
        source.copy_to(target)
    assert send(bare, url, limit=0) == []
    assert send(saved, url, limit=1) == ["Bob"]
    assert send(saved_again, url, limit=1) == ["Cat"]
    assert send(rival, url) == NAMES[1:]
    assert send(bare) == ["Dan"]


def test_a_copy_of_the_program_on_another_machine_finds_its_ledger(program, url, tmp_path):
    original, edited = teach(program()), program("edited")
    shutil.copytree(original.path, edited.path, dirs_exist_ok=True)
    assert send(original, url, limit=1) == ["Bob"]
    assert send(edited, url, limit=1) == ["Cat"]
    assert send(program(f"{tmp_path}\r\n"), url) == ["Dan"]


def test_runs_that_move_at_the_same_moment_end_up_in_one_ledger(program, url):
    def schema(folder):
        with folder.ledger(url) as ledger:
            return ledger.address.place.name

    one = teach(program())
    with ThreadPoolExecutor(3) as pool:
        assert len(set(pool.map(schema, [one, Folder(one.program), program()]))) == 1


def test_what_two_folders_have_sent_is_joined_and_their_files_keep_their_rows(program, url):
    first, second = teach(program()), teach(program(), shown=2)
    with second.ledger() as ledger:
        cat = plan(ledger, *sheet(NAMES), used=["Name"]).ids[2]
    (second.part("records") / f"{cat}.jsonl").write_text("Cat's")
    (second.path / "basket.json").write_text(json.dumps({"items": {cat: "Cat"}}))
    assert send(first, url, limit=1) == ["Bob"]
    assert send(second, url) == ["Dan"]
    [records] = second.part("records").iterdir()
    assert json.loads((second.path / "basket.json").read_text()) == {"items": {records.stem: "Cat"}}
    with second.ledger() as ledger:
        assert ledger.entry(int(records.stem)).cells == {"Name": "Cat"}


def test_a_program_that_is_taught_anew_after_the_move_brings_its_shown_row(program, url):
    folder = program()
    assert send(folder, url, limit=1) == ["Ann"]
    teach(Folder(None), shown=2).copy_to(folder)
    assert send(folder) == ["Bob", "Dan"]


def test_an_unsaved_program_can_move_and_be_saved_afterwards(program, url):
    unsaved, saved = teach(Folder(None)), program()
    assert send(unsaved, url, limit=1) == ["Bob"]
    assert send(unsaved, limit=1) == ["Cat"]
    unsaved.copy_to(saved)
    assert send(saved) == ["Dan"]


def test_a_dry_run_does_not_move_the_ledger(program, url):
    folder = teach(program())
    assert send(folder, url, dry_run=True) == NAMES[1:]
    with folder.ledger() as ledger:
        assert not ledger.is_shared
        dan = ended(ledger, plan(ledger, *sheet(NAMES), used=["Name"]).ids[3], "failed")
        ledger.settle(dan, "again", corrections={"Name": "Daniel"})
    assert send(folder, limit=1) == ["Bob"]
    with folder.ledger(url) as ledger:
        assert ledger.entry(dan.id).corrections == {"Name": "Daniel"}
    assert send(folder, url) == ["Cat", "Dan"]


def test_a_ledger_that_is_in_use_does_not_move(program, url):
    folder = program()
    with folder.ledger(), pytest.raises(BadInput, match="Another run"):
        send(folder, url)


def test_a_database_with_another_encoding_takes_any_note(program, postgres):
    folder, note = program(), "名前 😀 \\ \0"
    with folder.ledger() as ledger:
        ids = plan(ledger, *sheet(["李", "王"]), used=["Name"]).ids
        ended(ledger, ids[0], "failed", note=note)
    postgres.execute("CREATE DATABASE latin ENCODING 'LATIN1' TEMPLATE template0")
    with folder.ledger(postgres.url("latin")) as ledger:
        ended(ledger, ids[1], "failed", note=note)
        assert [(one.cells["Name"], one.note) for one in ledger.entries(ids)] == [("李", note), ("王", note)]


def refusal(folder, url):
    with pytest.raises(BadInput) as raised:
        send(folder, url)
    assert PASSWORD not in "".join(traceback.format_exception(raised.value))
    return str(raised.value)


def test_a_wrong_address_gets_its_cause_and_changes_nothing(program, postgres, url):
    folder = teach(program())
    user, database = f"guest_{uuid.uuid4().hex[:8]}", url.rpartition("/")[2]
    postgres.execute(f"CREATE USER {user} PASSWORD '{PASSWORD}'")
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        for wrong, cause in [
            ("", "takes the address of a PostgreSQL database"),
            (url.replace("postgresql", "mysql"), "takes the address of a PostgreSQL database"),
            ("sqlite:///ledger.db", "machines of a cluster cannot share"),
            (url.replace(PASSWORD, f"a@{PASSWORD}"), "%40 for @"),
            (url.replace(PASSWORD, f"1/{PASSWORD}"), "%2F for /"),
            (url.replace(PASSWORD, f"{PASSWORD}%zz"), "%25 for %"),
            (f"postgresql://me:{PASSWORD}/jobs", "cannot be read"),
            (f"{url}?{PASSWORD}=1", "cannot be read"),
            (url.replace(PASSWORD, f"{PASSWORD}x"), "does not let you in"),
            (
                url.replace(f":{postgres.port}/", f":{closed.getsockname()[1]}/"),
                "Check the host and the port",
            ),
            (f"{url}_typo", "Check the database's name"),
            (postgres.url(database, user), "needs CREATE on the database"),
            (f"{url}?options=-cdefault_transaction_read_only%3Don", "primary server"),
        ]:
            assert cause in refusal(folder, wrong)
    assert send(folder, limit=1) == ["Bob"]
    assert send(folder, url.replace("postgresql:", "postgresql+psycopg:"), limit=1) == ["Cat"]
    assert "is closed to this user" in refusal(program(), postgres.url(database, user))


def test_a_moved_ledger_that_is_out_of_reach_is_never_replaced_by_an_empty_one(program, postgres, url):
    folder = program()
    with folder.ledger(url) as ledger:
        schema = ledger.address.place.name
    sharing._signed_in.clear()
    assert "moved to PostgreSQL" in refusal(folder, None)
    assert "does not hold it" in refusal(folder, postgres.url())
    postgres.execute(f"UPDATE {schema}.ledger SET clock = 0", url)
    assert "an older copy" in refusal(folder, url)
    postgres.execute(f"UPDATE {schema}.ledger SET format = 99", url)
    assert "Upgrade showonce" in refusal(folder, url)
    postgres.execute(f"DROP SCHEMA {schema} CASCADE", url)
    assert "does not hold it" in refusal(folder, url)
    send(program(), url)
    assert "does not hold it" in refusal(folder, url)


@pytest.mark.slow
async def test_run_and_review_find_the_moved_ledger_and_keep_no_password(tmp_path, url, monkeypatch):
    rows = write_csv(tmp_path / "rows.csv", table("Name", "Ann", "Bob", "Much too long", "Dan"))
    path = tmp_path / "job.yaml"
    with site(form(field("Name", extra="maxlength=5"))) as people:
        (await taught(people.url, rows, types(Name="{Name}"))).save(path)
        await showonce.run(path, rows, limit=2, ledger=url)
        refused = await command("run", path, "--rows", rows)
        assert (refused.status, "--ledger" in refused.output) == (2, True)
        review = await command("review", path, "--ledger", url, typed="correct\nName\nCat\nn\n")
        assert "Much too long" in review.output
        monkeypatch.setenv("PGPASSWORD", PASSWORD)
        finished = await command("run", path, "--rows", rows, "-o", tmp_path / "out.csv")
        assert (finished.status, people.column("name")) == (0, NAMES)
    kept = [one.read_bytes() for one in tmp_path.rglob("*") if one.is_file()]
    said = [one.output.encode() for one in (refused, review, finished)]
    assert [text for text in (*kept, *said) if PASSWORD.encode() in text] == []
