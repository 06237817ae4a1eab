"""The scene in which a person asks their question for other values."""

from collections.abc import Callable

from showonce.api.demonstration import Demonstration
from showonce.api.guided.trials import try_out, with_other_rules
from showonce.api.macros import Reply
from showonce.api.programs import Program
from showonce.errors import BadInput
from showonce.panel import view
from showonce.panel.scene import Json, Scene, turn
from showonce.panel.sentences import choose_rule, rules, sentence


class Trying(Scene):
    name = "trying"

    def __init__(
        self, demo: Demonstration, program: Program, keep: Callable[[Program], None], secrets: dict[str, str]
    ) -> None:
        """`demo` is the finished demonstration whose rules can still be changed."""
        super().__init__()
        assert demo.trace.question is not None
        self.values = dict(demo.trace.question.example)
        self.refining = ""
        """The parameter for whose value the person wants to show a case of its own."""
        self._demo = demo
        self._program = program
        self._keep = keep
        self._secrets = secrets
        self._rules = rules(demo.learned())
        self._reply: Reply | None = None
        self.commands = {
            "ask": self._ask,
            "rule": self._choose,
            "refine": self._refine,
            "close": self.over.set,
        }

    def secrets(self) -> set[str]:
        return set(self._secrets.values())

    def _take(self, values: dict[str, str]) -> None:
        if empty := [name for name, value in values.items() if not value.strip()]:
            raise BadInput(f"Give a value for {empty[0]}.")
        self.values = {name: value.strip() for name, value in values.items()}

    async def _ask(self, values: dict[str, str]) -> None:
        self._reply = None
        self._take(values)
        self._reply = await try_out(self._demo.page, self._program, self.values, self._secrets)

    async def _choose(self, key: str, option: str) -> None:
        choose_rule(self._demo, key, option)
        self._program = with_other_rules(self._demo, self._program)
        self._keep(self._program)
        self._rules = rules(self._demo.learned())
        self.notice = "The program is saved with that rule."
        if self._reply:
            await self._ask(self.values)

    def _refine(self, values: dict[str, str], name: str) -> None:
        self._take(values)
        self.refining = name
        self.over.set()

    def state(self) -> Json:
        question, reply = self._program.definition.question, self._reply
        assert question is not None
        return {
            "stages": view.stages(view.QUESTION_STAGES, 2),
            "turn": turn("The program is saved. Try it with other values."),
            "sentence": sentence(question.asks, self.values),
            "parameters": [
                {"name": name, "values": one.values, "value": self.values.get(name, one.example)}
                for name, one in question.parameters.items()
            ],
            "reply": reply
            and {
                "text": reply.text,
                "problem": reply.problem,
                "unsure": reply.unsure,
                "notes": [
                    *(
                        f"{name} was read as {read}."
                        for name, read in reply.readings.items()
                        if read != self.values.get(name)
                    ),
                    *reply.notes,
                ],
            },
            "rules": self._rules,
            "program": self._program.explain(),
        }
