"""Learning from demonstrations that each carry out a sentence."""

from showonce.learn.instructed.learning import learn_instructions, to_teach

__all__ = ["learn_instructions", "to_teach"]
