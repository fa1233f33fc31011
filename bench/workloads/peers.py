"""The workloads in NumPy, PyTorch and JAX. A parameter's name is that of an input in harness.hpp."""

import importlib
from typing import Any

Array = Any

NAMES = (
    *("blackscholes", "ndtri", "airy", "gelu", "stencil", "padslice", "image", "transpose"),
    *("softmax", "cumsum", "sum0", "sum1"),
)


class Workloads:
    """What the three libraries spell alike."""

    lacks: tuple[str, ...] = ()

    def __init__(self, arrays: str, special: str, crop: int) -> None:
        self.xp = importlib.import_module(arrays)
        self.special = importlib.import_module(special)
        self.crop = crop

    def pad(self, x: Array, widths: list[int]) -> Array:
        return self.xp.pad(x, [(width, width) for width in widths])

    def dense(self, x: Array) -> Array:
        return x

    def normcdf(self, x: Array) -> Array:
        return self.special.ndtr(x)

    def j1(self, x: Array) -> Array:
        return self.special.j1(x)

    def blackscholes(self, spot: Array, strike: Array, years: Array) -> Array:
        spread = 0.3 * self.xp.sqrt(years)
        upper = (self.xp.log(spot / strike) + 0.065 * years) / spread
        discounted = strike * self.xp.exp(-0.02 * years)
        return spot * self.normcdf(upper) - discounted * self.normcdf(upper - spread)

    def ndtri(self, probabilities: Array) -> Array:
        return self.special.ndtri(probabilities)

    def airy(self, axis: Array) -> Array:
        squares = axis * axis
        radius = self.xp.sqrt(squares[:, None] + squares)
        return (2 * self.j1(radius) / radius) ** 2

    def gelu(self, activations: Array, bias: Array) -> Array:
        shifted = activations + bias
        shifted *= self.normcdf(shifted)
        return shifted

    def stencil(self, cube: Array) -> Array:
        p = self.pad(cube, [1, 1, 1])
        total = -6 * cube
        for side in (slice(0, -2), slice(2, None)):
            total += p[side, 1:-1, 1:-1]
            total += p[1:-1, side, 1:-1]
            total += p[1:-1, 1:-1, side]
        return total

    def padslice(self, cube: Array) -> Array:
        return self.xp.tanh(self.dense(self.xp.flip(self.pad(cube, [1, 1, 1])[::2, ::2], (2,))))

    def image(self, images: Array, mean: Array, spread: Array) -> Array:
        margin = (images.shape[1] - self.crop) // 2
        centre = slice(margin, margin + self.crop)
        planes = self.xp.moveaxis(self.xp.flip(images[:, centre, centre], (2,)), 3, 1)
        padded = self.dense(self.pad(planes, [0, 0, 4, 4]))
        return (padded - mean[:, None, None]) / spread[:, None, None]

    def transpose(self, matrix: Array) -> Array:
        return self.dense(matrix.T)

    def cumsum(self, matrix: Array) -> Array:
        return matrix.cumsum(1)

    def sum0(self, matrix: Array) -> Array:
        return matrix.sum(0)

    def sum1(self, matrix: Array) -> Array:
        return matrix.sum(1)


class NumPy(Workloads):
    def __init__(self, crop: int) -> None:
        super().__init__("numpy", "scipy.special", crop)

    def dense(self, x: Array) -> Array:
        return self.xp.ascontiguousarray(x)

    def softmax(self, activations: Array) -> Array:
        terms = activations - activations.max(1, keepdims=True)
        self.xp.exp(terms, out=terms)
        terms /= terms.sum(1, keepdims=True)
        return terms


class Torch(Workloads):
    def __init__(self, crop: int) -> None:
        super().__init__("torch", "torch.special", crop)

    def pad(self, x: Array, widths: list[int]) -> Array:
        return self.xp.nn.functional.pad(x, [width for width in widths[::-1] for _ in range(2)])

    def dense(self, x: Array) -> Array:
        return x.contiguous()

    def j1(self, x: Array) -> Array:
        return self.special.bessel_j1(x)

    def gelu(self, activations: Array, bias: Array) -> Array:
        return self.xp.nn.functional.gelu(activations + bias)

    def softmax(self, activations: Array) -> Array:
        return activations.softmax(1)


class Jax(Workloads):
    lacks = ("airy",)

    def __init__(self, crop: int) -> None:
        super().__init__("jax.numpy", "jax.scipy.special", crop)
        self.nn = importlib.import_module("jax.nn")

    def normcdf(self, x: Array) -> Array:
        """JAX's own computes both erf and erfc."""
        return 0.5 + 0.5 * self.special.erf(x * 0.5**0.5)

    def softmax(self, activations: Array) -> Array:
        return self.nn.softmax(activations, axis=1)
