#include "kernel/cpu/route_copy.hpp"

#include <bit>

#include "kernel/cpu/bits.hpp"

namespace lockstep::detail {
namespace {

constexpr std::int64_t most_inner_bytes = 640;
/// The cells of a batch are copied a register at a time, so together they must stay in the cache.
constexpr std::int64_t batch_bytes = 8192;

/// Whether memcpy does as well as cells: dense rows are whole and long, or too few to plan for.
bool has_plain_runs(const Route& route, const Shape& patch_shape, std::int64_t uses) {
  const std::int64_t row = patch_shape.extents[0];
  const bool is_long = row == route.loops.extents[0] && row * route.element_size >= 1024;
  return route.strides[0] == 1 && row >= 8 && (is_long || uses < 1 << 15);
}

}  // namespace

RouteCopy::RouteCopy(Route route, const Shape& patch_shape, Direction direction, std::int64_t uses)
    : route_(std::move(route)),
      direction_(direction),
      uses_(uses),
      copies_runs_(has_plain_runs(route_, patch_shape, uses)),
      step_bytes_(route_.element_size) {
  const bool splats = route_.strides[0] == 0 && route_.loops.extents[0] * step_bytes_ >= 256;
  for (; !copies_runs_ && !splats && row_slot_ + 1 < route_.loops.rank; ++row_slot_) {
    const std::int64_t extent = route_.loops.extents[row_slot_];
    if (patch_shape.extents[row_slot_] != extent || extent > most_inner_bytes / step_bytes_) {
      break;
    }
    spread(inner_, row_slot_, 0, extent);
    step_bytes_ *= extent;
  }
  // Whole registers on both sides, if a cell of them is not too large.
  const std::int64_t pace = std::abs(route_.strides[row_slot_]) * route_.element_size;
  while ((cell_steps_ * step_bytes_ % cache_line != 0 ||
          (pace != 0 && cell_steps_ * pace < cache_line)) &&
         2 * cell_steps_ * step_bytes_ <= most_inner_bytes) {
    cell_steps_ *= 2;
  }
}

void RouteCopy::spread(std::vector<std::int64_t>& offsets, int slot, std::int64_t first,
                       std::int64_t end) const {
  const std::size_t block = offsets.size();
  offsets.resize(block * static_cast<std::size_t>(end - first));
  // Backward, so that the block itself changes last.
  std::int64_t* next = offsets.data() + offsets.size();
  for (const Piece* piece = route_.find(slot, end - 1); end > first; --piece) {
    const Piece part = *piece;
    const std::int64_t stride = part.stride * route_.element_size;
    std::int64_t shift = part.at(end - 1) * route_.element_size;
    for (const std::int64_t stop = std::max(first, part.first); end > stop;
         --end, shift -= stride) {
      next -= block;
      LOCKSTEP_NO_UNROLL
      for (std::size_t at = 0; at < block; ++at) {
        next[at] = part.present && offsets[at] != absent ? offsets[at] + shift : absent;
      }
    }
  }
}

Move RouteCopy::directed(std::int64_t dense, std::int64_t on_route) const {
  return direction_ == Direction::gather ? Move{dense, on_route} : Move{on_route, dense};
}

const CellCopy& RouteCopy::cell_of(std::int64_t stride, std::int64_t steps) {
  for (const Cell& cell : cells_) {
    if (cell.stride == stride && cell.steps == steps) {
      return cell.copy;
    }
  }
  std::vector<Move> moves;
  moves.reserve(inner_.size() * static_cast<std::size_t>(steps));
  for (std::int64_t step = 0; step < steps; ++step) {
    for (const std::int64_t inner : inner_) {
      moves.push_back(directed(std::ssize(moves) * route_.element_size,
                               inner == absent ? absent : inner + step * stride));
    }
  }
  const std::int64_t uses = uses_ / std::ssize(moves);
  cells_.push_back({stride, steps, {std::move(moves), route_.element_size, route_.fill, uses}});
  return cells_.back().copy;
}

/// Copies `count` cells of `steps` each, in every row. The stride counts bytes.
void RouteCopy::copy_cells(std::byte* dense, std::byte* first, std::int64_t stride,
                           std::int64_t steps, std::int64_t count, Move ahead) {
  const CellCopy& cell = cell_of(stride, steps);
  const bool gathers = direction_ == Direction::gather;
  const std::int64_t bytes = steps * step_bytes_;
  const Move pace = directed(bytes, steps * stride);
  const auto copy = [&](std::span<const Move> starts, std::int64_t done, std::int64_t cells) {
    std::byte* const on_route = first + done * steps * stride;
    cell.run(gathers ? dense + done * bytes : on_route, gathers ? on_route : dense + done * bytes,
             {starts, cells, pace, ahead});
  };
  if (bytes <= cache_line || bytes * count * std::ssize(starts_) <= batch_bytes) {
    copy(starts_, 0, count);
    return;
  }
  const std::int64_t cells = std::min(count, batch_bytes / bytes);
  const auto rows = static_cast<std::size_t>(batch_bytes / (bytes * cells));
  for (std::size_t row = 0; row < starts_.size(); row += rows) {
    for (std::int64_t done = 0; done < count; done += cells) {
      copy({starts_.data() + row, std::min(rows, starts_.size() - row)}, done,
           std::min(cells, count - done));
    }
  }
}

/// Copies a dense run, or repeats one value, in every row.
void RouteCopy::copy_runs(std::byte* dense, std::byte* first, std::int64_t stride,
                          std::int64_t count) const {
  const bool gathers = direction_ == Direction::gather;
  with_bits_type(route_.element_size, [&]<class T>(T /*type*/) {
    for (const Move row : starts_) {
      T* const target = reinterpret_cast<T*>((gathers ? dense : first) + row.to);
      const T* const source = reinterpret_cast<const T*>((gathers ? first : dense) + row.from);
      stride == 0 ? std::fill_n(target, count, *source) : std::copy_n(source, count, target);
    }
  });
}

void RouteCopy::fill(std::byte* dense, std::int64_t bytes) const {
  fill_bits(dense, bytes >> std::countr_zero(static_cast<unsigned>(route_.element_size)),
            route_.element_size, route_.fill);
}

void RouteCopy::run(std::byte* base, const Patch& patch, std::byte* dense,
                    std::int64_t dense_ahead) {
  rows_.assign(1, 0);
  for (int slot = row_slot_ + 1; slot < route_.loops.rank; ++slot) {
    spread(rows_, slot, patch.origin[slot], patch.origin[slot] + patch.shape.extents[slot]);
  }
  const std::int64_t origin = patch.origin[row_slot_];
  const std::int64_t end = origin + patch.shape.extents[row_slot_];
  const std::int64_t pitch = (end - origin) * step_bytes_;
  const int size = route_.element_size;
  starts_.resize(rows_.size());
  Move* start = starts_.data();
  std::int64_t row_start = 0;
  for (const std::int64_t row : rows_) {
    if (row == absent) {
      fill(dense + row_start, pitch);
    } else {
      *start++ = directed(row_start, row);
    }
    row_start += pitch;
  }
  starts_.resize(static_cast<std::size_t>(start - starts_.data()));
  const Move ahead = directed(dense_ahead, patch.ahead(route_.strides) * size);
  const Piece* piece = route_.find(row_slot_, origin);
  for (std::int64_t first = origin; first < end; first = piece++->end) {
    const std::int64_t length = std::min(end, piece->end) - first;
    if (!piece->present) {
      for (std::int64_t row = 0; row < std::ssize(rows_); ++row) {
        fill(dense + row * pitch + (first - origin) * step_bytes_, length * step_bytes_);
      }
      continue;
    }
    if (row_slot_ == 0 && (piece->stride == 0 || (copies_runs_ && piece->stride == 1))) {
      copy_runs(dense + (first - origin) * size, base + piece->at(first) * size, piece->stride,
                length);
      continue;
    }
    const auto copy = [&](std::int64_t at, std::int64_t steps, std::int64_t count) {
      copy_cells(dense + (at - origin) * step_bytes_, base + piece->at(at) * size,
                 piece->stride * size, steps, count, ahead);
    };
    // Sizes are powers of two, so that there are few kinds of cell. The last one may overlap.
    const auto steps = std::min(cell_steps_, floor_power_of_two(length));
    copy(first, steps, length >> std::countr_zero(static_cast<std::uint64_t>(steps)));
    if (const std::int64_t rest = length & (steps - 1); rest != 0) {
      const std::int64_t last = steps * step_bytes_ <= cache_line ? steps : ceil_power_of_two(rest);
      copy(first + length - last, last, 1);
    }
  }
}

}  // namespace lockstep::detail
