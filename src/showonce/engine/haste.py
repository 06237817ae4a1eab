"""Working a field while the overlay of the one before has faded out, but has not yet been removed."""

from collections.abc import Awaitable, Callable

from showonce.engine.stops import Failed, Parked
from showonce.engine.surface import Surface


class Haste:
    """Nothing is read back, and so nothing is sent, until such an overlay has gone."""

    def __init__(self, surface: Surface) -> None:
        self._surface = surface
        self._does_harm = False

    async def do(self, work: Callable[[], Awaitable[None]]) -> None:
        """An overlay may take the focus as it goes, and so close a list. Then this run waits for them all."""
        surface = self._surface
        surface.passes_faded, surface.has_passed = not self._does_harm, False
        try:
            await work()
            return
        except (Failed, Parked):
            if not surface.has_passed:
                raise
        finally:
            surface.passes_faded = False
        await work()
        self._does_harm = True
