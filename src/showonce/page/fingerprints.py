"""Taking the fingerprint of an element."""

from __future__ import annotations

from collections.abc import Callable
from urllib.parse import parse_qsl, unquote_plus

from rapidfuzz import fuzz, process

from showonce.page import traits
from showonce.page.relabelling import action, spelling
from showonce.page.snapshot import Node
from showonce.program.fingerprint import Fingerprint

WITHHELD = "-"
"""Stands for a neighbour whose words are private."""

# Enough for the look-alikes of a large form, while their marks still fit on one line.
_MOST_OTHERS = 12
_LOOKS_ALIKE = 70
# In a long list every row has a twin, and the nearest ones are those that slide into its place.
_MOST_TWINS = 8


def take_fingerprint(node: Node, *, private: Callable[[str], bool] = lambda text: False) -> Fingerprint:
    """Note what `heal` needs to find this element again, without any text for which `private` is true."""
    withheld = bool(traits.full_words(node)) and private(traits.full_words(node))
    words = "" if withheld else traits.words_of(node)
    peers = _peers(node)
    attrs = _public_attrs(node, peers, private)
    if attrs.get("hint") in (words, node.value):
        attrs.pop("hint", None)
    if withheld:
        # The address of a link that is named after a record belongs to that record too.
        attrs.pop("href", None)
    under = traits.section_of(node)
    under = "" if under and private(under) else under[: traits.LONGEST_SECTION].strip()
    before, after = (
        [WITHHELD if private(text) else traits.mark(text) for text in side]
        for side in traits.neighbours_of(node)
    )
    own = spelling(words)
    twins = [peer for peer, text in peers.items() if own and spelling(text) == own and _rivals(node, peer)]
    others = [traits.mark(text) for text in _look_alikes(node, words, peers) if not private(text)]
    return Fingerprint(
        tag=node.tag,
        kind=traits.kind_of(node),
        words=words,
        private=withheld,
        attrs=attrs,
        under=under,
        near=" ".join([*reversed(before), "|", *after]) if before or after else "",
        others=" ".join([mark for mark in others if mark not in before + after][:_MOST_OTHERS]),
        twins=len(twins),
        apart=" ".join(_telling_traits(node, twins[:_MOST_TWINS])) if twins else "",
        path=traits.path_of(node),
        box=" ".join(map(str, node.box or ())),
    )


def _peers(node: Node) -> dict[Node, str]:
    """The other elements of its sort with their words, nearest first."""
    control = traits.is_control(node)
    found = [
        other
        for other in node.document.nodes
        if (other.name is not None or (not control and other.tag == node.tag and other.lead.strip()))
        and not node.holds(other)
        and not other.holds(node)
    ]
    found.sort(key=lambda other: abs(other.index - node.index))
    return {other: other.own_text if other.name is None else other.name for other in found}


def _rivals(node: Node, twin: Node) -> bool:
    """Whether taking one for the other would matter: two links to one address do the same thing."""
    if (traits.kind_of(node) in traits.PRESSED) != (traits.kind_of(twin) in traits.PRESSED):
        return False
    if traits.is_control(node) and not traits.is_control(twin):
        return False
    link = traits.link_of(node)
    return (twin.visible or not node.visible) and not (link and link == traits.link_of(twin))


def _public_attrs(node: Node, peers: dict[Node, str], private: Callable[[str], bool]) -> dict[str, str]:
    attrs = {key: text for key, text in traits.attrs_of(node).items() if not private(text)}
    for key, written in (("id", ("id",)), ("name", ("name",)), ("test", traits.TEST_IDS)):
        # The buttons of a radio group share a name, so it identifies none of them.
        if key in attrs and any(peer.attrs.get(name) == attrs[key] for name in written for peer in peers):
            del attrs[key]
    if "href" in attrs:
        path, _, query = node.attrs["href"].partition("?")
        pieces = [node.attrs["href"], *map(unquote_plus, path.split("/")), *dict(parse_qsl(query)).values()]
        if any(private(piece) for piece in pieces if piece):
            del attrs["href"]
    return attrs


def _look_alikes(node: Node, words: str, peers: dict[Node, str]) -> list[str]:
    """The words of the peers that could pass for it once it is gone, likeliest first."""
    href, verb = node.attrs.get("href"), action(words)
    labels = [text for peer, text in peers.items() if text and peer.role != "img"]
    same_address = [
        text for peer, text in peers.items() if href and len(href) > 1 and peer.attrs.get("href") == href
    ]
    same_action = [text for text in labels if verb and action(text) == verb]
    alike = process.extract(
        words,
        labels,
        scorer=fuzz.token_set_ratio,
        processor=str.lower,
        score_cutoff=_LOOKS_ALIKE,
        limit=_MOST_OTHERS,
    )
    same_role = [text for peer, text in peers.items() if peer.role == node.role][: traits.NEIGHBOURS]
    found = [*same_address, *same_role, *same_action, *(text for text, _, _ in alike)]
    return list(
        {spelling(text): text for text in found if spelling(text) not in ("", spelling(words))}.values()
    )


def _telling_traits(node: Node, twins: list[Node]) -> list[str]:
    def read(one: Node) -> dict[str, object]:
        before, after = traits.neighbours_of(one)
        keys = {key: text for key, text in traits.attrs_of(one).items() if key != "type"}
        return {**keys, "under": traits.section_of(one), "before": before[:1], "after": after[:1]}

    theirs = [read(twin) for twin in twins]
    return [key for key, own in read(node).items() if own and all(other.get(key) != own for other in theirs)]
