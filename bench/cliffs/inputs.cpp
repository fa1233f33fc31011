#include "inputs.hpp"

namespace cliffs {

Padding::Padding(Draw& draw, const Integers& shape, bool any_mode) {
  using enum ls::PadMode;
  const std::array modes{edge, reflect, symmetric, wrap};
  const std::array names{"edge", "reflect", "symmetric", "wrap"};
  const auto choice = static_cast<std::size_t>(draw.below(4));
  mode = any_mode ? modes[choice] : constant;
  for (const std::int64_t extent : shape) {
    // No width reaches the extent that is left, so one fold or wrap suffices.
    const std::int64_t choices =
        draw.below(3) == 0 ? 1 : std::min<std::int64_t>(extent + 2, 15) / 3;
    before.push_back(draw.below(choices));
    after.push_back(draw.below(choices));
    inner_shape.push_back(extent - before.back() - after.back());
  }
  draw.note(std::string(any_mode ? names[choice] : "zero") + " pad " + to_string(before) +
            to_string(after));
}

bool Padding::trace(Integers& spot) const {
  for (std::size_t axis = 0; axis != spot.size(); ++axis) {
    const std::int64_t last = inner_shape[axis] - 1;
    const std::int64_t place = spot[axis] - before[axis];
    const std::int64_t edge = std::clamp<std::int64_t>(place, 0, last);
    const std::int64_t inward = place < 0 ? 1 : -1;
    if (place == edge || mode == ls::PadMode::edge) {
      spot[axis] = edge;
    } else if (mode == ls::PadMode::reflect) {
      spot[axis] = 2 * edge - place;
    } else if (mode == ls::PadMode::symmetric) {
      spot[axis] = 2 * edge - place - inward;
    } else if (mode == ls::PadMode::wrap) {
      spot[axis] = place + inward * (last + 1);
    } else {
      return false;
    }
  }
  return true;
}

Split::Split(Draw& draw, const Integers& shape) : first_shape(shape), second_shape(shape) {
  do {
    axis = draw.axis_of(shape);
  } while (shape[axis] == 1);
  first_shape[axis] = 1 + draw.below(shape[axis] - 1);
  second_shape[axis] -= first_shape[axis];
  draw.note("joined at " + std::to_string(first_shape[axis]) + " along " + std::to_string(axis));
}

}  // namespace cliffs
