"""The work of job.cpp, which must print the same."""

import numpy as np

import lockstep as ls

x = (np.arange(200000) / 50000 - 2).reshape(400, 500)
total = ls.sum(ls.softmax(ls.tanh(x) * x) * ls.exp(x))
weights = np.exp(np.tanh(x) * x)
assert np.isclose(total, np.sum(weights / weights.sum(1, keepdims=True) * np.exp(x)), 1e-12)
print(f"{total:.17g}")
