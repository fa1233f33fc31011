// An array that owns its elements, dense and row-major.
#pragma once

#include "lockstep/tensor/view.hpp"

namespace lockstep {
namespace detail {

[[noreturn]] void throw_moved_from();

template <class Source, int Rank, class Device>
concept SameRankAndDevice =
    Array<Source> && rank_of<Source> == Rank && std::same_as<DeviceOf<Source>, Device>;

}  // namespace detail

/// A value: copies are deep. Assigning an equal shape writes in place; another shape, or a move,
/// replaces the storage, and older views keep the old one.
template <class T, int Rank, class Device = Cpu>
class Tensor {
  static_assert(!std::is_const_v<T>, "write const Tensor<T, Rank>, or View<const T, Rank>");

 public:
  using value_type = T;
  using device_type = Device;
  static constexpr int rank = Rank;

  /// Empty; or, at rank 0, zero.
  Tensor() : Tensor(empty_shape(), Device()) {
    if constexpr (Rank == 0) {
      all_.write(false);
    }
  }

  /// Evaluates an expression, or copies a view.
  template <detail::SameRankAndDevice<Rank, Device> Source>
  Tensor(const Source& source) : Tensor(source.dimensions(), source.device()) {
    fill_from(source);
  }

  Tensor(const Tensor& other) : Tensor(other.dimensions(), other.device()) { fill_from(other); }
  Tensor(Tensor&& other) noexcept : all_(std::move(other.all_)) { other.forget(); }
  ~Tensor() = default;

  // NOLINTNEXTLINE(bugprone-unhandled-self-assignment): overlap is handled.
  Tensor& operator=(const Tensor& other) { return this->operator= <Tensor>(other); }

  Tensor& operator=(Tensor&& other) noexcept {
    if (this != &other) {
      std::destroy_at(&all_);
      std::construct_at(&all_, std::move(other.all_));
      other.forget();
    }
    return *this;
  }

  template <detail::SameRankAndDevice<Rank, Device> Source>
  Tensor& operator=(const Source& source) {
    if (all_.data() != nullptr && source.dimensions() == dimensions()) {
      all_.write(source);
    } else {
      // A tensor without elements belongs to no stream yet.
      Tensor fresh(source.dimensions(), all_.data() == nullptr
                                            ? source.device()
                                            : Device::join("assign", device(), source.device()));
      fresh.fill_from(source);
      *this = std::move(fresh);
    }
    return *this;
  }

  /// Fills the tensor.
  template <Storable Number>
  Tensor& operator=(Number number) {
    all().write(number);
    return *this;
  }

  std::array<std::int64_t, Rank> shape() const { return all_.shape(); }
  std::array<std::int64_t, Rank> strides() const { return all_.strides(); }
  std::int64_t size() const { return all_.size(); }
  T* data() { return all_.data(); }
  const T* data() const { return all_.data(); }
  const Device& device() const { return all_.device(); }

  /// A view; or, with an index for each axis on the CPU, a checked reference to that element.
  template <class... Given>
    requires detail::Subscripts<Rank, Given...>
  decltype(auto) operator()(const Given&... given) {
    return all()(given...);
  }

  template <class... Given>
    requires detail::Subscripts<Rank, Given...>
  decltype(auto) operator()(const Given&... given) const {
    if constexpr (std::is_reference_v<decltype(all_(given...))>) {
      return static_cast<const T&>(all()(given...));
    } else {
      return all()(given...).read_only();
    }
  }

  operator View<T, Rank, Device>() { return all(); }
  operator View<const T, Rank, Device>() const { return all(); }

  /// A copy on another device.
  template <class Other>
  Tensor<T, Rank, Other> to(const Other& other) const {
    return all().to(other);
  }

  // The rest is for the library's own use.

  using formula_type = typename View<T, Rank, Device>::formula_type;
  static constexpr detail::Indexing reach = {};

  /// The elements are uninitialised.
  Tensor(const detail::Shape& shape, const Device& device)
      : Tensor(shape, device,
               shape.size() == 0 ? nullptr : device.allocate(byte_count(shape, sizeof(T)))) {}

