// A GPU behind CUDA's runtime, or behind HIP's, which has the same calls under another prefix.
// The including header defines LOCKSTEP_RUNTIME(Name) to add the prefix, and
// LOCKSTEP_RUNTIME_ADVICE if the compiler has flags that could change the bits unnoticed.
#pragma once

#include <memory>
#include <mutex>

#include "lockstep/device/arithmetic_check.hpp"
#include "lockstep/device/gpu.hpp"
#include "lockstep/device/kept_boards.hpp"
#include "lockstep/device/staging.hpp"
#include "lockstep/device/stream_launch.hpp"

#if defined(__HIP_PLATFORM_AMD__)
#define LOCKSTEP_POOL_CONSTANT(name) hip##name
#else
// On NVIDIA's platform, HIP 5 has the calls for pools but not their constants.
#define LOCKSTEP_POOL_CONSTANT(name) cuda##name
#endif

namespace lockstep::detail {

inline namespace LOCKSTEP_RUNTIME_NAMESPACE {

class StreamDevice : public Gpu<StreamDevice> {
 public:
  using Stream = LOCKSTEP_RUNTIME(Stream_t);

  /// Device 0 and its default stream. Throws if there is no GPU.
  StreamDevice() : StreamDevice(0) {}

  /// The stream belongs to that device, and must outlive the tensors made on it.
  explicit StreamDevice(int index, Stream stream = nullptr) : index_(index), stream_(stream) {
    int found = 0;
    check(LOCKSTEP_RUNTIME(GetDeviceCount)(&found), "no GPU is available");
    if (index < 0 || index >= found || index >= most_devices) {
      throw DeviceError(name() + ": there is no such GPU among the " + std::to_string(found) +
                        " found");
    }
#if defined(LOCKSTEP_RUNTIME_ADVICE)
    static std::once_flag checked[most_devices];
    std::call_once(checked[index], [&] { check_arithmetic(*this, LOCKSTEP_RUNTIME_ADVICE); });
#endif
  }

  /// The number of usable GPUs: 0 where there is no driver.
  static int count() {
    int found = 0;
    return succeeded(LOCKSTEP_RUNTIME(GetDeviceCount)(&found)) ? found : 0;
  }

  int index() const { return index_; }
  Stream stream() const { return stream_; }

  std::string name() const { return name_of_stream(LOCKSTEP_RUNTIME_NAME, index_, stream_); }

  /// Waits for the stream, and throws if any of its work failed.
  void synchronize() const {
    const Current current(index_);
    check(LOCKSTEP_RUNTIME(StreamSynchronize)(stream_), "work on the stream failed");
  }

  friend bool operator==(const StreamDevice& a, const StreamDevice& b) {
    return a.index_ == b.index_ && a.stream_ == b.stream_;
  }

  // The rest is for the library's own use.

  /// The memory is freed in stream order, so a tensor may be dropped while its kernel runs.
  std::shared_ptr<void> allocate(std::size_t bytes) const {
    const Current current(index_);
    void* memory = nullptr;
    const Status status = LOCKSTEP_RUNTIME(MallocFromPoolAsync)(&memory, bytes, pool(), stream_);
    if (status == LOCKSTEP_RUNTIME(ErrorMemoryAllocation)) {
      throw MemoryError(
          describe(status, ("cannot allocate " + std::to_string(bytes) + " bytes").c_str()));
    }
    check(status, "allocation failed");
    return {memory, [index = index_, stream = stream_](void* allocated) {
              const Current owner(index);
              // At exit the runtime may be gone, and the memory with it.
              (void)LOCKSTEP_RUNTIME(FreeAsync)(allocated, stream);
            }};
  }

  /// Both wait for the copy, so the host's memory is free for other use on return.
  void upload(void* target, const void* source, std::size_t bytes) const {
    transfer(target, source, bytes, Toward::device, StreamBus(*this));
  }

  void download(void* target, const void* source, std::size_t bytes) const {
    transfer(target, source, bytes, Toward::host, StreamBus(*this));
  }

  template <class Kernel>
  void launch(const Kernel& kernel) const {
    with_argument<largest_argument>(kernel, [&]<class Callable>(const Callable& callable) {
      static KernelEntry entry{reinterpret_cast<const void*>(&run_kernel<Kernel, Callable>),
                               Kernel::threads};
      launch(entry, &callable, kernel.groups());
    });
  }

#if !defined(__HIP_PLATFORM_AMD__)
  /// NVIDIA's GPUs start blocks in order, which its own scans rely on too.
  gpu::Board board(std::int64_t words) const {
    // Never destroyed: the streams may be gone by then.
    static auto* const kept = new KeptBoards[most_devices];
    const Current current(index_);
    // A graph would use one tag again, and on any stream. Handles are reused, but ids are not.
    cudaStreamCaptureStatus capture{};
    unsigned long long id = 0;
    if (words <= KeptBoards::words && cudaStreamIsCapturing(stream_, &capture) == cudaSuccess &&
        capture == cudaStreamCaptureStatusNone && cudaStreamGetId(stream_, &id) == cudaSuccess) {
      if (gpu::Board own = kept[index_].take(id, [&] { return new_board(KeptBoards::words); });
          own.words != nullptr) {
        return own;
      }
    }
    return new_board(words);
  }
#endif

 private:
  using Status = LOCKSTEP_RUNTIME(Error_t);
  using Pool = LOCKSTEP_RUNTIME(MemPool_t);

  /// Makes a device the thread's current one for a while. Later calls report any failure.
  class Current {
   public:
    explicit Current(int index) : wanted_(index), previous_(index) {
      (void)LOCKSTEP_RUNTIME(GetDevice)(&previous_);
      select(wanted_);
    }
    ~Current() { select(previous_); }
    Current(const Current&) = delete;
    Current& operator=(const Current&) = delete;

   private:
    void select(int index) const {
      if (wanted_ != previous_) {
        (void)LOCKSTEP_RUNTIME(SetDevice)(index);
      }
    }

    int wanted_;
    int previous_;
  };

  /// Also clears the error, which would otherwise surface in the user's next check.
  std::string describe(Status status, const char* what) const {
    (void)LOCKSTEP_RUNTIME(GetLastError)();
    return name() + ": " + what + ": " + LOCKSTEP_RUNTIME(GetErrorString)(status);
  }

  void check(Status status, const char* what) const {
    if (status != LOCKSTEP_RUNTIME(Success)) {
      throw DeviceError(describe(status, what));
    }
  }

  [[gnu::noinline]] void launch(KernelEntry& entry, const void* callable,
                                std::int64_t groups) const {
    const Current current(index_);
    if (groups > largest<std::int32_t>) {
      throw DeviceError(name() + ": " + std::to_string(groups) + " blocks are too many to launch");
    }
    check(entry.start(callable, static_cast<unsigned>(groups), index_, stream_),
          "a kernel could not be launched");
  }

  gpu::Board new_board(std::int64_t words) const {
    const auto bytes = static_cast<std::size_t>(words) * sizeof(std::uint64_t);
    gpu::Board cleared{allocate(bytes), 1};
    check(LOCKSTEP_RUNTIME(MemsetAsync)(cleared.words.get(), 0, bytes, stream_),
          "memory could not be cleared");
    return cleared;
  }

  /// For a question that the runtime answers with an error.
  static bool succeeded(Status status) {
    if (status != LOCKSTEP_RUNTIME(Success)) {
      (void)LOCKSTEP_RUNTIME(GetLastError)();
    }
    return status == LOCKSTEP_RUNTIME(Success);
  }

  struct StreamBus final : Bus {
    explicit StreamBus(const StreamDevice& owner) : device(owner), current(owner.index_) {}

    bool pin(void* memory, std::size_t bytes) const override {
      return succeeded(
          LOCKSTEP_RUNTIME(HostRegister)(memory, bytes, LOCKSTEP_RUNTIME(HostRegisterPortable)));
    }

    bool is_pinned(const void* memory) const override {
#if defined(__HIP_PLATFORM_AMD__)
      void* mapped = nullptr;
      return succeeded(
          LOCKSTEP_RUNTIME(HostGetDevicePointer)(&mapped, const_cast<void*>(memory), 0));
#else
      // This call takes ordinary memory without an error, which compute-sanitizer would report.
      cudaPointerAttributes found{};
      return cudaPointerGetAttributes(&found, memory) == cudaSuccess &&
             found.type != cudaMemoryTypeUnregistered;
#endif
    }

    void start_copy(void* target, const void* source, std::size_t bytes,
                    Toward toward) const override {
      const auto kind = toward == Toward::device ? LOCKSTEP_RUNTIME(MemcpyHostToDevice)
                                                 : LOCKSTEP_RUNTIME(MemcpyDeviceToHost);
      device.check(LOCKSTEP_RUNTIME(MemcpyAsync)(target, source, bytes, kind, device.stream_),
                   "a copy failed");
    }

    void wait() const override { device.synchronize(); }

    const StreamDevice& device;
    Current current;
  };

  /// The default pool hands its memory back at every synchronisation, which makes the next large
  /// allocation take milliseconds. This one keeps it, until the driver needs it for someone else.
  Pool pool() const {
    static std::once_flag created[most_devices];
    static Pool pools[most_devices];
    std::call_once(created[index_], [&] {
      LOCKSTEP_RUNTIME(MemPoolProps) properties{};
      properties.allocType = LOCKSTEP_POOL_CONSTANT(MemAllocationTypePinned);
      properties.location = {LOCKSTEP_POOL_CONSTANT(MemLocationTypeDevice), index_};
      check(LOCKSTEP_RUNTIME(MemPoolCreate)(&pools[index_], &properties), "no memory pool");
      std::uint64_t keep_all = largest<std::uint64_t>;
      check(LOCKSTEP_RUNTIME(MemPoolSetAttribute)(
                pools[index_], LOCKSTEP_POOL_CONSTANT(MemPoolAttrReleaseThreshold), &keep_all),
            "no memory pool");
    });
    return pools[index_];
  }

  int index_;
  Stream stream_;
};

}  // namespace LOCKSTEP_RUNTIME_NAMESPACE
}  // namespace lockstep::detail
