"""Reductions whose bits depend on the values alone: not on strides, threads or the device."""

import math
from typing import Any

import numpy as np
from numpy.lib.array_utils import normalize_axis_index, normalize_axis_tuple

from lockstep import _core
from lockstep._libraries import CPU, DType, Library, cuda, library_of

Axes = int | tuple[int, ...] | None

_NUMPY = Library(np)
_INT64 = np.dtype(np.int64)


def sum(x: Any, /, axis: Axes = None, *, keepdims: bool = False) -> Any:
    """Add in a balanced binary tree. Integers and bools are added in 64 bits."""
    return _reduce("sum", x, axis, keepdims)


def mean(x: Any, /, axis: Axes = None, *, keepdims: bool = False) -> Any:
    """Divide the sum by the count. Integers and bools are averaged in float64."""
    return _reduce("mean", x, axis, keepdims)


def cumsum(x: Any, /, axis: int | None = None) -> Any:
    """Give each element the bits of the sum up to it. With no axis, flatten the array first."""
    library, array = _as_array(x)
    if axis is None:
        return cumsum(library.xp.reshape(array, (-1,)), 0)
    return _along("cumsum", library, array, axis)


def softmax(x: Any, /, axis: int = -1) -> Any:
    """Compute exp(x - max) / sum(exp(x - max)) along an axis."""
    return _along("softmax", *_as_array(x), axis)


def _as_array(x: Any) -> tuple[Library, Any]:
    if library := library_of(x):
        return library, x
    if np.ma.is_masked(x):
        raise TypeError("the mask would be ignored: pass x.filled(value) or x.compressed()")
    return _NUMPY, np.asarray(x)


def _along(name: str, library: Library, array: Any, axis: int) -> Any:
    axis = normalize_axis_index(axis, array.ndim, name)
    return library.xp.reshape(_run(name, library, array, axis, axis + 1), array.shape)


def _reduce(name: str, x: Any, axis: Axes, keepdims: bool) -> Any:
    library, array = _as_array(x)
    every = range(array.ndim)
    axes = list(every) if axis is None else sorted(normalize_axis_tuple(axis, array.ndim, name))
    kept = [other for other in every if other not in axes]
    shape = [1 if k in axes else array.shape[k] for k in (every if keepdims else kept)]
    first = axes[0] if axes else 0
    if axes != list(range(first, first + len(axes))):
        array, first = library.permute(array, (*kept, *axes)), len(kept)
    result = library.xp.reshape(_run(name, library, array, first, first + len(axes)), tuple(shape))
    return result[()] if library is _NUMPY else result


def _result_dtype(name: str, given: DType) -> DType:
    if given.itemsize > 8:
        raise TypeError(f"{name}: the dtype {given} is not supported")
    if given.kind == "f" or name == "softmax":
        return np.result_type(given, np.float32)
    return np.dtype(np.float64 if name == "mean" else np.uint64 if given.kind == "u" else np.int64)


def _run(name: str, library: Library, array: Any, first: int, end: int) -> Any:
    """Run the kernel along the axes from `first` up to `end`, as the middle one of three."""
    dtype = _result_dtype(name, library.dtype(array))
    # Unsigned sums wrap to the same bits as signed ones.
    computed = _INT64 if dtype.kind == "u" else dtype
    parts = array.shape[:first], array.shape[first:end], array.shape[end:]
    outer, length, inner = map(math.prod, parts)
    lines = library.xp.reshape(array, (outer, length, inner))
    device = CPU if library is _NUMPY else library.device(array)
    if device == CPU:
        host = lines if library is _NUMPY else library.to_numpy(lines)
        result = _core.reduce(name, np.require(host, computed, "A")).view(dtype)
        return result if library is _NUMPY else library.xp.from_dlpack(result)
    if library.dtype(lines) != computed:
        lines = library.astype(lines, computed)
    out = library.empty((outer, 1 if name in ("sum", "mean") else length, inner), computed, array)
    cuda().reduce(name, library.export(lines), library.export(out), library.stream(device))
    library.finish(device)
    return out if computed == dtype else library.astype(out, dtype)
