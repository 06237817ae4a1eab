"""Finding out, before the other workers begin, how they can be signed in.

1. One worker signs in alone: a wrong password that every worker tried could lock the account.
2. If the program leaves room for sharing, its first two rows are watched. If nothing speaks against it,
   the others take its sign-in.
3. Otherwise each signs in by itself, unless the second sign-in ends the first.
"""

from typing import TYPE_CHECKING

from showonce.browser.footprint import fetch_again
from showonce.program.steps import any_commit
from showonce.runner.footprints import Watched, why_not_shared
from showonce.runner.sharing import SharedSignIn
from showonce.runner.station import Station
from showonce.runner.traits import is_straight, may_share_a_session
from showonce.runner.worker import Worker

if TYPE_CHECKING:
    from showonce.runner.run import Run

# Rows that fail show nothing, and the other workers are waiting.
_MOST_ROWS = 5


async def _watch(run: "Run", worker: Worker) -> str:
    """Why the session cannot be shared, if it cannot."""
    watched: list[Watched] = []
    home = worker.session.surface.url
    for _ in range(_MOST_ROWS):
        if not (run.has_rows() and await run.opens(worker)):
            break
        order = run.next_order()
        async with worker.session.watched() as footprint:
            outcome = await worker.do(order)
        run.settle(outcome)
        if outcome.as_planned and not outcome.signed_out:
            watched.append(Watched(footprint, order.cells.values(), home))
        if len(watched) == 2:
            # Not before the rest is known: loading a form can spoil the token of the one that is open.
            if watched[1].may_have_a_message_from_the_session and not why_not_shared(*watched):
                await run.pace.turn()
                await fetch_again(worker.session.surface.page, footprint)
            return why_not_shared(*watched)
    return "has not taken the first rows"


async def _allows_two_sign_ins(run: "Run", station: Station, first: Worker) -> bool:
    # Opening again is the test, and would save again whatever the steps before the rows save.
    if any_commit(run.program.before):
        return True
    async with station.worker() as second:
        if not (await run.opens(second) and await first.was_signed_out()):
            return True
        await second.close()
    return False


async def scout(run: "Run", station: Station) -> str:
    """Returns why only one worker can work, if that is so."""
    program, is_kept = run.program, run.sessions.has_kept_sign_in
    if not (program.sign_in or program.login or is_kept):
        return ""
    async with station.worker() as first:
        if not await run.opens(first):
            run.halt(run.turned_away)
            return ""
        if is_kept or program.login:
            # There is no other sign-in to be had. What can be told from the program is in `Sessions.most`.
            reason = await _watch(run, first) if is_straight(program) else ""
            return reason and f"the workers would share the kept sign-in, and the site {reason}"
        if may_share_a_session(program) and not await _watch(run, first) and (login := await first.lend()):
            run.shop.sign_in = SharedSignIn(login)
        elif run.has_rows() and not await _allows_two_sign_ins(run, station, first):
            return "the site ends a sign-in when another is made"
    return ""
