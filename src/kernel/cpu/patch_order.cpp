#include "kernel/cpu/patch_order.hpp"

#include "kernel/cpu/course.hpp"
#include "kernel/cpu/patch_reader.hpp"
#include "kernel/cpu/tiling.hpp"

namespace lockstep::detail {
namespace {

/// Fewer elements are computed in the time that another order takes to plan.
constexpr std::int64_t least_reordered = 1 << 15;
/// In bytes: what is worth copying only once.
constexpr std::int64_t costly_copy = 4096;

/// Patches follow these. Memory reads faster if each continues the last one's runs, which streamed
/// writes do not need.
Slots leading_strides(const Plan& plan) {
  for (std::size_t at = 0; at < plan.sources.size() && dwarfs_cache(plan); ++at) {
    const auto strides = OperandReader::strides_of(plan.sources[at], plan.loops);
    if (strides && std::count(strides->begin(), strides->begin() + plan.loops.rank, 0) == 0) {
      return *strides;
    }
  }
  return plan.targets[0].address.slopes;
}

}  // namespace

Slots choose_order(const Plan& plan, const Shape& patch, const Producer& producer) {
  if (plan.loops.rank == 1 || plan.loops.size() <= least_reordered || producer.copies) {
    return same_order;
  }
  std::vector<Course> courses{Course(plan.targets[0], plan.loops, 0)};
  for (const Access& source : plan.sources) {
    if (!OperandReader::strides_of(source, plan.loops)) {
      return same_order;
    }
    if (!plan.repeats(source)) {
      courses.emplace_back(source, plan.loops, 0);
    }
  }
  const auto cost = [&](const Course& leader) {
    const Shape shape = reordered(patch, leader.order);
    int bytes = 0;
    for (const Course& course : courses) {
      const int dense = dense_slots(reordered(course.strides, leader.order), shape);
      const bool in_place =
          dense == shape.rank || size_below(shape, dense) >= shortest_row(producer, plan);
      bytes += course.element_size * (course.crosses(plan.loops, leader.order) ? 4
                                      : in_place                               ? 0
                                                                               : 2);
    }
    const bool turns = leader.order != courses[0].order;
    return bytes + (turns ? courses[0].element_size : 0);
  };
  return std::ranges::min(courses, {}, cost).order;
}

Slots choose_visits(const Plan& plan, const Shape& patch) {
  const Slots usual = fastest_first(plan.loops, leading_strides(plan));
  for (const Access& source : plan.sources) {
    if (source.counts || !source.terms.empty()) {
      continue;
    }
    const Slots& strides = source.address.slopes;
    const bool is_copied = strides[0] != 1;
    std::int64_t bytes = source.element_size;
    bool has_moved = false;
    for (int at = 0; at < patch.rank; ++at) {
      const auto slot = static_cast<int>(usual[at]);
      const bool is_cut = patch.extents[slot] != plan.loops.extents[slot];
      if (is_cut && strides[slot] == 0 && has_moved &&
          bytes >= (is_copied ? costly_copy : second_level_bytes)) {
        return reordered(usual, moving(at, 0));
      }
      has_moved = has_moved || (is_cut && strides[slot] != 0);
      bytes *= strides[slot] != 0 ? plan.loops.extents[slot] : 1;
    }
  }
  return usual;
}

}  // namespace lockstep::detail
