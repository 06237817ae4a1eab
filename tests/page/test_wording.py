"""The words by which a page says that it is at work."""

import pytest

from showonce.page.wording import says_busy


@pytest.mark.parametrize(
    ("text", "anywhere", "as_a_name"),
    [
        ("Loading", True, True),
        ("Loading towns…", True, True),
        ("Please wait", True, True),
        ("Processing...", True, True),
        ("Loading bay", True, False),
        ("Processing", False, False),
        ("Loading is done at the rear gate", False, False),
    ],
)
def test_a_sign_of_work_is_told_from_a_name(text, anywhere, as_a_name):
    assert (says_busy(text), says_busy(text, is_name=True)) == (anywhere, as_a_name)
