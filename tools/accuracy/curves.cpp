#include "accuracy/checks.hpp"
#include "accuracy/oracle.hpp"
#include "catalog/shared_library.hpp"

namespace lockstep::tools {

void write_curves(const Function& function, std::ostream& file) {
  if (function.signature != Signature::Unary) {
    return;
  }
  std::vector<Arguments> inputs = typical_inputs(function, 3000);
  for (const double point : oracle_for(function).points) {
    if (function.typical_low < point && point < function.typical_high) {
      inputs.push_back(function.representable({point}));
    }
  }
  std::vector<std::pair<const char*, std::vector<double>>> curves = {
      {"Lockstep", function(inputs)}};
  if (const ForeignKernel kernel = system_libm().scalar_loop(function, function.name)) {
    std::vector<std::byte> results(inputs.size() * function.width());
    kernel(std::ssize(inputs), results.data(), Columns(function, inputs).first.data(), nullptr);
    curves.emplace_back("glibc", widen(function, results));
  }
  for (std::size_t index = 0; index < inputs.size(); ++index) {
    const Reference reference(function, inputs[index]);
    for (const auto& [library, results] : curves) {
      file << function.name << ',' << function.format.name << ',' << library << ','
           << inputs[index].first << ',' << reference.error_of(results[index]) << '\n';
    }
  }
}

}  // namespace lockstep::tools
