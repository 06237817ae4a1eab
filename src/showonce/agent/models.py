"""Language models on OpenAI-compatible servers: one question, one checked answer."""

import asyncio
import json
import os
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, TypeVar
from urllib.parse import urlsplit

from showonce import network
from showonce.agent import habits
from showonce.agent.bounds import site_of
from showonce.agent.summary import DEFAULT_TOKENS, Clean
from showonce.errors import BadInput, ShowonceError
from showonce.extras import require

if TYPE_CHECKING:
    from openai import AsyncOpenAI

Role = Literal["planner", "summariser", "writer"]
_Answer = TypeVar("_Answer")

# The client itself tries again after a lost connection, a timeout, 408, 409, 429 and 5xx, and obeys
# a `Retry-After` of up to two minutes. An answer that arrives and cannot be used is asked for again here.
TRIES = 3
# Steps are short. A model that thinks aloud first gets more once it has been cut off.
_FIRST_ANSWER_TOKENS, _MOST_ANSWER_TOKENS = 1024, 8192
_LEAST_PAGE_TOKENS, _MOST_PAGE_TOKENS = 200, 200_000
_LONGEST_ECHO = 600
_THIS_MACHINE = ("all://localhost", "all://127.0.0.1", "all://[::1]")
# What some servers and models refuse, with the words by which they say so.
_OPTIONAL = {
    "temperature": "temperature",
    "max_tokens": "max_tokens",
    "response_format": "response_format|schema",
}


class ModelError(ShowonceError):
    """No usable answer came."""


def check_page_tokens(tokens: int) -> None:
    if not _LEAST_PAGE_TOKENS <= tokens <= _MOST_PAGE_TOKENS:
        raise BadInput(f"A page gets {_LEAST_PAGE_TOKENS} to {_MOST_PAGE_TOKENS:,} tokens, not {tokens}.")


@dataclass(frozen=True)
class Model:
    """Which language models carry an instruction out, and how far they may go.

    A role may be given as `NAME@URL`, for a server of its own. The key goes only to `url`.

    >>> Model("qwen3", url="http://localhost:8080/v1", writer="qwen3-coder")
    """

    name: str
    """As its server lists it, or the folder of a trained planner."""
    url: str | None = None
    """Otherwise `OPENAI_BASE_URL`, and then OpenAI's own."""
    planner: str | None = None
    summariser: str | None = None
    """Without one, pages are summarised on this machine."""
    writer: str | None = None
    max_steps: int = 20
    """The most sub-instructions."""
    page_tokens: int = DEFAULT_TOKENS
    timeout_s: float = 120.0
    """The longest wait for one answer."""

    def __post_init__(self) -> None:
        if not self.name.strip():
            raise BadInput("The model needs a name, as its server lists it.")
        if self.max_steps < 1:
            raise BadInput(f"The step limit must be 1 or more, not {self.max_steps}.")
        check_page_tokens(self.page_tokens)
        if self.folder and (self.planner or self.summariser or self.page_tokens != DEFAULT_TOKENS):
            raise BadInput(
                f"{self.name} plans and summarises, on as much of a page as it was trained on. "
                "Leave out --planner, --summariser and --page-tokens."
            )

    @property
    def folder(self) -> Path | None:
        """A folder that is mistyped or half trained must not pass for a name, and send pages to a server."""
        path = Path(os.path.expanduser(self.name))  # noqa: PTH111 - `Path`'s raises for an unknown user
        with suppress(OSError):
            is_path = path.is_absolute() or re.search(r"^[.~]|[/\\]$", self.name) or path.is_dir()
            if (is_path and self.url is None) or (path / habits.FILE).exists():
                return path
        return None


def as_model(model: str | Path | Model) -> Model:
    if isinstance(model, Model):
        return model
    return Model(model if isinstance(model, str) else str(model.expanduser().absolute()))


@dataclass
class Usage:
    calls: int = 0
    """Those that were answered."""
    prompt_tokens: int = 0
    completion_tokens: int = 0

    def __str__(self) -> str:
        counted = f"{self.prompt_tokens:,} tokens in, {self.completion_tokens:,} out"
        tokens = counted if self.prompt_tokens or not self.calls else "the server did not count the tokens"
        return f"{self.calls} model call{'s' * (self.calls != 1)}: {tokens}."


def _client(url: str | None, key: str | None, timeout_s: float) -> "AsyncOpenAI":
    require("openai", "openai", purpose="A model")
    from openai import AsyncOpenAI, DefaultAsyncHttpxClient

    if url is None and not key:
        raise BadInput(
            "No model server is named. Give --model-url or set OPENAI_BASE_URL, as in "
            "http://localhost:8080/v1. For OpenAI's own, set OPENAI_API_KEY."
        )
    if url is not None and not (re.fullmatch(r"https?://\S+", url) and site_of(url)):
        raise BadInput(
            f'"{url}" is not the address of a model server. Give one like http://localhost:8080/v1.'
        )
    return AsyncOpenAI(
        base_url=url,
        # The client insists on a key, and local servers take any.
        api_key=key or "none",
        max_retries=TRIES - 1,
        timeout=timeout_s,
        # A proxy cannot reach a server on this machine, and is not to see the pages' text.
        http_client=DefaultAsyncHttpxClient(mounts=dict.fromkeys(_THIS_MACHINE)),
    )


def _json_in(text: str) -> Any:
    """Servers without structured output let a model think aloud, or fence its answer."""
    text = text.rpartition("</think>")[2].strip()
    try:
        return json.loads(re.sub(r"^```(?:json)?|```$", "", text))
    except (ValueError, RecursionError):
        raise ValueError("it is not JSON") from None


