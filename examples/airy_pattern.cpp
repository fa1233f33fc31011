// The Airy pattern, (2 J1(r) / r)^2: light diffracted by a round aperture, drawn as text.
#include <iostream>
#include <lockstep/tensor.hpp>
#include <string_view>

namespace ls = lockstep;

int main() {
  const int rows = 33;
  const int columns = 65;
  const auto y = ls::linspace<double>(-12, 12, rows)(ls::whole, ls::newaxis);
  const auto x = ls::linspace<double>(-12, 12, columns);
  const auto radius = ls::hypot(x, y);
  const auto intensity =
      ls::eval(ls::where(radius == 0, 1, ls::square(2 * ls::j1(radius) / radius)));

  // Three and a half decades of brightness, so that the faint rings show.
  const std::string_view shades = " .:-=+*#%@";
  const auto levels =
      ls::eval(ls::cast<int>(ls::clip(10 + ls::log10(intensity) * (10 / 3.5), 0, 9)));
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column) {
      std::cout << shades[static_cast<std::size_t>(levels(row, column))];
    }
    std::cout << '\n';
  }

  // The first bright ring, near r = 5.14, has 1.75% of the central intensity.
  const double ring = intensity(rows / 2, columns / 2 + 14);
  std::cout << "intensity at r = 5.25: " << ring << '\n';
  return intensity(rows / 2, columns / 2) == 1 && ls::abs(ring - 0.0175) < 5e-4 ? 0 : 1;
}
