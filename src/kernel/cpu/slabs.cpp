#include "kernel/cpu/slabs.hpp"

#include "kernel/cpu/bits.hpp"
#include "kernel/cpu/copier.hpp"
#include "kernel/cpu/operand_reader.hpp"
#include "lockstep/device/cpu.hpp"
#include "plan/access.hpp"

namespace lockstep::detail {
namespace {

/// Smaller jobs take less time than a few more plans.
constexpr std::int64_t least_elements = 1 << 15;
/// In bytes. A slab stays in the cache, unless it must grow to hold whole runs of memory.
constexpr std::int64_t usual_slab = 1 << 20;
constexpr std::int64_t largest_slab = 16 << 20;
constexpr std::int64_t wanted_run = 256;

Operand within(Operand operand, const Slots& origin, const Shape& shape) {
  AxisMap map;
  map.origin = origin;
  for (int slot = 0; slot < shape.rank; ++slot) {
    map.prepend(shape.extents[slot], std::int64_t{1} << slot);
  }
  reindex({&operand, 1}, map);
  return operand;
}

void copy_box(const Operand& source, const Operand& target, const Slots& origin, const Shape& shape,
              const Assignment& whole) {
  const Operand part = within(source, origin, shape);
  run_assignment({copier(target.element_size),
                  {&part, 1},
                  within(target, origin, shape),
                  shape,
                  whole.threads,
                  whole.is_cold});
}

/// A box of about `capacity` elements, which takes the slots whole in this order.
Shape slab_of(const Shape& shape, const Slots& order, std::int64_t capacity) {
  Shape slab{shape.rank};
  for (int at = 0; at < shape.rank && capacity > 0; ++at) {
    const auto slot = static_cast<int>(order[at]);
    slab.extents[slot] = divide_up(shape.extents[slot], divide_up(shape.extents[slot], capacity));
    capacity /= shape.extents[slot];
  }
  return slab;
}

template <class Visit>
void for_each_slab(const Shape& shape, const Shape& slab, const Slots& order, Visit visit) {
  const Patches slabs(shape, slab, order);
  for (std::int64_t index = 0; index < slabs.count(); ++index) {
    visit(slabs.at(index, false));
  }
}

/// A source that is linear over loops of its own, which visit the elements in row-major order.
struct Reshaped {
  std::size_t position;
  Operand operand;
  Shape loops;
  std::shared_ptr<void> buffer = nullptr;

