// The type tests and virtual calls of a function. From these the linker works out what control-flow
// integrity and devirtualization need.

#ifndef BITCODE_LTO_TYPE_TESTS_H_
#define BITCODE_LTO_TYPE_TESTS_H_

#include <compare>
#include <cstdint>
#include <optional>
#include <set>
#include <span>
#include <string_view>
#include <vector>

#include "bitcode/lto/digests.h"
#include "cfg/ir/data_layout.h"
#include "cfg/ir/ir_view.h"

namespace cfgkit::lto {

struct VirtualCall {
  friend auto operator<=>(const VirtualCall&, const VirtualCall&) = default;

  bool is_checked;  // Through `llvm.type.checked.load`, and not an assumed test.
  uint64_t type;
  uint64_t offset;                                 // In the vtable.
  std::optional<std::vector<uint64_t>> arguments;  // After `this`, if all are constant integers.
};

// Types are GUIDs.
struct TypeUses {
  std::set<uint64_t> tests;  // Those whose answer is used, and not just assumed.
  std::set<VirtualCall> calls;
};

// `intrinsic_calls` are the function's calls that have CallTrait::kTestsType.
TypeUses FindTypeUses(const IrView& ir, std::span<const InstId> intrinsic_calls, DataLayout& layout,
                      const LtoDigests& digests);

}  // namespace cfgkit::lto

#endif  // BITCODE_LTO_TYPE_TESTS_H_