class _Seat:
    """One model on one server."""

    def __init__(self, name: str, client: "AsyncOpenAI", usage: Usage, timeout_s: float) -> None:
        self.name = name
        self.client = client
        address = urlsplit(str(client.base_url))
        self.server = f"{address.scheme}://{address.netloc.rpartition('@')[2]}{address.path.rstrip('/')}"
        self._usage = usage
        self._timeout_s = timeout_s
        self._unwanted: set[str] = set()

    def _error(self, what: str, advice: str) -> ModelError:
        said = what.replace(self.client.api_key, "•••") if len(self.client.api_key) > 8 else what
        return ModelError(f"The model server at {self.server} {said}. {advice}")

    def _refusal(self, status: int, message: str) -> ModelError:
        advice = {
            401: "Check OPENAI_API_KEY.",
            403: "Check OPENAI_API_KEY.",
            404: f'Check that it has the model "{self.name}", and that its address ends in /v1.',
            429: "Try later, or check your quota.",
        }.get(
            status, "Look at its log." if status >= 500 else "If the prompt is too long, lower --page-tokens."
        )
        what = "is limiting the rate of calls" if status == 429 else f"answered with error {status}"
        return self._error(f"{what} ({' '.join(message.split())[:200]})", advice)

    async def reply(self, messages: list[Any], options: dict[str, Any]) -> tuple[str, bool]:
        """The text, and whether it is whole. Raises `ValueError` for what is no chat completion."""
        import openai

        wanted = {name: value for name, value in options.items() if name not in self._unwanted}
        try:
            # The client's timeout is for each read, so it never ends a reply that trickles.
            async with asyncio.timeout(self._timeout_s * (TRIES + 1)):
                reply = await self.client.chat.completions.create(
                    model=self.name, messages=messages, **wanted
                )
        except (TimeoutError, openai.APITimeoutError):
            raise self._error(
                f"gave no answer within {self._timeout_s:g} s", "Try a smaller model."
            ) from None
        except openai.APIConnectionError as error:
            what = f"could not be reached or broke off its reply, in each of {TRIES} tries"
            advice = network.advice(error) or "Check that it is running at that address."
            raise self._error(what, advice) from None
        except openai.APIStatusError as error:
            named = {name for name in wanted if re.search(_OPTIONAL[name], error.message)}
            if error.status_code not in (400, 422) or not named:
                raise self._refusal(error.status_code, error.message) from None
            self._unwanted |= named
            return await self.reply(messages, options)
        except ValueError:
            reply = None
        self._usage.calls += 1
        try:
            if reply.usage:
                self._usage.prompt_tokens += reply.usage.prompt_tokens or 0
                self._usage.completion_tokens += reply.usage.completion_tokens or 0
            choice = reply.choices[0]
            return str(choice.message.content or ""), choice.finish_reason != "length"
        except (AttributeError, IndexError, KeyError, TypeError):
            raise ValueError("it is no chat completion") from None


class Models:
    def __init__(self, model: Model) -> None:
        """Raises `BadInput` if the models cannot be used. No server is called yet."""
        self.settings = model
        self.usage = Usage()
        main = model.url or os.environ.get("OPENAI_BASE_URL") or None
        roles: dict[Role, str | None] = {
            "planner": model.planner or model.name,
            "summariser": model.summariser,
            "writer": model.writer or model.name,
        }
        if model.folder:
            roles = {"writer": model.writer}
        seats: dict[str, _Seat] = {}
        for given in set(filter(None, roles.values())):
            name, *own = re.split(r"@(?=https?://)", given, maxsplit=1)
            url = own[0] if own else main
            client = _client(url, os.environ.get("OPENAI_API_KEY") if url == main else None, model.timeout_s)
            seats[given] = _Seat(name, client, self.usage, model.timeout_s)
        self._seats = {role: seats[given] for role, given in roles.items() if given}

    @property
    def notice(self) -> str:
        places = dict.fromkeys(f"{seat.name} at {seat.server}" for seat in self._seats.values())
        return f"The instruction and text from the pages are sent to {' and '.join(places)}."

    async def aclose(self) -> None:
        for seat in set(self._seats.values()):
            await seat.client.close()

    async def ask(
        self,
        role: Role,
        *,
        rules: str,
        question: str,
        schema: dict[str, Any],
        read: Callable[[Any], _Answer],
        clean: Clean,
    ) -> _Answer:
        """`read` raises `ValueError` for an answer that cannot be used, and the model is told why."""
        seat = self._seats[role]
        messages = [{"role": "system", "content": rules}, {"role": "user", "content": clean(question)}]
        form = {"type": "json_schema", "json_schema": {"name": role, "strict": True, "schema": schema}}
        options = {"temperature": 0, "max_tokens": _FIRST_ANSWER_TOKENS, "response_format": form}
        for _ in range(TRIES):
            text = ""
            try:
                text, whole = await seat.reply(messages, options)
                if whole:
                    return read(_json_in(text))
                fault = "it was cut off"
                # One that was cut off within its JSON is rambling, and would only ramble for longer.
                if not text.lstrip().startswith("{"):
                    options["max_tokens"] = _MOST_ANSWER_TOKENS
            except ValueError as error:
                fault = clean(str(error))
            messages += [
                {"role": "assistant", "content": clean(text)[:_LONGEST_ECHO] or "(nothing)"},
                {"role": "user", "content": f"That answer cannot be used: {fault}. Answer again, in JSON."},
            ]
        raise ModelError(
            f"The {role} {seat.name} gave no usable answer in {TRIES} tries. Of the last: {fault}. "
            "Try a more capable model."
        )
