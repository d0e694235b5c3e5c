// What the files that hold rows of the table of intrinsics share.

#ifndef CFG_IR_SCHEMA_INTRINSIC_ROWS_H_
#define CFG_IR_SCHEMA_INTRINSIC_ROWS_H_

#include <algorithm>
#include <array>
#include <cstddef>
#include <string_view>

#include "cfg/ir/schema/intrinsics.h"

namespace cfgkit::intrinsic_rows {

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

}  // namespace cfgkit::intrinsic_rows

#endif  // CFG_IR_SCHEMA_INTRINSIC_ROWS_H_
