"""One target for the elements that several demonstrations used for the same step."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile

from showonce.learn.aiming import Aim, Aimer
from showonce.learn.instructed.model import Demo, Role, Said
from showonce.page.describing import stable_attributes, stable_classes
from showonce.page.finding import Query, find
from showonce.page.groups import group_name, group_of
from showonce.page.sections import is_field, shape
from showonce.page.seeking import are_interchangeable, is_built_like, record_kind
from showonce.page.snapshot import Node
from showonce.program.targets import Target
from showonce.program.template import Slot, literal
from showonce.values.text import fold

Example = tuple[Demo, Said, Aimer]
ANYTHING = "*"
_LARGEST_CAPTIONED = 4
"""In nodes."""


class PlainAimer(Aimer):
    """The sentence has said which elements it names, so no other is taken for a cell's."""

    def named_by(self, node: Node) -> None:
        return None


def _built(node: Node) -> Target:
    place = {"framed": node.document.frame is not None, "shadow": node.in_shadow}
    return Target(role=node.role, tag=node.tag, classes=stable_classes(node)[:1], **place)


def in_its_list(node: Node) -> Target:
    """What finds the element and those like it, whatever their words."""
    look = _built(node).model_copy(update={"pattern": ANYTHING})
    lists = (o for o in node.ancestors() if sum(is_built_like(one, look) for one in o.subtree()) > 1)
    for outer in lists:
        attributes = stable_attributes(outer, lambda text: False)
        if attributes or stable_classes(outer) or outer.tag in ("ul", "ol", "tbody"):
            holder = Target(
                role=outer.role, tag=outer.tag, attributes=attributes, classes=stable_classes(outer)[:1]
            )
            return look.model_copy(update={"parts": {"list": holder}})
    return look


def title_of(node: Node) -> str:
    """A name for an element whose own words will not do."""
    names = (node.attrs.get("name"), *stable_classes(node)[-1:], node.attrs.get("id"), node.role, node.tag)
    name = next(name for name in names if (name and not re.search(r"\d|^ui-", name)) or name == node.tag)
    return re.sub(r"[\W_]+", " ", name).strip() or "element"


def is_label(demo: Demo, words: str) -> bool:
    """Not so for a text that repeats the sentence, or one of its values among other words."""
    values = (fold(one.text) for one in demo.mentions() if one.kind == "name")
    holds_one = any(len(value) > 2 and f" {value} " in f" {fold(words)} " != f" {value} " for value in values)
    return bool(words) and not demo.is_echo(words) and not holds_one


def caption_of(icon: Node) -> str:
    """The word that stands with an icon in one small control."""
    outer = icon.parent
    is_small = outer is not None and outer.clickable and outer.end - outer.index <= _LARGEST_CAPTIONED
    return outer.text if outer and is_small and not icon.words and len(outer.text.split()) <= 3 else ""


def _distinct(looks: Sequence[Target]) -> list[Target]:
    return [look for at, look in enumerate(looks) if look not in looks[:at]]


def _shared_pattern(texts: Sequence[str]) -> str | None:
    """Their numbers as `*`, or else the longest word that all have."""
    if len(numbered := {re.sub(r"\d[\d,.]*", ANYTHING, text) for text in texts}) == 1:
        return numbered.pop()
    columns = zip(*(text.split() for text in texts), strict=False)
    start = " ".join(words[0] for words in takewhile(lambda words: len(set(words)) == 1, columns))
    shared = set.intersection(*(set(re.findall(r"[^\W\d]{3,}", text)) for text in texts))
    return f"{start} *" if " " in start else f"*{max(sorted(shared), key=len)}*" if shared else None


