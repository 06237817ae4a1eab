"""Choosing, for all the moves of a pass together, which explanation of each value to believe.

1. The simplest wins.
2. Among equally simple ones, a column that is named like the field wins.
3. Then a column that no other field has a better claim to.
4. A short value, a tick or a code that only a claimed column explains may be chance.
"""

from collections.abc import Mapping, Sequence

from showonce.learn import explanations as ex
from showonce.learn.explanations import Explanation
from showonce.learn.moves import Move
from showonce.learn.table import name_likeness
from showonce.learn.values import field_names

Ways = Sequence[Explanation]

# A value of this many characters does not equal a cell by chance.
_TELLING_LENGTH = 3


def _likeness(move: Move, way: Explanation) -> float:
    names = field_names(move)
    return max((name_likeness(column, *names) for column in way.columns), default=0)


def _cheapest(ways: Ways) -> list[Explanation]:
    least = min((way.cost for way in ways), default=0)
    return [way for way in ways if way.cost == least]


def _simplest(move: Move, ways: Ways) -> list[Explanation]:
    # A field named like a column is that column's, even if another cell happens to need no restyling.
    named = [way for way in ways if way.cost < ex.CODE and _likeness(move, way) == 1]
    cheapest = _cheapest(named or ways)
    best = max(_likeness(move, way) for way in cheapest)
    return [way for way in cheapest if _likeness(move, way) == best]


def _claims(simplest: Mapping[Move, Ways]) -> dict[str, list[Move]]:
    """The fields that each column is surely for."""
    claims: dict[str, list[Move]] = {}
    for move, (way, *rivals) in simplest.items():
        alone = all(rival.columns == way.columns for rival in rivals)
        if alone and way.cost <= ex.RESTYLED and (_likeness(move, way) or len(move.value) > _TELLING_LENGTH):
            for column in way.columns:
                claims.setdefault(column, []).append(move)
    return claims


def believe(ways: Mapping[Move, Ways]) -> dict[Move, list[Explanation]]:
    """For each move, the explanations that nothing tells apart: the one to use, then its rivals."""
    simplest = {move: _simplest(move, among) for move, among in ways.items()}
    claims = _claims(simplest)

    def is_free(move: Move, way: Explanation) -> bool:
        unclaimed = all(move in claims.get(column, [move]) for column in way.columns)
        return unclaimed or (way.codes is None and _likeness(move, way) > 0)

    believed = {}
    for move, among in ways.items():
        free = [way for way in among if is_free(move, way)]
        chosen = [way for way in simplest[move] if way in free]
        if not chosen:
            claimed, others = simplest[move], _simplest(move, free or among)
            if move.verb == "check" or claimed[0].codes is not None or claimed[0].by_value:
                chosen = others
            elif len(move.value) >= _TELLING_LENGTH:
                chosen = claimed
            else:
                chosen = others if others[0].cost < ex.CONSTANT else [*claimed, *others]
        templates = [way.template for way in chosen]
        believed[move] = [way for at, way in enumerate(chosen) if way.template not in templates[:at]]
    return believed
