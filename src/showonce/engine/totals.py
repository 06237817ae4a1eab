"""One result from those of several records: their count, sum or average."""

from collections.abc import Mapping, Sequence

from showonce.engine.findings import Unsure, parameter_in
from showonce.engine.rules import Ruling
from showonce.engine.stops import Parked
from showonce.page.records.catalogue import Field
from showonce.program import steps as s
from showonce.program.model import Program
from showonce.program.rules import TOTALS
from showonce.values.quantities import Incomparable, read_column
from showonce.values.text import fold

TOTAL_WORDS = {
    **dict.fromkeys(("count", "number"), "count"),
    **dict.fromkeys(("sum", "total", "combined", "altogether"), "sum"),
    **dict.fromkeys(("average", "mean", "avg"), "average"),
}


def totalled(
    picks: Sequence[s.Pick], results: Sequence[Mapping[str, str]], ruling: Ruling, program: Program
) -> list[Mapping[str, str]]:
    """Empty if no pick asks for a total. A pick without one lists its values."""
    if not any(pick.total for pick in picks):
        return []
    columns = {pick.pick: [result.get(pick.pick, "") for result in results] for pick in picks}
    return [{pick.pick: _total(pick, columns[pick.pick], ruling, program) for pick in picks}]


def _total(pick: s.Pick, texts: list[str], ruling: Ruling, program: Program) -> str:
    if pick.total is None:
        return "; ".join(dict.fromkeys(filter(None, texts)))
    said, parameter = ruling.inputs.render(pick.total), parameter_in(pick.total)
    if (total := TOTAL_WORDS.get(fold(said))) is None:
        raise Unsure(f'"{said}" is no way to add records up.', parameter=parameter, candidates=TOTALS)
    if parameter:
        ruling.findings.readings[parameter] = total
    if total == "count":
        return str(len(texts))
    # The other records settle what "1,204" means where the chosen ones leave it open.
    target, others = program.target_of(pick), []
    if target.path and not target.anywhere and not pick.attribute:
        others = ruling.shelf.texts(ruling.field(pick.field) if pick.field else Field(("",), (target.path,)))
    try:
        column = read_column([*texts, *others])
        return (column.total if total == "sum" else column.average)(range(len(texts)))
    except Incomparable as error:
        raise Parked(f"There is no {total} of these values: {error}") from None
