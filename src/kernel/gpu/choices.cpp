// The host's side of choosing and sizing GPU kernels.
#include <algorithm>

#include "kernel/gpu/traffic.hpp"
#include "lockstep/kernel/gpu/map.hpp"

namespace lockstep::detail::gpu {

bool is_packed(const Access& access, const Shape& loops, int width) {
  const Slots& slopes = access.address.slopes;
  if (access.boxed || !access.terms.empty()) {
    return false;
  }
  if (slopes[0] == 0 || access.counts) {
    return true;
  }
  const auto first = reinterpret_cast<std::uintptr_t>(access.data) +
                     static_cast<std::uintptr_t>(access.address.offset * access.element_size);
  return slopes[0] == 1 && first % static_cast<std::uintptr_t>(width * access.element_size) == 0 &&
         std::all_of(slopes.begin() + 1, slopes.begin() + loops.rank,
                     [&](std::int64_t slope) { return slope % width == 0; });
}

bool has_contiguous_sources(const Plan& plan) {
  return std::ranges::all_of(
      plan.sources, [&](const Access& source) { return is_contiguous(source, plan.loops); });
}

bool has_packed_sources(const Plan& plan, int width, int most_loops) {
  return plan.fits_32_bits && plan.loops.rank <= most_loops &&
         std::ranges::all_of(plan.sources, [&](const Access& source) {
           return is_packed(source, plan.loops, width);
         });
}

bool has_plain_rows(const Plan& plan) {
  const auto is_plain = [](const Access& access) {
    return !access.counts && access.terms.empty() && access.address.slopes[0] == 1;
  };
  // Rounding rows and columns up to whole groups must leave the threads' count in an int.
  return plan.loops.extents[0] >= 16 && plan.loops.size() < 1 << 29 && is_plain(plan.targets[0]) &&
         std::ranges::all_of(plan.sources, is_plain);
}

Access common_box(const Plan& plan) {
  Access common{.address = {}, .high = plan.loops.extents, .terms = {}};
  for (const Access& source : plan.sources) {
    for (int slot = 0; slot < plan.loops.rank; ++slot) {
      common.low[slot] = std::max(common.low[slot], source.low[slot]);
      common.high[slot] =
          std::max(common.low[slot], std::min(common.high[slot], source.high[slot]));
    }
  }
  return common;
}

Stepping choose_stepping(const Shape& loops, int lanes) {
  const auto idle_share = [&](int slot) {
    const std::int64_t extent = loops.extents[slot];
    return 8 * (divide_up(extent, lanes) * lanes - extent) / extent;  // In eighths.
  };
  // Neighbouring rows share what a stencil reads, if a row is long enough to fill a warp.
  if (loops.extents[0] >= 32 && idle_share(1) == 0) {
    return {1, 1};
  }
  int best = loops.rank - 1;
  for (int slot = best - 1; slot >= 0; --slot) {
    best = idle_share(slot) < idle_share(best) ? slot : best;
  }
  return {best, divide_up(loops.extents[best], lanes)};
}

std::int64_t choose_interleaving(const Plan& plan, const Shape& grid) {
  constexpr std::int64_t bytes_that_stay_cached = 1 << 20;
  constexpr std::int64_t most_parts = 1 << 12;
  std::int64_t parts = 1;
  for (const Access& source : plan.sources) {
    const Slots strides = byte_strides(source);
    std::int64_t bytes_read = source.element_size;
    std::int64_t outer = grid.size();
    for (int slot = 0; slot < grid.rank; outer /= grid.extents[slot++]) {
      if (bytes_read > bytes_that_stay_cached && strides[slot] < 2 * sector &&
          outer <= most_parts) {
        parts = std::max(parts, outer);
      }
      bytes_read *= strides[slot] == 0 ? 1 : plan.loops.extents[slot];
    }
  }
  return parts;
}

Plan part_of(const Plan& plan, std::int64_t first, std::int64_t end) {
  const Subscript subscript = range(first, end);
  Plan part = plan;
  part.change_loops(slice_map(plan.loops, {&subscript, 1}));
  return part;
}

}  // namespace lockstep::detail::gpu
