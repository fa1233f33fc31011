#include "kernel/cpu/regrouper.hpp"

namespace lockstep::detail {

void Regrouper::select(const Shape& shape, const Slots& strides, bool prefetches) {
  auto found = std::ranges::find(known_, shape, &std::pair<Shape, Gatherer>::first);
  if (found == known_.end()) {
    const Access access{.data = this,
                        .element_size = element_size_,
                        .address = {{0, strides}, {}},
                        .high = shape.extents,
                        .terms = {}};
    found = known_.emplace(found, shape,
                           Gatherer(Route::of_plain(access, shape), shape, result_strides_, uses_));
    const Patch whole{.shape = shape, .prefetches = prefetches};
    found->second.move_to(whole);
    found->second.select(whole);
  }
  current_ = &found->second;
}

}  // namespace lockstep::detail
