#include "kernel/cpu/formula_summer.hpp"

#include "kernel/cpu/leaves.hpp"
#include "lockstep/kernel/cpu/summing_loop.hpp"

namespace lockstep::detail {
namespace {

/// In elements: lines that have one pitch, and repay a call.
constexpr std::int64_t least_run = 1024;

/// The tree at the end of a line or a row takes as long as three others.
bool has_mostly_whole_trees(Block whole) {
  const std::int64_t lanes = lanes_of(4);
  return whole.inner == 1 ? whole.length >= 6 * lanes
                          : whole.length >= zipped_rows &&
                                (whole.inner % lanes == 0 || whole.inner >= 3 * lanes);
}

}  // namespace

std::optional<FormulaSummer> FormulaSummer::of(const Producer& producer, const Plan& plan,
                                               Block whole) {
  const bool is_along = whole.inner == 1;
  if (producer.sum == nullptr || !has_mostly_whole_trees(whole)) {
    return std::nullopt;
  }
  FormulaSummer summer(producer, is_along);
  summer.sources_.reserve(plan.sources.size());
  for (const Access& source : plan.sources) {
    const auto layout = LineLayout::of(source, plan.loops, whole);
    if (!layout || (is_along && layout->pitch != 0 && layout->pitch != 1) ||
        (layout->outer_run != whole.outer &&
         layout->outer_run * whole.length * whole.inner < least_run)) {
      return std::nullopt;
    }
    summer.sources_.push_back({*layout, source.element_size, layout->distance_ahead(whole),
                               is_along ? layout->pitch == 0 : !layout->has_dense_rows});
  }
  return summer;
}

void FormulaSummer::shorten(void* results, std::int64_t position, Block block,
                            bool is_strip) const {
  const std::int64_t lanes = lanes_of(4);
  Summing job{};
  for (Summing::Source* next = job.sources; const Source& source : sources_) {
    const std::int64_t packet = source.repeats ? 0 : lanes * source.element_size;
    const std::int64_t pitch = source.layout.pitch * source.element_size;
    const std::int64_t outer_pitch = source.layout.outer_pitch * source.element_size;
    *next++ = {.first = source.layout.at(position),
               .leaf_pitch = is_along_ ? packet : pitch,
               .tree_pitch = is_along_ ? zipped_rows * packet : packet,
               .line_pitch = is_along_ ? outer_pitch : zipped_rows * pitch,
               .sheet_pitch = outer_pitch,
               .ahead = is_strip ? row_ahead : source.ahead,
               .repeats = source.repeats};
  }
  job.is_along = is_along_;
  is_along_ ? shorten_along(results, job, block) : shorten_across(results, job, block);
}

void FormulaSummer::shorten_along(void* results, Summing& job, Block block) const {
  const auto lanes = static_cast<int>(lanes_of(4));
  const auto rest = static_cast<int>(block.length % (zipped_rows * lanes));
  job.sheets = 1;
  job.lines = block.outer;
  job.whole_trees = block.length / (zipped_rows * lanes);
  job.end_leaves = static_cast<int>(divide_up(rest, lanes));
  job.end_lanes = lanes;
  job.last_lanes = rest - (job.end_leaves - 1) * lanes;
  job.end_results = static_cast<int>(divide_up(rest, zipped_rows));
  job.line_results = shortened(block).length;
  producer_->sum(producer_->formula, results, &job);
}

void FormulaSummer::shorten_across(void* results, Summing& job, Block block) const {
  const auto lanes = static_cast<int>(lanes_of(4));
  const std::int64_t packets = block.inner / lanes;
  const auto rest = static_cast<int>(block.inner % lanes);
  const auto run = [&](std::int64_t lines, int leaves, int count) {
    job.lines = lines;
    job.end_leaves = count == 0 ? 0 : leaves;
    job.end_lanes = job.last_lanes = job.end_results = count;
    if (lines != 0) {
      producer_->sum(producer_->formula, results, &job);
    }
    results = static_cast<std::byte*>(results) + lines * job.line_results * producer_->result_size;
    for (Summing::Source& source : job.sources) {
      source.first += lines * source.line_pitch;
    }
  };
  job.sheets = block.outer;
  job.sheet_results = shortened(block).length * block.inner;
  job.whole_trees = packets;
  job.line_results = block.inner;
  run(block.length / zipped_rows, zipped_rows, rest);
  // Each tree of the last few rows is the end of a line of its own.
  if (const auto rows = static_cast<int>(block.length % zipped_rows); rows != 0) {
    for (Summing::Source& source : job.sources) {
      source.line_pitch = source.tree_pitch;
    }
    job.whole_trees = 0;
    job.line_results = lanes;
    run(packets, rows, lanes);
    run(rest == 0 ? 0 : 1, rows, rest);
  }
}

}  // namespace lockstep::detail
