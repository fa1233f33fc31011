// A fused expression, a softmax and a sum. job.py must print the same.
#include <cstdio>
#include <lockstep/tensor.hpp>

namespace ls = lockstep;

int main() {
  const auto x = ls::eval(ls::arange<double>(200000) / 50000 - 2);
  const auto weights = ls::softmax(ls::reshape(ls::tanh(x) * x, {400, 500}));
  std::printf("%.17g\n", ls::item(ls::sum(weights * ls::reshape(ls::exp(x), {400, 500}))));
}
