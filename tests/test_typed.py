import math

import pytest
from hypothesis import given
from hypothesis import strategies as st
from spellings import ASKED_BACK, READ

from helpers import InputError
from helpers.typed import read_number


@pytest.mark.parametrize(("typed", "unit", "value"), READ)
def test_reads_what_people_type(typed, unit, value):
    assert read_number(typed, unit) == pytest.approx(value)


@pytest.mark.parametrize(("typed", "unit", "words"), ASKED_BACK)
def test_asks_back_rather_than_guess(typed, unit, words):
    with pytest.raises(InputError, match=words):
        read_number(typed, unit)


@given(st.integers(-(10**12), 10**12))
def test_any_amount_in_digits_or_in_korean_units(won):
    sign, (eok, rest) = "-" * (won < 0), divmod(abs(won), 10**8)
    assert read_number(f"{won:,}원", "원") == won
    assert read_number(f"{sign}{eok:,}억 {rest // 10**4}만 {rest % 10**4}원", "원") == won


@given(st.text("019.,%+-*/()^√만천억 원=e") | st.text(), st.sampled_from(["비율", "%p", "원", ""]))
def test_any_text_gives_a_number_or_a_message(typed, unit):
    try:
        assert math.isfinite(read_number(typed, unit))
    except InputError as error:
        assert str(error).endswith((".", "?"))
