from typing import Any

import numpy as np
from numpy.typing import NDArray

import lockstep

NAMES = [name for name in lockstep.__all__ if isinstance(getattr(lockstep, name), np.ufunc)]
REALS = [np.float32, np.float64]


def assert_same_bits(actual: Any, expected: Any) -> None:
    actual, expected = np.asarray(actual), np.asarray(expected)
    assert (actual.dtype, actual.shape) == (expected.dtype, expected.shape)
    bits = f"u{actual.itemsize}"
    np.testing.assert_array_equal(actual.view(bits), expected.view(bits))


def draw(shape: int | tuple[int, ...], dtype: Any = np.float64, seed: int = 0) -> NDArray[Any]:
    return np.random.default_rng(seed).normal(0, 3, shape).astype(dtype)


def arguments(ufunc: np.ufunc, shape: tuple[int, ...], dtype: Any) -> list[NDArray[Any]]:
    """Draw an array for each parameter: reals of this dtype, and int32 orders."""
    codes = next(types for types in ufunc.types if "f" in types)[: ufunc.nin]
    return [draw(shape, dtype if code == "f" else np.int32, at) for at, code in enumerate(codes)]
