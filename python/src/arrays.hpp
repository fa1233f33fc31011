// Python's arrays as the library's, and the library's errors as Python's.
#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>

#include "lockstep/tensor.hpp"

namespace lockstep::python {

namespace nb = nanobind;

/// Strides count elements. Throws if the rank is too high or the memory is misaligned.
template <class Array>
std::pair<detail::Shape, detail::Operand> describe_array(const char* operation,
                                                         const Array& array) {
  if (array.ndim() > max_rank) {
    throw ShapeError(std::string(operation) + ": rank " + std::to_string(array.ndim()) +
                     " is above the limit of " + std::to_string(max_rank));
  }
  const detail::Shape shape = detail::make_shape(operation, {array.shape_ptr(), array.ndim()});
  detail::check_pointer(array.data(), shape, array.itemsize());
  detail::Operand operand{
      .data = array.data(), .element_size = static_cast<int>(array.itemsize()), .address = {}};
  std::array<std::int64_t, max_rank> strides{};
  for (std::size_t axis = 0; axis < array.ndim(); ++axis) {
    // CuPy divides a negative stride in bytes as if it were unsigned. This undoes that.
    const std::uint64_t bytes = static_cast<std::uint64_t>(array.stride(axis)) * array.itemsize();
    strides[axis] = static_cast<std::int64_t>(bytes) / operand.element_size;
  }
  operand.address.slopes =
      detail::make_strides(shape, {strides.data(), array.ndim()}, array.itemsize());
  return {shape, operand};
}

template <class T, int Rank, class Array, class Device>
View<T, Rank, Device> view_of(const char* operation, const Array& array, const Device& device) {
  if (array.ndim() != Rank || array.dtype() != nb::dtype<std::remove_const_t<T>>()) {
    throw nb::type_error(
        (std::string(operation) + ": an array has the wrong rank or dtype").c_str());
  }
  const auto [shape, operand] = describe_array(operation, array);
  return {static_cast<T*>(array.data()), shape, operand.address.slopes, device, nullptr};
}

inline void translate_errors() {
  nb::register_exception_translator([](const std::exception_ptr& thrown, void* /*payload*/) {
    try {
      std::rethrow_exception(thrown);
    } catch (const MemoryError& error) {
      PyErr_SetString(PyExc_MemoryError, error.what());
    } catch (const DeviceError& error) {
      PyErr_SetString(PyExc_RuntimeError, error.what());
    } catch (const Error& error) {
      PyErr_SetString(PyExc_ValueError, error.what());
    }
  });
}

}  // namespace lockstep::python
