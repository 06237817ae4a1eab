"""A program in plain English."""

from collections.abc import Iterator, Sequence

from showonce.program import filters
from showonce.program import steps as s
from showonce.program.model import Program
from showonce.program.requests import OPTION
from showonce.program.rules import chosen_words, read_words
from showonce.program.template import TODAY, Filter, Slot, parse

_STYLES = {
    "upper": "in capitals",
    "lower": "in small letters",
    "title": "with each word capitalised",
    "plain": "without spaces and punctuation",
}
_WORDS = {
    "1": "the first word of",
    "-1": "the last word of",
    "2..-1": "all but the first word of",
    "1..-2": "all but the last word of",
}


def _filtered(text: str, how: Filter) -> str:
    if how.kind == "words":
        return f"{_WORDS.get(how.argument, f'words {how.argument} of')} {text}"
    if how.kind in filters.ARGUMENTS:
        return filters.in_english(text, *how)
    if how.kind in _STYLES:
        return f"{text} {_STYLES[how.kind]}"
    return f"{text} (as {how.argument})" if how.kind == "date" else f"{text} (like {how.argument})"


def _slot(slot: Slot) -> str:
    text = "today's date" if slot.name == TODAY else slot.name
    for how in slot.filters:
        text = _filtered(text, how)
    return text


def value(template: str | s.Secret) -> str:
    """`{First} {Last}` reads "First + Last"; fixed text stands in quotes."""
    if isinstance(template, s.Secret):
        return f"the secret {template.secret}"
    parts = [part for part in parse(template) if part != " "]
    texts = [_slot(part) if isinstance(part, Slot) else f'"{part}"' for part in parts]
    if len(texts) > 1:
        texts = [f"({text})" if text.startswith("what stands") else text for text in texts]
    return " + ".join(texts) or "nothing"


def words(template: str) -> str:
    """The name of a target."""
    if template == str(Slot(OPTION)):
        return OPTION
    parts = parse(template)
    if any(isinstance(part, Slot) for part in parts):
        return f"the one named by {value(template)}"
    return "".join(map(str, parts))


def _place(text: str, section: str | None) -> str:
    if not section:
        return words(text)
    keyed = any(isinstance(part, Slot) for part in parse(section))
    return f"{words(text)} " + (
        f"in the record with {value(section)}" if keyed else f"under {words(section)}"
    )


def _entered(step: s.Entering) -> str:
    text = " or ".join(value(one) for one in (step.value, *step.rivals))
    if step.codes:
        text += " (" + ", ".join(f"{code} is {meant}" for code, meant in step.codes.items()) + ")"
    return text + (", asking where they differ" if step.rivals else "")


def _which(step: s.Click) -> str:
    if step.until:
        return f" until {condition(step.until)}"
    if step.take:
        return ", each that fits" if step.take == "all" else f", as many as {value(step.take)} says"
    return f", the one at the place {value(step.nth)}" if step.nth else ""


def _aimed(step: s.Aimed) -> str:
    name = _place(step.words, step.section)
    match step:
        case s.Check() if step.value in ("yes", "no") and not step.rivals:
            text = f"{'Tick' if step.value == 'yes' else 'Untick'} {name}"
        case s.Check():
            text = f"Tick {name} if {_entered(step)} says yes"
        case s.Choose():
            text = f"In {name}, choose {_entered(step)}"
        case s.Upload():
            text = f"In {name}, upload the file named by {_entered(step)}"
        case s.Filing():
            deed = {"copy_file": "Copy the file to", "move_file": "Move the file to"}
            text = f"{deed.get(step.verb, 'Make the folder')} {_entered(step)}"
            text += ", in the file's own folder" * step.beside
        case s.Entering():
            text = f"Fill {name} with {_entered(step)}"
        case s.Press():
            text = f"Press {'Tab, ' * step.tabs}{step.press} in {name}"
        case s.Drag():
            text = f"Drag {name} to {words(step.to)}"
        case s.Click() if step.download is not None:
            text = f"Click {name} and keep the file" + (
                f" as {value(step.download)}" if step.download else ""
            )
        case s.Click(twice=True):
            text = f"Double-click {name}"
        case _:
            text = f"Click {name}"
    if isinstance(step, s.Click):
        text += _which(step)
    for dialog in step.dialogs:
        answer = value(dialog.text) if dialog.text else "OK" if dialog.answer == "ok" else "Cancel"
        text += f', and answer {answer} to "{dialog.says}"'
    return text + (" (this saves)" if step.commits else "")


def condition(test: s.Condition) -> str:
    if test.shows is not None:
        return f"the page shows {_place(test.shows, test.section)}"
    subject = value(test.value or "")
    if test.equals is not None:
        return f'{subject} is "{test.equals}"' if test.equals else f"{subject} is empty"
    return f'{subject} is not "{test.differs}"' if test.differs else f"{subject} is filled"


