// The wave equation in a periodic cube, by leapfrog steps. A plane wave of the scheme's own
// frequency solves it exactly, so all that is left of the error is rounding.
#include <iostream>
#include <numbers>
#include <utility>

#include "device.hpp"

namespace ls = lockstep;

namespace {

constexpr int side = 96;
constexpr int steps = 100;
constexpr double courant = 0.5;  // Speed * dt / dx; stable below 1 / sqrt(3).

auto laplacian(const auto& u) {
  const auto neighbours = [&](int axis) { return ls::roll(u, 1, axis) + ls::roll(u, -1, axis); };
  return neighbours(0) + neighbours(1) + neighbours(2) - 6 * u;
}

}  // namespace

int main() {
  announce_device();
  const double kx = 2 * std::numbers::pi / side;
  const double ky = 2 * kx;
  const double kz = 3 * kx;
  const auto bend = [](double k) { return ls::square(ls::sin(k / 2)); };
  const double frequency = 2 * ls::asin(courant * ls::sqrt(bend(kx) + bend(ky) + bend(kz)));

  const auto z = ls::arange<double>(side, Device());
  const auto y = z(ls::whole, ls::newaxis);
  const auto x = y(ls::ellipsis, ls::newaxis);
  const auto exact = [&](int step) { return ls::sin(kx * x + ky * y + kz * z - frequency * step); };

  ls::Tensor<float, 3, Device> before = exact(-1);
  ls::Tensor<float, 3, Device> now = exact(0);
  for (int step = 0; step < steps; ++step) {
    before = 2 * now - before + courant * courant * laplacian(now);  // One pass, in place.
    std::swap(before, now);
  }

  const double error = ls::item(ls::max(ls::abs(now - exact(steps))));
  std::cout << "along an edge " << now(0, 0, ls::step(side / 6)) << "\nerror " << error << '\n';
  return error < 1e-4 ? 0 : 1;
}
