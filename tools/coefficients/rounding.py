"""Rounds high-precision values to float or double. Results are Python floats, which hold both."""

import math
from dataclasses import dataclass
from fractions import Fraction
from typing import TypeAlias

from flint import arb

Real: TypeAlias = arb | float | int


@dataclass(frozen=True)
class Precision:
    name: str
    bits: int
    least_exponent: int  # of the smallest subnormal
    suffix: str

    def round(self, value: Real, bits: int | None = None) -> float:
        """The nearest value, ties to even, optionally with only `bits` significant bits."""
        if not arb(value).is_finite():
            if isinstance(value, float):
                return value
            raise ValueError(f"cannot round {value} to {self.name}")
        significand, exponent = map(int, arb(value).mid().man_exp())
        if significand == 0:
            return math.copysign(0, value) if isinstance(value, float) else 0.0
        last = max(exponent + significand.bit_length() - (bits or self.bits), self.least_exponent)
        return math.ldexp(round(significand * Fraction(2) ** (exponent - last)), last)

    def split(self, value: Real, parts: int = 2, bits: int | None = None) -> list[float]:
        """Parts that sum to `value`, largest first. All but the last have at most `bits` bits."""
        head = self.round(value, bits if parts > 1 else None)
        return [head] if parts == 1 else [head, *self.split(arb(value) - head, parts - 1, bits)]

    def literal(self, value: Real) -> str:
        """The nearest value as a C++ constant."""
        nearest = self.round(value)
        if math.isnan(nearest):
            return f'__builtin_nan{self.suffix}("")'
        if math.isinf(nearest):
            return f"{'-' if nearest < 0 else ''}__builtin_inf{self.suffix}()"
        digits, exponent = nearest.hex().split("p")
        return f"{digits.rstrip('0').rstrip('.')}p{exponent}{self.suffix}"


FLOAT = Precision("float", 24, -149, "f")
DOUBLE = Precision("double", 53, -1074, "")
