#include "lockstep/plan/lines.hpp"

namespace lockstep::detail {

Shape reduced_shape(const Shape& shape, unsigned slots, bool keep) {
  Shape reduced;
  for (int slot = 0; slot < shape.rank; ++slot) {
    if (keep || !has_slot(slots, slot)) {
      reduced.extents[reduced.rank++] = has_slot(slots, slot) ? 1 : shape.extents[slot];
    }
  }
  return reduced;
}

Shape line_shape(const Shape& shape, unsigned slots) { return reduced_shape(shape, ~slots, true); }

}  // namespace lockstep::detail
