#include "window.hpp"

#include <algorithm>
#include <functional>
#include <numeric>

namespace cliffs {
namespace {

struct Axis {
  std::int64_t extent;
  std::int64_t stride;  // in bytes, and positive
};

/// The same elements in order of address: runs of adjacent bytes, and the axes that repeat them.
struct Runs {
  explicit Runs(const Window& window) : first(window.offset), length(window.element_size) {
    for (std::size_t at = 0; at != window.shape.size(); ++at) {
      const std::int64_t stride = window.strides[at] * window.element_size;
      if (stride != 0 && window.shape[at] > 1) {
        first += std::min<std::int64_t>(stride, 0) * (window.shape[at] - 1);
        axes.push_back({window.shape[at], std::abs(stride)});
      }
    }
    std::ranges::sort(axes, std::greater{}, &Axis::stride);
    while (!axes.empty() && axes.back().stride == length) {
      length *= axes.back().extent;
      axes.pop_back();
    }
  }

  std::int64_t first;
  std::int64_t length;
  std::vector<Axis> axes;  // outermost first
};

/// `starts` counts blocks by where in a line they start. So does the result, once each block has
/// been repeated `count` times.
Integers repeated(const Integers& starts, std::int64_t count, std::int64_t stride) {
  const std::int64_t line = std::ssize(starts);
  Integers result(starts.size());
  for (std::int64_t step = 0; step < std::min(count, line); ++step) {
    const std::int64_t times = (count - step + line - 1) / line;
    for (std::int64_t place = 0; place != line; ++place) {
      result[static_cast<std::size_t>((place + step * stride) % line)] +=
          starts[static_cast<std::size_t>(place)] * times;
    }
  }
  return result;
}

std::int64_t total(const Integers& starts, const std::function<std::int64_t(std::int64_t)>& each) {
  std::int64_t sum = 0;
  for (std::size_t place = 0; place != starts.size(); ++place) {
    sum += starts[place] * each(static_cast<std::int64_t>(place));
  }
  return sum;
}

struct LineCounts {
  std::int64_t touched = 0;
  std::int64_t whole = 0;
};

/// Counts each run's lines, less one wherever a block ends in the line where the next one starts.
LineCounts count_lines(const Window& window, std::int64_t line) {
  const Runs runs(window);
  std::int64_t last = runs.length - 1;
  for (const Axis& axis : runs.axes) {
    last += (axis.extent - 1) * axis.stride;
  }
  Integers starts(static_cast<std::size_t>(line));
  starts[static_cast<std::size_t>(runs.first % line)] = 1;
  LineCounts counts;
  for (const Axis& axis : runs.axes) {
    last -= (axis.extent - 1) * axis.stride;
    counts.touched -= total(repeated(starts, axis.extent - 1, axis.stride), [&](std::int64_t at) {
      return (at + last) / line == (at + axis.stride) / line ? 1 : 0;
    });
    starts = repeated(starts, axis.extent, axis.stride);
  }
  counts.touched += total(starts, [&](std::int64_t at) { return (at + last) / line + 1; });
  counts.whole = total(starts, [&](std::int64_t at) {
    return std::max<std::int64_t>((at + runs.length) / line - (at == 0 ? 0 : 1), 0);
  });
  return counts;
}

}  // namespace

std::int64_t product(const Integers& extents) {
  return std::reduce(extents.begin(), extents.end(), std::int64_t{1}, std::multiplies{});
}

std::string to_string(const Integers& values) {
  std::string text;
  for (const std::int64_t value : values) {
    text += (text.empty() ? "" : ",") + std::to_string(value);
  }
  return '[' + text + ']';
}

Integers coordinates_of(std::int64_t index, const Integers& shape) {
  Integers coordinates(shape.size());
  for (std::size_t axis = shape.size(); axis-- != 0;) {
    coordinates[axis] = index % shape[axis];
    index /= shape[axis];
  }
  return coordinates;
}

std::int64_t index_of(const Integers& coordinates, const Integers& shape) {
  return Window::dense(1, shape).offset_of(coordinates);
}

Window Window::dense(int element_size, const Integers& shape) {
  Integers strides(shape.size());
  std::exclusive_scan(shape.rbegin(), shape.rend(), strides.rbegin(), std::int64_t{1},
                      std::multiplies{});
  return {element_size, shape, strides};
}

std::int64_t Window::offset_of(const Integers& coordinates) const {
  return offset + element_size * std::inner_product(strides.begin(), strides.end(),
                                                    coordinates.begin(), std::int64_t{0});
}

std::string Window::describe() const {
  const std::int64_t misalignment = offset % 128;
  return (strides == dense(element_size, shape).strides ? "dense" : to_string(strides)) +
         (misalignment == 0 ? "" : '+' + std::to_string(misalignment) + 'B');
}

std::int64_t Window::bytes_to_read(std::int64_t line) const {
  return count_lines(*this, line).touched * line;
}

std::int64_t Window::bytes_to_write(std::int64_t line) const {
  const LineCounts counts = count_lines(*this, line);
  return (2 * counts.touched - counts.whole) * line;
}

}  // namespace cliffs
