"""ScriptAgent: from what became of example files to steps that do the same to any file.

Every path is explained by the example's own name and dates, so a copy, a copy's new name and a folder
that is named after the file all stay derived from it.
"""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import product

from showonce.engine.changes import PathInputs
from showonce.errors import Ask, BadInput
from showonce.learn import explanations as ex
from showonce.learn.explanations import Explanation
from showonce.learn.states.choosing import Chooser, lightest
from showonce.learn.states.ways import Record, Source, Way, joined
from showonce.program import steps as s
from showonce.program.model import Columns
from showonce.program.template import Slot, literal, parse, slots
from showonce.trace.states import Handled
from showonce.values.text import fold

_NAMING = ("Stem", "Type", "Date in name", "Modified")
_WAY_OUT = "Handle a second file too, and give their folder as --example."
_BEST_FEW = 12


def _fixed(text: str) -> Way:
    return Way(Explanation(literal(text), ex.CONSTANT), 0, sum(map(str.isalnum, text)))


def _plain(template: str, *columns: str) -> Way:
    return Way(Explanation(template, ex.WHOLE, columns), 0)


def _ways(path: str, file: Handled, source: Source, ignored: Collection[str], *, is_file: bool) -> list[Way]:
    cells = {name: file.cells[name] for name in _NAMING if fold(name) not in ignored}
    record, extension = Record(cells, source), file.cells["Extension"]
    folder, slash, leaf = path.rpartition("/") if is_file else (path, "", "")
    ending = _plain("")
    if is_file and fold(leaf).endswith(fold(extension)) and (extension or not re.search(r"\.\w{1,4}$", leaf)):
        # A file without an extension shows where others have theirs: at the end.
        written = leaf[len(leaf) - len(extension) :]
        case = "" if written == extension else "|lower" if written.islower() else "|upper"
        leaf, ending = leaf.removesuffix(written), _plain(f"{{Extension{case}}}", "Extension")
    # Without the ending there, the whole name may stand in it, as in "notes.txt.bak".
    named = record if ending.template else Record({**cells, "Name": file.cells["Name"]}, source)
    *above, last = folder.split("/")
    # One letter is the file's initial only where it makes a whole folder.
    initial = [
        way for way in record.ways(last) if len(last) == 1 and way.template.startswith("{Stem|letters:1")
    ]
    initial = [
        way.rewritten(f"{{Stem|letters:1|{'upper' if last.isupper() else 'lower'}}}") for way in initial
    ]
    tops = [*record.ways("/".join(above), in_path=True)[:3], _fixed("/".join(above))] if above else []
    folders = [*record.ways(folder, in_path=True)[: 3 * _BEST_FEW], _fixed(folder)]
    folders += (
        [joined(joined(top, _plain("/")), way) for top, way in product(tops, initial)] if above else initial
    )
    # A short number is part of a date or a size only by chance, unless more of that date goes with it.
    folders = [way for way in folders if len(folder) > 2 or "|date:" not in way.template]
    leaves = [*named.ways(leaf, in_path=True)[:_BEST_FEW], _fixed(leaf)]
    # A new name keeps all the rest of the old one, rather than its last piece.
    leaves = [way._replace(weight=way.weight - 0.1 * (":2..-1" in way.template)) for way in leaves]
    ways = [
        joined(joined(top, _plain(slash)), joined(name, ending)) for top, name in product(folders, leaves)
    ]
    return [way.rewritten(way.template.replace("{Stem}{Extension}", "{Name}")) for way in ways]


