// The rows of the hand-written loops.
#include "harness.hpp"
#include "loop_kernels.hpp"

namespace bench {
namespace {

/// Calls kernel(output, arguments...).
template <std::size_t Rank, class Kernel, class... Arguments>
void add_loop(const char* name, std::array<std::int64_t, Rank> shape, Kernel kernel,
              Arguments... arguments) {
  add_peer<float, int{Rank}>(name, "loop", shape,
                             [=](auto& output) { kernel(output.data(), arguments...); });
}

}  // namespace

void add_loops() {
  const Inputs& in = inputs();
  const auto& x = in.activations;
  const std::int64_t side = in.cube.shape()[0];
  const auto [rows, columns] = in.matrix.shape();
  add_loop("gelu", x.shape(), loop::gelu, x.data(), in.bias.data(), x.shape()[0], x.shape()[1]);
  add_loop("stencil", in.cube.shape(), loop::stencil, in.cube.data(), side);
  add_loop("padslice", in.padslice_shape(), loop::padslice, in.cube.data(), side);
  add_loop("image", in.image_shape(), loop::image, in.images.data(), in.images.shape()[0],
           in.images.shape()[1], crop, in.mean.data(), in.spread.data());
  add_loop("transpose", in.transpose_shape(), loop::transpose, in.matrix.data(), rows, columns);
  add_loop("softmax", x.shape(), loop::softmax, x.data(), x.shape()[0], x.shape()[1]);
  add_loop("sum0", std::array{columns}, loop::sum0, in.matrix.data(), rows, columns);
  add_loop("sum1", std::array{rows}, loop::sum1, in.matrix.data(), rows, columns);
}

}  // namespace bench
