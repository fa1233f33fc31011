// The order in which a reduction visits its elements. The kept axes follow the largest source's
// memory, so that it is read from start to end.
#pragma once

#include <functional>

#include "lockstep/kernel/cpu/lines.hpp"

namespace lockstep::detail {

class LineOrder {
 public:
  LineOrder(const Lines& lines, bool in_any_order);

  /// Whether lines along one axis are better taken in tiles: they are no longer than
  /// `longest_turned` and their rows are narrow, or their many totals lie in another order than
  /// their source.
  bool suits_tiles(std::int64_t longest_turned) const;

  /// Whether the largest source's nearest elements are neighbours.
  bool has_dense_start() const { return step_ == 1; }

  /// Calls reduce(a plan that visits [outer][length][inner], that block, where its dense results
  /// go), and puts the results in row-major order.
  void run(void* results, int result_size, int threads,
           const std::function<void(const Plan&, Block, void*)>& reduce) const;

 private:
  /// Makes a slot the next loop, and returns its step, which is forward in memory if it may be.
  std::int64_t add(int slot, bool may_flip);
  void add_lines(const Slots& slots, bool in_any_order);

  const Lines& lines_;
  Slots strides_;
  std::int64_t step_;
  AxisMap map_;
  Block whole_{1, 1, 1};
  /// Where each line's total lies among [outer][inner].
  Linear totals_;
  bool keeps_order_;
};

}  // namespace lockstep::detail
