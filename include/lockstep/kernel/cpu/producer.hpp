// The one thing that the CPU kernels need of an expression's type. They are compiled once, and work
// a patch of some thousands of elements at a time: they point each operand at a dense run of
// its values, in its own memory where they can, and call the producer.
#pragma once

#include <cstddef>
#include <cstdint>

namespace lockstep::detail {

/// Buffers that each hold a patch of any element type.
struct Scratch {
  std::byte* first;
  std::int64_t stride;
  /// One bit for each of the first inputs that runs on into memory that nothing has read yet.
  std::uint64_t leading = 0;

  void* operator[](int buffer) const { return first + buffer * stride; }
};

struct Producer {
  const void* formula;
  /// Returns where the results are: in `target`, or in an input if the formula only copies.
  /// Overwrites `inputs`.
  const void* (*run)(const void* formula, const void** inputs, std::int64_t count, void* target,
                     Scratch scratch);
  int buffers;
  int result_size;
  /// Whether the results are just the first input.
  bool copies;
};

}  // namespace lockstep::detail
