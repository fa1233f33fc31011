// The workloads in Eigen's Tensor module. The stencil has two spellings, and the faster counts.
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

/// Index is the type of Eigen's indices.
template <class Index>
struct Workloads {
  template <class... Values>
  static Eigen::array<Index, sizeof...(Values)> list(Values... values) {
    return {static_cast<Index>(values)...};
  }

  template <class T, int Rank>
  static auto mapped(Tensor<T, Rank>& tensor) {
    Eigen::DSizes<Index, Rank> shape;
    std::ranges::transform(tensor.shape(), shape.begin(),
                           [](std::int64_t extent) { return static_cast<Index>(extent); });
    return Eigen::TensorMap<Eigen::Tensor<T, Rank, Eigen::RowMajor, Index>, Eigen::Aligned>(
        tensor.data(), shape);
  }

  /// compute(output) assigns to output.
  template <class T, int Rank, class Compute>
  static void workload(const char* name, std::array<std::int64_t, Rank> shape,
                       const Compute& compute) {
    add_peer<T, Rank>(name, sizeof(Index) == 4 ? "eigen_int32" : "eigen", shape,
                      [=](Tensor<T, Rank>& result) {
                        auto output = mapped(result);
                        compute(output.device(eigen_device()));
                      });
  }

  /// Room for a step that is evaluated on its own, allocated once.
  template <int Rank>
  static auto temporary(std::array<std::int64_t, Rank> shape) {
    return std::make_shared<Tensor<float, Rank>>(ls::empty<float>(shape, inputs().device));
  }

  static void add_functions(Inputs& in) {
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
    const std::int64_t side = in.axis.size();
    workload<double, 2>("airy", {side, side}, [&, side](auto output) {
      const auto axis = mapped(in.axis);
      const auto row = axis.reshape(list(1, side)).broadcast(list(side, 1));
      const auto column = axis.reshape(list(side, 1)).broadcast(list(1, side));
      const auto radius = (row.square() + column.square()).sqrt();
      output = (radius.bessel_j1() * 2.0 / radius).square();
    });
    workload<float, 2>("gelu", in.activations.shape(), [&](auto output) {
      const auto x = mapped(in.activations);
      const auto bias = mapped(in.bias);
      const auto shifted =
          x + bias.reshape(list(1, x.dimension(1))).broadcast(list(x.dimension(0), 1));
      output = shifted * 0.5F * ((shifted * static_cast<float>(M_SQRT1_2)).erf() + 1.0F);
    });
  }

  static void add_indexing(Inputs& in) {
    using Width = std::pair<Index, Index>;
    const std::int64_t side = in.cube.shape()[0];
    const Eigen::array<Width, 3> border{Width{1, 1}, Width{1, 1}, Width{1, 1}};
    const auto laplacian = [side](const auto& padded) {
      const auto at = [&](int plane, int row, int column) {
        return padded.slice(list(plane, row, column), list(side, side, side));
      };
      return at(0, 1, 1) + at(2, 1, 1) + at(1, 0, 1) + at(1, 2, 1) + at(1, 1, 0) + at(1, 1, 2) -
             at(1, 1, 1) * 6.0F;
    };
    workload<float, 3>("stencil", in.cube.shape(), [&, laplacian, border](auto output) {
      output = laplacian(mapped(in.cube).pad(border));
    });
    const auto room = temporary<3>({side + 2, side + 2, side + 2});
    workload<float, 3>("stencil", in.cube.shape(), [&, laplacian, border, room](auto output) {
      auto padded = mapped(*room);
      padded.device(eigen_device()) = mapped(in.cube).pad(border);
      output = laplacian(padded);
    });
    workload<float, 3>("padslice", in.padslice_shape(), [&, side, border](auto output) {
      const auto cube = mapped(in.cube);
      output = cube.pad(border)
                   .stridedSlice(list(0, 0, side + 1), list(side + 2, side + 2, -1), list(2, 2, -1))
                   .tanh();
    });
    const std::int64_t batch = in.images.shape()[0];
    workload<float, 4>("image", in.image_shape(), [&, batch](auto output) {
      const auto images = mapped(in.images);
      const auto mean = mapped(in.mean);
      const auto spread = mapped(in.spread);
      const std::int64_t margin = (images.dimension(1) - crop) / 2;
      const auto everywhere = [&](const auto& channels) {
        return channels.reshape(list(1, 1, 1, 3)).broadcast(list(batch, crop + 8, crop + 8, 1));
      };
      const auto padded =
          images.slice(list(0, margin, margin, 0), list(batch, crop, crop, 3))
              .reverse(Eigen::array<bool, 4>{false, false, true, false})
              .pad(Eigen::array<Width, 4>{Width{0, 0}, Width{4, 4}, Width{4, 4}, Width{0, 0}});
      output = ((padded.template cast<float>() - everywhere(mean)) / everywhere(spread))
                   .shuffle(list(0, 3, 1, 2));
    });
    workload<float, 2>("transpose", in.transpose_shape(),
                       [&](auto output) { output = mapped(in.matrix).shuffle(list(1, 0)); });
  }

  static void add_lines(Inputs& in) {
    using Down = Eigen::IndexList<Eigen::type2index<0>>;
    using Along = Eigen::IndexList<Eigen::type2index<1>>;
    const auto [rows, columns] = in.activations.shape();
    const auto room = temporary<1>({rows});
    const auto more_room = temporary<1>({rows});
    const auto in_rows = [rows = rows, columns = columns](const auto& totals) {
      Eigen::IndexList<Index, Eigen::type2index<1>> one_column;
      Eigen::IndexList<Eigen::type2index<1>, Index> copies;
      one_column.set(0, rows);
      copies.set(1, columns);
      return totals.reshape(one_column).broadcast(copies);
    };
    workload<float, 2>("softmax", in.activations.shape(),
                       [&, room, more_room, in_rows](auto output) {
                         const auto x = mapped(in.activations);
                         auto largest = mapped(*room);
                         auto scale = mapped(*more_room);
                         largest.device(eigen_device()) = x.maximum(Along{});
                         const auto terms = (x - in_rows(largest)).exp();
                         // Only a reduction that is assigned as it is takes the fast GPU kernel.
                         scale.device(eigen_device()) = terms.sum(Along{});
                         scale.device(eigen_device()) = scale.inverse();
                         output = terms * in_rows(scale);
                       });
    workload<float, 2>("cumsum", in.matrix.shape(),
                       [&](auto output) { output = mapped(in.matrix).cumsum(1); });
    workload<float, 1>("sum0", {in.matrix.shape()[1]},
                       [&](auto output) { output = mapped(in.matrix).sum(Down{}); });
    workload<float, 1>("sum1", {in.matrix.shape()[0]},
                       [&](auto output) { output = mapped(in.matrix).sum(Along{}); });
  }

  static void add_all() {
    add_functions(inputs());
    add_indexing(inputs());
    add_lines(inputs());
  }
};

}  // namespace

void add_eigen() {
  Workloads<Eigen::Index>::add_all();
#if defined(__CUDACC__)
  Workloads<int>::add_all();
#endif
}

}  // namespace bench
