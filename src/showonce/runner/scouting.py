"""Finding out, before the other workers of this machine begin, how they can be signed in.

1. One worker signs in alone: a wrong password that every worker tried could lock the account.
2. If the program leaves room for sharing, its first two rows are watched. If nothing speaks against it,
   the others take its sign-in.
3. Otherwise each signs in by itself, unless the second sign-in ends the first.
"""

from dataclasses import replace
from typing import TYPE_CHECKING

from showonce.program.steps import any_commit
from showonce.runner.sharing import SharedSignIn
from showonce.runner.station import Station
from showonce.runner.traits import has_short_rows, may_share_a_session

if TYPE_CHECKING:
    from showonce.runner.run import Run


def kept_sign_in_is_for_one(reason: str) -> str:
    return f"One worker is used: all would have the kept sign-in, and the site {reason}."


async def _watch(run: "Run", station: Station) -> str:
    """Why the session cannot be shared, if it cannot."""
    while run.has_rows() and not run.turned_away:
        run.settle(outcome := await station.do(replace(run.next_order(), is_watched=True)))
        if outcome.why_not_shared is not None:
            return outcome.why_not_shared
    return "could not be watched"


async def _share(run: "Run", station: Station) -> bool:
    if may_share_a_session(run.program) and not await _watch(run, station):
        async with station.worker() as first:
            login = await first.lend()
        run.shop.sign_in = SharedSignIn(login) if login else None
    return run.shop.sign_in is not None


async def _allows_two_sign_ins(run: "Run", station: Station) -> bool:
    # Opening again is the test, and would save again whatever the steps before the rows save.
    if any_commit(run.program.before):
        return True
    async with station.worker() as first, station.worker() as second:
        if await run.opens(first) and await run.opens(second) and await first.was_signed_out():
            await second.close()
            return False
    return True


async def scout(run: "Run", station: Station) -> str:
    """Returns the news that only one worker can work, if that is so."""
    program = run.program
    is_kept = program.login or run.sessions.has_kept_sign_in
    if not (program.sign_in or is_kept):
        return ""
    async with station.worker() as first:
        if not await run.opens(first):
            run.halt(run.turned_away)
            return ""
    if is_kept:
        # There is no other sign-in to be had. What the program alone tells is in `Sessions.most`.
        reason = await _watch(run, station) if has_short_rows(program) else ""
        return reason and kept_sign_in_is_for_one(reason)
    if await _share(run, station) or not run.has_rows() or await _allows_two_sign_ins(run, station):
        return ""
    return "One worker is used: the site ends a sign-in when another is made."
