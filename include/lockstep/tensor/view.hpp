// A strided window on memory, which it keeps alive if a tensor owns it.
#pragma once

#include "lockstep/device/cpu.hpp"
#include "lockstep/tensor/assign.hpp"

namespace lockstep {

template <class T, int Rank, class Device>
class Tensor;

/// Copying a view shares the memory; assigning to one writes through it. T may be const.
template <class T, int Rank, class Device = Cpu>
class View {
  static_assert(Storable<std::remove_const_t<T>>,
                "a tensor holds bool, 8- to 64-bit integers, half, bfloat16, float or double");
  static_assert(Rank >= 0 && Rank <= max_rank, "a tensor has 0 to 8 axes");
  static constexpr bool writable = !std::is_const_v<T>;

 public:
  using value_type = std::remove_const_t<T>;
  using device_type = Device;
  static constexpr int rank = Rank;

  View(const View&) = default;
  View(View&&) noexcept = default;
  ~View() = default;

  template <class Mutable>
    requires std::same_as<const Mutable, T> && (!writable)
  View(const View<Mutable, Rank, Device>& other)
      : View(other.data_, other.shape_, other.strides_, other.device_, other.owner_) {}

  std::array<std::int64_t, Rank> shape() const { return detail::by_axis<Rank>(shape_.extents); }
  /// In elements. An axis of extent 1 has stride 0.
  std::array<std::int64_t, Rank> strides() const { return detail::by_axis<Rank>(strides_); }
  std::int64_t size() const { return shape_.size(); }
  T* data() const { return data_; }
  const Device& device() const { return device_; }

  /// A slice; or, with an index for each axis on the CPU, a checked reference to that element.
  template <class... Given>
    requires detail::Subscripts<Rank, Given...>
  decltype(auto) operator()(const Given&... given) const {
    if constexpr (Device::is_host && detail::OneIndexPerAxis<Rank, Given...>) {
      return element(detail::PositionsOf<Given...>{}, given...);
    } else {
      const std::array<detail::Subscript, sizeof...(Given)> subscripts{given...};
      return reindexed<detail::sliced_rank<Rank, Given...>>(detail::slice_map(shape_, subscripts));
    }
  }

  template <detail::AssignableTo<Rank, Device> Source>
    requires writable
  View& operator=(const Source& source) & {
    write(source);
    return *this;
  }

  template <detail::AssignableTo<Rank, Device> Source>
    requires writable
  View& operator=(const Source& source) && {
    write(source);
    return *this;
  }

  // std::swap of two views would corrupt their data. Write v(ls::ellipsis) = w.
  View& operator=(const View&) & = delete;
  template <class U, int OtherRank>
  View& operator=(const View<U, OtherRank, Device>&) & = delete;

  /// A dense copy on another device.
  template <class Other>
  Tensor<value_type, Rank, Other> to(const Other& other) const {
    return copy_to(*this, other);
  }

  // The rest is for the library's own use.

  using formula_type = detail::Load<detail::BitsOrValue<value_type>>;
  static constexpr detail::Indexing reach = {};

  View(T* data, const detail::Shape& shape, const detail::Slots& strides, const Device& device,
       std::shared_ptr<void> owner)
      : data_(data), shape_(shape), strides_(strides), device_(device), owner_(std::move(owner)) {}

  static formula_type formula() { return {}; }
  const detail::Shape& dimensions() const { return shape_; }
  const std::shared_ptr<void>& owner() const { return owner_; }
  View<const T, Rank, Device> read_only() const { return *this; }
  bool is_dense() const { return strides_ == detail::dense_strides(shape_); }

  // These two are for immediate use: they do not keep the memory alive.
  std::array<detail::StridedOperand<Rank>, 1> held_operands() const {
    std::array<detail::StridedOperand<Rank>, 1> held;
    locate(held[0]);
    return held;
  }

  std::array<detail::Operand, 1> operands() const {
    return {{{.data = data_, .element_size = sizeof(T), .address = {0, strides_}}}};
  }

  template <class To>
  void give_operands(To*& next) const {
    locate(*next);
    next++->owner = std::shared_ptr<void>(owner_);  // As in append_operand.
  }

  template <int NewRank, bool Mixes = false>
  View<T, NewRank, Device> reindexed(const detail::AxisMap& map) const {
    const detail::Linear address = map({0, strides_});
    T* const first = map.shape.size() == 0 ? data_ : data_ + address.offset;
    return {first, map.shape, address.slopes, device_, owner_};
  }

 private:
  template <class, int, class>
  friend class View;
  template <class, int, class>
  friend class Tensor;

  template <int... Axis>
  T& element(std::integer_sequence<int, Axis...> /*axes*/, auto... indices) const {
    return data_[(
        0 + ... +
        (detail::checked_index(detail::AnyInteger(indices), Axis, shape_.extents[Rank - 1 - Axis]) *
         strides_[Rank - 1 - Axis]))];
  }

  template <class SomeOperand>
  void locate(SomeOperand& operand) const {
    operand.data = data_;
    operand.element_size = sizeof(T);
    operand.counts = false;
    operand.address.offset = 0;
    for (int slot = 0; slot < Rank; ++slot) {
      operand.address.slopes.data()[slot] = strides_[slot];
    }
  }

  template <class Source>
  void write(const Source& source) const {
    detail::assign(*this, source);
  }

  T* data_;
  detail::Shape shape_;
  detail::Slots strides_;
  Device device_;
  std::shared_ptr<void> owner_;
};

}  // namespace lockstep
