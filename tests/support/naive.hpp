// A reference for indexing that shares nothing with the library. An array is a function from a
// position to a value, so it may have any size; each operation wraps it in another.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <functional>
#include <memory>
#include <numeric>
#include <span>
#include <vector>

#include "lockstep/layout/remap.hpp"

/// The axes past an array's rank have extent 1.
using Position = std::array<std::int64_t, lockstep::max_rank>;

inline constexpr Position all_ones = {1, 1, 1, 1, 1, 1, 1, 1};

inline std::int64_t size_of(const Position& shape) {
  return std::accumulate(shape.begin(), shape.end(), std::int64_t{1}, std::multiplies<>());
}

inline std::int64_t flat_index(const Position& at, const Position& shape) {
  std::int64_t flat = 0;
  for (std::size_t axis = 0; axis < at.size(); ++axis) {
    flat = flat * shape[axis] + at[axis];
  }
  return flat;
}

inline Position position_of(std::int64_t flat, const Position& shape) {
  Position at{};
  for (std::size_t axis = at.size(); axis-- > 0 && flat > 0;) {
    if (shape[axis] > 1) {
      at[axis] = flat % shape[axis];
      flat /= shape[axis];
    }
  }
  return at;
}

inline std::int64_t modulo(std::int64_t value, std::int64_t period) {
  return (value % period + period) % period;
}

/// Where a pad reads for a place that may lie outside the axis, or -1 for the fill.
inline std::int64_t padded_place(std::int64_t place, std::int64_t extent, lockstep::PadMode mode) {
  using lockstep::PadMode;
  if (place >= 0 && place < extent) {
    return place;
  }
  if (mode == PadMode::constant) {
    return -1;
  }
  if (mode == PadMode::edge || extent == 1) {
    return place < 0 ? 0 : extent - 1;
  }
  if (mode == PadMode::wrap) {
    return modulo(place, extent);
  }
  const std::int64_t leg = mode == PadMode::symmetric ? extent : extent - 1;
  const std::int64_t along = modulo(place, leg);
  return (place - along) / leg % 2 == 0 ? along : extent - 1 - along;
}

/// Replaces each value by the total up to it, as a balanced tree over neighbours.
inline void running_totals(std::span<double> line, double (*add)(double, double)) {
  if (line.size() > 1) {
    const std::size_t left = std::bit_ceil(line.size()) / 2;
    running_totals(line.first(left), add);
    running_totals(line.subspan(left), add);
    for (double& value : line.subspan(left)) {
      value = add(line[left - 1], value);
    }
  }
}

struct Naive {
  Position shape = all_ones;
  /// A double holds each value of the tests exactly.
  std::function<double(Position)> at;
  /// A position near which the values vary, for slices of a huge array to aim at.
  Position focus{};

  static Naive of(const Position& extents, std::vector<double> values) {
    const auto shared = std::make_shared<std::vector<double>>(std::move(values));
    return {extents, [=](const Position& where) {
              return shared->at(static_cast<std::size_t>(flat_index(where, extents)));
            }};
  }

  std::vector<double> values() const {
    std::vector<double> all(static_cast<std::size_t>(size_of(shape)));
    Position where{};
    for (double& value : all) {
      value = at(where);
      for (std::size_t axis = where.size(); axis-- > 0;) {
        if (++where[axis] < shape[axis]) {
          break;
        }
        where[axis] = 0;
      }
    }
    return all;
  }

  /// Each position of the new shape reads the old position that `source` gives.
  template <class Source>
  void reindex(const Position& extents, const Position& new_focus, const Source& source) {
    at = [inner = std::move(at), source](const Position& where) { return inner(source(where)); };
    shape = extents;
    for (std::size_t axis = 0; axis < shape.size(); ++axis) {
      focus[axis] = std::max<std::int64_t>(0, std::min(new_focus[axis], shape[axis] - 1));
    }
  }

  /// The same along one axis.
  template <class Source>
  void pick(std::size_t axis, std::int64_t extent, std::int64_t new_focus, const Source& source) {
    Position extents = shape;
    extents[axis] = extent;
    focus[axis] = new_focus;
    reindex(extents, focus, [=](Position where) {
      where[axis] = source(where[axis]);
      return where;
    });
  }

