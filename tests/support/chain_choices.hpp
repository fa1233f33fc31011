// The random arguments of a chain's operations, from the everyday to the extreme. Each choice is
// applied to the naive array as it is made.
#pragma once

#include "support/naive.hpp"
#include "support/random.hpp"

class ChainChoices {
 public:
  /// Most programs are tiny. A few are large enough for tiles, threads or streamed stores.
  ChainChoices(std::uint64_t seed, std::size_t rank)
      : random(seed),
        rank_(rank),
        most_elements_(seed % 40'000 == 39'999 ? 1 << 23
                       : seed % 200 == 100     ? 1 << 18
                       : seed % 8 == 0         ? 1 << 13
                                               : 1 << 9),
        extreme_(random.one_in(3)) {}

  std::size_t any_axis() { return index_below(rank_); }

  /// Mostly short extents, with one or two that take up the program's size.
  Position any_shape() {
    Position shape = all_ones;
    for (std::size_t axis = 0; axis < rank_; ++axis) {
      shape[axis] = random.between(random.one_in(50) ? 0 : 1, rank_ > 3 ? 2 : 5);
    }
    for (int left = 2; left > 0; --left) {
      const std::size_t axis = any_axis();
      shape[axis] = 1;
      const std::int64_t room = std::max<std::int64_t>(1, most_elements_ / 2 / weight_of(shape));
      const std::int64_t extent = left == 2 ? up_to(room) : random.between(room / 4 + 1, room);
      shape[axis] = extent > 16 && random.one_in(2) ? extent / 16 * 16 : extent;
    }
    return shape;
  }

  std::vector<std::int64_t> any_order() {
    std::vector<std::int64_t> order(rank_);
    std::iota(order.begin(), order.end(), 0);
    for (std::int64_t& axis : order) {
      std::swap(axis, order[any_axis()]);
    }
    return order;
  }

  lockstep::Range any_range(std::size_t axis) {
    const std::int64_t extent = naive.shape[axis];
    lockstep::Range range;
    range.step = random.one_in(2) ? 1 : random.between(1, 4);
    if (random.one_in(2)) {
      range.start = random.between(0, extent / 3);
    }
    if (random.one_in(2)) {
      range.stop = extent - random.between(0, extent / 3);
    }
    if (random.one_in(3)) {
      range = {range.stop, range.start, -range.step};
    }
    if (random.one_in(12)) {
      (random.one_in(2) ? range.start : range.stop) = any_integer(extent + 2);
    }
    if (const std::int64_t step = any_integer(extent + 2); step != 0 && random.one_in(12)) {
      range.step = step;
    }
    naive.slice(axis, range);
    return range;
  }

  /// Exactly `count` places, mostly around the focus, with any step that fits.
  lockstep::Range range_of(std::size_t axis, std::int64_t count) {
    const std::int64_t extent = naive.shape[axis];
    lockstep::Range range{0, 0};
    if (count == extent) {
      return {};
    }
    if (count > 0) {
      const std::int64_t step =
          random.one_in(4) && count > 1 ? up_to((extent - 1) / (count - 1)) : 1;
      const std::int64_t span = (count - 1) * step;
      const std::int64_t aim =
          random.one_in(4) ? random.between(0, 2) * (extent / 2) : naive.focus[axis];
      const std::int64_t low =
          std::clamp<std::int64_t>(aim - step * random.between(0, count - 1), 0, extent - 1 - span);
      range = random.one_in(4) ? lockstep::Range{low + span, low - 1 - extent, -step}
                               : lockstep::Range{low, low + span + 1, step};
    }
    naive.slice(axis, range);
    return range;
  }

  /// The array's shape, with its longest axes cut until it can be evaluated.
  Position workable_shape() {
    Position shape = naive.shape;
    while (weight_of(shape) > most_elements_) {
      std::int64_t& longest = *std::ranges::max_element(shape);
      longest = random.between(longest / 3 + 1, longest - 1);
    }
    return shape;
  }

  /// The longest that an axis can become.
  std::int64_t room(std::size_t axis) const {
    Position others = naive.shape;
    others[axis] = 1;
    return lockstep::max_size / weight_of(others);
  }

  /// From 0 to `everyday`; in an extreme program, sometimes anything up to the limit.
  std::int64_t amount(std::int64_t everyday, std::int64_t limit) {
    if (extreme_ && limit > 0 && random.one_in(3)) {
      return random.one_in(8) ? limit : up_to(limit);
    }
    return random.between(0, std::min(everyday, limit));
  }

  /// Within `everyday` of 0; in an extreme program, sometimes any int64.
  std::int64_t any_integer(std::int64_t everyday) {
    return extreme_ && random.one_in(2) ? random.any<std::int64_t>()
                                        : random.between(-everyday, everyday);
  }

  std::array<std::int64_t, 2> any_widths(std::size_t axis, lockstep::PadMode mode, double fill) {
    if (random.one_in(2) || (mode != lockstep::PadMode::constant && naive.shape[axis] == 0)) {
      return {};
    }
    const std::int64_t everyday = random.one_in(6) ? 9 : 2;
    const std::int64_t spare = room(axis) - naive.shape[axis];
    std::array<std::int64_t, 2> widths{amount(everyday, spare)};
    widths[1] = amount(everyday, spare - widths[0]);
    std::swap(widths[0], widths[index_below(2)]);
    naive.pad(axis, widths[0], widths[1], mode, fill);
    return widths;
  }

  /// Deals the small factors of each extent, and what is left of it, to random axes.
  Position any_reshape() {
    Position shape = all_ones;
    for (std::int64_t left : naive.shape) {
      for (const std::int64_t factor : {2, 3, 5, 7}) {
        for (; left > 0 && left % factor == 0; left /= factor) {
          shape[any_axis()] *= factor;
        }
      }
      shape[any_axis()] *= left;
    }
    naive.reshape(shape);
    return shape;
  }

  Random random;
  Naive naive;

 private:
  /// The size that the limit applies to, in which an extent of 0 counts as 1.
  static std::int64_t weight_of(Position shape) {
    std::ranges::replace(shape, 0, 1);
    return size_of(shape);
  }

  std::size_t index_below(std::size_t count) { return random.bits() % count; }

  /// From 1 to the limit, with each length in bits as likely as another.
  std::int64_t up_to(std::int64_t limit) {
    const auto bits = static_cast<std::int64_t>(std::bit_width(static_cast<std::uint64_t>(limit)));
    return random.between(1, limit >> random.between(0, bits - 1));
  }

  std::size_t rank_;
  std::int64_t most_elements_;
  bool extreme_;
};
