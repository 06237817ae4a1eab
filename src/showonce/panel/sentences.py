"""Demonstrations whose inputs are the words of a question or an instruction."""

import re
from collections.abc import Callable, Mapping

from showonce.api.demonstration import Demonstration
from showonce.api.programs import Program
from showonce.learn.learning import Learned
from showonce.learn.loops.model import loops_in
from showonce.learn.questions import decisions
from showonce.panel import view
from showonce.panel.scene import Json
from showonce.panel.showing import Showing
from showonce.program.template import parse

_RULE_TITLES = {"record": "Which record", "field": "Which value", "total": "What to give"}


def sentence(wording: str, values: Mapping[str, str]) -> list[str | Json]:
    parts = parse(wording)
    return [
        one if isinstance(one, str) else {"name": one.name, "value": values.get(one.name, "")}
        for one in parts
    ]


def rules(learned: Learned) -> list[Json]:
    return [
        {"key": one.key, "title": _RULE_TITLES[one.about], "options": one.options, "current": one.current}
        for one in decisions(learned)
    ]


def choose_rule(demo: Demonstration, key: str, option: str) -> None:
    assert demo.trace.question is not None
    demo.trace.question.chosen[key] = option


class ShowingAnswer(Showing):
    def __init__(self, demo: Demonstration, keep: Callable[[Program], None], *, detour: bool = False) -> None:
        super().__init__(demo, keep, detour=detour)
        self.commands["rule"] = lambda key, option: choose_rule(demo, key, option)

    def _task(self) -> str:
        if self.learned.program and self.learned.program.picks():
            return "Check the rules below, then press Finish."
        return "Find the answer in the page. Press Point at it, and click the answer."

    def _onward(self) -> str:
        return "Save and try it"

    def state(self) -> Json:
        question = self._demo.trace.question
        assert question is not None
        known = self._demo.base.definition.picks() if self._demo.base else []
        return super().state() | {
            "stages": view.stages(view.QUESTION_STAGES, 1),
            "title": f"A case of its own: {question.when}" if question.when else "Question to answer",
            "sentence": sentence(question.wording, question.example),
            "table": {"records": [], "count": 0},
            "has_list": any(loops_in(self.learned.lessons[-1].parts)),
            "pick_name": next(iter(known), "Answer"),
            "rules": rules(self.learned),
        }


class ShowingInstruction(Showing):
    def _task(self) -> str:
        return "Carry out this instruction in the page, then press Finish."

    def state(self) -> Json:
        values = self.learned.lessons[-1].inputs.values
        used = self.learned.program.needed_columns() if self.learned.program else []
        names = {values[name]: name for name in used if values.get(name)}
        found = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
        text = self._demo.trace.instruction or ""
        parts = re.split(rf"(?<!\w)({found})(?!\w)", text) if found else [text]
        return super().state() | {
            "title": "Instruction",
            "sentence": [{"name": names[one], "value": one} if one in names else one for one in parts],
        }
