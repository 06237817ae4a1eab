"""A run can fill a form before the page has set it up, which no person is quick enough for."""

from showonce.engine.surface import Surface

_PROOFS = 3


class Readiness:
    """Waits for the page's late scripts, until several waits have shown that they change nothing."""

    def __init__(self, surface: Surface) -> None:
        self._surface = surface
        self._in_vain = 0
        self._has_mattered = False

    async def wait(self) -> None:
        surface = self._surface
        if (self._has_mattered or self._in_vain < _PROOFS) and surface.has_late_scripts():
            before = await surface.contents()
            await surface.wait_for_late_scripts()
            await surface.settle()
            self._in_vain += 1
            self._has_mattered |= await surface.contents() != before
