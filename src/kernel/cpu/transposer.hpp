// Gathers a patch whose source runs along other loops than the dense buffer does, in square blocks.
// The loops that are contiguous in the source count as one axis, and so do the buffer's first
// loops, so each may be short.
#pragma once

#include <optional>

#include "kernel/cpu/cell_copy.hpp"
#include "lockstep/layout/shape.hpp"

namespace lockstep::detail {

class Transposer {
 public:
  /// None unless both axes are long enough for squares to pay. Strides count elements.
  static std::optional<Transposer> of(const Shape& shape, const Slots& strides, int element_size);

  /// Also prefetches what lies `ahead` bytes on from the source, unless that is 0.
  void run(std::byte* dense, const std::byte* source, std::int64_t ahead) const {
    run_(this, dense, source, ahead);
  }

 private:
  template <class T, int Side>
  struct Loop;

  /// In bytes: where each column starts in the source, and where each row starts in the buffer.
  std::vector<std::int64_t> columns_;
  std::vector<std::int64_t> rows_;
  /// One for each step of the other loops.
  std::vector<Move> places_;
  void (*run_)(const Transposer*, std::byte*, const std::byte*, std::int64_t) = nullptr;
};

}  // namespace lockstep::detail
