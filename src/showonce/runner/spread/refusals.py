"""Why a run cannot be spread. Nothing here imports Dask."""

import re

from showonce.errors import BadInput
from showonce.extras import require
from showonce.program import steps as s
from showonce.program.model import Program
from showonce.runner.ledger import Ledger
from showonce.runner.settings import Observer, Settings
from showonce.runner.traits import fills_a_basket, reads_values

_ADDRESS = re.compile(r"(\w+://)?[^\s/@]+:\d{1,5}/?|inproc://\S+")


def _not_for_a_cluster(program: Program, settings: Settings, *, has_page: bool) -> str:
    if program.into:
        return "A job on files changes one target on this machine"
    if has_page:
        return "The page that was given is on this machine"
    if settings.watch:
        return "--watch shows a browser on this machine"
    if program.after or fills_a_basket(program):
        return "The rows of this job go into one basket, or have steps after them, so they need one session"
    if secret := sorted(program.secret_columns()):
        return f'The column "{secret[0]}" holds passwords, and no secret is sent to a cluster'
    loops = (step for step in s.walk(program.steps) if isinstance(step, s.ForEach))
    if reads_values(program) and any(s.any_commit(loop.steps) for loop in loops):
        return (
            "This job reads and saves for each item of a list, and a worker's death would lose what it read"
        )
    return ""


def check_job(program: Program, settings: Settings, observer: Observer, *, has_page: bool) -> None:
    if observer.follows_steps and (settings.cluster is not None or (settings.processes or 1) > 1):
        raise BadInput("An observer with `gate` or `row_begins` needs the workers in its own process.")
    if settings.cluster is None:
        return
    if not isinstance(settings.cluster, str) or not _ADDRESS.fullmatch(settings.cluster):
        raise BadInput("--cluster takes the address of a Dask scheduler, such as tcp://10.0.0.5:8786.")
    if settings.processes:
        raise BadInput(
            "The processes of a cluster are set with `dask worker --nworkers`. Leave out --processes."
        )
    if reason := _not_for_a_cluster(program, settings, has_page=has_page):
        raise BadInput(f"{reason}. Run it without --cluster.")
    require("cluster", "distributed", "psycopg", purpose="Running on a cluster")


def check_ledger(ledger: Ledger, settings: Settings) -> None:
    if settings.cluster is not None and not ledger.is_shared:
        raise BadInput(
            "A cluster cannot use a SQLite ledger: its locks do not hold between machines, so a row could "
            "be sent twice. Give one that every worker can reach: --ledger postgresql://USER@HOST/DATABASE"
        )
    if (settings.processes or 1) > 1 and ledger.address is None:
        raise BadInput("Other processes cannot reach the ledger of an unsaved program. Save it first.")
