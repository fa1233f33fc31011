#include "peers.hpp"

#if defined(__AVX512F__)
#define LIBDIVIDE_AVX512
#elif defined(__AVX2__)
#define LIBDIVIDE_AVX2
#else
#define LIBDIVIDE_SSE2
#endif
#include <libdivide.h>

#include <cstdint>
#include <cstring>

const char* const libdivide_version = LIBDIVIDE_VERSION;

template <class T>
void libdivide_array(const T* values, T* quotients, int count, T divisor) {
  const libdivide::divider<T> by(divisor);
  for (int at = 0; at < count; at += static_cast<int>(sizeof(LIBDIVIDE_VECTOR_TYPE) / sizeof(T))) {
    LIBDIVIDE_VECTOR_TYPE lanes;
    std::memcpy(&lanes, values + at, sizeof(lanes));
    lanes = lanes / by;
    std::memcpy(quotients + at, &lanes, sizeof(lanes));
  }
}

template void libdivide_array(const std::uint32_t*, std::uint32_t*, int, std::uint32_t);
template void libdivide_array(const std::uint64_t*, std::uint64_t*, int, std::uint64_t);
