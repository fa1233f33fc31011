// An operand's address as a sum of one piecewise linear function for each loop. Strides, pads in
// any mode, rolls and joins all have that form.
#pragma once

#include <optional>

#include "lockstep/plan/plan.hpp"

namespace lockstep::detail {

/// The counters from `first` up to `end`, over which an address is linear. In elements.
struct Piece {
  std::int64_t first;
  std::int64_t end;
  std::int64_t offset;
  std::int64_t stride;
  /// Otherwise the elements are the fill.
  bool present;

  std::int64_t at(std::int64_t counter) const { return offset + (counter - first) * stride; }
};

/// Follows any access along one loop.
class PieceFinder {
 public:
  PieceFinder(const Access& access, const Shape& loops);

  /// The piece that starts at a position. It heeds the terms and the sides of the box that depend
  /// on the slots in `heeded`, and takes other terms as 0.
  Piece from(const Slots& position, int slot, unsigned heeded = ~0U);

  /// Whether each term depends on one slot only.
  bool is_separable() const;

 private:
  struct Line {
    std::int64_t value = 0;
    std::int64_t slope = 0;
  };

  Line evaluate(const Affine& affine, const Slots& position, int slot) const;

  const Access& access_;
  const Shape& loops_;
  /// For each term, the slots that it depends on, and its course at the last position.
  std::vector<unsigned> slots_;
  std::vector<Line> lines_;
};

/// The strides of an access in the middle of the loops.
Slots typical_strides(const Access& access, const Shape& loops);

class Route {
 public:
  /// None if the address has another form, or if its pieces are too short to pay.
  static std::optional<Route> of(const Access& access, const Shape& loops);

  /// For an access without terms, which always has one.
  static Route of_plain(const Access& access, const Shape& loops);

  /// The same elements, where the new slot k is the slot order[k].
  Route reordered(const Slots& order) const;

  /// The piece that holds a counter. Those after it follow in memory.
  const Piece* find(int slot, std::int64_t counter) const {
    const Piece* const first = pieces_.data() + first_piece_[slot];
    return counter < first->end ? first : search(slot, counter);
  }

  bool is_linear() const { return std::ssize(pieces_) == loops.rank && pieces_[0].present; }

  /// The element from which offsets count.
  std::byte* base = nullptr;
  int element_size = 0;
  std::uint64_t fill = 0;
  Shape loops;
  Slots strides{};

 private:
  const Piece* search(int slot, std::int64_t counter) const;

  std::vector<Piece> pieces_;
  Slots first_piece_{};
  Slots end_piece_{};
};

}  // namespace lockstep::detail
