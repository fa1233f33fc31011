// Some workloads as plain loops over dense arrays. They stand apart from Lockstep's headers, which
// refuse -ffast-math.
#pragma once

#include <cstdint>

namespace bench::loop {

using Size = std::int64_t;

void gelu(float* out, const float* x, const float* bias, Size rows, Size columns);
void stencil(float* out, const float* cube, Size side);
void padslice(float* out, const float* cube, Size side);
void image(float* out, const std::uint8_t* images, Size batch, Size side, Size crop,
           const float* mean, const float* spread);
/// The extents are multiples of 16.
void transpose(float* out, const float* x, Size rows, Size columns);
void softmax(float* out, const float* x, Size rows, Size columns);
void sum0(float* out, const float* x, Size rows, Size columns);
void sum1(float* out, const float* x, Size rows, Size columns);

}  // namespace bench::loop
