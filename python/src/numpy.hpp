// NumPy's C interface, shared by the module's files. core.cpp loads it.
#pragma once

#include <nanobind/nanobind.h>

#define NPY_NO_DEPRECATED_API NPY_2_0_API_VERSION
#define NPY_TARGET_VERSION NPY_2_0_API_VERSION
#define PY_ARRAY_UNIQUE_SYMBOL lockstep_array_api
#define PY_UFUNC_UNIQUE_SYMBOL lockstep_ufunc_api
#if !defined(LOCKSTEP_LOADS_NUMPY)
#define NO_IMPORT_ARRAY
#define NO_IMPORT_UFUNC
#endif
#include <numpy/arrayobject.h>
#include <numpy/ufuncobject.h>

namespace lockstep::python {

/// Adds a ufunc for each math function.
void add_ufuncs(nanobind::module_& module);

/// Makes a call of the ufunc that has another library's array in it go to `lockstep._foreign`.
void divert_foreign_arrays(nanobind::handle ufunc);

}  // namespace lockstep::python
