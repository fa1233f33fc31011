// A random program: statements that each evaluate a chain over one tensor, and leave their result
// in that tensor. After each, all of it must equal its naive twin.
#pragma once

#include "support/chain.hpp"

/// The statements that a test compiles, besides assignments.
enum Statements : unsigned { assignments = 0, updates = 1, sums = 2, extremes = 4, scans = 8 };

template <class T, int Rank>
class Program : public Chain<T, Rank> {
 public:
  using Chain<T, Rank>::any_axis;
  using Chain<T, Rank>::crop;
  using Chain<T, Rank>::extents;
  using Chain<T, Rank>::naive;
  using Chain<T, Rank>::random;

  explicit Program(std::uint64_t seed) : Chain<T, Rank>(seed) { renew(this->any_shape()); }

  /// Starts a chain.
  ls::View<const T, Rank, Device> read() {
    naive = Naive::of(shape_, values_);
    return this->rearrange(std::as_const(tensor_)(ls::ellipsis));
  }

  /// Ends it, with one of the statements. Returns whether that had any elements.
  template <unsigned Allowed, class A>
  bool finish(const A& array) {
    EXPECT_EQ(array.shape(), extents(naive.shape));
    if (size_of(naive.shape) == 0) {
      EXPECT_EQ(ls::Tensor(array).shape(), array.shape());
    }
    const A part = crop(array, this->workable_shape());
    run<Allowed>(part);
    EXPECT_EQ(tensor_.shape(), extents(shape_));
    const std::vector<T> values = ls::to_vector(tensor_);
    const auto [got, wanted] = std::ranges::mismatch(
        values, values_, [](T a, double b) { return static_cast<double>(a) == b; });
    if (got != values.end() && wanted != values_.end()) {
      ADD_FAILURE() << statement_ << ": element " << got - values.begin() << " is " << +*got
                    << ", not " << *wanted << ", from " << ls::explain(part);
    }
    return part.size() > 0;
  }

 private:
  using Target = ls::View<T, Rank, Device>;
  /// Sums of integers are 64-bit, and wrap only as they are stored.
  static constexpr auto accumulate = add_as<std::conditional_t<ls::Real<T>, T, std::int64_t>>;

  template <unsigned Allowed, class A>
  void run(const A& array) {
    const unsigned choice = Allowed & (1U << random.between(0, 4));
    if constexpr ((Allowed & updates) != 0) {
      if (choice == updates) {
        return write_in_place(array, add_as<T>,
                              [](Target target, const A& source) { target += source; });
      }
    }
    if constexpr ((Allowed & sums) != 0) {
      if (choice == sums) {
        return sum(array);
      }
    }
    if constexpr ((Allowed & extremes) != 0) {
      if (choice == extremes && array.size() > 0) {
        return extreme(array);
      }
    }
    if constexpr ((Allowed & scans) != 0) {
      if (choice == scans) {
        const std::size_t axis = any_axis();
        naive.scan(axis, accumulate);
        return replace("cumsum", ls::cumsum(array, axis));
      }
    }
    assign(array);
  }

  template <class A>
  void assign(const A& array) {
    if (random.one_in(3)) {
      return replace("assignment to the tensor", array);
    }
    if (random.one_in(2)) {
      // A tensor that the array does not read, with room for any order of its axes.
      Naive source = std::move(naive);
      Position shape = source.shape;
      std::swap(shape[any_axis()], shape[any_axis()]);
      const std::size_t wider = any_axis();
      shape[wider] = shape[wider] * random.between(1, 2) + random.between(0, 1);
      renew(shape);
      naive = std::move(source);
    }
    write_in_place(
        array, [](double /*old*/, double value) { return value; },
        [](const Target& target, const A& source) { target(ls::ellipsis) = source; });
  }

  /// Writes to a view of the tensor, which the array may overlap in any way.
  template <class A, class Write>
  void write_in_place(const A& array, double (*merge)(double, double), Write write) {
    statement_ = "assignment to a view";
    Naive source = std::move(naive);
    naive = {shape_, [shape = shape_](const Position& at) {
               return static_cast<double>(flat_index(at, shape));
             }};
    const Target view = this->rearrange(tensor_(ls::ellipsis), 2);
    Position shape = naive.shape;
    Position source_shape = source.shape;
    for (std::size_t axis = 0; axis < Rank; ++axis) {
      if (source_shape[axis] != 1) {
        shape[axis] = source_shape[axis] = std::min(shape[axis], source_shape[axis]);
      }
    }
    const Target target = crop(view, shape);
    const std::vector<double> places = std::exchange(naive, std::move(source)).values();
    write(target, crop(array, source_shape));
    naive.broadcast(shape);
    const std::vector<double> written = naive.values();
    for (std::size_t at = 0; at < places.size(); ++at) {
      double& value = values_[static_cast<std::size_t>(places[at])];
      value = merge(value, written[at]);
    }
  }

  /// Over one axis or two.
  template <class A, class OfLine, class Reduce>
  void reduce(const char* name, const A& array, OfLine of_line, Reduce reduce_array) {
    const std::array axes{any_axis(), any_axis()};
    const bool one = axes[0] == axes[1] || random.one_in(2);
    naive.reduce(std::span(axes).first(one ? 1 : 2), of_line);
    replace(name, one ? reduce_array(array, axes[0]) : reduce_array(array, axes));
  }

  template <class A>
  void sum(const A& array) {
    const auto total = [](std::vector<double> line) {
      running_totals(line, accumulate);
      return line.empty() ? 0 : line.back();
    };
    reduce("sum", array, total,
           [](const A& x, auto axes) { return ls::sum(x, axes, ls::keepdims); });
  }

  template <class A>
  void extreme(const A& array) {
    if (random.one_in(2)) {
      reduce(
          "min", array, [](const std::vector<double>& line) { return std::ranges::min(line); },
          [](const A& x, auto axes) { return ls::min(x, axes, ls::keepdims); });
    } else {
      const auto place = [](const std::vector<double>& line) {
        return static_cast<double>(std::ranges::max_element(line) - line.begin());
      };
      reduce("argmax", array, place,
             [](const A& x, auto axes) { return ls::argmax(x, axes, ls::keepdims); });
    }
  }

  template <class A>
  void replace(const char* statement, const A& array) {
    statement_ = statement;
    tensor_ = array;
    naive.apply(held_as<T>);
    shape_ = naive.shape;
    values_ = naive.values();
  }

  void renew(const Position& shape) {
    tensor_ = this->any_tensor(shape);
    shape_ = shape;
    values_ = naive.values();
  }

  ls::Tensor<T, Rank, Device> tensor_;
  Position shape_{};
  std::vector<double> values_;
  const char* statement_ = "";
};
