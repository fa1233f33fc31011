// Turns the lines of the function lists into values.
#include "catalog/exact.hpp"
#include "catalog/function.hpp"

namespace lockstep::tools {
namespace {

template <class Tag, class Call>
struct Erased;

template <class Tag, class T, class First, class... Second>
struct Erased<Tag, T(First, Second...)> {
  using Compiled = detail::Compiled<Tag, T(First, Second...)>;

  static double scalar(Arguments arguments) {
    return Compiled::scalar(static_cast<First>(arguments.first),
                            static_cast<Second>(arguments.second)...);
  }

  static void kernel(std::int64_t count, void* results, const void* first,
                     [[maybe_unused]] const void* second) {
    Compiled::array(count, static_cast<T*>(results), static_cast<const First*>(first),
                    static_cast<const Second*>(second)...);
  }
};

std::vector<Function> collect() {
  std::vector<Function> all;
  std::string_view family = "exact";
#define LOCKSTEP_ADD_FORMAT(name, Kind, T, bound, low, high)                     \
  all.push_back({#name, family, Signature::Kind, format_of<T>, bound, low, high, \
                 &Erased<detail::function::name, detail::Kind<T>>::scalar,       \
                 &Erased<detail::function::name, detail::Kind<T>>::kernel});
#define LOCKSTEP_ADD(name, Kind, header, float_bound, double_bound, low, high) \
  LOCKSTEP_ADD_FORMAT(name, Kind, float, float_bound, low, high)               \
  LOCKSTEP_ADD_FORMAT(name, Kind, double, double_bound, low, high)
  LOCKSTEP_CATALOGUED_EXACT_FUNCTIONS(LOCKSTEP_ADD)
#include "families.inc"
  return all;
}

}  // namespace

std::span<const Function> functions() {
  static const std::vector<Function> all = collect();
  return all;
}

}  // namespace lockstep::tools