  void slice(std::size_t axis, const lockstep::Range& range) {
    const std::int64_t extent = shape[axis];
    const std::int64_t step = range.step;
    // Counts the places that come before a bound, in the direction of the step.
    const auto passed = [&](std::int64_t bound) {
      const std::int64_t place =
          std::clamp<std::int64_t>(bound < 0 ? bound + extent : bound, -1, extent);
      return std::clamp<std::int64_t>(step > 0 ? place : extent - 1 - place, 0, extent);
    };
    const std::int64_t skipped = range.start ? passed(*range.start) : 0;
    const std::int64_t covered = (range.stop ? passed(*range.stop) : extent) - skipped;
    const std::int64_t first = step > 0 ? skipped : extent - 1 - skipped;
    pick(axis, covered > 0 ? std::abs((covered - 1) / step) + 1 : 0, (focus[axis] - first) / step,
         [=](std::int64_t place) { return first + place * step; });
  }

  void pad(std::size_t axis, std::int64_t before, std::int64_t after, lockstep::PadMode mode,
           double fill) {
    at = [inner = std::move(at), axis, before, extent = shape[axis], mode, fill](Position where) {
      where[axis] = padded_place(where[axis] - before, extent, mode);
      return where[axis] < 0 ? fill : inner(where);
    };
    shape[axis] += before + after;
    focus[axis] += before;
  }

  void transpose(std::span<const std::int64_t> order) {
    Position sources{0, 1, 2, 3, 4, 5, 6, 7};
    std::ranges::copy(order, sources.begin());
    Position extents;
    Position new_focus;
    for (std::size_t axis = 0; axis < shape.size(); ++axis) {
      extents[axis] = shape[static_cast<std::size_t>(sources[axis])];
      new_focus[axis] = focus[static_cast<std::size_t>(sources[axis])];
    }
    reindex(extents, new_focus, [=](const Position& where) {
      Position old;
      for (std::size_t axis = 0; axis < old.size(); ++axis) {
        old[static_cast<std::size_t>(sources[axis])] = where[axis];
      }
      return old;
    });
  }

  void reshape(const Position& extents) {
    reindex(extents, position_of(flat_index(focus, shape), extents),
            [extents, old = shape](const Position& where) {
              return position_of(flat_index(where, extents), old);
            });
  }

  void broadcast(const Position& extents) {
    reindex(extents, focus, [old = shape](Position where) {
      for (std::size_t axis = 0; axis < old.size(); ++axis) {
        where[axis] = old[axis] == 1 ? 0 : where[axis];
      }
      return where;
    });
  }

  template <class Function>
  void apply(Function function) {
    at = [inner = std::move(at), function](const Position& where) {
      return function(inner(where));
    };
  }

  /// The other array is broadcast to this one's shape.
  void combine(Naive other, double (*function)(double, double)) {
    other.broadcast(shape);
    at = [left = std::move(at), right = std::move(other.at), function](const Position& where) {
      return function(left(where), right(where));
    };
  }

  /// Replaces the elements along the axes by one value, computed from them in row-major order.
  template <class Function>
  void reduce(std::span<const std::size_t> axes, Function of_line) {
    Position line_shape = all_ones;
    for (const std::size_t axis : axes) {
      std::swap(line_shape[axis], shape[axis]);
    }
    at = [inner = std::move(at), line_shape, of_line](const Position& start) {
      const auto in_line = [&](Position where) {
        std::ranges::transform(where, start, where.begin(), std::plus<>());
        return inner(where);
      };
      return of_line(Naive{line_shape, in_line}.values());
    };
  }

  void scan(std::size_t axis, double (*add)(double, double)) {
    std::vector<double> all = values();
    std::vector<double> line(static_cast<std::size_t>(shape[axis]));
    Position unit{};
    unit[axis] = 1;
    const auto stride = static_cast<std::size_t>(flat_index(unit, shape));
    for (std::size_t count = 0; count * line.size() < all.size(); ++count) {
      const std::size_t start = count / stride * stride * line.size() + count % stride;
      for (std::size_t place = 0; place < line.size(); ++place) {
        line[place] = all[start + place * stride];
      }
      running_totals(line, add);
      for (std::size_t place = 0; place < line.size(); ++place) {
        all[start + place * stride] = line[place];
      }
    }
    *this = of(shape, std::move(all));
  }
};
