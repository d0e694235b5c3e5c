#include "bitcode/lto/function_summary.h"

#include <span>
#include <string_view>
#include <utility>

#include "bitcode/lto/layout.h"
#include "cfg/ir/inst_views.h"
#include "cfg/ir/schema/intrinsics.h"

namespace cfgkit::lto {
namespace {

uint64_t FlagsFromAttributes(const IrView& ir) {
  using enum AttributeKind;
  constexpr std::pair<AttributeKind, uint64_t> kFlags[] = {
      {kReadNone, kReadsNothing}, {kReadOnly, kOnlyReads},         {kNoRecurse, kNoRecursion},
      {kNoInline, kNeverInlined}, {kAlwaysInline, kAlwaysInlined}, {kNoUnwind, kNeverUnwinds}};
  // Two bits for each kind of memory, below a byte for the version.
  constexpr uint64_t kReadsAnyMemory = 0x0055'5555'5555'5555;
  constexpr uint64_t kWritesAnyMemory = kReadsAnyMemory << 1;

  const auto find = [&](AttributeSlot slot, AttributeKind kind) {
    return ir.module().attributes().Find(ir.function().attributes, slot, kind);
  };
  uint64_t flags = find(AttributeSlot::kResult, kNoAlias) != nullptr ? kResultDoesNotAlias : 0;
  for (const auto& [kind, flag] : kFlags) flags |= ir.FunctionHas(kind) ? flag : 0;
  const Attribute* memory = find(AttributeSlot::kFunction, kMemory);
  if (memory != nullptr && (memory->integer & kWritesAnyMemory) == 0) {
    flags |= (memory->integer & kReadsAnyMemory) == 0 ? kReadsNothing : kOnlyReads;
  }
  return flags;
}

// The linker finds out by itself what a callee throws.
bool UnwindsToCaller(const Body& body, BlockId block) {
  const std::span<const EdgeId> edges = body.out_edges(block);
  switch (body.opcode(body.terminator(block))) {
    case Opcode::kResume:
      return true;
    case Opcode::kCleanupRet:
      return edges.empty();
    case Opcode::kCatchSwitch:
      return !body.inst(body.terminator(block)).has_flag(kHasUnwindEdge);
    default:
      return false;
  }
}

}  // namespace

FunctionSummarizer::FunctionSummarizer(const Module& module, const Plan& plan)
    : module_(module),
      plan_(plan),
      layout_(*plan.layout),
      callees_attachment_(module.FindAttachmentKind("callees")),
      references_(module),
      call_positions_(module.global_count()) {}

FunctionSummary FunctionSummarizer::Summarize(const Body& body) {
  const IrView ir(module_, body);
  FunctionSummary summary;
  summary.blocks = body.blocks().size();
  summary.flags = FlagsFromAttributes(ir);
  if (body.opcode(body.terminator(kEntryBlock)) == Opcode::kUnreachable) {
    summary.flags |= kMustBeUnreachable;
  }
  const Global& function = ir.function();
  for (const ValueId value : {function.personality, function.prefix, function.prologue}) {
    references_.Add(ir, value, kEscapes);
  }
  type_intrinsic_calls_.clear();
  for (const BlockId block : body.blocks()) {
    for (const InstId inst : body.insts(block)) AddInstruction(ir, inst, summary);
    if (UnwindsToCaller(body, block)) summary.flags |= kThrowsItself;
  }
  summary.references = references_.Take();
  for (const Call& call : summary.calls) call_positions_[GlobalId(call.callee)] = 0;
  if (!type_intrinsic_calls_.empty()) {
    summary.type_uses = std::make_unique<TypeUses>(
        FindTypeUses(ir, type_intrinsic_calls_, layout_, *plan_.digests));
  }
  return summary;
}

void FunctionSummarizer::AddInstruction(const IrView& ir, InstId inst, FunctionSummary& summary) {
  const Body& body = ir.body();
  std::span<const ValueId> operands = body.operands(inst);
  switch (const Opcode opcode = body.opcode(inst)) {
    case Opcode::kDebugRecord:
      return;
    case Opcode::kCall:
    case Opcode::kInvoke:
    case Opcode::kCallBr:
      return AddCall(ir, inst, summary);
    case Opcode::kLoad:
    case Opcode::kStore:
      if (!plan_.is_thin || body.inst(inst).has_flag(kVolatile)) break;
      references_.Add(ir, AccessView(body, inst).address(),
                      opcode == Opcode::kLoad ? kLoaded : kStoredTo);
      operands = operands.subspan(1);
      break;
    default:
      break;
  }
  ++summary.instructions;
  for (const ValueId operand : operands) references_.Add(ir, operand, kEscapes);
}

void FunctionSummarizer::AddCall(const IrView& ir, InstId call, FunctionSummary& summary) {
  const Body& body = ir.body();
  const ValueId callee = CallView(body, call).callee();
  const GlobalId named = WithoutCasts(ir, callee).global();
  const bool is_known =
      named && plan_.objects[named] && module_.global(plan_.objects[named]).is_function();
  const std::string_view name = is_known ? module_.global(named).name : "";
  const bool is_intrinsic = IsIntrinsicName(name);
  if (is_intrinsic && (ir.IsDebug(call) || ir.IntrinsicOf(call).id == Intrinsic::kPseudoProbe))
    return;

  ++summary.instructions;
  for (const ValueId operand :
       body.operands(call).subspan(is_known && callee.is_global() ? 1 : 0)) {
    references_.Add(ir, operand, kEscapes);
  }
  if (!is_known) {
    summary.flags |= kHasUnknownCall;
    summary.has_inline_asm |=
        callee.is_constant() && ir.constant(callee).kind() == ConstantKind::kInlineAsm;
    if (body.FindAttachment(call, kProfAttachment)) summary.has_profiled_indirect_call = true;
    AddListedCallees(ir, call, summary);
  } else if (is_intrinsic) {
    if (ir.IntrinsicOf(call).Has(CallTrait::kTestsType)) type_intrinsic_calls_.push_back(call);
  } else {
    AddCallee(named, body.inst(call), summary);
  }
}

void FunctionSummarizer::AddListedCallees(const IrView& ir, InstId call, FunctionSummary& summary) {
  if (!callees_attachment_) return;
  for (const MetadataId listed :
       ir.TupleOperands(ir.body().FindAttachment(call, callees_attachment_))) {
    if (!listed || ir.metadata(listed).kind() != MetadataKind::kValue) continue;
    const GlobalId callee = ir.metadata(listed).value().global();
    if (callee) AddCallee(callee, ir.body().inst(call), summary);
  }
}

void FunctionSummarizer::AddCallee(GlobalId callee, const Inst& call, FunctionSummary& summary) {
  uint32_t& position = call_positions_[callee];
  if (position == 0) {
    summary.calls.push_back({callee.index()});
    position = summary.calls.size();
  }
  const TailKind tail = call.tail_kind();
  summary.calls[position - 1].is_tail |= tail == TailKind::kTail || tail == TailKind::kMustTail;
}

}  // namespace cfgkit::lto
