"""The record of the last run on files. It is on disk before the first change, for recovery and for undo.

A target can be examined, so a row is never `uncertain`: after a kill, the record says where to look.
"""

import hashlib
import json
import os
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, NamedTuple

from showonce.documents.folders import content_mark
from showonce.documents.targets import files
from showonce.documents.targets.files import Deed
from showonce.documents.targets.saving import check_free, replace_unchanged, scratch_for, write_durably
from showonce.errors import BadInput
from showonce.runner.folder import Folder
from showonce.runner.ledger import Ledger
from showonce.runner.transfers.keeping import Kept, record

_FORMAT = 1


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


class Filed(NamedTuple):
    entry: int
    source: str
    mark: str
    deeds: list[Deed]


@dataclass
class LastRun:
    target: str
    stage: Literal["at work", "cut off", "finished"] = "at work"
    """The run that follows a cut-off one adds to its record, so that both are undone together."""
    entries: list[int] = field(default_factory=list)
    """The rows that a document was given, with its digests before and after."""
    before: str = ""
    after: str = ""
    filed: list[Filed] = field(default_factory=list)

    def save(self, folder: Folder, name: str = "last.json") -> None:
        scratch = folder.part("undo") / "writing"
        write_durably(scratch, json.dumps({"format": _FORMAT, **vars(self)}).encode())
        scratch.replace(scratch.with_name(name))

    @classmethod
    def load(cls, folder: Folder, name: str = "last.json") -> "LastRun | None":
        path = folder.path / "undo" / name
        if not path.exists():
            return None
        try:
            data = json.loads(path.read_bytes())
            if data.pop("format") != _FORMAT:
                raise BadInput(f"{path} is from a newer showonce. Upgrade showonce.")
            data["filed"] = [Filed(*one[:3], [Deed(*deed) for deed in one[3]]) for one in data["filed"]]  # type: ignore[call-arg]
            return cls(**data)
        except (ValueError, LookupError, TypeError):
            raise BadInput(f"{path} is damaged. Delete it; the last run can then not be undone.") from None


def write_document(
    folder: Folder, ledger: Ledger, target: Path, old: bytes, new: bytes, ids: list[int]
) -> None:
    """The last run's record stands until the document has really been replaced."""
    write_durably(folder.part("undo") / f"{digest(old)}{target.suffix}", old)
    LastRun(str(target), "finished", ids, digest(old), digest(new)).save(folder, "next.json")
    try:
        replace_unchanged(target, old, new)
    finally:
        _recover_document(folder, ledger)


def _recover_document(folder: Folder, ledger: Ledger) -> None:
    if (run := LastRun.load(folder, "next.json")) is None:
        return
    target, pending = Path(run.target), folder.part("undo") / "next.json"
    with suppress(OSError):
        scratch_for(target).unlink()
    now = digest(target.read_bytes()) if target.is_file() else None
    if now == run.after:
        record(ledger, [(id, "done", "") for id in run.entries])
        pending.replace(pending.with_name("last.json"))
    else:
        # If the user has saved the file since, the next run finds the rows in it.
        pending.unlink()
    drop_old_copies(folder)


def drop_old_copies(folder: Folder) -> None:
    last = LastRun.load(folder)
    for path in folder.part("undo").iterdir():
        if path.name != "last.json" and not (last and path.stem == last.before):
            path.unlink()


def _happened(one: Filed) -> list[Deed]:
    done = []
    for deed in one.deeds:
        if deed.verb == "folder":
            done += [deed] * Path(deed.path).is_dir()
        elif Path(deed.path).is_file() and content_mark(deed.path) == one.mark:
            if deed.verb == "move" and files.same_content(one.source, deed.path):
                # The kill came between giving the new name and taking the old one away.
                Path(one.source).unlink()
            done.append(deed)
    return done


def recover(folder: Folder, ledger: Ledger) -> None:
    """Bring the ledger in line with what a killed run did."""
    _recover_document(folder, ledger)
    if (run := LastRun.load(folder)) is None or run.stage != "at work":
        return
    files.remove_scratch(deed.path for one in run.filed for deed in one.deeds)
    happened = [(one, _happened(one)) for one in run.filed]
    record(ledger, [(one.entry, "done", "") for one, deeds in happened if deeds == one.deeds])
    run.filed, run.stage = [one._replace(deeds=deeds) for one, deeds in happened if deeds], "cut off"
    run.save(folder)


@dataclass
class Undone:
    target: Path
    rows: int
    """How many rows or files were taken back. The next run does them again."""
    left: list[str] = field(default_factory=list)
    """What had to stay, and why."""


def _undo_document(folder: Folder, run: LastRun) -> Undone:
    target = Path(run.target)
    earlier = folder.part("undo") / f"{run.before}{target.suffix}"
    now = target.read_bytes() if target.is_file() else b""
    if digest(now) not in (run.before, run.after):
        raise BadInput(
            f"{target} has changed or moved since the run, so undoing would lose that. It was left as it is. "
            f"The file as it was before the run is {earlier}."
        )
    if digest(now) == run.after:
        check_free(target)
        replace_unchanged(target, now, earlier.read_bytes())
    return Undone(target, len(run.entries))


def _undo_filing(folder: Folder, run: LastRun) -> Undone:
    undone, filer = Undone(Path(run.target), 0), files.Filer(Path(run.target))
    gone: set[str] = set()
    for one in reversed(run.filed):
        try:
            left = files.take_back(one.source, one.deeds)
        except OSError as error:
            left = [f"{one.source} could not be put back: {error.strerror}."]
        undone.left += left
        if not left:
            run.entries.append(one.entry)
            gone.update(filer.relative(deed.path) for deed in one.deeds)
    folders = {deed.path for one in run.filed for deed in one.deeds if deed.verb == "folder"}
    for path in sorted(folders, reverse=True):
        # One that has been given other files stays.
        with suppress(OSError):
            os.rmdir(path)  # noqa: PTH106
    Kept(folder).forget_made(gone)
    undone.rows = len(set(run.entries))
    return undone


def undo(folder: Folder, ledger: Ledger) -> Undone:
    recover(folder, ledger)
    if (run := LastRun.load(folder)) is None:
        raise BadInput(
            "There is no run to undo. Only the last run with --into that changed something can be."
        )
    undone = _undo_document(folder, run) if run.before else _undo_filing(folder, run)
    record(ledger, [(id, "pending", "") for id in run.entries])
    back = set(run.entries)
    if stayed := [one for one in run.filed if one.entry not in back]:
        LastRun(run.target, "finished", filed=stayed).save(folder)
    else:
        (folder.part("undo") / "last.json").unlink()
        drop_old_copies(folder)
    return undone


def finish(folder: Folder) -> None:
    """A cut-off run turns out to have left nothing to do."""
    if (run := LastRun.load(folder)) and run.stage == "cut off":
        run.stage = "finished"
        run.save(folder)
