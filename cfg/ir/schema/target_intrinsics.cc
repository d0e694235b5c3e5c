// The rows of the intrinsics that only one target has.

#include <span>

#include "cfg/ir/schema/intrinsic_rows.h"
#include "cfg/ir/schema/intrinsics.h"

namespace cfgkit {
namespace intrinsic_rows::target {
namespace {

using enum CallTrait;

constexpr auto kRows = SortedByName({
    {.name = "llvm.amdgcn.cs.chain", .traits = kFixesExit, .convergence = Convergence::kConvergent},
    {.name = "llvm.amdgcn.call.whole.wave",
     .traits = kKeepsConstants,
     .convergence = Convergence::kConvergent},
    {.name = "llvm.amdgcn.init.whole.wave",
     .traits = kEntryOnly,
     .convergence = Convergence::kConvergent},
    {.name = "llvm.amdgcn.unreachable",
     .id = Intrinsic::kAmdgcnUnreachable,
     .convergence = Convergence::kConvergent},
    {.name = "llvm.dx.resource.handlefrom*", .traits = kRepeatable},
    {.name = "llvm.x86.seh.ehguard", .traits = kNamesSlot},
    {.name = "llvm.x86.seh.ehregnode", .traits = kNamesSlot},
    {.name = "llvm.x86.seh.lsda", .traits = kKeepsConstants},
    {.name = "llvm.x86.seh.recoverfp", .traits = kKeepsConstants},
});

}  // namespace
}  // namespace intrinsic_rows::target

std::span<const IntrinsicInfo> internal::TargetIntrinsics() {
  return intrinsic_rows::target::kRows;
}

}  // namespace cfgkit
