#include "kernel/cpu/scattered_reader.hpp"

#include <algorithm>

#include "kernel/cpu/bits.hpp"
#include "lockstep/packet/dispatch.hpp"
#include "plan/access.hpp"

namespace lockstep::detail {
namespace {

/// What the slopes add at each element of a patch.
std::vector<std::uint64_t> offsets_over(const Slots& slopes, const Shape& patch_shape) {
  std::vector<std::uint64_t> offsets(static_cast<std::size_t>(patch_shape.size()));
  std::size_t block = 1;
  for (int slot = 0; slot < patch_shape.rank; ++slot) {
    const std::size_t end = block * static_cast<std::size_t>(patch_shape.extents[slot]);
    for (std::size_t at = block; at < end; ++at) {
      offsets[at] = offsets[at - block] + static_cast<std::uint64_t>(slopes[slot]);
    }
    block = end;
  }
  return offsets;
}

/// Whether one shape's elements are the first of another's.
bool is_prefix(const Shape& part, const Shape& shape) {
  int slot = 0;
  while (slot < shape.rank && part.extents[slot] == shape.extents[slot]) {
    ++slot;
  }
  return slot == shape.rank ||
         (part.extents[slot] < shape.extents[slot] && size_below(part, slot + 1) == part.size());
}

}  // namespace

ScatteredReader::ScatteredReader(const Access& access, const Shape& loops, const Shape& patch_shape)
    : access_(access), loops_(loops) {
  const auto size = static_cast<std::size_t>(patch_shape.size());
  addresses_.resize(access.terms.empty() ? 0 : size);
  present_.resize(access.boxed || !access.terms.empty() ? size : 0);
  for (const Term& term : access.terms) {
    steps_.push_back({&term.argument, TermRule<std::int64_t>(term), {}, Column(size)});
  }
  for (const unsigned slots : slots_behind_terms(access)) {
    irregular_slots_ |= slots;
  }
  tabulate(patch_shape);
}

void ScatteredReader::tabulate(const Shape& shape) {
  shape_ = shape;
  offsets_ = offsets_over(access_.address.slopes, shape);
  for (Step& step : steps_) {
    step.offsets = offsets_over(step.argument->slopes, shape);
  }
  for (int slot = 0; slot < loops_.rank; ++slot) {
    if (access_.low[slot] != 0 || access_.high[slot] != loops_.extents[slot]) {
      irregular_slots_ |= 1U << slot;
      Slots unit{};
      unit[slot] = 1;
      coordinates_[static_cast<std::size_t>(slot)] = offsets_over(unit, shape);
    }
  }
}

void ScatteredReader::evaluate(const Affine& affine, std::uint64_t base, const Column& offsets,
                               const Patch& patch, Column& values) const {
  const auto count = static_cast<std::size_t>(patch.count);
  for (std::size_t at = 0; at < count; ++at) {
    values[at] = base + offsets[at];
  }
  for (std::size_t term = 0; term < affine.weights.size(); ++term) {
    const auto weight = static_cast<std::uint64_t>(affine.weights[term]);
    for (std::size_t at = 0; weight != 0 && at < count; ++at) {
      values[at] += weight * steps_[term].values[at];
    }
  }
}

/// Sets `present_` by the box, and returns whether any element lies outside it.
bool ScatteredReader::check_box(const Patch& patch) {
  std::ranges::fill(present_, 1);
  bool cut = false;
  for (int slot = 0; slot < loops_.rank && access_.boxed; ++slot) {
    const std::int64_t first = patch.origin[slot] - access_.low[slot];
    const std::int64_t span = access_.high[slot] - access_.low[slot];
    if (first >= 0 && first + patch.shape.extents[slot] <= span) {
      continue;
    }
    cut = true;
    const std::uint64_t* const coordinates = coordinates_[static_cast<std::size_t>(slot)].data();
    std::uint8_t* const present = present_.data();
    for (std::int64_t at = 0, count = patch.count; at < count; ++at) {
      const bool inside =
          coordinates[at] + static_cast<std::uint64_t>(first) < static_cast<std::uint64_t>(span);
      present[at] = static_cast<std::uint8_t>(present[at] & (inside ? 1 : 0));
    }
  }
  return cut;
}

void ScatteredReader::locate(const Patch& patch) {
  has_gaps_ = check_box(patch);
  for (Step& step : steps_) {
    const auto base = static_cast<std::uint64_t>(step.argument->at(patch.origin, loops_.rank));
    evaluate(*step.argument, base, step.offsets, patch, step.values);
    step.rule.apply(step.values.data(), present_.data(), static_cast<int>(patch.count));
    has_gaps_ = has_gaps_ || step.rule.rule == Rule::bound;
  }
  if (!steps_.empty()) {
    evaluate(access_.address, 0, offsets_, patch, addresses_);
  }
}

void ScatteredReader::copy(const Patch& patch, void* target) const {
  const std::int64_t count = patch.count;
  const auto base = static_cast<std::uint64_t>(access_.address.at(patch.origin, loops_.rank));
  const std::uint64_t* const offsets = (steps_.empty() ? offsets_ : addresses_).data();
  with_bits_type(access_.element_size, [&, base, offsets]<class T>(T /*type*/) {
    T* __restrict const values = static_cast<T*>(target);
    const auto* const source = static_cast<const T*>(access_.data);
    const auto fill = static_cast<T>(access_.fill);
    const std::uint8_t* const present = present_.data();
    if (access_.counts) {
      std::transform(offsets, offsets + count, values,
                     [&](std::uint64_t offset) { return static_cast<T>(base + offset); });
    } else if (has_gaps_) {
      for (std::int64_t at = 0; at < count; ++at) {
        values[at] =
            present[at] != 0 ? source[static_cast<std::int64_t>(base + offsets[at])] : fill;
      }
    } else {
#pragma GCC unroll 4
      for (std::int64_t at = 0; at < count; ++at) {
        values[at] = source[static_cast<std::int64_t>(base + offsets[at])];
      }
    }
  });
}

/// Gives the plain loops the widest instructions.
struct ScatteredReader::Loop {
  template <class Isa>
  static LOCKSTEP_HOST_INLINE void run(ScatteredReader* reader, const Patch* patch, void* target) {
    if (!patch->repeats || has_slot(reader->irregular_slots_, patch->moving)) {
      reader->locate(*patch);
    }
    reader->copy(*patch, target);
  }
};

void ScatteredReader::read(const Patch& patch, void* target) {
  if (!is_prefix(patch.shape, shape_)) {
    tabulate(patch.shape);
  }
  dispatch<Loop>(this, &patch, target);
}

}  // namespace lockstep::detail
