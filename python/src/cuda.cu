// lockstep._cuda: the functions and the reductions on DLPack tensors in a GPU's memory.
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include <algorithm>

#include "cuda_loops.hpp"
#include "reductions.hpp"

namespace lockstep::python {

std::multimap<std::string, CudaLoop>& cuda_loops() {
  static std::multimap<std::string, CudaLoop> loops;
  return loops;
}

namespace {

using Input = nb::ndarray<nb::ro>;
using Output = nb::ndarray<>;

template <class Array>
bool holds(const Array& array, detail::ElementType type) {
  using Code = nb::dlpack::dtype_code;
  const Code code = type.kind == detail::NumberKind::real    ? Code::Float
                    : type.kind == detail::NumberKind::truth ? Code::Bool
                                                             : Code::Int;
  return array.dtype() == nb::dlpack::dtype{static_cast<std::uint8_t>(code),
                                            static_cast<std::uint8_t>(8 * type.size), 1};
}

const CudaLoop& find_loop(const std::string& name, const std::vector<Input>& inputs,
                          const Output& out) {
  for (auto [found, end] = cuda_loops().equal_range(name); found != end; ++found) {
    const auto& types = found->second.types;
    if (std::equal(inputs.begin(), inputs.end(), types.begin(), types.end() - 1, holds<Input>) &&
        holds(out, types.back())) {
      return found->second;
    }
  }
  throw nb::type_error((name + ": the GPU has no loop for these dtypes").c_str());
}

Cuda device_of(const Output& out, std::uintptr_t stream) {
  return Cuda(out.device_id(), reinterpret_cast<cudaStream_t>(stream));
}

/// Runs any loops past those of one launch on the host.
void launch(const CudaLoop& loop, const Cuda& device, const detail::Plan& plan) {
  if (plan.loops.rank <= launch_rank) {
    loop.launch(device, plan);
    return;
  }
  for (std::int64_t index = 0; index < plan.loops.extents[plan.loops.rank - 1]; ++index) {
    const detail::Subscript outermost = index;
    detail::Plan part = plan;
    part.change_loops(detail::slice_map(plan.loops, {&outermost, 1}));
    launch(loop, device, part);
  }
}

/// Does nothing, and returns false, if writing `out` could change an input before it is read.
bool apply_function(const std::string& name, const std::vector<Input>& inputs, const Output& out,
                    std::uintptr_t stream) {
  const CudaLoop& loop = find_loop(name, inputs, out);
  const auto [shape, target] = describe_array(name.c_str(), out);
  std::vector<detail::Operand> sources;
  for (const Input& input : inputs) {
    const auto [own_shape, source] = describe_array(name.c_str(), input);
    detail::check_broadcast(name.c_str(), own_shape, shape);
    sources.push_back(source);
  }
  if (shape.size() == 0) {
    return true;
  }
  if (detail::conflicts(target, sources, shape)) {
    return false;
  }
  const nb::gil_scoped_release no_gil;
  launch(loop, device_of(out, stream), detail::plan_assignment(shape, sources, target));
  return true;
}

void reduce_on_gpu(const std::string& name, const Input& array, const Output& out,
                   std::uintptr_t stream) {
  const Cuda device = device_of(out, stream);
  const nb::gil_scoped_release no_gil;
  reduce_middle_axis(name, array, device, [&]<class T>(const Tensor<T, 3, Cuda>& result) {
    const auto target = view_of<T, 3>(name.c_str(), out, device);
    // Both are dense, and one axis is quicker to compile.
    view(target.data(), target.size(), device) = view(result.data(), result.size(), device);
  });
}

}  // namespace
}  // namespace lockstep::python

NB_MODULE(_cuda, extension) {
  using namespace lockstep::python;
  translate_errors();
  extension.def("apply", apply_function);
  extension.def("reduce", reduce_on_gpu);
  extension.def("device_count", lockstep::Cuda::count);
  extension.def("synchronize", [](int index, std::uintptr_t stream) {
    const nb::gil_scoped_release no_gil;
    lockstep::Cuda(index, reinterpret_cast<cudaStream_t>(stream)).synchronize();
  });
}
