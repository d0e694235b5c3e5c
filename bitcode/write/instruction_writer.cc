// BodyWriter's records of instructions, locations and debug records.

#include "bitcode/record_layouts.h"
#include "bitcode/write/body_writer.h"
#include "bitcode/write/flags.h"

namespace cfgkit::write {
namespace {

constexpr uint64_t Bit(int position, bool set = true) { return uint64_t{set} << position; }

uint64_t CallMarkers(const Inst& inst) {
  const TailKind tail = inst.tail_kind();
  return Bit(layout::kTailBit, tail == TailKind::kTail || tail == TailKind::kMustTail) |
         uint64_t{inst.calling_convention()} << 1 |
         Bit(layout::kMustTailBit, tail == TailKind::kMustTail) |
         Bit(layout::kExplicitCalleeTypeBit) | Bit(layout::kNoTailBit, tail == TailKind::kNoTail) |
         Bit(layout::kFastMathBit, inst.flags != 0);
}

}  // namespace

template <uint32_t kCode, typename... Numbers>
[[gnu::always_inline]] inline void BodyWriter::WriteOn(ValueId first, Numbers... others) {
  const uint32_t number = values_[first];
  if (number < next_value_) [[likely]] {
    return out_.Write<kCode>(next_value_ - number, others...);
  }
  AddTypedValue(first);
  (out_ << ... << others).Emit(kCode);
}

[[gnu::always_inline]] inline uint64_t BodyWriter::FlagBits(const Inst& inst) const {
  return EncodeFlags(inst.opcode, inst.flags, numbering_.version);
}

[[gnu::always_inline]] inline void BodyWriter::AddTypedValue(ValueId value) {
  const uint32_t number = values_[value];
  out_ << next_value_ - number;
  if (number >= next_value_) [[unlikely]] {
    AddTypeOfLaterValue(value);
  }
}

[[gnu::always_inline]] inline void BodyWriter::AddPair(Operands operands) {
  AddTypedValue(operands[0]);
  AddValue(operands[1]);
}

void BodyWriter::AddTypeOfLaterValue(ValueId value) {
  if (NumberOf(value) != kUnnumbered) AddType(ir_.TypeOf(value));
}

[[gnu::always_inline]] inline void BodyWriter::AddFlagsIfAny(const Inst& inst) {
  if (inst.flags != 0) out_ << FlagBits(inst);
}

uint32_t BodyWriter::AsMetadata(ValueId operand, InstId user) {
  if (operand.is_metadata()) return metadata_[operand.metadata()];
  if (!has_wrappers_) {
    needs_wrappers_ = true;
    return 0;
  }
  if (operand.kind() == ValueKind::kArgList) return arg_lists_.find(user)->second;
  const uint32_t number = values_[operand];
  return number == kUnnumbered ? 0 : wrappers_[number];
}

// The debug records before an instruction are written after it.
void BodyWriter::WriteBlock(BlockId block) {
  const std::span<const InstId> insts = body_->insts(block);
  size_t first_record = 0;
  for (size_t at = 0; at < insts.size(); ++at) {
    const InstId id = insts[at];
    if (body_->opcode(id) == Opcode::kDebugRecord) continue;
    WriteInstruction(block, id);
    next_value_ += body_->inst(id).has_result();
    if (const LocationId location = body_->location_of(id)) WriteLocation(location);
    for (; first_record < at; ++first_record) WriteDebugRecord(insts[first_record]);
    first_record = at + 1;
  }
}

// Each case fetches its own operands, so that the switch is the only branch to mispredict.
[[gnu::always_inline]] inline void BodyWriter::WriteInstruction(BlockId block, InstId id) {
  const Inst inst = body_->inst(id);
  switch (inst.opcode) {
    case Opcode::kCall:
    case Opcode::kInvoke:
    case Opcode::kCallBr:
      return WriteCall(block, id);
    case CFGKIT_ANY_BINARY: {
      const Operands pair = body_->operands(id);
      if (inst.flags == 0) {
        return WriteOn<function_code::kBinop>(pair[0], DistanceTo(pair[1]),
                                              InfoOf(inst.opcode).code);
      }
      return WriteOn<function_code::kBinop>(pair[0], DistanceTo(pair[1]), InfoOf(inst.opcode).code,
                                            FlagBits(inst));
    }
    case Opcode::kICmp:
    case Opcode::kFCmp: {
      const Operands pair = body_->operands(id);
      if (inst.flags == 0) {
        return WriteOn<function_code::kCmp>(pair[0], DistanceTo(pair[1]), inst.predicate());
      }
      return WriteOn<function_code::kCmp>(pair[0], DistanceTo(pair[1]), inst.predicate(),
                                          FlagBits(inst));
    }
    case CFGKIT_ANY_CAST: {
      const ValueId value = body_->operand(id, 0);
      const uint8_t code = InfoOf(inst.opcode).code;
      if (inst.flags == 0) return WriteOn<function_code::kCast>(value, types_[inst.type], code);
      return WriteOn<function_code::kCast>(value, types_[inst.type], code, FlagBits(inst));
    }
    case Opcode::kLoad:
      if (inst.ordering() != Ordering::kNotAtomic) return WriteAtomic(id);
      return WriteOn<function_code::kLoad>(AccessView(*body_, id).address(), types_[inst.type],
                                           inst.alignment(), inst.has_flag(kVolatile));
    case Opcode::kStore: {
      if (inst.ordering() != Ordering::kNotAtomic) return WriteAtomic(id);
      const AccessView store(*body_, id);
      if (values_[store.value()] < next_value_) [[likely]] {
        return WriteOn<function_code::kStore>(store.address(), next_value_ - values_[store.value()],
                                              inst.alignment(), inst.has_flag(kVolatile));
      }
      AddTypedValue(store.address());
      AddTypedValue(store.value());
      return (out_ << inst.alignment() << inst.has_flag(kVolatile)).Emit(function_code::kStore);
    }
    case Opcode::kGetElementPtr:
      out_ << EncodeFlags(Opcode::kGetElementPtr, inst.flags, numbering_.version);
      AddType(GepView(*body_, id).source_type());
      for (const ValueId operand : body_->operands(id)) AddTypedValue(operand);
      return out_.Emit<function_code::kGep>();
    case Opcode::kSelect:
      AddPair(body_->operands(id).subspan(1));
      AddTypedValue(body_->operand(id, 0));
      AddFlagsIfAny(inst);
      return out_.Emit<function_code::kSelect>();
    case Opcode::kBr: {
      const BranchView branch(*body_, block);
      if (!branch.is_conditional())
        return out_.Write<function_code::kBr>(TargetOf(branch.true_edge()));
      return out_.Write<function_code::kBr>(TargetOf(branch.true_edge()),
                                            TargetOf(branch.false_edge()),
                                            DistanceTo(branch.condition()));
    }
    case Opcode::kPhi:
      return WritePhi(block, id);
    case Opcode::kAlloca:
      return WriteAlloca(id);
    case Opcode::kRet:
      for (const ValueId result : body_->operands(id)) AddTypedValue(result);
      return out_.Emit<function_code::kRet>();
    case Opcode::kUnreachable:
      return out_.Emit<function_code::kUnreachable>();
    case Opcode::kSwitch:
      return WriteSwitch(block);
    case Opcode::kIndirectBr:
    case Opcode::kCatchSwitch:
    case Opcode::kCatchRet:
    case Opcode::kCleanupRet:
      return WriteValueAndTargets(block, id);
    case Opcode::kResume:
    case Opcode::kFNeg:
    case Opcode::kFreeze:
    case Opcode::kExtractElement:
    case Opcode::kExtractValue:
    case Opcode::kInsertValue:
      return WriteTypedOperands(id);
    case Opcode::kInsertElement:
    case Opcode::kShuffleVector:
      return WriteVectorUpdate(id);
    case Opcode::kVaArg:
      return WriteVaArg(id);
    case Opcode::kFence:
    case Opcode::kCmpXchg:
    case Opcode::kAtomicRmw:
      return WriteAtomic(id);
    case Opcode::kLandingPad:
    case Opcode::kCatchPad:
    case Opcode::kCleanupPad:
      return WritePad(inst, body_->operands(id));
    case Opcode::kRemoved:
    case Opcode::kDebugRecord:
      uses_lost_value_ = true;
  }
}

void BodyWriter::WriteSwitch(BlockId block) {
  const SwitchView view(*body_, block);
  AddType(ir_.TypeOf(view.condition()));
  AddValue(view.condition());
  AddTarget(view.default_edge());
  for (size_t at = 0; at < view.case_edges().size(); ++at) {
    out_ << values_[view.case_values()[at]];
    AddTarget(view.case_edges()[at]);
  }
  out_.Emit(InfoOf(Opcode::kSwitch).record);
}

void BodyWriter::WriteValueAndTargets(BlockId block, InstId id) {
  const Inst inst = body_->inst(id);
  const ValueId value = body_->operand(id, 0);
  const std::span<const EdgeId> edges = body_->out_edges(block);
  if (inst.opcode == Opcode::kIndirectBr) AddType(ir_.TypeOf(value));
  AddValue(value);
  if (inst.opcode == Opcode::kCatchSwitch) {
    out_ << edges.size() - (inst.has_flag(kHasUnwindEdge) ? 1 : 0);
  }
  for (const EdgeId edge : edges) AddTarget(edge);
  out_.Emit(InfoOf(inst.opcode).record);
}

void BodyWriter::WriteTypedOperands(InstId id) {
  const Inst inst = body_->inst(id);
  for (const ValueId operand : body_->operands(id)) AddTypedValue(operand);
  for (uint32_t at = 0; at < body_->immediate_count(id); ++at) out_ << body_->immediate(id, at);
  if (inst.opcode == Opcode::kFNeg) {
    out_ << InfoOf(inst.opcode).code;
    AddFlagsIfAny(inst);
  }
  if (inst.opcode == Opcode::kExtractElement) return out_.Emit<function_code::kExtractElement>();
  if (inst.opcode == Opcode::kExtractValue) return out_.Emit<function_code::kExtractValue>();
  out_.Emit(InfoOf(inst.opcode).record);
}

void BodyWriter::WriteVectorUpdate(InstId id) {
  AddPair(body_->operands(id));
  AddTypedValue(body_->operand(id, 2));
  const Opcode opcode = body_->opcode(id);
  if (opcode == Opcode::kInsertElement) return out_.Emit<function_code::kInsertElement>();
  out_.Emit(InfoOf(opcode).record);
}

void BodyWriter::WriteVaArg(InstId id) {
  const ValueId list = body_->operand(id, 0);
  AddType(ir_.TypeOf(list));
  AddValue(list);
  AddType(body_->inst(id).type);
  out_.Emit(InfoOf(Opcode::kVaArg).record);
}

void BodyWriter::WritePhi(BlockId block, InstId id) {
  const Inst& inst = body_->inst(id);
  const Operands inputs = body_->operands(id);
  AddType(inst.type);
  for (const EdgeId incoming : body_->PhiOrder(id, block)) {
    const Edge& edge = body_->edge(incoming);
    out_ << layout::EncodeSigned(int64_t{next_value_} - NumberOf(inputs[edge.slot]))
         << blocks_[edge.from];
  }
  AddFlagsIfAny(inst);
  out_.Emit<function_code::kPhi>();
}

void BodyWriter::WriteAlloca(InstId id) {
  const Inst& inst = body_->inst(id);
  const AllocaView slot(*body_, id);
  const auto alignment = static_cast<uint64_t>(inst.alignment());
  AddType(slot.allocated_type());
  AddType(ir_.TypeOf(slot.count()));
  out_ << NumberOf(slot.count())
       << (alignment % Bit(layout::kInAllocaBit) |
           Bit(layout::kInAllocaBit, inst.has_flag(kInAlloca)) |
           Bit(layout::kExplicitAllocaTypeBit) |
           Bit(layout::kSwiftErrorBit, inst.has_flag(kSwiftError)) |
           alignment >> layout::kInAllocaBit << layout::kHighAlignmentShift);
  const uint32_t address_space = ir_.types()[inst.type].address_space;
  if (address_space != context_.alloca_address_space) out_ << address_space;
  out_.Emit<function_code::kAlloca>();
}

void BodyWriter::WriteCall(BlockId block, InstId id) {
  const Inst inst = body_->inst(id);
  const CallView call(*body_, id);
  const TypeId signature = call.function_type();
  const bool takes_metadata = takes_metadata_(signature);
  const bool has_bundles = call.bundle_count() != 0;
  if (has_bundles) WriteBundles(call);

  out_ << numbering_[call.attributes()];
  used_lists_[call.attributes().index() + 1] = true;
  if (inst.opcode == Opcode::kInvoke) {
    out_ << (inst.calling_convention() | layout::kExplicitInvokeType);
    for (const EdgeId edge : body_->out_edges(block)) AddTarget(edge);
  } else {
    out_ << CallMarkers(inst);
    AddFlagsIfAny(inst);
  }
  if (inst.opcode == Opcode::kCallBr) {
    const std::span<const EdgeId> edges = body_->out_edges(block);
    AddTarget(edges[0]);
    out_ << edges.size() - 1;
    for (const EdgeId edge : edges.subspan(1)) AddTarget(edge);
  }

  AddType(signature);
  AddTypedValue(call.callee());
  const std::span<const TypeId> parameters = ir_.types()[signature].members;
  const Operands arguments =
      has_bundles || takes_metadata ? call.arguments() : body_->operands(id).subspan(1);
  for (size_t at = 0; at < parameters.size(); ++at) {
    if (takes_metadata && parameters[at] == kMetadataType) {
      out_ << next_value_ - AsMetadata(arguments[at], id);
    } else {
      AddValue(arguments[at]);
    }
  }
  for (const ValueId argument : arguments.subspan(parameters.size())) AddTypedValue(argument);

  if (inst.opcode == Opcode::kCall) return out_.Emit<function_code::kCall>();
  out_.Emit(InfoOf(inst.opcode).record);
}

void BodyWriter::WriteBundles(const CallView& call) {
  for (uint32_t index = 0; index < call.bundle_count(); ++index) {
    const OperandBundle bundle = call.bundle(index);
    out_ << bundle.tag;
    for (const ValueId operand : bundle.operands) {
      if (operand.is_metadata()) {
        out_ << layout::kMetadataMark << next_value_ - metadata_[operand.metadata()];
      } else {
        AddTypedValue(operand);
      }
    }
    out_.Emit(function_code::kOperandBundle);
  }
}

void BodyWriter::WriteAtomic(InstId id) {
  const Inst inst = body_->inst(id);
  const Operands operands = body_->operands(id);
  const auto add_ordering = [&] { out_ << inst.ordering() << inst.sync_scope(); };
  if (inst.opcode == Opcode::kFence) {
    add_ordering();
    return out_.Emit(InfoOf(inst.opcode).record);
  }
  AddTypedValue(operands[0]);
  const bool is_volatile = inst.has_flag(kVolatile);
  if (inst.opcode == Opcode::kLoad || inst.opcode == Opcode::kStore) {
    const bool is_load = inst.opcode == Opcode::kLoad;
    is_load ? AddType(inst.type) : AddTypedValue(operands[1]);
    out_ << inst.alignment() << is_volatile;
    add_ordering();
    return out_.Emit(is_load ? function_code::kLoadAtomic : function_code::kStoreAtomic);
  }

  // The old records leave the value's type to the pointer. Only they can yield a bare result.
  const bool is_exchange = inst.opcode == Opcode::kCmpXchg;
  const bool is_old =
      is_exchange ? inst.has_flag(kBareResult)
                  : numbering_.version < Llvm(13) && ir_.types()[ir_.TypeOf(operands[0])].element;
  is_old ? AddValue(operands[1]) : AddTypedValue(operands[1]);
  if (is_exchange) {
    AddValue(operands[2]);
  } else {
    out_ << static_cast<uint64_t>(inst.rmw_operation()) +
                (inst.has_flag(kElementwise) ? layout::kElementwiseRmw : 0);
  }
  out_ << is_volatile;
  add_ordering();
  if (is_exchange) {
    out_ << inst.failure_ordering();
    if (is_old) return out_.Emit(function_code::kCmpxchgOld);
    out_ << inst.has_flag(kWeak);
  }
  if (inst.alignment() != Alignment::kUnspecified) out_ << inst.alignment();
  if (is_exchange) return out_.Emit(function_code::kCmpxchg);
  out_.Emit(is_old ? function_code::kAtomicRmwOld : function_code::kAtomicRmw);
}

void BodyWriter::WritePad(const Inst& inst, Operands operands) {
  if (inst.opcode == Opcode::kLandingPad) {
    AddType(inst.type);
    out_ << inst.has_flag(kCleanup) << operands.size();
    for (const ValueId clause : operands) {
      out_ << (ir_.types()[ir_.TypeOf(clause)].kind == TypeKind::kArray);  // A filter.
      AddTypedValue(clause);
    }
    return out_.Emit(InfoOf(inst.opcode).record);
  }
  AddValue(operands[0]);
  out_ << operands.size() - 1;
  for (const ValueId argument : operands.subspan(1)) AddTypedValue(argument);
  out_.Emit(InfoOf(inst.opcode).record);
}

void BodyWriter::WriteLocation(LocationId id) {
  const Location& location = body_->location(id);
  if (id == last_location_ || (last_location_ && location == body_->location(last_location_))) {
    return out_.Emit<function_code::kDebugLocAgain>();
  }
  last_location_ = id;
  out_ << location.line << location.column << metadata_.OrNull(location.scope)
       << metadata_.OrNull(location.inlined_at);
  const bool has_atom = location.atom_group != 0 || location.atom_rank != 0;
  if (has_atom || location.implicit_code || numbering_.version >= Llvm(8)) {
    out_ << location.implicit_code;
  }
  if (has_atom) out_ << location.atom_group << location.atom_rank;
  out_.Emit<function_code::kDebugLoc>();
}

void BodyWriter::WriteDebugRecord(InstId id) {
  const DebugRecordView record(*body_, id);
  const Operands arguments = record.arguments();
  const auto add = [&](size_t position) { out_ << AsMetadata(arguments[position], id); };
  out_ << metadata_[record.location()];
  if (record.kind() != DebugRecordKind::kLabel) {
    add(1);  // The variable.
    add(2);  // Its expression.
  }
  if (NamesValueDirectly(record, next_value_)) {
    AddValue(arguments[0]);
    return out_.Emit<function_code::kDebugValueSimple>();
  }
  add(0);
  if (record.kind() == DebugRecordKind::kValue) return out_.Emit<function_code::kDebugValue>();
  if (record.kind() == DebugRecordKind::kAssign) {
    add(3);  // The DIAssignID.
    add(5);  // The address's expression.
    add(4);
  }
  out_.Emit(static_cast<uint32_t>(record.kind()));
}

}  // namespace cfgkit::write
