// A broadcast, tanh and a row sum. What is timed is compiling this file.
#if defined(__CUDACC__)
#include <lockstep/cuda.hpp>
using Device = lockstep::Cuda;
#else
#include <lockstep/tensor.hpp>
using Device = lockstep::Cpu;
#endif

void row_sums(float* sums, const float* x, const float* bias, int rows, int columns) {
  namespace ls = lockstep;
  const Device device;
  const auto shifted = ls::view(x, {rows, columns}, device) + ls::view(bias, {columns}, device);
  ls::view(sums, {rows}, device) = ls::sum(ls::tanh(shifted), 1);
}
