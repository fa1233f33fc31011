import ast
import pickle
from pathlib import Path
from typing import Any

import numpy as np
import pytest
import scipy.special
from support import NAMES, REALS, arguments, assert_same_bits, draw

import lockstep

LIKE_NUMPY = [
    "abs",
    "square",
    "sign",
    "floor",
    "ceil",
    "trunc",
    "fmin",
    "fmax",
    "minimum",
    "maximum",
]
SPECIAL = [name for name, value in vars(lockstep.special).items() if isinstance(value, np.ufunc)]


@pytest.mark.parametrize("dtype", REALS)
@pytest.mark.parametrize("name", NAMES)
def test_layout_changes_no_bits(name: str, dtype: Any) -> None:
    ufunc = getattr(lockstep, name)
    inputs = arguments(ufunc, (37, 70), dtype)
    whole = ufunc(*inputs)
    assert whole.dtype in (dtype, bool)
    for index in (np.s_[::-1, ::-3], np.s_[:, 5], np.s_[3, 4], np.s_[:0]):
        assert_same_bits(ufunc(*(x[index] for x in inputs)), whole[index])
    assert pickle.loads(pickle.dumps(ufunc)) is ufunc


@pytest.mark.parametrize("name", SPECIAL)
def test_special_means_what_scipy_does(name: str) -> None:
    x = np.linspace(0.05, 0.95, 19)
    inputs = (3, x) if name in ("jn", "yn") else (x,)
    expected = getattr(scipy.special, name)(*inputs)
    np.testing.assert_allclose(getattr(lockstep.special, name)(*inputs), expected, 1e-12, 1e-15)


@pytest.mark.parametrize("name", LIKE_NUMPY)
def test_exact_functions_keep_integers(name: str) -> None:
    for code in "bBhHiIlL":
        inputs = [draw(50, np.int64, seed).astype(code) for seed in range(getattr(np, name).nin)]
        assert_same_bits(getattr(lockstep, name)(*inputs), getattr(np, name)(*inputs))


def test_promotion() -> None:
    single = np.ones(2, np.float32)
    for result in (
        lockstep.pow(single, 2.5),
        lockstep.jn(2, single),
        lockstep.ldexp(single, [1, 2]),
    ):
        assert result.dtype == np.float32
    assert lockstep.exp(np.ones(2, np.int16)).dtype == np.float32
    assert lockstep.exp(np.ones(2, np.float16)).dtype == np.float32
    for result in (
        lockstep.exp(1),
        lockstep.pow(single, np.ones(2)),
        lockstep.jn(2, 1),
        lockstep.jn(2, 1.0),
    ):
        assert result.dtype == np.float64
    assert lockstep.maximum(np.ones(2, np.int8), 2.5).dtype == np.float64
    assert lockstep.ldexp(1.0, np.array([2**40, -(2**40)])).tolist() == [np.inf, 0]


def test_broadcasting_out_and_where() -> None:
    column, row = draw((4, 1)), draw(5)
    expected = np.array([[lockstep.atan2(y, x) for x in row] for y in column[:, 0]])
    out = np.full((4, 5), 7.0)
    assert lockstep.atan2(column, row, out=out, where=row > 0) is out
    assert_same_bits(out, np.where(row > 0, expected, 7))


def test_overlap_reduce_and_accumulate() -> None:
    x = draw(100_000)
    for source, target in ((np.s_[1:], np.s_[:-1]), (np.s_[:-1], np.s_[1:]), (np.s_[:], np.s_[:])):
        y = x.copy()
        lockstep.erf(y[source], out=y[target])
        assert_same_bits(y[target], lockstep.erf(x[source]))
    assert lockstep.maximum.reduce(x) == x.max()
    assert_same_bits(lockstep.maximum.accumulate(x), np.maximum.accumulate(x))


def test_misaligned_and_swapped_input() -> None:
    x = draw(100)
    misaligned = np.frombuffer(b"\0" + x.tobytes(), offset=1)
    assert_same_bits(lockstep.erf(misaligned), lockstep.erf(x))
    assert_same_bits(lockstep.erf(x.astype(">f8")), lockstep.erf(x))
    assert_same_bits(lockstep.sum(misaligned), lockstep.sum(x))


def test_no_floating_point_warnings() -> None:
    with np.errstate(all="raise"):
        assert_same_bits(lockstep.log([-1.0, 0.0]), [np.nan, -np.inf])


def test_bad_input_is_named() -> None:
    for bad in (np.ones(2, complex), np.ones(2, np.longdouble), np.array(["a"]), np.array([None])):
        with pytest.raises(TypeError, match="input types"):
            lockstep.erf(bad)
    with pytest.raises(TypeError, match="input types"):
        lockstep.jn(1.5, 1.0)
    with pytest.raises(ValueError, match="read-only"):
        lockstep.erf(np.ones(2), out=np.broadcast_to(1.0, 2))
    with pytest.raises(ValueError, match="broadcast"):
        lockstep.pow(np.ones(2), np.ones(3))


def test_the_stub_names_every_ufunc() -> None:
    stub = ast.parse(Path(lockstep.__file__).with_name("_core.pyi").read_text()).body
    declared = {ast.unparse(line) for line in stub if "ufunc" in ast.unparse(line)}
    assert declared == {f"{name}: np.ufunc" for name in NAMES}
    exported = next(line for line in stub if isinstance(line, ast.Assign))
    assert set(ast.literal_eval(exported.value)) == set(NAMES)
