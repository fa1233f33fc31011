"""Run from the repository root: python3 -m unittest tests.tools.test_coefficients"""

import tempfile
import unittest
from pathlib import Path

from flint import arb, arb_poly
from tools.coefficients import DOUBLE, FLOAT, Header, fit


class Rounding(unittest.TestCase):
    def test_ties_go_to_even_without_double_rounding(self) -> None:
        self.assertEqual(FLOAT.round(1 + 2**-24), 1)
        self.assertEqual(FLOAT.round(arb(1 + 2**-24) + 2**-80), 1 + 2**-23)
        self.assertEqual(FLOAT.round(1.5 * 2**-149), 2**-148)

    def test_each_part_of_a_split_adds_its_precision(self) -> None:
        parts = DOUBLE.split(arb.pi(), 3)
        self.assertLess(abs(float(arb.pi() - parts[0] - parts[1] - parts[2])), 2**-157)


class Fitting(unittest.TestCase):
    def test_nearly_reaches_the_chebyshev_optimum(self) -> None:
        best = fit(lambda x: x**6, -1, 1, 5, DOUBLE, absolute=True)
        self.assertAlmostEqual(best.error * 32, 1, delta=0.02)

    def test_the_reported_error_holds_between_the_nodes(self) -> None:
        series = fit(arb.exp, -0.35, 0.35, 11, DOUBLE, fixed=[1, 1])
        self.assertEqual(series.coefficients[:2], [1, 1])
        self.assertGreater(series.bits, 57)
        polynomial = arb_poly([arb(value) for value in series.coefficients])
        points = [arb(index * 0.35 / 500) for index in range(-500, 501)]
        largest = max(abs(float(polynomial(x) / x.exp() - 1)) for x in points)
        self.assertAlmostEqual(largest / series.error, 1, delta=0.02)


class Headers(unittest.TestCase):
    def test_a_table_is_padded_and_spelt_in_hex(self) -> None:
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder) / "tables.hpp"
            with Header(str(path), __name__) as header:
                header.table("halves", FLOAT, [[0.5, -1.5]])
            self.assertIn(
                "Table<float, 1, 16> halves = {{\n    {0x1p-1f, -0x1.8p+0f},", path.read_text()
            )
