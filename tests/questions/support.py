"""Showing a question with one pick, and asking it again."""

import showonce
from showonce.api.macros import Macro


async def shown(page, question, example, css, **options):
    async with showonce.teach(page=page, question=question, example=example) as demo:
        await demo.pick(page.locator(css).first if isinstance(css, str) else css, "Answer", **options)
        return await demo.finish()


async def texts(program, page, *instances):
    """The answer to each instance, whose values are in the order of the parameters."""
    names = list(program.definition.question.parameters)
    async with Macro.open(program, page, timeout_s=5) as macro:
        return [(await macro.answer(dict(zip(names, one.split("|"), strict=True)))).text for one in instances]


def grid(header, *rows):
    cells = ("".join(f"<td>{cell}" for cell in row.split("|")) for row in rows)
    head = f"<tr>{''.join(f'<th>{name}' for name in header.split('|'))}" if header else ""
    return f"<table>{head}{''.join(f'<tr>{row}' for row in cells)}</table>"
