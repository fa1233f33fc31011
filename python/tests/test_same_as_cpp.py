"""LOCKSTEP_WRITE_REFERENCE is the program that the CMake target write_reference builds."""

import os
import subprocess
from pathlib import Path
from typing import Any

import numpy as np
import pytest
from support import NAMES, assert_same_bits

import lockstep


@pytest.fixture(scope="module")
def reference(tmp_path_factory: pytest.TempPathFactory) -> Path:
    program = os.environ.get("LOCKSTEP_WRITE_REFERENCE")
    if program is None:
        pytest.skip("LOCKSTEP_WRITE_REFERENCE is not set")
    folder = tmp_path_factory.mktemp("reference")
    subprocess.run([program, folder], check=True)
    return folder


@pytest.mark.parametrize(("precision", "code"), [("float", "f"), ("double", "d")])
def test_functions(reference: Path, precision: str, code: str) -> None:
    checked = 0
    for path in reference.glob(f"* {precision}.npy"):
        ufunc = getattr(lockstep, path.name.split()[0])
        *inputs, expected = np.load(path)
        codes = next(types for types in ufunc.types if code in types)[: ufunc.nin]
        with np.errstate(invalid="ignore"):
            typed: list[Any] = [row.astype(kind) for row, kind in zip(inputs, codes, strict=False)]
        assert_same_bits(ufunc(*typed), expected.astype(code))
        checked += 1
    assert len(NAMES) > checked > 55


def test_reductions(reference: Path) -> None:
    x = np.load(reference / "x.npy")
    for layout in (x, np.asfortranarray(x), x[::-1].copy()[::-1], x.astype(">f4")):
        assert_same_bits(lockstep.sum(layout, (2, 0)), np.load(reference / "sum.npy"))
        assert_same_bits(lockstep.mean(layout), np.load(reference / "mean.npy"))
        assert_same_bits(lockstep.cumsum(layout, 1), np.load(reference / "cumsum.npy"))
        assert_same_bits(lockstep.softmax(layout), np.load(reference / "softmax.npy"))
