// A device behind an in-order SYCL queue, with unified shared memory.
#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <sstream>
#include <sycl/sycl.hpp>
#include <unordered_set>

#include "lockstep/device/arithmetic_check.hpp"
#include "lockstep/device/gpu.hpp"

namespace lockstep {
namespace detail {

template <Real T, int N>
struct ArgumentTraits<sycl::vec<T, N>> {
  static constexpr Kind kind = Kind::vendor_vector;
  using Value = T;

  static LOCKSTEP_INLINE Packet<T, N> to_packet(const sycl::vec<T, N>& vector) {
    T lanes[N];
    LOCKSTEP_UNROLL
    for (int lane = 0; lane < N; ++lane) {
      lanes[lane] = vector[lane];
    }
    return Packet<T, N>::load(lanes);
  }

  static LOCKSTEP_INLINE sycl::vec<T, N> from_packet(const Packet<T, N>& packet) {
    sycl::vec<T, N> vector;
    LOCKSTEP_UNROLL
    for (int lane = 0; lane < N; ++lane) {
      vector[lane] = packet[lane];
    }
    return vector;
  }
};

struct WorkGroup {
  LOCKSTEP_INLINE std::uint32_t thread() const {
    return static_cast<std::uint32_t>(item.get_local_id(0));
  }

  LOCKSTEP_INLINE std::uint32_t index() const {
    return first_index + static_cast<std::uint32_t>(item.get_group(0));
  }

  LOCKSTEP_INLINE void barrier() const { sycl::group_barrier(item.get_group()); }

  /// A vote would need the threads that have returned.
  static LOCKSTEP_INLINE bool all_nearby(bool flag) { return flag; }

  /// A partner beyond the sub-group is reached through local memory.
  LOCKSTEP_INLINE std::uint32_t exchange(std::uint32_t value, int distance) const {
    const auto mask = static_cast<std::uint32_t>(distance);
    const sycl::sub_group neighbours = item.get_sub_group();
    if (mask < neighbours.get_max_local_range()[0]) {
      return sycl::permute_group_by_xor(neighbours, value, mask);
    }
    mailboxes[thread()] = value;
    barrier();
    const std::uint32_t received = mailboxes[thread() ^ mask];
    barrier();
    return received;
  }

  sycl::nd_item<1> item;
  std::uint32_t first_index;
  std::uint32_t* mailboxes;
};

template <class Kernel, class Callable>
struct SyclKernel {
  struct Local {
    typename Kernel::Shared shared;
    std::uint32_t mailboxes[Kernel::threads];
  };

  void operator()(sycl::nd_item<1> item) const {
    const WorkGroup group{item, first_group, local[0].mailboxes};
    kernel(group, local[0].shared);
  }

  Callable kernel;
  std::uint32_t first_group;
  sycl::local_accessor<Local> local;
};

template <class Callable>
struct SyclRowsKernel {
  struct Lanes {
    bool all_nearby(bool flag) const { return sycl::all_of_group(neighbours, flag); }
    sycl::sub_group neighbours;
  };

  void operator()(sycl::nd_item<2> item) const {
    kernel(Lanes{item.get_sub_group()}, static_cast<std::uint32_t>(item.get_global_id(0)),
           item.get_global_id(1));
  }

  Callable kernel;
};

/// SYCL cannot free in queue order. But a block that is given back is at once fit for later work on
/// the same queue, so it is kept for that, and freed only after a wait.
class QueueMemory {
 public:
  explicit QueueMemory(const sycl::queue& the_queue)
      : queue(the_queue),
        most_idle_bytes_(queue.get_device().get_info<sycl::info::device::global_mem_size>() / 8) {}

  ~QueueMemory() {
    try {
      release_idle();
    } catch (const sycl::exception&) {  // NOLINT(bugprone-empty-catch): lost with its memory.
    }
  }

  QueueMemory(const QueueMemory&) = delete;
  QueueMemory& operator=(const QueueMemory&) = delete;

  struct Block {
    std::size_t bytes;
    void* address;
  };

