#pragma once

#include "lockstep/kernel/cpu/producer.hpp"

namespace lockstep::detail {

/// A producer that passes its operand on.
inline Producer copier(int element_size) {
  const auto run = [](const void*, const void** inputs, void*, const Batch&) { return inputs[0]; };
  return {
      .formula = nullptr, .run = run, .buffers = 0, .result_size = element_size, .copies = true};
}

}  // namespace lockstep::detail
