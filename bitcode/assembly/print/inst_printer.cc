#include "bitcode/assembly/print/inst_printer.h"

#include <algorithm>
#include <functional>
#include <string_view>

#include "bitcode/assembly/print/numbers.h"
#include "cfg/ir/inline_asm.h"

namespace cfgkit::assembly {
namespace {

constexpr std::string_view kContinuation = "\n          ";

}  // namespace

std::array<Snippet, kOpcodeCount> InstPrinter::SpellOpcodes() {
  std::array<Snippet, kOpcodeCount> spellings;
  std::ranges::transform(kOpcodes, spellings.begin(),
                         [](const OpcodeInfo& info) { return Snippet(info.spelling); });
  return spellings;
}

void InstPrinter::PrintBlocks() {
  const std::span<const BlockId> blocks = body().blocks();
  positions_.Grow(body().block_count());
  for (uint32_t position = 0; position < blocks.size(); ++position) {
    positions_[blocks[position]] = position;
  }
  AttachmentCursor attachments(body());
  for (const BlockId block : blocks) {
    PrintLabel(block);
    for (const InstId inst : body().insts(block)) {
      if (out_.overflowed()) return;
      out_ << "  ";
      if (body().opcode(inst) == Opcode::kDebugRecord) out_ << "  ";
      PrintInst(block, inst, attachments);
      out_ << '\n';
    }
  }
}

void InstPrinter::PrintLabel(BlockId block) {
  const Name& name = values_.names()[block];
  if (block == kEntryBlock) {
    if (!name.text.empty()) out_ << name << ":\n";
    return;
  }
  out_ << '\n';
  const size_t start = out_.size();
  if (name.text.empty() && values_.context().reader() < Llvm(9)) out_ << "; <label>:";
  out_ << name << ':';
  constexpr std::string_view kUpToComment = "                                                  ";
  out_ << kUpToComment.substr(std::min(out_.Since(start).size(), kUpToComment.size() - 1));

  predecessors_.clear();
  for (const EdgeId edge : body().in_edges(block)) {
    predecessors_.push_back(positions_[body().edge(edge).from]);
  }
  std::ranges::sort(predecessors_, std::greater());
  out_ << (predecessors_.empty() ? "; No predecessors!" : "; preds = ");
  Separator comma;
  for (const uint32_t position : predecessors_) {
    out_ << comma;
    values_.PrintBlock(body().blocks()[position]);
  }
  out_ << '\n';
}

void InstPrinter::PrintInst(BlockId block, InstId id, AttachmentCursor& attachments) {
  const Inst inst = body().inst(id);
  if (inst.opcode == Opcode::kDebugRecord) return PrintDebugRecord(id);
  // Since LLVM 3.5, a cmpxchg yields a pair.
  const bool needs_pair = inst.opcode == Opcode::kCmpXchg && inst.has_flag(kBareResult);
  if (needs_pair) {
    out_ << '%' << values_.names()[id].number - 1 << " = ";
  } else if (inst.has_result()) {
    out_ << '%' << values_.names()[id] << " = ";
  }
  if (inst.opcode == Opcode::kCall && inst.tail_kind() != TailKind::kNone) {
    out_ << Spelling(inst.tail_kind()) << ' ';
  }
  out_ << opcodes_[static_cast<int>(inst.opcode)];
  if (inst.flags != 0) PrintFlags(out_, inst.opcode, inst.flags);
  PrintOperands(block, id, inst);
  if (const LocationId location = body().location_of(id)) {
    out_ << ", !dbg !" << numbering_[location];
  }
  for (const auto& attachment : attachments.Of(id)) {
    out_ << ", ";
    metadata_.PrintAttachment(attachment.kind, attachment.node);
  }
  if (needs_pair) {
    out_ << "\n  %" << values_.names()[id] << " = extractvalue { ";
    values_.PrintType(inst.type);
    out_ << ", i1 } %" << values_.names()[id].number - 1 << ", 0";
  }
}

void InstPrinter::PrintOperands(BlockId block, InstId id, const Inst& inst) {
  const Operands operands = body().operands(id);
  switch (inst.opcode) {
    case Opcode::kCall:
    case Opcode::kInvoke:
    case Opcode::kCallBr:
      return PrintCall(block, id, inst);
    case Opcode::kLoad:
    case Opcode::kStore:
    case Opcode::kFence:
    case Opcode::kCmpXchg:
    case Opcode::kAtomicRmw:
      return PrintAccess(inst, operands);
    case Opcode::kLandingPad:
    case Opcode::kCatchPad:
    case Opcode::kCleanupPad:
      return PrintPad(inst, operands);
    case Opcode::kPhi:
      return PrintPhi(block, id);
    case Opcode::kAlloca:
      return PrintAlloca(id, inst);
    case Opcode::kICmp:
    case Opcode::kFCmp:
      out_ << ' ' << Spelling(inst.predicate());
      return PrintPair(operands);
    case CFGKIT_ANY_BINARY:
      return PrintPair(operands);
    case CFGKIT_ANY_CAST:
    case Opcode::kVaArg:
      out_ << ' ';
      PrintList(operands);
      out_ << (inst.opcode == Opcode::kVaArg ? ", " : " to ");
      return values_.PrintType(inst.type);
    case Opcode::kGetElementPtr:
      out_ << ' ';
      values_.PrintType(GepView(body(), id).source_type());
      out_ << ", ";
      return PrintList(operands);
    case Opcode::kRet:
    case Opcode::kResume:
    case Opcode::kFNeg:
    case Opcode::kFreeze:
    case Opcode::kSelect:
    case Opcode::kExtractElement:
    case Opcode::kInsertElement:
    case Opcode::kShuffleVector:
    case Opcode::kExtractValue:
    case Opcode::kInsertValue:
      out_ << ' ';
      if (operands.empty()) out_ << "void";
      PrintList(operands);
      for (uint32_t at = 0; at < body().immediate_count(id); ++at) {
        out_ << ", " << body().immediate(id, at);
      }
      return;
    case Opcode::kBr:
      out_ << ' ';
      PrintList(operands);
      if (!operands.empty()) out_ << ", ";
      return PrintTargets(body().out_edges(block));
    case Opcode::kSwitch:
      return PrintSwitch(SwitchView(body(), block));
    case Opcode::kIndirectBr:
      out_ << ' ';
      PrintList(operands);
      out_ << ", [";
      PrintTargets(body().out_edges(block));
      out_ << ']';
      return;
    case Opcode::kCleanupRet:
      out_ << " from ";
      values_.Print(operands[0]);
      return PrintUnwindTarget(body().out_edges(block));
    case Opcode::kCatchRet:
      out_ << " from ";
      values_.Print(operands[0]);
      out_ << " to ";
      return PrintTargets(body().out_edges(block));
    case Opcode::kCatchSwitch:
      return PrintCatchSwitch(block, inst, operands[0]);
    case Opcode::kUnreachable:
    case Opcode::kRemoved:
    case Opcode::kDebugRecord:
      return;
  }
}

void InstPrinter::PrintPair(Operands operands) {
  out_ << ' ';
  values_.PrintWithType(operands[0]);
  out_ << ", ";
  values_.Print(operands[1]);
}

void InstPrinter::PrintSwitch(const SwitchView& view) {
  out_ << ' ';
  values_.PrintWithType(view.condition());
  out_ << ", ";
  PrintTarget(view.default_edge());
  out_ << " [";
  for (size_t position = 0; position < view.case_edges().size(); ++position) {
    out_ << "\n    ";
    values_.PrintWithType(view.case_values()[position]);
    out_ << ", ";
    PrintTarget(view.case_edges()[position]);
  }
  out_ << "\n  ]";
}

void InstPrinter::PrintCatchSwitch(BlockId block, const Inst& inst, ValueId parent) {
  const std::span<const EdgeId> edges = body().out_edges(block);
  const size_t handlers = edges.size() - (inst.has_flag(kHasUnwindEdge) ? 1 : 0);
  out_ << " within ";
  values_.Print(parent);
  out_ << " [";
  PrintTargets(edges.first(handlers));
  out_ << ']';
  PrintUnwindTarget(edges.subspan(handlers));
}

void InstPrinter::PrintPad(const Inst& inst, Operands operands) {
  if (inst.opcode != Opcode::kLandingPad) {
    out_ << " within ";
    values_.Print(operands[0]);
    out_ << " [";
    PrintList(operands.subspan(1));
    out_ << ']';
    return;
  }
  out_ << ' ';
  values_.PrintType(inst.type);
  if (inst.has_flag(kCleanup)) out_ << kContinuation << "cleanup";
  for (const ValueId clause : operands) {
    const bool is_filter = types()[values_.view().TypeOf(clause)].kind == TypeKind::kArray;
    out_ << kContinuation << (is_filter ? "filter " : "catch ");
    values_.PrintWithType(clause);
  }
}

void InstPrinter::PrintPhi(BlockId block, InstId id) {
  out_ << ' ';
  values_.PrintType(body().inst(id).type);
  Separator comma(",");
  for (const EdgeId edge : body().PhiOrder(id, block)) {
    out_ << comma << " [ ";
    values_.Print(body().phi_input(id, edge));
    out_ << ", ";
    values_.PrintBlock(body().edge(edge).from);
    out_ << " ]";
  }
}

void InstPrinter::PrintAlloca(InstId id, const Inst& inst) {
  const AllocaView slot(body(), id);
  if (inst.has_flag(kInAlloca)) out_ << " inalloca";
  if (inst.has_flag(kSwiftError)) out_ << " swifterror";
  out_ << ' ';
  values_.PrintType(slot.allocated_type());
  const IrView& view = values_.view();
  if (view.TypeOf(slot.count()) != kInt32Type || view.AsInteger(slot.count()) != 1) {
    out_ << ", ";
    values_.PrintWithType(slot.count());
  }
  if (inst.alignment() != Alignment::kUnspecified) out_ << ", align " << BytesOf(inst.alignment());
  if (const uint32_t space = types()[inst.type].address_space; space != 0) {
    out_ << ", addrspace(" << space << ')';
  }
}

void InstPrinter::PrintAccess(const Inst& inst, Operands operands) {
  const bool is_load = inst.opcode == Opcode::kLoad;
  const bool is_store = inst.opcode == Opcode::kStore;
  const bool is_atomic = inst.ordering() != Ordering::kNotAtomic;
  if (is_atomic && (is_load || is_store)) out_ << " atomic";
  if (inst.opcode == Opcode::kCmpXchg && inst.has_flag(kWeak)) out_ << " weak";
  if (inst.has_flag(kVolatile)) out_ << " volatile";
  if (inst.opcode == Opcode::kAtomicRmw) {
    out_ << (inst.has_flag(kElementwise) ? " elementwise " : " ") << Spelling(inst.rmw_operation());
  }
  if (!operands.empty()) out_ << ' ';
  if (is_load) {
    values_.PrintType(inst.type);
    out_ << ", ";
  } else if (is_store) {
    values_.PrintWithType(operands[1]);
    out_ << ", ";
  }
  PrintList(is_store ? operands.first(1) : operands);
  if (is_atomic) {
    if (inst.sync_scope() != kSystemScope) {
      out_ << " syncscope(";
      out_.Quoted(values_.context().module().sync_scopes()[inst.sync_scope()]);
      out_ << ')';
    }
    out_ << ' ' << Spelling(inst.ordering());
    if (inst.opcode == Opcode::kCmpXchg) out_ << ' ' << Spelling(inst.failure_ordering());
  }
  if (!is_load && !is_store && values_.context().reader() < Llvm(13)) return;
  if (inst.alignment() != Alignment::kUnspecified) out_ << ", align " << BytesOf(inst.alignment());
}

void InstPrinter::PrintCall(BlockId block, InstId id, const Inst& inst) {
  const CallView call(body(), id);
  const IrView& view = values_.view();
  const Type& type = types()[call.function_type()];
  PrintCallingConvention(out_, inst.calling_convention(), values_.context().reader());
  attributes_.Print(view.module().attributes().SetOf(call.attributes(), AttributeSlot::kResult),
                    type.element);
  const uint32_t space = types()[view.TypeOf(call.callee())].address_space;
  if (inst.opcode != Opcode::kCallBr &&
      (space != 0 || values_.context().has_program_address_space())) {
    out_ << " addrspace(" << space << ')';
  }
  out_ << ' ';
  values_.PrintType(type.variadic ? call.function_type() : type.element);
  out_ << ' ';
  values_.Print(call.callee());
  out_ << '(';
  PrintArguments(call, body().operands(id));
  if (inst.tail_kind() == TailKind::kMustTail && view.function_type().variadic) {
    out_ << (call.arguments().empty() ? "..." : ", ...");
  }
  out_ << ')';
  if (const uint32_t group = numbering_.Group(call.attributes()); group != SharedNumbers::kNone) {
    out_ << " #" << group;
  }
  PrintBundles(call);
  if (inst.opcode == Opcode::kCall) return;

  const std::span<const EdgeId> edges = body().out_edges(block);
  out_ << kContinuation << "to ";
  PrintTarget(edges[0]);
  if (inst.opcode == Opcode::kInvoke) return PrintUnwindTarget(edges.subspan(1));
  out_ << " [";
  PrintTargets(edges.subspan(1));
  out_ << ']';
}

void InstPrinter::PrintArguments(const CallView& call, Operands operands) {
  const IrView& view = values_.view();
  const AttributeTable& table = view.module().attributes();
  const std::span<const TypeId> parameters = types()[call.function_type()].members;
  std::vector<bool> indirect;
  if (values_.context().reader() >= Llvm(14) && call.callee().is_constant() &&
      view.constant(call.callee()).kind() == ConstantKind::kInlineAsm) {
    indirect = internal::IndirectArguments(view.constant(call.callee()).inline_asm().constraints);
  }
  const Operands arguments = call.arguments();
  argument_sets_.assign(arguments.size(), AttributeSetId());
  for (const auto& [slot, set] : table.list(call.attributes())) {
    const uint32_t position = static_cast<uint32_t>(slot) - static_cast<uint32_t>(ParameterSlot(0));
    if (position < arguments.size()) argument_sets_[position] = set;
  }
  for (uint32_t position = 0; position < arguments.size(); ++position) {
    if (position != 0) out_ << ", ";
    const bool is_metadata = position < parameters.size() && parameters[position] == kMetadataType;
    const TypeId type = is_metadata ? kMetadataType : view.TypeOf(arguments[position]);
    values_.PrintType(type);
    attributes_.Print(argument_sets_[position], type);
    if (position < indirect.size() && indirect[position] && types()[type].element &&
        table.Find(call.attributes(), ParameterSlot(position), AttributeKind::kElementType) ==
            nullptr) {
      out_ << " elementtype(";
      values_.PrintType(types()[type].element);
      out_ << ')';
    }
    out_ << ' ';
    if (type == kMetadataType) {
      PrintAsMetadata(arguments[position], operands);
    } else {
      values_.Print(arguments[position]);
    }
  }
}

void InstPrinter::PrintBundles(const CallView& call) {
  if (call.bundle_count() == 0) return;
  for (uint32_t index = 0; index < call.bundle_count(); ++index) {
    const OperandBundle bundle = call.bundle(index);
    out_ << (index == 0 ? " [ " : ", ");
    out_.Quoted(values_.context().module().bundle_tags()[bundle.tag]);
    out_ << '(';
    Separator comma;
    for (const ValueId operand : bundle.operands) {
      out_ << comma << (operand.is_metadata() ? "metadata " : "");
      PrintAsMetadata(operand, {});
    }
    out_ << ')';
  }
  out_ << " ]";
}

void InstPrinter::PrintDebugRecord(InstId id) {
  const DebugRecordView record(body(), id);
  out_ << '#' << Spelling(record.kind()) << '(';
  Separator comma;
  for (const ValueId argument : record.arguments()) {
    out_ << comma;
    PrintAsMetadata(argument, body().operands(id));
  }
  out_ << ')';
}

void InstPrinter::PrintAsMetadata(ValueId operand, Operands operands) {
  if (operand.is_metadata()) return metadata_.PrintReference(operand.metadata());
  if (operand.kind() != ValueKind::kArgList) return values_.PrintWithType(operand);
  out_ << "!DIArgList(";
  PrintList(ArgListValues(operands));
  out_ << ')';
}

void InstPrinter::PrintList(Operands operands) {
  Separator comma;
  for (const ValueId operand : operands) {
    out_ << comma;
    values_.PrintWithType(operand);
  }
}

void InstPrinter::PrintTarget(EdgeId edge) {
  out_ << "label ";
  if (const BlockId target = body().edge(edge).to) {
    values_.PrintBlock(target);
  } else {
    out_ << "<detached>";
  }
}

void InstPrinter::PrintTargets(std::span<const EdgeId> edges) {
  Separator comma;
  for (const EdgeId edge : edges) {
    out_ << comma;
    PrintTarget(edge);
  }
}

void InstPrinter::PrintUnwindTarget(std::span<const EdgeId> edge_if_any) {
  out_ << (edge_if_any.empty() ? " unwind to caller" : " unwind ");
  PrintTargets(edge_if_any);
}

}  // namespace cfgkit::assembly
