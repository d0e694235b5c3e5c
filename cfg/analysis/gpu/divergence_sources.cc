#include "cfg/analysis/gpu/divergence_sources.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <iterator>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "absl/strings/string_view.h"
#include "cfg/analysis/gpu/dxil_call.h"
#include "cfg/analysis/gpu/entry_points.h"
#include "cfg/analysis/gpu/target.h"
#include "cfg/analysis/values/addresses.h"
#include "cfg/ir/attributes.h"
#include "cfg/ir/constants.h"
#include "cfg/ir/globals.h"
#include "cfg/ir/ids.h"
#include "cfg/ir/inst_views.h"
#include "cfg/ir/ir_view.h"
#include "cfg/ir/metadata.h"
#include "cfg/ir/module.h"
#include "cfg/ir/opcodes.h"
#include "cfg/ir/schema/intrinsics.h"
#include "cfg/ir/schema/lane_behavior.h"
#include "cfg/ir/stack_space.h"

namespace cfgkit::internal {
namespace {

constexpr uint32_t kDimensions = 3;
constexpr uint8_t kAllDimensions = (1 << kDimensions) - 1;

struct MemoryModel {
  // Where one address is one place for all lanes, unlike in private or generic memory.
  std::initializer_list<uint32_t> shared_address_spaces;
  // An alloca's address is the same number in each lane, though each has its own memory there.
  bool uniform_allocas = false;
  // The lanes of a wave make an atomic or volatile load at one moment.
  bool uniform_atomic_loads = false;
};

// In the order of `GpuTarget`.
constexpr MemoryModel kMemoryModels[] = {
    {{}},
    {{1, 2, 3, 4, 6, 7, 8, 9}, true, true},  // Global, region, local, constant, buffers.
    {{1, 2, 3, 4, 6, 7}, true, true},  // Global, region, local, constant, parameters; see below.
    {{1, 3, 4, 7}, true},              // Global, shared, constant, cluster.
    {{1, 2, 3, 11, 12, 13}},           // Global, constant, work group, buffers, push constants.
    {{1, 2, 3}},                       // Device, constant buffer, group shared.
    {{1, 2, 3}},                       // Device, constant, thread group.
};

constexpr uint32_t kR600FirstConstantBuffer = 8;
constexpr uint32_t kR600LastConstantBuffer = 23;

const MemoryModel& MemoryOf(GpuTarget target) { return kMemoryModels[static_cast<size_t>(target)]; }

bool IsSharedSpace(GpuTarget target, uint32_t space) {
  return std::ranges::count(MemoryOf(target).shared_address_spaces, space) > 0 ||
         (target == GpuTarget::kR600 && space >= kR600FirstConstantBuffer &&
          space <= kR600LastConstantBuffer);
}

// On these, the flat address of private memory is the same number in each lane. From gfx1250 on it
// says whose the memory is.
constexpr std::string_view kProcessorsWithoutLaneInAddress[] = {
    "gfx6", "gfx7", "gfx8", "gfx9", "gfx10", "gfx11", "gfx120", "gfx12-generic"};

constexpr std::string_view kUniformMetalArguments[] = {
    "air.buffer",
    "air.indirect_buffer",
    "air.sampler",
    "air.simdgroup_index_in_threadgroup",
    "air.simdgroups_per_threadgroup",
    "air.texture",
    "air.threadgroup_position_in_grid",
    "air.threadgroups_per_grid",
    "air.threads_per_grid",
    "air.threads_per_simdgroup",
    "air.threads_per_threadgroup",
};

LaneBehavior FollowsOperandsIf(bool condition) {
  return condition ? LaneBehavior::kFollowsOperands : LaneBehavior::kDivergent;
}

bool IsPerThreadVariable(const Global& global) {
  return global.thread_local_mode != ThreadLocal::kNo ||
         (!global.is_function() && global.name.starts_with("__spirv_BuiltIn"));
}

// Whether `value` may be a constant that is made from the address of a variable of which each
// thread has its own. One that is too large to search may be.
bool MayHoldPerThreadAddress(const IrView& ir, ValueId value) {
  constexpr size_t kMostParts = 1024;
  absl::InlinedVector<ValueId, 8> parts = {value};
  for (size_t next = 0; next < parts.size(); ++next) {
    const ValueId part = parts[next];
    if (part.is_global()) {
      const Global& global = ir.module().global(part.global());
      if (IsPerThreadVariable(global) || parts.size() >= kMostParts) return true;
      if (global.kind == GlobalKind::kAlias) parts.push_back(global.initializer);
    }
    if (!part.is_constant()) continue;
    // A flat address of private memory may hold the lane's number.
    if (ir.IsPointerCast(part)) {
      const TypeId from = ir.types().ScalarOf(ir.TypeOf(ir.constant(part).operands().front()));
      if (ir.types()[from].address_space == kAmdPrivateSpace &&
          ir.constant(part).expression().opcode == Opcode::kAddrSpaceCast)
        return true;
    }
    const std::span<const ValueId> operands = ir.constant(part).operands();
    if (parts.size() + operands.size() > kMostParts) return true;
    parts.insert(parts.end(), operands.begin(), operands.end());
  }
  return false;
}

// Whether it only ever runs as it is launched. One kernel may call another.
bool IsNeverCalled(const IrView& ir) {
  if (ir.function().is_never_called) return true;
  if (ir.function().makes_convergent_call.has_value()) return false;  // The survey has run.
  for (GlobalId id : ir.module().globals()) {
    if (ir.module().global(id).has_body && id != ir.body().function()) return false;
  }
  return true;
}

// "s7", "s[0:1]", "exec_lo", "m0". `vcc` is scalar too, but stands for a flag of each lane.
bool IsAmdgcnScalarRegister(absl::string_view name) {
  if (absl::StartsWith(name, "exec") || name == "m0") return true;
  return name.size() > 1 && name[0] == 's' && (absl::ascii_isdigit(name[1]) || name[1] == '[');
}

// For each result of AMDGCN inline assembly, whether it is in a scalar register.
std::vector<bool> ScalarOutputs(const IrView& ir, ValueId callee) {
  std::vector<bool> outputs;
  const std::string_view text = AsInlineAsm(ir, callee).value_or(InlineAsm()).constraints;
  for (absl::string_view code : absl::StrSplit(absl::string_view(text.data(), text.size()), ',')) {
    if (!absl::ConsumePrefix(&code, "=") || absl::StartsWith(code, "*")) continue;
    absl::ConsumePrefix(&code, "&");
    outputs.push_back(code == "s" ||
                      (absl::ConsumePrefix(&code, "{") && IsAmdgcnScalarRegister(code)));
  }
  return outputs;
}

bool HoldsFlag(const TypeTable& types, TypeId type) {
  return type == kInt1Type || std::ranges::count(types[type].members, kInt1Type) > 0;
}

bool ReadsScalarRegister(const IrView& ir, InstId call) {
  const std::span<const ValueId> arguments = CallView(ir.body(), call).arguments();
  if (arguments.size() != 1 || ir.body().inst(call).type == kInt1Type) return false;
  const std::vector<MetadataId> fields = ir.TupleOperands(arguments[0].metadata());
  const std::string_view name = fields.empty() ? "" : ir.AsString(fields[0]).value_or("");
  return IsAmdgcnScalarRegister({name.data(), name.size()});
}

// The dimension of a thread's index in its work group, as a bit; zero for any other function.
uint8_t ThreadIndexDimension(Intrinsic id) {
  constexpr Intrinsic kIndices[] = {Intrinsic::kThreadIndexX, Intrinsic::kThreadIndexY,
                                    Intrinsic::kThreadIndexZ};
  const auto* found = std::ranges::find(kIndices, id);
  return found == std::end(kIndices) ? 0 : 1 << (found - kIndices);
}

}  // namespace

DivergenceSources::DivergenceSources(const IrView& ir, GpuTarget target)
    : ir_(ir), target_(target) {
  uniform_arguments_.resize(ir.function_type().members.size());
  if (target != GpuTarget::kNone && MayBeLaunched(ir, target) && IsNeverCalled(ir)) {
    ReadWorkGroupSize();
    FindLaunchArguments();
  }
  ReadParameterAttributes();
}

void DivergenceSources::ReadWorkGroupSize() {
  if (HasOneThreadInEachGroup(ir_)) flat_dimensions_ = kAllDimensions;
  const std::vector<uint64_t> sizes = RequiredWorkGroupSize(ir_);
  if (sizes.size() != kDimensions) return;
  for (uint32_t dimension = 0; dimension < kDimensions; ++dimension) {
    if (sizes[dimension] == 1) flat_dimensions_ |= 1 << dimension;
  }
}

void DivergenceSources::FindLaunchArguments() {
  uniform_arguments_.assign(uniform_arguments_.size(), IsMarkedAsKernel(ir_));
  if (target_ == GpuTarget::kMetal) FindUniformMetalArguments();
}

// Only AMDGCN has scalar registers. A `byval` argument is the address of each lane's own copy.
void DivergenceSources::ReadParameterAttributes() {
  for (uint32_t position = 0; position < uniform_arguments_.size(); ++position) {
    const auto has = [&](AttributeKind kind) {
      return ir_.module().attributes().Find(ir_.function().attributes, ParameterSlot(position),
                                            kind) != nullptr;
    };
    if (target_ == GpuTarget::kAmdgcn && has(AttributeKind::kInReg))
      uniform_arguments_[position] = true;
    if (has(AttributeKind::kByVal) && !MemoryOf(target_).uniform_allocas)
      uniform_arguments_[position] = false;
  }
}

// An entry point is listed as (function, results, arguments), and an argument as (position,
// kind...).
void DivergenceSources::FindUniformMetalArguments() {
  for (std::string_view stage : kMetalLists) {
    for (const std::vector<MetadataId>& entry_point : AnnotationsOf(ir_, stage)) {
      for (MetadataId argument :
           ir_.TupleOperands(entry_point.size() > 2 ? entry_point[2] : MetadataId())) {
        const std::vector<MetadataId> fields = ir_.TupleOperands(argument);
        if (fields.size() < 2) continue;
        const std::optional<uint64_t> position = ir_.AsInteger(fields[0]);
        if (position && *position < uniform_arguments_.size()) {
          uniform_arguments_[*position] =
              std::ranges::count(kUniformMetalArguments, ir_.AsString(fields[1]).value_or("")) > 0;
        }
      }
    }
  }
}

LaneBehavior DivergenceSources::Of(ValueId value) const {
  // An AMDGCN wave holds threads of one work group only.
  if (target_ == GpuTarget::kAmdgcn && flat_dimensions_ == kAllDimensions) {
    return LaneBehavior::kUniform;
  }
  if (value.is_argument()) {
    return uniform_arguments_[value.index()] ? LaneBehavior::kUniform : LaneBehavior::kDivergent;
  }
  const InstId inst = value.inst();
  for (ValueId operand : ir_.body().operands(inst)) {
    if (MayHoldPerThreadAddress(ir_, operand)) return LaneBehavior::kDivergent;
  }
  switch (const Opcode opcode = ir_.body().opcode(inst)) {
    case Opcode::kLoad:
      return OfLoad(inst);
    case Opcode::kCall:
      return OfCall(inst);
    case Opcode::kAlloca:
      return FollowsOperandsIf(MemoryOf(target_).uniform_allocas && !AddsLaneToAddress(inst));
    case Opcode::kAddrSpaceCast:
      return FollowsOperandsIf(!AddsLaneToAddress(inst));
    case Opcode::kExtractValue:
      return IsUniformField(inst) ? LaneBehavior::kUniform : LaneBehavior::kFollowsOperands;
    default:
      return FollowsOperandsIf(!IsPad(opcode) && !HasAny(InfoOf(opcode).effects, Effects::kReads));
  }
}

LaneBehavior DivergenceSources::OfLoad(InstId load) const {
  const AccessView access(ir_.body(), load);
  return FollowsOperandsIf(
      IsSharedSpace(target_, ir_.types()[ir_.TypeOf(access.address())].address_space) &&
      (access.is_simple() || MemoryOf(target_).uniform_atomic_loads));
}

LaneBehavior DivergenceSources::OfCall(InstId call) const {
  const IntrinsicInfo& row = ir_.IntrinsicOf(call);
  if (row.id == Intrinsic::kDxilOperation) return DxilOperationOf(ir_, call).lanes;
  if ((ThreadIndexDimension(row.id) & flat_dimensions_) != 0) return LaneBehavior::kUniform;
  if (target_ == GpuTarget::kAmdgcn) {
    if (row.id == Intrinsic::kReadRegister)
      return FollowsOperandsIf(ReadsScalarRegister(ir_, call));
    if (row.id == Intrinsic::kCycleCounter) return LaneBehavior::kFollowsOperands;
    const std::vector<bool> scalar = ScalarOutputs(ir_, CallView(ir_.body(), call).callee());
    // A flag in a scalar register has a bit for each lane.
    if (!scalar.empty() && std::ranges::count(scalar, false) == 0 &&
        !HoldsFlag(ir_.types(), ir_.TypeOf(call)))
      return LaneBehavior::kUniform;
  }
  if (row.lanes != LaneBehavior::kDivergent &&
      (row.gpu == GpuTarget::kNone || row.gpu == target_)) {
    return row.lanes;
  }
  return FollowsOperandsIf(ir_.FindCallAttribute(call, AttributeKind::kNoDivergenceSource) !=
                           nullptr);
}

// Whether an alloca or addrspacecast may give a flat address of private memory that differs by
// lane.
bool DivergenceSources::AddsLaneToAddress(InstId inst) const {
  const auto is_private = [&](ValueId pointer) {
    return ir_.types()[ir_.types().ScalarOf(ir_.TypeOf(pointer))].address_space == kAmdPrivateSpace;
  };
  if (target_ != GpuTarget::kAmdgcn || is_private(inst) ||
      (ir_.body().opcode(inst) != Opcode::kAlloca && !is_private(ir_.body().operand(inst, 0)))) {
    return false;
  }
  const auto text_of = [&](std::string_view key) {
    const Attribute* found =
        ir_.module().attributes().Find(ir_.function().attributes, AttributeSlot::kFunction, key);
    return found == nullptr ? std::string_view() : found->value;
  };
  const std::string_view processor = text_of("target-cpu");
  return std::ranges::none_of(
             kProcessorsWithoutLaneInAddress,
             [&](std::string_view start) { return processor.starts_with(start); }) ||
         text_of("target-features").find("+globally-addressable-scratch") != std::string_view::npos;
}

// Some AMDGCN calls return a scalar register beside a vector one.
bool DivergenceSources::IsUniformField(InstId extract) const {
  const Body& body = ir_.body();
  const InstId call = body.operand(extract, 0).inst();
  if (target_ != GpuTarget::kAmdgcn || !call || body.opcode(call) != Opcode::kCall) return false;
  const uint32_t field = body.immediate(extract, 0);
  if (ir_.IntrinsicOf(call).id == Intrinsic::kAmdgcnSaveMask) return field == 1;
  const std::vector<bool> scalar = ScalarOutputs(ir_, CallView(body, call).callee());
  return field < scalar.size() && scalar[field] && ir_.TypeOf(extract) != kInt1Type;
}

}  // namespace cfgkit::internal
