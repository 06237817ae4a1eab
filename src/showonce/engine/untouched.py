"""Fields that a recording left as they were, because they already said what its row said.

Teaching sees such a field and writes a step for it. A recording does not show it, so its column seems unused,
and every row would get the field's default.
"""

from collections.abc import Iterator

from showonce.engine.inputs import Inputs
from showonce.engine.stops import Parked
from showonce.page.groups import group_name, group_of
from showonce.page.snapshot import Snapshot
from showonce.program.model import Program
from showonce.program.template import Slot
from showonce.values.text import fold


def _offering(snapshot: Snapshot, cell: str) -> Iterator[tuple[str, str]]:
    """The name and the present choice of each select or group of radio buttons that has this option."""
    for node in (node for node in snapshot.nodes if node.visible and not node.disabled):
        if any(fold(option.label) == cell for option in node.options):
            yield node.words, node.value or ""
        elif node.role == "radio" and fold(node.words) == cell:
            group = group_of(node)
            yield group_name(group), next((one.words for one in group if one.checked), "")


def check_untouched(snapshot: Snapshot, program: Program, inputs: Inputs) -> None:
    """Park the row if the form offers one of its unused cells, and would be sent with another option."""
    entered = {fold(inputs.cell(name)) for name in program.needed_columns()} - {""}
    for column in program.columns.maybe_options:
        cell = fold(inputs.cell(column))
        fields = [one for one in _offering(snapshot, cell) if fold(one[1]) not in entered] if cell else []
        if fields and not any(fold(chosen) == cell for _, chosen in fields):
            name, chosen = fields[0]
            raise Parked(
                f'{column} is "{inputs.cell(column)}", but the recording does not enter it, and {name} says '
                f'"{chosen}". Add the step {{choose: {name}, with: "{Slot(column)}"}} to the program, '
                f"or take {column} out of `maybe_options`."
            )
