"""What became of the example's files, given a folder's earlier state."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from rapidfuzz import fuzz

from showonce.documents.folders import COLUMNS, MOST_FILES, content_mark, file_row, read_files, walk
from showonce.documents.sheet import ID, Sheet
from showonce.documents.targets.differences import MOST_EXAMPLES
from showonce.errors import BadInput
from showonce.trace.states import Handled

_FOLDER = -1


@dataclass
class Tree:
    root: Path
    sizes: dict[str, int]
    """Of everything under the root, by its path from there. No file is opened for this."""

    @classmethod
    def of(cls, root: Path) -> "Tree":
        sizes = {}
        for path, entry in walk(root):
            if not path.endswith(".showonce") and ".showonce/" not in path:
                sizes[path] = _FOLDER if entry.is_dir() else entry.stat().st_size
            if len(sizes) > MOST_FILES:
                raise BadInput(f"{root} holds more than {MOST_FILES:,} files. Name a smaller folder.")
        return cls(root, sizes)

    def place_of(self, cells: dict[str, str]) -> str | None:
        """Where a file is in this tree, which may be a copy of the one that it was named in."""
        path = Path(cells["Path"])
        if path.is_relative_to(self.root):
            return path.relative_to(self.root).as_posix()
        twins = [
            place
            for place, size in self.sizes.items()
            if size == int(cells["Size"]) and place.rpartition("/")[2] == cells["Name"]
        ]
        twins = [place for place in twins if content_mark(self.root / place) == _mark(cells)]
        return max(twins, key=lambda place: path.as_posix().endswith(f"/{place}") * len(place), default=None)


def _mark(cells: dict[str, str]) -> str:
    return cells[ID].rpartition("/")[2]


def example_files(example: Path, before: Tree, after: Path) -> tuple[Sheet, list[int]]:
    """The files around the example, as they were before, and the indexes of those that may be examples."""
    if example.is_relative_to(after) and not example.is_relative_to(before.root):
        earlier = before.root / example.relative_to(after)
        example = earlier if earlier.exists() else example
    if not example.exists():
        named = [path for path in before.sizes if path.rpartition("/")[2] == example.name]
        if len(named) != 1:
            raise BadInput(
                f"There is no file {example}. Name the example as it was before, in {before.root}."
            )
        example = before.root / named[0]
    if example.is_dir():
        sheet = read_files(example)
        return sheet, list(range(len(sheet.rows)))
    place = before.place_of(read_files(example).row(0))
    # Its neighbours show which parts of a name are usual, but those outside the folder are not ours to read.
    sheet = read_files((before.root / place).parent if place else example)
    name = place.rpartition("/")[2] if place else example.name
    return sheet, [index for index, row in enumerate(sheet.rows) if row[0] == name]


def _vanished(before: Tree, after: Tree) -> list[dict[str, str]]:
    gone = [
        before.root / path for path, size in before.sizes.items() if size >= 0 and path not in after.sizes
    ]
    rows = (file_row(str(path), path.stat(), content_mark(path)) for path in gone if path.is_file())
    return [dict(zip(COLUMNS, row, strict=True)) for row in rows]


def handled_files(
    files: Sequence[dict[str, str]], before: Tree, after: Tree, *, any_file: bool
) -> tuple[list[Handled], list[str]]:
    """A new file comes from the example whose content it has. Also returns what was left out, in words."""
    new = sorted(path for path in after.sizes if path not in before.sizes)
    marks = {path: content_mark(after.root / path) for path in new if after.sizes[path] >= 0}
    files = [cells for cells in files if _mark(cells) in marks.values()]
    if not files and any_file:
        # The example's folder was named as it is now, when the example has left it.
        files = [cells for cells in _vanished(before, after) if _mark(cells) in marks.values()]
    places = [before.place_of(cells) for cells in files]

    def has_left(index: int) -> bool:
        place = places[index]
        return place not in after.sizes if place else not Path(files[index]["Path"]).exists()

    made: dict[int, list[str]] = {}
    for path, mark in marks.items():
        # Files with equal content, such as empty ones, are told apart by their names.
        likeness = {
            index: (
                cells["Stem"] in path,
                has_left(index),
                fuzz.token_set_ratio(cells["Stem"], path),
                len(cells["Stem"]),
            )
            for index, cells in enumerate(files)
            if _mark(cells) == mark
        }
        if likeness:
            made.setdefault(max(likeness, key=likeness.__getitem__), []).append(path)
    handled = []
    for index, paths in made.items():
        cells, place = files[index], places[index]
        # Any of them may be the original. This order lines the paths of several examples up.
        name, extension = f"/{cells['Name']}", cells["Extension"]
        paths.sort(
            key=lambda path: (not f"/{path}".endswith(name), not path.endswith(extension), len(path), path)
        )
        moved = paths.pop(0) if has_left(index) else None
        handled.append(Handled(cells, place and place.rpartition("/")[0], moved, paths))
    if len(handled) > MOST_EXAMPLES:
        raise BadInput(
            f"{len(handled):,} files were moved or copied. Show one or a few, at most {MOST_EXAMPLES}."
        )
    explained = {path for one in handled for path in (one.moved_to, *one.copies)} | {
        places[at] for at in made
    }
    gone = [path for path, size in before.sizes.items() if size >= 0 and path not in after.sizes]
    others = [path for path in (*marks, *gone) if path not in explained]
    _refuse_the_unlearnable(handled, others, after)
    _add_empty_folders(handled, [path for path in new if path not in marks], new)
    left_out = f"These are no copies of the example, and no part of the job: {', '.join(others[:5])}."
    return handled, [left_out] * bool(others)


def _refuse_the_unlearnable(handled: list[Handled], others: list[str], after: Tree) -> None:
    for path in others:
        if path in after.sizes and any(
            len(one.cells["Stem"]) > 3 and one.cells["Stem"] in path for one in handled
        ):
            raise BadInput(
                f"{path} is named after the example but has other content, and edits are not learned. "
                "Show the job with unchanged copies."
            )
    if not handled:
        changed = f" Deleting and editing are not learned, as with {others[0]}." if others else ""
        raise BadInput(
            f"The example has not been moved, renamed or copied in {after.root}.{changed} Do that first."
        )


def _add_empty_folders(handled: list[Handled], folders: list[str], new: list[str]) -> None:
    """Those that hold something come with it. An empty one belongs to the file whose paths it resembles."""
    for folder in (one for one in folders if not any(path.startswith(f"{one}/") for path in new)):
        likeness = [
            max(fuzz.ratio(folder, path or "") for path in (one.cells["Stem"], one.moved_to, *one.copies))
            for one in handled
        ]
        handled[likeness.index(max(likeness))].new_folders.append(folder)