@dataclass
class FileLearner:
    source: Source
    ask: Ask
    ignored: Collection[str] = ()
    folders: Collection[str] = ()
    """Those that were there before the example."""

    def __post_init__(self) -> None:
        self.chooser = Chooser(self.source, PathInputs, [], self.ask)

    def _chance_depth(self, way: Way, base: str, path: str) -> int | None:
        """The place of a folder that was there already, is taken for a piece of the name, and has no like."""

        def marked(part: str | Slot) -> str:
            if isinstance(part, str):
                return part
            dates = [how.argument for how in part.filters if how.kind == "date"]
            return "/" * dates[0].count("/") if dates else "" if part.name == "Type" else "\0"

        segments, names = "".join(map(marked, parse(way.template))).split("/"), path.split("/")
        others = [(self.chooser.gives(way, row) or "").split("/") for row in self.chooser.others()[:50]]
        for depth, segment in enumerate(segments[: len(names) - 1], 1):
            if "\0" in segment and base + "/".join(names[:depth]) in self.folders:
                if any(
                    one[:depth] != names[:depth] and base + "/".join(one[:depth]) in self.folders
                    for one in others
                ):
                    continue
                return 0 if any(map(str.isalnum, segment)) else depth
        return None

    def _likeliest(self, ways: list[Way], base: str, path: str) -> list[Way]:
        """A folder that was there already may share a word with the example by chance.

        Among fixed words, it does. Inside another folder, as in Clients/Acme, it does not. Else we ask.
        """
        depths = [(way, self._chance_depth(way, base, path)) for way in ways[: 5 * _BEST_FEW]]
        ways = [way for way, depth in depths if depth != 0] or ways
        best, sure = lightest(ways), [way for way, depth in depths if depth is None]
        return [best[0], sure[0]] if sure and (best[0], 1) in depths else best

    def _value(self, files: Sequence[Handled], paths: Sequence[str], what: str) -> dict[str, object] | None:
        """The keys of the step that gives each file its path; None if no one way does."""
        beside = all(
            file.folder and path.startswith(f"{file.folder}/")
            for file, path in zip(files, paths, strict=True)
        )
        if beside:
            paths = [path.removeprefix(f"{file.folder}/") for file, path in zip(files, paths, strict=True)]
        self.chooser.shown = [file.cells for file in files]
        is_file = what != "The new folder"
        offered = [
            way
            for file, path in zip(files, paths, strict=True)
            for way in _ways(path, file, self.source, self.ignored, is_file=is_file)
        ]
        if not (ways := self.chooser.fitting(offered, [[path] for path in paths])):
            return None
        value, *rivals = self.chooser.settle(
            what, self._likeliest(ways, f"{files[0].folder}/" * beside, paths[0]), way_out=_WAY_OUT
        )
        if (
            is_file
            and not beside
            and not {slot.name for slot in slots(value)} - {"Extension", "Type", "today"}
        ):
            raise BadInput(
                f'Nothing in the name or dates of {files[0].cells["Name"]} explains "{paths[0]}", '
                "so every file would get that one name. Keep some of the file's name in the new one."
            )
        return {"value": value, "rivals": rivals, "beside": beside}

    def _alike(self, files: Sequence[Handled]) -> list[s.Step] | None:
        """The steps, if all these files were treated in one way."""
        if len({(len(file.copies), len(file.new_folders), file.moved_to is None) for file in files}) > 1:
            return None
        steps: list[s.Step] = []
        for paths in zip(*(file.new_folders for file in files), strict=True):
            if (keys := self._value(files, paths, "The new folder")) is None:
                return None
            steps.append(s.MakeFolder.model_validate({"make_folder": "new", **keys}))
        for paths in zip(*(file.copies for file in files), strict=True):
            if (keys := self._value(files, paths, "The copy's path")) is None:
                return None
            steps.append(s.CopyFile.model_validate({"copy_file": "{Name}", **keys}))
        if moves := [file.moved_to for file in files if file.moved_to]:
            if (keys := self._value(files, moves, "The new path")) is None:
                return None
            steps.append(s.MoveFile.model_validate({"move_file": "{Name}", **keys}))
        return steps

    def learn(self, files: Sequence[Handled]) -> tuple[list[s.Step], Columns]:
        steps = self._alike(files)
        if steps is None:
            # Files of different types may go different ways.
            otherwise: list[s.Step] | str = "ask"
            for kind in reversed(dict.fromkeys(file.cells["Type"] for file in files)):
                if (then := self._alike([file for file in files if file.cells["Type"] == kind])) is None:
                    names = ", ".join(file.cells["Name"] for file in files[:4])
                    raise BadInput(
                        f"The files {names} were treated differently, and neither their names nor their "
                        "types say how. Show files that are treated alike, in a program for each kind."
                    )
                test = {"value": "{Type}", "is": kind}
                otherwise = steps = [s.If.model_validate({"if": test, "then": then, "else": otherwise})]
        assert steps is not None
        return steps, self.chooser.columns(())
