#include "lockstep/kernel/gpu/line_tile.hpp"

#include <algorithm>
#include <bit>

#include "core/message.hpp"
#include "kernel/gpu/traffic.hpp"
#include "lockstep/core/error.hpp"

namespace lockstep::detail::gpu {
namespace {

using Bits = Row<int, 3>;

/// In rounds.
constexpr std::int64_t cheaper_than_a_launch = 10;
constexpr std::int64_t groups_to_fill_a_gpu = 2048;

int levels_for(std::int64_t extent) {
  return static_cast<int>(std::bit_width(static_cast<std::uint64_t>(extent - 1)));
}

std::array<int, 3> by_speed(const Slots& strides) {
  std::array slots{0, 1, 2};
  for (auto* next = slots.begin(); next != slots.end(); ++next) {
    std::iter_swap(next, std::ranges::min_element(next, slots.end(), is_faster,
                                                  [&](int slot) { return strides[slot]; }));
  }
  return slots;
}

/// What lets 2^width neighbouring threads, or as many as cover that many floats, access a run of
/// both the source and the results.
Bits bits_for_runs(const LineLoops& loops, int width) {
  Bits bits{};
  for (const Slots* strides : {&loops.source_strides, &loops.result_strides}) {
    int left = width;
    for (const int slot : by_speed(*strides)) {
      const std::int64_t stride = (*strides)[slot];
      const int wanted = stride == 0 ? 0 : levels_for(divide_up(4 << width, stride));
      const int taken = std::min({left, wanted, levels_for(loops.extents[slot])});
      bits[slot] = std::max(bits[slot], taken);
      left -= taken;
    }
  }
  return bits;
}

/// The widest runs that leave room for whole lines, or else for long segments.
Bits least_bits(const LineLoops& loops, WholeLines whole_lines) {
  constexpr int long_segment = 6;
  const auto leaves = [](const Bits& bits) { return tile_levels - bits[0] - bits[2]; };
  const std::array options{bits_for_runs(loops, 5), bits_for_runs(loops, 4),
                           bits_for_runs(loops, 3)};
  // Runs of one sector pay only where they start at one.
  const bool aligned = loops.result_strides[1] % sector == 0;
  const bool narrowest =
      whole_lines == WholeLines::needed || (whole_lines == WholeLines::wanted && aligned);
  for (const Bits& bits : std::span(options).first(narrowest ? 3 : 2)) {
    if (leaves(bits) >= levels_for(loops.extents[1])) {
      return bits;
    }
  }
  return *std::ranges::find_if(options,
                               [&](const Bits& bits) { return leaves(bits) >= long_segment; });
}

Bits choose_bits(const LineLoops& loops, WholeLines whole_lines) {
  Bits bits = least_bits(loops, whole_lines);
  const int least_levels = bits[1];
  bits[1] = std::min(levels_for(loops.extents[1]), tile_levels - bits[0] - bits[2]);
  const auto growth = [&](int slot) {
    return padding(loops.extents[slot], bits[slot] + 1) / padding(loops.extents[slot], bits[slot]);
  };
  // A spare bit goes where it idles fewer threads, or else to the faster slot.
  const int faster = is_faster(loops.source_strides[2], loops.source_strides[0]) ? 2 : 0;
  const auto roomier = [&] {
    return growth(2 - faster) + 0.04 < growth(faster) ? 2 - faster : faster;
  };
  while (bits[0] + bits[1] + bits[2] < tile_levels) {
    ++bits[roomier()];
  }
  // In rounds, a few short pieces fit a line better than one long one, and share the fixed work.
  constexpr double wasteful = 1.2;
  const auto should_halve = [&] {
    const std::int64_t pieces = 2 * divide_up(loops.extents[1], std::int64_t{1} << bits[1]);
    const std::int64_t tiles = loops.plan.loops.size() >> tile_levels;
    return padding(loops.extents[1], bits[1]) > wasteful ||
           (pieces <= cheaper_than_a_launch && tiles / pieces >= groups_to_fill_a_gpu);
  };
  while (loops.use == LineUse::reduce_in_any_order && bits[1] > least_levels && should_halve() &&
         growth(roomier()) < wasteful) {
    ++bits[roomier()];
    --bits[1];
  }
  return bits;
}

/// More rounds spread a group's fixed work, and may save a launch, but leave fewer groups.
std::int64_t choose_rounds(std::int64_t tiles, std::int64_t segments) {
  const std::int64_t most = std::clamp<std::int64_t>(tiles / groups_to_fill_a_gpu, 1, 64);
  return segments <= std::max(most, cheaper_than_a_launch)
             ? segments
             : divide_up(segments, divide_up(segments, most));
}

}  // namespace

LineTile::LineTile(const LineLoops& loops, WholeLines whole_lines)
    : extents{{loops.extents[0], loops.extents[1], loops.extents[2]}},
      bits(choose_bits(loops, whole_lines)) {
  Shape grid{3};
  for (int slot = 0; slot < 3; ++slot) {
    sides[slot] = 1U << bits[slot];
    grid.extents[slot] = divide_up(extents[slot], sides[slot]);
  }
  if (loops.use == LineUse::reduce_in_any_order) {
    rounds = static_cast<std::uint32_t>(choose_rounds(grid.size(), grid.extents[1]));
    sides[1] *= rounds;
    grid.extents[1] = divide_up(extents[1], sides[1]);
  }
  tiles = grid.size();
  if (tiles > largest<std::int32_t>) {
    throw DeviceError(message(extents[0] * extents[2], " lines of ", extents[1],
                              " elements are too many for one GPU pass"));
  }
  for (int slot = 0; slot < 3; ++slot) {
    last_tile[slot] = static_cast<std::uint32_t>(grid.extents[slot] - 1);
    last_side[slot] =
        static_cast<std::uint32_t>(extents[slot] - std::int64_t{last_tile[slot]} * sides[slot]);
  }
  decode = Decoder<std::uint32_t, 3>(grid.extents);
}

Striping::Striping(const LineTile& tile, const Slots& byte_strides, int cell_size) {
  // Lanes take the top bits of the slowest slot that has enough; threads take all the others.
  const std::array order = by_speed(byte_strides);
  stepping_slot = *std::find_if(order.rbegin(), order.rend(),
                                [&](int slot) { return tile.bits[slot] >= held_levels; });
  if_stepping[stepping_slot] = ~0U;
  gap = 1U << (tile.bits[stepping_slot] - held_levels);
  for (int shift = 0; const int slot : order) {
    const int bits = tile.bits[slot] - (slot == stepping_slot ? held_levels : 0);
    thread_shift[slot] = std::exchange(shift, shift + bits);
    thread_mask[slot] = (1U << bits) - 1;
  }
  const Bits shared_shifts = {{tile.bits[1], 0, tile.bits[1] + tile.bits[0]}};
  for (int lane = 0; lane < held; ++lane) {
    lane_bytes[lane] =
        banked(static_cast<std::uint32_t>(lane) * gap << shared_shifts[stepping_slot]) *
        static_cast<std::uint32_t>(cell_size);
  }
}

}  // namespace lockstep::detail::gpu
