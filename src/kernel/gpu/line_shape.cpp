#include "kernel/gpu/line_shape.hpp"

#include <algorithm>
#include <bit>

namespace lockstep::detail::gpu {
namespace {

/// Fewer groups leave part of a GPU idle; with more, its last ones end at about the same time.
constexpr std::int64_t groups_to_fill_a_gpu = 400;
constexpr std::int64_t groups_to_share_evenly = 2048;

int levels_for(std::int64_t extent) {
  return static_cast<int>(std::bit_width(static_cast<std::uint64_t>(extent - 1)));
}

/// What lets 2^width neighbouring threads, or as many as cover that many floats, access a run of
/// both the source and the results.
TileBits bits_for_runs(const LineLoops& loops, int width) {
  TileBits bits{};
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
TileBits least_bits(const LineLoops& loops, WholeLines whole_lines) {
  constexpr int long_segment = 6;
  const auto leaves = [](const TileBits& bits) { return tile_levels - bits[0] - bits[2]; };
  const std::array options{bits_for_runs(loops, 5), bits_for_runs(loops, 4),
                           bits_for_runs(loops, 3)};
  // Runs of one sector pay only where they start at one.
  const bool aligned = loops.result_strides[1] % sector == 0;
  const bool narrowest =
      whole_lines == WholeLines::needed || (whole_lines == WholeLines::wanted && aligned);
  for (const TileBits& bits : std::span(options).first(narrowest ? 3 : 2)) {
    if (leaves(bits) >= levels_for(loops.extents[1])) {
      return bits;
    }
  }
  return *std::ranges::find_if(options,
                               [&](const TileBits& bits) { return leaves(bits) >= long_segment; });
}

/// A shape that is good enough for a small job.
TileBits first_guess(const LineLoops& loops, WholeLines whole_lines) {
  TileBits bits = least_bits(loops, whole_lines);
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
  return bits;
}

/// More rounds spread a group's fixed work, and may leave a line whole, but make fewer groups.
std::int64_t choose_rounds(std::int64_t tiles, std::int64_t pieces) {
  const std::int64_t most = std::max(std::clamp<std::int64_t>(tiles / groups_to_fill_a_gpu, 1, 8),
                                     std::min<std::int64_t>(tiles / groups_to_share_evenly, 64));
  return pieces <= std::max<std::int64_t>(most, 4) ? pieces
                                                   : divide_up(pieces, divide_up(pieces, most));
}

/// Estimates time, for one element in each thread of a warp. The prices' ratios were fitted to an
/// H100's times for every shape of tile in 1,400 reductions and scans, most from the cliff hunt.
class LineCosts {
 public:
  explicit LineCosts(const LineLoops& loops)
      : loops_(loops),
        source_(three, loops.source_strides),
        results_(three, loops.result_strides) {}

  /// Infinite for a shape that the kernels cannot take.
  double of(const TileBits& bits) const {
    const Slots covered = covered_by_group(loops_, bits);
    Slots counts{};
    Steps group_steps;
    for (int slot = 0; slot < 3; ++slot) {
      counts[slot] = divide_up(loops_.extents[slot], covered[slot]);
      group_steps[slot] =
          static_cast<double>(loops_.extents[slot]) / static_cast<double>(counts[slot]);
    }
    const auto rounds = static_cast<double>(covered[1] >> bits[1]);
    const auto segments = static_cast<double>(counts[1]);
    const bool is_short = bits[1] < held_levels;
    if (is_short && (segments > 1 || rounds > 64)) {
      return infinity<double>;
    }
    const double lines = 1 << (tile_levels - bits[1]);
    const double work =
        (loops_.use == LineUse::reduce_in_any_order ? looping_group_price : group_price) +
        round_price * rounds + (is_short ? short_line_price * lines : 0) +
        (segments > 1 ? segment_price + entry_price * lines * std::min(segments, 8.0) : 0);
    const double groups = segments * static_cast<double>(counts[0] * counts[2]);
    return work * (1 << tile_levels) / (group_steps[0] * group_steps[1] * group_steps[2]) +
           idle_price * std::max(groups_to_fill_a_gpu / groups - 1, 0.0) +
           source_.touched(warp_steps(source_, bits)).cost(warp_reading) +
           source_.touched(group_steps).cost(group_reading) + of_writes(bits, group_steps);
  }

 private:
  static constexpr Shape three{3, {{2, 2, 2}}};
  static constexpr double group_price = 5;
  /// For a kernel that is ready for several rounds.
  static constexpr double looping_group_price = 8;
  static constexpr double round_price = 9.8;
  static constexpr double short_line_price = 0.0004;
  static constexpr double segment_price = 2.7;
  static constexpr double entry_price = 0.016;
  static constexpr double idle_price = 2.3;
  static constexpr Touched warp_reading{1.6, 0.5};
  static constexpr Touched group_reading{0.7, 0.2};
  static constexpr Touched warp_writing{3.5, 0.55};
  static constexpr Touched group_writing{2.1, 1};

  Steps warp_steps(const Strides& array, const TileBits& bits) const {
    Steps steps;
    int left = std::countr_zero(unsigned{warp});
    for (const int slot : array.by_speed) {
      const int taken = std::min(left, bits[slot]);
      const std::int64_t extent = loops_.extents[slot];
      steps[slot] = static_cast<double>(extent) / static_cast<double>(((extent - 1) >> taken) + 1);
      left -= taken;
    }
    return steps;
  }

  double of_writes(TileBits bits, Steps group_steps) const {
    double share = 1;
    if (loops_.use != LineUse::keep_shape) {
      share = 1 / static_cast<double>(loops_.extents[1]);
      group_steps[1] = 1;
      bits[1] = bits[2] = 0;
    }
    return share * (results_.touched(warp_steps(results_, bits)).cost(warp_writing) +
                    results_.touched(group_steps).cost(group_writing));
  }

  const LineLoops& loops_;
  Strides source_;
  Strides results_;
};

/// Moves one or two bits at a time from slot to slot, for as long as that pays.
TileBits improved(const LineLoops& loops, const TileBits& guess) {
  const LineCosts costs(loops);
  const double guessed = costs.of(guess);
  double least = guessed;
  TileBits best = guess;
  for (double before = infinity<double>; least < before;) {
    before = least;
    const TileBits start = best;
    for (const auto& [from, to] : {std::pair{0, 1}, {0, 2}, {1, 0}, {1, 2}, {2, 0}, {2, 1}}) {
      const int most = std::min({2, start[from], levels_for(loops.extents[to]) - start[to]});
      TileBits next = start;
      for (int moved = 0; moved < most; ++moved) {
        --next[from];
        ++next[to];
        if (const double cost = costs.of(next); cost < least) {
          least = cost;
          best = next;
        }
      }
    }
  }
  // The estimates are too rough to trust a small gain.
  return least < 0.93 * guessed ? best : guess;
}

}  // namespace

TileBits choose_bits(const LineLoops& loops, WholeLines whole_lines) {
  constexpr std::int64_t repays_a_search = 1 << 19;
  const TileBits bits = first_guess(loops, whole_lines);
  return whole_lines == WholeLines::needed || loops.plan.loops.size() < repays_a_search
             ? bits
             : improved(loops, bits);
}

Slots covered_by_group(const LineLoops& loops, const TileBits& bits) {
  Slots covered{};
  Shape grid{3};
  for (int slot = 0; slot < 3; ++slot) {
    covered[slot] = 1 << bits[slot];
    grid.extents[slot] = ((loops.extents[slot] - 1) >> bits[slot]) + 1;
  }
  if (loops.use == LineUse::reduce_in_any_order) {
    const std::int64_t pieces = grid.extents[1];
    covered[1] *= bits[1] < held_levels ? pieces : choose_rounds(grid.size(), pieces);
  }
  return covered;
}

}  // namespace lockstep::detail::gpu
