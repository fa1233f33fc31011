// Allocating and clearing a board takes longer than a small reduction. So the first few streams of
// a device keep theirs, and each launch takes a new tag.
#pragma once

#include <mutex>

#include "lockstep/kernel/gpu/board.hpp"

namespace lockstep::detail {

class KeptBoards {
 public:
  static constexpr std::int64_t words = 1 << 19;
  static constexpr int most_streams = 8;

  /// `make` returns a new board of that many words. The result is empty if the stream keeps none.
  template <class Make>
  gpu::Board take(std::uint64_t stream, Make make) {
    const std::lock_guard lock(mutex_);
    for (auto& [owner, board] : kept_) {
      if (board.words == nullptr || owner == stream) {
        if (board.words == nullptr || board.tag == largest<std::uint32_t>) {
          board = make();
          owner = stream;
        } else {
          ++board.tag;
        }
        return board;
      }
    }
    return {};
  }

 private:
  std::mutex mutex_;
  std::pair<std::uint64_t, gpu::Board> kept_[most_streams];
};

}  // namespace lockstep::detail
