#include "cfg/ir/schema/intrinsics.h"

#include <algorithm>
#include <span>
#include <string_view>

#include "cfg/ir/schema/intrinsic_rows.h"
#include "cfg/support/check.h"

namespace cfgkit {
namespace {

using intrinsic_rows::StemOf;

// The last row that sorts before a name is either its longest prefix, or shares more with the name
// than any prefix does. So each miss shortens the search to what the two have in common.
const IntrinsicInfo* FindLongestMatch(std::span<const IntrinsicInfo> rows, std::string_view name) {
  for (std::string_view key = name; !key.empty();) {
    rows = rows.first(std::ranges::upper_bound(rows, key, {}, StemOf) - rows.begin());
    if (rows.empty()) break;
    const IntrinsicInfo& row = rows.back();
    const std::string_view stem = StemOf(row);
    const size_t shared = std::ranges::mismatch(stem, key).in1 - stem.begin();
    const bool ends_well =
        stem.size() != row.name.size() || shared == name.size() || name[shared] == '.';
    if (shared == stem.size() && ends_well) return &row;
    key = key.substr(0, shared);
    rows = rows.first(rows.size() - 1);
  }
  return nullptr;
}

}  // namespace

const IntrinsicInfo& FindIntrinsic(std::string_view name) {
  const IntrinsicInfo* row = nullptr;
  if (IsIntrinsicName(name)) {
    row = FindLongestMatch(internal::GenericIntrinsics(), name);
    if (row == nullptr) row = FindLongestMatch(internal::TargetIntrinsics(), name);
  } else if (intrinsic_rows::MayBeRuntimeCall(name)) {
    row = FindLongestMatch(internal::RuntimeCalls(), name);
  }
  return row != nullptr ? *row : kUnknownCallee;
}

const IntrinsicInfo& InfoOf(Intrinsic id) {
  CFGKIT_CHECK(id != Intrinsic::kOther, "Intrinsic::kOther stands for many rows");
  for (const auto part :
       {internal::GenericIntrinsics, internal::TargetIntrinsics, internal::RuntimeCalls}) {
    const std::span<const IntrinsicInfo> rows = part();
    const auto found = std::ranges::find(rows, id, &IntrinsicInfo::id);
    if (found != rows.end()) return *found;
  }
  return kUnknownCallee;
}

}  // namespace cfgkit
