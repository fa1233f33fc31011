// DLPack tensors in and out, without copies. Needs DLPack's own header, version 0.6 or later; the
// versioned tensors need 1.0.
#pragma once

#include <dlpack/dlpack.h>

#include <algorithm>

#include "lockstep/interop/strided.hpp"
#include "lockstep/tensor.hpp"

namespace lockstep {
namespace detail {

template <class T>
constexpr DLDataType dlpack_type() {
  constexpr int truth = 6;  // kDLBool, which headers before 0.8 do not name.
  const int code = std::same_as<T, bool>       ? truth
                   : std::same_as<T, bfloat16> ? int{kDLBfloat}
                   : Real<T> || Half<T>        ? int{kDLFloat}
                   : std::is_signed_v<T>       ? int{kDLInt}
                                               : int{kDLUInt};
  return {static_cast<std::uint8_t>(code), bit_count<T>, 1};
}

inline std::string to_string(DLDataType type) {
  constexpr std::array kinds{"int", "uint", "float", "handle", "bfloat", "complex", "bool"};
  return (type.code < kinds.size() ? kinds[type.code]
                                   : "code " + std::to_string(type.code) + " of width ") +
         std::to_string(type.bits) + (type.lanes == 1 ? "" : "x" + std::to_string(type.lanes));
}

inline DLDevice dlpack_device(const Cpu& /*device*/) { return {kDLCPU, 0}; }

template <class Device>
  requires requires(const Device& device) { device.stream(); }
DLDevice dlpack_device(const Device& device) {
#if defined(__HIP__)
  return {kDLROCM, device.index()};
#else
  return {kDLCUDA, device.index()};
#endif
}

/// Pinned memory is the host's, and managed memory is its GPU's.
inline bool can_reach(DLDevice device, DLDevice memory) {
  const auto kind = memory.device_type;
  if (device.device_type == kDLCPU) {
    return kind == kDLCPU || kind == kDLCUDAHost || kind == kDLROCMHost;
  }
  return (kind == kDLCUDAManaged ? kDLCUDA : kind) == device.device_type &&
         memory.device_id == device.device_id;
}

inline void check_dlpack(const DLTensor& tensor, DLDataType type, int rank, DLDevice device) {
  const DLDataType given = tensor.dtype;
  if (given.code != type.code || given.bits != type.bits || given.lanes != type.lanes) {
    throw ValueError("from_dlpack: the tensor holds " + to_string(given) + ", not " +
                     to_string(type));
  }
  if (tensor.ndim != rank) {
    throw ShapeError("from_dlpack: the tensor has rank " + std::to_string(tensor.ndim) + ", not " +
                     std::to_string(rank));
  }
  if (!can_reach(device, tensor.device)) {
    const auto describe = [](DLDevice place) {
      return "device " + std::to_string(place.device_id) + " of DLPack type " +
             std::to_string(place.device_type);
    };
    throw DeviceError("from_dlpack: the tensor is on " + describe(tensor.device) + ", not on " +
                      describe(device));
  }
}

template <class Managed>
const Managed& not_null(const Managed* managed) {
  if (managed == nullptr) {
    throw ValueError("from_dlpack: the tensor is a null pointer");
  }
  return *managed;
}

template <class T, int Rank, class Device, class Managed>
View<T, Rank, Device> adopt(const View<T, Rank, Device>& borrowed, Managed* managed) {
  const auto release = [](Managed* finished) {
    if (finished->deleter != nullptr) {
      finished->deleter(finished);
    }
  };
  return {borrowed.data(), borrowed.dimensions(), borrowed.operands()[0].address.slopes,
          borrowed.device(), std::shared_ptr<void>(managed, release)};
}

template <class Managed, class A>
Managed* export_dlpack(const A& array) {
  struct Export {
    Managed managed;
    std::array<std::int64_t, rank_of<A>> shape;
    std::array<std::int64_t, rank_of<A>> strides;
    std::shared_ptr<void> owner;
  };
  auto* const exported = new Export{{}, array.shape(), exported_strides(array), array.owner()};
  Managed& managed = exported->managed;
  managed.dl_tensor = {
      .data = array.size() == 0 ? nullptr : const_cast<ElementOf<A>*>(array.data()),
      .device = dlpack_device(array.device()),
      .ndim = rank_of<A>,
      .dtype = dlpack_type<ElementOf<A>>(),
      .shape = exported->shape.data(),
      .strides = exported->strides.data(),
      .byte_offset = 0};
  managed.manager_ctx = exported;
  managed.deleter = [](Managed* self) { delete static_cast<Export*>(self->manager_ctx); };
  return &managed;
}

}  // namespace detail

/// Borrows the memory. Throws unless it has this element type and rank, and is on this device.
template <class T, int Rank, detail::IsDevice Device = Cpu>
View<T, Rank, Device> from_dlpack(const DLTensor& tensor, const Device& device = {}) {
  detail::check_dlpack(tensor, detail::dlpack_type<std::remove_const_t<T>>(), Rank,
                       detail::dlpack_device(device));
  const auto by_axis = [](const std::int64_t* values) {
    std::array<std::int64_t, Rank> copy{};
    std::copy_n(values, Rank, copy.begin());
    return copy;
  };
  auto* const bytes = static_cast<std::byte*>(tensor.data);
  T* const data = reinterpret_cast<T*>(bytes == nullptr ? bytes : bytes + tensor.byte_offset);
  return tensor.strides == nullptr
             ? view(data, by_axis(tensor.shape), device)
             : view(data, by_axis(tensor.shape), by_axis(tensor.strides), device);
}

/// Takes the tensor over: its deleter runs when the last view or expression of it is gone. If a
/// check fails, the caller still owns it.
template <class T, int Rank, detail::IsDevice Device = Cpu>
View<T, Rank, Device> from_dlpack(DLManagedTensor* managed, const Device& device = {}) {
  return detail::adopt(from_dlpack<T, Rank>(detail::not_null(managed).dl_tensor, device), managed);
}

/// Shares a tensor's or a view's memory, and keeps a tensor's alive until the deleter is called.
/// This older struct cannot say that memory is read-only, so the array must be writable.
template <detail::Writable A>
[[nodiscard]] DLManagedTensor* to_dlpack(A&& array) {
  return detail::export_dlpack<DLManagedTensor>(array);
}

#if defined(DLPACK_MAJOR_VERSION)
/// As above. A read-only tensor needs a const T.
template <class T, int Rank, detail::IsDevice Device = Cpu>
View<T, Rank, Device> from_dlpack(DLManagedTensorVersioned* managed, const Device& device = {}) {
  if (detail::not_null(managed).version.major != DLPACK_MAJOR_VERSION) {
    throw ValueError("from_dlpack: the tensor has major version " +
                     std::to_string(managed->version.major) + ", not " +
                     std::to_string(DLPACK_MAJOR_VERSION));
  }
  if (!std::is_const_v<T> && (managed->flags & DLPACK_FLAG_BITMASK_READ_ONLY) != 0) {
    throw ValueError("from_dlpack: the tensor is read-only, so ask for a const element type");
  }
  return detail::adopt(from_dlpack<T, Rank>(managed->dl_tensor, device), managed);
}

template <detail::InMemory A>
[[nodiscard]] DLManagedTensorVersioned* to_dlpack_versioned(A&& array) {
  auto* const managed = detail::export_dlpack<DLManagedTensorVersioned>(array);
  managed->version = {DLPACK_MAJOR_VERSION, DLPACK_MINOR_VERSION};
  managed->flags = detail::Writable<A> ? 0 : DLPACK_FLAG_BITMASK_READ_ONLY;
  return managed;
}
#endif

}  // namespace lockstep
