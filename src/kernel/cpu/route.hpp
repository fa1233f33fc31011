// An operand's address as a sum of one piecewise linear function for each loop. Strides, pads in
// any mode, rolls and joins all have that form.
#pragma once

#include <optional>

#include "kernel/cpu/patches.hpp"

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

/// Where a patch lies on a route.
struct Spot {
  /// In bytes: what the slots that are not broken add to the address, and how far on the next patch
  /// lies.
  std::int64_t offset = 0;
  std::int64_t ahead = 0;
  /// The slots in which the patch is not part of one piece with the usual stride.
  unsigned broken = 0;
  /// Otherwise all of it is the fill.
  bool present = true;
};

class Route {
 public:
  /// None if the address has another form, or if its pieces are too short to pay.
  static std::optional<Route> of(const Access& access, const Shape& loops);

  /// For an access without terms, which always has one.
  static Route of_plain(const Access& access, const Shape& loops);

  Spot locate(const Patch& patch) const {
    Spot spot;
    for (int slot = 0; slot < loops.rank; ++slot) {
      const std::int64_t origin = patch.origin[slot];
      const std::int64_t extent = patch.shape.extents[slot];
      const Piece& piece = *find(slot, origin);
      const bool inside = origin + extent <= piece.end;
      if (inside && !piece.present) {
        return {.present = false};
      }
      if (inside && (extent == 1 || piece.stride == strides[slot])) {
        spot.offset += piece.at(origin);
      } else {
        spot.broken |= 1U << slot;
      }
    }
    spot.offset *= element_size;
    spot.ahead = multiply_add(patch.ahead(strides), element_size, 0);
    return spot;
  }

  /// The piece that holds a counter. Those after it follow in memory.
  const Piece* find(int slot, std::int64_t counter) const {
    const Piece* const first = pieces_.data() + first_piece_[slot];
    return counter < first->end     ? first
           : counter < first[1].end ? first + 1
                                    : search(slot, counter);
  }

  /// Whether a loop, or any long one, has more pieces than a narrow pad makes.
  bool is_jagged(int slot) const { return end_piece_[slot] - first_piece_[slot] > 9; }
  bool is_jagged() const { return is_jagged_; }
  /// Whether a loop spans no more than it would with its usual stride.
  bool stays_near(int slot) const {
    return spans_[slot] <= std::abs(strides[slot]) * (loops.extents[slot] - 1);
  }

  /// The element from which offsets count.
  const std::byte* base = nullptr;
  /// The bytes from there to the end of the furthest element.
  std::int64_t end = 0;
  int element_size = 0;
  std::uint64_t fill = 0;
  Shape loops;
  Slots strides{};

 private:
  const Piece* search(int slot, std::int64_t counter) const;

  std::vector<Piece> pieces_;
  Slots first_piece_{};
  Slots end_piece_{};
  Slots spans_{};
  bool is_jagged_ = false;
};

}  // namespace lockstep::detail
