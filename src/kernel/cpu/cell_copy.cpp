#include "kernel/cpu/cell_copy.hpp"

#include <bit>

#include "kernel/cpu/bits.hpp"
#include "lockstep/packet/memory.hpp"

namespace lockstep::detail {
namespace {

/// Planning costs about as much as copying a cell this often, an element at a time.
constexpr std::int64_t least_uses = 24;

constexpr std::int64_t nowhere = largest<std::int64_t>;

/// The least source that is not below `floor`.
std::int64_t first_source(std::span<const Move> moves, std::int64_t floor) {
  std::int64_t least = nowhere;
  for (const Move& move : moves) {
    least = std::min(least, move.from >= floor ? move.from : nowhere);
  }
  return least;
}

}  // namespace

template <class T>
void CellCopy::by_elements(const CellCopy* cell, std::byte* target, const std::byte* source,
                           const Places* shared_places) {
  const Places places = *shared_places;
  const auto fill = static_cast<T>(cell->fill_);
  const std::span<const Move> moves = cell->moves_;
  for (Move place : places.starts) {
    for (std::int64_t left = places.count; left > 0; --left) {
      std::byte* const to = target + place.to;
      const std::byte* const from = source + place.from;
#pragma GCC unroll 4
      for (const Move move : moves) {
        *reinterpret_cast<T*>(to + move.to) =
            move.from == absent ? fill : *reinterpret_cast<const T*>(from + move.from);
      }
      place = {place.to + places.pace.to, place.from + places.pace.from};
    }
  }
}

template <class P>
struct CellCopy::ByRegisters {
  /// With a count that is known, the windows stay in registers. 0 stands for any.
  template <bool Whole, int Count>
  static LOCKSTEP_HOST_INLINE void take(Step step, const Window* shared_windows,
                                        const typename P::Bytes& fill, std::byte* target,
                                        const std::byte* source, const Places& places) {
    Window own[std::max(Count, 1)];
    LOCKSTEP_UNROLL
    for (int window = 0; window < Count; ++window) {
      own[window] = shared_windows[window];
    }
    const Window* const windows = Count == 0 ? shared_windows : own;
    const std::size_t count = Count == 0 ? step.windows : Count;
    for (const Move start : places.starts) {
      std::int64_t to = start.to + step.to;
      std::int64_t from = start.from;
      for (std::int64_t left = places.count; left > 0; --left) {
        typename P::Bytes values = fill;
#pragma GCC unroll 6
        for (std::size_t at = 0; at < count; ++at) {
          const std::byte* const first = source + from + windows[at].offset;
          prefetch(first, places.ahead.from);
          values = P::template pick<Whole>(values, first, windows[at]);
        }
        prefetch(target + to, places.ahead.to);
        if (step.whole) {
          P::store(target + to, values);
        } else {
          P::store_lanes(target + to, values, step.lanes);
        }
        to += places.pace.to;
        from += places.pace.from;
      }
    }
  }

  template <bool Whole, int Count = (Whole ? 6 : 1), class... Arguments>
  static LOCKSTEP_HOST_INLINE void take_any(const Step& step, const Arguments&... arguments) {
    if (Count == 0 || step.windows == Count) {
      take<Whole, Count>(step, arguments...);
    } else if constexpr (Count > 0) {
      take_any<Whole, Count - 1>(step, arguments...);
    }
  }

  static LOCKSTEP_HOST_INLINE void run(const CellCopy* cell, std::byte* target,
                                       const std::byte* source, const Places* shared_places) {
    const Places places = *shared_places;
    const typename P::Bytes fill(typename Vector<std::uint64_t, P::shape.width>::Raw{} +
                                 cell->fill_);
    for (const Step& step : cell->steps_) {
      const Window* const windows = cell->windows_.data() + step.first_window;
      !P::shape.masks || cell->wide_ ? take_any<true>(step, windows, fill, target, source, places)
                                     : take_any<false>(step, windows, fill, target, source, places);
    }
  }
};

CellCopy::CellCopy(std::vector<Move> moves, int element_size, std::uint64_t fill, std::int64_t uses)
    : moves_(std::move(moves)) {
  with_bits_type(element_size, [&]<class T>(T /*type*/) {
    fill_ = largest<std::uint64_t> / largest<T> * static_cast<T>(fill);
    run_ = by_elements<T>;
  });
  with_picker(element_size, [&]<class P>(P /*picker*/) {
    if (uses >= least_uses && plan_steps(P::shape, element_size)) {
      run_ = P::template run<ByRegisters<P>>;
    }
  });
}

bool CellCopy::plan_steps(PickerShape picker, int element_size) {
  const int width = picker.width;
  // A window that is loaded whole must end with the last source, or before it.
  const std::int64_t end = std::ranges::max(moves_, {}, &Move::from).from + element_size;
  const std::int64_t first = first_source(moves_, absent + 1);
  wide_ = first == nowhere || end - first >= width;
  if (!wide_ && !picker.masks) {
    return false;
  }
  const std::int64_t lanes_each = element_size / picker.unit;
  const std::ptrdiff_t capacity = width / element_size;
  // In copies of one element.
  std::int64_t cost = 0;
  for (auto next = moves_.begin(); next != moves_.end() && cost < std::ssize(moves_);) {
    auto start = next;
    next = std::find_if(start, moves_.end(),
                        [&](const Move& move) { return move.to >= start->to + width; });
    // A whole register that overlaps the last one is cheaper than part of one.
    if (next - moves_.begin() >= capacity && next[-1].to - next[-capacity].to < width) {
      start = next - capacity;
    }
    Step step{start->to, 0, windows_.size(), 0, next - start == capacity};
    for (const Move& move : std::span(start, next)) {
      step.lanes |= ((std::uint64_t{1} << lanes_each) - 1) << (move.to - step.to) / picker.unit;
    }
    add_windows({start, next}, picker, element_size,
                wide_ && first != nowhere ? end - width : nowhere);
    step.windows = windows_.size() - step.first_window;
    steps_.push_back(step);
    cost += static_cast<std::int64_t>(step.windows);
    cost += picker.masks || step.whole ? 1 : std::popcount(step.lanes);
  }
  return cost < std::ssize(moves_);
}

/// Covers the sources of one register's moves, from the lowest up.
void CellCopy::add_windows(std::span<const Move> moves, PickerShape picker, int element_size,
                           std::int64_t last_start) {
  const int shift = std::countr_zero(static_cast<unsigned>(picker.unit));
  for (std::int64_t first = first_source(moves, absent + 1); first != nowhere;
       first = first_source(moves, first + picker.width)) {
    Window window{{}, 0, 0, std::min(first, last_start)};
    std::ranges::fill(window.index, 0xFF);
    for (const Move& move : moves) {
      if (move.from < first || move.from >= first + picker.width) {
        continue;
      }
      for (int byte = 0; byte < element_size; byte += picker.unit) {
        const std::int64_t to = move.to - moves[0].to + byte;
        const std::int64_t taken = (move.from - window.offset + byte) >> shift;
        window.index[to + picker.unit - 1] = 0;
        window.index[to] = static_cast<std::uint8_t>(taken);
        window.lanes |= std::uint64_t{1} << (to >> shift);
        window.taken |= std::uint64_t{1} << taken;
      }
    }
    windows_.push_back(window);
  }
}

}  // namespace lockstep::detail
