"""Turns the benchmarks' results into the figures, tables and charts of the docs."""
