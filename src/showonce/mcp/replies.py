"""What a caller is told: plain data of a bounded size, without secrets."""

import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit
from uuid import uuid4

from showonce.api.macros import Reply
from showonce.api.programs import Program
from showonce.documents.results import write_results
from showonce.errors import BadInput
from showonce.runner import secrets
from showonce.runner.results import Result
from showonce.trace.secrecy import scrubbed

# About 12,000 tokens, which leaves an assistant room to work.
MOST_CHARACTERS = 50_000
_LONGEST_TEXT = 5_000
_MOST_LINES = 20
_FILES_KEPT = 20
_WORDS = {"done": "done now", "earlier": "done before, and not sent again", "pending": "not sent"}

Data = dict[str, Any]

_TEXTS = {"type": "array", "items": {"type": "string"}}
SCHEMA = {
    "type": "object",
    "properties": {
        "ok": {"type": "boolean"},
        "summary": {"type": "string"},
        "answer": {"type": ["string", "null"]},
        "counts": {"type": "object", "additionalProperties": {"type": "integer"}},
        "records": {"type": "array", "items": {"type": "object"}},
        "problems": _TEXTS,
        "candidates": _TEXTS,
        "changes": _TEXTS,
        "notes": _TEXTS,
        "url": {"type": "string"},
        "truncated": {"type": "string"},
    },
    "required": ["ok", "summary"],
}


def refusal(reason: str) -> Data:
    return {"ok": False, "summary": reason}


def of_answer(reply: Reply) -> Data:
    text = None if reply.problem else reply.text
    return {
        "ok": text is not None,
        "summary": f"No answer. {reply.problem}" if text is None else f"The answer is: {text}",
        "answer": text,
        "candidates": reply.candidates,
        "records": [source.fields for source in reply.sources],
        "url": reply.url,
        "notes": reply.notes,
    }


def of_run(result: Result, *, saves: bool, dry_run: bool) -> Data:
    counted = "; ".join(f"{number:,} {_WORDS.get(state, state)}" for state, number in result.counts.items())
    sentences = {
        "A dry run: nothing was saved.": dry_run,
        f"Rows: {counted}.": bool(counted) and (saves or not result.ok),
        f"{result.picked:,} record{' was' if result.picked == 1 else 's were'} read.": result.picked > 0,
        "An uncertain row may have been saved. A person must settle it with showonce review.": (
            "uncertain" in result.counts
        ),
        result.stopped: bool(result.stopped),
    }
    return {
        "ok": result.ok,
        "summary": " ".join(filter(sentences.get, sentences)) or "Done, and nothing was found.",
        "counts": dict(result.counts),
        "problems": result.problems,
        "changes": result.changes,
        "records": result.records,
    }


def _secrets_of(program: Program) -> list[str]:
    definition = program.definition
    with suppress(BadInput):
        site = urlsplit(definition.start or "").netloc
        return list(secrets.resolve(definition, site=site, prompt=None, signed_in=True).values())
    return []


def _keep(records: Sequence[Mapping[str, str]], program: Program) -> str:
    folder = program.folder.part("results")
    for old in sorted(folder.glob("*.jsonl"), key=lambda path: path.stat().st_mtime)[: 1 - _FILES_KEPT]:
        old.unlink(missing_ok=True)
    path = folder / f"{uuid4().hex[:12]}.jsonl"
    write_results(path, list(dict.fromkeys(name for record in records for name in record)), records)
    return str(path)


def _cut(value: Any) -> Any:
    if isinstance(value, str) and len(value) > _LONGEST_TEXT:
        return f"{value[:_LONGEST_TEXT]}… ({len(value) - _LONGEST_TEXT:,} more characters)"
    if isinstance(value, dict):
        return {key: _cut(inner) for key, inner in value.items()}
    if isinstance(value, list):
        more = len(value) - _MOST_LINES
        return [*map(_cut, value[:_MOST_LINES]), *[f"… and {more:,} more"] * (more > 0)]
    return value


def for_caller(data: Data, program: Program) -> Data:
    """A page can show a password, and can have more records than a caller can take."""
    data = scrubbed({key: value for key, value in data.items() if value != []}, _secrets_of(program))
    records, shown = data.pop("records", []), []
    data = _cut(data)
    room = MOST_CHARACTERS - len(json.dumps(data, ensure_ascii=False))
    for record in map(_cut, records):
        room -= len(json.dumps(record, ensure_ascii=False)) + 2
        if room < 0:
            break
        shown.append(record)
    if shown != records:
        data["truncated"] = (
            f"This is a part: {len(shown):,} of {len(records):,} records, with long texts cut."
        )
        # The job is done, and its caller must hear that even if the disk is full.
        with suppress(BadInput, OSError):
            data["truncated"] += f" All of it is in {_keep(records, program)}"
    return {**data, "records": shown} if shown else data
