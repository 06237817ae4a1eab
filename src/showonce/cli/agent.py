"""The options of `showonce do` that concern a language model, and what is said of its work."""

from collections.abc import Callable
from functools import wraps
from typing import TYPE_CHECKING, Any

import click

from showonce.cli.options import FILE
from showonce.cli.terminal import quoted, say

if TYPE_CHECKING:
    from showonce.runner.results import Result

_OF_THE_MODEL = {
    "model_url": "url",
    "planner": "planner",
    "summariser": "summariser",
    "writer": "writer",
    "max_steps": "max_steps",
    "page_tokens": "page_tokens",
}
_OPTIONS = (
    click.option(
        "--model",
        metavar="NAME|FOLDER",
        help="The language model or trained planner to use when no program fits.",
    ),
    click.option(
        "--model-url", metavar="URL", help="Its OpenAI-compatible server.  [default: $OPENAI_BASE_URL]"
    ),
    click.option(
        "-o", "--output", "save", metavar="P.yaml", type=FILE, help="Keep the model's work as a program."
    ),
    click.option("--yes", is_flag=True, help="Let the model's steps commit without a question."),
    click.option("--allow", metavar="SITE", multiple=True, help="Another site that the model may use."),
    click.option("--planner", metavar="NAME", help="Another model for planning; also NAME@URL."),
    click.option(
        "--summariser", metavar="NAME", help="A model to choose the elements, instead of the local ranking."
    ),
    click.option("--writer", metavar="NAME", help="Another model for writing steps."),
    click.option("--max-steps", metavar="N", type=int, help="The most sub-instructions.  [default: 20]"),
    click.option(
        "--page-tokens", metavar="N", type=int, help="The most tokens of a page in one call.  [default: 2000]"
    ),
)


def agent_options(command: Callable[..., None]) -> Callable[..., None]:
    """Hands the command one keyword, `agent`, which holds keywords for `showonce.do`."""

    @wraps(command)
    def gathered(**options: Any) -> None:
        given = {name: value for name in _OF_THE_MODEL if (value := options.pop(name)) is not None}
        agent = {name: options.pop(name) for name in ("model", "save", "yes", "allow")}
        if given and agent["model"] is None:
            raise click.UsageError(f"--{next(iter(given)).replace('_', '-')} needs --model.")
        if given:
            from showonce.agent.models import Model

            agent["model"] = Model(agent["model"], **{_OF_THE_MODEL[name]: given[name] for name in given})
        command(agent=agent, **options)

    for option in reversed(_OPTIONS):
        option(gathered)
    return gathered


def report_agent(result: "Result") -> None:
    from showonce.api.agent import AgentResult

    if not isinstance(result, AgentResult):
        return
    if result.usage.calls:
        say(str(result.usage))
    if result.program and result.program.path:
        name = quoted(str(result.program.path))
        say(f'Saved. The next one needs no model: showonce do "INSTRUCTION" {name}')
    elif result.program:
        say("To do the next one without a model, add -o P.yaml.")
