import pytest

from showonce.values.truth import as_yes_no


@pytest.mark.parametrize("text", ["Yes", " y ", "TRUE", "1", "X", "✓", "✔️", "on", "Ja", "OUI", "Sí", "si"])
def test_words_and_marks_for_yes(text):
    assert as_yes_no(text) is True


@pytest.mark.parametrize("text", ["No", "n", "False", "0", "off", "NEIN", "non", "Não", "☐"])
def test_words_and_marks_for_no(text):
    assert as_yes_no(text) is False


@pytest.mark.parametrize("text", ["", " ", "maybe", "2", "NA", "yes please", "✗"])
def test_anything_else_is_neither(text):
    assert as_yes_no(text) is None
