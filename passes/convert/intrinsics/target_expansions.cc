#include <string>
#include <vector>

#include "passes/convert/attributes.h"
#include "passes/convert/intrinsics/expansions.h"

namespace cfgkit::convert {
namespace target_expansions {
namespace {

Expanded CallInstead(Emitter& out, std::string_view name, TypeId type,
                     std::span<const ValueId> arguments) {
  const ValueId result = out.CallNamed("llvm." + std::string(name), type, arguments);
  if (!result) return std::nullopt;
  return type == kVoidType ? ValueId() : result;
}

bool Takes(Emitter& out, const IntrinsicCall& call, std::initializer_list<TypeId> types) {
  if (call.arguments.size() != types.size()) return false;
  for (size_t at = 0; at < types.size(); ++at) {
    if (out.TypeOf(call[at]) != types.begin()[at]) return false;
  }
  return true;
}

Expanded Barrier(Emitter& out, const IntrinsicCall& call) {
  const bool is_aligned = call.Has("aligned");
  if (call.type != kVoidType) return std::nullopt;
  if (call.Has("count")) {
    if (!Takes(out, call, {kInt32Type, kInt32Type})) return std::nullopt;
    return CallInstead(out, is_aligned ? "nvvm.barrier" : "nvvm.barrier.sync.cnt", kVoidType,
                       call.arguments);
  }
  if (!Takes(out, call, {kInt32Type})) return std::nullopt;
  if (is_aligned && out.ir().AsInteger(call[0]) == 0)
    return CallInstead(out, "nvvm.barrier0", kVoidType, {});
  return CallInstead(out, is_aligned ? "nvvm.bar.sync" : "nvvm.barrier.sync", kVoidType,
                     call.arguments);
}

// Only barrier 0 had these.
Expanded ReducingBarrier(Emitter& out, const IntrinsicCall& call) {
  const bool counts = call.Has("popc");
  if (!Takes(out, call, {kInt32Type, kInt1Type}) || out.ir().AsInteger(call[0]) != 0 ||
      call.type != (counts ? kInt32Type : kInt1Type)) {
    return std::nullopt;
  }
  const ValueId vote = out.Resize(call[1], kInt32Type);
  const std::string_view name = counts              ? "nvvm.barrier0.popc"
                                : call.Has(".and.") ? "nvvm.barrier0.and"
                                                    : "nvvm.barrier0.or";
  const Expanded result = CallInstead(out, name, kInt32Type, {&vote, 1});
  if (!result || counts) return result;
  return out.Compare(Predicate::kNe, *result, out.Int32(0));
}

// `.f32` was `.f`, and `.f64` was `.d`.
Expanded OfOneType(Emitter& out, const IntrinsicCall& call) {
  const bool is_float = call.stem.ends_with("32");
  const TypeId type = PrimitiveType(is_float ? TypeKind::kFloat : TypeKind::kDouble);
  if (call.type != type || !Takes(out, call, {type})) return std::nullopt;
  const std::string name(call.stem.substr(0, call.stem.rfind('.')));
  return CallInstead(out, name + (is_float ? ".f" : ".d"), type, call.arguments);
}

// As clang once wrote it.
Expanded ActiveMask(Emitter& out, const IntrinsicCall& call) {
  if (call.type != kInt32Type || !Takes(out, call, {})) return std::nullopt;
  Module& module = out.conversion().module();
  const TypeId type = out.types().Function(kInt32Type, {});
  const ValueId assembly = out.body().constants().AddInlineAsm(
      module.PointerTo(type), {type, InlineAsm::kSideEffect, "activemask.b32 $0;", "=r"});
  return out.Call(type, assembly, {},
                  WithAttribute(module.attributes(), {}, AttributeSlot::kFunction,
                                {.kind = AttributeKind::kConvergent}));
}

// It had only this overload.
Expanded WithoutSuffix(Emitter& out, const IntrinsicCall& call) {
  return CallInstead(out, call.stem.substr(0, call.stem.rfind('.')), call.type, call.arguments);
}

constexpr std::string_view kOlderName = "The older intrinsic for the same instruction";

constexpr Expansion kRows[] = {
    {"amdgcn.readfirstlane.i32", WithoutSuffix, kOlderName, 19},
    {"amdgcn.readlane.i32", WithoutSuffix, kOlderName, 19},
    {"amdgcn.writelane.i32", WithoutSuffix, kOlderName, 19},
    {"nvvm.activemask", ActiveMask, "Inline assembly", 19},
    {"nvvm.barrier.cta.sync.aligned.all", Barrier, kOlderName, 21},
    {"nvvm.barrier.cta.sync.aligned.count", Barrier, kOlderName, 21},
    {"nvvm.barrier.cta.sync.all", Barrier, kOlderName, 21},
    {"nvvm.barrier.cta.sync.count", Barrier, kOlderName, 21},
    {"nvvm.fabs.f32", OfOneType, kOlderName, 21},
    {"nvvm.fabs.f64", OfOneType, kOlderName, 21},
    {"nvvm.fabs.ftz.f32", OfOneType, kOlderName, 21},
    {"nvvm.barrier.cta.red.and.aligned.all", ReducingBarrier, kOlderName, 22},
    {"nvvm.barrier.cta.red.or.aligned.all", ReducingBarrier, kOlderName, 22},
    {"nvvm.barrier.cta.red.popc.aligned.all", ReducingBarrier, kOlderName, 22},
    {"nvvm.ex2.approx.f32", OfOneType, kOlderName, 22},
    {"nvvm.ex2.approx.f64", OfOneType, kOlderName, 22},
    {"nvvm.ex2.approx.ftz.f32", OfOneType, kOlderName, 22},
};

}  // namespace
}  // namespace target_expansions

std::span<const Expansion> TargetExpansions() { return target_expansions::kRows; }

}  // namespace cfgkit::convert
