"""Small forms around one widget, and what a program makes of them."""

from showonce.program.steps import Aimed


def outline(program):
    """Each step that acts on the page, as its verb and words."""
    return [f"{step.verb} {step.words}" for step in program.definition.steps if isinstance(step, Aimed)]
