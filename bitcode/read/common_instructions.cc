// BodyReader's loop over records, and the records that make up most of any program. All of it is
// inlined into the loop, so that `in` and each Inst stay in registers.

#include <cstdint>
#include <span>

#include "bitcode/read/body_reader.h"
#include "bitcode/read/body_reader_inl.h"
#include "bitcode/read/operators.h"
#include "bitcode/read/type_reader.h"
#include "bitcode/record_layouts.h"
#include "bitcode/stream/codes.h"
#include "cfg/ir/inst_views.h"
#include "cfg/ir/ir_view.h"

namespace cfgkit::read {
namespace {

// Such a record is no instruction, and so may lie outside every block.
constexpr bool IsAnnotation(uint32_t code) {
  using namespace function_code;  // NOLINT(google-build-using-namespace)
  return code == kDeclareBlocks || code == kDebugLoc || code == kDebugLocAgain ||
         code == kDebugValue || code == kDebugValueSimple || code == kDebugDeclare ||
         code == kDebugDeclareValue || code == kDebugAssign || code == kDebugLabel ||
         code == kBlockAddressUsers;
}

}  // namespace

CFGKIT_STEP void BodyReader::ReadBinary(Operands& in) {
  const TypedValue left = TakeTypedValue(in);
  const ValueId right = TakeValue(in);
  const bool is_float = types_[types_.ScalarOf(left.type)].is_float();
  const Opcode opcode = TakeOpcode(in, is_float ? kFloatOperators : kIntegerOperators);
  Emit({.opcode = opcode, .flags = TakeFlags(in, opcode), .type = left.type}, left.id, right);
}

CFGKIT_STEP void BodyReader::ReadCast(Operands& in) {
  const ValueId value = TakeTypedValue(in).id;
  const TypeId type = in.TakeType();
  const Opcode opcode = TakeOpcode(in, kCasts);
  if (opcode == Opcode::kPtrToAddr) NoteFeature(Feature::kPtrToAddr);
  Emit({.opcode = opcode, .flags = TakeFlags(in, opcode), .type = type}, value);
}

CFGKIT_STEP void BodyReader::ReadCompare(Operands& in) {
  const TypedValue left = TakeTypedValue(in);
  const ValueId right = TakeValue(in);
  const Predicate predicate = TakePredicate(in);
  const Opcode opcode = IsIntegerPredicate(predicate) ? Opcode::kICmp : Opcode::kFCmp;
  const TypeId type = types_[left.type].is_vector() ? VectorLike(left.type, kInt1Type) : kInt1Type;
  Inst inst = {.opcode = opcode, .flags = TakeFlags(in, opcode), .type = type};
  inst.set_predicate(predicate);
  Emit(inst, left.id, right);
}

CFGKIT_STEP void BodyReader::ReadSelect(Operands& in) {
  const TypedValue if_true = TakeTypedValue(in);
  const ValueId if_false = TakeValue(in);
  const ValueId condition =
      in_.code() == function_code::kSelect ? TakeTypedValue(in).id : TakeValue(in);
  EmitTernary(
      {.opcode = Opcode::kSelect, .flags = TakeFlags(in, Opcode::kSelect), .type = if_true.type},
      condition, if_true.id, if_false);
}

CFGKIT_STEP void BodyReader::ReadPhi(Operands& in) {
  const TypeId type = in.TakeType();
  linker_.AddPhi(InstId(body_->inst_count()), filler_.block());
  ValueId* out = filler_.AddOperands(in.remaining() / 2);
  while (in.remaining() >= 2) {
    const uint64_t stored = in.Take();
    *out++ =
        ValueAt(relative_mask_ != 0 ? values_.size() - static_cast<uint64_t>(DecodeSigned(stored))
                                    : stored);
    linker_.AddSource(TakeBlock(in));
  }
  EmitPooled({.opcode = Opcode::kPhi, .flags = TakeFlags(in, Opcode::kPhi), .type = type});
}

CFGKIT_STEP void BodyReader::ReadGep(Operands& in, bool is_old) {
  uint64_t flags = is_old ? in_.code() == function_code::kInboundsGepOld : in.Take();
  flags |= (flags & 1) * kGepInBounds;
  TypeId source_type = is_old ? TypeId() : in.TakeType();
  const TypedValue base = TakeTypedValue(in);
  if (is_old) source_type = PointeeOf(in_, types_, base.type);
  ValueId* out = filler_.AddOperands(2 + in.remaining());
  *out++ = ValueId::FromBits(source_type.index());
  *out++ = base.id;
  TypeId shape = base.type;
  while (!in.at_end()) {
    const TypedValue index = TakeTypedValue(in);
    *out++ = index.id;
    if (types_[index.type].is_vector()) shape = index.type;
  }
  filler_.EndOperands(out);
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

CFGKIT_STEP void BodyReader::ReadAlloca(Operands& in) {
  TypeId allocated = in.TakeType();
  in.TakeType();  // That of the count.
  const ValueId count = ValueAt(in.Take());
  const uint64_t bits = in.Take();
  Inst inst = {.opcode = Opcode::kAlloca};
  if (!HasBit(bits, layout::kExplicitAllocaTypeBit)) {
    inst.type = allocated;
    allocated = PointeeOf(in_, types_, inst.type);
  } else if (!in.at_end()) {
    inst.type = PointerTo(allocated, in_.AsAddressSpace(in.Take()));
  } else if (stack_pointer_) {
    inst.type = stack_pointer_;
  } else {
    inst.type = PointerTo(allocated, numbering_.alloca_address_space);
    if (module_.dialect().Has(Feature::kOpaquePointers)) stack_pointer_ = inst.type;
  }
  inst.flags = (HasBit(bits, layout::kInAllocaBit) ? kInAlloca : 0) |
               (HasBit(bits, layout::kSwiftErrorBit) ? kSwiftError : 0);
  const uint64_t low_alignment = bits & ((1U << layout::kInAllocaBit) - 1);
  inst.set_access(
      in_.AsAlignment(low_alignment | bits >> layout::kHighAlignmentShift << layout::kInAllocaBit));
  ValueId* const out = filler_.AddOperands(2);
  out[0] = ValueId::FromBits(allocated.index());
  out[1] = count;
  Number(filler_.AddPooled(inst, /*immediate_count=*/1), inst.type);
}

CFGKIT_STEP void BodyReader::TakeAccess(Operands& in, Inst& inst, bool atomic) {
  const Alignment alignment = in_.AsAlignment(in.Take());
  inst.flags = in.Take() != 0 ? kVolatile : 0;
  inst.set_access(alignment);
  if (atomic) TakeOrdering(in, inst, alignment);
}

CFGKIT_STEP void BodyReader::ReadLoad(Operands& in, bool atomic) {
  const TypedValue address = TakeTypedValue(in);
  const bool explicit_type = in.remaining() > (atomic ? 4 : 2);
  Inst inst = {.opcode = Opcode::kLoad,
               .type = explicit_type ? in.TakeType() : PointeeOf(in_, types_, address.type)};
  TakeAccess(in, inst, atomic);
  Emit(inst, address.id);
}

CFGKIT_STEP void BodyReader::ReadStore(Operands& in, bool is_old, bool atomic) {
  const ValueId address = TakeTypedValue(in).id;
  const ValueId value = is_old ? TakeValue(in) : TakeTypedValue(in).id;
  Inst inst = {.opcode = Opcode::kStore};
  TakeAccess(in, inst, atomic);
  Emit(inst, address, value);
}

CFGKIT_STEP void BodyReader::ReadBranch(Operands& in) {
  TakeEdge(in);
  ValueId condition;
  if (!in.at_end()) {
    TakeEdge(in);
    condition = TakeValue(in);
  }
  Emit({.opcode = Opcode::kBr}, condition);
  filler_.EndBlock();
}

CFGKIT_STEP void BodyReader::ReadReturn(Operands& in) {
  Emit({.opcode = Opcode::kRet}, in.at_end() ? ValueId() : TakeTypedValue(in).id);
  filler_.EndBlock();
}

CFGKIT_STEP bool BodyReader::TakeCallMarkers(Operands& in, Inst& inst) {
  const uint64_t bits = in.Take();
  constexpr uint64_t kRareBits =
      1U << layout::kMustTailBit | 1U << layout::kNoTailBit | ~uint64_t{1} << layout::kFastMathBit;
  TailKind tail_kind = HasBit(bits, layout::kTailBit) ? TailKind::kTail : TailKind::kNone;
  if ((bits & kRareBits) != 0) [[unlikely]] {
    if (bits >> layout::kFastMathBit > 1) in_.FailUnknown("call flags", bits);
    if (HasBit(bits, layout::kMustTailBit)) tail_kind = TailKind::kMustTail;
    if (HasBit(bits, layout::kNoTailBit)) tail_kind = TailKind::kNoTail;
  }
  inst.set_call(bits >> 1 & kMaxCallingConvention, tail_kind);
  if (HasBit(bits, layout::kFastMathBit)) inst.flags = CheckFlags(inst.opcode, in.Take());
  return HasBit(bits, layout::kExplicitCalleeTypeBit);
}

CFGKIT_STEP bool BodyReader::TakeInvokeMarkers(Operands& in, Inst& inst) {
  const uint64_t bits = in.Take();
  inst.set_call(in_.Below(bits & ~layout::kExplicitInvokeType, kMaxCallingConvention + 1,
                          "calling convention"));
  return (bits & layout::kExplicitInvokeType) != 0;
}

// `out` has room for all that is left of the record. Returns the end of what it wrote.
CFGKIT_STEP ValueId* BodyReader::TakeArguments(Operands& in, const Type& function, ValueId* out) {
  const TypeId* parameter = function.members.data();
  for (const uint64_t stored : in.Take(function.members.size())) {
    const TypeId type = *parameter++;
    if (type == PrimitiveType(TypeKind::kLabel)) in_.Fail("an argument is a label");
    *out++ = type == kMetadataType ? MetadataOperand(ValueNumber(stored)) : ValueOf(stored);
  }
  while (!in.at_end() && function.variadic) *out++ = TakeTypedValue(in).id;
  return out;
}

CFGKIT_STEP void BodyReader::ReadCall(Operands& in) {
  const AttributeListId attributes = in_.AsAttributes(in.Take());
  Inst inst = {.opcode = Opcode::kCall};
  bool explicit_type = false;
  if (in_.code() == function_code::kCall) [[likely]] {
    explicit_type = TakeCallMarkers(in, inst);
  } else if (in_.code() == function_code::kInvoke) {
    inst.opcode = Opcode::kInvoke;
    explicit_type = TakeInvokeMarkers(in, inst);
    TakeEdge(in);
    TakeEdge(in);
  } else {
    NoteFeature(Feature::kCallBr);
    inst.opcode = Opcode::kCallBr;
    explicit_type = TakeCallMarkers(in, inst);
    TakeEdge(in);
    TakeCountedEdges(in);
  }
  TypeId function = explicit_type ? in.TakeType() : TypeId();
  const TypedValue callee = TakeTypedValue(in);
  if (!explicit_type) function = PointeeOf(in_, types_, callee.type);
  if (function.index() >= types_.size() || types_[function].kind != TypeKind::kFunction) {
    return in_.Fail("a callee has no function type");
  }
  const Type& signature = types_[function];
  inst.type = signature.element;

  const size_t bundled = bundle_immediates_.size();
  ValueId* out = filler_.AddOperands(CallView::kFixedImmediates + bundled + 1 + in.remaining());
  const auto [first, second] = CallView::Immediates(function, attributes);
  *out++ = ValueId::FromBits(first);
  *out++ = ValueId::FromBits(second);
  if (bundled != 0) [[unlikely]] {
    for (const uint32_t immediate : bundle_immediates_) *out++ = ValueId::FromBits(immediate);
  }
  *out++ = callee.id;
  filler_.EndOperands(TakeArguments(in, signature, out));
  if (bundled != 0 || !arg_list_.empty()) [[unlikely]] {
    AddBundledOperands();
  }
  EmitPooled(inst, CallView::kFixedImmediates + bundled);
  if (inst.opcode != Opcode::kCall) filler_.EndBlock();
}

[[gnu::noinline]] void BodyReader::AddBundledOperands() {
  for (const ValueId operand : bundle_operands_) filler_.AddOperand(operand);
  AddArgListValues();
  NoteForwardUser();  // The bundles were read some records ago.
  bundle_immediates_.clear();
  bundle_operands_.clear();
}

CFGKIT_STEP void BodyReader::ReadLocation(Operands& in) {
  if (!last_inst_) return in_.Fail("a location follows no instruction");
  if (in_.code() == function_code::kDebugLoc) {
    Location location;
    location.line = in_.Below(in.Take(), uint64_t{1} << 32, "line");
    const uint64_t column = in.Take();
    location.column = column <= UINT16_MAX ? column : 0;  // As in LLVM, 0 says that it is unknown.
    location.scope = metadata_.OptionalReference(in.Take());
    location.inlined_at = metadata_.OptionalReference(in.Take());
    location.implicit_code = in.TakeOptional() != 0;
    location.atom_group = in_.Below(in.TakeOptional(), uint64_t{1} << 32, "atom group");
    location.atom_rank = in_.Below(in.TakeOptional(), UINT8_MAX + 1, "atom rank");
    if (location.atom_group != 0) NoteFeature(Feature::kAtomGroups);
    last_location_ = body_->AddLocation(location);
  }
  if (last_location_) filler_.SetLocation(last_inst_, last_location_);
}

// The file has the location first, and puts a record after the instruction that it precedes.
CFGKIT_STEP void BodyReader::ReadDebugRecord(Operands& in) {
  if (!last_inst_) return in_.Fail("a debug record follows no instruction");
  NoteFeature(Feature::kDebugRecords);
  const auto take_node = [&] { return ValueId::Metadata(metadata_.Reference(in.Take())); };
  const bool simple = in_.code() == function_code::kDebugValueSimple;
  const auto kind = simple ? DebugRecordKind::kValue : static_cast<DebugRecordKind>(in_.code());
  const uint32_t count = DebugRecordView::ArgumentCount(kind);
  ValueId* const arguments = filler_.AddOperands(count);
  arguments[count - 1] = take_node();
  if (kind == DebugRecordKind::kLabel) {
    arguments[0] = take_node();
  } else {
    arguments[1] = take_node();  // The variable.
    arguments[2] = take_node();  // Its expression.
    arguments[0] = simple ? TakeTypedValue(in).id : MetadataOperand(in.Take());
  }
  if (kind == DebugRecordKind::kAssign) {
    arguments[3] = take_node();  // The DIAssignID.
    arguments[5] = take_node();  // The address's expression.
    arguments[4] = MetadataOperand(in.Take());
  }
  if (!arg_list_.empty()) AddArgListValues();

  Inst inst = {.opcode = Opcode::kDebugRecord};
  inst.set_debug_record_kind(kind);
  filler_.AddDebugRecord(inst);
}

CFGKIT_STEP void BodyReader::ReadRecord(Operands& in) {
  switch (const uint32_t code = in_.code()) {
    case function_code::kDeclareBlocks:
      return DeclareBlocks(in.Take());
    case function_code::kDebugLoc:
    case function_code::kDebugLocAgain:
      return ReadLocation(in);
    case function_code::kDebugValue:
    case function_code::kDebugValueSimple:
    case function_code::kDebugDeclare:
    case function_code::kDebugDeclareValue:
    case function_code::kDebugAssign:
    case function_code::kDebugLabel:
      return ReadDebugRecord(in);
    case function_code::kBlockAddressUsers:
      addressed_elsewhere_ = true;
      in.TakeRest();
      return;
    case function_code::kBinop:
      return ReadBinary(in);
    case function_code::kCast:
      return ReadCast(in);
    case function_code::kCmp:
    case function_code::kCmpOld:
      return ReadCompare(in);
    case function_code::kSelect:
    case function_code::kSelectOld:
      return ReadSelect(in);
    case function_code::kPhi:
      return ReadPhi(in);
    case function_code::kGep:
      return ReadGep(in, /*is_old=*/false);
    case function_code::kGepOld:
    case function_code::kInboundsGepOld:
      return ReadGep(in, /*is_old=*/true);
    case function_code::kAlloca:
      return ReadAlloca(in);
    case function_code::kLoad:
      return ReadLoad(in, /*atomic=*/false);
    case function_code::kLoadAtomic:
      return ReadLoad(in, /*atomic=*/true);
    case function_code::kStore:
      return ReadStore(in, /*is_old=*/false, /*atomic=*/false);
    case function_code::kStoreOld:
    case function_code::kStoreAtomic:
    case function_code::kStoreAtomicOld:
      return ReadStore(in, code != function_code::kStoreAtomic, code != function_code::kStoreOld);
    case function_code::kBr:
      return ReadBranch(in);
    case function_code::kRet:
      return ReadReturn(in);
    case function_code::kCall:
    case function_code::kInvoke:
    case function_code::kCallBr:
      return ReadCall(in);
    default:
      in_.SetOperands(in.TakeRest());
      ReadOtherRecord();
      in = in_.operands();
  }
}

void BodyReader::ReadRecords() {
  Cursor& cursor = in_.cursor();
  for (;;) {
    std::span<const uint64_t> operands;
    if (!cursor.NextByKernel(operands)) [[unlikely]] {
      const Entry entry = cursor.NextWithCare();
      if (entry == Entry::kEnd || entry == Entry::kEndBlock) return;
      if (entry == Entry::kEnterBlock) ReadBlock(cursor.block().id);
      if (entry != Entry::kRecord) continue;
      operands = cursor.record().operands;
    }
    if (__builtin_expect(filler_.block().index() >= block_count_, false) &&
        !IsAnnotation(in_.code())) {
      return in_.Fail("an instruction lies outside every block");
    }
    Operands in = in_.From(operands);
    ReadRecord(in);
    if (!in.at_end()) in_.FailUnknown("extra operand", in.Peek());
  }
}

}  // namespace cfgkit::read
