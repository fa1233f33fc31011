"""Calls of the ufuncs on the arrays of PyTorch, CuPy, JAX and other libraries."""

import functools
from collections.abc import Sequence
from typing import Any

import numpy as np

from lockstep._libraries import CPU, DType, Library, cuda, library_of

_ORDERS = np.iinfo(np.int32)
_NUMBERS = (int, float, np.generic)


def call_ufunc(
    ufunc: np.ufunc, *inputs: Any, out: Any = None, where: Any = True, **options: Any
) -> Any:
    """Stand in for the ufunc's own call. NotImplemented leaves the call to NumPy."""
    if len(inputs) == ufunc.nin + 1 and out is None:
        inputs, out = inputs[:-1], inputs[-1]
    elif isinstance(out, tuple) and len(out) == 1:
        (out,) = out
    if where is True and not options and (done := _call_as_given(ufunc, inputs, out)) is not None:
        return done
    devices = set()
    owners: dict[Library, Any] = {}
    for value in (*inputs, where) if out is None else (*inputs, where, out):
        if owner := library_of(value):
            devices.add(owner.device(value))
            owners.setdefault(owner, value)
            if value is out and not owner.mutable:
                raise ValueError(
                    f"{ufunc.__name__}: out is read-only, as all its library's arrays are"
                )
        elif value is out or not isinstance(value, _NUMBERS):
            devices.add(CPU)
    if not owners or len(inputs) != ufunc.nin:
        return NotImplemented
    if len(devices) > 1:
        names = " and ".join(sorted("the CPU" if k == CPU else f"cuda:{k}" for k in devices))
        raise ValueError(f"{ufunc.__name__}: the arrays are on different devices: {names}")
    (device,) = devices
    (library, like), *others = owners.items()
    if device == CPU:
        result = ufunc(
            *map(_to_numpy, inputs), out=_to_numpy(out), where=_to_numpy(where), **options
        )
        return library.xp.from_dlpack(np.asarray(result)) if out is None else out
    if options:
        raise TypeError(f"{ufunc.__name__}: a GPU takes out= and where=, not {', '.join(options)}")
    if others:
        raise TypeError(f"{ufunc.__name__}: the arrays are of different libraries, and so streams")
    return _GpuCall(ufunc, inputs, library, like, device).deliver(out, where)


def _call_as_given(ufunc: np.ufunc, inputs: tuple[Any, ...], out: Any) -> Any:
    """The common call, in few steps, since they cost more than a small kernel does.

    Return None, having done nothing, unless the arrays are of one class, dtype and GPU, and
    the result has the shape of `out` or of every input.
    """
    if len(inputs) != ufunc.nin or (library := library_of(like := inputs[0])) is None:
        return None
    if not library.mutable or (device := library.device(like)) == CPU:
        return None
    for other in inputs[1:] if out is None else (*inputs[1:], out):
        if type(other) is not type(like) or library.device(other) != device:
            return None
        if other.dtype != like.dtype or (out is None and other.shape != like.shape):
            return None
    if (name := _loop_without_casts(ufunc, library, like.dtype)) is None:
        return None
    if out is None:
        out = library.empty_like(like, library.dtype(like))
    return out if _write(name, inputs, out, library, device) else None


@functools.cache
def _loop_without_casts(ufunc: np.ufunc, library: Library, own: Any) -> str | None:
    dtype = own if isinstance(own, np.dtype) else library.numpy_dtypes.get(own)
    if dtype is None or dtype.char not in "fd":
        return None
    exists = f"{dtype.char * ufunc.nin}->{dtype.char}" in ufunc.types
    return _name_of(ufunc) if exists else None


def _name_of(ufunc: np.ufunc) -> str:
    return ufunc.__name__.removeprefix("lockstep_")


def _write(name: str, operands: Sequence[Any], target: Any, library: Library, device: int) -> bool:
    """Return False, having done nothing, if the target overlaps an operand at an offset."""
    export = library.export
    done: bool = cuda().apply(
        name, [*map(export, operands)], export(target), library.stream(device)
    )
    library.finish(device)
    return done


def _to_numpy(value: Any) -> Any:
    library = library_of(value)
    if library is None:
        return value
    library.dtype(value)
    return library.to_numpy(value)


class _GpuCall:
    """A function and its operands, in the types of its loop. `like` is one of the arrays."""

    def __init__(
        self, ufunc: np.ufunc, inputs: Sequence[Any], library: Library, like: Any, device: int
    ) -> None:
        self.library, self.like, self.device = library, like, device
        kinds = [_kind_of(x) if isinstance(x, _NUMBERS) else library.dtype(x) for x in inputs]
        self.name, dtypes, self.dtype = _resolve(ufunc, *kinds)
        self.operands = list(map(self._convert, inputs, kinds, dtypes))

    def deliver(self, out: Any, where: Any) -> Any:
        library = self.library
        if out is None:
            shapes = {x.shape for x in self.operands} - {()}
            # The same order in memory keeps a transposed array on the streaming kernel.
            if shapes == {self.like.shape}:
                out = library.empty_like(self.like, self.dtype)
            else:
                out = library.empty(np.broadcast_shapes(*shapes), self.dtype, self.like)
            self._write(out)
            return out
        if where is True and library.dtype(out) == self.dtype and self._write(out):
            return out
        if not np.can_cast(self.dtype, library.dtype(out), "same_kind"):
            raise TypeError(
                f"{self.name}: out has dtype {out.dtype}, which cannot hold {self.dtype}"
            )
        result = library.empty(out.shape, self.dtype, out)
        self._write(result)
        if not isinstance(where, _NUMBERS):
            out[...] = library.xp.where(where, result, out)
        elif where:
            out[...] = result
        return out

    def _write(self, target: Any) -> bool:
        return _write(self.name, self.operands, target, self.library, self.device)

    def _convert(self, value: Any, kind: DType | type, dtype: DType) -> Any:
        library = self.library
        if isinstance(value, _NUMBERS):
            number = value if dtype.kind == "f" else min(max(int(value), _ORDERS.min), _ORDERS.max)
            return library.scalar(dtype.type(number), self.like)
        if kind == dtype:
            return value
        if dtype.kind == "i" and not np.can_cast(kind, dtype):
            value = library.xp.clip(
                library.astype(value, np.dtype(np.int64)), _ORDERS.min, _ORDERS.max
            )
        return library.astype(value, dtype)


def _kind_of(number: Any) -> DType | type:
    """Python's own numbers stay weak: they take the arrays' type."""
    return type(number) if type(number) in (int, float) else np.result_type(number)


@functools.lru_cache(maxsize=None, typed=True)
def _resolve(ufunc: np.ufunc, *kinds: DType | type) -> tuple[str, list[DType], DType]:
    """Pick the loop that NumPy would. On a GPU, an order or an exponent is an int32."""
    name = _name_of(ufunc)
    *inputs, result = ufunc.resolve_dtypes((*kinds, None))
    if all(dtype.kind != "f" for dtype in inputs):
        raise TypeError(f"{name}: the dtype {result} is not supported on a GPU")
    return name, [dtype if dtype.kind == "f" else np.dtype(np.int32) for dtype in inputs], result
