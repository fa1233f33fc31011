// Runs fused expressions on the CPU and, when nvcc compiles this, on the GPU. Prints each one's
// time and checksum, and fails if two checksums differ.
#include <chrono>
#include <cinttypes>
#include <cstdio>

#include "workloads.hpp"

#if defined(__CUDACC__)
#include "lockstep/cuda.hpp"
#endif

namespace ls = lockstep;

namespace {

template <class Compute>
std::uint64_t report(const char* name, Compute compute) {
  auto result = ls::eval(compute());
  result.device().synchronize();
  const auto start = std::chrono::steady_clock::now();
  result = compute();
  result.device().synchronize();
  const std::chrono::duration<double, std::milli> time = std::chrono::steady_clock::now() - start;
  const std::uint64_t checksum = ls::checksum(result);
  std::printf("  %-34s %8.3f ms   checksum %016" PRIx64 "\n", name, time.count(), checksum);
  return checksum;
}

template <class Device>
std::array<std::uint64_t, 3> run_on(const Device& device) {
  std::printf("%s\n", device.name().c_str());
  const auto x = ls::random::normal<float>({256, 256, 256}, 1, device);
  return {report("tanh(pad(x, 1)[::2, ::2, ::-1])", [&] { return workloads::padslice(x); }),
          report("7-point stencil", [&] { return workloads::stencil(x); }),
          report("sum(erf(x), axis=0)", [&] { return ls::sum(ls::erf(x), 0); })};
}

}  // namespace

int main() {
  const auto wanted = run_on(ls::Cpu(1));
  bool same = run_on(ls::Cpu()) == wanted;
#if defined(__CUDACC__)
  same = run_on(ls::Cuda()) == wanted && same;
#endif
  std::puts(same ? "The bits are the same." : "The bits DIFFER.");
  return same ? 0 : 1;
}
