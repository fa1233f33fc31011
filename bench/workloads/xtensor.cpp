// The workloads in xtensor, with xsimd. It has no inverse of the normal distribution.
#include "harness.hpp"

#if __has_include(<xtensor/containers/xtensor.hpp>)
#define XTENSOR_USE_XSIMD
#include <xtensor/containers/xtensor.hpp>
#include <xtensor/core/xnoalias.hpp>
#include <xtensor/core/xvectorize.hpp>
#include <xtensor/misc/xmanipulation.hpp>
#include <xtensor/reducers/xaccumulator.hpp>
#include <xtensor/views/xview.hpp>

namespace bench {
namespace {

using xt::all;
using xt::newaxis;
using xt::range;
using xt::placeholders::_;
constexpr auto at_once = xt::evaluation_strategy::immediate;

/// xtensor's own containers take its fastest paths.
template <class T, int Rank>
auto owned(const Tensor<T, Rank>& tensor) {
  auto copy = xt::xtensor<T, Rank>::from_shape(tensor.shape());
  std::copy_n(tensor.data(), tensor.size(), copy.data());
  return copy;
}

/// compute(output, arguments...) assigns to output, which keeps its storage between runs.
template <class T, int Rank, class Compute, class... Tensors>
void workload(const char* name, Compute compute, const Tensors&... tensors) {
  add(name, "xtensor", [compute, &tensors...] {
    const auto result = std::make_shared<xt::xtensor<T, Rank>>();
    return Row{[=, ... arguments = owned(tensors)] { compute(*result, arguments...); },
               [=] { return sample(result->data(), std::ssize(*result)); }};
  });
}

/// Quicker than xt::pad, since the border and the storage are kept.
const xt::xtensor<float, 3>& padded(const xt::xtensor<float, 3>& cube) {
  const std::size_t side = cube.shape(0);
  static xt::xtensor<float, 3> room = xt::zeros<float>({side + 2, side + 2, side + 2});
  const auto inside = [&] { return range(1, side + 1); };
  xt::noalias(xt::view(room, inside(), inside(), inside())) = cube;
  return room;
}

void add_functions(const Inputs& in) {
  const auto blackscholes = [](auto& out, const auto& spot, const auto& strike, const auto& years) {
    const auto spread = 0.3 * xt::sqrt(years);
    xt::noalias(out) = (xt::log(spot / strike) + 0.065 * years) / spread;
    xt::noalias(out) =
        0.5 * (spot * xt::erfc(out * -M_SQRT1_2) -
               strike * xt::exp(-0.02 * years) * xt::erfc((spread - out) * M_SQRT1_2));
  };
  workload<double, 1>("blackscholes", blackscholes, in.spot, in.strike, in.years);
  const auto airy = [](auto& out, const auto& axis) {
    const xt::xtensor<double, 1> squares = axis * axis;
    xt::noalias(out) = xt::sqrt(xt::view(squares, all(), newaxis()) + squares);
    xt::noalias(out) = xt::square(2.0 * xt::vectorize([](double r) { return ::j1(r); })(out) / out);
  };
  workload<double, 2>("airy", airy, in.axis);
  const auto gelu = [](auto& out, const auto& x, const auto& bias) {
    const auto shifted = x + bias;
    xt::noalias(out) = 0.5F * shifted * (1.0F + xt::erf(shifted * 0.70710678F));
  };
  workload<float, 2>("gelu", gelu, in.activations, in.bias);
}

void add_indexing(const Inputs& in) {
  const auto stencil = [](auto& out, const auto& cube) {
    const auto at = [&whole = padded(cube), side = cube.shape(0)](
                        std::size_t plane, std::size_t row, std::size_t column) {
      return xt::view(whole, range(plane, plane + side), range(row, row + side),
                      range(column, column + side));
    };
    xt::noalias(out) = at(0, 1, 1) + at(2, 1, 1) + at(1, 0, 1) + at(1, 2, 1) + at(1, 1, 0) +
                       at(1, 1, 2) - 6.0F * cube;
  };
  workload<float, 3>("stencil", stencil, in.cube);
  const auto padslice = [](auto& out, const auto& cube) {
    xt::noalias(out) = xt::view(padded(cube), range(_, _, 2), range(_, _, 2), range(_, _, -1));
    xt::noalias(out) = xt::tanh(out);
  };
  workload<float, 3>("padslice", padslice, in.cube);
  const auto image = [](auto& out, const auto& images, const auto& mean, const auto& spread) {
    const std::int64_t margin = (static_cast<std::int64_t>(images.shape(1)) - crop) / 2;
    out.resize({images.shape(0), 3, crop + 8, crop + 8});
    for (std::size_t channel = 0; channel < 3; ++channel) {
      const auto mirrored = xt::view(images, all(), range(margin, margin + crop),
                                     range(margin + crop - 1, margin - 1, -1), channel);
      xt::view(out, all(), channel).fill(-mean(channel) / spread(channel));
      xt::noalias(xt::view(out, all(), channel, range(4, crop + 4), range(4, crop + 4))) =
          (xt::cast<float>(mirrored) - mean(channel)) / spread(channel);
    }
  };
  workload<float, 4>("image", image, in.images, in.mean, in.spread);
  workload<float, 2>(
      "transpose", [](auto& out, const auto& x) { xt::noalias(out) = xt::transpose(x); },
      in.matrix);
}

void add_lines(const Inputs& in) {
  const auto softmax = [](auto& out, const auto& x) {
    const xt::xtensor<float, 1> largest = xt::amax(x, {1}, at_once);
    out.resize(x.shape());
    for (std::size_t row = 0; row < x.shape(0); ++row) {
      xt::noalias(xt::view(out, row)) = xt::exp(xt::view(x, row) - largest(row));
    }
    const xt::xtensor<float, 1> totals = xt::sum(out, {1}, at_once);
    for (std::size_t row = 0; row < x.shape(0); ++row) {
      xt::noalias(xt::view(out, row)) = xt::view(out, row) / totals(row);
    }
  };
  workload<float, 2>("softmax", softmax, in.activations);
  workload<float, 2>("cumsum", [](auto& out, const auto& x) { out = xt::cumsum(x, 1); }, in.matrix);
  workload<float, 1>(
      "sum0", [](auto& out, const auto& x) { out = xt::sum(x, {0}, at_once); }, in.matrix);
  workload<float, 1>(
      "sum1", [](auto& out, const auto& x) { out = xt::sum(x, {1}, at_once); }, in.matrix);
}

}  // namespace

void add_xtensor() {
  add_functions(inputs());
  add_indexing(inputs());
  add_lines(inputs());
}

}  // namespace bench
#else
void bench::add_xtensor() {}
#endif
