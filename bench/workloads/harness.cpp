#include "harness.hpp"

#include <malloc.h>

#include <map>
#include <vector>

#include "../rows.hpp"

namespace bench {
namespace {

struct Entry {
  std::string workload;
  std::string library;
  std::function<Row()> make;
};

std::vector<Entry> entries;

bool agrees(const std::string& workload, const ls::Tensor<double, 1>& found) {
  static std::map<std::string, ls::Tensor<double, 1>> references;
  const auto& wanted = references.try_emplace(workload, found).first->second;
  return wanted.shape() == found.shape() &&
         ls::allclose(found, wanted,
                      {.rtol = 1e-3, .atol = 1e-5 * ls::item(ls::max(ls::abs(wanted)))});
}

/// Spares a peer's temporaries their page faults. Lockstep's rows have all run by then.
void keep_freed_memory() {
  mallopt(M_MMAP_MAX, 0);
  mallopt(M_TRIM_THRESHOLD, std::numeric_limits<int>::max());
}

void add_rows() {
  add_lockstep();
  add_awkward_shapes();
#if defined(LOCKSTEP_WITH_EIGEN)
  add_eigen();
#endif
#if !defined(LOCKSTEP_RUNTIME)
  add_xtensor();
  add_loops();
#endif
  for (const Entry& entry : entries) {
    add_row(entry.workload + '/' + entry.library, [&entry](benchmark::State&) {
      if (entry.library != "lockstep" && entry.library != "memcpy") {
        keep_freed_memory();
      }
      const Row row = entry.make();
      row.run();
      check_result(!row.result || agrees(entry.workload, row.result()));
      return best_seconds(row.run, Device::is_host ? 0.15 : 0.02);
    });
  }
}

/// A line with the name, NumPy's code for the type and the shape, and then the bytes.
template <class T, int Rank, class On>
void write_array(const std::string& name, const ls::Tensor<T, Rank, On>& array) {
  std::cout << name << (std::floating_point<T> ? " f" : " u") << sizeof(T);
  for (const std::int64_t extent : array.shape()) {
    std::cout << ' ' << extent;
  }
  const auto on_host = array.to(ls::Cpu());
  (std::cout << '\n')
      .write(reinterpret_cast<const char*>(on_host.data()), array.size() * std::int64_t{sizeof(T)});
}

/// The inputs, and a sample of each of Lockstep's results, for time_peers.py.
void write_arrays() {
#define WRITE(name) write_array(#name, inputs().name)
  WRITE(spot), WRITE(strike), WRITE(years), WRITE(probabilities), WRITE(axis), WRITE(activations);
  WRITE(matrix), WRITE(bias), WRITE(mean), WRITE(spread), WRITE(cube), WRITE(images);
  write_array("crop", ls::full<std::uint32_t>({1}, std::uint32_t{crop}));
  add_lockstep();
  for (const Entry& entry : entries) {
    if (entry.library == "lockstep") {
      const Row row = entry.make();
      row.run();
      write_array(entry.workload, row.result());
    }
  }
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
  return ls::view(data, {size}, inputs().device)(ls::step(101)).to(ls::Cpu());
}
template ls::Tensor<double, 1> sample(const float*, std::int64_t);
template ls::Tensor<double, 1> sample(const double*, std::int64_t);

void add(const std::string& workload, const std::string& library, std::function<Row()> make) {
  entries.push_back({workload, library, std::move(make)});
}

void add_floor(const std::string& workload, std::function<std::int64_t()> bytes) {
  add(workload, "memcpy", [bytes = std::move(bytes)] {
    const auto half = static_cast<std::size_t>(bytes() / 2);
    const auto source = ls::ones<std::uint8_t>({half}, inputs().device)(ls::whole);
    const auto target = ls::ones<std::uint8_t>({half}, inputs().device)(ls::whole);
    return Row{[=] { copy_bytes(target.data(), source.data(), half); }, nullptr};
  });
}

}  // namespace bench

int main(int count, char** words) {
  if (count == 2 && words[1] == std::string_view("--write-arrays")) {
    bench::write_arrays();
    return 0;
  }
  return bench::run_rows(count, words, bench::add_rows);
}
