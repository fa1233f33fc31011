#include "kernel/cpu/cache_use.hpp"

#include "kernel/cpu/course.hpp"

namespace lockstep::detail {
namespace {

/// About those of the cache lines that it touches.
std::int64_t bytes_of(const Access& access, const Shape& loops) {
  if (access.counts) {
    return 0;
  }
  const Course course(access, loops, 0);
  auto run = static_cast<double>(access.element_size);
  double runs = 1;
  for (int at = 0; at < loops.rank; ++at) {
    const auto slot = static_cast<int>(course.order[at]);
    const auto stride = std::abs(static_cast<double>(course.strides[slot])) * access.element_size;
    const auto extent = static_cast<double>(loops.extents[slot]);
    stride <= run + cache_line ? run += stride * (extent - 1) : runs *= extent;
  }
  // Terms may lead anywhere.
  const double least =
      access.terms.empty() ? 0 : static_cast<double>(loops.size()) * access.element_size;
  return static_cast<std::int64_t>(std::min(std::max(runs * (run + cache_line), least), 0x1p44));
}

}  // namespace

Plan with_bytes_touched(Plan plan) {
  const std::int64_t arrays = std::ssize(plan.sources) + std::ssize(plan.targets);
  // No element touches more than two lines.
  if (plan.loops.size() >=
      last_level_bytes / (2 * cache_line * std::max<std::int64_t>(arrays, 1))) {
    for (const Access& target : plan.targets) {
      plan.bytes_touched += bytes_of(target, plan.loops);
    }
    for (const Access& source : plan.sources) {
      plan.bytes_touched += plan.repeats(source) ? 0 : bytes_of(source, plan.loops);
    }
  }
  return plan;
}

bool stays_cached(const Access& access, const Shape& loops) {
  return bytes_of(access, loops) <= second_level_bytes;
}

}  // namespace lockstep::detail
