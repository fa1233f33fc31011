#include "kernel/cpu/box.hpp"

namespace lockstep::detail {

void repeat(std::vector<Move>& moves, std::size_t block, Move first, Move pace,
            std::int64_t count) {
  const std::size_t size = moves.size();
  moves.resize(size + block * static_cast<std::size_t>(count));
  Move* next = moves.data() + size;
  for (Move shift = first; count > 0; --count, shift = shift + pace) {
    for (std::size_t at = 0; at < block; ++at) {
      *next++ = moves[at] + shift;
    }
  }
}

void Box::spread(std::vector<Move>& moves, int slot) const {
  if (extent(slot) == 1 && !is_broken(slot)) {
    return;
  }
  const std::size_t block = moves.size();
  for_each_stretch(slot, [&](Move first, std::int64_t length, std::int64_t stride) {
    repeat(moves, block, first, {to[slot], stride}, length);
  });
  moves.erase(moves.begin(), moves.begin() + static_cast<std::ptrdiff_t>(block));
}

}  // namespace lockstep::detail
