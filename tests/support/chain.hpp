// Random indexing operations, applied in step to an array and to its naive twin.
#pragma once

#include <algorithm>

#include "support/device.hpp"
#include "support/naive.hpp"
#include "support/random.hpp"

template <class T, int Rank>
class Chain {
 public:
  using Extents = std::array<std::int64_t, Rank>;

  explicit Chain(std::uint64_t seed) : random(seed) {}

  /// Mostly tiny extents, with one or two long enough for rows, packs and tiles.
  Extents random_shape() {
    Extents shape;
    for (std::int64_t& extent : shape) {
      extent = random.between(random.one_in(50) ? 0 : 1, Rank > 3 ? 3 : 5);
    }
    for (std::int64_t left = random.between(0, 2); left > 0; --left) {
      shape[any_axis()] = random.one_in(2) ? random.between(6, 70) : 16 * random.between(1, 7);
    }
    return shape;
  }

  ls::Tensor<T, Rank, Device> start(const Extents& shape) {
    naive = Naive<T>::generate({shape.begin(), shape.end()}, [&](const Position&) {
      return static_cast<T>(random.between(1, 120));
    });
    return ls::view(naive.values.data(), shape).to(Device());
  }

  /// Up to three slices, flips and transposes, which all keep the array's type.
  template <class A>
  A rearrange(const A& array, std::int64_t left = 3) {
    if (left == 0 || random.one_in(3)) {
      return array;
    }
    const std::int64_t choice = random.between(0, 2);
    return rearrange<A>(choice == 0   ? slice(array)
                        : choice == 1 ? flip(array)
                                      : transpose(array),
                        left - 1);
  }

  template <class A>
  auto pad_constant(const A& array) {
    const auto fill = static_cast<T>(random.between(121, 127));
    return ls::pad(array, widths(ls::PadMode::constant, fill), fill);
  }

  template <class A>
  auto pad_any_mode(const A& array) {
    const auto mode = static_cast<ls::PadMode>(random.between(0, 4));
    return ls::pad(array, widths(mode, T{}), mode);
  }

  template <class A>
  auto reshape(const A& array) {
    Extents shape;
    shape.fill(1);
    std::int64_t left = Naive<T>::size_of(naive.shape);
    for (std::int64_t factor = 2; left > 1; ++factor) {
      for (; left % factor == 0; left /= factor) {
        shape[any_axis()] *= factor;
      }
    }
    shape[any_axis()] *= left;
    naive.shape.assign(shape.begin(), shape.end());
    return ls::reshape(array, shape);
  }

  /// A roll, a repeat or a tile.
  template <class A>
  auto cycle(const A& array) {
    const std::size_t axis = any_axis();
    const std::int64_t extent = naive.shape[axis];
    const std::int64_t choice = axis + 1 == Rank ? random.between(0, 2) : random.between(0, 1);
    const std::int64_t amount = choice == 0 ? random.between(-200, 200) : random.between(1, 3);
    Position places;
    for (std::int64_t at = 0; at < extent * (choice == 0 ? 1 : amount); ++at) {
      places.push_back(choice == 1 ? at / amount
                                   : (at + (choice == 0 ? 200 * extent - amount : 0)) % extent);
    }
    naive = naive.pick(axis, places);
    return choice == 0   ? ls::roll(array, amount, axis)
           : choice == 1 ? ls::repeat(array, amount, axis)
                         : ls::tile(array, amount);
  }

  /// Adds a flipped tensor that is broadcast along some axes.
  template <class A>
  auto add_broadcast(const A& array) {
    const Naive<T> left = naive;
    Extents shape = array.shape();
    for (std::int64_t& extent : shape) {
      extent = random.one_in(2) ? 1 : extent;
    }
    const auto other = flip(start(shape)(ls::ellipsis));
    naive = Naive<T>::generate(
        left.shape, [&](const Position& at) { return static_cast<T>(left[at] + naive[at]); });
    return array + other;
  }

  /// Assigns to a whole tensor, or to a permuted and strided part of one, whose other elements must
  /// stay as they were.
  template <class A>
  void check(const A& array) {
    const Extents shape = array.shape();
    ASSERT_EQ(Position(shape.begin(), shape.end()), naive.shape);
    const bool plain = random.one_in(2);
    const Extents order = random_order(plain);
    std::array<ls::Range, Rank> ranges{};
    Extents room;
    Extents inverse;
    for (std::size_t axis = 0; axis < Rank; ++axis) {
      ranges[axis].step = plain ? 1 : (random.one_in(2) ? 1 : -1) * (random.one_in(4) ? 2 : 1);
      room[axis] = shape[static_cast<std::size_t>(order[axis])] * std::abs(ranges[axis].step);
      inverse[static_cast<std::size_t>(order[axis])] = static_cast<std::int64_t>(axis);
    }
    auto storage = ls::zeros<T>(room, Device());
    auto target = ls::transpose(std::apply(storage, ranges), inverse);
    target(ls::ellipsis) = array;
    ASSERT_EQ(ls::to_vector(target), naive.values) << ls::explain(array);
    target = 0;
    ASSERT_EQ(std::ranges::count(ls::to_vector(storage), 0), storage.size());
  }

  Random random;
  Naive<T> naive;

 private:
  std::size_t any_axis() { return static_cast<std::size_t>(random.between(0, Rank - 1)); }

  Extents random_order(bool identity) {
    Extents order;
    std::iota(order.begin(), order.end(), 0);
    for (std::size_t axis = 0; axis < Rank && !identity; ++axis) {
      std::swap(order[axis], order[any_axis()]);
    }
    return order;
  }

  template <class A>
  A slice(const A& array) {
    std::array<ls::Range, Rank> ranges{};
    for (std::size_t axis = 0; axis < Rank; ++axis) {
      const std::int64_t extent = naive.shape[axis];
      if (random.one_in(2)) {
        continue;
      }
      ls::Range& range = ranges[axis];
      range.step = random.one_in(2) ? 1 : random.between(1, 4);
      const bool wild = random.one_in(12);
      if (random.one_in(2)) {
        range.start =
            wild ? random.between(-extent - 2, extent + 2) : random.between(0, extent / 3);
      }
      if (random.one_in(2)) {
        range.stop =
            wild ? random.between(-extent - 2, extent + 2) : extent - random.between(0, extent / 3);
      }
      if (random.one_in(3)) {
        range = {range.stop, range.start, -range.step};
      }
      naive = naive.slice(axis, range);
    }
    return std::apply(array, ranges);
  }

  template <class A>
  A flip(const A& array) {
    const std::size_t axis = any_axis();
    naive = naive.slice(axis, ls::step(-1));
    return ls::flip(array, static_cast<int>(axis) - (random.one_in(2) ? Rank : 0));
  }

  template <class A>
  A transpose(const A& array) {
    const Extents order = random_order(false);
    naive = naive.transpose({order.begin(), order.end()});
    return ls::transpose(array, order);
  }

  std::array<std::array<std::int64_t, 2>, Rank> widths(ls::PadMode mode, T fill) {
    std::array<std::array<std::int64_t, 2>, Rank> pairs{};
    for (std::size_t axis = 0; axis < Rank; ++axis) {
      if (random.one_in(2) && (mode == ls::PadMode::constant || naive.shape[axis] > 0)) {
        const std::int64_t most = random.one_in(6) ? 9 : 2;
        pairs[axis][0] = random.between(0, most);
        pairs[axis][1] = random.between(0, most);
        naive = naive.pad(axis, pairs[axis][0], pairs[axis][1], mode, fill);
      }
    }
    return pairs;
  }
};
