#include "kernel/cpu/transposer.hpp"

#include "kernel/cpu/square_loop.hpp"
#include "kernel/cpu/squares.hpp"

namespace lockstep::detail {

/// Groups the rows and the columns, and works out their windows.
class Transposer::Planner {
 public:
  Planner(const Squares& squares, PickerShape picker, int element_size)
      : picker_(picker),
        size_(element_size),
        side_(squares.side()),
        unit_bytes_(picker.width / side_),
        unit_(squares.unit()) {}

  /// Groups lines that are near on one side, and lists their offsets on the other.
  void group(const std::vector<Move>& lines, bool are_rows, std::vector<Group>& groups,
             std::vector<std::int64_t>& offsets) const {
    const auto near = are_rows ? &Move::from : &Move::to;
    const auto far = are_rows ? &Move::to : &Move::from;
    Reach unit;
    for (const Move move : unit_) {
      unit = unit.with(move.*near);
    }
    const std::int64_t room = picker_.width - size_ - unit.span();
    const auto fit = [&](std::int64_t first, Reach& reach) {
      std::int64_t end = first;
      for (reach = {}; end < std::min(first + side_, std::ssize(lines)) &&
                       reach.with(lines.data()[end].*near).span() <= room;
           ++end) {
        reach = reach.with(lines.data()[end].*near);
      }
      return end;
    };
    std::span<const Move> last;
    groups.reserve(static_cast<std::size_t>(2 * divide_up(std::ssize(lines), side_)));
    offsets.reserve(groups.capacity() * static_cast<std::size_t>(side_));
    for (std::int64_t first = 0, end = 0; first < std::ssize(lines); first = end) {
      Reach reach;
      // A whole group that overlaps its neighbour is cheaper than part of one, unless it is short.
      const std::int64_t left = std::ssize(lines) - first;
      if (left < side_ && first + left >= side_ && (!are_rows || 2 * left > side_) &&
          fit(first + left - side_, reach) == first + left) {
        first += left - side_;
      }
      end = fit(first, reach);
      Group& group = groups.emplace_back(Window((reach.is_empty() ? 0 : reach.least) + unit.least));
      group.count = static_cast<int>(end - first);
      const std::span<const Move> own(lines.data() + first, lines.data() + end);
      for (std::int64_t at = 0; at < side_; ++at) {
        const std::int64_t offset = own.data()[std::min(at, end - first - 1)].*far;
        offsets.push_back(offset == absent ? 0 : offset);
        group.furthest = at == 0 ? offsets.back() : std::max(group.furthest, offsets.back());
      }
      if (repeats(own, last, near)) {
        const Group& same = groups.end()[-2];
        group.window = same.window.moved_to(group.window.offset);
        group.outlet = same.outlet;
        group.is_plain = same.is_plain;
      } else {
        place_units(group, own, are_rows);
      }
      last = own;
    }
  }

 private:
  struct Reach {
    std::int64_t least = largest<std::int64_t>;
    std::int64_t most = absent;

    bool is_empty() const { return most == absent; }
    std::int64_t span() const { return is_empty() ? 0 : most - least; }
    Reach with(std::int64_t offset) const {
      return offset == absent ? *this : Reach{std::min(least, offset), std::max(most, offset)};
    }
  };

  /// Whether lines have the same pattern as others.
  static bool repeats(std::span<const Move> lines, std::span<const Move> others,
                      std::int64_t Move::* near) {
    return std::ranges::equal(lines, others, [&](const Move& line, const Move& other) {
      return line.from != absent && other.from != absent &&
             line.*near - lines[0].*near == other.*near - others[0].*near;
    });
  }

  void place_units(Group& group, std::span<const Move> lines, bool are_rows) const {
    group.is_plain = std::ssize(unit_) * size_ == unit_bytes_ && (are_rows || group.count == side_);
    std::uint64_t lanes = 0;
    for (std::int64_t at = 0; at < group.count; ++at) {
      const Move line = lines.data()[at];
      std::int64_t held = at * unit_bytes_;
      for (const Move element : unit_) {
        const Move move = line + element;
        const bool present = move.from != absent;
        const std::int64_t own = !are_rows ? move.to - group.window.offset
                                 : present ? move.from - group.window.offset
                                           : 0;
        if (present) {
          group.window.take(picker_, are_rows ? held : own, are_rows ? own : held, size_);
        }
        lanes |= picker_.lanes_of(own, size_);
        group.is_plain = group.is_plain && present && own == held;
        held += size_;
      }
    }
    if (!are_rows) {
      group.outlet = Outlet(picker_, lanes);
      group.window.fit(picker_, group.outlet);
    }
  }

  PickerShape picker_;
  int size_;
  std::int64_t side_;
  std::int64_t unit_bytes_;
  std::vector<Move> unit_;
};

void Transposer::list_lines(std::int64_t width) {
  const auto list = [&](LineList& lines, std::int64_t Move::* side,
                        const std::vector<Group>& groups, const std::vector<std::int64_t>& across) {
    for (const Move place : places_) {
      for (std::size_t at = 0; at < across.size() && place.*side != absent; ++at) {
        for (const Group& group : groups) {
          const std::int64_t first = place.*side + across[at] + group.window.offset;
          lines.add(first, first + width);
        }
      }
    }
    lines.share_among(std::ssize(places_) * std::ssize(row_groups_) * std::ssize(column_groups_));
  };
  list(source_lines_, &Move::from, row_groups_, columns_);
  list(target_lines_, &Move::to, column_groups_, rows_);
}

std::optional<Transposer> Transposer::of(const Box& box, double cost) {
  const int size = box.route.element_size;
  std::optional<Transposer> job;
  with_picker(size, [&]<class P>(P /*picker*/) {
    std::optional<Squares> best;
    for (int unit = size; unit <= 16 && unit < P::shape.width; unit *= 2) {
      if (const Squares squares(box, P::shape, unit); squares.cost() < cost) {
        cost = best.emplace(squares).cost();
      }
    }
    if (!best) {
      return;
    }
    job.emplace();
    job->fill_ = repeated_bits(box.route.fill, size);
    job->places_ = best->places();
    const Planner planner(*best, P::shape, size);
    planner.group(best->rows(), true, job->row_groups_, job->rows_);
    planner.group(best->columns(), false, job->column_groups_, job->columns_);
    job->furthest_ = std::ranges::max(job->columns_) +
                     std::ranges::max(job->row_groups_, {}, [](const Group& group) {
                       return group.window.offset;
                     }).window.offset;
    if (box.patch.prefetches) {
      job->list_lines(P::shape.width);
    }
    [&]<int... Side>(std::integer_sequence<int, Side...> /*sides*/) {
      const auto offer = [&]<int Offered>(std::integral_constant<int, Offered> /*side*/) {
        if constexpr (Offered * 16 >= P::shape.width && Offered * P::shape.unit <= P::shape.width) {
          if (best->side() == Offered) {
            job->run_ = P::template run<Loop<P, Offered>>;
          }
        }
      };
      (offer(std::integral_constant<int, Side>{}), ...);
    }(std::integer_sequence<int, 2, 4, 8, 16, 32, 64>{});
  });
  return job;
}

}  // namespace lockstep::detail
