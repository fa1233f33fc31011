// numpy.ufunc cannot be subclassed, and PyTorch and JAX do not override ufuncs. But each ufunc has
// a call slot of its own, so ours can look at their arguments first and stay real ufuncs.
#include <algorithm>
#include <utility>

#include "numpy.hpp"

namespace lockstep::python {
namespace {

namespace nb = nanobind;

vectorcallfunc numpy_call = nullptr;

bool is_foreign(PyObject* argument) {
  if (PyArray_Check(argument) || PyArray_IsAnyScalar(argument) || argument == Py_None) {
    return false;
  }
  if (PyTuple_Check(argument) && PyTuple_GET_SIZE(argument) == 1) {
    argument = PyTuple_GET_ITEM(argument, 0);  // As in out=(array,).
  }
  return nb::hasattr(nb::handle(argument).type(), "__dlpack_device__");
}

/// Returns NotImplemented for arrays that are NumPy's to deal with after all.
PyObject* call_foreign(PyObject* ufunc, PyObject* const* arguments, std::size_t flags,
                       PyObject* keywords) {
  try {
    // Not an initialiser: importing releases the GIL, and would deadlock with a static's lock.
    static nb::handle handler;
    if (!handler.is_valid()) {
      handler = nb::getattr(nb::module_::import_("lockstep._foreign"), "call_ufunc").release();
    }
    const nb::object bound = nb::steal(PyMethod_New(handler.ptr(), ufunc));
    return bound.is_valid() ? PyObject_Vectorcall(bound.ptr(), arguments, flags, keywords)
                            : nullptr;
  } catch (nb::python_error& error) {
    error.restore();
    return nullptr;
  }
}

PyObject* call(PyObject* ufunc, PyObject* const* arguments, std::size_t flags, PyObject* keywords) {
  const Py_ssize_t count =
      PyVectorcall_NARGS(flags) + (keywords == nullptr ? 0 : PyTuple_GET_SIZE(keywords));
  if (std::any_of(arguments, arguments + count, is_foreign)) {
    PyObject* const result = call_foreign(ufunc, arguments, flags, keywords);
    if (result != Py_NotImplemented) {
      return result;
    }
    Py_DECREF(result);
  }
  PyObject* result = numpy_call(ufunc, arguments, flags, keywords);
  // NumPy does not always look for an inner loop's error.
  if (PyErr_Occurred() != nullptr) {
    Py_CLEAR(result);
  }
  return result;
}

}  // namespace

void divert_foreign_arrays(nb::handle ufunc) {
  numpy_call = std::exchange(reinterpret_cast<PyUFuncObject*>(ufunc.ptr())->vectorcall, call);
}

}  // namespace lockstep::python
