#include "lockstep/plan/lines.hpp"

#include <bit>

namespace lockstep::detail {
namespace {

bool has(unsigned slots, int slot) { return (slots >> slot & 1) != 0; }

std::array<unsigned, 3> groups_of(const Lines& lines) {
  return {lines.inner_slots, lines.along_slots, lines.kept_slots() & ~lines.inner_slots};
}

AxisMap order_of(const Lines& lines) {
  AxisMap order;
  for (const unsigned group : groups_of(lines)) {
    for (int slot = 0; slot < lines.shape.rank; ++slot) {
      if (has(group, slot)) {
        order.prepend(lines.shape.extents[slot], std::int64_t{1} << slot);
      }
    }
  }
  return order;
}

/// The source that reads the most memory, if any moves at all.
const Operand* largest_source(const Shape& shape, std::span<const Operand> sources) {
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

}  // namespace

Shape reduced_shape(const Shape& shape, unsigned slots, bool keep) {
  Shape reduced;
  for (int slot = 0; slot < shape.rank; ++slot) {
    if (keep || !has(slots, slot)) {
      reduced.extents[reduced.rank++] = has(slots, slot) ? 1 : shape.extents[slot];
    }
  }
  return reduced;
}

Shape line_shape(const Shape& shape, unsigned slots) { return reduced_shape(shape, ~slots, true); }

Lines Lines::with_inner(unsigned slots) const {
  Lines lines = *this;
  lines.inner_slots = slots;
  lines.inner = line_shape(shape, slots).size();
  lines.length = line_shape(shape, along_slots).size();
  lines.outer = line_shape(shape, kept_slots() & ~slots).size();
  return lines;
}

Lines Lines::in_place(const Shape& shape, std::span<const Operand> sources, unsigned along_slots) {
  const Lines lines{shape, sources, along_slots, 0, 0, 0, 0};
  return lines.with_inner(lines.kept_slots() & (along_slots - 1) & ~along_slots);
}

Lines Lines::for_reduction(const Shape& shape, std::span<const Operand> sources,
                           unsigned along_slots) {
  const Lines lines = in_place(shape, sources, along_slots);
  const Operand* const source = largest_source(shape, sources);
  if (source == nullptr || (source->detour && !source->detour->weights.empty() &&
                            !Affine{{}, source->detour->weights}.is_linear())) {
    return lines;
  }
  const auto stride = [&](int slot) { return std::abs(source->address.slopes[slot]); };
  int fastest = -1;
  for (int slot = 0; slot < shape.rank; ++slot) {
    fastest = stride(slot) != 0 && (fastest < 0 || stride(slot) < stride(fastest)) ? slot : fastest;
  }
  if (fastest < 0 || has(lines.inner_slots, fastest)) {
    return lines;
  }
  return lines.with_inner(has(along_slots, fastest) ? 0
                                                    : lines.kept_slots() & ((2U << fastest) - 1));
}

Plan Lines::sequence() const { return make_plan(shape, sources, {}, order_of(*this)); }

std::optional<Plan> Lines::three_loops() const {
  // Counting each group's position keeps its loops from merging with another's.
  const std::array groups = groups_of(*this);
  std::array<Operand, 3> positions;
  for (std::size_t group = 0; group < groups.size(); ++group) {
    positions[group] = counting_operand(line_shape(shape, groups[group]));
  }
  Plan plan = make_plan(shape, sources, positions, order_of(*this));
  plan.targets.clear();
  AxisMap three;
  int loop = 0;
  for (const std::int64_t extent : {inner, length, outer}) {
    if (extent > 1 && plan.loops.extents[loop] != extent) {
      return std::nullopt;
    }
    three.prepend(extent, std::int64_t{1} << (extent > 1 ? loop++ : max_rank - 1));
  }
  plan.change_loops(three);
  return plan;
}

}  // namespace lockstep::detail
