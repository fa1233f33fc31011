// Boost.Math with its default policy, which computes in the next wider type.
#include "peers.hpp"

#if __has_include(<boost/math/special_functions/bessel.hpp>)
#define BOOST_MATH_OVERFLOW_ERROR_POLICY ignore_error
#include <boost/math/special_functions/bessel.hpp>
#include <boost/math/special_functions/digamma.hpp>
#include <boost/math/special_functions/gamma.hpp>
#include <map>

namespace lockstep::tools {
namespace {

template <class T>
ForeignKernel kernel_in(const Function& function) {
  namespace math = boost::math;
  const std::map<std::string_view, T (*)(int, T)> calls = {
      {"lgamma", [](int, T x) { return math::lgamma(x); }},
      {"tgamma", [](int, T x) { return math::tgamma(x); }},
      {"digamma", [](int, T x) { return math::digamma(x); }},
      {"j0", [](int, T x) -> T { return math::cyl_bessel_j(0, x); }},
      {"j1", [](int, T x) -> T { return math::cyl_bessel_j(1, x); }},
      {"jn", [](int order, T x) -> T { return math::cyl_bessel_j(order, x); }},
      {"y0", [](int, T x) -> T { return math::cyl_neumann(0, x); }},
      {"y1", [](int, T x) -> T { return math::cyl_neumann(1, x); }},
      {"yn", [](int order, T x) -> T { return math::cyl_neumann(order, x); }},
      {"cyl_bessel_i0", [](int, T x) -> T { return math::cyl_bessel_i(0, x); }},
      {"cyl_bessel_i1", [](int, T x) -> T { return math::cyl_bessel_i(1, x); }},
      {"cyl_bessel_k0", [](int, T x) -> T { return math::cyl_bessel_k(0, x); }},
      {"cyl_bessel_k1", [](int, T x) -> T { return math::cyl_bessel_k(1, x); }}};
  if (!calls.contains(function.name)) {
    return {};
  }
  return [call = calls.at(function.name)](std::int64_t count, void* results, const void* first,
                                          const void* second) {
    const T* x = static_cast<const T*>(second == nullptr ? first : second);
    const int order = second == nullptr ? 0 : *static_cast<const std::int32_t*>(first);
    std::transform(x, x + count, static_cast<T*>(results), [&](T at) { return call(order, at); });
  };
}

}  // namespace

ForeignKernel boost_kernel(const Function& function) {
  return function.format.is_float() ? kernel_in<float>(function) : kernel_in<double>(function);
}

}  // namespace lockstep::tools
#else
lockstep::tools::ForeignKernel lockstep::tools::boost_kernel(const Function&) { return {}; }
#endif
