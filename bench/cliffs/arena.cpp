#include "arena.hpp"

#include <random>

namespace cliffs {
namespace {

void upload(const auto& device, void* address, const void* host, std::size_t bytes) {
  if constexpr (Device::is_host) {
    std::memcpy(address, host, bytes);
  } else {
    device.upload(address, host, bytes);
  }
}

void download_from(const auto& device, void* host, const void* address, std::size_t bytes) {
  if constexpr (Device::is_host) {
    std::memcpy(host, address, bytes);
  } else {
    device.download(host, address, bytes);
  }
}

}  // namespace

Arena::Arena(std::int64_t window_bytes)
    : window_bytes_(window_bytes),
      pattern_(period),
      sources_(ls::empty<std::uint8_t>({4 * (window_bytes + period)}, device_)),
      target_(ls::empty<std::uint8_t>({4 * (window_bytes + period)}, device_)) {
  // Every real type keeps its sign and the top of its exponent in an odd byte.
  constexpr std::array<std::uint8_t, 4> tops{0x3F, 0x40, 0xBF, 0xC0};
  std::mt19937 random(1);  // NOLINT(cert-msc32-c, cert-msc51-cpp)
  for (std::size_t at = 0; at != pattern_.size(); ++at) {
    pattern_[at] = at % 2 == 0 ? static_cast<std::uint8_t>(random()) : tops[random() % 4];
  }
  upload(device_, sources_.data(), pattern_.data(), period);
}

void Arena::fill(std::int64_t bytes) {
  for (; filled_ < bytes; filled_ += period) {
    bench::copy_bytes(sources_.data() + filled_, sources_.data(), period);
  }
}

void Arena::move(std::int64_t bytes) {
  fill(bytes / 2);
  bench::copy_bytes(target_.data(), sources_.data(), static_cast<std::size_t>(bytes / 2));
}

void Arena::download(void* host, const void* address, std::size_t bytes) const {
  download_from(device_, host, address, bytes);
}

}  // namespace cliffs
