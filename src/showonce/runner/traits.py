"""What kind of job a program is, as far as running it goes."""

from showonce.page.wording import INTO_BASKET
from showonce.program import steps as s
from showonce.program.model import NO_TARGET, Program


def reads_values(program: Program) -> bool:
    return any(
        isinstance(step, s.Pick) or (isinstance(step, s.Click) and step.download is not None)
        for step in program.every_step()
    )


def gathers(program: Program) -> bool:
    """The rows only fill in a page, such as the lines of an invoice, and the steps after them save it."""
    return s.any_commit(program.after) and not s.any_commit(program.steps) and not reads_values(program)


def fills_a_basket(program: Program) -> bool:
    """The rows of a job with requests go into one basket, which lives in the browser's session."""
    commits = [step for step in s.walk(program.steps) if isinstance(step, s.Aimed) and step.commits]
    ends_there = bool(commits) and bool(s.any_commit(program.after) or INTO_BASKET.search(commits[-1].words))
    return ends_there and program.request_column() is not None


def sends_rows(program: Program) -> bool:
    return s.any_commit(program.steps) or gathers(program)


def uses_frames(program: Program) -> bool:
    """Looking into every advert costs time, so frames are watched only for a program that may need them."""
    return program.has_frames() or any(
        isinstance(step, s.Pick) or (isinstance(step, s.Aimed) and program.target_of(step) is NO_TARGET)
        for step in program.every_step()
    )


def spans_requests(program: Program) -> bool:
    """Whether the site may keep a part of a row in the session, as a form of several pages does."""
    leaves_a_form = (
        isinstance(step, s.Aimed) and not step.commits and program.target_of(step).ends_form
        for step in s.walk(program.steps)
    )
    return any(leaves_a_form) or not has_one_commit(program)


def could_mix_rows(program: Program) -> bool:
    """Whether workers that the site takes for one session could spoil each other's rows."""
    return s.any_commit(program.steps) and spans_requests(program)


def has_short_rows(program: Program) -> bool:
    """Whether the other workers can wait while two rows are watched."""
    return not any(isinstance(step, s.ForEach) for step in s.walk(program.steps))


def may_share_a_session(program: Program) -> bool:
    """Whether nothing in the program itself speaks against it."""
    adds = any(isinstance(step, s.Aimed) and INTO_BASKET.search(step.words) for step in program.steps)
    # Two rows show what all will do only if each takes the same steps.
    varies = any(step.blocks() or isinstance(step, s.RequestStep) for step in program.steps)
    return not (varies or adds or could_mix_rows(program) or s.any_commit(program.before))


def steps_done_by(program: Program, commits: int) -> int | None:
    """How many of a row's steps lie behind it after so many commits. None if rows differ in that."""
    steps = program.steps
    places = [at for at, step in enumerate(steps) if s.any_commit([step])]
    always = all(isinstance(steps[at], s.Click | s.Press | s.Drag) for at in places[:commits])
    # Such a step is counted only if the page did write.
    aimed = (step for at in places[:commits] if isinstance(step := steps[at], s.Aimed))
    if any(program.target_of(step).may_save for step in aimed):
        return None
    if not always or not 0 < commits <= len(places):
        return None
    following = places[commits - 1] + 1
    return following + (following < len(steps) and isinstance(steps[following], s.Expect))


def has_one_commit(program: Program) -> bool:
    """Whether no row can send more than one, whichever branch it takes."""

    def most(steps: list[s.Step]) -> int:
        total = 0
        for step in steps:
            inner = max(map(most, step.blocks().values()), default=0)
            total += isinstance(step, s.Aimed) and step.commits
            total += inner if isinstance(step, s.If) else 2 * inner
        return total

    return most(program.steps) <= 1
