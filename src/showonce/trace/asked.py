"""The question of which a demonstration answers one instance."""

from dataclasses import dataclass, field


@dataclass
class Asked:
    wording: str
    """With each parameter in braces."""
    example: dict[str, str]
    when: str | None = None
    """In a refinement, the parameter whose value this demonstration is for."""
    refines: bool = False
    values: dict[str, list[str]] = field(default_factory=dict)
    """The lists of values that the teacher chose or wrote."""
    chosen: dict[str, str] = field(default_factory=dict)
    """The rule that the teacher preferred, by the key of each decision."""