  /// Copies the elements from one position up to another to a place in the buffer, in as few boxes
  /// as they make.
  void load(std::int64_t first, std::int64_t end, std::int64_t place,
            const Assignment& whole) const {
    Operand dense = dense_operand(buffer.get(), operand.element_size, loops);
    dense.address.offset = place - first;
    while (first < end) {
      Slots origin{};
      Shape box{loops.rank};
      for (int slot = 0; slot < loops.rank; ++slot) {
        const std::int64_t block = size_below(loops, slot);
        origin[slot] = first / block % loops.extents[slot];
        if (box.size() == block) {
          box.extents[slot] = std::clamp<std::int64_t>((end - first) / block, 1,
                                                       loops.extents[slot] - origin[slot]);
        }
      }
      copy_box(operand, dense, origin, box, whole);
      first += box.size();
    }
  }
};

/// The least box that takes in whole runs of an array's memory.
Shape box_for_runs(const Operand& array, const Shape& shape) {
  const Slots order = fastest_first(shape, array.address.slopes);
  Shape box{shape.rank};
  std::int64_t steps = wanted_run / array.element_size;
  for (int at = 0; at < shape.rank && steps > 1; ++at) {
    const auto slot = static_cast<int>(order[at]);
    box.extents[slot] = std::min(steps, shape.extents[slot]);
    steps /= shape.extents[slot];
  }
  return box;
}

/// How many elements in row-major order take in a box.
std::int64_t elements_around(const Shape& box, const Shape& shape) {
  std::int64_t elements = 1;
  for (int slot = 0; slot < shape.rank; ++slot) {
    elements = box.extents[slot] > 1 ? size_below(shape, slot) * box.extents[slot] : elements;
  }
  return elements;
}

/// One stretch of the row-major order that has whole runs of all arrays. If the target's would
/// make it too large, several stretches that lie side by side in the target.
Shape slab_for(const Shape& shape, const Shape& target_runs, std::int64_t wanted,
               std::int64_t bytes_each) {
  const std::int64_t most = largest_slab / bytes_each;
  const std::int64_t for_target = elements_around(target_runs, shape);
  if (for_target <= most || wanted * target_runs.size() > most) {
    return slab_of(shape, same_order,
                   std::clamp(std::max(wanted, for_target), usual_slab / bytes_each, most));
  }
  Shape slab = slab_of(shape, same_order, std::max(wanted, most / 2 / target_runs.size()));
  for (int slot = 0; slot < shape.rank; ++slot) {
    slab.extents[slot] = std::max(slab.extents[slot], target_runs.extents[slot]);
  }
  return slab;
}

}  // namespace

bool map_parts(const Assignment& job) {
  const Shape& shape = job.shape;
  if (!job.producer.joins || shape.size() < least_elements) {
    return false;
  }
  // Each part but the last follows the operand that says where it is.
  std::vector<Access> places;
  unsigned cut = 0;
  for (std::size_t at = 0; at + 1 < job.sources.size(); at += 2) {
    const Access& place = places.emplace_back(make_access(job.sources[at], shape));
    if (!place.terms.empty() || place.data == nullptr) {
      return false;
    }
    for (int slot = 0; slot < shape.rank; ++slot) {
      cut |= place.low[slot] != 0 || place.high[slot] != shape.extents[slot] ? 1U << slot : 0;
    }
  }
  if (!std::has_single_bit(cut)) {
    return false;
  }
  const int slot = std::countr_zero(cut);
  // Parts that share lines of the target take turns while those are in the cache.
  const Slots order = fastest_first(shape, job.target.address.slopes);
  const int size = job.target.element_size;
  const bool interleaves =
      std::abs(job.target.address.slopes[slot]) * shape.extents[slot] * size < 8 * wanted_run;
  const Shape slab = interleaves ? slab_of(shape, order, 4 * usual_slab / size) : shape;
  for_each_slab(shape, slab, order, [&](Patch box) {
    for (const std::int64_t end = box.origin[slot] + box.shape.extents[slot];
         box.origin[slot] < end;) {
      const std::int64_t first = box.origin[slot];
      std::int64_t stop = end;
      std::size_t part = 0;
      for (; part < places.size() &&
             (first < places[part].low[slot] || first >= places[part].high[slot]);
           ++part) {
        stop = first < places[part].low[slot] ? std::min(stop, places[part].low[slot]) : stop;
      }
      stop = part < places.size() ? std::min(stop, places[part].high[slot]) : stop;
      box.shape.extents[slot] = stop - first;
      copy_box(job.sources[std::min(2 * part + 1, job.sources.size() - 1)], job.target, box.origin,
               box.shape, job);
      box.origin[slot] = stop;
    }
  });
  return true;
}

bool map_through_slabs(const Assignment& job, const Plan& plan) {
  const Shape& shape = job.shape;
  if (shape.size() < least_elements) {
    return false;
  }
  std::vector<Reshaped> reshaped;
  std::int64_t wanted = 1;
  std::int64_t bytes_each = 0;
  for (std::size_t at = 0; at < job.sources.size(); ++at) {
    if (plan.sources[at].counts || OperandReader::strides_of(plan.sources[at], plan.loops)) {
      continue;
    }
    Plan own = make_plan(shape, job.sources.subspan(at, 1), {}, flip_map(shape, 0));
    split_loops(own);
    if (const Access& source = own.sources[0]; source.terms.empty() && !source.boxed) {
      const Operand linear{
          .data = source.data, .element_size = source.element_size, .address = source.address};
      reshaped.push_back({at, linear, own.loops});
      wanted = std::max(wanted, elements_around(box_for_runs(linear, own.loops), own.loops));
      bytes_each += source.element_size;
    }
  }
  if (reshaped.empty()) {
    return false;
  }
  const Shape slab = slab_for(shape, box_for_runs(job.target, shape), wanted, bytes_each);
  // The slots up to the first that is cut make one stretch.
  const int joined = std::min(
      shape.rank, 1 + static_cast<int>(std::ranges::mismatch(slab.extents, shape.extents).in1 -
                                       slab.extents.begin()));
  for (Reshaped& source : reshaped) {
    source.buffer =
        Cpu::allocate(static_cast<std::size_t>(slab.size() * source.operand.element_size));
  }
  for_each_slab(shape, slab, same_order, [&](const Patch& box) {
    std::vector<Operand> sources;
    for (const Operand& source : job.sources) {
      sources.push_back(within(source, box.origin, box.shape));
    }
    const std::int64_t stretch = size_below(box.shape, joined);
    for (const Reshaped& source : reshaped) {
      std::int64_t place = 0;
      for_each_run(box, joined, [&](const Slots& start) {
        const std::int64_t first = Linear{0, dense_strides(shape)}.at(start, shape.rank);
        source.load(first, first + stretch, std::exchange(place, place + stretch), job);
      });
      sources[source.position] =
          dense_operand(source.buffer.get(), source.operand.element_size, box.shape);
    }
    run_assignment({job.producer, sources, within(job.target, box.origin, box.shape), box.shape,
                    job.threads, job.is_cold});
  });
  return true;
}

}  // namespace lockstep::detail
