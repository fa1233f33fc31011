#include <benchmark/benchmark.h>

#include <unsupported/Eigen/CXX11/Tensor>

#include "peers.hpp"

void eigen_multiply_add(float* result, const float* a, const float* b, const float* c, int count,
                        int repeats) {
  using Input = Eigen::TensorMap<const Eigen::Tensor<float, 1>>;
  Eigen::TensorMap<Eigen::Tensor<float, 1>> output(result, count);
  for (int repeat = 0; repeat < repeats; ++repeat) {
    output = Input(a, count) * Input(b, count) + Input(c, count);
    benchmark::ClobberMemory();
  }
}
