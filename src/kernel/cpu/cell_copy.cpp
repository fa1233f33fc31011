#include "kernel/cpu/cell_copy.hpp"

#include <bit>

#include "kernel/cpu/bits.hpp"
#include "lockstep/packet/memory.hpp"

namespace lockstep::detail {
namespace {

/// Planning costs about as much as copying a cell this often, an element at a time.
constexpr std::int64_t least_uses = 16;
constexpr std::int64_t many_uses = 1 << 14;
/// So many windows stay in registers.
constexpr int most_held_windows = 7;
/// In place of a count: any more, and one window that is wider than its sources, or much wider.
constexpr int any_windows = -1;
constexpr int narrow_window = -2;
constexpr int tiny_window = -3;
constexpr int tiny_bytes = 16;

constexpr std::int64_t nowhere = largest<std::int64_t>;

/// The least source that is not below `floor`.
std::int64_t first_source(std::span<const Move> moves, std::int64_t floor) {
  std::int64_t least = nowhere;
  for (const Move& move : moves) {
    least = std::min(least, move.from >= floor ? move.from : nowhere);
  }
  return least;
}

/// Reads and writes each cell. The loops have one branch each: with more, some processors
/// take several cycles to fetch them.
template <class Copy, class... Part>
LOCKSTEP_HOST_INLINE void for_each_cell(const Ends& ends, const Places& places, const Copy& copy,
                                        Part... part) {
  std::byte* const target = ends.to;
  const std::byte* const source = ends.from;
  const std::int64_t count = places.count;
  const Move pace = places.pace;
  if (count == 1) {
#pragma GCC unroll 2
    for (const Move start : places.starts) {
      copy.write(target + start.to, copy.read(source + start.from), part...);
      copy.prefetch_end(target + start.to, source + start.from);
    }
    return;
  }
  for (const Move start : places.starts) {
    const std::byte* from = source + start.from;
    std::byte* to = target + start.to;
    std::byte* const end = to + count * pace.to;
    if (pace.from == 0) {
      for (const auto values = copy.read(from); to != end; to += pace.to) {
        copy.write(to, values, part...);
      }
      continue;
    }
    do {
      copy.write(to, copy.read(from), part...);
      from += pace.from;
      to += pace.to;
    } while (to != end);
    copy.prefetch_end(to - pace.to, from - pace.from);
    copy.prefetch_end(target + start.to, source + start.from);
  }
}

}  // namespace

template <class T>
struct CellCopy::ByElements {
  std::span<const Move> moves;
  T fill;

  static const std::byte* read(const std::byte* from) { return from; }

  LOCKSTEP_HOST_INLINE void write(std::byte* to, const std::byte* from) const {
#pragma GCC unroll 4
    for (const Move move : moves) {
      *reinterpret_cast<T*>(to + move.to) =
          move.from == absent ? fill : *reinterpret_cast<const T*>(from + move.from);
    }
  }

  static void prefetch_end(const std::byte* /*to*/, const std::byte* /*from*/) {}

  static void run(const CellCopy* cell, const Ends* ends, const Places* places) {
    for_each_cell(*ends, *places, ByElements{cell->moves_, static_cast<T>(cell->fill_)});
  }
};

template <class P, int Windows, bool Prefetches>
struct CellCopy::ByRegisters {
  using Bytes = typename P::Bytes;
  static constexpr int held = Windows <= narrow_window ? 1 : std::max(Windows, 0);
  static constexpr int loaded = Windows == tiny_window ? tiny_bytes : P::shape.width;

  Bytes fill;
  /// Copies, which no store can alias.
  typename P::Pattern patterns[std::max(held, 1)];
  std::int64_t offsets[std::max(held, 1)];
  std::span<const Window> windows;
  Outlet outlet;
  std::int64_t span;
  const std::byte* limit;
  Move ahead;
  Move last_ahead;

  static LOCKSTEP_ALWAYS_INLINE void ask_for(const std::byte* place, std::int64_t bytes_on) {
    if constexpr (Prefetches) {
      prefetch(place, bytes_on);
    }
  }

  LOCKSTEP_HOST_INLINE Bytes pick(const Bytes& values, const std::byte* first,
                                  const typename P::Pattern& pattern) const {
    ask_for(first, ahead.from);
    return P::pick(values,
                   Windows <= narrow_window ? P::template load_part<loaded>(first, span, limit)
                                            : P::load(first),
                   pattern);
  }

  /// A cell that no other follows may end in a line that nothing else asks for.
  LOCKSTEP_ALWAYS_INLINE void prefetch_end(const std::byte* to, const std::byte* from) const {
    ask_for(from, last_ahead.from);
    ask_for(to, last_ahead.to);
  }

  LOCKSTEP_HOST_INLINE Bytes read(const std::byte* from) const {
    Bytes values = fill;
    if constexpr (Windows == any_windows) {
#pragma GCC unroll 2
      for (const Window& window : windows) {
        values = pick(values, from + window.offset, P::pattern_of(window));
      }
    }
    LOCKSTEP_UNROLL
    for (int at = 0; at < held; ++at) {
      values = pick(values, from + offsets[at], patterns[at]);
    }
    return values;
  }