  /// The address is null if the device has no room.
  Block take(std::size_t bytes) {
    const std::lock_guard lock(mutex_);
    if (const auto idle = idle_.lower_bound(bytes);
        idle != idle_.end() && idle->first - bytes <= bytes / 4) {
      const Block block{idle->first, idle->second};
      idle_bytes_ -= block.bytes;
      idle_.erase(idle);
      return block;
    }
    void* address = idle_bytes_ <= most_idle_bytes_ ? allocate(bytes) : nullptr;
    if (address == nullptr) {
      release_idle();
      address = allocate(bytes);
    }
    return {bytes, address};
  }

  void give_back(Block block) {
    const std::lock_guard lock(mutex_);
    idle_.emplace(block.bytes, block.address);
    idle_bytes_ += block.bytes;
  }

  sycl::queue queue;

 private:
  void* allocate(std::size_t bytes) const { return sycl::aligned_alloc_device(64, bytes, queue); }

  void release_idle() {
    if (!idle_.empty()) {
      queue.wait();
    }
    for (const auto& [bytes, address] : idle_) {
      sycl::free(address, queue);
    }
    idle_.clear();
    idle_bytes_ = 0;
  }

  std::mutex mutex_;
  std::multimap<std::size_t, void*> idle_;
  std::size_t idle_bytes_ = 0;
  std::size_t most_idle_bytes_;
};

}  // namespace detail

class Sycl : public detail::Gpu<Sycl> {
 public:
  /// One queue for the whole program, on the default device. Throws if there is no device.
  Sycl() : Sycl(standard()) {}

  /// The queue must be in order. Its asynchronous errors go to its own handler: pass `rethrow` as
  /// that, and synchronize() throws them.
  explicit Sycl(const sycl::queue& queue) : memory_(std::make_shared<detail::QueueMemory>(queue)) {
    if (!queue.is_in_order()) {
      throw DeviceError(name() + ": the queue is out of order; make it with " +
                        "sycl::property::queue::in_order");
    }
    if (!queue.get_device().has(sycl::aspect::usm_device_allocations)) {
      throw DeviceError(name() + ": the device lacks sycl::aspect::usm_device_allocations");
    }
    check_arithmetic_once();
  }

  // No move, which would leave a device without a queue.
  Sycl(const Sycl&) = default;
  Sycl& operator=(const Sycl&) = default;
  ~Sycl() = default;

  /// An asynchronous handler for a queue of your own.
  static void rethrow(const sycl::exception_list& errors) {
    if (errors.size() != 0) {
      std::rethrow_exception(*errors.begin());
    }
  }

  sycl::queue queue() const { return memory_->queue; }

  std::string name() const {
    std::ostringstream text;
    text << "Sycl (" << queue().get_device().get_info<sycl::info::device::name>() << ", queue "
         << std::hex << std::hash<sycl::queue>()(queue()) << ')';
    return text.str();
  }

  /// Waits for the queue, and throws if any of its work failed.
  void synchronize() const {
    attempt("work on the queue failed", [&] { queue().wait_and_throw(); });
  }

  friend bool operator==(const Sycl& a, const Sycl& b) {
    return a.memory_->queue == b.memory_->queue;
  }

  // The rest is for the library's own use.

  /// A tensor may be dropped while its kernel runs.
  std::shared_ptr<void> allocate(std::size_t bytes) const {
    detail::QueueMemory::Block block{};
    attempt("allocation failed", [&] { block = memory_->take(std::max<std::size_t>(bytes, 1)); });
    if (block.address == nullptr) {
      const auto total = queue().get_device().get_info<sycl::info::device::global_mem_size>();
      throw MemoryError(name() + ": cannot allocate " + std::to_string(bytes) +
                        " bytes: the device has " + std::to_string(total) + " in all");
    }
    return {block.address, [memory = memory_, block](void*) { memory->give_back(block); }};
  }

  /// Both wait for the copy, so the host's memory is free for other use on return.
  void upload(void* target, const void* source, std::size_t bytes) const {
    attempt("a copy failed", [&] { queue().memcpy(target, source, bytes); });
    synchronize();
  }

