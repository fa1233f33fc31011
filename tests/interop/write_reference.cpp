// Saves inputs and C++'s results in a folder, for the Python tests to compare bits with.
#include "catalog/inputs.hpp"
#include "lockstep/tensor.hpp"

namespace {

namespace ls = lockstep;

/// The rows are the first arguments, the second arguments and the results.
void save_function(const std::string& folder, const ls::tools::Function& function) {
  const auto inputs = wide_inputs(function, 2000);
  const std::vector<double> results = function(inputs);
  auto rows = ls::empty<double>({3, inputs.size()});
  for (std::size_t at = 0; at < inputs.size(); ++at) {
    rows(0, at) = inputs[at].first;
    rows(1, at) = inputs[at].second;
    rows(2, at) = results[at];
  }
  ls::save(folder + "/" + function.label() + ".npy", rows);
}

void save_reductions(const std::string& folder) {
  const ls::Tensor<float, 3> x =
      9 * ls::sin(ls::reshape(ls::arange<float>(7 * 130 * 33), {7, 130, 33}));
  ls::save(folder + "/x.npy", x);
  ls::save(folder + "/sum.npy", ls::sum(x, {0, 2}));
  ls::save(folder + "/mean.npy", ls::mean(x));
  ls::save(folder + "/cumsum.npy", ls::cumsum(x, 1));
  ls::save(folder + "/softmax.npy", ls::softmax(x, -1));
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 2) {
    return 2;
  }
  for (const ls::tools::Function& function : ls::tools::functions()) {
    save_function(argv[1], function);
  }
  save_reductions(argv[1]);
}
