// Work that fits in the cache, where overhead and instruction counts decide: a tiny expression, and
// division by a run-time constant. Times are per element for the divisions, and per call otherwise.
#include "../device.hpp"
#include "../rows.hpp"
#include "peers.hpp"

namespace bench {
namespace {

constexpr int repeats = 200;
constexpr double budget = 0.1;

template <class Result, class Input>
void multiply_add(Result&& result, const Input& a, const Input& b, const Input& c) {
  for (int repeat = 0; repeat < repeats; ++repeat) {
    result = a * b + c;
    benchmark::ClobberMemory();
  }
}

/// compute(result, a, b, c) evaluates the expression `repeats` times.
template <class Compute>
void add_multiply_add(const std::string& library, Compute compute) {
  add_row("multiply_add_16/" + library, [=](benchmark::State&) {
    std::array<Tensor<float, 1>, 4> all;
    all.fill(ls::arange<float>(16));
    const double seconds = best_seconds([&] { compute(all[0], all[1], all[2], all[3]); }, budget);
    check_result(all[0](5) == 30);
    return seconds / repeats;
  });
}

/// compute(values, quotients, by, divisor) has the divisor as a number and as a Divisor.
template <class T, class Compute>
void add_division(const std::string& name, Compute compute) {
  add_row(name, [=](benchmark::State&) {
    constexpr int count = 16384 / sizeof(T);
    const auto values = ls::random::integers<T>({count}, 0, std::numeric_limits<T>::max(), 1);
    auto quotients = values;
    T by = 7919;
    benchmark::DoNotOptimize(by);
    const auto run = [&, divisor = ls::Divisor<T>(by)] {
      for (int repeat = 0; repeat < repeats; ++repeat) {
        compute(values, quotients, by, divisor);
      }
    };
    const double seconds = best_seconds(run, budget);
    check_result(std::equal(values.data(), values.data() + count, quotients.data(),
                            [&](T value, T quotient) { return value / by == quotient; }));
    return seconds / repeats / count;
  });
}

template <class T>
void add_divisions(const std::string& name) {
  add_division<T>(name + "/lockstep", [](const auto& values, auto& quotients, T,
                                         const auto& divisor) { quotients = values / divisor; });
  add_division<T>(name + "/libdivide", [](const auto& values, auto& quotients, T by, const auto&) {
    libdivide_array(values.data(), quotients.data(), static_cast<int>(values.size()), by);
  });
}

void add_rows() {
  benchmark::AddCustomContext("libdivide", libdivide_version);
  add_multiply_add("borrowed", [](auto&... all) { multiply_add(ls::view(all.data(), {16})...); });
  add_multiply_add("owned", [](auto&... all) { multiply_add(all...); });
#if defined(LOCKSTEP_WITH_EIGEN)
  add_multiply_add("eigen", [](auto&... all) { eigen_multiply_add(all.data()..., 16, repeats); });
#endif
  add_divisions<std::uint32_t>("divide_uint32");
  add_divisions<std::uint64_t>("divide_uint64");
}

}  // namespace
}  // namespace bench

int main(int count, char** words) { return bench::run_rows(count, words, bench::add_rows); }
