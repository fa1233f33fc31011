// The kinds of indexing. Each draws an input of a given shape: `array` is Lockstep's expression,
// and `at` finds one of its elements without Lockstep.
#pragma once

#include <algorithm>

#include "draw.hpp"

namespace cliffs {

template <int Rank>
std::array<std::int64_t, Rank> to_array(const Integers& values) {
  std::array<std::int64_t, Rank> result{};
  std::copy_n(values.begin(), Rank, result.begin());
  return result;
}

template <class T, int Rank>
auto view_of(auto* memory, const Window& window, const Device& device) {
  return ls::view(reinterpret_cast<T*>(memory + window.offset), to_array<Rank>(window.shape),
                  to_array<Rank>(window.strides), device);
}

/// Permuted, stepped, cropped, flipped and misaligned at random.
template <class T, int Rank>
struct Strided {
  Strided(Draw& draw, const Integers& shape, bool may_broadcast = false)
      : arena(&draw.arena), window(draw.source(sizeof(T), shape, may_broadcast)) {}

  auto array() const { return view_of<const T, Rank>(arena->sources(), window, arena->device()); }
  T at(const Integers& spot) const { return arena->source_at<T>(window.offset_of(spot)); }

  const Arena* arena;
  Window window;
};

/// The same, and broadcast along some axes.
template <class T, int Rank>
struct Broadcast : Strided<T, Rank> {
  Broadcast(Draw& draw, const Integers& shape) : Strided<T, Rank>(draw, shape, true) {}
};

/// Widths of 0 to 4 and a mode.
struct Padding {
  Padding(Draw& draw, const Integers& shape, bool any_mode);

  /// Moves a spot of the padded array to its origin. Returns false if it holds the fill.
  bool trace(Integers& spot) const;

  ls::PadMode mode = ls::PadMode::constant;
  Integers before, after, inner_shape;
};

template <class T, int Rank, bool AnyMode = false>
struct Padded {
  Padded(Draw& draw, const Integers& shape)
      : padding(draw, shape, AnyMode), inner(draw, padding.inner_shape) {}

  auto array() const {
    std::array<std::array<std::int64_t, 2>, Rank> widths{};
    for (std::size_t axis = 0; axis != Rank; ++axis) {
      widths[axis] = {padding.before[axis], padding.after[axis]};
    }
    if constexpr (AnyMode) {
      return ls::pad(inner.array(), widths, padding.mode);
    } else {
      return ls::pad(inner.array(), widths);
    }
  }
  T at(Integers spot) const { return padding.trace(spot) ? inner.at(spot) : T{}; }

  Padding padding;
  Strided<T, Rank> inner;
};

template <class T, int Rank>
using PaddedInAnyMode = Padded<T, Rank, true>;

template <class T, int Rank>
struct Rolled {
  Rolled(Draw& draw, const Integers& shape)
      : axis(draw.axis_of(shape)), shift(draw.below(shape[axis])), inner(draw, shape) {
    draw.note("rolled " + std::to_string(shift) + " along " + std::to_string(axis));
  }

  auto array() const { return ls::roll(inner.array(), shift, axis); }
  T at(Integers spot) const {
    const std::int64_t extent = inner.window.shape[axis];
    spot[axis] = (spot[axis] + extent - shift) % extent;
    return inner.at(spot);
  }

  std::size_t axis;
  std::int64_t shift;
  Strided<T, Rank> inner;
};

/// From a shape of the same extents in reverse order.
template <class T, int Rank>
struct Reshaped {
  Reshaped(Draw& draw, const Integers& new_shape)
      : shape(new_shape), inner(draw, Integers(new_shape.rbegin(), new_shape.rend())) {
    draw.note("reshaped from " + to_string(inner.window.shape));
  }

  auto array() const { return ls::reshape(inner.array(), to_array<Rank>(shape)); }
  T at(const Integers& spot) const {
    return inner.at(coordinates_of(index_of(spot, shape), inner.window.shape));
  }

  Integers shape;
  Strided<T, Rank> inner;
};

/// Where an array is split in two.
struct Split {
  Split(Draw& draw, const Integers& shape);

  std::size_t axis = 0;
  Integers first_shape, second_shape;
};

template <class T, int Rank>
struct Concatenated {
  Concatenated(Draw& draw, const Integers& shape)
      : split(draw, shape), first(draw, split.first_shape), second(draw, split.second_shape) {}

  auto array() const { return ls::concatenate(first.array(), second.array(), split.axis); }
  T at(Integers spot) const {
    if (spot[split.axis] < split.first_shape[split.axis]) {
      return first.at(spot);
    }
    spot[split.axis] -= split.first_shape[split.axis];
    return second.at(spot);
  }

  Split split;
  Strided<T, Rank> first, second;
};

}  // namespace cliffs
