// gelu and stencil on the default SYCL device, each beside a kernel written by hand.
#include "lockstep/sycl.hpp"

#include <chrono>
#include <cstdio>

#include "workloads.hpp"

namespace {

namespace ls = lockstep;
template <int Rank>
using Tensor = ls::Tensor<float, Rank, ls::Sycl>;

template <class Run>
double milliseconds(const Run& run) {
  const auto start = std::chrono::steady_clock::now();
  run();
  ls::Sycl().synchronize();
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start)
      .count();
}

/// The two take turns, and the best time of each counts.
template <class Expression, class ByHand>
bool compare(const char* name, const Expression& expression, const ByHand& by_hand) {
  auto ours = ls::eval(expression);
  auto theirs = ls::empty<float>(ours.shape(), ls::Sycl());
  double best[] = {1e9, 1e9};
  for (int round = 0; round < 30; ++round) {
    best[0] = std::min(best[0], milliseconds([&] { ours = expression; }));
    best[1] = std::min(best[1], milliseconds([&] { by_hand(theirs.data()); }));
  }
  std::printf("%-24s lockstep %7.2f ms, by hand %7.2f ms, ratio %.2f\n", name, best[0], best[1],
              best[0] / best[1]);
  return ls::allclose(ours.to(ls::Cpu()), theirs.to(ls::Cpu()), {.rtol = 1e-4, .atol = 1e-5});
}

/// The kernel by hand calls `erf`.
template <class Erf>
bool gelu(const char* name, Erf erf) {
  const Tensor<2> x = ls::random::normal<float>({4096, 1024}, 1).to(ls::Sycl());
  const Tensor<1> bias = ls::random::normal<float>({1024}, 2).to(ls::Sycl());
  const sycl::range<2> shape(static_cast<std::size_t>(x.shape()[0]),
                             static_cast<std::size_t>(x.shape()[1]));
  return compare(name, workloads::gelu(x, bias), [&](float* results) {
    ls::Sycl().queue().parallel_for(shape, [=, x = x.data(), bias = bias.data()](sycl::item<2> at) {
      const float shifted = x[at.get_linear_id()] + bias[at[1]];
      results[at.get_linear_id()] = 0.5F * shifted * (1 + erf(shifted * 0.70710678F));
    });
  });
}

bool stencil() {
  const Tensor<3> cube = ls::random::normal<float>({256, 256, 256}, 3).to(ls::Sycl());
  const auto side = static_cast<std::size_t>(cube.shape()[0]);
  return compare("stencil", workloads::stencil(cube), [&](float* results) {
    const sycl::range<3> shape(side, side, side);
    ls::Sycl().queue().parallel_for(shape, [=, x = cube.data()](sycl::item<3> at) {
      const std::size_t here = at.get_linear_id();
      const auto both_sides = [&](int axis, std::size_t stride) {
        return (at[axis] > 0 ? x[here - stride] : 0) + (at[axis] + 1 < side ? x[here + stride] : 0);
      };
      results[here] =
          both_sides(0, side * side) + both_sides(1, side) + both_sides(2, 1) - 6 * x[here];
    });
  });
}

}  // namespace

int main() {
  std::puts(ls::Sycl().name().c_str());
  if (!gelu("gelu, beside sycl::erf", [](float x) { return sycl::erf(x); }) ||
      !gelu("gelu, beside ls::erf", [](float x) { return ls::erf(x); }) || !stencil()) {
    std::puts("the results differ");
    return 1;
  }
}