  template <int Part>
  LOCKSTEP_HOST_INLINE void write(std::byte* to, const Bytes& values,
                                  std::integral_constant<int, Part> /*part*/) const {
    ask_for(to, ahead.to);
    store_through<P, Part>(outlet, to, values);
  }

  LOCKSTEP_HOST_INLINE void write(std::byte* to, const Bytes& values) const {
    P::with_part(outlet,
                 [&](auto part) __attribute__((always_inline)) { write(to, values, part); });
  }

  static LOCKSTEP_HOST_INLINE void run(const CellCopy* cell, const Ends* ends,
                                       const Places* places) {
    ByRegisters copy;
    copy.fill = P::repeat(cell->fill_);
    copy.windows = places->spill || cell->fitted_.empty() ? cell->windows_ : cell->fitted_;
    LOCKSTEP_UNROLL
    for (int at = 0; at < held; ++at) {
      copy.patterns[at] = P::pattern_of(copy.windows.data()[at]);
      copy.offsets[at] = copy.windows.data()[at].offset;
    }
    copy.outlet = places->spill ? Outlet(P::shape, P::all_lanes) : cell->outlet_;
    copy.span = cell->span_;
    copy.limit = ends->limit;
    copy.ahead = ends->ahead;
    // A masked load or store waits for all the lines of its register.
    copy.last_ahead = {
        copy.ahead.to + P::shape.width - 1,
        copy.ahead.from + cell->last_source_ + std::max<std::int64_t>(loaded - copy.span, 0)};
    // A branch in each store would cost as much as a few windows.
    if constexpr (Windows >= 0 && Windows <= 2) {
      P::with_part(copy.outlet, [&](auto part) __attribute__((always_inline)) {
        for_each_cell(*ends, *places, copy, part);
      });
    } else {
      for_each_cell(*ends, *places, copy);
    }
  }
};

template <class P, int Windows>
CellCopy::Runs CellCopy::runs_with() {
  return {P::template run<ByRegisters<P, Windows, false>>,
          P::template run<ByRegisters<P, Windows, true>>};
}

CellCopy::CellCopy(std::vector<Move> moves, int element_size, std::uint64_t fill, std::int64_t uses)
    : moves_(std::move(moves)), fill_(repeated_bits(fill, element_size)) {
  with_bits_type(element_size,
                 [&]<class T>(T /*type*/) { runs_[0] = runs_[1] = ByElements<T>::run; });
  with_picker(element_size, [&]<class P>(P /*picker*/) {
    if (uses < least_uses || !plan_windows(P::shape, element_size, uses)) {
      return;
    }
    runs_ = runs_with<P, any_windows>();
    [&]<int... Count>(std::integer_sequence<int, Count...> /*counts*/) {
      ((runs_ = std::ssize(windows_) == Count ? runs_with<P, Count>() : runs_), ...);
    }(std::make_integer_sequence<int, most_held_windows + 1>{});
    if (windows_.empty() || span_ >= P::shape.width) {
      return;
    }
    if constexpr (P::shape.masks) {
      runs_ = span_ > tiny_bytes ? runs_with<P, narrow_window>() : runs_with<P, tiny_window>();
    } else {
      reach_ = windows_[0].offset + P::shape.width;
      near_limit_ = runs_with<P, narrow_window>();
    }
  });
}

/// Covers the sources from the lowest up.
bool CellCopy::plan_windows(PickerShape picker, int element_size, std::int64_t uses) {
  std::uint64_t lanes = 0;
  for (const Move& move : moves_) {
    lanes |= picker.lanes_of(move.to, element_size);
  }
  outlet_ = Outlet(picker, lanes);
  // In copies of one element. Those are not prefetched, which matters if there are many.
  const std::int64_t most = uses >= many_uses ? std::ssize(moves_) : (std::ssize(moves_) + 1) / 2;
  const bool has_gaps = moves_.back().to >= std::ssize(moves_) * element_size;
  std::int64_t cost = picker.masks || !has_gaps ? 0 : std::popcount(lanes);
  const std::int64_t start = first_source(moves_, absent + 1);
  const std::int64_t end = std::ranges::max(moves_, {}, &Move::from).from + element_size;
  span_ = start == nowhere ? 0 : end - start;
  last_source_ = start == nowhere ? 0 : end - 1;
  for (std::int64_t first = start; first != nowhere && cost <= most;
       first = first_source(moves_, first + picker.width), ++cost) {
    Window& window = windows_.emplace_back(std::max(start, std::min(first, end - picker.width)));
    for (const Move& move : moves_) {
      if (move.from >= first && move.from < first + picker.width) {
        window.take(picker, move.to, move.from - window.offset, element_size);
      }
    }
    if (outlet_.part != 0 && outlet_.part != picker.width) {
      fitted_.emplace_back(window).fit(picker, outlet_);
    }
  }
  return cost <= most;
}

}  // namespace lockstep::detail
