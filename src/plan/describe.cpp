#include <algorithm>

#include "core/message.hpp"
#include "lockstep/plan/plan.hpp"

namespace lockstep::detail {
namespace {

std::string list(const Slots& values, int rank) { return to_string(Shape{rank, values}); }

/// Whether an access moves less along some other loop than along the innermost.
bool crosses(const Access& access) {
  const Slots& slopes = access.address.slopes;
  return std::ranges::any_of(slopes, [&](std::int64_t slope) {
    return slope != 0 && std::abs(slope) < std::abs(slopes[0]);
  });
}

std::string describe_access(const Access& access, const Shape& loops) {
  if (access.is_dense(loops)) {
    return "contiguous";
  }
  const std::int64_t inner = access.address.slopes[0];
  std::string text = message(!access.terms.empty() ? "remapped"
                             : inner == 1          ? "contiguous rows"
                             : inner == 0          ? "one value a row"
                             : inner == -1         ? "reversed rows"
                                                   : "strided",
                             ", strides ", list(access.address.slopes, loops.rank));
  if (access.boxed) {
    text += message(", padded outside ", list(access.low, loops.rank), " to ",
                    list(access.high, loops.rank));
  }
  for (const Term& term : access.terms) {
    constexpr const char* verbs[] = {"bounded by", "clamped to", "folded by", "divided by",
                                     "looked up among"};
    text += message(", an index ", verbs[static_cast<int>(term.rule)], ' ', term.extent);
  }
  return text;
}

}  // namespace

std::string source_name(int source) {
  const auto letter = static_cast<char>('a' + source % 26);
  return source < 26 ? message(letter) : message(letter, source / 26);
}

std::string describe(const Plan& plan) {
  const bool tiled = std::ranges::any_of(plan.sources, crosses);
  std::string text = message("one pass with loops ", to_string(plan.loops), tiled ? ", tiled" : "",
                             ", ", plan.fits_32_bits ? 32 : 64, "-bit indices suffice\n");
  int source = 0;
  for (const Access& access : plan.sources) {
    text += message("  ", source_name(source++), ": ", describe_access(access, plan.loops), '\n');
  }
  return text;
}

}  // namespace lockstep::detail
