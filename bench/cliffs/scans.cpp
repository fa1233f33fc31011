#include "along_axis.hpp"

namespace cliffs {

Families scan_families() {
  const auto cumsum = [](const auto& a, std::size_t axis) { return ls::cumsum(a, axis); };
  return {
      along_axis<float, 2>("f32 cumsum", cumsum, plain_sum),
      along_axis<double, 3>("f64 cumsum", cumsum, plain_sum),
  };
}

}  // namespace cliffs
