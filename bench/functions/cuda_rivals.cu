#include "catalog/cuda/gpu.hpp"
#include "catalog/inputs.hpp"
#include "catalog/tensor_calls.hpp"
#include "cuda_rivals.hpp"
#include "lockstep/cuda.hpp"

namespace lockstep::tools {
namespace {

// clang-format off
#define LOCKSTEP_CUDA_FUNCTIONS(X)                                                                \
  X(sqrt, Unary) X(rsqrt, Unary) X(cbrt, Unary) X(hypot, Binary) X(fmod, Binary)                  \
  X(nextafter, Binary) X(ldexp, ExponentLast) X(exp, Unary) X(exp2, Unary) X(exp10, Unary)        \
  X(expm1, Unary) X(log, Unary) X(log2, Unary) X(log10, Unary) X(log1p, Unary) X(pow, Binary)     \
  X(sinh, Unary) X(cosh, Unary) X(tanh, Unary) X(asinh, Unary) X(acosh, Unary) X(atanh, Unary)    \
  X(sin, Unary) X(cos, Unary) X(tan, Unary) X(sinpi, Unary) X(cospi, Unary) X(asin, Unary)        \
  X(acos, Unary) X(atan, Unary) X(atan2, Binary) X(erf, Unary) X(erfc, Unary) X(erfinv, Unary)    \
  X(erfcinv, Unary) X(erfcx, Unary) X(normcdf, Unary) X(normcdfinv, Unary) X(lgamma, Unary)       \
  X(tgamma, Unary) X(j0, Unary) X(j1, Unary) X(jn, OrderFirst) X(y0, Unary) X(y1, Unary)          \
  X(yn, OrderFirst) X(cyl_bessel_i0, Unary) X(cyl_bessel_i1, Unary)
// clang-format on

#define LOCKSTEP_DEFINE_CALL(name, Kind)               \
  struct name {                                        \
    template <class T, class... Arguments>             \
    static __device__ T call(Arguments... arguments) { \
      if constexpr (std::same_as<T, float>) {          \
        return ::name##f(arguments...);                \
      } else {                                         \
        return ::name(arguments...);                   \
      }                                                \
    }                                                  \
  };
namespace vendor {
LOCKSTEP_CUDA_FUNCTIONS(LOCKSTEP_DEFINE_CALL)
}

/// As many values as make one 128-bit access of results.
template <class Value, class T>
struct alignas(16 / sizeof(T) * sizeof(Value)) Group {
  Value at[16 / sizeof(T)];
  __device__ Value operator[](int lane) const { return at[lane]; }
};

struct Order {
  int value;
  __device__ int operator[](int /*lane*/) const { return value; }
};

template <class T, class Value>
__device__ Group<Value, T> load(const Value* values, unsigned index) {
  return reinterpret_cast<const Group<Value, T>*>(values)[index];
}

template <class T>
__device__ Order load(Order order, unsigned /*index*/) {
  return order;
}

template <class Call, class T, class... Loaded>
__device__ Group<T, T> apply(Loaded... loaded) {
  Group<T, T> results;
#pragma unroll
  for (int lane = 0; lane < static_cast<int>(16 / sizeof(T)); ++lane) {
    results.at[lane] = Call::template call<T>(loaded[lane]...);
  }
  return results;
}

template <class Call, class T, class... Inputs>
__global__ void one_group_each(Group<T, T>* results, Inputs... inputs) {
  const unsigned index = blockIdx.x * blockDim.x + threadIdx.x;
  results[index] = apply<Call, T>(load<T>(inputs, index)...);
}

struct HandWritten {
  template <class Call, class T, class... Inputs>
  static void run(std::int64_t count, T* results, Inputs... inputs) {
    constexpr unsigned threads = 256;
    const auto blocks = static_cast<unsigned>(count) / unsigned{16 / sizeof(T)} / threads;
    one_group_each<Call><<<blocks, threads>>>(reinterpret_cast<Group<T, T>*>(results), inputs...);
    require(cudaGetLastError());
  }

  template <class Call, class T>
  static void run(std::int64_t count, T* results, const std::int32_t* /*orders*/, const T* x) {
    run<Call>(count, results, Order{typical_order}, x);
  }
};

struct AtTypicalOrder {
  template <class Call, class T>
  static void run(std::int64_t count, T* results, const std::int32_t* /*orders*/, const T* x) {
    const Cuda gpu;
    view(results, {count}, gpu) = Call{}(typical_order, view(x, {count}, gpu));
  }
};

}  // namespace

Route vendor_route() {
  Route route;
#define LOCKSTEP_ADD(name, Kind) route.add<HandWritten, vendor::name, detail::Kind>(#name);
  LOCKSTEP_CUDA_FUNCTIONS(LOCKSTEP_ADD)
  return route;
}

Route fixed_order_route() {
  Route route;
  route.add<AtTypicalOrder, tensor_calls::jn, detail::OrderFirst>("jn");
  route.add<AtTypicalOrder, tensor_calls::yn, detail::OrderFirst>("yn");
  return route;
}

}  // namespace lockstep::tools
