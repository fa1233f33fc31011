// A small assignment of dense arrays needs no plan, no threads and no allocation.
#pragma once

#include <span>

#include "lockstep/kernel/cpu/producer.hpp"

namespace lockstep::detail {

inline constexpr int most_unplanned_sources = 16;
inline constexpr std::int64_t most_unplanned_elements = 1 << 15;

/// For no more inputs than that.
inline Batch one_row(std::int64_t length, Scratch scratch) {
  static constexpr Pace still[most_unplanned_sources];
  return {length, 1, still, {}, scratch};
}

struct DenseRun {
  const std::byte* first;
  std::int64_t element_size;
};

template <class SomeOperand>
DenseRun dense_run(const SomeOperand& operand) {
  return {
      static_cast<const std::byte*>(operand.data) + operand.address.offset * operand.element_size,
      operand.element_size};
}

/// Returns false, and does nothing, if a source overlaps the target without coinciding with it.
bool map_dense(const Producer& producer, std::span<const DenseRun> sources, DenseRun target,
               std::int64_t size);

}  // namespace lockstep::detail
