// The instructions that BodyReader meets less often.

#include "bitcode/read/body_reader.h"

#include <array>
#include <cstdint>
#include "bitcode/read/body_reader_inl.h"
#include "bitcode/read/operators.h"
#include "bitcode/read/type_reader.h"
#include "bitcode/record_layouts.h"
#include "bitcode/stream/codes.h"
#include "cfg/ir/ir_view.h"

namespace cfgkit::read {
namespace {

// Only LLVM 3.3 wrote switches with ranges of cases, and marked them so.
constexpr uint64_t kCaseRangesMark = 0x4B5;
// A body may spell out one case for each of its bits, and this many more.
constexpr uint64_t kSpareRangeCases = 4096;

// What a cmpxchg from before LLVM 3.5 does on failure: the same, but it stores nothing.
Ordering WithoutRelease(Ordering ordering) {
  if (ordering == Ordering::kRelease) return Ordering::kMonotonic;
  return ordering == Ordering::kAcquireRelease ? Ordering::kAcquire : ordering;
}

// An opcode that each record may hold; kRemoved for a record that holds no instruction.
constexpr auto kOpcodeOfRecord = [] {
  std::array<Opcode, UINT8_MAX + 1> opcodes = {};
  for (int index = 0; index < kOpcodeCount; ++index) {
    if (kOpcodes[index].record == OpcodeInfo::kNoRecord) continue;
    opcodes[kOpcodes[index].record] = static_cast<Opcode>(index);
  }
  opcodes[function_code::kCmpxchgOld] = Opcode::kCmpXchg;
  opcodes[function_code::kAtomicRmwOld] = Opcode::kAtomicRmw;
  opcodes[function_code::kLandingPadOld] = Opcode::kLandingPad;
  return opcodes;
}();

}  // namespace

void BodyReader::ReadOtherRecord() {
  const uint32_t code = in_.code();
  if (code == function_code::kOperandBundle) return ReadOperandBundle();
  const Opcode opcode = code < kOpcodeOfRecord.size() ? kOpcodeOfRecord[code] : Opcode::kRemoved;
  ReadOtherInstruction(opcode);
  if (IsTerminator(opcode)) filler_.EndBlock();
}

void BodyReader::ReadOtherInstruction(Opcode opcode) {
  switch (opcode) {
    case Opcode::kFNeg:
    case Opcode::kFreeze:
      return ReadUnary();
    case Opcode::kExtractElement:
    case Opcode::kInsertElement:
    case Opcode::kShuffleVector:
      return ReadVectorOperation();
    case Opcode::kExtractValue:
    case Opcode::kInsertValue:
      return ReadAggregateOperation();
    case Opcode::kFence:
      return ReadFence();
    case Opcode::kCmpXchg:
      return ReadCmpXchg();
    case Opcode::kAtomicRmw:
      return ReadAtomicRmw();
    case Opcode::kVaArg:
      return ReadVaArg();
    case Opcode::kSwitch:
      return ReadSwitch();
    case Opcode::kIndirectBr:
      return ReadIndirectBr();
    case Opcode::kUnreachable:
      return Emit({.opcode = Opcode::kUnreachable});
    case Opcode::kResume:
      return Emit({.opcode = Opcode::kResume}, TakeTypedValue(in_).id);
    case Opcode::kLandingPad:
      return ReadLandingPad();
    case Opcode::kCatchPad:
    case Opcode::kCleanupPad:
      return ReadFuncletPad();
    case Opcode::kCatchRet:
    case Opcode::kCleanupRet:
      return ReadFuncletReturn();
    case Opcode::kCatchSwitch:
      return ReadCatchSwitch();
    // ReadRecord takes these first.
    case Opcode::kRet:
    case Opcode::kBr:
    case Opcode::kICmp:
    case Opcode::kFCmp:
    case Opcode::kSelect:
    case Opcode::kPhi:
    case Opcode::kGetElementPtr:
    case Opcode::kAlloca:
    case Opcode::kLoad:
    case Opcode::kStore:
    case Opcode::kCall:
    case Opcode::kInvoke:
    case Opcode::kCallBr:
    case Opcode::kDebugRecord:
    case CFGKIT_ANY_BINARY:
    case CFGKIT_ANY_CAST:
    case Opcode::kRemoved:
      in_.FailUnknown("instruction", in_.code());
  }
}

void BodyReader::ReadUnary() {
  const TypedValue value = TakeTypedValue(in_);
  const Opcode opcode =
      in_.code() == function_code::kFreeze ? Opcode::kFreeze : TakeOpcode(in_, kUnaryOperators);
  NoteFeature(InfoOf(opcode).needs);
  Emit({.opcode = opcode, .flags = TakeFlags(in_, opcode), .type = value.type}, value.id);
}

void BodyReader::ReadVectorOperation() {
  const TypedValue vector = TakeTypedValue(in_);
  if (!types_[vector.type].is_vector()) return in_.Fail("a vector operation has no vector");
  const TypeId element = types_[vector.type].element;
  if (in_.code() == function_code::kExtractElement) {
    return Emit({.opcode = Opcode::kExtractElement, .type = element}, vector.id,
                TakeTypedValue(in_).id);
  }
  const ValueId second = TakeValue(in_);
  const TypedValue third = TakeTypedValue(in_);
  Inst inst = {.opcode = Opcode::kInsertElement, .type = vector.type};
  if (in_.code() == function_code::kShuffleVector) {
    inst = {.opcode = Opcode::kShuffleVector, .type = VectorLike(third.type, element)};
  }
  EmitTernary(inst, vector.id, second, third.id);
}

void BodyReader::ReadAggregateOperation() {
  const bool inserts = in_.code() == function_code::kInsertValue;
  const TypedValue aggregate = TakeTypedValue(in_);
  const ValueId inserted = inserts ? TakeTypedValue(in_).id : ValueId();
  const size_t index_count = in_.remaining();
  TypeId member = aggregate.type;
  do {
    const uint32_t index = in_.Below(in_.Take(), uint64_t{1} << 32, "index");
    member = types_.MemberOf(member, index);
    if (!member || !in_.ok()) return in_.Fail("an index does not suit the type of its aggregate");
    filler_.AddImmediate(index);
  } while (!in_.at_end());
  filler_.AddOperand(aggregate.id);
  if (!inserts) return EmitPooled({.opcode = Opcode::kExtractValue, .type = member}, index_count);
  filler_.AddOperand(inserted);
  EmitPooled({.opcode = Opcode::kInsertValue, .type = aggregate.type}, index_count);
}

void BodyReader::ReadFence() {
  Inst inst = {.opcode = Opcode::kFence};
  TakeOrdering(in_, inst, Alignment::kUnspecified);
  Emit(inst);
}

void BodyReader::ReadCmpXchg() {
  const TypedValue address = TakeTypedValue(in_);
  const TypedValue expected =
      in_.code() == function_code::kCmpxchg
          ? TakeTypedValue(in_)
          : TypedValue{TakeValue(in_), PointeeOf(in_, types_, address.type)};
  const ValueId replacement = TakeValue(in_);
  // Otherwise a chain of these could nest their result types without limit.
  if (!types_[expected.type].is_integer() && !types_[expected.type].is_pointer()) {
    return in_.Fail("a cmpxchg compares what is neither an integer nor a pointer");
  }
  Inst inst = {.opcode = Opcode::kCmpXchg, .type = expected.type};
  if (in_.Take() != 0) inst.flags = kVolatile;
  TakeOrdering(in_, inst, Alignment::kUnspecified);
  const Ordering failure = in_.at_end()
                               ? WithoutRelease(inst.ordering())
                               : in_.AsEnum(in_.Take(), Ordering::kSequential, "atomic ordering");
  if (in_.at_end()) {
    inst.flags |= kBareResult;
  } else {
    if (in_.Take() != 0) inst.flags |= kWeak;
    const TypeId fields[] = {expected.type, kInt1Type};
    inst.type = types_.Struct(fields);
  }
  inst.set_failure_ordering(failure);
  inst.set_access(in_.AsAlignment(in_.TakeOptional()), inst.ordering(), inst.sync_scope());
  EmitTernary(inst, address.id, expected.id, replacement);
}

void BodyReader::ReadAtomicRmw() {
  const TypedValue address = TakeTypedValue(in_);
  const TypedValue value = in_.code() == function_code::kAtomicRmw
                               ? TakeTypedValue(in_)
                               : TypedValue{TakeValue(in_), PointeeOf(in_, types_, address.type)};
  const uint64_t stored = in_.Take();
  const RmwOperation operation =
      in_.AsEnum(stored & ~layout::kElementwiseRmw, kLastRmwOperation, "atomic operation");
  NoteFeature(FindInfo(operation)->needs);
  Inst inst = {.opcode = Opcode::kAtomicRmw, .type = value.type};
  if (in_.Take() != 0) inst.flags = kVolatile;
  if ((stored & layout::kElementwiseRmw) != 0) {
    NoteFeature(Feature::kVectorAtomics);
    inst.flags |= kElementwise;
  }
  inst.set_rmw_operation(operation);
  TakeOrdering(in_, inst, Alignment::kUnspecified);
  inst.set_access(in_.AsAlignment(in_.TakeOptional()), inst.ordering(), inst.sync_scope());
  Emit(inst, address.id, value.id);
}

void BodyReader::ReadVaArg() {
  in_.TakeType();  // That of the list.
  const ValueId list = TakeValue(in_);
  Emit({.opcode = Opcode::kVaArg, .type = in_.TakeType()}, list);
}

void BodyReader::ReadSwitch() {
  const bool has_ranges = in_.Peek() >> 16 == kCaseRangesMark;
  if (has_ranges) in_.Take();
  const TypeId type = in_.TakeType();
  filler_.AddOperand(TakeValue(in_));
  TakeEdge(in_);
  if (has_ranges) in_.Take();  // The number of destinations.
  while (!in_.at_end() && in_.ok()) {
    if (has_ranges) {
      ReadCaseRanges(type);
    } else {
      filler_.AddOperand(cases_.Fold(*body_, ValueAt(in_.Take())));
      TakeEdge(in_);
    }
  }
  EmitPooled({.opcode = Opcode::kSwitch});
}

// Reads the cases of one destination, and makes a constant for each.
void BodyReader::ReadCaseRanges(TypeId type) {
  const uint32_t bits = types_[type].bits;
  if (!types_[type].is_integer() || bits > 64) {
    return in_.Fail("a switch with ranges of cases is not on an integer of up to 64 bits");
  }
  const BlockExtent& extent = in_.cursor().block();
  const uint64_t limit = extent.end_bit - extent.begin_bit + kSpareRangeCases;
  const size_t first_case = filler_.pending().size();
  for (uint64_t ranges = in_.Take(); ranges > 0 && in_.ok(); --ranges) {
    const bool is_single = in_.Take() != 0;
    const uint64_t low = DecodeSigned(in_.Take());
    const uint64_t span = is_single ? 0 : Truncate(DecodeSigned(in_.Take()) - low, bits);
    if (span >= limit || body_->constants().size() + span >= limit) {
      return in_.FailLimit("the number of cases in ranges", limit);
    }
    for (uint64_t i = 0; i <= span; ++i) {
      filler_.AddOperand(body_->constants().AddScalar(type, Truncate(low + i, bits)));
    }
  }
  const BlockId destination = TakeBlock(in_);
  for (size_t i = first_case; i < filler_.pending().size(); ++i) filler_.AddEdge(destination);
}

void BodyReader::ReadIndirectBr() {
  in_.TakeType();  // That of the address.
  const ValueId address = TakeValue(in_);
  while (!in_.at_end()) TakeEdge(in_);
  Emit({.opcode = Opcode::kIndirectBr}, address);
}

void BodyReader::ReadOperandBundle() {
  NoteFeature(Feature::kFunclets);
  bundle_immediates_.push_back(in_.Below(in_.Take(), module_.bundle_tags().size(), "bundle tag"));
  const size_t start = bundle_operands_.size();
  while (!in_.at_end()) {
    if (in_.Peek() == layout::kMetadataMark) {
      in_.Take();
      bundle_operands_.push_back(ValueId::Metadata(metadata_.Reference(ValueNumber(in_.Take()))));
    } else {
      bundle_operands_.push_back(TakeTypedValue(in_).id);
    }
  }
  bundle_immediates_.push_back(static_cast<uint32_t>(bundle_operands_.size() - start));
}

void BodyReader::ReadLandingPad() {
  Inst inst = {.opcode = Opcode::kLandingPad, .type = in_.TakeType()};
  if (in_.code() == function_code::kLandingPadOld) old_personality_ = TakeTypedValue(in_).id;
  if (in_.Take() != 0) inst.flags = kCleanup;
  for (uint64_t count = in_.Take(); count > 0 && in_.ok(); --count) {
    in_.Take();  // Whether it is a filter, which its type says too.
    filler_.AddOperand(TakeTypedValue(in_).id);
  }
  EmitPooled(inst);
}

void BodyReader::ReadFuncletPad() {
  NoteFeature(Feature::kFunclets);
  filler_.AddOperand(TakeValue(in_));
  for (uint64_t count = in_.Take(); count > 0 && in_.ok(); --count) {
    filler_.AddOperand(TakeTypedValue(in_).id);
  }
  const bool catches = in_.code() == function_code::kCatchPad;
  EmitPooled({.opcode = catches ? Opcode::kCatchPad : Opcode::kCleanupPad, .type = kTokenType});
}

void BodyReader::ReadFuncletReturn() {
  NoteFeature(Feature::kFunclets);
  const bool catches = in_.code() == function_code::kCatchRet;
  const ValueId pad = TakeValue(in_);
  if (catches || !in_.at_end()) TakeEdge(in_);
  Emit({.opcode = catches ? Opcode::kCatchRet : Opcode::kCleanupRet}, pad);
}

void BodyReader::ReadCatchSwitch() {
  NoteFeature(Feature::kFunclets);
  const ValueId parent = TakeValue(in_);
  TakeCountedEdges(in_);
  Inst inst = {.opcode = Opcode::kCatchSwitch, .type = kTokenType};
  if (!in_.at_end()) {
    inst.flags = kHasUnwindEdge;
    TakeEdge(in_);
  }
  Emit(inst, parent);
}

}  // namespace cfgkit::read