  static formula_type formula() { return {}; }
  const detail::Shape& dimensions() const { return all_.dimensions(); }
  const std::shared_ptr<void>& owner() const { return all_.owner(); }
  View<const T, Rank, Device> read_only() const { return all(); }
  auto operands() const { return all().operands(); }
  auto held_operands() const { return all().held_operands(); }

  template <class To>
  void give_operands(To*& next) const {
    all().give_operands(next);
  }

  template <int NewRank>
  auto reindexed(const detail::AxisMap& map) {
    return all().template reindexed<NewRank>(map);
  }

  template <int NewRank>
  auto reindexed(const detail::AxisMap& map) const {
    return all().template reindexed<NewRank>(map).read_only();
  }

  template <int NewRank>
  View<T, NewRank, Device> reshaped(detail::Integers extents) {
    return dense_view<NewRank>(extents);
  }

  template <int NewRank>
  View<const T, NewRank, Device> reshaped(detail::Integers extents) const {
    return dense_view<NewRank>(extents);
  }

 private:
  Tensor(const detail::Shape& shape, const Device& device, const std::shared_ptr<void>& storage)
      : all_(static_cast<T*>(storage.get()), shape, dense_strides(shape), device, storage) {}

  static detail::Shape empty_shape() {
    detail::Shape shape{.rank = Rank};
    for (int slot = 0; slot < Rank; ++slot) {
      shape.extents[slot] = 0;
    }
    return shape;
  }

  const View<T, Rank, Device>& all() const {
    if (Rank == 0 && all_.data() == nullptr) {
      detail::throw_moved_from();
    }
    return all_;
  }

  template <int NewRank>
  View<T, NewRank, Device> dense_view(detail::Integers extents) const {
    const detail::Shape shape = resolve_reshape(dimensions(), extents);
    return {all().data(), shape, dense_strides(shape), device(), owner()};
  }

  template <class Source>
  void fill_from(const Source& source) {
    if (size() != 0) {
      detail::write_unshared<T, Rank>(operands()[0], dimensions(), device(), source);
    }
  }

  void forget() {
    all_.data_ = nullptr;
    all_.shape_ = empty_shape();
  }

  View<T, Rank, Device> all_;
};

template <detail::Array Source>
Tensor(const Source&)
    -> Tensor<detail::ElementOf<Source>, detail::rank_of<Source>, detail::DeviceOf<Source>>;

/// Evaluates an expression, in one pass, into a new tensor.
template <detail::Array A>
auto eval(const A& array) {
  return Tensor<detail::ElementOf<A>, detail::rank_of<A>, detail::DeviceOf<A>>(array);
}

namespace detail {

template <class A>
concept Writable = Array<A> && requires(A& array) {
  { array.data() } -> std::same_as<ElementOf<A>*>;
};

/// As in NumPy, an update may narrow its result but not change its kind.
template <class Target, class Result>
concept Updates = rank_of<Result> == rank_of<Target> &&
                  (Real<Computable<ElementOf<Target>>> || !Real<Computable<ElementOf<Result>>>) &&
                  (!std::same_as<ElementOf<Target>, bool> || std::same_as<ElementOf<Result>, bool>);

}  // namespace detail

#define LOCKSTEP_COMPOUND(symbol)                                                            \
  template <detail::Writable Target, class Other>                                            \
    requires detail::Updates<Target,                                                         \
                             decltype(std::declval<Target&>() symbol std::declval<Other>())> \
  Target&& operator symbol## = (Target && target, Other && other) {                          \
    detail::assign(target, target symbol std::forward<Other>(other));                        \
    return std::forward<Target>(target);                                                     \
  }
LOCKSTEP_COMPOUND(+)
LOCKSTEP_COMPOUND(-)
LOCKSTEP_COMPOUND(*)
LOCKSTEP_COMPOUND(/)
LOCKSTEP_COMPOUND(%)
LOCKSTEP_COMPOUND(&)
LOCKSTEP_COMPOUND(|)
LOCKSTEP_COMPOUND(^)
LOCKSTEP_COMPOUND(<<)
LOCKSTEP_COMPOUND(>>)
#undef LOCKSTEP_COMPOUND

}  // namespace lockstep
