// A reference for indexing that shares nothing with the library: every operation makes a new array,
// one element at a time.
#pragma once

#include <cstdint>
#include <functional>
#include <numeric>
#include <optional>
#include <vector>

#include "lockstep/layout/remap.hpp"

using Position = std::vector<std::int64_t>;

template <class T>
struct Naive {
  Position shape;
  std::vector<T> values;

  static std::int64_t size_of(const Position& extents) {
    return std::accumulate(extents.begin(), extents.end(), std::int64_t{1}, std::multiplies<>());
  }

  static Naive generate(const Position& extents, const std::function<T(Position)>& element) {
    Naive result{extents, {}};
    Position at(extents.size());
    for (std::int64_t left = size_of(extents); left > 0; --left) {
      result.values.push_back(element(at));
      for (std::size_t axis = at.size(); axis-- > 0;) {
        if (++at[axis] < extents[axis]) {
          break;
        }
        at[axis] = 0;
      }
    }
    return result;
  }

  T operator[](const Position& at) const {
    std::int64_t flat = 0;
    for (std::size_t axis = 0; axis < at.size(); ++axis) {
      flat = flat * shape[axis] + (shape[axis] == 1 ? 0 : at[axis]);
    }
    return values.at(static_cast<std::size_t>(flat));
  }

  /// The elements at these places along an axis; -1 stands for the fill.
  Naive pick(std::size_t axis, const Position& places, T fill = {}) const {
    Position extents = shape;
    extents[axis] = std::ssize(places);
    return generate(extents, [&](Position at) {
      at[axis] = places[static_cast<std::size_t>(at[axis])];
      return at[axis] < 0 ? fill : (*this)[at];
    });
  }

  Naive slice(std::size_t axis, const lockstep::Range& range) const {
    const std::int64_t extent = shape[axis];
    const std::int64_t direction = range.step > 0 ? 1 : -1;
    const auto from_start = [&](std::int64_t bound) { return bound < 0 ? bound + extent : bound; };
    Position places;
    std::int64_t seen = 0;
    for (std::int64_t count = 0; count < extent; ++count) {
      const std::int64_t place = direction > 0 ? count : extent - 1 - count;
      if ((!range.start || direction * place >= direction * from_start(*range.start)) &&
          (!range.stop || direction * place < direction * from_start(*range.stop)) &&
          seen++ % range.step == 0) {
        places.push_back(place);
      }
    }
    return pick(axis, places);
  }

  Naive pad(std::size_t axis, std::int64_t before, std::int64_t after, lockstep::PadMode mode,
            T fill = {}) const {
    using lockstep::PadMode;
    const std::int64_t extent = shape[axis];
    const std::int64_t repeats_edge = mode == PadMode::symmetric ? 1 : 0;
    Position places;
    for (std::int64_t wanted = -before; wanted < extent + after; ++wanted) {
      std::int64_t place = wanted;
      while (place < 0 || place >= extent) {
        if (mode == PadMode::constant) {
          place = -1;
          break;
        }
        if (mode == PadMode::edge || extent == 1) {
          place = place < 0 ? 0 : extent - 1;
        } else if (mode == PadMode::wrap) {
          place += place < 0 ? extent : -extent;
        } else {
          place = place < 0 ? -place - repeats_edge : 2 * (extent - 1) - place + repeats_edge;
        }
      }
      places.push_back(place);
    }
    return pick(axis, places, fill);
  }

  Naive transpose(const Position& order) const {
    Position extents;
    for (const std::int64_t axis : order) {
      extents.push_back(shape[static_cast<std::size_t>(axis)]);
    }
    return generate(extents, [&](const Position& at) {
      Position old(at.size());
      for (std::size_t axis = 0; axis < at.size(); ++axis) {
        old[static_cast<std::size_t>(order[axis])] = at[axis];
      }
      return (*this)[old];
    });
  }
};
