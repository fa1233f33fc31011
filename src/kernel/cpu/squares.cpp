#include "kernel/cpu/squares.hpp"

namespace lockstep::detail {
namespace {

/// A longer run would only lengthen the lists.
constexpr std::int64_t long_run = 128;

}  // namespace

Squares::Squares(const Box& box, PickerShape picker, int unit_bytes)
    : box_(&box),
      picker_(picker),
      side_(picker.width / unit_bytes),
      unit_{box.patch.shape.rank},
      left_(box.patch.shape),
      to_(box.to) {
  for (int slot = 0; slot < left_.rank; ++slot) {
    from_[slot] = std::abs(box.from(slot));
  }
  rows_.span = columns_.span = box.route.element_size;
  choose_unit(unit_bytes / box.route.element_size);
  rows_.unit_span = rows_.span;
  columns_.unit_span = columns_.span;
  for (;;) {
    const int for_rows = next_slot(rows_, from_);
    const int for_columns = next_slot(columns_, to_);
    if (for_columns >= 0 && (for_rows < 0 || columns_.size <= rows_.size)) {
      append(columns_, for_columns, to_);
    } else if (for_rows >= 0) {
      append(rows_, for_rows, from_);
    } else {
      break;
    }
  }
}

/// Takes the loops that are nearest on both sides.
void Squares::choose_unit(std::int64_t elements) {
  Slots distances{};
  for (int slot = 0; slot < left_.rank; ++slot) {
    distances[slot] = std::max(from_[slot], to_[slot]);
  }
  const Slots order = fastest_first(left_, distances);
  for (int at = 0; at < left_.rank; ++at) {
    const auto slot = static_cast<int>(order[at]);
    const std::int64_t extent = left_.extents[slot];
    const auto steps_within = [&](const Run& run, std::int64_t stride) {
      return stride == 0 ? extent : (picker_.width - run.span) / stride + 1;
    };
    const std::int64_t steps = std::min(
        {extent, elements, steps_within(rows_, from_[slot]), steps_within(columns_, to_[slot])});
    const bool is_broken = box_->is_broken(slot);
    if (steps == 1 || (is_broken && (steps != extent || !box_->route.stays_near(slot)))) {
      return;
    }
    rows_.span += (steps - 1) * from_[slot];
    columns_.span += (steps - 1) * to_[slot];
    elements /= steps;
    unit_.extents[slot] = steps;
    left_.extents[slot] = divide_up(extent, steps);
    from_[slot] *= steps;
    to_[slot] *= steps;
    dealt_ |= steps == extent ? 1U << slot : 0;
  }
}

int Squares::next_slot(const Run& run, const Slots& strides) const {
  int next = -1;
  for (int slot = 0; slot < left_.rank && run.size < long_run; ++slot) {
    if (!has_slot(dealt_, slot) && left_.extents[slot] > 1 && strides[slot] != 0 &&
        strides[slot] <= run.span + picker_.width / 2 &&
        (next < 0 || strides[slot] < strides[next])) {
      next = slot;
    }
  }
  return next;
}

void Squares::append(Run& run, int slot, const Slots& strides) {
  run.slots[run.count++] = slot;
  run.size *= left_.extents[slot];
  run.span += (left_.extents[slot] - 1) * strides[slot];
  dealt_ |= 1U << slot;
}

double Squares::cost() const {
  const auto groups = [&](const Run& run) {
    const std::int64_t reach = std::max<std::int64_t>(run.span - run.unit_span, 1);
    const std::int64_t fitting = (picker_.width - run.unit_span) * (run.size - 1) / reach + 1;
    return divide_up(run.size, std::min<std::int64_t>(fitting, side_));
  };
  const std::int64_t row_groups = groups(rows_);
  const std::int64_t column_groups = groups(columns_);
  const std::int64_t together = side_ * 16 / picker_.width;
  const std::int64_t stores = divide_up(divide_up(rows_.size, row_groups), together) * together;
  const std::int64_t unit_bytes = unit_.size() * box_->route.element_size;
  const std::int64_t columns = divide_up(columns_.size, column_groups);
  const std::int64_t stored = std::min<std::int64_t>(columns_.size, side_) * unit_bytes;
  // Units that have gaps fill each other's only if one group holds them all.
  const bool has_gaps =
      columns_.unit_span > unit_bytes
          ? columns * unit_bytes < columns_.unit_span + (columns - 1) * box_->route.element_size ||
                column_groups > 1
          : columns_.span > columns_.size * unit_bytes + picker_.width / 2;
  // Without masks, part of a register takes two stores, or else one for each lane.
  const std::int64_t store = picker_.masks                            ? 1
                             : has_gaps || 4 * stored < picker_.width ? 1 + stored / picker_.unit
                             : stored < picker_.width                 ? 2
                                                                      : 1;
  const double square = 10 + side_ * (side_ > 16 ? 1.5 : 1.1) + static_cast<double>(stores * store);
  double elements = static_cast<double>(rows_.size * columns_.size);
  for (int slot = 0; slot < left_.rank; ++slot) {
    elements *= static_cast<double>(box_->extent(slot)) / static_cast<double>(left_.extents[slot]);
  }
  return square * static_cast<double>(row_groups * column_groups) / elements;
}

std::vector<Move> Squares::unit() const {
  std::vector<Move> moves{{0, 0}};
  for (int slot = 0; slot < unit_.rank; ++slot) {
    if (unit_.extents[slot] > 1 && left_.extents[slot] == 1) {
      box_->spread(moves, slot);
    } else {
      const Move step{box_->to[slot], box_->from(slot)};
      repeat(moves, moves.size(), step, step, unit_.extents[slot] - 1);
    }
  }
  return moves;
}

std::vector<Move> Squares::moves_over(const Run& run, bool by_source) const {
  std::vector<Move> moves{{0, 0}};
  moves.reserve(static_cast<std::size_t>(2 * run.size));
  for (int at = 0; at < run.count; ++at) {
    const auto slot = static_cast<int>(run.slots[at]);
    const std::int64_t steps = unit_.extents[slot];
    const std::size_t block = moves.size();
    // Turning the whole list leaves its blocks as they were if they are turned first.
    const bool turns = by_source && box_->from(slot) < 0;
    if (turns) {
      std::ranges::reverse(moves);
    }
    if (steps == 1) {
      box_->spread(moves, slot);
    } else {
      // The last unit overlaps its neighbour.
      const auto after = [&](std::int64_t counter) {
        return Move{counter * box_->to[slot], counter * box_->from(slot)};
      };
      repeat(moves, block, after(steps), after(steps), left_.extents[slot] - 2);
      repeat(moves, block, after(box_->extent(slot) - steps), {}, 1);
    }
    if (turns) {
      std::ranges::reverse(moves);
    }
  }
  return moves;
}

std::vector<Move> Squares::places() const {
  Run rest;
  const Slots order = fastest_first(left_, from_);
  for (int at = 0; at < left_.rank; ++at) {
    if (!has_slot(dealt_, static_cast<int>(order[at]))) {
      rest.slots[rest.count++] = order[at];
    }
  }
  return moves_over(rest, true);
}

}  // namespace lockstep::detail
