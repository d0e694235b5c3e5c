#include "cfg/ir/verify/intrinsic_calls.h"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <iterator>

#include "cfg/ir/verify/alias_scopes.h"
#include "cfg/ir/verify/attributes.h"
#include "cfg/ir/verify/bundles.h"
#include "cfg/ir/verify/garbage_collection.h"
#include "cfg/ir/verify/nodes.h"
#include "cfg/ir/verify/preallocation.h"
#include "cfg/ir/verify/vector_intrinsics.h"

namespace cfgkit::verify {
namespace {

uint32_t ScalarBits(const Call& call) {
  return call.ir.types()[call.ir.types().ScalarOf(call.inst.type)].bits;
}

Fault CheckByteSwap(const Call& call) {
  return Require(ScalarBits(call) % 16 == 0, "it swaps an odd number of bytes");
}

Fault CheckThreeWayCompare(const Call& call) {
  return Require(ScalarBits(call) >= 2, "its result has only one bit");
}

Fault CheckSignedScale(const Call& call) {
  return Require(call.Number(2) < ScalarBits(call), "its scale is too large for its type");
}
Fault CheckUnsignedScale(const Call& call) {
  return Require(call.Number(2) <= ScalarBits(call), "its scale is too large for its type");
}

Fault CheckScalarOnly(const Call& call) {
  return Require(!call.result_type().is_vector() && !call.TypeOf(0).is_vector(),
                 "it takes no vectors");
}

Fault CheckElementAtomic(const Call& call) {
  const uint64_t size = call.Number(3);
  if (!std::has_single_bit(size)) return "its element size is no power of two";
  for (uint32_t position : {0, 1}) {
    if (!call.TypeOf(position).is_pointer()) continue;
    const Attribute* align = call.OwnAttribute(ParameterSlot(position), AttributeKind::kAlign);
    if (align == nullptr || align->integer < size)
      return "a pointer is not aligned to its element size";
  }
  return {};
}

Fault CheckPattern(const Call& call) {
  return Require(!call.context.TraitsOf(call.ir.TypeOf(call.arguments[1])).is_unsized,
                 "its pattern has no size");
}

Fault CheckLifetimeMarker(const Call& call) {
  const ValueId slot = call.arguments[0];
  return Require(IsResultOf(call.ir, slot, Opcode::kAlloca) ||
                     (slot.is_constant() && call.ir.constant(slot).kind() == ConstantKind::kPoison),
                 "it marks what is neither an alloca nor poison");
}

Fault CheckInvariantStart(const Call& call) {
  return Require(static_cast<int64_t>(call.Number(0)) >= -1, "its size is negative");
}

Fault CheckStackProtector(const Call& call) {
  return Require(IsResultOf(call.ir, Uncast(call.ir, call.arguments[1]), Opcode::kAlloca),
                 "its slot is not an alloca");
}

Fault CheckVaStart(const Call& call) {
  return Require(call.ir.function_type().variadic || !call.context.Since(21),
                 "the function has no '...'");
}

Fault CheckThreadPointer(const Call& call) {
  const DataLayout* layout = call.context.layout();
  return Require(layout == nullptr || !call.context.Since(21) ||
                     call.result_type().address_space == layout->global_address_space(),
                 "its result is not in the address space of globals");
}

Fault CheckTrampoline(const Call& call) {
  return Require(Call::FunctionIn(call.ir, Uncast(call.ir, call.arguments[1])) != nullptr,
                 "its second argument is not a function");
}

Fault CheckLocalEscape(const Call& call) {
  const IrView& ir = call.ir;
  if (call.block() != kEntryBlock) return "it is not in the entry block";
  for (InstId next : call.followers()) {
    if (IsResultOf(ir, next, call.callee->intrinsic->name))
      return "the function has another such call";
  }
  for (ValueId argument : call.arguments) {
    const ValueId slot = Uncast(ir, argument);
    const bool is_static = IsResultOf(ir, slot, Opcode::kAlloca) &&
                           call.flow.BlockOf(slot.inst()) == kEntryBlock &&
                           IsPlainNumber(ir, AllocaView(ir.body(), slot.inst()).count());
    if (!is_static && !IsZero(ir, argument)) return "an argument is not a static alloca";
  }
  return {};
}

Fault CheckLocalRecover(const Call& call) {
  const Global* function = Call::FunctionIn(call.ir, Uncast(call.ir, call.arguments[0]));
  return Require(function != nullptr && function->has_body,
                 "its first argument is no defined function");
}

Fault CheckDynamicAreaOffset(const Call& call) {
  const DataLayout* layout = call.context.layout();
  return Require(layout == nullptr || !call.context.Since(21) ||
                     call.result_type().bits == layout->PointerBits(layout->alloca_address_space()),
                 "its result is not as wide as a pointer to the stack");
}

Fault CheckPointerMask(const Call& call) {
  const TypeTable& types = call.ir.types();
  const Type& pointer = types[types.ScalarOf(call.inst.type)];
  if (!pointer.is_pointer()) return "it does not mask a pointer";
  const DataLayout* layout = call.context.layout();
  return Require(layout == nullptr || !call.context.Since(18) ||
                     types[types.ScalarOf(call.ir.TypeOf(call.arguments[1]))].bits ==
                         layout->IndexBits(pointer.address_space),
                 "its mask is not as wide as its pointer's index");
}

Fault CheckThreadLocalAddress(const Call& call) {
  const GlobalId global = call.arguments[0].global();
  return Require(
      !call.context.Since(19) ||
          (global && call.ir.module().global(global).thread_local_mode != ThreadLocal::kNo),
      "its argument is no thread-local global");
}

Fault CheckTakesCatchPad(const Call& call) {
  return Require(IsResultOf(call.ir, call.arguments[0], Opcode::kCatchPad),
                 "its argument is not a catchpad");
}

Fault CheckCallBrLandingPad(const Call& call) {
  const Body& body = call.ir.body();
  const std::span<const EdgeId> edges = body.in_edges(call.block());
  const auto is_indirect_edge = [&](EdgeId edge) {
    const BlockId from = body.edge(edge).from;
    return ValueId(body.terminator(from)) == call.arguments[0] && body.out_edges(from)[0] != edge;
  };
  return Require(IsResultOf(call.ir, call.arguments[0], Opcode::kCallBr) && !edges.empty() &&
                     call.flow.PositionOf(call.id) == 0 &&
                     std::ranges::all_of(edges, is_indirect_edge),
                 "it does not start a block that only its callbr's indirect edges lead to");
}

Fault CheckGuard(const Call& call) {
  return Require(call.Bundle("deopt").has_value(), "it has no \"deopt\" bundle");
}

Fault CheckDeoptimize(const Call& call) {
  if (const Fault fault = CheckGuard(call)) return fault;
  if (call.inst.type != call.ir.function_type().element) return "its result is not the function's";
  const Body& body = call.ir.body();
  const std::span<const InstId> followers = call.followers();
  const auto next =
      std::ranges::find_if_not(followers, [&](InstId inst) { return call.ir.IsDebug(inst); });
  return Require(next != followers.end() && body.opcode(*next) == Opcode::kRet &&
                     (!call.inst.has_result() || body.operand(*next, 0) == ValueId(call.id)),
                 "no ret of its result follows it");
}

Fault CheckCoroutineId(const Call& call) {
  const IrView& ir = call.ir;
  const ValueId info = Uncast(ir, call.arguments[3]);
  if (IsZero(ir, info)) return {};
  const Global* table = info.is_global() ? &ir.module().global(info.global()) : nullptr;
  return Require(table != nullptr && table->is_constant && table->initializer.is_constant() &&
                     ir.constant(table->initializer).kind() == ConstantKind::kAggregate,
                 "its last argument is neither null nor a constant table");
}

Fault CheckScopeDeclaration(const Call& call) {
  const Operand list(call.ir, call.arguments[0].metadata());
  return list.size() == 1 ? CheckScopeList(call.context, list) : "it does not declare one scope";
}

Fault CheckSymbolName(const Call& call) {
  return Require(Operand(call.ir, call.arguments[0].metadata()).is_string(),
                 "its argument is not a string");
}

Fault CheckBaseHasElementType(const Call& call) {
  return Require(call.TypeOf(0).element ||
                     call.OwnAttribute(ParameterSlot(0), AttributeKind::kElementType) != nullptr,
                 "its first argument lacks elementtype");
}

struct IntrinsicRule {
  std::string_view name;
  CallRule check;
};

// In order of name.
constexpr IntrinsicRule kIntrinsicRules[] = {
    {"llvm.assume", CheckAssumptions},
    {"llvm.bswap", CheckByteSwap},
    {"llvm.call.preallocated.arg", CheckPreallocatedArgument},
    {"llvm.call.preallocated.teardown", CheckPreallocatedTeardown},
    {"llvm.callbr.landingpad", CheckCallBrLandingPad},
    {"llvm.coro.id", CheckCoroutineId},
    {"llvm.eh.exceptioncode", CheckTakesCatchPad},
    {"llvm.eh.exceptionpointer", CheckTakesCatchPad},
    {"llvm.experimental.constrained.llrint", CheckScalarOnly},
    {"llvm.experimental.constrained.llround", CheckScalarOnly},
    {"llvm.experimental.constrained.lrint", CheckScalarOnly},
    {"llvm.experimental.constrained.lround", CheckScalarOnly},
    {"llvm.experimental.deoptimize", CheckDeoptimize},
    {"llvm.experimental.gc.relocate", CheckGcRelocate},
    {"llvm.experimental.gc.result", CheckGcResult},
    {"llvm.experimental.gc.statepoint", CheckStatepoint},
    {"llvm.experimental.guard", CheckGuard},
    {"llvm.experimental.memset.pattern", CheckPattern},
    {"llvm.experimental.noalias.scope.decl", CheckScopeDeclaration},
    {"llvm.experimental.vector.match", CheckVectorMatch},
    {"llvm.experimental.vp.splice", CheckSignedSplice},
    {"llvm.gcread", CheckGcBarrier},
    {"llvm.gcroot", CheckGcRoot},
    {"llvm.gcwrite", CheckGcBarrier},
    {"llvm.get.dynamic.area.offset", CheckDynamicAreaOffset},
    {"llvm.init.trampoline", CheckTrampoline},
    {"llvm.invariant.start", CheckInvariantStart},
    {"llvm.lifetime.end", CheckLifetimeMarker},
    {"llvm.lifetime.start", CheckLifetimeMarker},
    {"llvm.localescape", CheckLocalEscape},
    {"llvm.localrecover", CheckLocalRecover},
    {"llvm.matrix.column.major.load", CheckMatrixLoad},
    {"llvm.matrix.column.major.store", CheckMatrixStore},
    {"llvm.matrix.multiply", CheckMatrixMultiply},
    {"llvm.matrix.transpose", CheckMatrixTranspose},
    {"llvm.memcpy.element.unordered.atomic", CheckElementAtomic},
    {"llvm.memmove.element.unordered.atomic", CheckElementAtomic},
    {"llvm.memset.element.unordered.atomic", CheckElementAtomic},
    {"llvm.preserve.array.access.index", CheckBaseHasElementType},
    {"llvm.preserve.struct.access.index", CheckBaseHasElementType},
    {"llvm.ptrmask", CheckPointerMask},
    {"llvm.reloc.none", CheckSymbolName},
    {"llvm.scmp", CheckThreeWayCompare},
    {"llvm.sdiv.fix", CheckSignedScale},
    {"llvm.sdiv.fix.sat", CheckSignedScale},
    {"llvm.smul.fix", CheckSignedScale},
    {"llvm.smul.fix.sat", CheckSignedScale},
    {"llvm.stackprotector", CheckStackProtector},
    {"llvm.stepvector", CheckStepVector},
    {"llvm.thread.pointer", CheckThreadPointer},
    {"llvm.threadlocal.address", CheckThreadLocalAddress},
    {"llvm.ucmp", CheckThreeWayCompare},
    {"llvm.udiv.fix", CheckUnsignedScale},
    {"llvm.udiv.fix.sat", CheckUnsignedScale},
    {"llvm.umul.fix", CheckUnsignedScale},
    {"llvm.umul.fix.sat", CheckUnsignedScale},
    {"llvm.va_start", CheckVaStart},
    {"llvm.vector.extract", CheckVectorExtract},
    {"llvm.vector.insert", CheckVectorInsert},
    {"llvm.vector.partial.reduce.add", CheckPartialReduction},
    {"llvm.vector.partial.reduce.fadd", CheckPartialReduction},
    {"llvm.vector.splice", CheckSignedSplice},
    {"llvm.vector.splice.left", CheckSpliceLeft},
    {"llvm.vector.splice.right", CheckSpliceRight},
};
static_assert(std::ranges::is_sorted(kIntrinsicRules, {}, &IntrinsicRule::name));

}  // namespace

CallRule FindIntrinsicRule(std::string_view row_name) {
  const IntrinsicRule* rule =
      std::ranges::lower_bound(kIntrinsicRules, row_name, {}, &IntrinsicRule::name);
  return rule != std::end(kIntrinsicRules) && rule->name == row_name ? rule->check : nullptr;
}

bool MayBeInvoked(std::string_view intrinsic) {
  constexpr std::string_view kPrefixes[] = {"llvm.coro.await.suspend",
                                            "llvm.coro.destroy",
                                            "llvm.coro.resume",
                                            "llvm.donothing",
                                            "llvm.experimental.gc.statepoint",
                                            "llvm.experimental.patchpoint",
                                            "llvm.seh.",
                                            "llvm.wasm.rethrow",
                                            "llvm.wasm.throw"};
  return std::ranges::any_of(
      kPrefixes, [&](std::string_view prefix) { return intrinsic.starts_with(prefix); });
}

bool MayBecomeRealCall(std::string_view intrinsic) {
  return intrinsic.starts_with("llvm.objc.") && intrinsic.find(".arc.") == intrinsic.npos;
}

}  // namespace cfgkit::verify
