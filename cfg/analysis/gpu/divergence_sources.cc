#include "cfg/analysis/gpu/divergence_sources.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "absl/strings/string_view.h"
#include "cfg/analysis/gpu/dxil_operations.h"
#include "cfg/analysis/gpu/entry_points.h"
#include "cfg/analysis/gpu/intrinsic_lanes.h"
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
#include "cfg/ir/schema/lane_behavior.h"

namespace cfgkit::internal {
namespace {

constexpr uint32_t kDimensions = 3;
constexpr uint8_t kAllDimensions = (1 << kDimensions) - 1;

struct MemoryModel {
  // Where one address is one place for all lanes, unlike in private or generic memory.
  std::initializer_list<uint32_t> shared_address_spaces;
  // An alloca's address is the same number in each lane, though each has its own memory there.
  bool uniform_allocas = false;
  // The lanes of a wave make an atomic load at one moment.
  bool uniform_atomic_loads = false;
};

// In the order of `GpuTarget`.
constexpr MemoryModel kMemoryModels[] = {
    {{}},
    {{1, 2, 3, 4, 6, 7, 8, 9}, true, true},  // Global, region, local, constant, buffers.
    {{1, 2, 3, 4, 6, 7}, true, true},        // Global, region, local, constant, parameters.
    {{1, 3, 4, 7}, true},                    // Global, shared, constant, cluster.
    {{1, 2, 3, 11, 12, 13}},  // Global, constant, work group, buffers, push constants.
    {{1, 2, 3}},              // Device, constant buffer, group shared.
    {{1, 2, 3}},              // Device, constant, thread group.
};

const MemoryModel& MemoryOf(GpuTarget target) { return kMemoryModels[static_cast<size_t>(target)]; }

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

// Whether `value` is an address in a variable of which each thread has its own.
bool IsPerThreadAddress(const IrView& ir, ValueId value) {
  while (value.is_constant() && ir.constant(value).kind() == ConstantKind::kExpression) {
    value = ir.constant(value).operands()[0];
  }
  if (!value.is_global()) return false;
  const Global& global = ir.module().global(value.global());
  return global.thread_local_mode != ThreadLocal::kNo ||
         (!global.is_function() && global.name.starts_with("__spirv_BuiltIn"));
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

bool ReadsScalarRegister(const IrView& ir, InstId call) {
  const std::span<const ValueId> arguments = CallView(ir.body(), call).arguments();
  if (arguments.size() != 1 || ir.body().inst(call).type == kInt1Type) return false;
  const std::vector<MetadataId> fields = ir.TupleOperands(arguments[0].metadata());
  const std::string_view name = fields.empty() ? "" : ir.AsString(fields[0]).value_or("");
  return IsAmdgcnScalarRegister({name.data(), name.size()});
}

// The dimension of a thread's index in its work group, as a bit; zero for any other function.
uint8_t ThreadIndexDimension(std::string_view name) {
  for (std::string_view prefix :
       {"llvm.amdgcn.workitem.id.", "llvm.r600.read.tidig.", "llvm.nvvm.read.ptx.sreg.tid."}) {
    if (name.size() != prefix.size() + 1 || !name.starts_with(prefix)) continue;
    if (name.back() >= 'x' && name.back() <= 'z') return 1 << (name.back() - 'x');
  }
  return 0;
}

}  // namespace

DivergenceSources::DivergenceSources(const IrView& ir, GpuTarget target)
    : ir_(ir), target_(target) {
  ReadWorkGroupSize();
  FindUniformArguments();
}

void DivergenceSources::ReadWorkGroupSize() {
  if (target_ == GpuTarget::kNone) return;
  const Attribute* range = ir_.module().attributes().Find(
      ir_.function().attributes, AttributeSlot::kFunction, "amdgpu-flat-work-group-size");
  if (range != nullptr && range->value == "1,1") flat_dimensions_ = kAllDimensions;
  const std::vector<uint64_t> sizes = RequiredWorkGroupSize(ir_);
  if (sizes.size() != kDimensions) return;
  for (uint32_t dimension = 0; dimension < kDimensions; ++dimension) {
    if (sizes[dimension] == 1) flat_dimensions_ |= 1 << dimension;
  }
}

void DivergenceSources::FindUniformArguments() {
  uniform_arguments_.assign(ir_.function_type().members.size(), IsMarkedAsKernel(ir_));
  if (target_ == GpuTarget::kMetal) FindUniformMetalArguments();
  if (target_ != GpuTarget::kAmdgcn && target_ != GpuTarget::kR600) return;
  for (uint32_t position = 0; position < uniform_arguments_.size(); ++position) {
    if (ir_.module().attributes().Find(ir_.function().attributes, ParameterSlot(position),
                                       AttributeKind::kInReg) != nullptr) {
      uniform_arguments_[position] = true;
    }
  }
}

// An entry point is listed as (function, results, arguments), and an argument as (position,
// kind...).
void DivergenceSources::FindUniformMetalArguments() {
  for (std::string_view stage : {"air.kernel", "air.vertex", "air.fragment"}) {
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
    if (IsPerThreadAddress(ir_, operand)) return LaneBehavior::kDivergent;
  }
  switch (const Opcode opcode = ir_.body().opcode(inst)) {
    case Opcode::kLoad:
      return OfLoad(inst);
    case Opcode::kCall:
      return OfCall(inst);
    case Opcode::kAlloca:
      return FollowsOperandsIf(MemoryOf(target_).uniform_allocas);
    case Opcode::kAddrSpaceCast:
      return FollowsOperandsIf(!AddsLaneToAddress(inst));
    case Opcode::kExtractValue:
      return IsUniformField(inst) ? LaneBehavior::kUniform : LaneBehavior::kFollowsOperands;
    default:
      return FollowsOperandsIf(!IsPad(opcode) && !HasAny(InfoOf(opcode).effects, Effects::kReads));
  }
}

LaneBehavior DivergenceSources::OfLoad(InstId load) const {
  const MemoryModel& memory = MemoryOf(target_);
  const TypeId pointer = ir_.TypeOf(AccessView(ir_.body(), load).address());
  const bool is_atomic = ir_.body().inst(load).ordering() != Ordering::kNotAtomic;
  return FollowsOperandsIf(
      std::ranges::count(memory.shared_address_spaces, ir_.types()[pointer].address_space) > 0 &&
      (!is_atomic || memory.uniform_atomic_loads));
}

LaneBehavior DivergenceSources::OfCall(InstId call) const {
  const std::string_view name = ir_.CalleeName(call);
  if (name.starts_with(kDxilOperationPrefix)) return DescribeDxilOperation(ir_, call).result;
  if ((ThreadIndexDimension(name) & flat_dimensions_) != 0) return LaneBehavior::kUniform;
  if (target_ == GpuTarget::kAmdgcn) {
    if (name.starts_with("llvm.read_register."))
      return FollowsOperandsIf(ReadsScalarRegister(ir_, call));
    const std::vector<bool> scalar = ScalarOutputs(ir_, CallView(ir_.body(), call).callee());
    if (!scalar.empty() && std::ranges::count(scalar, false) == 0) return LaneBehavior::kUniform;
  }
  const LaneBehavior behavior = IntrinsicLaneBehavior(target_, name);
  if (behavior != LaneBehavior::kDivergent) return behavior;
  return FollowsOperandsIf(ir_.FindCallAttribute(call, AttributeKind::kNoDivergenceSource) !=
                           nullptr);
}

// From gfx1250 on, the flat address of private memory says whose it is.
bool DivergenceSources::AddsLaneToAddress(InstId cast) const {
  const TypeId source = ir_.types().ScalarOf(ir_.TypeOf(ir_.body().operand(cast, 0)));
  if (target_ != GpuTarget::kAmdgcn || ir_.types()[source].address_space != kAmdgcnPrivateSpace) {
    return false;
  }
  const Attribute* cpu = ir_.module().attributes().Find(ir_.function().attributes,
                                                        AttributeSlot::kFunction, "target-cpu");
  return cpu != nullptr && cpu->value.starts_with("gfx1") && cpu->value >= "gfx125";
}

// Some AMDGCN calls return a scalar register beside a vector one.
bool DivergenceSources::IsUniformField(InstId extract) const {
  const Body& body = ir_.body();
  const InstId call = body.operand(extract, 0).inst();
  if (target_ != GpuTarget::kAmdgcn || !call || body.opcode(call) != Opcode::kCall) return false;
  const uint32_t field = body.immediate(extract, 0);
  const std::string_view name = ir_.CalleeName(call);
  if (name.starts_with("llvm.amdgcn.if.") || name.starts_with("llvm.amdgcn.else.")) {
    return field == 1;  // The saved execution mask.
  }
  const std::vector<bool> scalar = ScalarOutputs(ir_, CallView(body, call).callee());
  return field < scalar.size() && scalar[field];
}

}  // namespace cfgkit::internal
