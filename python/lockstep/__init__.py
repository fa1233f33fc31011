"""Math functions and reductions with the same bits on every CPU and GPU.

Each math function is a NumPy ufunc, and also takes PyTorch, CuPy and JAX arrays.
"""

from typing import Any

from lockstep import _core, special
from lockstep._core import *
from lockstep._reductions import cumsum, mean, softmax, sum

__version__ = _core.version
__all__ = ["cpu", "cumsum", "mean", "sincos", "softmax", "special", "sum"]
__all__ += _core.__all__

cpu = _core.cpu
"""The instruction set and the thread count in use."""


def sincos(x: Any, /) -> tuple[Any, Any]:
    """Return sin(x) and cos(x)."""
    return _core.sin(x), _core.cos(x)
