#include "loop_kernels.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

namespace bench::loop {

void gelu(float* __restrict out, const float* x, const float* bias, Size rows, Size columns) {
  for (Size row = 0; row < rows; ++row, x += columns, out += columns) {
    for (Size at = 0; at < columns; ++at) {
      const float shifted = x[at] + bias[at];
      out[at] = 0.5F * shifted * (1 + std::erf(shifted * 0.70710678F));
    }
  }
}

void stencil(float* __restrict out, const float* cube, Size side) {
  const std::vector<float> zeros(static_cast<std::size_t>(side));
  const auto line = [&](Size plane, Size row) {
    const bool inside = plane >= 0 && plane < side && row >= 0 && row < side;
    return inside ? cube + (plane * side + row) * side : zeros.data();
  };
  for (Size plane = 0; plane < side; ++plane) {
    for (Size row = 0; row < side; ++row, out += side) {
      const float* here = line(plane, row);
      const float* around[] = {line(plane - 1, row), line(plane + 1, row), line(plane, row - 1),
                               line(plane, row + 1)};
      const auto across = [&](Size at) {
        return around[0][at] + around[1][at] + around[2][at] + around[3][at] - 6 * here[at];
      };
      out[0] = across(0) + here[1];
      for (Size at = 1; at < side - 1; ++at) {
        out[at] = across(at) + here[at - 1] + here[at + 1];
      }
      out[side - 1] = across(side - 1) + here[side - 2];
    }
  }
}

void padslice(float* __restrict out, const float* cube, Size side) {
  for (Size plane = -1; plane <= side; plane += 2) {
    for (Size row = -1; row <= side; row += 2, out += side + 2) {
      if (std::min(plane, row) < 0 || std::max(plane, row) == side) {
        std::fill_n(out, side + 2, 0.0F);
        continue;
      }
      const float* line = cube + (plane * side + row) * side;
      out[0] = out[side + 1] = 0;
      for (Size at = 0; at < side; ++at) {
        out[at + 1] = std::tanh(line[side - 1 - at]);
      }
    }
  }
}

void image(float* __restrict out, const std::uint8_t* images, Size batch, Size side, Size crop,
           const float* mean, const float* spread) {
  const Size margin = (side - crop) / 2;
  const Size width = crop + 8;
  for (Size picture = 0; picture < batch; ++picture) {
    for (Size channel = 0; channel < 3; ++channel) {
      const float scale = 1 / spread[channel];
      const float black = -mean[channel] * scale;
      for (Size row = -4; row < crop + 4; ++row, out += width) {
        std::fill_n(out, width, black);
        if (row >= 0 && row < crop) {
          const auto* line =
              images + ((picture * side + margin + row) * side + margin) * 3 + channel;
          for (Size at = 0; at < crop; ++at) {
            out[crop + 3 - at] = static_cast<float>(line[3 * at]) * scale + black;
          }
        }
      }
    }
  }
}

void transpose(float* __restrict out, const float* x, Size rows, Size columns) {
  constexpr Size tile = 16;
  for (Size top = 0; top < rows; top += tile) {
    for (Size left = 0; left < columns; left += tile) {
      // A column's elements share a cache set, so each line is read just once.
      float held[tile][tile];
      for (Size row = 0; row < tile; ++row) {
        std::copy_n(x + (top + row) * columns + left, tile, held[row]);
      }
      for (Size column = 0; column < tile; ++column) {
        for (Size row = 0; row < tile; ++row) {
          out[(left + column) * rows + top + row] = held[row][column];
        }
      }
    }
  }
}

void softmax(float* __restrict out, const float* x, Size rows, Size columns) {
  for (Size row = 0; row < rows; ++row, x += columns, out += columns) {
    float largest = x[0];
    for (Size at = 0; at < columns; ++at) {
      largest = std::max(largest, x[at]);
    }
    float total = 0;
    for (Size at = 0; at < columns; ++at) {
      out[at] = std::exp(x[at] - largest);
      total += out[at];
    }
    for (Size at = 0; at < columns; ++at) {
      out[at] /= total;
    }
  }
}

void sum0(float* __restrict out, const float* x, Size rows, Size columns) {
  std::fill_n(out, columns, 0.0F);
  for (Size row = 0; row < rows; ++row, x += columns) {
    for (Size at = 0; at < columns; ++at) {
      out[at] += x[at];
    }
  }
}

void sum1(float* __restrict out, const float* x, Size rows, Size columns) {
  for (Size row = 0; row < rows; ++row, x += columns) {
    out[row] = std::accumulate(x, x + columns, 0.0F);
  }
}

}  // namespace bench::loop
