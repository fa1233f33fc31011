// No kernel touches a byte before or after an array: each starts, and then ends, at a page that
// faults. Its results are those of an ordinary copy.
#include <gtest/gtest.h>
#include <sys/mman.h>
#include <unistd.h>

#include "lockstep/tensor.hpp"

namespace {

namespace ls = lockstep;

class GuardedPages {
 public:
  explicit GuardedPages(std::size_t bytes)
      : page_(static_cast<std::size_t>(sysconf(_SC_PAGESIZE))),
        usable_((bytes / page_ + 1) * page_),
        all_(static_cast<char*>(
            mmap(nullptr, usable_ + 2 * page_, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0))) {
    EXPECT_EQ(mprotect(all_ + page_, usable_, PROT_READ | PROT_WRITE), 0);
  }

  GuardedPages(const GuardedPages&) = delete;
  GuardedPages& operator=(const GuardedPages&) = delete;
  ~GuardedPages() { munmap(all_, usable_ + 2 * page_); }

  /// A matrix whose first or last element is beside a guard, with `step` between its elements.
  template <class T>
  ls::View<T, 2> matrix(std::int64_t rows, std::int64_t columns, int step, bool at_end) const {
    T* const first =
        at_end ? reinterpret_cast<T*>(all_ + page_ + usable_) - 1 - (rows * columns - 1) * step
               : reinterpret_cast<T*>(all_ + page_);
    return ls::view(first, {rows, columns}, {columns * step, step});
  }

 private:
  std::size_t page_;
  std::size_t usable_;
  char* all_;
};

/// The checksum of each kind of kernel on `x`, which ends up changed.
template <class T>
std::vector<std::uint64_t> run_each_kernel(ls::View<T, 2> x) {
  std::vector<std::uint64_t> sums;
  const auto add = [&](const auto& array) { sums.push_back(ls::checksum(array)); };
  const auto source = ls::eval(x);
  add(source);
  add(x + x(-1));
  add(x + x(ls::whole, ls::range(-1, ls::none)));
  add(ls::pad(x, 2));
  add(ls::pad(x, 2, ls::PadMode::wrap));
  add(ls::reshape(ls::transpose(x), -1));
  add(ls::take(x, ls::arange<int>(-1, 1), 1));
  add(ls::sum(x));
  for (const int axis : {0, 1}) {
    add(ls::sum(x, axis));
    add(ls::max(x, axis));
    add(ls::argmax(x, axis));
    add(ls::cumsum(x, axis));
    if constexpr (ls::Real<T>) {
      add(ls::softmax(x, axis));
      add(ls::sum(-x, axis));
    }
  }
  x += x;
  if constexpr (ls::Real<T>) {
    x(ls::ellipsis) = ls::tanh(x);
  }
  add(x);
  x = 1;
  x(ls::ellipsis) = ls::flip(source);
  add(x);
  return sums;
}

template <class T>
void check_matrix(ls::View<T, 2> guarded) {
  auto ordinary = ls::eval(ls::reshape(ls::arange<T>(guarded.size()), guarded.shape()));
  guarded = ordinary;
  ASSERT_EQ(run_each_kernel<T>(guarded), run_each_kernel<T>(ordinary))
      << testing::PrintToString(guarded.shape()) << testing::PrintToString(guarded.strides());
}

template <class T>
void check_shapes() {
  const GuardedPages pages(sizeof(T) * 4 * 19 * 1031);
  for (const int rows : {1, 2, 3, 19}) {
    for (const int columns : {1, 2, 3, 4, 7, 8, 15, 17, 33, 63, 129, 1031}) {
      for (const int step : {1, 2, 3, 4}) {
        for (const bool at_end : {false, true}) {
          const auto x = pages.matrix<T>(rows, columns, step, at_end);
          check_matrix<T>(x);
          check_matrix<T>(ls::flip(x, 0));
          check_matrix<T>(ls::flip(x, 1));
          check_matrix<T>(ls::transpose(x));
        }
      }
    }
  }
}

TEST(GuardPages, SurroundBytes) { check_shapes<std::uint8_t>(); }
TEST(GuardPages, SurroundShorts) { check_shapes<std::int16_t>(); }
TEST(GuardPages, SurroundFloats) { check_shapes<float>(); }
TEST(GuardPages, SurroundDoubles) { check_shapes<double>(); }

/// Large enough for squares, whose windows are wider than these rows.
TEST(GuardPages, SurroundShortRowsThatAreTransposed) {
  const GuardedPages pages(sizeof(std::int16_t) * 2 * 1031 * 13);
  for (const int columns : {5, 7, 9, 13}) {
    for (const bool at_end : {false, true}) {
      check_matrix<std::uint8_t>(
          ls::transpose(pages.matrix<std::uint8_t>(1031, columns, 1, at_end)));
      check_matrix<std::int16_t>(pages.matrix<std::int16_t>(1031, columns, 2, at_end));
    }
  }
}

/// Rows that are shorter than a register are read whole where later ones cover the excess.
template <class T>
void check_narrow_rows() {
  const GuardedPages pages(sizeof(T) * 3 * 24 * 9);
  for (const int length : {2, 8, 9, 24}) {
    for (const int inner : {3, 5, 9}) {
      for (const int outer : {2, 3}) {
        const auto rows = pages.matrix<T>(outer * length, inner, 1, true);
        ls::View<T, 2>{rows} = ls::reshape(ls::arange<T>(rows.size()), rows.shape());
        const auto dense = ls::view(rows.data(), {outer, length, inner});
        const auto mixed = ls::view(rows.data(), {outer, length, inner}, {inner, outer * inner, 1});
        for (const auto& x :
             {dense, mixed, ls::flip(dense, 0), ls::flip(dense, 1), ls::flip(mixed, 0)}) {
          ASSERT_EQ(ls::checksum(ls::sum(x, 1)), ls::checksum(ls::sum(ls::eval(x), 1)));
        }
      }
    }
  }
}

TEST(GuardPages, FollowNarrowRowsOfSeveralLines) {
  check_narrow_rows<std::uint8_t>();
  check_narrow_rows<float>();
}

/// Large enough for threads, and for stores that bypass the cache.
TEST(LargeArray, StaysWithinItsGuardPages) {
  constexpr int side = 2521;
  const GuardedPages pages(sizeof(float) * side * side);
  check_matrix<float>(pages.matrix<float>(side, side, 1, true));
}

}  // namespace
