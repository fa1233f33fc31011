// The one thing that the CPU kernels need of an expression's type. They are compiled once, and work
// a patch of some thousands of elements at a time: they point each operand at dense rows of its
// values, in its own memory where they can, and call the producer.
#pragma once

#include <cstddef>
#include <cstdint>

namespace lockstep::detail {

struct Errands;
struct Summing;

/// Buffers that each hold a patch of any element type.
struct Scratch {
  std::byte* first;
  std::int64_t stride;

  void* operator[](int buffer) const { return first + buffer * stride; }
};

/// In bytes: from one row of an array to the next, and from a place to what is worth prefetching.
/// A row may end in a line that none of its packets starts in, which is `end_ahead` from its start.
struct Pace {
  std::int64_t pitch = 0;
  std::int64_t ahead = 0;
  std::int64_t end_ahead = 0;
};

/// The work of one call.
struct Batch {
  std::int64_t length;
  std::int64_t rows;
  const Pace* inputs;
  Pace results;
  Scratch scratch;
  /// For the math functions to do as they compute, if there are any.
  Errands* errands = nullptr;
};

struct Producer {
  const void* formula;
  /// Returns where the results are: in `target`, or in an input if the formula only copies.
  /// Overwrites `inputs` if it has buffers.
  const void* (*run)(const void* formula, const void** inputs, void* target, const Batch& batch);
  int buffers;
  int result_size;
  /// Whether the results are just the first input.
  bool copies;
  /// Whether a batch may have more than one row.
  bool takes_rows = true;
  /// Whether the inputs are a flag and a value in turn, and then a value, and the results are just
  /// the first value that has no false flag.
  bool joins = false;
  bool calls_kernels = false;
  /// Null unless the values are only wanted for their sums, and the formula is short.
  using Sum = void (*)(const void* formula, void* results, const Summing* job);
  Sum sum = nullptr;
};

}  // namespace lockstep::detail