def expectation(expect: str | s.Sign) -> str:
    if isinstance(expect, str):
        return f'the message "{expect}"'
    if expect.watched:
        return f"{words(expect.watched)} to be {'there' if expect.shows else 'gone'}"
    signs = (
        expect.form and f"the form to be {expect.form}",
        expect.address and f"the address {expect.address}",
    )
    return ", and ".join(filter(None, signs))


def sentence(step: s.Step) -> str:
    """One step, without its inner steps."""
    match step:
        case s.Aimed():
            return _aimed(step)
        case s.Go():
            return f"Go to {step.go}"
        case s.Leave():
            return "Go back" if step.leave == "page" else "Close the tab"
        case s.Pick():
            return read_words(step.pick, step.field, step.total) + (
                f" (its {step.attribute})" if step.attribute else ""
            )
        case s.Expect():
            return f"Expect {expectation(step.expect)}"
        case s.Verify():
            return f"Check that {step.field or 'the page'} shows {value(step.verify)}"
        case s.If():
            return f"If {condition(step.condition)}:"
        case s.ForEach() if step.rule:
            return f"Take {chosen_words(step.rule)}{', from all pages' * (step.pages == 'all')}:"
        case s.ForEach():
            kept = f" whose {step.where.field} is {value(step.where.equals)}" if step.where else ""
            return f"For each of the {step.for_each}{kept}{', on every page' * (step.pages == 'all')}:"
        case s.ForEachRequest():
            return f"Choose what each request in {step.for_each_request} means on this page"
        case s.MatchMeaning():
            return f"Find what {step.match_meaning} means among the page's {step.section or 'names'}"
        case s.VerifyBasket():
            return (
                f"Check that the basket has each row's {value(step.verify_basket)}"
                + " and no more" * step.only
            )
        case s.ForEachOf():
            return f"For each element of {step.for_each_of}:"


def outline(steps: Sequence[s.Step], depth: int = 0) -> Iterator[tuple[int, str]]:
    """Each line, with how deep it is nested."""
    for step in steps:
        yield depth, sentence(step)
        for way in step.known if isinstance(step, s.ForEachRequest) else ():
            yield depth + 1, f"As for {way.like}: {'; '.join(map(sentence, way.steps))}"
        if isinstance(step, s.ForEachOf) and step.between:
            yield depth + 1, "From the second on:"
            yield from outline(step.between, depth + 2)
        if isinstance(step, s.ForEach | s.ForEachOf):
            yield from outline(step.steps, depth + 1)
        if isinstance(step, s.If):
            yield from outline(step.then, depth + 1) if step.then else [(depth + 1, "Do nothing")]
            if step.otherwise == "ask":
                yield depth, "Otherwise park the row and ask."
            elif step.otherwise:
                yield depth, "Otherwise:"
                yield from outline(step.otherwise, depth + 1)


def explain(program: Program) -> str:
    needed = program.needed_columns()
    by_words = program.question or program.instructions
    lines = [f"Start at {program.start}" if program.start else "Start on the page that is given."]
    if program.into:
        lines = [program.into.opening]
    for wording in program.instructions:
        sets = "".join(f" ({name} is {cell})" for name, cell in wording.sets.items())
        lines.append(f"Carries out: {wording.says}{sets}")
    if program.question:
        lines.insert(0, f"Answers: {program.question.asks}")
    if program.login:
        lines.append(f"Use the sign-in kept by: showonce login {program.login}")
    parts: dict[str, Sequence[s.Step]] = {
        "Sign in": program.sign_in,
        "Whenever it is in the way": program.dismiss,
        "Once, before the rows": program.before,
        "For each row" if needed and not by_words else "Then": program.steps,
        "Once, after the rows": program.after,
    }
    for title, steps in parts.items():
        if steps:
            lines += ["", f"{title}:"]
        for number, step in enumerate(steps, 1):
            for index, (depth, text) in enumerate(outline([step])):
                lines.append(f"{f'{number}.' if index == 0 else '':>5} {'   ' * depth}{text}")
    notes = {
        "Parameters" if by_words else "Columns used": needed,
        "Kept wordings": [f'"{said}" {meant}' for said, meant in program.requests.wordings.items()],
        "Requests that fit no option": ["go into the memo box"] * program.requests.memo,
        "Columns not used": program.columns.unused,
        "Columns never shown, so a row that fills one is parked": program.columns.not_shown,
        "Columns that no step enters, so a row is parked unless": [
            f'{name} is "{said}"' for name, said in program.columns.left_alone.items()
        ],
    }
    if any(notes.values()):
        lines += ["", *(f"{title}: {', '.join(names)}" for title, names in notes.items() if names)]
    return "\n".join(lines)
