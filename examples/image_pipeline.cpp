// Finds a disc in a noisy colour picture: grey, blur, halve, Sobel edges, and a circle through
// them.
#include <cstdint>
#include <iostream>

#include "device.hpp"

namespace ls = lockstep;

namespace {

constexpr int height = 1080;
constexpr int width = 1920;

struct Circle {
  double row;
  double column;
  double radius;
};

using Picture = ls::Tensor<std::uint8_t, 3, Device>;
using Plane = ls::Tensor<float, 2, Device>;

auto distance_from(double row, double column, std::array<std::int64_t, 2> shape) {
  const auto rows = ls::arange<float>(shape[0], Device())(ls::whole, ls::newaxis);
  return ls::hypot(rows - row, ls::arange<float>(shape[1], Device()) - column);
}

Picture paint(Circle disc) {
  const auto inside = distance_from(disc.row, disc.column, {height, width}) < disc.radius;
  const auto orange = ls::tensor<float>({250, 160, 30}, Device());
  const auto navy = ls::tensor<float>({20, 30, 90}, Device());
  const auto noise = 20 * ls::random::normal<float>({height, width, 3}, /*seed=*/7, Device());
  // The conversion to bytes saturates.
  return ls::rint(ls::where(inside(ls::ellipsis, ls::newaxis), orange, navy) + noise);
}

Plane grey(const Picture& picture) {
  return ls::sum(picture * ls::tensor<float>({0.299F, 0.587F, 0.114F}, Device()), -1) / 255;
}

/// A Gaussian blur along each axis in turn, computed only where a pixel is kept.
Plane blur_and_halve(const Plane& plane) {
  const auto weights = ls::softmax(-ls::square(ls::arange<float>(-4, 5, Device()) / 2) / 2);
  const auto padded = ls::pad(plane, 4, ls::PadMode::reflect);
  const Plane low = ls::sum(ls::sliding_window(padded, {9}, {0})(ls::step(2)) * weights, -1);
  return ls::sum(ls::sliding_window(low, {9}, {1})(ls::whole, ls::step(2)) * weights, -1);
}

Plane sobel(const Plane& plane) {
  const auto windows = ls::sliding_window(ls::pad(plane, 1, ls::PadMode::edge), {3, 3});
  const auto at = [&](int row, int column) { return windows(ls::ellipsis, row, column); };
  const auto down = at(2, 0) - at(0, 0) + 2 * (at(2, 1) - at(0, 1)) + at(2, 2) - at(0, 2);
  const auto across = at(0, 2) - at(0, 0) + 2 * (at(1, 2) - at(1, 0)) + at(2, 2) - at(2, 0);
  return ls::hypot(down, across);
}

Circle fit_circle(const Plane& edges) {
  const Plane weights = ls::where(edges > ls::max(edges) / 2, edges, 0);
  const auto average = [&](const auto& values) {
    return ls::item(ls::sum(weights * values) / ls::sum(weights));
  };
  const auto [rows, columns] = edges.shape();
  const double row = average(ls::arange<float>(rows, Device())(ls::whole, ls::newaxis));
  const double column = average(ls::arange<float>(columns, Device()));
  return {row, column, average(distance_from(row, column, edges.shape()))};
}

}  // namespace

int main() {
  announce_device();
  const Circle painted = {500, 1200, 300};
  const Circle half = fit_circle(sobel(blur_and_halve(grey(paint(painted)))));
  const Circle found = {2 * half.row, 2 * half.column, 2 * half.radius};
  std::cout << "a disc at (" << found.row << ", " << found.column << ") of radius " << found.radius
            << '\n';
  const double miss = ls::hypot(found.row - painted.row, found.column - painted.column);
  return miss < 2 && ls::abs(found.radius - painted.radius) < 1 ? 0 : 1;
}
