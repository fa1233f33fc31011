// The workloads in Eigen's Tensor module.
#if defined(__CUDACC__)
#define EIGEN_USE_GPU
#endif
#include <unsupported/Eigen/CXX11/Tensor>

#include "harness.hpp"

namespace bench {
namespace {

#if defined(__CUDACC__)
const Eigen::GpuDevice& eigen_device() {
  static const cudaStream_t stream = nullptr;
  static const Eigen::GpuStreamDevice on_stream(&stream);
  static const Eigen::GpuDevice device(&on_stream);
  return device;
}
#else
Eigen::DefaultDevice eigen_device() { return {}; }
#endif

using Eigen::Index;

template <int Rank>
using List = Eigen::array<Index, Rank>;

template <class T, int Rank>
auto mapped(Tensor<T, Rank>& tensor) {
  Eigen::DSizes<Index, Rank> shape;
  std::ranges::copy(tensor.shape(), shape.begin());
  return Eigen::TensorMap<Eigen::Tensor<T, Rank, Eigen::RowMajor, Index>, Eigen::Aligned>(
      tensor.data(), shape);
}

/// compute(output) assigns to output.
template <class T, int Rank, class Compute>
void workload(const char* name, std::array<std::int64_t, Rank> shape, Compute compute) {
  add(name, "eigen", [=] {
    const auto result = std::make_shared<Tensor<T, Rank>>(ls::empty<T>(shape, inputs().device));
    return Row{[=] {
                 auto output = mapped(*result);
                 compute(output.device(eigen_device()));
               },
               [=] { return sample(result->data(), result->size()); }};
  });
}

void add_functions(Inputs& in) {
  workload<double, 1>("blackscholes", in.spot.shape(), [&](auto output) {
    const auto spot = mapped(in.spot);
    const auto strike = mapped(in.strike);
    const auto years = mapped(in.years);
    const auto normcdf = [](const auto& x) { return (x * -M_SQRT1_2).erfc() * 0.5; };
    const auto spread = years.sqrt() * 0.3;
    const auto upper = ((spot / strike).log() + years * 0.065) / spread;
    output = spot * normcdf(upper) - strike * (years * -0.02).exp() * normcdf(upper - spread);
  });
  workload<double, 1>("ndtri", in.probabilities.shape(),
                      [&](auto output) { output = mapped(in.probabilities).ndtri(); });
  const Index side = in.axis.size();
  workload<double, 2>("airy", {side, side}, [&, side](auto output) {
    const auto axis = mapped(in.axis);
    const auto row = axis.reshape(List<2>{1, side}).broadcast(List<2>{side, 1});
    const auto column = axis.reshape(List<2>{side, 1}).broadcast(List<2>{1, side});
    const auto radius = (row.square() + column.square()).sqrt();
    output = (radius.bessel_j1() * 2.0 / radius).square();
  });
  workload<float, 2>("gelu", in.activations.shape(), [&](auto output) {
    const auto x = mapped(in.activations);
    const auto bias = mapped(in.bias);
    const auto shifted =
        x + bias.reshape(List<2>{1, x.dimension(1)}).broadcast(List<2>{x.dimension(0), 1});
    output = shifted * 0.5F * ((shifted * static_cast<float>(M_SQRT1_2)).erf() + 1.0F);
  });
}

void add_indexing(Inputs& in) {
  using Width = std::pair<Index, Index>;
  const Index side = in.cube.shape()[0];
  const Eigen::array<Width, 3> border{Width{1, 1}, Width{1, 1}, Width{1, 1}};
  workload<float, 3>("stencil", in.cube.shape(), [&, side, border](auto output) {
    const auto cube = mapped(in.cube);
    const auto at = [&](Index plane, Index row, Index column) {
      return cube.pad(border).slice(List<3>{plane, row, column}, List<3>{side, side, side});
    };
    output = at(0, 1, 1) + at(2, 1, 1) + at(1, 0, 1) + at(1, 2, 1) + at(1, 1, 0) + at(1, 1, 2) -
             at(1, 1, 1) * 6.0F;
  });
  workload<float, 3>(
      "padslice", {side / 2 + 1, side / 2 + 1, side + 2}, [&, side, border](auto output) {
        const auto cube = mapped(in.cube);
        output = cube.pad(border)
                     .stridedSlice(List<3>{0, 0, side + 1}, List<3>{side + 2, side + 2, -1},
                                   List<3>{2, 2, -1})
                     .tanh();
      });
  const Index batch = in.images.shape()[0];
  workload<float, 4>("image", {batch, 3, crop + 8, crop + 8}, [&, batch](auto output) {
    const auto images = mapped(in.images);
    const auto mean = mapped(in.mean);
    const auto spread = mapped(in.spread);
    const Index margin = (images.dimension(1) - crop) / 2;
    const auto everywhere = [&](const auto& channels) {
      return channels.reshape(List<4>{1, 1, 1, 3}).broadcast(List<4>{batch, crop + 8, crop + 8, 1});
    };
    const auto padded =
        images.slice(List<4>{0, margin, margin, 0}, List<4>{batch, crop, crop, 3})
            .reverse(Eigen::array<bool, 4>{false, false, true, false})
            .pad(Eigen::array<Width, 4>{Width{0, 0}, Width{4, 4}, Width{4, 4}, Width{0, 0}});
    output = ((padded.template cast<float>() - everywhere(mean)) / everywhere(spread))
                 .shuffle(List<4>{0, 3, 1, 2});
  });
  workload<float, 2>("transpose", {in.matrix.shape()[1], in.matrix.shape()[0]},
                     [&](auto output) { output = mapped(in.matrix).shuffle(List<2>{1, 0}); });
}

void add_lines(Inputs& in) {
  using Down = Eigen::IndexList<Eigen::type2index<0>>;
  using Along = Eigen::IndexList<Eigen::type2index<1>>;
  workload<float, 2>("softmax", in.activations.shape(), [&](auto output) {
    const auto x = mapped(in.activations);
    const auto in_rows = [&](const auto& totals) {
      return totals.eval()
          .reshape(List<2>{x.dimension(0), 1})
          .broadcast(List<2>{1, x.dimension(1)});
    };
    const auto terms = (x - in_rows(x.maximum(Along{}))).exp();
    output = terms / in_rows(terms.sum(Along{}));
  });
  workload<float, 2>("cumsum", in.matrix.shape(),
                     [&](auto output) { output = mapped(in.matrix).cumsum(1); });
  workload<float, 1>("sum0", {in.matrix.shape()[1]},
                     [&](auto output) { output = mapped(in.matrix).sum(Down{}); });
  workload<float, 1>("sum1", {in.matrix.shape()[0]},
                     [&](auto output) { output = mapped(in.matrix).sum(Along{}); });
}

}  // namespace

void add_eigen() {
  add_functions(inputs());
  add_indexing(inputs());
  add_lines(inputs());
}

}  // namespace bench
