#include "kernel/cpu/regrouper.hpp"

#include <algorithm>

namespace lockstep::detail {

void Regrouper::copy(void* results, const void* values, const Layout& layout, bool runs_on) {
  auto found = std::ranges::find(known_, layout, &std::pair<Layout, Gatherer>::first);
  if (found == known_.end()) {
    Shape loops;
    Access access{
        .data = values, .element_size = element_size_, .address = {}, .fill = fill_, .terms = {}};
    for (int slot = 0; slot < layout.shape.rank; ++slot) {
      if (layout.shape.extents[slot] > 1) {
        access.address.slopes[loops.rank] = layout.strides[slot];
        loops.extents[loops.rank++] = layout.shape.extents[slot];
      }
    }
    loops.rank = std::max(loops.rank, 1);
    access.high = loops.extents;
    access.boxed = layout.present < layout.shape.extents[0];
    access.high[0] = access.boxed ? layout.present : access.high[0];
    found = known_.emplace(found, layout, Gatherer(Route::of_plain(access, loops), loops, uses_));
  }
  Gatherer& gatherer = found->second;
  const Shape& loops = gatherer.route().loops;
  Patch patch{.shape = loops, .count = loops.size()};
  if (runs_on) {
    const int slowest =
        static_cast<int>(fastest_first(loops, gatherer.route().strides)[loops.rank - 1]);
    patch.next[slowest] = loops.extents[slowest];
  }
  gatherer.gather(values, patch, static_cast<std::byte*>(results));
}

}  // namespace lockstep::detail
