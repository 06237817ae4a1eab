"""Finding what a missing target has become, and keeping to that for the rest of the run."""

from collections.abc import Iterable

from showonce.page.describing import describe
from showonce.page.finding import Query
from showonce.page.healing import heal
from showonce.page.selecting import stand_in
from showonce.page.snapshot import Node, Snapshot
from showonce.program.model import Program
from showonce.program.targets import Target

_PLACE = ("role", "name", "tag", "attributes", "classes", "twins", "nth", "shadow", "labelled")


def _rivals(snapshot: Snapshot, target: Target) -> Iterable[Node] | None:
    if len(snapshot.documents) == 1:
        return None
    return [node for node in snapshot.nodes if (node.document.frame is not None) == target.framed]


class Healer:
    def __init__(self, program: Program, notes: list[str]) -> None:
        """Each use of a healed target is told in `notes`."""
        self._program = program
        self._notes = notes
        self._healed: dict[tuple[int, str], tuple[Query, str]] = {}

    def current(self, query: Query) -> Query:
        healed = self._healed.get((id(query.target), query.words))
        if healed and healed[1] not in self._notes:
            self._notes.append(healed[1])
        return healed[0] if healed else query

    def heal(self, snapshot: Snapshot, query: Query, *, strict: bool) -> Node | None:
        target = query.target
        others = self._program.targets.values()
        if spare := stand_in(snapshot, query.verb, query.words, target, others, strict=strict):
            how = f'was found by a spare selector, as "{spare[0].words[:60]}"'
            self._keep(query, query._replace(target=spare[1]), how)
            return spare[0]
        if target.fingerprint is None or target.widget in ("radios", "boxes"):
            return None
        winner = heal(snapshot, target.fingerprint, strict=strict, among=_rivals(snapshot, target)).winner
        if winner is None or not winner.visible:
            return None
        words, section, found = describe(winner, snapshot, private=lambda text: False)
        place = {name: getattr(found, name) for name in _PLACE}
        healed = Query(query.verb, words, section, target.model_copy(update=place))
        self._keep(query, healed, f'is now the {winner.role or winner.tag} "{words}"')
        return winner

    def _keep(self, query: Query, healed: Query, how: str) -> None:
        self._healed[id(query.target), query.words] = healed, f'Healed: "{query.words}" {how}.'
        self.current(query)
