// The inputs of the workloads, and how a row is checked and timed. Every source here is compiled
// once for the CPU and once for each GPU.
#pragma once

#include <functional>
#include <string>

#include "../device.hpp"

namespace bench {

inline constexpr std::int64_t crop = sized(200, 224);

struct Inputs {
  Inputs();

  std::array<std::int64_t, 3> padslice_shape() const {
    const std::int64_t side = cube.shape()[0];
    return {side / 2 + 1, side / 2 + 1, side + 2};
  }
  std::array<std::int64_t, 4> image_shape() const {
    return {images.shape()[0], 3, crop + 8, crop + 8};
  }
  std::array<std::int64_t, 2> transpose_shape() const {
    return {matrix.shape()[1], matrix.shape()[0]};
  }

  Device device;
  Tensor<double, 1> spot, strike, years, probabilities, axis;
  Tensor<float, 2> activations, matrix;
  Tensor<float, 1> bias, mean, spread, awkward;
  Tensor<float, 3> cube;
  Tensor<std::uint8_t, 4> images;
};

Inputs& inputs();

/// What one library does for one workload. `run` computes, and `result` fetches what it computed.
struct Row {
  std::function<void()> run;
  std::function<ls::Tensor<double, 1>()> result;
};

/// The first library that is added for a workload is the reference for the others' results. `make`
/// is called when the row is about to run.
void add(const std::string& workload, const std::string& library, std::function<Row()> make);

/// A copy that moves as many bytes, read and written, as a workload must.
void add_floor(const std::string& workload, std::function<std::int64_t()> bytes);

/// Every 101st element of an array, on the host.
template <class T>
ls::Tensor<double, 1> sample(const T* data, std::int64_t size);

/// A peer whose `compute(output)` fills a tensor that exists.
template <class T, int Rank, class Compute>
void add_peer(const std::string& workload, const std::string& library,
              std::array<std::int64_t, Rank> shape, const Compute& compute) {
  add(workload, library, [=] {
    const auto result = std::make_shared<Tensor<T, Rank>>(ls::empty<T>(shape, inputs().device));
    return Row{[=] { compute(*result); }, [=] { return sample(result->data(), result->size()); }};
  });
}

void add_lockstep();
void add_awkward_shapes();
void add_eigen();
void add_xtensor();
void add_loops();

}  // namespace bench
