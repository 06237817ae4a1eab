"""What pre-training shows a model."""

from collections import Counter
from random import Random
from statistics import fmean

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from showonce.train.denoising import NOISE, corrupt
from showonce.train.pretraining import Windows

SENTINELS = range(-1, -5000, -1)


def rebuilt(source, target, sentinels):
    spans = {}
    for token in target:
        if token in sentinels:
            assert token not in spans
            spans[token] = span = []
        else:
            span.append(token)
    assert list(spans) == [token for token in source if token in sentinels] == list(sentinels[: len(spans)])
    assert all(spans.values())
    return [one for token in source for one in spans.get(token, [token])]


@settings(derandomize=True, deadline=None, database=None, max_examples=300)
@given(st.integers(1, 40) | st.integers(1, 16384), st.sampled_from([1, 3, 8, 64, 10_000]), st.integers())
def test_an_input_and_its_target_rebuild_the_original(length, mean_span, seed):
    tokens = Random(seed).choices(range(50), k=length)
    source, target = corrupt(tokens, mean_span=mean_span, sentinels=SENTINELS, random=Random(seed))
    assert rebuilt(source, target, SENTINELS) == tokens
    assert len(source) <= length


@pytest.mark.parametrize("mean_span", [8, 64])
@pytest.mark.parametrize("window", [4096, 16384])
def test_spans_have_their_mean_length_and_hide_their_share(window, mean_span):
    _, target = corrupt(range(window), mean_span=mean_span, sentinels=SENTINELS, random=Random(0))
    hidden = sum(token >= 0 for token in target)
    assert hidden / window == pytest.approx(NOISE, abs=0.001)
    assert hidden / (len(target) - hidden) == pytest.approx(mean_span, rel=0.05)


def test_a_single_span_may_lie_anywhere():
    targets = (
        corrupt(range(200), mean_span=64, sentinels=SENTINELS, random=Random(n))[1] for n in range(400)
    )
    assert fmean(target[1] for target in targets) == pytest.approx(85, abs=10)


def windows_of(lengths, length, seed=0):
    return Windows(
        [3 * count for count in lengths],
        lambda index: [(index, place) for place in range(lengths[index])],
        length=length,
        seed=seed,
    )


def test_an_epoch_of_full_windows_covers_short_and_long_examples():
    lengths = [*Random(0).choices(range(1, 60), k=300), 3000]
    windows = windows_of(lengths, 128)
    epoch = [windows[number] for number in range(windows.in_epoch)]
    assert {len(window) for window in epoch} == {128}
    seen = Counter(token for window in epoch for token in window)
    assert len(seen) > 0.98 * sum(lengths)
    assert seen.total() < 1.02 * sum(lengths)
    assert (
        windows[windows.in_epoch] != epoch[0] == windows_of(lengths, 128)[0] != windows_of(lengths, 128, 1)[0]
    )


def test_a_small_corpus_is_not_repeated_within_a_window():
    window = windows_of([5, 9, 2], 4096)[7]
    assert len(window) == len(set(window)) == 16
