// BodyReader's loop over records, and the records that make up most of any program.

#include <algorithm>
#include <array>

#include "bitcode/read/body_reader.h"
#include "bitcode/read/operands.h"
#include "bitcode/read/operators.h"
#include "bitcode/read/type_reader.h"
#include "bitcode/stream/codes.h"
#include "cfg/ir/inst_views.h"
#include "cfg/ir/ir_view.h"

namespace cfgkit::read {
namespace {

constexpr bool HasBit(uint64_t bits, int position) { return (bits >> position & 1) != 0; }

// The bits of a call's second operand. The calling convention lies between the first two.
constexpr int kTailBit = 0;
constexpr int kMustTailBit = 14;
constexpr int kExplicitCalleeTypeBit = 15;
constexpr int kNoTailBit = 16;
constexpr int kFastMathBit = 17;

// The bits of an alloca's fourth operand. The alignment is split round the flags.
constexpr int kInAllocaBit = 5;
constexpr int kExplicitAllocaTypeBit = 6;
constexpr int kSwiftErrorBit = 7;
constexpr int kHighAlignmentShift = 8;

}  // namespace

void BodyReader::ReadRecords() {
  while (in_.Next([this](uint32_t id) { ReadBlock(id); })) {
    if (filler_.block().index() < body_->block_count()) [[likely]] {
      ReadInstruction();
    } else if (!ReadAnnotation()) {
      in_.Fail("an instruction lies outside every block");
    }
    if (!in_.at_end()) in_.FailUnknown("extra operand", in_.Peek());
  }
}

[[gnu::always_inline]] inline void BodyReader::ReadInstruction() {
  switch (in_.code()) {
    case function_code::kBinop:
      return ReadBinary();
    case function_code::kCast:
      return ReadCast();
    case function_code::kCmp:
    case function_code::kCmpOld:
      return ReadCompare();
    case function_code::kSelect:
    case function_code::kSelectOld:
      return ReadSelect();
    case function_code::kPhi:
      return ReadPhi();
    case function_code::kGep:
    case function_code::kGepOld:
    case function_code::kInboundsGepOld:
      return ReadGep();
    case function_code::kAlloca:
      return ReadAlloca();
    case function_code::kLoad:
    case function_code::kLoadAtomic:
      return ReadLoad();
    case function_code::kStore:
    case function_code::kStoreOld:
    case function_code::kStoreAtomic:
    case function_code::kStoreAtomicOld:
      return ReadStore();
    case function_code::kBr:
      return ReadBranch();
    case function_code::kRet:
      return ReadReturn();
    case function_code::kCall:
      return ReadCall();
    default:
      if (!ReadAnnotation()) ReadOtherInstruction();
  }
}

// Reads a record that is no instruction, and so may come before or after all the blocks.
bool BodyReader::ReadAnnotation() {
  switch (in_.code()) {
    case function_code::kDeclareBlocks:
      DeclareBlocks();
      return true;
    case function_code::kDebugLoc:
    case function_code::kDebugLocAgain:
      ReadLocation();
      return true;
    case function_code::kDebugValue:
    case function_code::kDebugValueSimple:
    case function_code::kDebugDeclare:
    case function_code::kDebugDeclareValue:
    case function_code::kDebugAssign:
    case function_code::kDebugLabel:
      ReadDebugRecord();
      return true;
    case function_code::kBlockAddressUsers:
      addressed_elsewhere_ = true;
      in_.TakeRest();
      return true;
    default:
      return false;
  }
}

inline void BodyReader::ReadBinary() {
  const TypedValue left = TakeTypedValue();
  const ValueId right = TakeValue();
  const bool is_float = types_[types_.ScalarOf(left.type)].is_float();
  const Opcode opcode = TakeOpcode(in_, is_float ? kFloatOperators : kIntegerOperators);
  Emit({.opcode = opcode, .flags = TakeFlags(opcode), .type = left.type}, left.id, right);
}

inline void BodyReader::ReadCast() {
  const ValueId value = TakeTypedValue().id;
  const TypeId type = in_.TakeType();
  const Opcode opcode = TakeOpcode(in_, kCasts);
  if (opcode == Opcode::kPtrToAddr) NoteFeature(Feature::kPtrToAddr);
  Emit({.opcode = opcode, .flags = TakeFlags(opcode), .type = type}, value);
}

inline void BodyReader::ReadCompare() {
  const TypedValue left = TakeTypedValue();
  const ValueId right = TakeValue();
  const Predicate predicate = TakePredicate(in_);
  const Opcode opcode = IsIntegerPredicate(predicate) ? Opcode::kICmp : Opcode::kFCmp;
  const TypeId type = types_[left.type].is_vector() ? VectorLike(left.type, kInt1Type) : kInt1Type;
  Inst inst = {.opcode = opcode, .flags = TakeFlags(opcode), .type = type};
  inst.set_predicate(predicate);
  Emit(inst, left.id, right);
}

inline void BodyReader::ReadSelect() {
  const TypedValue if_true = TakeTypedValue();
  const ValueId if_false = TakeValue();
  const ValueId condition =
      in_.code() == function_code::kSelect ? TakeTypedValue().id : TakeValue();
  EmitTernary(
      {.opcode = Opcode::kSelect, .flags = TakeFlags(Opcode::kSelect), .type = if_true.type},
      condition, if_true.id, if_false);
}

inline void BodyReader::ReadPhi() {
  const TypeId type = in_.TakeType();
  linker_.AddPhi(InstId(body_->inst_count()), filler_.block());
  while (in_.remaining() >= 2) {
    const uint64_t stored = in_.Take();
    filler_.AddOperand(
        ValueAt(numbering_.relative_operands ? values_.size() - DecodeSigned(stored) : stored));
    linker_.AddSource(TakeBlock());
  }
  EmitPooled({.opcode = Opcode::kPhi, .flags = TakeFlags(Opcode::kPhi), .type = type});
}

inline void BodyReader::ReadGep() {
  const bool is_old = in_.code() != function_code::kGep;
  uint64_t flags = is_old ? in_.code() == function_code::kInboundsGepOld : in_.Take();
  flags |= (flags & 1) * kGepInBounds;
  TypeId source_type = is_old ? TypeId() : in_.TakeType();
  const TypedValue base = TakeTypedValue();
  if (is_old) source_type = PointeeOf(in_, types_, base.type);
  filler_.AddImmediate(source_type.index());
  filler_.AddOperand(base.id);
  TypeId shape = base.type;
  while (!in_.at_end()) {
    const TypedValue index = TakeTypedValue();
    filler_.AddOperand(index.id);
    if (types_[index.type].is_vector()) shape = index.type;
  }
  // With an opaque pointer and no vectors, the result is the same kind of pointer.
  const bool is_plain = shape == base.type && !types_[base.type].element;
  EmitPooled({.opcode = Opcode::kGetElementPtr,
              .flags = CheckFlags(Opcode::kGetElementPtr, flags),
              .type = is_plain ? base.type : GepType(source_type, base.type, shape)},
             /*immediate_count=*/1);
}

// Unlike `IrView::GepType`, this does not ask the types of operands, which may come later.
TypeId BodyReader::GepType(TypeId source_type, TypeId base, TypeId shape) {
  TypeId result = types_.ScalarOf(base);
  const Type& pointer = types_[result];
  if (!pointer.is_pointer()) {
    in_.Fail("the base of a getelementptr is not a pointer");
    return kVoidType;
  }
  if (pointer.element) {
    const TypeId indexed =
        IrView(module_, *body_).IndexedType(source_type, filler_.pending().subspan(2));
    if (!indexed) in_.Fail("the indices of a getelementptr do not suit its type");
    if (indexed) result = PointerTo(indexed, pointer.address_space);
  }
  return types_[shape].is_vector() && in_.ok() ? VectorLike(shape, result) : result;
}

inline void BodyReader::ReadAlloca() {
  TypeId allocated = in_.TakeType();
  in_.TakeType();  // That of the count.
  const ValueId count = ValueAt(in_.Take());
  const uint64_t bits = in_.Take();
  Inst inst = {.opcode = Opcode::kAlloca};
  if (HasBit(bits, kExplicitAllocaTypeBit)) {
    inst.type = PointerTo(
        allocated, in_.at_end() ? numbering_.alloca_address_space : in_.AsAddressSpace(in_.Take()));
  } else {
    inst.type = allocated;
    allocated = PointeeOf(in_, types_, inst.type);
  }
  inst.flags = (HasBit(bits, kInAllocaBit) ? kInAlloca : 0) |
               (HasBit(bits, kSwiftErrorBit) ? kSwiftError : 0);
  const uint64_t low_alignment = bits & ((1U << kInAllocaBit) - 1);
  inst.set_access(in_.AsAlignment(low_alignment | bits >> kHighAlignmentShift << kInAllocaBit));
  filler_.AddImmediate(allocated.index());
  filler_.AddOperand(count);
  EmitPooled(inst, /*immediate_count=*/1);
}

inline void BodyReader::ReadLoad() {
  const bool atomic = in_.code() == function_code::kLoadAtomic;
  const TypedValue address = TakeTypedValue();
  const bool explicit_type = in_.remaining() > (atomic ? 4 : 2);
  Inst inst = {.opcode = Opcode::kLoad,
               .type = explicit_type ? in_.TakeType() : PointeeOf(in_, types_, address.type)};
  TakeAccess(inst, atomic);
  Emit(inst, address.id);
}

inline void BodyReader::ReadStore() {
  const uint32_t code = in_.code();
  const bool is_old = code == function_code::kStoreOld || code == function_code::kStoreAtomicOld;
  const ValueId address = TakeTypedValue().id;
  const ValueId value = is_old ? TakeValue() : TakeTypedValue().id;
  Inst inst = {.opcode = Opcode::kStore};
  TakeAccess(inst, code == function_code::kStoreAtomic || code == function_code::kStoreAtomicOld);
  Emit(inst, address, value);
}

inline void BodyReader::ReadBranch() {
  TakeEdge();
  ValueId condition;
  if (!in_.at_end()) {
    TakeEdge();
    condition = TakeValue();
  }
  Emit({.opcode = Opcode::kBr}, condition);
}

inline void BodyReader::ReadReturn() {
  Emit({.opcode = Opcode::kRet}, in_.at_end() ? ValueId() : TakeTypedValue().id);
}

inline void BodyReader::ReadCall() {
  const AttributeListId attributes = in_.AsAttributes(in_.Take());
  Inst inst = {.opcode = Opcode::kCall};
  const bool explicit_type = TakeCallMarkers(inst);
  ReadCallee(inst, attributes, explicit_type);
}

bool BodyReader::TakeCallMarkers(Inst& inst) {
  const uint64_t bits = in_.Take();
  if (bits >> kFastMathBit > 1) in_.FailUnknown("call flags", bits);
  TailKind tail_kind = HasBit(bits, kTailBit) ? TailKind::kTail : TailKind::kNone;
  if (HasBit(bits, kMustTailBit)) tail_kind = TailKind::kMustTail;
  if (HasBit(bits, kNoTailBit)) tail_kind = TailKind::kNoTail;
  inst.set_call(bits >> 1 & kMaxCallingConvention, tail_kind);
  if (HasBit(bits, kFastMathBit)) inst.flags = CheckFlags(inst.opcode, in_.Take());
  return HasBit(bits, kExplicitCalleeTypeBit);
}

void BodyReader::ReadCallee(Inst inst, AttributeListId attributes, bool explicit_type) {
  TypeId signature = explicit_type ? in_.TakeType() : TypeId();
  const TypedValue callee = TakeTypedValue();
  if (!explicit_type) signature = PointeeOf(in_, types_, callee.type);
  const Type& function = types_[signature];
  if (function.kind != TypeKind::kFunction) return in_.Fail("a callee has no function type");
  inst.type = function.element;

  for (const uint32_t immediate : CallView::Immediates(signature, attributes)) {
    filler_.AddImmediate(immediate);
  }
  for (const uint32_t immediate : bundle_immediates_) filler_.AddImmediate(immediate);
  filler_.AddOperand(callee.id);
  for (const TypeId parameter : function.members) {
    const uint32_t number = TakeValueNumber();
    if (parameter == PrimitiveType(TypeKind::kLabel)) in_.Fail("an argument is a label");
    filler_.AddOperand(parameter == kMetadataType ? MetadataOperand(number) : ValueAt(number));
  }
  while (!in_.at_end() && function.variadic) filler_.AddOperand(TakeTypedValue().id);

  const size_t immediate_count = CallView::kFixedImmediates + bundle_immediates_.size();
  if (!bundle_immediates_.empty() || !arg_list_.empty()) [[unlikely]] {
    for (const ValueId operand : bundle_operands_) filler_.AddOperand(operand);
    AddArgListValues();
    has_forward_operand_ = true;  // The bundles were read some records ago.
    bundle_immediates_.clear();
    bundle_operands_.clear();
  }
  EmitPooled(inst, immediate_count);
}

inline void BodyReader::ReadLocation() {
  if (!last_inst_) return in_.Fail("a location follows no instruction");
  if (in_.code() == function_code::kDebugLoc) {
    Location location;
    location.line = in_.Below(in_.Take(), uint64_t{1} << 32, "line");
    const uint64_t column = in_.Take();
    location.column = column <= UINT16_MAX ? column : 0;  // As in LLVM, 0 says that it is unknown.
    location.scope = metadata_.OptionalReference(in_.Take());
    location.inlined_at = metadata_.OptionalReference(in_.Take());
    location.implicit_code = in_.TakeOptional() != 0;
    location.atom_group = in_.Below(in_.TakeOptional(), uint64_t{1} << 32, "atom group");
    location.atom_rank = in_.Below(in_.TakeOptional(), UINT8_MAX + 1, "atom rank");
    if (location.atom_group != 0) NoteFeature(Feature::kAtomGroups);
    last_location_ = body_->AddLocation(location);
  }
  body_->SetLocation(last_inst_, last_location_);
}

// The file has the location first, and puts a record after the instruction that it precedes.
inline void BodyReader::ReadDebugRecord() {
  if (!last_inst_) return in_.Fail("a debug record follows no instruction");
  NoteFeature(Feature::kDebugRecords);
  const auto take_node = [&] { return ValueId::Metadata(metadata_.Reference(in_.Take())); };
  const bool simple = in_.code() == function_code::kDebugValueSimple;
  const auto kind = simple ? DebugRecordKind::kValue : static_cast<DebugRecordKind>(in_.code());
  const uint32_t count = DebugRecordView::ArgumentCount(kind);
  std::array<ValueId, DebugRecordView::ArgumentCount(DebugRecordKind::kAssign)> arguments;
  arguments[count - 1] = take_node();
  if (kind == DebugRecordKind::kLabel) {
    arguments[0] = take_node();
  } else {
    arguments[1] = take_node();  // The variable.
    arguments[2] = take_node();  // Its expression.
    arguments[0] = simple ? TakeTypedValue().id : MetadataOperand(in_.Take());
  }
  if (kind == DebugRecordKind::kAssign) {
    arguments[3] = take_node();  // The DIAssignID.
    arguments[5] = take_node();  // The address's expression.
    arguments[4] = MetadataOperand(in_.Take());
  }
  for (const ValueId argument : std::span(arguments).first(count)) filler_.AddOperand(argument);
  if (!arg_list_.empty()) AddArgListValues();

  Inst inst = {.opcode = Opcode::kDebugRecord};
  inst.set_debug_record_kind(kind);
  const InstId id = filler_.AddDebugRecord(inst);
  if (has_forward_operand_) NoteForwardUser(id);
}

}  // namespace cfgkit::read
