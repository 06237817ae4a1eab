"""The steps that a pass shows for every row: its loops, its values, and the fields left as they were."""

from collections.abc import Mapping, Sequence

from showonce.learn import explanations as ex
from showonce.learn.aiming import Aimer
from showonce.learn.arrays import Repeat, find_repeats
from showonce.learn.believing import believe
from showonce.learn.book import Book
from showonce.learn.explanations import Explanation
from showonce.learn.lesson import Lesson
from showonce.learn.loops import Folder, Part, flat
from showonce.learn.moves import ENTERING, Move
from showonce.learn.reading import leads_back
from showonce.learn.untouched import implied_moves, untouched_fields
from showonce.learn.values import Explainer
from showonce.learn.writing import Writer
from showonce.program import steps as s
from showonce.program.template import slots
from showonce.values.text import fold


def _as_told(template: str, move: Move, ways: Sequence[Explanation], cells: Mapping[str, str]) -> Explanation:
    """The explanation that the teacher has named. A choice that does not read like its cell is a code."""
    if known := next((way for way in ways if way.template == template and way.cost != ex.UNKNOWN_CODE), None):
        return known
    columns = tuple(slot.name for slot in slots(template))
    cell = cells.get(columns[0], "") if len(columns) == 1 and move.verb == "choose" else ""
    codes = {cell: move.value} if cell and fold(cell) != fold(move.value) else None
    return Explanation(template, ex.WHOLE, columns, codes=codes)


def _without_way_back(parts: list[Part]) -> list[Part]:
    """A run returns to where rows begin by itself."""
    commits = [at for at, part in enumerate(parts) if isinstance(part, Move) and part.commits]
    work, trailing = (parts[: commits[-1] + 1], parts[commits[-1] + 1 :]) if commits else (parts, [])
    moves = [part for part in trailing if isinstance(part, Move)]
    return work if moves and moves == trailing and leads_back(moves, list(flat(work))) else parts


class RowWork:
    """Fills in the lesson's parts, explanations and conventions on the way to its steps."""

    def __init__(
        self, lesson: Lesson, explainer: Explainer, told: Mapping[int, str], secrets: set[str]
    ) -> None:
        self._lesson = lesson
        self._explainer = explainer
        self._table = explainer.table
        self._told = told
        self._secrets = secrets
        self._cells = dict(lesson.inputs.values)
        self._repeats: list[Repeat] = []

    def _aimer(self, cells: Mapping[str, str]) -> Aimer:
        return Aimer(self._table, self._table.with_cells(cells), self._entered(), self._secrets)

    def _entered(self) -> set[str]:
        believed = (way for ways in self._lesson.believed.values() for way in ways)
        return {column for way in believed for column in way.columns} | {one.column for one in self._repeats}

    def steps(self, book: Book, *, parts: list[Part] | None = None) -> list[s.Step]:
        """`parts` are the moves, if they have been folded already."""
        lesson, probe = self._lesson, self._aimer(self._cells)
        clicks = (move for move in lesson.moves if self._cells and move.verb in ("click", "check"))
        named = {move for move in clicks if any(slots(text or "") for text in probe.aim(move)[:2])}
        lesson.parts = parts or _without_way_back(
            Folder(lesson.moves, named_by_row=named, has_rows=bool(self._cells)).fold()
        )
        plain = [part for part in lesson.parts if isinstance(part, Move)]
        self._repeats = find_repeats(plain, self._cells, self._explainer)
        self._explain()
        for move in reversed(plain):
            if move.verb in ("click", "press") and (move.commits or move.loads_page):
                self._add_untouched(move)
        self._note_conventions()
        return Writer(book, self._aimer(lesson.inputs.values), lesson.believed, self._repeats).write(
            lesson.parts
        )

    def _ways(self, move: Move, known: Mapping[str, str]) -> list[Explanation] | None:
        """None for a move that only repeats the first element of an array."""
        repeat = next((one for one in self._repeats if move in one.covers), None)
        if repeat is None:
            return self._explainer.ways(move, self._table.with_cells(known))
        if move not in (*repeat.body, *repeat.between):
            return None
        ways = self._explainer.ways(move, self._table.with_cells({**known, **repeat.cells}))
        own = [way for way in ways if not repeat.cells.keys().isdisjoint(way.columns)]
        return [*own, ways[-1]] if own else ways

    def _explain(self) -> None:
        lesson, known = self._lesson, dict(self._cells)
        for move in flat(lesson.parts):
            if move.verb == "pick" and move.last.event.picking:
                known.setdefault(move.last.event.picking.name, move.value)
            elif move.verb in ENTERING and move not in lesson.ways and (ways := self._ways(move, known)):
                lesson.ways[move] = ways
        lesson.believed = believe(lesson.ways)
        for move, ways in lesson.ways.items():
            if move.id in self._told:
                lesson.believed[move] = [_as_told(self._told[move.id], move, ways, known)]
        lesson.inputs.values = known

    def _add_untouched(self, sender: Move) -> None:
        lesson = self._lesson
        moves = list(flat(lesson.parts))
        if any(
            move.verb in ENTERING and move.last.event.document == sender.last.event.document for move in moves
        ):
            unused = {
                name: cell for name, cell in self._cells.items() if cell and name not in self._entered()
            }
            implied = implied_moves(sender, moves, unused, self._table)
            at = lesson.parts.index(sender)
            lesson.parts[at:at] = implied
            left = untouched_fields(sender, [*moves, *implied])
            lesson.untouched_boxes |= {
                bool(node.checked) for node in left if node.role in ("checkbox", "switch")
            }
            self._explain()

    def _note_conventions(self) -> None:
        """What was typed can settle a date order or decimal mark that the column leaves open."""
        inputs = self._lesson.inputs
        best = [(ways[0].columns[0], ways[0]) for ways in self._lesson.believed.values() if ways[0].columns]
        inputs.dates = {**{column: way.order for column, way in best if way.order}, **inputs.dates}
        inputs.decimals = {**{column: way.mark for column, way in best if way.mark}, **inputs.decimals}
