"""Writes seeded cases, with NumPy's answers, for numpy_test.cpp.

A case is one line: the operation, the dtype, the stored shape and values, the axis order and steps
that turn those into the operand, the integer parameters, and the expected dtype, shape, values and
tolerances. Each list is its length and then its items.
"""

import itertools
import sys
import warnings

import numpy as np

DTYPES = [
    "bool",
    "int8",
    "uint8",
    "int16",
    "uint16",
    "int32",
    "uint32",
    "int64",
    "uint64",
    "float16",
    "float32",
    "float64",
]
SHAPES = [(0, 3, 2), (2, 0, 0), (1, 1, 1), (3, 5, 7), (2, 1, 37), (19, 3, 1), (2, 18, 3)]
AXIS_SETS = [axes for count in range(4) for axes in itertools.combinations(range(3), count)]
SUMS = ["sum", "prod", "mean", "var", "std", "nansum", "nanmean"]
EXACT = ["min", "max", "nanmin", "nanmax", "any", "all", "count_nonzero"]

random = np.random.default_rng(2027)


def draw(shape, dtype):
    if dtype.kind == "f":
        values = random.uniform(0.5, 1.5, shape) * random.choice([-1, 1], shape)
        special = random.choice([np.nan, np.inf, -np.inf, 0.0], shape)
        return np.where(random.random(shape) < random.choice([0, 0.02]), special, values).astype(
            dtype
        )
    if dtype.kind == "b":
        return random.random(shape) < random.choice([0.05, 0.5, 0.95])
    limits = np.iinfo(dtype)
    values = random.integers(limits.min, limits.max, shape, dtype, endpoint=True)
    return values >> dtype.type(random.choice([0, limits.bits - 2]))


def precisely(function, x, scale=None):
    """The function in extended precision, with NumPy's own result type and a tolerance."""
    dtype = np.asarray(function(x)).dtype
    if dtype.kind != "f":
        return function(x), 0
    exact = np.asarray(function(x.astype(np.longdouble)))
    scale = np.abs(exact) if scale is None else scale
    # 16-bit reals are computed in float and rounded once.
    working = np.finfo(np.promote_types(dtype, np.float32)).eps
    error = np.finfo(dtype).eps * np.abs(exact) + (x.size + 8) * working * scale
    return exact.astype(dtype), np.nan_to_num(error, posinf=0) + np.finfo(dtype).smallest_subnormal


def reductions(x):
    magnitudes = np.nan_to_num(np.abs(x.astype(np.longdouble)), posinf=0)
    for axes in AXIS_SETS:
        for name in SUMS:
            scale = None
            if name != "prod":
                scale = magnitudes.max(axes, initial=0) ** (2 if name == "var" else 1)
            function = getattr(np, name)
            yield name, axes, *precisely(lambda v, f=function, a=axes: f(v, axis=a), x, scale)
        for name in EXACT:
            if name[-3:] not in ("min", "max") or all(x.shape[axis] for axis in axes):
                yield name, axes, getattr(np, name)(x, axis=axes), 0
    for axes in [(0,), (1,), (2,), (0, 1, 2)]:
        axis = axes[0] if len(axes) == 1 else None
        if all(x.shape[axis] for axis in axes):
            yield "argmin", axes, np.argmin(x, axis), 0
            yield "argmax", axes, np.argmax(x, axis), 0
    for axis in range(3):
        scale = magnitudes.max(initial=0)
        yield "cumsum", [axis], *precisely(lambda v, a=axis: np.cumsum(v, a), x, scale)
        yield "cumprod", [axis], *precisely(lambda v, a=axis: np.cumprod(v, a), x)


def rows(x):
    def logsumexp(v, axis):
        return np.log(np.exp(v).sum(axis, keepdims=True))

    def layer_norm(v, axis):
        centred = v - v.mean(axis, keepdims=True)
        return centred / np.sqrt((centred**2).mean(axis, keepdims=True) + v.dtype.type(0.25))

    programs = {
        "softmax": lambda v, axis: np.exp(v) / np.exp(v).sum(axis, keepdims=True),
        "log_softmax": lambda v, axis: v - logsumexp(v, axis),
        "logsumexp": lambda v, axis: logsumexp(v, axis).squeeze(axis),
        "layer_norm": layer_norm,
    }
    for (name, program), axis in itertools.product(programs.items(), range(3)):
        yield name, [axis], *precisely(lambda v, p=program, a=axis: p(v, a), x, 1)


def geometry(x):
    flipped = np.flip(x)
    for axis in range(-3, 0):
        extent = x.shape[axis]
        shift, other = random.integers(-40, 40), random.integers(3)
        yield "concatenate", [axis], np.concatenate([x, flipped, x], axis)
        yield "stack", [axis], np.stack([x, flipped], axis)
        yield "roll", [shift, axis], np.roll(x, shift, axis)
        yield "repeat", [other, axis], np.repeat(x, other, axis)
        yield "tile", [other, -axis], np.tile(x, [other, -axis])
        yield "moveaxis", [axis, other], np.moveaxis(x, axis, other)
        yield "expand_dims", [axis], np.expand_dims(x, axis)
        yield "diagonal", [other - 1, axis, axis + 1], np.diagonal(x, other - 1, axis, axis + 1)
        if extent == 1:
            yield "squeeze", [axis], np.squeeze(x, axis)
        if extent > 0:
            window = random.integers(1, min(extent, 3) + 1)
            windows = np.lib.stride_tricks.sliding_window_view(x, window, axis)
            yield "sliding_window", [window, axis], windows
            indices = random.integers(-extent, extent, (2, 2))
            yield "take", [axis, *indices.flat], np.take(x, indices, axis)
            indices = random.integers(-extent, extent, x.shape)
            yield "take_along_axis", [axis, *indices.flat], np.take_along_axis(x, indices, axis)
    if x.dtype.kind != "b":
        yield "floor_divide", [], x // flipped
        yield "mod", [], x % flipped


def listed(values):
    values = np.ravel(values)
    return " ".join(
        map(repr, [values.size, *(values + 0 if values.dtype == bool else values).tolist()])
    )


def cases():
    for name, shape in itertools.product(DTYPES, SHAPES):
        order = random.permutation(3) if random.random() < 0.5 else np.arange(3)
        steps = random.choice([1, 1, 1, -1, 2], 3)
        stored = draw((np.array(shape) * np.abs(steps))[np.argsort(order)], np.dtype(name))
        x = stored.transpose(order)[:: steps[0], :: steps[1], :: steps[2]]
        results = itertools.chain(
            reductions(x), rows(x) if x.dtype.kind == "f" else [], ((*g, 0) for g in geometry(x))
        )
        operand = " ".join(map(listed, [stored.shape, stored, order, steps]))
        for operation, parameters, expected, tolerance in results:
            expected = np.asarray(expected)
            answer = [np.array(expected.shape, int), expected, np.asarray(tolerance, float)]
            yield " ".join(
                [operation, name, operand, listed(np.array(parameters, int)), expected.dtype.name]
                + [listed(part) for part in answer]
            )


if __name__ == "__main__":
    warnings.simplefilter("ignore")  # Empty means, overflow and division by zero are all meant.
    with open(sys.argv[1], "w") as file:
        file.writelines(line + "\n" for line in cases())
