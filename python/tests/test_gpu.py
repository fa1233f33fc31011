"""GPU arrays give the bits of NumPy arrays. Skipped without a GPU, or without the array library."""

import importlib.util
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pytest
from support import NAMES, REALS, arguments, assert_same_bits, draw

import lockstep
from lockstep._libraries import cuda

if importlib.util.find_spec("lockstep._cuda") is None or cuda().device_count() == 0:
    pytest.skip("no GPU", allow_module_level=True)


@dataclass
class Gpu:
    name: str
    xp: Any
    upload: Callable[[Any], Any]
    download: Callable[[Any], Any]

    def expect(self, result: Any, expected: Any) -> None:
        assert type(result) is type(self.upload(np.ones(1)))
        assert_same_bits(self.download(result), expected)


def open_library(name: str) -> Gpu:
    xp = pytest.importorskip(name)
    if name == "torch":
        return Gpu(name, xp, lambda x: xp.tensor(x, device="cuda"), lambda x: x.cpu().numpy())
    if name == "cupy":
        return Gpu(name, xp, xp.asarray, xp.asnumpy)
    xp.config.update("jax_enable_x64", True)
    return Gpu(name, xp, xp.device_put, np.asarray)


@pytest.fixture(params=["torch", "cupy", "jax"])
def gpu(request: pytest.FixtureRequest) -> Gpu:
    return open_library(request.param)


@pytest.fixture(params=["torch", "cupy"])
def mutable(request: pytest.FixtureRequest) -> Gpu:
    return open_library(request.param)


@pytest.mark.parametrize("dtype", REALS)
def test_every_function(gpu: Gpu, dtype: Any) -> None:
    for name in NAMES:
        ufunc = getattr(lockstep, name)
        inputs = arguments(ufunc, (20_003,), dtype)
        for x in inputs:
            if x.dtype == dtype:
                x[:10_000] = np.frombuffer(
                    np.random.default_rng(1).bytes(10_000 * x.itemsize), dtype
                )
        on_gpu = [gpu.upload(x) for x in inputs]
        gpu.expect(ufunc(*on_gpu), ufunc(*inputs))
        gpu.expect(ufunc(*(x[1::2] for x in on_gpu)), ufunc(*inputs)[1::2])


@pytest.mark.parametrize(
    "call",
    [
        lambda x: lockstep.pow(x[:, :1], x[0]),
        lambda x: lockstep.pow(x, x),
        lambda x: lockstep.pow(x, 2.5),
        lambda x: lockstep.pow(np.float64(2), x),
        lambda x: lockstep.jn(5, x),
        lambda x: lockstep.erf(x.T),
        lambda x: lockstep.erf(x[0, 0]),
        lambda x: lockstep.erf(x[:0]),
        lambda x: lockstep.erf(x > 0),
        lambda x: lockstep.ldexp(x, lockstep.sum(x > 0, 0)),
        lambda x: lockstep.erf(x.reshape(4, 4, 4, 4, 4, 8)[::3, ::3, ::3, ::3, ::3, ::3]),
        lambda x: lockstep.sum(x),
        lambda x: lockstep.sum(x.reshape(8, 8, -1), (0, 2), keepdims=True),
        lambda x: lockstep.mean(x, 0),
        lambda x: lockstep.cumsum(x.T, 1),
        lambda x: lockstep.softmax(x),
    ],
)
def test_calls(gpu: Gpu, call: Callable[[Any], Any]) -> None:
    x = draw((64, 128), np.float32)
    gpu.expect(call(gpu.upload(x)), call(x))


def test_a_long_array_with_an_odd_end(gpu: Gpu) -> None:
    x = draw((1 << 22) + 3, np.float32)
    gpu.expect(lockstep.erf(gpu.upload(x)), lockstep.erf(x))


def test_out_where_and_overlap(mutable: Gpu) -> None:
    def update(x: Any) -> Any:
        assert lockstep.sin(x, out=x) is x
        lockstep.erf(x[:-1], out=x[1:])
        lockstep.exp(x, out=x, where=x > 0)
        return x

    mutable.expect(update(mutable.upload(draw(100_000))), update(draw(100_000)))


def test_runs_on_the_current_stream(mutable: Gpu) -> None:
    x, expected = mutable.upload(np.zeros(1 << 24)), lockstep.log(np.full(1 << 24, 300.0))
    cuda = mutable.xp.cuda
    stream = (
        cuda.stream(cuda.Stream()) if mutable.name == "torch" else cuda.Stream(non_blocking=True)
    )
    mutable.expect(lockstep.sum(x), 0.0)
    lockstep.log(x)
    with stream:
        for _ in range(300):
            x += 1
        mutable.expect(lockstep.log(x), expected)


def test_reversed_strides() -> None:
    gpu, x = open_library("cupy"), draw((2, 3))
    gpu.expect(lockstep.erf(gpu.upload(x)[:, ::-1]), lockstep.erf(x[:, ::-1]))


def test_bad_input_is_named(gpu: Gpu) -> None:
    x = gpu.upload(draw(4))
    with pytest.raises(ValueError, match="different devices: cuda:0 and the CPU"):
        lockstep.pow(x, np.ones(4))
    with pytest.raises(TypeError, match="complex128 is not supported"):
        lockstep.erf(gpu.upload(np.ones(2, complex)))
    with pytest.raises(ValueError, match="read-only" if gpu.name == "jax" else "broadcast"):
        lockstep.erf(x, out=gpu.upload(draw(5)))


def test_torch_views_and_gradients() -> None:
    gpu, x = open_library("torch"), draw(4)
    with pytest.raises(ValueError, match="negated"):
        lockstep.erf(gpu.upload(x * 1j).conj().imag)
    assert_same_bits(lockstep.erf(gpu.xp.tensor(x)).numpy(), lockstep.erf(x))
    with pytest.raises(ValueError, match="requires grad"):
        lockstep.erf(gpu.upload(x).requires_grad_())
    with pytest.raises(ValueError, match="overlaps itself"):
        lockstep.erf(gpu.upload(x), out=gpu.upload(x[:1]).expand(4))
