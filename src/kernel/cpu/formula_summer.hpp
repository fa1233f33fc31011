// Runs a producer's summing loop over blocks of lines.
#pragma once

#include <memory>

#include "kernel/cpu/line_layout.hpp"

namespace lockstep::detail {

class FormulaSummer {
 public:
  /// Null unless the producer has that loop, and its packets can be filled from the sources.
  static std::unique_ptr<FormulaSummer> of(const Producer& producer, const Plan& plan, Block whole);

  static Block shortened(Block block) {
    return {block.outer, divide_up(block.length, zipped_rows), block.inner};
  }

  /// Takes three levels off the trees of a block that starts so many rows into its lines, and
  /// writes the dense lines that are left. A strip is a part of wide rows.
  void shorten(void* results, std::int64_t position, std::int64_t start, Block block,
               bool is_strip) const;

 private:
  FormulaSummer(const Producer& producer, bool is_along)
      : producer_(&producer), is_along_(is_along) {}

  struct Source {
    LineLayout layout;
    int element_size;
    std::int64_t ahead;
    bool repeats;
    /// In bytes, from each row of a line to the next, unless they have one pitch.
    std::vector<std::int64_t> steps;
  };

  void shorten_along(void* results, Summing& job, Block block) const;
  void shorten_across(void* results, Summing& job, std::int64_t start, Block block) const;

  const Producer* producer_;
  bool is_along_;
  std::vector<Source> sources_;
};

}  // namespace lockstep::detail
