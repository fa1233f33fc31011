#include "draw.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace cliffs {
namespace {

bool is_prime(std::int64_t number) {
  for (std::int64_t factor = 2; factor * factor <= number; ++factor) {
    if (number % factor == 0) {
      return false;
    }
  }
  return true;
}

}  // namespace

Draw::Draw(Arena& memory, std::uint64_t seed, int number, double fewest, double most)
    : arena(memory),
      random_(seed << 24U | static_cast<std::uint64_t>(number)),
      wanted_elements_(fewest * std::pow(most / fewest, fraction())) {}

std::int64_t Draw::below(std::int64_t bound) {
  return static_cast<std::int64_t>(random_() % static_cast<std::uint64_t>(bound));
}

double Draw::fraction() { return static_cast<double>(below(1 << 30)) * 0x1p-30; }

std::size_t Draw::axis_of(const Integers& shape) {
  return static_cast<std::size_t>(below(std::ssize(shape)));
}

Integers Draw::spot_in(const Integers& shape) {
  Integers spot;
  for (const std::int64_t extent : shape) {
    spot.push_back(chance(25) ? below(2) * (extent - 1) : below(extent));
  }
  return spot;
}

std::int64_t Draw::extent_near(double wanted) {
  auto extent = static_cast<std::int64_t>(std::ceil(wanted));
  if (chance(20)) {
    return std::int64_t{1} << std::lround(std::log2(extent));
  }
  if (chance(50)) {
    while (!is_prime(extent)) {
      ++extent;
    }
  }
  return extent;
}

Integers Draw::shape(int rank) {
  const bool short_last = rank > 1 && chance(35);
  Integers extents;
  const auto fits = [&] {
    const double excess = static_cast<double>(product(extents)) / wanted_elements_;
    return excess >= 1 && excess <= 1.25;
  };
  do {
    extents.assign(short_last ? 1 : 0, 1 + below(5));
    while (std::ssize(extents) != rank) {
      const double rest = std::max(wanted_elements_ / static_cast<double>(product(extents)), 1.0);
      const auto axes = static_cast<double>(rank - std::ssize(extents));
      const double share = axes == 1 ? 1 : (0.2 + 1.6 * fraction()) / axes;
      extents.insert(extents.begin(), extent_near(std::pow(rest, share)));
    }
  } while (!fits());
  elements = product(extents);
  description = to_string(extents);
  return extents;
}

std::pair<Window, std::int64_t> Draw::cut(int element_size, const Integers& shape,
                                          bool may_broadcast) {
  Window window = Window::dense(element_size, shape);
  if (chance(30)) {
    return {window, product(shape) * element_size};
  }
  std::vector<std::size_t> fastest_first(shape.size());
  std::iota(fastest_first.rbegin(), fastest_first.rend(), 0);
  if (chance(40)) {
    for (std::size_t at = shape.size(); at > 1; --at) {
      const auto other = static_cast<std::size_t>(below(static_cast<std::int64_t>(at)));
      std::swap(fastest_first[at - 1], fastest_first[other]);
    }
  }
  const bool broadcasts = may_broadcast && chance(30);
  const bool steps = chance(35);
  const bool crops = chance(35);
  const bool flips = chance(35);
  std::int64_t first = chance(40) ? 1 + below(15) : 0;
  const std::int64_t lead = first;
  std::int64_t pitch = 1;
  for (const std::size_t axis : fastest_first) {
    if (broadcasts && chance(50)) {
      window.strides[axis] = 0;
      continue;
    }
    const std::int64_t step = steps && chance(50) ? std::array{2, 2, 3, 4, 7}[random_() % 5] : 1;
    const std::int64_t margin = crops && chance(50) ? 1 + below(4) : 0;
    const bool flipped = flips && chance(50);
    first += (below(margin + 1) + (flipped ? (shape[axis] - 1) * step : 0)) * pitch;
    window.strides[axis] = (flipped ? -step : step) * pitch;
    pitch *= shape[axis] * step + margin;
  }
  window.offset = first * element_size;
  return {window, (lead + pitch) * element_size};
}

std::pair<Window, std::int64_t> Draw::cut_to_fit(int element_size, const Integers& shape,
                                                 bool may_broadcast) {
  for (;;) {
    auto drawn = cut(element_size, shape, may_broadcast);
    if (drawn.second <= std::min(arena.window_bytes(), 8 * product(shape) * element_size + 128)) {
      return drawn;
    }
  }
}

Window Draw::source(int element_size, const Integers& shape, bool may_broadcast) {
  auto [window, bytes] = cut_to_fit(element_size, shape, may_broadcast);
  window.offset += used_bytes_;
  used_bytes_ += (bytes / 4096 + 1) * 4096;
  arena.fill(used_bytes_);
  floor_bytes += window.bytes_to_read(line_bytes);
  note("from " + window.describe());
  return window;
}

Window Draw::target(int element_size, const Integers& shape) {
  const Window window = chance(50) ? Window::dense(element_size, shape)
                                   : cut_to_fit(element_size, shape, false).first;
  floor_bytes += window.bytes_to_write(line_bytes);
  note("to " + window.describe());
  return window;
}

void Draw::result(int element_size, const Integers& shape) {
  floor_bytes += Window::dense(element_size, shape).bytes_to_write(line_bytes);
}

}  // namespace cliffs
