"""Calls of the ufuncs on the arrays of PyTorch, CuPy, JAX and other libraries."""

import functools
from collections.abc import Sequence
from typing import Any

import numpy as np

from lockstep._libraries import CPU, DType, Library, cuda, device_of, library_of

_ORDERS = np.iinfo(np.int32)
_NUMBERS = (int, float, np.generic)


def call_ufunc(ufunc: np.ufunc, *arguments: Any, **options: Any) -> Any:
    """Stand in for the ufunc's own call. NotImplemented leaves the call to NumPy."""
    inputs = arguments[: ufunc.nin]
    outputs = (*arguments[ufunc.nin :], *_as_tuple(options.pop("out", ())))
    if len(inputs) != ufunc.nin or len(outputs) > 1:
        return NotImplemented
    out = outputs[0] if outputs else None
    where = options.pop("where", True)
    name = ufunc.__name__.removeprefix("lockstep_")
    arrays = [x for x in (*inputs, out, where) if x is not None and not isinstance(x, _NUMBERS)]
    like = next((array for array in arrays if library_of(array)), None)
    library = library_of(like)
    if library is None:
        return NotImplemented
    if (keeper := library_of(out)) and not keeper.mutable:
        raise ValueError(f"{name}: out is read-only, as every {type(out).__name__} is")
    if _common_device(name, arrays) == CPU:
        result = ufunc(
            *map(_to_numpy, inputs), out=_to_numpy(out), where=_to_numpy(where), **options
        )
        return library.xp.from_dlpack(np.asarray(result)) if out is None else out
    if options:
        raise TypeError(f"{name}: GPU arrays take only out= and where=, not {', '.join(options)}")
    if any(library_of(array) is not library for array in arrays):
        raise TypeError(
            f"{name}: the GPU arrays are of different libraries, with different streams"
        )
    return _call_on_gpu(ufunc, name, library, like, inputs, out, where)


def _as_tuple(value: Any) -> tuple[Any, ...]:
    return value if isinstance(value, tuple) else (value,)


def _common_device(name: str, arrays: Sequence[Any]) -> str:
    devices = {device_of(array) if library_of(array) else CPU for array in arrays}
    if len(devices) > 1:
        raise ValueError(
            f"{name}: the arrays are on different devices: {' and '.join(sorted(devices))}"
        )
    return devices.pop()


def _to_numpy(value: Any) -> Any:
    library = library_of(value)
    if library is None:
        return value
    library.dtype(value)
    return library.to_numpy(value)


def _call_on_gpu(
    ufunc: np.ufunc,
    name: str,
    library: Library,
    like: Any,
    inputs: Sequence[Any],
    out: Any,
    where: Any,
) -> Any:
    *dtypes, result_dtype = _resolve(ufunc, *[_kind_of(library, value) for value in inputs])
    operands = [_convert(library, like, *pair) for pair in zip(inputs, dtypes, strict=True)]

    def compute_into(target: Any) -> bool:
        capsules = [library.export(operand) for operand in operands]
        done: bool = cuda().apply(name, capsules, library.export(target), library.stream(like))
        library.finish(like)
        return done

    if out is not None:
        if not np.can_cast(result_dtype, library.dtype(out), "same_kind"):
            raise TypeError(f"{name}: out has dtype {out.dtype}, which cannot hold {result_dtype}")
        if where is True and library.dtype(out) == result_dtype and compute_into(out):
            return out
    if all(operand.shape in ((), like.shape) for operand in operands) and out is None:
        # The same order in memory keeps a transposed array on the streaming kernel.
        result = library.empty_like(like, result_dtype)
    else:
        shape = np.broadcast_shapes(*(x.shape for x in operands)) if out is None else out.shape
        result = library.empty(shape, result_dtype, like)
    compute_into(result)
    if out is None:
        return result
    if not isinstance(where, _NUMBERS):
        out[...] = library.xp.where(where, result, out)
    elif where:
        out[...] = result
    return out


def _kind_of(library: Library, value: Any) -> DType | type:
    """Python's own numbers stay weak: they take the arrays' type."""
    if type(value) in (int, float):
        return type(value)
    return np.result_type(value) if isinstance(value, _NUMBERS) else library.dtype(value)


@functools.lru_cache(maxsize=None, typed=True)
def _resolve(ufunc: np.ufunc, *kinds: DType | type) -> tuple[DType, ...]:
    """Pick the loop that NumPy would. On a GPU, an order or an exponent is an int32."""
    *inputs, result = ufunc.resolve_dtypes((*kinds, None))
    if all(dtype.kind != "f" for dtype in inputs):
        raise TypeError(f"{ufunc.__name__}: the dtype {result} is not supported on a GPU")
    return (*(dtype if dtype.kind == "f" else np.dtype(np.int32) for dtype in inputs), result)


def _convert(library: Library, like: Any, value: Any, dtype: DType) -> Any:
    if isinstance(value, _NUMBERS):
        number = value if dtype.kind == "f" else min(max(int(value), _ORDERS.min), _ORDERS.max)
        return library.scalar(dtype.type(number), like)
    given = library.dtype(value)
    if given == dtype:
        return value
    if dtype.kind == "i" and not np.can_cast(given, dtype):
        value = library.xp.clip(library.astype(value, np.dtype(np.int64)), _ORDERS.min, _ORDERS.max)
    return library.astype(value, dtype)
