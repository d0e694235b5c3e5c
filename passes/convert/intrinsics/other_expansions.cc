#include <array>

#include "passes/convert/intrinsics/expansions.h"

namespace cfgkit::convert {
namespace other_expansions {
namespace {

using enum Opcode;

Expanded DropHint(Emitter& out, const IntrinsicCall& /*call*/) {
  out.conversion().report().CountDroppedHints();
  return ValueId();
}

Expanded Operand(Emitter& /*out*/, const IntrinsicCall& call) { return call[0]; }

Expanded True(Emitter& out, const IntrinsicCall& /*call*/) { return out.Bool(true); }

Expanded IsConstant(Emitter& out, const IntrinsicCall& call) {
  return out.Bool(call[0].is_constant() && !out.ir().constant(call[0]).has_operands());
}

Expanded Expect(Emitter& out, const IntrinsicCall& call) {
  DropHint(out, call);
  return call[0];
}

Expanded Trap(Emitter& out, const IntrinsicCall& /*call*/) {
  if (!out.CallNamed("llvm.trap", kVoidType, {})) return std::nullopt;
  return ValueId();
}

// An offset keeps what the pointer may point to, as `inttoptr` would not.
Expanded MaskPointer(Emitter& out, const IntrinsicCall& call) {
  const Type& type = out.types()[call.type];
  if (!type.is_pointer()) return std::nullopt;
  const TypeId index = out.types().Integer(out.conversion().layout().IndexBits(type.address_space));
  const ValueId pointer = out.Stable(call[0]);
  const ValueId address = out.Cast(kPtrToInt, pointer, index);
  const ValueId masked = out.Binary(kAnd, address, out.Resize(call[1], index));
  const ValueId offset = out.Binary(kSub, masked, address);
  const ValueId moved =
      out.GetElementPtr(kInt8Type, out.AddressAs(pointer, kInt8Type), {&offset, 1});
  return out.TypeOf(moved) == call.type ? moved : out.Cast(kBitCast, moved, call.type);
}

// No back end calls a function for the load or store of a vector.
Expanded FillInline(Emitter& out, const IntrinsicCall& call) {
  constexpr uint64_t kMostBytes = 4096;
  const std::optional<uint64_t> size = out.ir().AsInteger(call[2]);
  if (!size || *size > kMostBytes) return std::nullopt;
  if (*size == 0) return ValueId();
  const TypeId type = out.types().Vector(kInt8Type, *size);
  const uint8_t flags = out.ir().AsInteger(call[3]) == 0 ? 0 : kVolatile;
  ValueId bytes;
  if (call.Has("memcpy")) {
    bytes = out.Load(type, out.AddressAs(call[1], type), AlignmentOf(1));
    out.body().mutable_inst(bytes.inst()).flags = flags;
  } else {
    const ValueId blank = out.Undef(type);
    bytes = out.Shuffle(out.WithLane(blank, call[1], 0), blank, std::vector<uint32_t>(*size));
  }
  const InstId store = out.Store(out.AddressAs(call[0], type), bytes, AlignmentOf(1));
  out.body().mutable_inst(store).flags = flags;
  return ValueId();
}

Expanded FromHalfBits(Emitter& out, const IntrinsicCall& call) {
  const ValueId half = out.Cast(kBitCast, call[0], PrimitiveType(TypeKind::kHalf));
  return out.TypeOf(half) == call.type ? half : out.Cast(kFPExt, half, call.type);
}

Expanded ToHalfBits(Emitter& out, const IntrinsicCall& call) {
  const TypeId half = PrimitiveType(TypeKind::kHalf);
  return out.BitsOf(out.TypeOf(call[0]) == half ? call[0] : out.Cast(kFPTrunc, call[0], half));
}

constexpr std::string_view kDropped = "Dropped";
constexpr std::string_view kItsOperand = "Its operand";
constexpr std::string_view kKeepsCheck = "`true`";

constexpr std::string_view kVectorAccess = "A store of a vector of up to 4,096 bytes";
constexpr Expansion kRows[] = {
    {"experimental.noalias.scope.decl", DropHint, kDropped},
    {"fake.use", DropHint, kDropped},
    {"pseudoprobe", DropHint, kDropped},
    {"expect.with.probability", Expect, kItsOperand},
    {"threadlocal.address", Operand, kItsOperand},
    {"allow.runtime.check", True, kKeepsCheck},
    {"allow.ubsan.check", True, kKeepsCheck},
    {"public.type.test", True, kKeepsCheck},
    {"is.constant", IsConstant, "Whether its operand is a plain constant"},
    {"memcpy.inline", FillInline, kVectorAccess},
    {"memset.inline", FillInline, kVectorAccess},
    {"ubsantrap", Trap, "`llvm.trap`"},
    {"ptrmask", MaskPointer, "`getelementptr`"},
    {"convert.from.fp16", FromHalfBits, "Casts"},
    {"convert.to.fp16", ToHalfBits, "Casts"},
};

}  // namespace
}  // namespace other_expansions

std::span<const Expansion> OtherExpansions() { return other_expansions::kRows; }

}  // namespace cfgkit::convert
