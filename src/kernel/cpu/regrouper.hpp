// Copies values from one strided layout to another.
#pragma once

#include "kernel/cpu/gatherer.hpp"

namespace lockstep::detail {

class Regrouper {
 public:
  /// The results have the given strides, or else are dense. `uses` is about how many elements it
  /// will copy in all.
  Regrouper(int element_size, std::int64_t uses,
            const std::optional<Slots>& result_strides = std::nullopt)
      : element_size_(element_size), uses_(uses), result_strides_(result_strides) {}

  /// Prepares for copies of this shape. The values' strides follow from it.
  void select(const Shape& shape, const Slots& strides, bool prefetches = false);

  void copy(void* results, const void* values, std::int64_t results_ahead, Errands* errands) const {
    const auto* const first = static_cast<const std::byte*>(values);
    current_->run({static_cast<std::byte*>(results),
                   first,
                   first + current_->route().end,
                   {results_ahead, 0},
                   errands});
  }

 private:
  int element_size_;
  std::int64_t uses_;
  std::optional<Slots> result_strides_;
  std::vector<std::pair<Shape, Gatherer>> known_;
  const Gatherer* current_ = nullptr;
};

}  // namespace lockstep::detail
