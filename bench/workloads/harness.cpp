#include "harness.hpp"

#include <benchmark/benchmark.h>

#include <chrono>
#include <map>

namespace bench {
namespace {

Device the_device() {
#if defined(LOCKSTEP_RUNTIME)
  return {};
#else
  return std::getenv("LOCKSTEP_THREADS") != nullptr ? Device() : Device(1);
#endif
}

/// Launches overlap with the work before them, as they do in a real program.
double seconds_for(const std::function<void()>& run) {
  constexpr int repeats = sized(1, 10);
  inputs().device.synchronize();
#if defined(LOCKSTEP_RUNTIME)
  LOCKSTEP_RUNTIME(Event_t) marks[2];
  for (auto& mark : marks) {
    (void)LOCKSTEP_RUNTIME(EventCreate)(&mark);
    for (int repeat = 0; repeat < (&mark == marks ? 1 : repeats); ++repeat) {
      run();
    }
    (void)LOCKSTEP_RUNTIME(EventRecord)(mark);
  }
  inputs().device.synchronize();
  float milliseconds = 0;
  (void)LOCKSTEP_RUNTIME(EventElapsedTime)(&milliseconds, marks[0], marks[1]);
  for (auto& mark : marks) {
    (void)LOCKSTEP_RUNTIME(EventDestroy)(mark);
  }
  return milliseconds / 1e3 / repeats;
#else
  const auto start = std::chrono::steady_clock::now();
  run();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count() / repeats;
#endif
}

bool agrees(const std::string& workload, const ls::Tensor<double, 1>& found) {
  static std::map<std::string, ls::Tensor<double, 1>> references;
  const auto& wanted = references.try_emplace(workload, found).first->second;
  return wanted.shape() == found.shape() &&
         ls::allclose(found, wanted,
                      {.rtol = 1e-3, .atol = 1e-5 * ls::item(ls::max(ls::abs(wanted)))});
}

}  // namespace

Inputs::Inputs() : device(the_device()) {
  const std::int64_t options = sized(1 << 22, 1 << 25);
  const std::int64_t side = sized(256, 400);
  const std::int64_t pixels = sized(224, 256);
  const auto between = [&](double low, double high, int seed) {
    return ls::random::uniform<double>({options}, seed, device) * (high - low) + low;
  };
  const auto normal = [&](auto... extents) {
    return ls::random::normal<float>(std::array<std::int64_t, sizeof...(extents)>{extents...}, 5,
                                     device);
  };
  spot = between(5, 30, 1);
  strike = between(1, 100, 2);
  years = between(0.25, 10, 3);
  probabilities = between(0x1p-54, 1, 4);
  axis = ls::linspace(-30, 30, sized(2048, 4096), device);
  activations = normal(sized(4096, 16384), sized(1024, 4096));
  matrix = normal(sized(4096, 16384), 4096);
  bias = normal(sized(1024, 4096));
  awkward = normal(30'000'000);
  cube = normal(side, side, side);
  images =
      ls::random::integers<std::uint8_t>({sized(32, 256), pixels, pixels, 3}, 0, 256, 6, device);
  const std::array means{123.7F, 116.3F, 103.5F};
  const std::array spreads{58.4F, 57.1F, 57.4F};
  mean = ls::view(means).to(device);
  spread = ls::view(spreads).to(device);
}

Inputs& inputs() {
  static Inputs all;
  return all;
}

template <class T>
ls::Tensor<double, 1> sample(const T* data, std::int64_t size) {
  return ls::view(data, {size}, inputs().device)(ls::step(size > 100'000 ? 101 : 1)).to(ls::Cpu());
}
template ls::Tensor<double, 1> sample(const float*, std::int64_t);
template ls::Tensor<double, 1> sample(const double*, std::int64_t);

void add(const std::string& workload, const std::string& library, std::function<Row()> make) {
  const auto measure = [workload, make = std::move(make)](benchmark::State& state) {
    const Row row = make();
    row.run();
    if (row.result && !agrees(workload, row.result())) {
      state.SkipWithError("its result differs from Lockstep's");
    }
    double best = std::numeric_limits<double>::infinity();
    for ([[maybe_unused]] auto iteration : state) {
      const double seconds = seconds_for(row.run);
      state.SetIterationTime(seconds);
      best = std::min(best, seconds);
    }
    state.counters["best_us"] = best * 1e6;
  };
  benchmark::RegisterBenchmark((workload + '/' + library).c_str(), measure)
      ->UseManualTime()
      ->Iterations(sized(12, 4))
      ->Unit(benchmark::kMicrosecond);
}

void add_floor(const std::string& workload, std::function<std::int64_t()> bytes) {
  add(workload, "memcpy", [bytes = std::move(bytes)] {
    const auto half = static_cast<std::size_t>(bytes() / 2);
    const auto source = ls::ones<std::uint8_t>({half}, inputs().device)(ls::whole);
    const auto target = ls::ones<std::uint8_t>({half}, inputs().device)(ls::whole);
    return Row{[=] {
#if defined(LOCKSTEP_RUNTIME)
                 (void)LOCKSTEP_RUNTIME(MemcpyAsync)(target.data(), source.data(), half,
                                                     LOCKSTEP_RUNTIME(MemcpyDeviceToDevice));
#else
                 std::memcpy(target.data(), source.data(), half);
#endif
               },
               nullptr};
  });
}

}  // namespace bench

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  benchmark::AddCustomContext("device", bench::the_device().name());
  bench::add_lockstep();
#if defined(LOCKSTEP_WITH_EIGEN)
  bench::add_eigen();
#endif
  benchmark::RunSpecifiedBenchmarks();
}
