#include "kernel/cpu/cell_rows.hpp"

#include <cstring>

#include "kernel/cpu/bits.hpp"

namespace lockstep::detail {
namespace {

/// Fewer cells are listed one by one.
constexpr std::int64_t shortest_loop = 6;
/// In bytes: a run that repays a call.
constexpr std::int64_t shortest_run = 128;
/// In registers: a row of several pieces that is planned as a whole.
constexpr std::int64_t longest_whole_row = 6;
/// In elements: a job that repays sorting its cells.
constexpr std::int64_t many_uses = 1 << 17;

}  // namespace

void CellRows::Program::copy_runs(const Ends& ends, const Places& places) {
  for (const Move start : places.starts) {
    std::memmove(ends.to + start.to, ends.from + start.from,
                 static_cast<std::size_t>(places.pace.to));
  }
}

Places& CellRows::Program::add_part(const CellCopy* cell, std::span<const Move> rows, Move first) {
  parts_.resize(std::max(parts_.size(), ++count_));
  auto& [copy, places] = parts_[count_ - 1];
  copy = cell;
  places = {.starts = std::move(places.starts)};
  places.starts.resize(rows.size());
  std::ranges::transform(rows, places.starts.begin(), [&](Move row) { return row + first; });
  return places;
}

CellRows::CellRows(const Box& full, std::int64_t uses)
    : uses_(uses),
      picker_(picker_shape(full.route.element_size)),
      order_(fastest_first(full.patch.shape, full.to)) {
  const Route& route = full.route;
  const auto slot_at = [&](int at) { return static_cast<int>(order_[at]); };
  std::int64_t span = route.element_size;
  inner_.push_back({0, 0});
  for (; row_at_ + 1 < route.loops.rank; ++row_at_) {
    const int slot = slot_at(row_at_);
    const int next = slot_at(row_at_ + 1);
    const std::int64_t wider = span + (full.extent(slot) - 1) * full.to[slot];
    if (full.extent(slot) != route.loops.extents[slot] || wider > picker_.width ||
        full.extent(next) == 1 || route.is_jagged(next)) {
      break;
    }
    span = wider;
    full.spread(inner_, slot);
  }
  row_ = slot_at(row_at_);
  cell_steps_ = full.extent(row_) == 1 ? 1 : (picker_.width - span) / full.to[row_] + 1;
}

double CellRows::cost(const Box& box) const {
  Shape cell{box.patch.shape.rank};
  for (int at = 0; at < row_at_; ++at) {
    cell.extents[static_cast<int>(order_[at])] = box.extent(static_cast<int>(order_[at]));
  }
  cell.extents[row_] = std::min(cell_steps_, box.extent(row_));
  std::int64_t apart = 1;
  std::int64_t span = box.route.element_size;
  for (int slot = 0; slot < cell.rank; ++slot) {
    if (const std::int64_t stride = std::abs(box.from(slot)); stride < picker_.width) {
      span += stride * (cell.extents[slot] - 1);
    } else {
      apart *= cell.extents[slot];
    }
  }
  const auto windows = static_cast<double>(apart * divide_up(span, picker_.width));
  const auto cells = static_cast<double>(divide_up(box.extent(row_), cell_steps_));
  return (cells * (windows + 0.5) + 1) / static_cast<double>(std::ssize(inner_) * box.extent(row_));
}

std::unique_ptr<CellCopy> CellRows::copy_of(const Box& box, std::vector<Move> moves) const {
  const std::int64_t uses = uses_ / std::ssize(moves);
  return std::make_unique<CellCopy>(std::move(moves), box.route.element_size, box.route.fill, uses);
}

const CellCopy* CellRows::cell_of(const Box& box, std::int64_t stride, std::int64_t steps) {
  for (const Cell& cell : cells_) {
    if (cell.stride == stride && cell.steps == steps) {
      return cell.copy.get();
    }
  }
  std::vector<Move> moves = inner_;
  repeat(moves, inner_.size(), {0, stride == absent ? absent : 0},
         {box.to[row_], stride == absent ? 0 : stride}, steps);
  moves.erase(moves.begin(), moves.begin() + std::ssize(inner_));
  cells_.push_back({stride, steps, copy_of(box, std::move(moves))});
  return cells_.back().copy.get();
}

void CellRows::add_whole_rows(const Box& box, Program& program) {
  if (whole_row_.empty()) {
    std::vector<Move> moves = inner_;
    box.spread(moves, row_);
    for (auto next = moves.begin(); next != moves.end();) {
      const std::int64_t to = next->to;
      std::vector<Move> own;
      for (; next != moves.end() && next->to < to + picker_.width; ++next) {
        own.push_back({next->to - to, next->from});
      }
      whole_row_.emplace_back(to, copy_of(box, std::move(own)));
    }
  }
  for (const auto& [to, cell] : whole_row_) {
    program.add_part(cell.get(), rows_, {to, 0});
  }
}

void CellRows::add_stretch(const Box& box, std::span<const Move> rows, Move first,
                           std::int64_t length, std::int64_t stride, Program& program) {
  const bool present = first.from != absent;
  const std::int64_t steps = std::min(cell_steps_, length);
  const Move step{box.to[row_], present ? stride : 0};
  // The C library's copies are as fast as the widest cells, and faster than any others.
  if (present && inner_.size() == 1 && step.to == box.route.element_size && stride == step.to &&
      length * stride >= shortest_run && active_isa() != IsaLevel::avx512) {
    program.add_part(nullptr, rows, first).pace.to = length * stride;
    return;
  }
  const CellCopy* const cell = cell_of(box, present ? stride : absent, steps);
  first.from = present ? first.from : 0;
  // Rows that cross the source share its lines, which may not last in the cache from row to row.
  const bool crosses = present && rows.size() > 1 && uses_ >= many_uses &&
                       std::abs(stride) >= cache_line && rows[1].from != rows[0].from;
  // The cells from one up to another. The last of all overlaps its neighbour.
  const auto add = [&](std::int64_t from, std::int64_t end, bool loops, bool spill) {
    if (from == end) {
      return;
    }
    Places& places = program.add_part(cell, {}, {});
    places.count = loops ? end - from : 1;
    places.pace = {steps * step.to, steps * step.from};
    places.spill = spill;
    end = loops ? from + 1 : end;
    places.starts.resize(rows.size() * static_cast<std::size_t>(end - from));
    Move* start = places.starts.data();
    for (const Move row : rows) {
      for (std::int64_t at = from; at < end; ++at) {
        const std::int64_t counter = std::min(at * steps, length - steps);
        *start++ = {row.to + first.to + counter * step.to,
                    row.from + first.from + counter * step.from};
      }
    }
    if (crosses) {
      std::ranges::sort(places.starts, {}, &Move::from);
    }
  };
  const std::int64_t cells = divide_up(length, steps);
  const std::int64_t room = length * step.to - picker_.width;
  const bool spills = !picker_.masks && !crosses && room >= 0 && steps_follow_on(box);
  const std::int64_t regular = spills ? room / (steps * step.to) + 1 : length / steps;
  const bool loops = regular >= shortest_loop && !crosses;
  const std::int64_t split = loops || spills ? regular : 0;
  add(0, split, loops, spills);
  add(split, cells, false, false);
}

void CellRows::plan(const Box& box, Program& program) {
  rows_.assign(1, {0, box.spot.present ? 0 : absent});
  for (int at = row_at_ + 1; at < box.patch.shape.rank; ++at) {
    box.spread(rows_, static_cast<int>(order_[at]));
  }
  gaps_.clear();
  std::erase_if(rows_, [&](Move row) {
    if (row.from == absent) {
      gaps_.push_back({row.to, 0});
    }
    return row.from == absent;
  });
  program.count_ = 0;
  const std::int64_t extent = box.extent(row_);
  // Without masks, a cell that spans a gap between steps is stored lane by lane.
  const bool stores_by_lanes = !picker_.masks && inner_.size() > 1 && !steps_follow_on(box);
  if (box.is_broken(row_) && extent == box.route.loops.extents[row_] &&
      extent * box.to[row_] <= longest_whole_row * picker_.width && !stores_by_lanes) {
    add_whole_rows(box, program);
  } else if (!rows_.empty()) {
    // Long stretches go first, since they read memory in order and fetch it for the others.
    for (const bool takes_long : {true, false}) {
      box.for_each_stretch(row_, [&](Move first, std::int64_t length, std::int64_t stride) {
        if ((2 * length >= extent) == takes_long) {
          add_stretch(box, rows_, first, length, stride, program);
        }
      });
    }
  }
  if (!gaps_.empty()) {
    add_stretch(box, gaps_, {0, absent}, box.extent(row_), 0, program);
  }
  for (auto& [cell, places] : std::span(program.parts_).first(program.count_)) {
    if (!picker_.masks && !places.starts.empty()) {
      places.furthest = std::ranges::max(places.starts, {}, &Move::from).from +
                        std::max<std::int64_t>((places.count - 1) * places.pace.from, 0);
    }
  }
}

}  // namespace lockstep::detail
