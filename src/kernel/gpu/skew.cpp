// Whether and how to skew an assignment's tiles.
#include <algorithm>
#include <numeric>

#include "kernel/gpu/traffic.hpp"
#include "lockstep/kernel/gpu/map_skewed.hpp"

namespace lockstep::detail::gpu {
namespace {

/// In elements. Shorter runs leave much of a sector unused.
constexpr std::int64_t long_run = 8;

/// The order of loops in which a term's argument counts up by one, if there is one.
std::optional<AxisMap> counting_order(const Linear& argument, const Shape& loops) {
  AxisMap order;
  for (const int slot : fastest_first(~0U, loops, argument.slopes)) {
    if (std::abs(argument.slopes[slot]) != order.shape.size()) {
      return std::nullopt;
    }
    const bool flips = argument.slopes[slot] < 0;
    order.origin[slot] = flips ? loops.extents[slot] - 1 : 0;
    order.prepend(loops.extents[slot], std::int64_t{1} << slot, flips ? -1 : 1);
  }
  return order;
}

/// None if the access does more than divide the position, or divides it too often.
std::optional<Quotients> as_quotients(const Access& access, const AxisMap& order, int most) {
  const Linear linear = order(access.address);
  const Linear position{0, dense_strides(order.shape)};
  Quotients address{access.data, linear.offset, {}};
  auto& quotients = address.quotients;
  const auto add = [&](std::int64_t divisor, std::int64_t weight) {
    const auto at = std::ranges::lower_bound(quotients, divisor, {}, &Quotients::Quotient::divisor);
    if (at != quotients.end() && at->divisor == divisor) {
      at->weight += weight;
    } else {
      quotients.insert(at, {divisor, weight});
    }
  };
  // A coordinate is one quotient, less its extent times the next.
  std::int64_t passed = 0;
  for (int slot = 0; slot < order.shape.rank; ++slot) {
    add(position.slopes[slot], linear.slopes[slot] - passed);
    passed = linear.slopes[slot] * order.shape.extents[slot];
  }
  for (std::size_t at = 0; at < access.terms.size(); ++at) {
    const Term& term = access.terms[at];
    const Linear argument = order(term.argument);
    if (term.rule != Rule::divide || !term.argument.is_linear() ||
        !std::equal(position.slopes.begin(), position.slopes.begin() + order.shape.rank,
                    argument.slopes.begin()) ||
        argument.offset != 0) {
      return std::nullopt;
    }
    add(term.extent, access.address.weight(at));
  }
  std::erase_if(quotients, [&](const Quotients::Quotient& quotient) {
    return quotient.divisor > 1 && (quotient.weight == 0 || quotient.divisor >= order.shape.size());
  });
  return access.boxed || std::ssize(quotients) > most + 1 ? std::nullopt
                                                          : std::optional(std::move(address));
}

/// How the position takes an array through memory.
struct Direction {
  std::int64_t step = 1;
  /// The sizes of the short innermost and the short outermost axes that are faster still.
  std::int64_t unit = 1;
  std::int64_t parts = 1;
  /// Whether a short axis between those is faster too, so that tiles leave gaps in sectors.
  bool has_gaps = false;
};

/// Each divisor is where one of the array's own axes starts.
Direction direction_of(const Quotients& address, std::int64_t size) {
  const auto start_of = [&](int axis) {
    return axis < std::ssize(address.quotients) ? address.quotients.data()[axis].divisor : size;
  };
  Shape axes{std::min(static_cast<int>(address.quotients.size()), max_rank)};
  Slots strides{};
  for (int axis = 0; axis < axes.rank; ++axis) {
    axes.extents[axis] = divide_up(start_of(axis + 1), start_of(axis));
    for (const auto [divisor, weight] : address.quotients) {
      strides[axis] += weight * (start_of(axis) / divisor);
    }
  }
  Direction found;
  std::int64_t run = 1;
  for (const int axis : fastest_first(~0U, axes, strides)) {
    // A run goes on only into the next axis of the position.
    if (start_of(axis) != found.step * run) {
      if (found.step == 1) {
        found.unit = run;
      } else if (found.step * run * found.parts == size) {
        found.parts *= run;
      } else {
        found.has_gaps = true;
      }
      found.step = start_of(axis);
      run = 1;
    }
    if (run *= axes.extents[axis]; run >= long_run) {
      break;
    }
  }
  return found;
}

/// Fills in the geometry. Returns false where the stepped kernel would do as well.
bool lay_out(Skew& skew, Direction across, Direction down, std::int64_t size) {
  // Only one side can have parts or a unit. The target comes first: a partial write costs more.
  down.parts = across.parts > 1 ? 1 : down.parts;
  down.unit = across.unit > 1 ? 1 : down.unit;
  skew.part = size / (across.parts * down.parts);
  skew.unit = across.unit * down.unit;
  across.step = std::lcm(across.step, skew.unit);
  down.step = std::lcm(down.step, skew.unit);
  // Multiples of the shorter step, plus less than the common factor, leave every remainder of the
  // longer step once. Multiples of the longer step then reach the rest of the period.
  const std::int64_t longer = std::max(across.step, down.step);
  const std::int64_t common = std::gcd(across.step, down.step);
  const std::int64_t turns = divide_up(skew.part, longer);
  skew.period = turns * longer;
  // Of equal steps, one without parts counts as the longer.
  const Direction& shorter =
      std::pair(across.step, -across.parts) < std::pair(down.step, -down.parts) ? across : down;
  if (shorter.parts * (longer / common) < long_run / 2 || longer > skew.part ||
      skew.period > largest<std::int32_t>) {
    return false;
  }
  const auto side = [&](const Direction& way) {
    const Shape loops = &way == &shorter
                            ? Shape{4, {{way.unit, way.parts, longer / common, common / skew.unit}}}
                            : Shape{4, {{way.unit, way.parts, turns, 1}}};
    return Skew::Side{loops, way.step, 0};
  };
  auto& [columns, rows] = skew.sides = {side(across), side(down)};
  constexpr int tile_bits = tiled_thread_bits + skewed_lane_bits;
  const auto waste = [&](int bits) {
    return padding(skew.sides[0].loops.size(), bits) *
           padding(skew.sides[1].loops.size(), tile_bits - bits) *
           (1 + 0.1 * std::abs(bits - 5.75));
  };
  columns.bits = std::ranges::min({3, 4, 5, 6, 7, 8}, {}, waste);
  rows.bits = tile_bits - columns.bits;
  // Tiles that share sectors must run close in time.
  skew.rows_first = !across.has_gaps && (down.has_gaps || rows.loops.size() < columns.loops.size());
  return true;
}

}  // namespace

std::optional<Skew> choose_skew(const Plan& plan, int most_divisions) {
  const auto reshaped = std::ranges::find_if(plan.sources, [](const Access& source) {
    return !source.terms.empty() && source.terms[0].rule == Rule::divide;
  });
  const auto order = reshaped == plan.sources.end() || plan.loops.size() == 1
                         ? std::nullopt
                         : counting_order(reshaped->terms[0].argument, plan.loops);
  auto target = order ? as_quotients(plan.targets[0], *order, most_divisions) : std::nullopt;
  if (!target) {
    return std::nullopt;
  }
  Skew skew{{}, std::move(*target), {}, 0, 0, 0, false};
  for (const Access& source : plan.sources) {
    auto address = as_quotients(source, *order, most_divisions);
    if (!address) {
      return std::nullopt;
    }
    skew.sources.push_back(std::move(*address));
  }
  const std::int64_t size = plan.loops.size();
  const Quotients& followed = skew.sources.data()[reshaped - plan.sources.begin()];
  return lay_out(skew, direction_of(skew.target, size), direction_of(followed, size), size)
             ? std::optional(std::move(skew))
             : std::nullopt;
}

}  // namespace lockstep::detail::gpu
