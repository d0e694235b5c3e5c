// Questions about values and instructions whose answers may lie in the module or in a body.

#ifndef CFG_IR_IR_VIEW_H_
#define CFG_IR_IR_VIEW_H_

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "cfg/ir/body.h"
#include "cfg/ir/ids.h"
#include "cfg/ir/module.h"
#include "cfg/support/check.h"

namespace cfgkit {

// `value`, which has `bits` bits, as a signed number. `bits` is from 1 to 64.
constexpr int64_t SignExtend(uint64_t value, uint32_t bits) {
  return static_cast<int64_t>(value << (64 - bits)) >> (64 - bits);
}
// The low `bits` bits of `value`. `bits` is from 1 to 64.
constexpr uint64_t Truncate(uint64_t value, uint32_t bits) {
  return value << (64 - bits) >> (64 - bits);
}

// A module, and the body whose ids are meant. Cheap to copy; it sees later changes to both.
class IrView {
 public:
  // Only for the ids of the module itself.
  explicit IrView(const Module& module) : module_(&module) {}
  IrView(const Module& module, const Body& body) : module_(&module), body_(&body) {}

  const Module& module() const { return *module_; }
  const TypeTable& types() const { return module_->types(); }
  bool has_body() const { return body_ != nullptr; }
  const Body& body() const {
    CFGKIT_CHECK(has_body(), "the view has no body");
    return *body_;
  }
  const Global& function() const { return module_->global(body().function()); }
  // The result is its `element`, and the parameters are its `members`.
  const Type& function_type() const { return types()[function().value_type]; }

  ConstantView constant(ValueId value) const {
    CFGKIT_CHECK(value.is_constant(), "the value is not a constant");
    const bool in_body = value.kind() == ValueKind::kBodyConstant;
    return (in_body ? body().constants() : module_->constants())[value.index()];
  }
  MetadataView metadata(MetadataId id) const {
    return (id.owner() == Owner::kBody ? body().metadata() : module_->metadata())[id.index()];
  }
  // Any id but a tuple's, or none, has no operands.
  std::vector<MetadataId> TupleOperands(MetadataId id) const;

  TypeId TypeOf(ValueId value) const {
    switch (value.kind()) {
      case ValueKind::kInst:
        return body().inst(InstId(value.index())).type;
      case ValueKind::kArgument:
        CFGKIT_CHECK(value.index() < function_type().members.size(), "there is no such argument");
        return function_type().members[value.index()];
      case ValueKind::kGlobal:
        return module_->global(GlobalId(value.index())).type;
      case ValueKind::kModuleConstant:
      case ValueKind::kBodyConstant:
        return constant(value).type();
      default:
        return kMetadataType;
    }
  }

  // The zero-extended value of a constant scalar integer that fits in 64 bits.
  std::optional<uint64_t> AsInteger(ValueId value) const;
  // The same for a wrapped constant, and the text of a string. Both take any id, or none.
  std::optional<uint64_t> AsInteger(MetadataId id) const;
  std::optional<std::string_view> AsString(MetadataId id) const;

  bool IsUndefOrPoison(ValueId value) const {
    return value.is_constant() && constant(value).is_undef_or_poison();
  }
  // Whether two ids are equal, or are constants that are written the same.
  bool SameValue(ValueId left, ValueId right) const;

  // Whether an instruction or constant is a bitcast or addrspacecast from pointers to pointers. A
  // bitcast to or from a byte type is none: it lets an address escape, as ptrtoint does.
  bool IsPointerCast(ValueId value) const;
  bool IsPointerCast(ConstantView constant) const;

  // The global that a pointer is, through casts and through aliases that a linker cannot
  // replace; else none.
  GlobalId ResolveGlobal(ValueId value) const;
  // The same, if that is a function.
  GlobalId ResolveFunction(ValueId value) const {
    GlobalId global = value.global();
    if (global && module_->global(global).is_function()) return global;
    global = ResolveGlobal(value);
    return global && module_->global(global).is_function() ? global : GlobalId();
  }
  // The function that a call, invoke or callbr is known to call; else none.
  GlobalId CalledFunction(InstId call) const {
    CFGKIT_CHECK(IsCall(body().opcode(call)), "the instruction is not a call");
    return ResolveFunction(body_->operand(call, 0));
  }
  // Its row in schema/intrinsics.h, or kUnknownCallee. Any instruction may be asked.
  const IntrinsicInfo& IntrinsicOf(InstId inst) const;
  // Its name, or empty. Any instruction may be asked.
  std::string_view CalleeName(InstId inst) const;
  // Looks at the call and then at the function that it names.
  const Attribute* FindCallAttribute(InstId call, AttributeKind kind,
                                     AttributeSlot slot = AttributeSlot::kFunction) const;
  bool FunctionHas(AttributeKind kind) const;

  // A debug record, or a call of an `llvm.dbg` intrinsic. Its operands need not dominate it, and
  // neither it nor they may sway a pass.
  bool IsDebug(InstId inst) const {
    const Opcode opcode = body().opcode(inst);
    return opcode == Opcode::kDebugRecord || (opcode == Opcode::kCall && IsDebugCall(inst));
  }

  // The `musttail` call that the block's `ret` must follow, if there is one.
  InstId MustTailCall(BlockId block) const;

  // The type that a getelementptr's indices after the first lead to; none if they lead nowhere.
  TypeId IndexedType(TypeId source_type, std::span<const ValueId> indices) const;
  // The result type of a getelementptr; none if it is ill-formed.
  TypeId GepType(TypeId source_type, ValueId base, std::span<const ValueId> indices) const;

 private:
  bool IsDebugCall(InstId call) const;

  const Module* module_;
  const Body* body_ = nullptr;
};

}  // namespace cfgkit

#endif  // CFG_IR_IR_VIEW_H_
