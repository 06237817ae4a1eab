"""Rules from one demonstration, after ParamMacros: why this record, and why this field of it."""

from showonce.learn.questions.folding import fold_by_rules
from showonce.learn.questions.reasoning import Decision, decisions, question_of, unused_parameters
from showonce.learn.questions.refining import refine
from showonce.learn.questions.wording import asked
from showonce.learn.questions.work import question_steps

__all__ = [
    "Decision",
    "asked",
    "decisions",
    "fold_by_rules",
    "question_of",
    "question_steps",
    "refine",
    "unused_parameters",
]
