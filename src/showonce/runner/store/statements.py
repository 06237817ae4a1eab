"""The ledger's conditional writes. Those of a run are built once: building one costs more than running it."""

import json
from collections.abc import Mapping
from typing import Any, Literal

from sqlalchemy import Executable, Integer, bindparam, case, func, literal_column, select, update

from showonce.program.requests import Answer
from showonce.runner.store.entry import CUT_OFF, PARTLY_SENT, Entry, State
from showonce.runner.store.tables import IN_FLIGHT, NOW, entries, spelled

ANSWERS = ""
"""Answers are kept among the corrections, under a name that no column has."""

_c = entries.c
_ONE = literal_column("1", Integer)

OUTCOME = _c["state", "attempt", "line", "commits", "resume", "note", "picked", "screenshot", "corrections"]
"""With `updated`, what can change in an entry."""
WITHOUT_CELLS = select(*OUTCOME, _c.updated, _c.id)
ENTRY = WITHOUT_CELLS.add_columns(_c.cells, _c.layout)
ITEM = select(_c.id).where(_c.parent == bindparam("parent"), _c.item == bindparam("item"))

_THIS, _MY_RUN = _c.id == bindparam("entry"), _c.run == bindparam("me")
_RUNNING, _IN_COMMIT = _c.state == spelled("running"), _c.state == spelled("committing")
_SENT_AT_IF_PARTLY_SENT = case((_c.commits > 0, _c.sent_at))
_CHANGE = update(entries).where(_THIS).values(updated=bindparam("now")).returning(*OUTCOME, _c.updated)

WRITTEN = ENTRY.where(_THIS, _c.updated == bindparam("now"))
"""Finds the entry if the write with the same values was made, and is still its latest."""
WRITTEN_BY_ME = WRITTEN.where(_MY_RUN)

CLAIM = (
    _CHANGE.where(
        _c.listed,
        ~_c.held,
        (_c.state == spelled("pending"))
        | (
            ((_c.state == spelled("failed")) | (_c.state == spelled("parked")))
            & ((_c.finished_at < bindparam("opened")) | _MY_RUN)
        ),
    )
    .values(state=spelled("running"), attempt=_c.attempt + _ONE, run=bindparam("me"))
    .returning(_c.id, _c.cells, _c.layout)
)
UNCHANGED = _CHANGE.where(_c.attempt == bindparam("tried"), _c.state == bindparam("was"))

_MINE = _CHANGE.where(_c.attempt == bindparam("tried"), _MY_RUN)
COMMITTING = _MINE.where(_RUNNING).values(state=spelled("committing"), sent_at=NOW)
COMMITTED = _MINE.where(_IN_COMMIT).values(state=spelled("running"), commits=_c.commits + _ONE)
REFUSED = _MINE.where(_IN_COMMIT).values(state=spelled("running"), sent_at=_SENT_AT_IF_PARTLY_SENT)
_END = _MINE.where(_RUNNING | _IN_COMMIT).values(finished_at=NOW)
FINISH: dict[State, Executable] = {
    "done": _END.values(
        state=spelled("done"), sent_at=NOW, commits=case((_IN_COMMIT, _c.commits + _ONE), else_=_c.commits)
    ),
    "uncertain": _END.values(state=spelled("uncertain"), sent_at=NOW),
    "failed": _END.values(state=spelled("failed"), sent_at=_SENT_AT_IF_PARTLY_SENT),
    "parked": _END.values(state=case((_IN_COMMIT, spelled("uncertain")), else_=spelled("parked"))),
    "pending": _END.values(state=case((_IN_COMMIT, spelled("uncertain")), else_=spelled("pending"))),
}

HOLDERS = select(_c.run).where(IN_FLIGHT).distinct()
HOLDER = select(_c.run).where(_THIS, IN_FLIGHT)
_CUT_OFF_PARTLY_SENT = f"{PARTLY_SENT} {CUT_OFF}"
RELEASE = (
    update(entries)
    .where(IN_FLIGHT, _c.run.in_(bindparam("runs", expanding=True)))
    .values(
        state=case((_IN_COMMIT, spelled("uncertain")), else_=spelled("pending")),
        note=case(
            (_IN_COMMIT & (_c.commits > 0), _CUT_OFF_PARTLY_SENT),
            (_IN_COMMIT, CUT_OFF),
            (_c.commits > 0, PARTLY_SENT),
            else_=_c.note,
        ),
        screenshot=None,
        # No attempt ends at tick 0, so this tells a released entry from one that its run has given up.
        finished_at=0,
        updated=bindparam("now"),
    )
)
TAKE_BACK = _MINE.where(
    _c.state == spelled("uncertain"), _c.finished_at == 0, _c.note.in_([CUT_OFF, _CUT_OFF_PARTLY_SENT])
).values(state=spelled("committing"), note="")
"""Undoes `RELEASE` for a commit that nobody has touched since."""


def said(corrections: Mapping[str, str], answers: Mapping[str, Answer]) -> str:
    """What a person has said about a row, as it is stored."""
    given = {wording: answer.model_dump(exclude_defaults=True) for wording, answer in answers.items()}
    return json.dumps({**corrections, **({ANSWERS: given} if given else {})})


def decision(
    entry: Entry,
    action: Literal["done", "again", "skip"],
    corrections: Mapping[str, str] | None,
    resume: Mapping[str, Any] | None,
    *,
    from_start: bool,
    commit_finished: bool,
) -> Executable:
    """What a review makes of an entry that is still as the person saw it."""
    commits = 0 if from_start else entry.commits + (commit_finished and entry.state == "uncertain")
    changes: dict[str, Any] = {"held": False, "commits": commits}
    if action == "again":
        changes |= {"state": "pending", "note": PARTLY_SENT if commits else "", "screenshot": None}
        if not commits:
            changes["sent_at"] = None
    elif action == "done":
        changes |= {
            "state": "done",
            "note": "Marked done in review.",
            "sent_at": func.coalesce(_c.sent_at, NOW),
        }
    else:
        changes |= {"state": "skipped", "note": f"Skipped in review. {entry.note}".strip()}
    if from_start:
        changes["resume"] = None
    elif resume is not None:
        changes["resume"] = json.dumps({**resume, "commits": commits})
    if corrections:
        changes["corrections"] = said({**entry.corrections, **corrections}, entry.answers)
    return UNCHANGED.values(changes)
