// The one inner loop behind every ufunc.
#pragma once

#include <cstdint>

#include "lockstep/kernel/cpu/producer.hpp"

namespace lockstep::python {

inline constexpr int most_inputs = 3;
inline constexpr int most_scratch_buffers = 4;

struct Loop {
  detail::Producer producer;
  int inputs;
  int input_sizes[most_inputs];
};

/// Has the signature of NumPy's PyUFuncGenericFunction; `loop` points to a Loop. NumPy releases the
/// GIL around all but the smallest calls.
void run_inner_loop(char** arrays, const std::intptr_t* count, const std::intptr_t* byte_strides,
                    void* loop);

}  // namespace lockstep::python
