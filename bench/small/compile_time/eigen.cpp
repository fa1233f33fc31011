// The same as lockstep.cpp, in Eigen.
#if defined(__CUDACC__)
#define EIGEN_USE_GPU
#endif
#include <unsupported/Eigen/CXX11/Tensor>

void row_sums(float* sums, const float* x, const float* bias, int rows, int columns) {
#if defined(__CUDACC__)
  const Eigen::GpuStreamDevice stream;
  const Eigen::GpuDevice device(&stream);
#else
  const Eigen::DefaultDevice device;
#endif
  using Matrix = Eigen::TensorMap<const Eigen::Tensor<float, 2, Eigen::RowMajor>>;
  const auto shifted =
      Matrix(x, rows, columns) + Matrix(bias, 1, columns).broadcast(Eigen::array<int, 2>{rows, 1});
  Eigen::TensorMap<Eigen::Tensor<float, 1, Eigen::RowMajor>> output(sums, rows);
  output.device(device) = shifted.tanh().sum(Eigen::array<int, 1>{1});
}
