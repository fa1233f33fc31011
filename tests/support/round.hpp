// Work that takes each kind of memory the library holds: results, temporaries, index tables and
// kernels' buffers.
#pragma once

#include "support/device.hpp"

inline constexpr int operations_a_round = 10;

/// `x` is square.
inline ls::Tensor<float, 1, Device> one_round(ls::Tensor<float, 2, Device> x) {
  x = ls::transpose(x);
  x += ls::pad(x, 1, ls::PadMode::reflect)(ls::range(2, ls::none), ls::range(2, ls::none));
  x = ls::softmax(x, 0);
  x = ls::cumsum(x, 1);
  auto totals = ls::sum(x, 0);
  const auto order = ls::arange<std::int64_t>(totals.size(), x.device());
  totals = ls::take(totals, -1 - order, 0);
  totals *= totals;
  return totals;
}
