"""Other libraries' containers come back as they went in, with Lockstep's bits."""

from typing import Any

import array_api_strict
import dask.array
import distributed
import numpy as np
import pandas as pd
import pytest
import xarray as xr
from support import NAMES, arguments, assert_same_bits, draw

import lockstep

# These libraries' annotations say nothing that the tests could be checked against.
lazy: Any = dask.array
cluster: Any = distributed
strict: Any = array_api_strict


@pytest.mark.parametrize("name", NAMES)
def test_pandas_and_xarray(name: str) -> None:
    ufunc = getattr(lockstep, name)
    inputs = arguments(ufunc, (500,), np.float32)
    for container in (pd.Series, pd.DataFrame, xr.DataArray):
        result = ufunc(*map(container, inputs))
        assert isinstance(result, container)
        assert_same_bits(np.ravel(result), ufunc(*inputs))


def test_dask_on_a_cluster_of_processes() -> None:
    x = draw((400, 300))
    chunks = lazy.from_array(x, chunks=100)
    result = lockstep.pow(lockstep.special.ndtr(chunks), chunks[0])
    assert isinstance(result, lazy.Array)
    options = {
        "n_workers": 2,
        "processes": True,
        "host": "127.0.0.1",
        "dashboard_address": "127.0.0.1:0",
    }
    with cluster.LocalCluster(**options) as workers, cluster.Client(workers):
        assert_same_bits(result.compute(), lockstep.pow(lockstep.normcdf(x), x[0]))


def test_dlpack_arrays_with_reversed_strides() -> None:
    x = draw((2, 3))[:, ::-1]
    given = strict.asarray(x)
    for function in (lockstep.erf, lockstep.sum, lockstep.softmax):
        result = function(given)
        assert type(result) is type(given)
        assert_same_bits(np.from_dlpack(result), function(x))
    out = np.zeros((2, 3))
    lockstep.erf(given, out=strict.asarray(out))
    assert_same_bits(out, lockstep.erf(x))
    with pytest.raises(TypeError, match="complex128 is not supported"):
        lockstep.erf(strict.asarray([1j]))


def test_devices_are_named() -> None:
    class Elsewhere:
        __dlpack__ = None

        def __init__(self, device: tuple[int, int]) -> None:
            self.device = device

        def __dlpack_device__(self) -> tuple[int, int]:
            return self.device

        def __array_namespace__(self) -> Any:
            return strict

    with pytest.raises(ValueError, match="different devices: cuda:0 and the CPU"):
        lockstep.pow(Elsewhere((2, 0)), np.ones(2))
    with pytest.raises(ValueError, match="different devices: cuda:0 and cuda:1"):
        lockstep.erf(Elsewhere((2, 0)), out=(Elsewhere((2, 1)),))
    with pytest.raises(TypeError, match="DLPack type 8"):
        lockstep.erf(Elsewhere((8, 0)))
