#include "kernel/cpu/route.hpp"

#include <algorithm>
#include <bit>

#include "plan/access.hpp"

namespace lockstep::detail {

PieceFinder::PieceFinder(const Access& access, const Shape& loops)
    : access_(access),
      loops_(loops),
      slots_(slots_behind_terms(access)),
      lines_(access.terms.size()) {}

bool PieceFinder::is_separable() const {
  return std::ranges::all_of(slots_, std::has_single_bit<unsigned>);
}

PieceFinder::Line PieceFinder::evaluate(const Affine& affine, const Slots& position,
                                        int slot) const {
  Line line{affine.at(position, loops_.rank), affine.slopes[slot]};
  for (std::size_t term = 0; term < std::min(affine.weights.size(), lines_.size()); ++term) {
    line.value = multiply_add(affine.weights[term], lines_[term].value, line.value);
    line.slope = multiply_add(affine.weights[term], lines_[term].slope, line.slope);
  }
  return line;
}

Piece PieceFinder::from(const Slots& position, int slot, unsigned heeded) {
  const std::int64_t first = position[slot];
  std::int64_t end = loops_.extents[slot];
  for (int side = 0; side < loops_.rank && access_.boxed; ++side) {
    if (has_slot(heeded, side) &&
        (position[side] < access_.low[side] || position[side] >= access_.high[side])) {
      const bool enters = side == slot && first < access_.low[slot];
      return {first, enters ? access_.low[slot] : end, 0, 0, false};
    }
  }
  end = access_.boxed ? access_.high[slot] : end;
  for (std::size_t at = 0; at < lines_.size(); ++at) {
    const Term& term = access_.terms[at];
    lines_[at] = {};
    if ((slots_[at] & ~heeded) != 0) {
      continue;
    }
    const auto [argument, slope] = evaluate(term.argument, position, slot);
    const Segment segment = segment_at(term, argument);
    if (slope != 0) {
      end = std::min(end,
                     first + ((slope > 0 ? segment.last : segment.first) - argument) / slope + 1);
    }
    if (term.rule == Rule::bound && segment.value == 0) {
      return {first, end, 0, 0, false};
    }
    lines_[at] = {segment.value, segment.slope * slope};
  }
  const Line address = evaluate(access_.address, position, slot);
  return {first, end, address.value, address.slope, true};
}

Slots typical_strides(const Access& access, const Shape& loops) {
  Slots strides = access.address.slopes;
  if (!access.terms.empty()) {
    PieceFinder finder(access, loops);
    Slots middle{};
    for (int slot = 0; slot < loops.rank; ++slot) {
      middle[slot] = (access.low[slot] + access.high[slot]) / 2;
    }
    for (int slot = 0; slot < loops.rank; ++slot) {
      // An axis whose every piece is one element, or that turns here, shows no stride.
      const Piece here = finder.from(middle, slot);
      Slots next = middle;
      next[slot] += middle[slot] > access.low[slot] ? -1 : 0;
      const Piece before = finder.from(next, slot);
      strides[slot] = here.stride != 0 || !here.present || !before.present
                          ? here.stride
                          : here.offset - before.offset;
    }
  }
  return strides;
}

std::optional<Route> Route::of(const Access& access, const Shape& loops) {
  PieceFinder finder(access, loops);
  if (access.counts || !finder.is_separable()) {
    return std::nullopt;
  }
  Route route;
  route.element_size = access.element_size;
  route.end = access.element_size;
  route.fill = access.fill;
  route.loops = loops;
  route.strides = typical_strides(access, loops);
  route.pieces_.reserve(3 * static_cast<std::size_t>(loops.rank));
  const std::int64_t most_pieces = std::clamp<std::int64_t>(loops.size() / 64, 64, 1 << 16);
  // A table makes a piece of each entry.
  if (std::ranges::any_of(access.terms, [&](const Term& term) {
        return term.rule == Rule::gather && term.extent > most_pieces;
      })) {
    return std::nullopt;
  }
  // Each loop's offsets count from its first element that is present.
  std::int64_t base = access.address.offset;
  bool empty = false;
  for (int slot = 0; slot < loops.rank; ++slot) {
    route.first_piece_[slot] = std::ssize(route.pieces_);
    std::optional<std::int64_t> zero;
    Interval reach{0, 0};
    for (Slots position{}; position[slot] < loops.extents[slot];) {
      Piece piece = finder.from(position, slot, 1U << slot);
      if (piece.present) {
        zero = zero.value_or(piece.offset);
        piece.offset = multiply_add(-1, *zero, piece.offset);
        const std::int64_t last = piece.at(piece.end - 1);
        reach = {std::min({reach.first, piece.offset, last}),
                 std::max({reach.last, piece.offset, last})};
      }
      position[slot] = piece.end;
      route.pieces_.push_back(piece);
      if (std::ssize(route.pieces_) > most_pieces) {
        return std::nullopt;
      }
    }
    route.end_piece_[slot] = std::ssize(route.pieces_);
    route.spans_[slot] = reach.last - reach.first;
    route.end += reach.last * route.element_size;
    route.is_jagged_ = route.is_jagged_ || (route.is_jagged(slot) && loops.extents[slot] > 128);
    base = multiply_add(1, multiply_add(-1, access.address.offset, zero.value_or(0)), base);
    empty = empty || !zero;
  }
  if (empty) {
    route.pieces_.assign(1, {0, largest<std::int64_t>, 0, 0, false});
    route.first_piece_ = {};
    route.end_piece_.fill(1);
    route.end = 0;
  } else {
    route.base = static_cast<const std::byte*>(access.data) + base * route.element_size;
  }
  return route;
}

Route Route::of_plain(const Access& access, const Shape& loops) {
  return of(access, loops).value();  // NOLINT(bugprone-unchecked-optional-access)
}

const Piece* Route::search(int slot, std::int64_t counter) const {
  return std::ranges::upper_bound(pieces_.data() + first_piece_[slot],
                                  pieces_.data() + end_piece_[slot], counter, {}, &Piece::end);
}

}  // namespace lockstep::detail
