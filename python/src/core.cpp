// lockstep._core: the functions and the reductions on the CPU.
#include <nanobind/stl/string.h>

#define LOCKSTEP_LOADS_NUMPY
#include "numpy.hpp"
#include "reductions.hpp"

namespace lockstep::python {
namespace {

using Result = nb::ndarray<nb::numpy>;

template <class T>
Result hand_over(Tensor<T, 3>&& tensor) {
  const nb::gil_scoped_acquire gil;
  auto* const kept = new Tensor<T, 3>(std::move(tensor));
  const nb::capsule owner(
      kept, [](void* finished) noexcept { delete static_cast<Tensor<T, 3>*>(finished); });
  const auto extent = [&](std::size_t axis) {
    return static_cast<std::size_t>(kept->shape()[axis]);
  };
  return {kept->data(), {extent(0), extent(1), extent(2)}, owner, {}, nb::dtype<T>()};
}

Result reduce_on_cpu(const std::string& name, const nb::ndarray<nb::ro, nb::device::cpu>& array) {
  Result result;
  const nb::gil_scoped_release no_gil;
  reduce_middle_axis(name, array, Cpu(),
                     [&](auto tensor) { result = hand_over(std::move(tensor)); });
  return result;
}

}  // namespace
}  // namespace lockstep::python

NB_MODULE(_core, module) {
  using namespace lockstep::python;
  if (PyArray_ImportNumPyAPI() < 0 || PyUFunc_ImportUFuncAPI() < 0) {
    throw nb::python_error();
  }
  translate_errors();
  // A bad LOCKSTEP_ISA or LOCKSTEP_THREADS fails here, and not inside some later call.
  module.attr("cpu") = lockstep::Cpu().name();
  module.attr("version") = LOCKSTEP_VERSION;
  add_ufuncs(module);
  module.def("reduce", reduce_on_cpu);
}
