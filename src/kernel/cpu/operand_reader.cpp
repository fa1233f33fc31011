#include "kernel/cpu/operand_reader.hpp"

#include "kernel/cpu/bits.hpp"

namespace lockstep::detail {
namespace {

/// Finding a run takes about as long as placing this many elements one by one.
constexpr std::int64_t shortest_run = 16;

/// Whether some term changes segment every few steps along a row.
bool has_short_runs(const Access& access) {
  std::vector<bool> moves;
  for (const Term& term : access.terms) {
    std::int64_t pace = std::abs(term.argument.slopes[0]);
    for (std::size_t earlier = 0; earlier < moves.size(); ++earlier) {
      pace = moves[earlier] && term.argument.weight(earlier) != 0 ? std::max<std::int64_t>(pace, 1)
                                                                  : pace;
    }
    const bool periodic = term.rule == Rule::fold || term.rule == Rule::divide;
    if (pace != 0 &&
        (term.rule == Rule::gather || (periodic && term.extent / pace < shortest_run))) {
      return true;
    }
    moves.push_back(pace != 0 && term.rule != Rule::divide);
  }
  return false;
}

}  // namespace

/// Short runs do no harm in a row that is planned only once.
std::optional<Route> route_of(const Access& access, const Shape& loops) {
  const bool row_is_short = loops.rank > 1 && loops.extents[0] <= 128;
  return row_is_short || !has_short_runs(access) ? Route::of(access, loops) : std::nullopt;
}

OperandReader::OperandReader(const Access& access, const Shape& loops, const Shape& patch_shape,
                             int row_slots, void* buffer)
    : access_(access),
      loops_(loops),
      buffer_(static_cast<std::byte*>(buffer)),
      strides_(typical_strides(access, loops)),
      has_rows_(dense_slots(strides_, loops, patch_shape) >= row_slots),
      is_plain_(has_rows_ && !access.counts && !access.boxed && access.terms.empty()) {
  if (is_plain_) {
    return;
  }
  if (auto route = route_of(access, loops)) {
    gatherer_ =
        std::make_unique<Gatherer>(std::move(*route), patch_shape, std::nullopt, loops.size());
  } else if (access.counts || loops.extents[0] < shortest_run || has_short_runs(access)) {
    scattered_ = std::make_unique<ScatteredReader>(access, loops, patch_shape);
  } else {
    runs_ = std::make_unique<PieceFinder>(access, loops);
  }
}

std::optional<Slots> OperandReader::strides_of(const Access& access, const Shape& loops) {
  if (!access.counts && access.terms.empty()) {
    return access.address.slopes;
  }
  const auto route = route_of(access, loops);
  return route ? std::optional(route->strides) : std::nullopt;
}

void OperandReader::read_anew(const Patch& patch, Errands* errands) {
  values_ = buffer_;
  if (!gatherer_) {
    scattered_ ? scattered_->read(patch, buffer_) : read_runs(patch);
    return;
  }
  const Spot& spot = gatherer_->spot();
  if (spot.present && spot.broken == 0 &&
      (has_rows_ || dense_slots(strides_, patch.shape) == loops_.rank)) {
    values_ = gatherer_->route().base + spot.offset;
  } else if (!gatherer_->select(patch) || spot.offset != held_) {
    gather(errands);
  }
}

/// Copies each row as runs, each as long as every term stays linear.
void OperandReader::read_runs(const Patch& patch) {
  with_bits_type(access_.element_size, [&]<class T>(T /*type*/) {
    T* values = reinterpret_cast<T*>(buffer_);
    const std::int64_t end = patch.origin[0] + patch.shape.extents[0];
    for_each_run(patch, 1, [&](Slots position) {
      while (position[0] < end) {
        const Piece piece = runs_->from(position, 0);
        const std::int64_t count = std::min(end, piece.end) - position[0];
        if (piece.present) {
          const T* const source = static_cast<const T*>(access_.data) + piece.offset;
          for (std::int64_t at = 0; at < count; ++at) {
            values[at] = source[at * piece.stride];
          }
        } else {
          std::fill_n(values, count, static_cast<T>(access_.fill));
        }
        values += count;
        position[0] += count;
      }
    });
  });
}

}  // namespace lockstep::detail
