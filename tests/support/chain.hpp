// Random lazy operations, applied in step to an array and to its naive twin. All keep the rank.
#pragma once

#include "support/chain_choices.hpp"
#include "support/device.hpp"

/// A value as a T holds it, where integers wrap.
template <class T>
double held_as(double value) {
  if constexpr (ls::Real<T>) {
    return static_cast<T>(value);
  } else {
    return static_cast<double>(static_cast<T>(static_cast<std::int64_t>(value)));
  }
}

template <class T>
double add_as(double a, double b) {
  return held_as<T>(a + b);
}

template <class T, int Rank>
class Chain : public ChainChoices {
 public:
  using Extents = std::array<std::int64_t, Rank>;

  explicit Chain(std::uint64_t seed) : ChainChoices(seed, Rank) {}

  /// Reals get fractions, so that the order of a sum matters.
  template <class U = T>
  ls::Tensor<U, Rank, Device> any_tensor(const Position& shape) {
    std::vector<U> values(static_cast<std::size_t>(size_of(shape)));
    for (U& value : values) {
      const auto thirds = static_cast<int>(random.bits() % 1800) - 900;
      value = static_cast<U>(static_cast<U>(thirds) / (ls::Real<U> ? 3 : 1));
    }
    naive = Naive::of(shape, {values.begin(), values.end()});
    return ls::view(values.data(), extents(shape)).to(Device());
  }

  /// Up to three operations that keep the array's type.
  template <class A>
  A rearrange(const A& array, int left = 3) {
    if (left == 0 || random.one_in(3)) {
      return array;
    }
    const std::int64_t choice = random.between(0, 10);
    return rearrange<A>(choice < 3    ? slice(array)
                        : choice < 5  ? flip(array)
                        : choice < 8  ? transpose(array)
                        : choice < 10 ? stretch(index(array))
                                      : stretch(diagonal(array)),
                        left - 1);
  }

  /// A part of this shape.
  template <class A>
  A crop(const A& array, const Position& shape) {
    std::array<ls::Range, Rank> ranges;
    for (std::size_t axis = 0; axis < Rank; ++axis) {
      ranges[axis] = range_of(axis, shape[axis]);
    }
    return std::apply(array, ranges);
  }

  template <class A>
  A transpose(const A& array) {
    const std::vector<std::int64_t> order = any_order();
    naive.transpose(order);
    return ls::transpose(array, extents(order));
  }

  template <class A>
  A flip(const A& array) {
    const std::size_t axis = any_axis();
    naive.slice(axis, ls::step(-1));
    return ls::flip(array, static_cast<int>(axis) - (random.one_in(2) ? Rank : 0));
  }

  template <class A>
  auto pad_constant(const A& array) {
    const auto fill = static_cast<T>(random.between(121, 127));
    return ls::pad(array, widths(ls::PadMode::constant, fill), fill);
  }

  template <class A>
  auto pad_any_mode(const A& array) {
    const auto mode = static_cast<ls::PadMode>(random.between(0, 4));
    return ls::pad(array, widths(mode, 0), mode);
  }

  template <class A>
  auto reshape(const A& array) {
    return ls::reshape(array, extents(any_reshape()));
  }

  /// A roll, a repeat or a tile.
  template <class A>
  auto cycle(const A& array) {
    const std::size_t axis = any_axis();
    const std::int64_t extent = naive.shape[axis];
    if (extent == 0 || random.one_in(3)) {
      const std::int64_t shift = any_integer(200);
      const std::int64_t ahead = extent == 0 ? 0 : modulo(shift, extent);
      naive.pick(axis, extent, extent == 0 ? 0 : (naive.focus[axis] + ahead) % extent,
                 [=](std::int64_t place) { return modulo(place - ahead, extent); });
      return ls::roll(array, shift, axis);
    }
    const std::int64_t count = 1 + amount(2, room(axis) / extent - 1);
    const bool tiles = axis + 1 == Rank && random.one_in(2);
    naive.pick(axis, extent * count, naive.focus[axis] * count,
               [=](std::int64_t place) { return tiles ? place % extent : place / count; });
    return tiles ? ls::tile(array, count) : ls::repeat(array, count, axis);
  }

  /// Windows along the last axis, of the first place along the first.
  template <class A>
  auto windows(const A& array) {
    constexpr std::size_t last = Rank - 1;
    Position shape = workable_shape();
    shape[0] = std::min<std::int64_t>(shape[0], 1);
    const A part = crop(array, shape);
    const std::int64_t window = random.between(0, std::min<std::int64_t>(shape[last], 20));
    shape[last] -= window - 1;
    shape[0] *= window;
    naive.reindex(shape, naive.focus, [](Position where) {
      where[last] += std::exchange(where[0], 0);
      return where;
    });
    // Moving the window's axis beside one of extent 1 or 0, and merging them, keeps the rank.
    return ls::reshape(ls::moveaxis(ls::sliding_window(part, window), -1, 1), extents(shape));
  }

