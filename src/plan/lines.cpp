#include "lockstep/plan/lines.hpp"

namespace lockstep::detail {

const Operand* Lines::largest_source() const {
  const Operand* largest = nullptr;
  std::int64_t most = 1;
  for (const Operand& source : sources) {
    std::int64_t elements = source.counts ? 0 : 1;
    for (int slot = 0; slot < shape.rank; ++slot) {
      elements *= source.address.slopes[slot] != 0 || source.detour ? shape.extents[slot] : 1;
    }
    if (elements > most) {
      most = elements;
      largest = &source;
    }
  }
  return largest;
}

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
