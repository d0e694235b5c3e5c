// The schema of intrinsics and of the runtime functions that the library knows by name. A column
// that a row leaves out has the cautious value, as has every column of a function without a row.

#ifndef CFG_IR_SCHEMA_INTRINSICS_H_
#define CFG_IR_SCHEMA_INTRINSICS_H_

#include <cstdint>
#include <span>
#include <string_view>

#include "cfg/ir/dialect.h"
#include "cfg/ir/schema/effects.h"
#include "cfg/ir/schema/gpu_target.h"
#include "cfg/ir/schema/lane_behavior.h"

namespace cfgkit {

// The rows that code asks for one by one.
enum class Intrinsic : uint8_t {
  kOther,
  kAssume,
  kConvergenceAnchor,
  kConvergenceEntry,
  kConvergenceLoop,
  kDebugDeclare,
  kDebugValue,
  kDeoptimize,
  kExpect,
  kFakeUse,
  kLifetimeEnd,
  kLifetimeStart,
  kLoadRelative,
  kMemCopy,
  kMemMove,
  kMemSet,
  kPseudoProbe,
  kScopeDeclaration,
  kAmdgcnUnreachable,
  kAmdgcnSaveMask,  // Its second result is the execution mask.
  kCycleCounter,
  kDxilOperation,  // Its first argument says which: see dxil_operations.h.
  kKernelArguments,
  kReadRegister,
  kThreadIndexX,  // Within the work group.
  kThreadIndexY,
  kThreadIndexZ,
  // The OpenMP device runtime: see cfg/analysis/openmp/abi.h.
  kOmpBlockSize,
  kOmpDeinit,
  kOmpEndWork,
  kOmpFetchWork,
  kOmpInit,
  kOmpOtherParallel,  // It starts a region, but we do not know which argument names that.
  kOmpParallel,
  kOmpSpmdBarrier,
  kOmpWarpSize,
  kOmpWorkerBarrier,
};

// A set of demands that a call makes on passes.
enum class CallTrait : uint16_t {
  kNone = 0,
  kDebug = 1 << 0,               // It only describes the program.
  kLifetimeMarker = 1 << 1,      // It begins or ends the life of a stack slot.
  kConvergenceControl = 1 << 2,  // It yields a convergence token.
  kReturnsTwice = 1 << 3,        // As `setjmp` does.
  kSuspends = 1 << 4,            // A coroutine.
  kNoClone = 1 << 5,
  kKeepsConstants = 1 << 6,  // Its constant arguments may not become instructions.
  kNamesSlot = 1 << 7,       // A stack slot among its arguments may not come through a phi.
  kFixesExit = 1 << 8,       // The `ret` or `unreachable` that follows it must stay there.
  kEntryOnly = 1 << 9,       // It must stay in the entry block.
  kRepeatable = 1 << 10,     // It makes a resource handle, and the same one each time.
  kOpenMpRuntime = 1 << 11,  // It starts no parallel region but through its arguments.
  kTestsType = 1 << 12,      // The linker answers it, so an LTO summary lists it.
  kLoadsFromVtable = 1 << 13,
};

constexpr CallTrait operator|(CallTrait left, CallTrait right) {
  return static_cast<CallTrait>(static_cast<uint16_t>(left) | static_cast<uint16_t>(right));
}

enum class Convergence : uint8_t {
  kUnstated,  // Attributes and the target decide: see IsConvergent.
  kConvergent,
  kPresumed,     // On a GPU it is convergent, unless its attributes vouch that it is not.
  kIndependent,  // Other lanes make no difference to it.
};

struct IntrinsicInfo {
  constexpr bool Has(CallTrait any) const {
    return (static_cast<uint16_t>(traits) & static_cast<uint16_t>(any)) != 0;
  }

  // It also stands for the names that continue it after a dot, such as its overloads. If it ends
  // in `*`, it stands for all that begin with the rest.
  std::string_view name = {};
  std::string_view signature = {};  // Empty if it is not stated.
  Intrinsic id = Intrinsic::kOther;
  // On memory that the caller can name. Attributes may promise less.
  Effects effects = Effects::kAny;
  CallTrait traits = CallTrait::kNone;
  Convergence convergence = Convergence::kUnstated;
  LaneBehavior lanes = LaneBehavior::kDivergent;
  GpuTarget gpu = GpuTarget::kNone;  // The only target on which `lanes` holds, if there is one.
  // How many of its last arguments may be functions that it calls, now or later.
  uint8_t callbacks = UINT8_MAX;
  LlvmVersion first = kOldestLlvm;
  LlvmVersion last = kCurrent;
};

inline constexpr IntrinsicInfo kUnknownCallee;

// The row with the longest name that stands for `name`; else kUnknownCallee. A module looks each
// function up once: see Global::intrinsic and IrView::IntrinsicOf.
const IntrinsicInfo& FindIntrinsic(std::string_view name);

// The row that has this id, which is not kOther.
const IntrinsicInfo& InfoOf(Intrinsic id);

// Whether the name is in the space that LLVM keeps for itself. It need not have a row.
constexpr bool IsIntrinsicName(std::string_view name) { return name.starts_with("llvm."); }

namespace internal {
// The parts of the table, each in order of name.
std::span<const IntrinsicInfo> GenericIntrinsics();  // Those of every target.
std::span<const IntrinsicInfo> TargetIntrinsics();
std::span<const IntrinsicInfo> RuntimeCalls();  // All whose names do not begin with `llvm.`.
}  // namespace internal

}  // namespace cfgkit

#endif  // CFG_IR_SCHEMA_INTRINSICS_H_