  template <class A>
  auto take(const A& array) {
    const std::size_t axis = any_axis();
    const std::int64_t extent = naive.shape[axis];
    std::vector<std::int64_t> places(static_cast<std::size_t>(
        extent == 0 ? 0 : random.between(1, std::min<std::int64_t>(40, room(axis)))));
    for (std::int64_t& place : places) {
      place = random.between(-extent, extent - 1);
    }
    naive.pick(axis, std::ssize(places), 0, [=](std::int64_t place) {
      return modulo(places[static_cast<std::size_t>(place)], extent);
    });
    return ls::take(array, on_device(places), axis);
  }

  /// Joins a part of the array and a new tensor.
  template <class A>
  auto concatenate(const A& array) {
    Position shape = workable_shape();
    const A part = crop(array, shape);
    Naive left = std::move(naive);
    const std::size_t axis = any_axis();
    const std::int64_t seam = shape[axis];
    shape[axis] = random.between(0, std::min<std::int64_t>(seam + 1, 20));
    const auto other = any_tensor(shape);
    naive.at = [=, right = std::move(naive.at)](Position where) {
      return where[axis] < seam ? left.at(where) : (where[axis] -= seam, right(where));
    };
    naive.shape[axis] += seam;
    naive.focus[axis] = seam;
    return ls::concatenate(part, other, axis);
  }

  /// Adds a flipped tensor of U, which is broadcast along some axes.
  template <class U = T, class A>
  auto add_broadcast(const A& array) {
    Position shape = workable_shape();
    for (std::size_t axis = 0; axis < Rank; ++axis) {
      shape[axis] = shape[axis] == naive.shape[axis] && random.one_in(2) ? shape[axis] : 1;
    }
    Naive left = std::move(naive);
    const auto other = flip(any_tensor<U>(shape)(ls::ellipsis));
    left.combine(std::move(naive), add_as<T>);
    naive = std::move(left);
    return array + other;
  }

  static Extents extents(std::span<const std::int64_t> values) {
    Extents first;
    std::copy_n(values.begin(), Rank, first.begin());
    return first;
  }

 private:
  template <class A>
  A slice(const A& array) {
    std::array<ls::Range, Rank> ranges;
    for (std::size_t axis = 0; axis < Rank; ++axis) {
      ranges[axis] = random.one_in(2) ? ls::whole : any_range(axis);
    }
    return std::apply(array, ranges);
  }

  /// One place of the first axis.
  template <class A>
  A index(const A& array) {
    const std::int64_t extent = naive.shape[0];
    if (extent == 0) {
      return array;
    }
    const std::int64_t chosen = random.between(-extent, extent - 1);
    naive.pick(0, 1, 0, [=](std::int64_t) { return modulo(chosen, extent); });
    return array(ls::newaxis, chosen);
  }

  /// A diagonal of the first and the last axis, as the last.
  template <class A>
  A diagonal(const A& array) {
    constexpr std::size_t last = Rank - 1;
    const std::int64_t offset = any_integer(1);
    naive.slice(0, ls::range(offset < 0 ? -std::max(offset, -ls::max_size) : 0, ls::none));
    naive.slice(last, ls::range(std::max<std::int64_t>(offset, 0), ls::none));
    Position shape = naive.shape;
    shape[last] = std::min(std::exchange(shape[0], 1), shape[last]);
    naive.reindex(shape, naive.focus, [](Position where) {
      where[0] = where[last];
      return where;
    });
    return ls::expand_dims(ls::diagonal(array, offset, 0, last), 0);
  }

  /// Broadcasts a first axis of extent 1, unless the array must stay writable.
  template <class A>
  A stretch(const A& array) {
    if constexpr (std::same_as<A, ls::View<T, Rank, Device>>) {
      return array;
    } else {
      Position shape = naive.shape;
      shape[0] = shape[0] == 1 ? 1 + amount(4, room(0) - 1) : shape[0];
      naive.broadcast(shape);
      return ls::broadcast_to(array, extents(shape));
    }
  }

  std::array<std::array<std::int64_t, 2>, Rank> widths(ls::PadMode mode, double fill) {
    std::array<std::array<std::int64_t, 2>, Rank> pairs;
    for (std::size_t axis = 0; axis < Rank; ++axis) {
      pairs[axis] = any_widths(axis, mode, fill);
    }
    return pairs;
  }
};