  void download(void* target, const void* source, std::size_t bytes) const {
    upload(target, source, bytes);
  }

  template <class Kernel>
  void launch(const Kernel& kernel) const {
    with_argument<largest_argument>(
        kernel, [&](const auto& callable) { submit<Kernel>(callable, kernel.groups()); });
  }

  bool vectorises_threads() const { return is_cpu_; }

  /// One thread an element, in the order of memory. A group is as many whole rows as fit.
  template <class Kernel>
  void launch_by_rows(const Kernel& kernel, std::int64_t rows, std::int64_t columns) const {
    constexpr std::int64_t lanes = 16;
    const std::int64_t parts = detail::divide_up(columns, widest_group_);
    const std::int64_t width = detail::divide_up(columns, parts * lanes) * lanes;
    const std::int64_t height = std::min(rows, widest_group_ / width);
    const auto range = [](std::int64_t down, std::int64_t across) {
      return sycl::range<2>(static_cast<std::size_t>(down), static_cast<std::size_t>(across));
    };
    const sycl::nd_range<2> grid(range(detail::divide_up(rows, height) * height, parts * width),
                                 range(height, width));
    with_argument<largest_argument>(kernel, [&]<class Callable>(const Callable& callable) {
      attempt("a kernel could not be launched",
              [&] { queue().parallel_for(grid, detail::SyclRowsKernel<Callable>{callable}); });
    });
  }

 private:
  /// Every device takes 1024 bytes of arguments, of which the launch needs a few for itself.
  static constexpr std::size_t largest_argument = 960;

  static const Sycl& standard() {
    static const Sycl device([] {
      try {
        return sycl::queue(sycl::default_selector_v, rethrow, sycl::property::queue::in_order());
      } catch (const sycl::exception& error) {
        throw DeviceError(std::string("Sycl: no device is available: ") + error.what());
      }
    }());
    return device;
  }

  void check_arithmetic_once() const {
    static std::mutex mutex;
    static std::unordered_set<sycl::device> passed;
    const std::lock_guard lock(mutex);
    if (!passed.contains(queue().get_device())) {
      detail::check_arithmetic(*this,
                               "with icpx, compile and link with -fp-model=precise "
                               "-foffload-fp32-prec-div -foffload-fp32-prec-sqrt");
      passed.insert(queue().get_device());
    }
  }

  template <class Action>
  void attempt(const char* failure, Action action) const {
    try {
      action();
    } catch (const sycl::exception& error) {
      std::string message = name() + ": " + failure + ": " + error.what();
      if (error.code() == sycl::errc::memory_allocation) {
        throw MemoryError(message);
      }
      if (error.code() == sycl::errc::kernel_not_supported &&
          !queue().get_device().has(sycl::aspect::fp64)) {
        message += " (it has no double, which pow and the gamma and Bessel families use for float)";
      }
      throw DeviceError(message);
    }
  }

  template <class Kernel, class Callable>
  void submit(const Callable& kernel, std::int64_t groups) const {
    if (groups > detail::largest<std::int32_t>) {
      throw DeviceError(name() + ": " + std::to_string(groups) + " groups are too many to launch");
    }
    // icpx by default refuses a launch whose size does not fit in an int.
    constexpr std::int64_t most = detail::largest<std::int32_t> / Kernel::threads;
    constexpr std::size_t threads = Kernel::threads;
    for (std::int64_t first = 0; first < groups; first += most) {
      const auto count = static_cast<std::size_t>(std::min(most, groups - first));
      attempt("a kernel could not be launched", [&] {
        queue().submit([&](sycl::handler& handler) {
          handler.parallel_for(sycl::nd_range<1>(count * threads, threads),
                               detail::SyclKernel<Kernel, Callable>{
                                   kernel, static_cast<std::uint32_t>(first), {1, handler}});
        });
      });
    }
  }

  std::shared_ptr<detail::QueueMemory> memory_;
  bool is_cpu_ = queue().get_device().is_cpu();
  std::int64_t widest_group_ = static_cast<std::int64_t>(
      queue().get_device().get_info<sycl::info::device::max_work_group_size>());
};

}  // namespace lockstep
