"""What Lockstep asks of the library that an array comes from.

The library allocates every result itself, so its memory pool and its rules for streams hold.
"""

import functools
import importlib
import importlib.util
import sys
from collections.abc import Sequence
from types import ModuleType
from typing import Any

import numpy as np

Shape = Sequence[int]
DType = np.dtype[Any]

CPU = -1
_HOST_MEMORY = (1, 3, 11)  # DLPack's numbers for plain and pinned memory.
_CUDA_MEMORY = (2, 13)
_LEGACY_STREAM = 1
_NO_WAITING = -1


@functools.cache
def cuda() -> ModuleType:
    """Load the GPU module, which a program without GPU arrays never pays for."""
    if importlib.util.find_spec("lockstep._cuda") is None:
        raise RuntimeError("lockstep was built without CUDA: reinstall it with nvcc on the PATH")
    return importlib.import_module("lockstep._cuda")


class Library:
    """Any library that follows the array API standard. It has no current stream, so calls wait."""

    mutable = True

    def __init__(self, namespace: Any) -> None:
        self.xp = namespace
        names = "bool int8 int16 int32 int64 uint8 uint16 uint32 uint64 float16 float32 float64"
        self.own_dtypes = {
            np.dtype(name): getattr(namespace, name)
            for name in names.replace("bool", "bool_ bool").split()
            if hasattr(namespace, name)
        }
        self.numpy_dtypes = {own: dtype for dtype, own in self.own_dtypes.items()}

    def device(self, array: Any) -> int:
        """Return the index of the array's GPU, or CPU."""
        kind, index = array.__dlpack_device__()
        if kind not in _HOST_MEMORY + _CUDA_MEMORY:
            raise TypeError(
                f"the array is on a device of DLPack type {kind}: not a CPU or a CUDA GPU"
            )
        return CPU if kind in _HOST_MEMORY else int(index)

    def dtype(self, array: Any) -> DType:
        own = array.dtype
        dtype = own if isinstance(own, np.dtype) else self.numpy_dtypes.get(own)
        if dtype is None or dtype.kind not in "biuf":
            raise TypeError(f"the dtype {array.dtype} is not supported")
        return dtype

    def astype(self, array: Any, dtype: DType) -> Any:
        return self.xp.astype(array, self.own_dtypes[dtype])

    def permute(self, array: Any, axes: Shape) -> Any:
        return self.xp.permute_dims(array, axes)

    def empty(self, shape: Shape, dtype: DType, like: Any) -> Any:
        return self.xp.empty(shape, dtype=self.own_dtypes[dtype], device=like.device)

    def empty_like(self, like: Any, dtype: DType) -> Any:
        return self.xp.empty_like(like, dtype=self.own_dtypes[dtype])

    def scalar(self, value: np.generic, like: Any) -> Any:
        dtype = self.own_dtypes[value.dtype]
        return self.xp.full((), value.item(), dtype=dtype, device=like.device)

    def to_numpy(self, array: Any) -> Any:
        return np.from_dlpack(array)

    def stream(self, device: int) -> int:
        return _LEGACY_STREAM

    def export(self, array: Any) -> object:
        """Return a DLPack capsule whose memory is ready for work on `stream`."""
        return array.__dlpack__(stream=_LEGACY_STREAM, max_version=(1, 0))

    def finish(self, device: int) -> None:
        """Make a result safe for the library to use, and the inputs safe for it to free."""
        cuda().synchronize(device, _LEGACY_STREAM)


class Jax(Library):
    mutable = False


class Torch(Library):
    """Takes PyTorch's short cuts, since its standard calls cost more than a small kernel does."""

    def __init__(self, namespace: Any) -> None:
        super().__init__(namespace)
        self._for_nvidia = not namespace.version.hip
        self._to_dlpack = importlib.import_module("torch.utils.dlpack").to_dlpack

    def device(self, array: Any) -> int:
        on_nvidia = array.is_cuda and self._for_nvidia
        return int(array.get_device()) if on_nvidia else super().device(array)

    def astype(self, array: Any, dtype: DType) -> Any:
        return array.to(self.own_dtypes[dtype])

    def permute(self, array: Any, axes: Shape) -> Any:
        return array.permute(axes)

    def empty_like(self, like: Any, dtype: DType) -> Any:
        own = self.own_dtypes[dtype]
        return self.xp.empty_like(like) if like.dtype is own else super().empty_like(like, dtype)

    def to_numpy(self, array: Any) -> Any:
        return self._plain(array).numpy()

    def stream(self, device: int) -> int:
        return int(self.xp._C._cuda_getCurrentRawStream(device))

    def export(self, array: Any) -> object:
        return self._to_dlpack(self._plain(array))

    def finish(self, device: int) -> None:
        pass

    def _plain(self, array: Any) -> Any:
        if array.requires_grad:
            if self.xp.is_grad_enabled():
                raise ValueError("the tensor requires grad, and lockstep has none: detach() it")
            array = array.detach()
        if array.is_neg():
            raise ValueError("DLPack cannot describe a lazily negated tensor: resolve_neg() it")
        return array


class CuPy(Library):
    def astype(self, array: Any, dtype: DType) -> Any:
        with array.device:
            return array.astype(dtype)

    def permute(self, array: Any, axes: Shape) -> Any:
        return array.transpose(axes)

    def empty(self, shape: Shape, dtype: DType, like: Any) -> Any:
        with like.device:
            return self.xp.empty(shape, dtype)

    def empty_like(self, like: Any, dtype: DType) -> Any:
        with like.device:
            return self.xp.empty_like(like, dtype)

    def scalar(self, value: np.generic, like: Any) -> Any:
        with like.device:
            return self.xp.full((), value)

    def stream(self, device: int) -> int:
        return int(self.xp.cuda.get_current_stream(device).ptr)

    def export(self, array: Any) -> object:
        return array.__dlpack__(stream=_NO_WAITING)

    def finish(self, device: int) -> None:
        pass


_libraries: dict[type, Library | None] = {}


def library_of(value: Any) -> Library | None:
    """Return None for NumPy's arrays, for numbers, and for whatever NumPy should convert."""
    try:
        return _libraries[type(value)]
    except KeyError:
        return _libraries.setdefault(type(value), _identify(value))


def _identify(value: Any) -> Library | None:
    if isinstance(value, np.ndarray | np.generic) or not hasattr(type(value), "__dlpack__"):
        return None
    packages = {base.__module__.partition(".")[0] for base in type(value).__mro__}
    if "torch" in packages:
        return _shared(Torch, sys.modules["torch"])
    if "cupy" in packages:
        return _shared(CuPy, sys.modules["cupy"])
    if hasattr(value, "__array_namespace__"):
        is_jax = packages & {"jax", "jaxlib"}
        return _shared(Jax if is_jax else Library, value.__array_namespace__())
    return None


@functools.cache
def _shared(kind: type[Library], namespace: ModuleType) -> Library:
    return kind(namespace)
