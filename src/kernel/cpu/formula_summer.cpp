#include "kernel/cpu/formula_summer.hpp"

#include <algorithm>
#include <cstring>
#include <numeric>

#include "kernel/cpu/bits.hpp"
#include "kernel/cpu/leaves.hpp"
#include "lockstep/kernel/cpu/summing_loop.hpp"

namespace lockstep::detail {
namespace {

/// In elements: lines that have one pitch, and repay a call.
constexpr std::int64_t least_run = 1024;
/// The most rows in a line of several loops, such as the window of a convolution.
constexpr std::int64_t most_listed_rows = 1024;

/// The tree at the end of a line or a row takes as long as three others.
bool has_mostly_whole_trees(Block whole) {
  const std::int64_t lanes = lanes_of(4);
  return whole.inner == 1
             ? whole.length >= 6 * lanes
             : whole.length > 1 && (whole.inner % lanes == 0 || whole.inner >= 3 * lanes);
}

/// Writes `most_lanes` copies of each of some elements.
void spread_each(void* copies, const std::byte* first, std::int64_t pitch, std::int64_t count,
                 int element_size) {
  with_bits_type(element_size, [&]<class T>(T value) {
    for (std::int64_t at = 0; at < count; ++at) {
      std::memcpy(&value, first + at * pitch, sizeof(T));
      std::fill_n(static_cast<T*>(copies) + at * most_lanes, most_lanes, value);
    }
  });
}

}  // namespace

std::unique_ptr<FormulaSummer> FormulaSummer::of(const Producer& producer, const Plan& plan,
                                                 Block whole) {
  const bool is_along = whole.inner == 1;
  if (producer.sum == nullptr || !has_mostly_whole_trees(whole)) {
    return nullptr;
  }
  FormulaSummer summer(producer, is_along);
  summer.sources_.reserve(plan.sources.size());
  for (const Access& source : plan.sources) {
    const auto layout = LineLayout::of(source, plan.loops, whole);
    if (!layout || (is_along && layout->pitch != 0 && layout->pitch != 1) ||
        (!layout->has_one_pitch && (is_along || whole.length > most_listed_rows)) ||
        (layout->outer_run != whole.outer &&
         layout->outer_run * whole.length * whole.inner < least_run)) {
      return nullptr;
    }
    std::vector<std::int64_t> steps;
    for (std::int64_t row = 0; !layout->has_one_pitch && row < whole.length; ++row) {
      steps.push_back(layout->at((row + 1) % whole.length * whole.inner) -
                      layout->at(row * whole.inner));
    }
    const bool repeats = is_along ? layout->pitch == 0 : !layout->has_dense_rows;
    const bool slides = !repeats && layout->pitch != 0 && std::abs(layout->pitch) < whole.inner;
    summer.sources_.push_back({*layout, source.element_size,
                               slides ? row_ahead : layout->distance_ahead(whole), repeats,
                               std::move(steps)});
  }
  return std::make_unique<FormulaSummer>(std::move(summer));
}

void FormulaSummer::shorten(void* results, std::int64_t position, std::int64_t start, Block block,
                            bool is_strip) const {
  const std::int64_t lanes = lanes_of(4);
  Summing job{};
  for (Summing::Source* next = job.sources; const Source& source : sources_) {
    const std::int64_t packet = source.repeats ? 0 : lanes * source.element_size;
    const std::int64_t pitch = source.layout.pitch * source.element_size;
    const std::int64_t outer_pitch = source.layout.outer_pitch * source.element_size;
    *next = {.first = source.layout.at(position),
             .steps = {},
             .tree_pitch = is_along_ ? zipped_rows * packet : packet,
             .line_pitch = is_along_ ? outer_pitch : zipped_rows * pitch,
             .sheet_pitch = outer_pitch,
             .ahead = is_strip ? row_ahead : source.ahead,
             .repeats = source.repeats};
    std::ranges::fill(next++->steps, is_along_ ? packet : pitch);
  }
  job.is_along = is_along_;
  is_along_ ? shorten_along(results, job, block) : shorten_across(results, job, start, block);
}

void FormulaSummer::shorten_along(void* results, Summing& job, Block block) const {
  const auto lanes = static_cast<int>(lanes_of(4));
  const auto rest = static_cast<int>(block.length % (zipped_rows * lanes));
  job.sheets = 1;
  job.whole_trees = block.length / (zipped_rows * lanes);
  job.leaves = rest / lanes;
  job.end_lanes = rest % lanes;
  job.line_results = shortened(block).length;
  // A source that repeats is read from a packet of copies for each line, which spares a branch.
  constexpr std::int64_t batch = 16;
  alignas(cache_line) std::byte copies[Summing::most_sources][batch * most_lanes * 8];
  const std::int64_t step = std::ranges::any_of(sources_, &Source::repeats) ? batch : block.outer;
  const Summing whole = job;
  for (std::int64_t line = 0; line < block.outer; line += step) {
    job.lines = std::min(step, block.outer - line);
    for (std::size_t at = 0; at < sources_.size(); ++at) {
      const std::int64_t pitch = whole.sources[at].line_pitch;
      Summing::Source& source = job.sources[at];
      source.first = whole.sources[at].first + line * pitch;
      if (const int size = sources_[at].element_size; source.repeats) {
        source.line_pitch = most_lanes * size;
        spread_each(copies[at], std::exchange(source.first, copies[at]), pitch, job.lines, size);
      }
    }
    producer_->sum(
        producer_->formula,
        static_cast<std::byte*>(results) + line * job.line_results * producer_->result_size, &job);
  }
}

void FormulaSummer::shorten_across(void* results, Summing& job, std::int64_t start,
                                   Block block) const {
  const auto lanes = static_cast<int>(lanes_of(4));
  job.sheets = block.outer;
  job.sheet_results = shortened(block).length * block.inner;
  job.line_results = block.inner;
  job.whole_trees = block.inner / lanes;
  job.end_lanes = static_cast<int>(block.inner % lanes);
  for (std::int64_t row = 0; row < block.length; row += job.lines * job.leaves) {
    job.leaves = lanes_for(block.length - row, zipped_rows);
    job.lines = sources_[0].steps.empty() ? (block.length - row) / job.leaves : 1;
    for (Summing::Source* next = job.sources; const Source& source : sources_) {
      if (!source.steps.empty()) {
        std::copy_n(source.steps.begin() + start + row, job.leaves, next->steps);
        next->line_pitch = std::accumulate(next->steps, next->steps + job.leaves, std::int64_t{0});
      }
      ++next;
    }
    producer_->sum(
        producer_->formula,
        static_cast<std::byte*>(results) + row / zipped_rows * block.inner * producer_->result_size,
        &job);
    for (Summing::Source& source : job.sources) {
      source.first += job.lines * source.line_pitch;
    }
  }
}

}  // namespace lockstep::detail
