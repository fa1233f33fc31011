#include "kernel/cpu/tiling.hpp"

#include <numeric>

#include "kernel/cpu/course.hpp"
#include "kernel/cpu/operand_reader.hpp"

namespace lockstep::detail {
namespace {

/// In bytes: a row that is worth a patch of its own, and the runs that memory serves at full speed.
constexpr std::int64_t long_row = 2048;
constexpr std::int64_t long_run = 512;
/// In bytes of one operand. Memory works ahead while a small patch is computed, but not through a
/// large one. A tile fills the first-level cache, or more if its runs come from memory.
constexpr std::int64_t patch_bytes = 8192;
constexpr std::int64_t tile_bytes = 24 << 10;

/// How often a broadcast source is read, if it is to count as small.
constexpr std::int64_t many_repeats = 16;

/// Addresses this far apart share a set of the first-level cache.
constexpr std::int64_t cache_way = 4096;

int widest_element(const Plan& plan, int result_size) {
  int widest = result_size;
  for (const Access& source : plan.sources) {
    widest = std::max(widest, source.element_size);
  }
  return widest;
}

std::vector<Course> courses_of(const Plan& plan) {
  std::vector<Course> courses;
  courses.reserve(plan.targets.size() + plan.sources.size());
  // Narrow elements are less of the traffic, so their runs matter less.
  const int widest = widest_element(plan, plan.targets.empty() ? 1 : plan.targets[0].element_size);
  const auto run_for = [&](const Access& access) {
    return std::max(long_run * access.element_size / widest, 2 * cache_line);
  };
  // Each element of the target's run may take a line of a source, and those may share cache sets.
  const bool crowds = std::ranges::any_of(plan.sources, [](const Access& source) {
    const std::int64_t stride = source.address.slopes[0] * source.element_size;
    return stride != 0 && stride % cache_way == 0;
  });
  for (const Access& target : plan.targets) {
    courses.emplace_back(target, plan.loops, (crowds ? 1 : 2) * run_for(target));
  }
  for (const Access& source : plan.sources) {
    Course course(source, plan.loops, run_for(source));
    // What is broadcast many times over stays in the cache, where short runs do no harm.
    std::int64_t repeats = 1;
    for (int slot = 0; slot < plan.loops.rank; ++slot) {
      repeats *= course.strides[slot] == 0 ? plan.loops.extents[slot] : 1;
    }
    course.wanted = repeats >= many_repeats ? cache_line : course.wanted;
    int moving = 0;
    while (moving < plan.loops.rank && course.strides[moving] == 0) {
      ++moving;
    }
    // One value for a long row costs nothing, wherever it lies.
    if (size_below(plan.loops, moving) < 32 && OperandReader::strides_of(source, plan.loops)) {
      courses.push_back(course);
    }
  }
  return courses;
}

std::pair<int, double> shortest(const std::vector<Course>& courses, const Shape& loops,
                                const Shape& tile) {
  std::pair<int, double> least{-1, 1e9};
  for (const Course& course : courses) {
    const auto limit = course.limit(loops, tile);
    least = limit.second < least.second ? limit : least;
  }
  return least;
}

/// Memory works ahead only until its queues are empty. A patch outlasts them if it has several
/// stages, or if several sources and the streamed target take turns.
bool leaves_memory_idle(const Plan& plan, const Producer& producer) {
  const bool is_flat = plan.loops.rank == 1;
  if (producer.buffers == 0) {
    return is_flat && distinct_sources(plan) > 1 && dwarfs_cache(plan);
  }
  const bool is_one_call = is_flat && producer.buffers <= 2;
  return !is_one_call && outgrows_cache(plan);
}

/// Spreads what the last patch would take of each loop over the others, if it is a sliver, and
/// keeps their extents whole squares and cache lines.
Shape balanced(Shape patch, const Shape& loops) {
  for (int slot = 0; slot < patch.rank; ++slot) {
    std::int64_t& extent = patch.extents[slot];
    const std::int64_t whole = loops.extents[slot];
    if (extent > 1) {
      const std::int64_t count = (whole + extent / 2) / extent;
      const std::int64_t unit =
          floor_power_of_two(std::clamp<std::int64_t>(extent / (count > 8 ? 4 : 2), 1, cache_line));
      extent = count > 8 ? extent / unit * unit
                         : std::min(whole, round_up(divide_up(whole, count), unit));
    }
  }
  return patch;
}

}  // namespace

Shape consecutive_patch(const Plan& plan, std::int64_t capacity, bool single_rows) {
  const Shape& loops = plan.loops;
  Shape patch{loops.rank};
  for (int slot = 0; slot < loops.rank; ++slot) {
    const std::int64_t block = patch.size();
    const auto lies_apart = [&](const Access& access) {
      return single_rows && block * access.element_size >= long_row &&
             access.address.slopes[slot] != block && access.address.slopes[slot] != 0 &&
             dense_slots(access.address.slopes, patch) == patch.rank;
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

std::int64_t distinct_sources(const Plan& plan) {
  return std::ranges::count_if(plan.sources,
                               [&](const Access& source) { return !plan.repeats(source); });
}

std::int64_t capacity_for(const Plan& plan, int result_size) {
  return patch_bytes / widest_element(plan, result_size);
}

bool has_long_runs(const Plan& plan, const Shape& patch) {
  return patch == plan.loops || shortest(courses_of(plan), plan.loops, patch).second >= 1;
}

Shape grow_tile(const Plan& plan, Shape tile, std::int64_t capacity) {
  const Shape& loops = plan.loops;
  const std::vector<Course> courses = courses_of(plan);
  const int result_size = plan.targets.empty() ? 1 : plan.targets[0].element_size;
  const std::int64_t most =
      tile_bytes * (outgrows_cache(plan) ? 3 : 1) / widest_element(plan, result_size);
  while (tile != loops) {
    auto [slot, share] = shortest(courses, loops, tile);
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

Shape choose_patch(const Plan& plan, const Producer& producer) {
  if (plan.loops.size() <= capacity_for(plan, producer.result_size)) {
    return plan.loops;
  }
  // Many operands that are read at once share the first-level cache, and so do tables of addresses.
  const bool has_tables = std::ranges::any_of(plan.sources, [&](const Access& source) {
    return !OperandReader::strides_of(source, plan.loops);
  });
  const int halvings = (has_tables ? 1 : 0) +
                       (distinct_sources(plan) >= 6 || leaves_memory_idle(plan, producer) ? 1 : 0);
  const std::int64_t capacity = capacity_for(plan, producer.result_size) >> halvings;
  const Shape patch = balanced(consecutive_patch(plan, capacity, !producer.takes_rows), plan.loops);
  return has_long_runs(plan, patch)
             ? patch
             : balanced(grow_tile(plan, Shape{patch.rank}, capacity), plan.loops);
}

bool crowds_cache(const Slots& strides, const Access& target, const Shape& patch) {
  const Slots order = fastest_first(patch, strides);
  std::int64_t rows = 1;
  std::int64_t crowd = 1;
  for (int at = 0; at < patch.rank && rows < 16; ++at) {
    const auto slot = static_cast<int>(order[at]);
    const std::int64_t steps = std::min(patch.extents[slot], divide_up(16, rows));
    const std::int64_t stride = target.address.slopes[slot] * target.element_size;
    crowd *= divide_up(steps, cache_way / std::gcd(stride, cache_way));
    rows *= steps;
  }
  return crowd >= 4;
}

}  // namespace lockstep::detail
