// A functor for each function, which calls its public name on tensors.
#pragma once

#include "catalog/route.hpp"
#include "lockstep/tensor.hpp"

namespace lockstep::tools {
namespace tensor_calls {

#define LOCKSTEP_DEFINE_CALL(name, ...)                    \
  struct name {                                            \
    template <class... Arguments>                          \
    auto operator()(const Arguments&... arguments) const { \
      return lockstep::name(arguments...);                 \
    }                                                      \
  };
LOCKSTEP_CATALOGUED_FUNCTIONS(LOCKSTEP_DEFINE_CALL)
#undef LOCKSTEP_DEFINE_CALL

}  // namespace tensor_calls

template <class Device>
struct OnTensors {
  template <class Call, class T, class... Inputs>
  static void run(std::int64_t count, T* results, const Inputs*... inputs) {
    const Device device;
    view(results, {count}, device) = Call{}(view(inputs, {count}, device)...);
  }
};

}  // namespace lockstep::tools

/// For a line of a function list, where `route` and `Device` are in scope. The kernels that it adds
/// take the device's memory.
#define LOCKSTEP_ADD_TENSOR_KERNELS(name, Kind, ...) \
  route.add<OnTensors<Device>, tensor_calls::name, detail::Kind>(#name);
