"""Writes the files that NumPy made for npy_test.cpp. They also seed the fuzzer."""

from pathlib import Path

import numpy as np

CUBE = np.arange(24).reshape(2, 3, 4)
FILES = {
    "version1": (CUBE.astype("<f4"), (1, 0)),
    "version2": (CUBE.astype("<f4"), (2, 0)),
    "version3": (CUBE.astype("<f4"), (3, 0)),
    "big_int16": (CUBE.astype(">i2"), None),
    "big_float32": (CUBE.astype(">f4"), None),
    "big_fortran_float64": (np.asfortranarray(CUBE.astype(">f8")), None),
    "fortran_uint8": (np.asfortranarray(CUBE.astype("u1")), None),
    "float16": (np.array([0.5, -3], "<f2"), None),
    "bool": (np.array([True, False, True]), None),
    "scalar": (np.array(2.5), None),
    "empty": (np.zeros((0, 3), "<i8"), None),
    "complex": (np.zeros(1, "<c8"), None),
    "structured": (np.zeros(1, [("x", "<f4")]), None),
    "pickled": (np.array([None]), None),
}

if __name__ == "__main__":
    for name, (array, version) in FILES.items():
        with Path(__file__).with_name(f"{name}.npy").open("wb") as file:
            np.lib.format.write_array(file, array, version)
