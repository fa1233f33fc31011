#include "kernel/cpu/tiling.hpp"

#include "kernel/cpu/bits.hpp"
#include "kernel/cpu/operand_reader.hpp"

namespace lockstep::detail {
namespace {

/// In bytes: a row that is worth a patch of its own, and the runs that memory serves at full speed.
constexpr std::int64_t long_row = 2048;
constexpr std::int64_t long_run = 512;
/// In bytes of one operand. Memory works ahead while a small patch is computed, but not through a
/// large one. A tile may take more, in the second-level cache.
constexpr std::int64_t patch_bytes = 4096;
constexpr std::int64_t largest_tile = 64 << 10;

int widest_element(const Plan& plan, int result_size) {
  int widest = result_size;
  for (const Access& source : plan.sources) {
    widest = std::max(widest, source.element_size);
  }
  return widest;
}

/// How an access meets memory.
struct Sweep {
  Sweep(const Access& access, const Shape& loops, std::int64_t run)
      : element_size(access.element_size),
        strides(typical_strides(access, loops)),
        order(fastest_first(loops, strides)),
        wanted(run) {}

  /// The slot whose cut ends the access's runs in a tile, and the share of the wanted length that
  /// they have. No slot if the layout itself ends them.
  std::pair<int, double> limit(const Shape& loops, const Shape& tile) const {
    std::int64_t run = element_size;
    for (int at = 0; at < loops.rank; ++at) {
      const auto slot = static_cast<int>(order[at]);
      const std::int64_t stride = std::abs(strides[slot]) * element_size;
      if (stride == 0 || stride > run + 2 * cache_line) {
        break;
      }
      run += stride * (tile.extents[slot] - 1);
      if (tile.extents[slot] != loops.extents[slot]) {
        return {slot, static_cast<double>(run) / static_cast<double>(wanted)};
      }
    }
    return {-1, 1e9};
  }

  /// Whether a packet's worth of iterations in some order is neither a run nor one value.
  bool crosses(const Shape& loops, const Slots& other) const {
    std::int64_t count = 1;
    bool moves = false;
    bool differs = false;
    for (int at = 0; at < loops.rank && count < 16; ++at) {
      const auto slot = static_cast<int>(other[at]);
      moves = moves || strides[slot] != 0;
      differs = differs || order[at] != slot;
      count *= loops.extents[slot];
    }
    return moves && differs;
  }

  int element_size;
  Slots strides;
  Slots order;
  std::int64_t wanted;
};

std::vector<Sweep> sweeps_of(const Plan& plan) {
  std::vector<Sweep> sweeps;
  sweeps.reserve(plan.targets.size() + plan.sources.size());
  for (const Access& target : plan.targets) {
    sweeps.emplace_back(target, plan.loops, 2 * long_run);
  }
  for (const Access& source : plan.sources) {
    const Sweep sweep(source, plan.loops, long_run);
    // One value for a long row costs nothing, wherever it lies.
    if ((sweep.strides[0] != 0 || plan.loops.extents[0] < 64) &&
        OperandReader::follows_strides(source, plan.loops)) {
      sweeps.push_back(sweep);
    }
  }
  return sweeps;
}

std::pair<int, double> shortest(const std::vector<Sweep>& sweeps, const Shape& loops,
                                const Shape& tile) {
  std::pair<int, double> least{-1, 1e9};
  for (const Sweep& sweep : sweeps) {
    const auto limit = sweep.limit(loops, tile);
    least = limit.second < least.second ? limit : least;
  }
  return least;
}

}  // namespace

Shape consecutive_patch(const Plan& plan, std::int64_t capacity) {
  const Shape& loops = plan.loops;
  Shape patch{loops.rank};
  for (int slot = 0; slot < loops.rank; ++slot) {
    const std::int64_t block = patch.size();
    const auto lies_apart = [&](const Access& access) {
      return block * access.element_size >= long_row && access.address.slopes[slot] != block &&
             access.address.slopes[slot] != 0 && is_dense_over(access.address, patch);
    };
    if (std::ranges::any_of(plan.sources, lies_apart) ||
        std::ranges::any_of(plan.targets, lies_apart)) {
      break;
    }
    const std::int64_t room = capacity / block;
    if (room < loops.extents[slot]) {
      patch.extents[slot] = room;
      break;
    }
    patch.extents[slot] = loops.extents[slot];
  }
  return patch;
}

std::int64_t capacity_for(const Plan& plan, int result_size) {
  return patch_bytes / widest_element(plan, result_size);
}

bool has_long_runs(const Plan& plan, const Shape& patch) {
  return patch == plan.loops || shortest(sweeps_of(plan), plan.loops, patch).second >= 1;
}

Shape grow_tile(const Plan& plan, Shape tile, std::int64_t capacity) {
  const Shape& loops = plan.loops;
  const std::vector<Sweep> sweeps = sweeps_of(plan);
  const int result_size = plan.targets.empty() ? 1 : plan.targets[0].element_size;
  const std::int64_t most = largest_tile / widest_element(plan, result_size);
  while (tile != loops) {
    auto [slot, share] = shortest(sweeps, loops, tile);
    if (share >= 1) {
      slot = static_cast<int>(std::ranges::mismatch(tile.extents, loops.extents).in1 -
                              tile.extents.begin());
    }
    if (tile.size() * 3 / 2 > (share >= 1 ? capacity : share >= 0.25 ? most : 2 * most)) {
      break;
    }
    // A sliver at the end is not worth a patch.
    const std::int64_t extent = loops.extents[slot];
    tile.extents[slot] = extent < 3 * tile.extents[slot] ? extent : 2 * tile.extents[slot];
  }
  return tile;
}

Shape choose_patch(const Plan& plan, int result_size) {
  const std::int64_t capacity = capacity_for(plan, result_size);
  Shape patch = consecutive_patch(plan, capacity);
  for (int slot = 0; slot < patch.rank; ++slot) {
    // A sliver is not worth a patch, and a power of two is whole registers and whole cells.
    std::int64_t& extent = patch.extents[slot];
    if (extent > 1 && 2 * plan.loops.extents[slot] <= 3 * extent) {
      extent = plan.loops.extents[slot];
    } else if (extent > 8) {
      extent = floor_power_of_two(extent);
    }
  }
  return has_long_runs(plan, patch) ? patch : grow_tile(plan, Shape{patch.rank}, capacity);
}

Slots choose_order(const Plan& plan) {
  if (plan.loops.rank == 1 || plan.loops.size() <= 4 * patch_bytes) {
    return same_order;
  }
  std::vector<Sweep> sweeps{Sweep(plan.targets[0], plan.loops, 0)};
  for (const Access& source : plan.sources) {
    if (!OperandReader::follows_strides(source, plan.loops)) {
      return same_order;
    }
    sweeps.emplace_back(source, plan.loops, 0);
  }
  const auto cost = [&](const Sweep& leader) {
    int bytes = 0;
    for (const Sweep& sweep : sweeps) {
      bytes += sweep.crosses(plan.loops, leader.order) ? sweep.element_size : 0;
    }
    return bytes;
  };
  return std::ranges::min(sweeps, {}, cost).order;
}

}  // namespace lockstep::detail