@dataclass
class _Step:
    examples: Sequence[Example]

    @property
    def moves(self) -> list[Said]:
        return [move for _, move, _ in self.examples]

    def slot(self, role: Role) -> str | None:
        mention = self.moves[0].sure.get(role)
        return str(Slot(mention.name)) if mention else None

    def _record(self) -> dict[str, object]:
        move = self.moves[0]
        if not (move.record and move.key and "key" in move.sure):
            return {}
        return {"record": record_kind(move.record), "parts": {"key": _built(move.key)}}

    def _search(self, target: Target) -> Target:
        opened = next((move.opened for move in self.moves if move.opened), None)
        parts = {**target.parts, **({"reveal": _built(opened)} if opened else {})}
        return target.model_copy(update={"parts": parts, "paged": any(move.paged for move in self.moves)})

    def sought(self, words: str) -> Aim:
        first, *also = _distinct([_built(move.element) for move in self.moves])
        ways = [move.goes_by for move in self.moves]
        changes = {"sought": True, "also": also, "goes_by": "words" if "words" in ways else ways[0]}
        target = first.model_copy(
            update=changes | self._record() | {"any": any(m.takes_any for m in self.moves)}
        )
        # Where a job ends by opening something, nothing rests on which of two namesakes that is.
        only_opens = all(
            move is demo.moves[-1] and move.goes_by == "words" and not (move.last.writes or move.record)
            for demo, move, _ in self.examples
        )
        target = target.model_copy(update={"any": target.any or only_opens})
        for move in self.moves:
            key = move.sure["key"].text if "key" in move.sure else None
            found = find(move.snapshot, Query("click", move.mentions["words"].text, key, target))
            # The teacher had several to choose from, and nothing in the sentence said which.
            if len(found) > 1 and not (move.takes_all or "take" in move.sure or are_interchangeable(found)):
                target = target.model_copy(
                    update={"any": target.any or (not move.last.writes and found[0] is move.element)}
                )
        return Aim(words, self.slot("key"), self._search(target))

    def counted(self) -> Aim:
        node = self.moves[0].element
        return Aim(literal(title_of(node)), None, self._search(in_its_list(node)))

    def in_record(self) -> Aim:
        node = self.moves[0].element
        key = self.moves[0].sure["key"].text
        words = re.sub(rf"{re.escape(key)}|\d[\d,.]*", ANYTHING, node.words)
        is_data = "@" in words or len({move.element.words for move in self.moves}) > 1 or words != node.words
        words = ANYTHING if is_data and stable_classes(node) and node.role != "button" else words
        look = _built(node).model_copy(update={"pattern": words, **self._record()})
        if node.role and words.strip(ANYTHING):
            look = look.model_copy(update={"classes": []})
        return Aim(
            literal(words.strip(ANYTHING + " ") or title_of(node)), self.slot("key"), self._search(look)
        )

    def group(self, plain: Aim) -> Aim:
        """Boxes are looked for in the whole form, since a sentence does not keep to its groups."""
        demo, move, _ = self.examples[0]
        names = {group_name(group_of(one.element)) for one in self.moves}
        named = len(names) == 1 and is_label(demo, names.pop())
        words = plain.words if named else "Options"
        anywhere = move.widget == "boxes" or not (named or plain.target.attributes)
        return Aim(words, None, plain.target.model_copy(update={"sought": anywhere}))

    def _finds_each(self, look: Target) -> bool:
        return all(find(move.snapshot, Query("", "", None, look)) == [move.element] for move in self.moves)

    def _wordless_looks(self) -> Iterator[Target]:
        _, move, aimer = self.examples[0]
        look = _built(move.element).model_copy(update={"pattern": ANYTHING})
        if attributes := stable_attributes(move.element, aimer.private):
            yield look.model_copy(update={"attributes": attributes, "twins": 1, "classes": []})
        yield look

    def fixed(self, plains: Sequence[Aim]) -> Aim:
        """By its words if they stay; else by what they share, by its markup, or by each look in turn."""
        node, texts = self.moves[0].element, [move.element.words for move in self.moves]
        echoes = any(
            move.element.words and not is_label(demo, move.element.words) for demo, move, _ in self.examples
        )
        is_steady = len(set(texts)) == 1 and not echoes
        numbered = bool(re.search(r"\d", texts[0])) and not is_field(node)
        shared = None if echoes or not all(texts) or (is_steady and not numbered) else _shared_pattern(texts)
        by_pattern = _built(node).model_copy(update={"pattern": shared, "classes": []})
        if (caption := caption_of(node)) and node.parent and plains[0].target.twins:
            icon = _built(node).model_copy(update={"pattern": "", "record": shape(node.parent)})
            return Aim(literal(title_of(node)), literal(caption), icon)
        if is_steady and not texts[0]:
            plains = [one._replace(words=literal(title_of(node))) for one in plains]
        if is_steady:
            also = [by_pattern] if shared and self._finds_each(by_pattern) else []
            others = [one.target.model_copy(update={"name": texts[0], "fingerprint": None}) for one in plains]
            also += [one for one in _distinct(others) if one.tag != node.tag]
            return plains[0]._replace(target=plains[0].target.model_copy(update={"also": also}))
        if shared and self._finds_each(by_pattern):
            return Aim(literal(shared.strip("* #") or title_of(node)), None, by_pattern)
        wordless = next(filter(self._finds_each, self._wordless_looks()), None)
        if wordless and (echoes or not all(texts) or wordless.attributes):
            return Aim(literal(title_of(node)), None, wordless)
        looks = [
            _built(move.element).model_copy(update={"pattern": text, "classes": []})
            for move, text in zip(self.moves, texts, strict=True)
        ]
        if not is_field(node):
            # Words and builds that were each seen may come in any pairing.
            builds = [(look.role, look.tag) for look in looks]
            looks += [
                one.model_copy(update={"role": role, "tag": tag})
                for one in list(looks)
                for role, tag in builds
            ]
            looks += [
                Target(role="button", tag=one.tag, pattern=ANYTHING) for one in looks if one.role == "button"
            ]
        return plains[0]._replace(target=plains[0].target.model_copy(update={"also": _distinct(looks)}))


def decide_aim(examples: Sequence[Example]) -> None:
    """Give the moves, which are one step in several demonstrations, the same target."""
    step = _Step(examples)
    first = step.moves[0]
    if (
        first.node is None
        or first.verb == "pick"
        or first.superlative
        or (first.verb not in ("click", "check") and "key" in first.sure)
    ):
        return
    if words := step.slot("words"):
        aim = step.sought(words)
    elif "nth" in first.sure:
        aim = step.counted()
    elif "key" in first.sure:
        aim = step.in_record()
    else:
        plains = [aimer.aim(move, by_record=False) for _, move, aimer in examples]
        is_group = first.widget in ("radios", "boxes")
        by_label = plains[0].target.labelled and is_label(examples[0][0], plains[0].words)
        aim = step.group(plains[0]) if is_group else plains[0] if by_label else step.fixed(plains)
    fits = next((move.fits for move in step.moves if move.fits != "exactly"), "exactly")
    listed = any(one.kind == "list" for move in step.moves for one in move.sure.values())
    for move in step.moves:
        move.aim = aim._replace(target=aim.target.model_copy(update={"fits": fits, "listed": listed}))
        if "words" in move.sure or move.record:
            move.parts.pop("hover", None)
