// The GPU's loops. Each family of functions is a translation unit that registers its own.
#pragma once

#include <map>

#include "lockstep/cuda.hpp"
#include "loops.hpp"

namespace lockstep::python {

/// The most loops that one launch runs.
inline constexpr int launch_rank = 4;

struct CudaLoop {
  void (*launch)(const Cuda& device, detail::Plan plan);
  /// The inputs, then the result.
  std::vector<detail::ElementType> types;
};

std::multimap<std::string, CudaLoop>& cuda_loops();

/// Fewer kernels and lanes than tensors have keep the build short: the streaming one, one for any
/// strides, and one for any size.
template <class Formula>
void launch_formula(const Cuda& device, detail::Plan plan) {
  using Packed = detail::gpu::PackedMap<Formula, Formula::operands == 1 ? 1 : 2>;
  constexpr int lanes = sizeof(typename Formula::Value) == 8 ? 2 : 4;
  using Stepped = detail::gpu::SteppedMap<Formula, std::int32_t, launch_rank, false, 0, lanes>;
  using Huge = detail::gpu::SteppedMap<Formula, std::int64_t, launch_rank, false, 0, 1>;
  if (detail::gpu::launch_packed<Packed>(device, Formula{}, plan)) {
    return;
  }
  if (plan.fits_32_bits) {
    device.launch(Stepped(Formula{}, plan));
  } else {
    device.launch(Huge(Formula{}, plan));
  }
}

struct CudaRegistrar {
  template <class Op, class... Inputs>
  void add() const {
    using Formula = FormulaFor<Op, Inputs...>;
    using detail::element_type;
    cuda_loops().insert({Op::name,
                         {launch_formula<Formula>,
                          {element_type<Inputs>..., element_type<typename Formula::Value>}}});
  }
};

template <class Op>
bool register_cuda_loops() {
  const CudaRegistrar registrar;
  visit_loop<Op, float>(registrar);
  visit_loop<Op, double>(registrar);
  return true;
}

}  // namespace lockstep::python

#define LOCKSTEP_REGISTER_CUDA_LOOPS(name, ...)          \
  [[maybe_unused]] static const bool name##_registered = \
      lockstep::python::register_cuda_loops<lockstep::detail::function::name>();
