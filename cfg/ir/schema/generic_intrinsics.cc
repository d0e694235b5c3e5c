// The rows of the intrinsics that every target has.

#include <span>

#include "cfg/ir/schema/intrinsic_rows.h"
#include "cfg/ir/schema/intrinsics.h"

namespace cfgkit {
namespace intrinsic_rows::generic {
namespace {

using enum CallTrait;

constexpr IntrinsicInfo Marker(std::string_view name, Intrinsic id, CallTrait traits,
                               Effects effects = Effects::kStays) {
  return {.name = name,
          .id = id,
          .effects = effects,
          .traits = traits,
          .convergence = Convergence::kIndependent};
}

constexpr IntrinsicInfo Token(std::string_view name, Intrinsic id, CallTrait traits = kNone) {
  return {.name = name,
          .signature = "token ()",
          .id = id,
          .effects = Effects::kStays,
          .traits = kConvergenceControl | traits,
          .convergence = Convergence::kConvergent,
          .lanes = LaneBehavior::kFollowsOperands,
          .first = Llvm(17)};
}

constexpr Effects kAccesses = Effects::kReads | Effects::kWrites | Effects::kTraps;

constexpr auto kRows = SortedByName({
    // Debug info, and promises.
    Marker("llvm.dbg", Intrinsic::kOther, kDebug | kKeepsConstants),
    Marker("llvm.dbg.declare", Intrinsic::kDebugDeclare, kDebug | kKeepsConstants),
    Marker("llvm.dbg.value", Intrinsic::kDebugValue, kDebug | kKeepsConstants),
    Marker("llvm.assume", Intrinsic::kAssume, kNone, Effects::kStays | Effects::kTraps),
    Marker("llvm.fake.use", Intrinsic::kFakeUse, kNone),
    Marker("llvm.experimental.noalias.scope.decl", Intrinsic::kScopeDeclaration, kNone),
    {.name = "llvm.expect",
     .id = Intrinsic::kExpect,
     .effects = Effects::kNone,
     .convergence = Convergence::kIndependent,
     .lanes = LaneBehavior::kFollowsOperands},

    // Memory and the frame.
    Marker("llvm.lifetime.start", Intrinsic::kLifetimeStart, kLifetimeMarker | kNamesSlot,
           Effects::kWrites),
    Marker("llvm.lifetime.end", Intrinsic::kLifetimeEnd, kLifetimeMarker | kNamesSlot,
           Effects::kWrites),
    Marker("llvm.memcpy", Intrinsic::kMemCopy, kNone, kAccesses),
    Marker("llvm.memmove", Intrinsic::kMemMove, kNone, kAccesses),
    Marker("llvm.memset", Intrinsic::kMemSet, kNone, Effects::kWrites | Effects::kTraps),
    {.name = "llvm.gcroot", .traits = kKeepsConstants | kNamesSlot | kEntryOnly},
    {.name = "llvm.localescape", .traits = kNamesSlot | kEntryOnly | kNoClone},
    {.name = "llvm.localrecover", .traits = kKeepsConstants},
    {.name = "llvm.stackprotector", .traits = kNamesSlot},

    // The machine.
    PerLane("llvm.read_register", LaneBehavior::kDivergent, Intrinsic::kReadRegister),
    PerLane("llvm.readcyclecounter", LaneBehavior::kDivergent, Intrinsic::kCycleCounter),
    PerLane("llvm.readsteadycounter", LaneBehavior::kDivergent, Intrinsic::kCycleCounter),
    PerLane("llvm.debugtrap"),
    PerLane("llvm.trap"),

    // Control flow.
    {.name = "llvm.eh.recoverfp", .traits = kKeepsConstants},
    {.name = "llvm.eh.sjlj.setjmp", .traits = kReturnsTwice},
    {.name = "llvm.eh.typeid.for", .traits = kKeepsConstants},
    {.name = "llvm.experimental.deoptimize", .id = Intrinsic::kDeoptimize, .traits = kFixesExit},
    {.name = "llvm.instrprof", .traits = kKeepsConstants},
    // LLVM marks these as `noduplicate` only when it starts to lower them.
    {.name = "llvm.coro.end", .traits = kNoClone},
    {.name = "llvm.coro.suspend", .traits = kSuspends | kNoClone},
    {.name = "llvm.coro.id", .traits = kKeepsConstants | kNamesSlot},

    Token("llvm.experimental.convergence.anchor", Intrinsic::kConvergenceAnchor),
    Token("llvm.experimental.convergence.entry", Intrinsic::kConvergenceEntry, kEntryOnly),
    Token("llvm.experimental.convergence.loop", Intrinsic::kConvergenceLoop),

    // Arithmetic.
    Pure("llvm.abs"),
    Pure("llvm.acos"),
    Pure("llvm.asin"),
    Pure("llvm.atan"),
    Pure("llvm.atan2"),
    Pure("llvm.bitreverse"),
    Pure("llvm.bswap"),
    Pure("llvm.canonicalize"),
    Pure("llvm.ceil"),
    Pure("llvm.convert"),
    Pure("llvm.copysign"),
    Pure("llvm.cos"),
    Pure("llvm.cosh"),
    Pure("llvm.ctlz"),
    Pure("llvm.ctpop"),
    Pure("llvm.cttz"),
    Pure("llvm.exp"),
    Pure("llvm.exp10"),
    Pure("llvm.exp2"),
    Pure("llvm.fabs"),
    Pure("llvm.floor"),
    Pure("llvm.fma"),
    Pure("llvm.fmuladd"),
    Pure("llvm.fptosi.sat"),
    Pure("llvm.fptoui.sat"),
    Pure("llvm.frexp"),
    Pure("llvm.fshl"),
    Pure("llvm.fshr"),
    Pure("llvm.is.constant"),
    Pure("llvm.is.fpclass"),
    Pure("llvm.launder.invariant.group"),
    Pure("llvm.ldexp"),
    Pure("llvm.llrint"),
    Pure("llvm.llround"),
    Pure("llvm.log"),
    Pure("llvm.log10"),
    Pure("llvm.log2"),
    Pure("llvm.lrint"),
    Pure("llvm.lround"),
    Pure("llvm.maximum"),
    Pure("llvm.maximumnum"),
    Pure("llvm.maxnum"),
    Pure("llvm.minimum"),
    Pure("llvm.minimumnum"),
    Pure("llvm.minnum"),
    Pure("llvm.modf"),
    Pure("llvm.nearbyint"),
    Pure("llvm.objectsize"),
    Pure("llvm.pow"),
    Pure("llvm.powi"),
    Pure("llvm.ptrmask"),
    Pure("llvm.rint"),
    Pure("llvm.round"),
    Pure("llvm.roundeven"),
    Pure("llvm.sadd"),
    Pure("llvm.scmp"),
    Pure("llvm.sin"),
    Pure("llvm.sincos"),
    Pure("llvm.sinh"),
    Pure("llvm.smax"),
    Pure("llvm.smin"),
    Pure("llvm.smul"),
    Pure("llvm.sqrt"),
    Pure("llvm.sshl"),
    Pure("llvm.ssub"),
    Pure("llvm.strip.invariant.group"),
    Pure("llvm.tan"),
    Pure("llvm.tanh"),
    Pure("llvm.trunc"),
    Pure("llvm.uadd"),
    Pure("llvm.ucmp"),
    Pure("llvm.umax"),
    Pure("llvm.umin"),
    Pure("llvm.umul"),
    Pure("llvm.ushl"),
    Pure("llvm.usub"),
    Pure("llvm.vector.reduce"),
});

}  // namespace
}  // namespace intrinsic_rows::generic

std::span<const IntrinsicInfo> internal::GenericIntrinsics() {
  return intrinsic_rows::generic::kRows;
}

}  // namespace cfgkit
