from typing import Any

import numpy as np
import pytest
import scipy.special
from support import assert_same_bits, draw

import lockstep


@pytest.mark.parametrize("keepdims", [False, True])
@pytest.mark.parametrize("axis", [None, 0, -1, (), (1, 2), (3, 0), (0, 2)])
@pytest.mark.parametrize("code", "?bBiLd")
def test_axes_and_types_are_numpys(code: str, axis: Any, keepdims: bool) -> None:
    x = np.abs(draw((2, 3, 4, 5), np.int64)).astype(code)
    assert_same_bits(lockstep.sum(x, axis, keepdims=keepdims), x.sum(axis, keepdims=keepdims))
    assert_same_bits(lockstep.mean(x, axis, keepdims=keepdims), x.mean(axis, keepdims=keepdims))


def test_cumsum_and_softmax() -> None:
    x = draw((5, 300))
    assert_same_bits(lockstep.cumsum(x, 1)[:, 122], lockstep.sum(x[:, :123], 1))
    assert_same_bits(lockstep.cumsum([[1, 2], [3, 4]]), [1, 3, 6, 10])
    np.testing.assert_allclose(lockstep.softmax(x, 0), scipy.special.softmax(x, 0), 1e-14)


def test_float32_sums_do_not_stall() -> None:
    assert lockstep.sum(np.broadcast_to(np.float32(1), (20_000_000, 2)), 0).tolist() == [2e7, 2e7]


def test_empty_and_rank_zero() -> None:
    assert_same_bits(lockstep.sum(np.zeros(0)), 0.0)
    assert_same_bits(lockstep.mean(np.zeros((0, 2)), 0), [np.nan, np.nan])
    assert lockstep.softmax(np.zeros((0, 2))).shape == (0, 2)
    assert isinstance(lockstep.sum(2.5), np.float64)


def test_bad_input_is_named() -> None:
    for bad in (np.ones(2, complex), np.ones(2, np.longdouble), np.array(["a"])):
        with pytest.raises(TypeError, match="dtype .* is not supported"):
            lockstep.sum(bad)
    with pytest.raises(TypeError, match="mask"):
        lockstep.sum(np.ma.masked_less([1, 2], 2))
    with pytest.raises(np.exceptions.AxisError, match="axis 1 is out of bounds"):
        lockstep.softmax(np.ones(2), 1)
    with pytest.raises(ValueError, match="repeated axis"):
        lockstep.sum(np.ones((2, 2)), (0, -2))
