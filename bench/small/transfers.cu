// 64 MiB to and from the GPU. Lockstep's calls allocate their result; cudaMemcpy's exists.
#include "cuda.hpp"

namespace bench {
namespace {

constexpr std::int64_t size = 1 << 24;
constexpr std::size_t bytes = size * sizeof(float);

const ls::Tensor<float, 1>& values() {
  static const auto drawn = ls::random::uniform<float>({size}, 1);
  return drawn;
}

template <class Run>
double seconds_for(const Run& run) {
  const auto finished = [&] {
    run();
    the_device().synchronize();
  };
  return least_of([&] { return host_seconds(finished); }, 0.15);
}

void check_copy(const float* on_host) {
  check_result(std::equal(on_host, on_host + size, values().data()));
}

std::shared_ptr<float[]> host_memory(bool pinned) {
  if (!pinned) {
    return std::shared_ptr<float[]>(new float[size]());
  }
  float* memory = nullptr;
  require(cudaMallocHost(&memory, bytes));
  return {memory, cudaFreeHost};
}

void add_memcpy(const std::string& library, bool pinned) {
  add_row("upload/" + library, [=](benchmark::State&) {
    const auto source = host_memory(pinned);
    std::copy_n(values().data(), size, source.get());
    auto target = ls::zeros<float>({size}, the_device());
    const double seconds = seconds_for(
        [&] { require(cudaMemcpy(target.data(), source.get(), bytes, cudaMemcpyHostToDevice)); });
    check_copy(target.to(ls::Cpu()).data());
    return seconds;
  });
  add_row("download/" + library, [=](benchmark::State&) {
    const auto source = values().to(the_device());
    const auto target = host_memory(pinned);
    const double seconds = seconds_for(
        [&] { require(cudaMemcpy(target.get(), source.data(), bytes, cudaMemcpyDeviceToHost)); });
    check_copy(target.get());
    return seconds;
  });
}

template <class Fetch>
void add_download(const std::string& library, Fetch fetch) {
  add_row("download/" + library, [=](benchmark::State&) {
    const auto source = values().to(the_device());
    check_copy(fetch(source).data());
    return seconds_for([&] { fetch(source); });
  });
}

}  // namespace

void add_transfers() {
  add_row("upload/lockstep", [](benchmark::State&) {
    check_copy(values().to(the_device()).to(ls::Cpu()).data());
    return seconds_for([] { values().to(the_device()); });
  });
  add_download("lockstep", [](const auto& x) { return x.to(ls::Cpu()); });
  add_download("to_vector", [](const auto& x) { return ls::to_vector(x); });
  add_memcpy("pageable", false);
  add_memcpy("pinned", true);
}

}  // namespace bench
