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

/// Short runs do no harm in a row that fits a cell.
std::optional<Route> route_of(const Access& access, const Shape& loops) {
  const bool row_is_short = loops.rank > 1 && loops.extents[0] <= 128;
  return row_is_short || !has_short_runs(access) ? Route::of(access, loops) : std::nullopt;
}

}  // namespace

OperandReader::OperandReader(const Access& access, const Shape& loops, const Shape& patch_shape,
                             void* buffer)
    : access_(access),
      loops_(loops),
      patch_shape_(patch_shape),
      buffer_(static_cast<std::byte*>(buffer)),
      is_dense_(!access.counts && access.terms.empty() &&
                is_dense_in_every_patch(access.address, loops, patch_shape)) {
  if (is_dense_ && !access.boxed) {
    return;
  }
  if (auto route = route_of(access, loops)) {
    gatherer_ = std::make_unique<Gatherer>(std::move(*route), patch_shape, loops.size());
  } else if (access.counts || loops.extents[0] < shortest_run || has_short_runs(access)) {
    scattered_ = std::make_unique<ScatteredReader>(access, loops, patch_shape);
  } else {
    runs_ = std::make_unique<PieceFinder>(access, loops);
  }
}

bool OperandReader::follows_strides(const Access& access, const Shape& loops) {
  return !access.counts && (access.terms.empty() || route_of(access, loops));
}

std::optional<OperandReader::Key> OperandReader::key_of(const Patch& patch, bool& is_dense) const {
  Key key{.count = patch.count};
  std::int64_t dense_stride = 1;
  for (int slot = 0; slot < loops_.rank; ++slot) {
    const std::int64_t extent = patch.shape.extents[slot];
    const Piece& piece = *gatherer_->route().find(slot, patch.origin[slot]);
    const bool usual =
        extent == 1 || !piece.present || piece.stride == gatherer_->route().strides[slot];
    key.cut |= extent != patch_shape_.extents[slot] ? 1U << slot : 0;
    if (patch.origin[slot] + extent <= piece.end && usual) {
      key.offset += piece.at(patch.origin[slot]);
      key.present = key.present && piece.present;
      is_dense = is_dense && piece.present && (extent == 1 || piece.stride == dense_stride);
    } else if (extent == loops_.extents[slot]) {
      is_dense = false;
    } else {
      return std::nullopt;
    }
    dense_stride *= extent;
  }
  return key.present ? key : Key{.count = key.count, .present = false};
}

const void* OperandReader::copy(const Patch& patch, std::byte* target) {
  std::byte* const place = target != nullptr ? target : buffer_;
  if (scattered_) {
    scattered_->read(patch, place);
    return place;
  }
  if (runs_) {
    read_runs(patch, place);
    return place;
  }
  bool is_dense = true;
  const std::optional<Key> key = key_of(patch, is_dense);
  if (key && is_dense) {
    return gatherer_->route().base + key->offset * access_.element_size;
  }
  if (key && key == held_) {
    return buffer_;
  }
  held_ = target != nullptr ? held_ : key;
  if (key && !key->present) {
    fill_bits(place, patch.count, access_.element_size, access_.fill);
  } else {
    gatherer_->gather(gatherer_->route().base, patch, place,
                      target != nullptr ? patch.count * access_.element_size : 0);
  }
  return place;
}

/// Copies each row as runs, each as long as every term stays linear.
void OperandReader::read_runs(const Patch& patch, std::byte* target) {
  with_bits_type(access_.element_size, [&]<class T>(T /*type*/) {
    T* values = reinterpret_cast<T*>(target);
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
