"""Which runs are alive, among those of a ledger in PostgreSQL.

Each run has a connection of its own that holds a lock and writes the server's time once a second. A killed
process loses the lock at once; one that hangs or is cut off stops writing. This is only ever a good guess,
and nothing rests on it: a run that was wrongly taken for dead can no longer write `committing`.
"""

import threading
import time
import uuid
from contextlib import closing, suppress

from sqlalchemy import Double, case, cast, delete, extract, func, select
from sqlalchemy.dialects.postgresql import insert

from showonce.runner import liveness
from showonce.runner.store.database import LedgerError
from showonce.runner.store.postgres import CONNECTED, Postgres
from showonce.runner.store.tables import runs

_NOW = cast(extract("epoch", func.clock_timestamp()), Double)
_SERVER_STARTED = cast(extract("epoch", func.pg_postmaster_start_time()), Double)
# Nobody could write while the server was down.
_SILENCE = _NOW - func.greatest(runs.c.seen, _SERVER_STARTED)


class Heartbeat:
    """Implements `liveness.Liveness`."""

    def __init__(self, database: Postgres) -> None:
        self.run = uuid.uuid4().hex
        self._database = database
        # The ledger's own connection can be busy with a plan, or waiting for one, for minutes.
        self._own = Postgres(database.server, database.schema.name, durable=False)
        row = insert(runs).values(run=self.run, lock=self._own.key, seen=_NOW)
        self._beat = row.on_conflict_do_update(index_elements=[runs.c.run], set_={"seen": _NOW})
        self._stopped = threading.Event()
        self._thread = threading.Thread(target=self._keep_beating, name="showonce-heartbeat", daemon=True)

    def start(self) -> None:
        self._own.execute(self._beat)
        self._database.execute(delete(runs).where(_SILENCE > 10 * liveness.LEASE_S))
        # Once more, durably.
        self._database.execute(self._beat)
        self._own.waits = False
        self._thread.start()

    def stop(self) -> None:
        self._stopped.set()
        if self._thread.ident is None:
            self._own.close()
        else:
            self._thread.join(liveness.GRACE_S)

    def _keep_beating(self) -> None:
        with closing(self._own):
            while not self._stopped.wait(liveness.BEAT_S):
                with suppress(LedgerError):
                    self._own.execute(self._beat)
            with suppress(LedgerError):
                self._own.execute(delete(runs).where(runs.c.run == self.run))

    def alive(self, *, wait: bool = False) -> set[str]:
        connected = runs.c.lock.in_(CONNECTED)
        allowed = case(
            (connected, liveness.LEASE_S),
            (runs.c.seen < _SERVER_STARTED, liveness.GRACE_AFTER_OUTAGE_S),
            else_=liveness.GRACE_S,
        )
        deadline = time.monotonic() + wait * liveness.GRACE_AFTER_OUTAGE_S
        while True:
            found = self._database.execute(select(runs.c.run, connected, allowed > _SILENCE))
            spared = self._was_cut_off_too()
            living = {run: is_connected for run, is_connected, in_time in found if in_time or spared}
            if all(living.values()) or time.monotonic() >= deadline:
                return {self.run, *living}
            time.sleep(liveness.BEAT_S / 10)

    def _was_cut_off_too(self) -> bool:
        """The server's start time misses a failure of its network, and a crash that it mended by itself."""
        times = (self._database.reconnected_at, self._own.reconnected_at)
        return any(time.monotonic() - at < liveness.GRACE_AFTER_OUTAGE_S for at in times if at is not None)
