// The memory that every case reads and writes.
#pragma once

#include "../device.hpp"
#include "window.hpp"

namespace cliffs {

namespace ls = lockstep;

/// What memory moves at once: a cache line on the CPU, and a sector on a GPU.
inline constexpr std::int64_t line_bytes = Device::is_host ? 64 : 32;

/// The sources hold a pattern of bytes that is a moderate number in every type, so one filling
/// serves all cases, and the host knows each element without asking the device.
class Arena {
 public:
  /// There is room for three sources and one target of `window_bytes` each.
  explicit Arena(std::int64_t window_bytes);

  const Device& device() const { return device_; }
  std::int64_t window_bytes() const { return window_bytes_; }
  const std::uint8_t* sources() const { return sources_.data(); }
  std::uint8_t* target() { return target_.data(); }

  /// Makes sure of the pattern in the first bytes of the sources.
  void fill(std::int64_t bytes);

  /// Reads and writes this many bytes in all.
  void move(std::int64_t bytes);

  template <class T>
  T source_at(std::int64_t offset) const {
    T value;
    std::memcpy(static_cast<void*>(&value), pattern_.data() + offset % period, sizeof(T));
    return value;
  }

  template <class T>
  T fetch(const void* address) const {
    T value;
    download(&value, address, sizeof(T));
    return value;
  }

 private:
  static constexpr std::int64_t period = std::int64_t{8} * 65521;

  void download(void* host, const void* address, std::size_t bytes) const;

  Device device_ = bench::the_device();
  std::int64_t window_bytes_;
  std::vector<std::uint8_t> pattern_;
  ls::Tensor<std::uint8_t, 1, Device> sources_, target_;
  std::int64_t filled_ = period;
};

}  // namespace cliffs
