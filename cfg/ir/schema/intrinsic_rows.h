// What the files that hold rows of the table of intrinsics share.

#ifndef CFG_IR_SCHEMA_INTRINSIC_ROWS_H_
#define CFG_IR_SCHEMA_INTRINSIC_ROWS_H_

#include <algorithm>
#include <array>
#include <cstddef>
#include <string_view>
#include <tuple>

#include "cfg/ir/schema/intrinsics.h"

namespace cfgkit::intrinsic_rows {

// False for most of a program's own functions, which spares them the search.
bool MayBeRuntimeCall(std::string_view name);

// A row's name without its `*`.
constexpr std::string_view StemOf(const IntrinsicInfo& row) {
  return row.name.substr(0, row.name.size() - (row.name.back() == '*' ? 1 : 0));
}

// Lets a file list its rows by subject.
template <size_t kSize>
constexpr std::array<IntrinsicInfo, kSize> SortedByName(const IntrinsicInfo (&rows)[kSize]) {
  std::array<IntrinsicInfo, kSize> sorted = std::to_array(rows);
  std::ranges::sort(sorted, {}, StemOf);
  return sorted;
}

// Joins sorted parts. Sorting the whole at once would take more steps than compilers allow.
template <size_t kSize, typename... Rest>
constexpr auto Merged(const std::array<IntrinsicInfo, kSize>& first, const Rest&... rest) {
  if constexpr (sizeof...(rest) == 0) {
    return first;
  } else {
    std::array<IntrinsicInfo, (kSize + ... + std::tuple_size_v<Rest>)> all;
    std::ranges::merge(first, Merged(rest...), all.begin(), {}, StemOf, StemOf);
    return all;
  }
}

// A function of its operands alone.
constexpr IntrinsicInfo Pure(std::string_view name, std::string_view signature = {},
                             LlvmVersion first = kOldestLlvm) {
  return {.name = name,
          .signature = signature,
          .effects = Effects::kNone,
          .convergence = Convergence::kIndependent,
          .lanes = LaneBehavior::kFollowsOperands,
          .first = first};
}

// Sorts the rows of one kind of GPU.
template <size_t kSize>
constexpr std::array<IntrinsicInfo, kSize> RowsOf(GpuTarget gpu,
                                                  const IntrinsicInfo (&rows)[kSize]) {
  std::array<IntrinsicInfo, kSize> sorted = SortedByName(rows);
  for (IntrinsicInfo& row : sorted) row.gpu = gpu;
  return sorted;
}

// All the names of a platform that have no row of their own.
constexpr IntrinsicInfo Family(std::string_view name, Intrinsic id = Intrinsic::kOther) {
  return {.name = name, .id = id, .convergence = Convergence::kPresumed};
}

// Each lane runs it alone.
constexpr IntrinsicInfo PerLane(std::string_view name,
                                LaneBehavior lanes = LaneBehavior::kDivergent,
                                Intrinsic id = Intrinsic::kOther) {
  return {.name = name, .id = id, .convergence = Convergence::kIndependent, .lanes = lanes};
}

// Lanes that run it together read the same from the same place.
constexpr IntrinsicInfo Lookup(std::string_view name) {
  return PerLane(name, LaneBehavior::kFollowsOperands);
}

// The lanes that run it together take part in it.
constexpr IntrinsicInfo CrossLane(std::string_view name,
                                  LaneBehavior lanes = LaneBehavior::kDivergent,
                                  Intrinsic id = Intrinsic::kOther) {
  return {.name = name, .id = id, .convergence = Convergence::kConvergent, .lanes = lanes};
}

// So too, and they all get one result.
constexpr IntrinsicInfo WaveWide(std::string_view name) {
  return CrossLane(name, LaneBehavior::kUniform);
}

}  // namespace cfgkit::intrinsic_rows

#endif  // CFG_IR_SCHEMA_INTRINSIC_ROWS_H_
