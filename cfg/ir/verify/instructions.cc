#include "cfg/ir/verify/instructions.h"

#include <algorithm>
#include <functional>
#include <utility>
#include <vector>

#include "cfg/ir/inst_views.h"
#include "cfg/ir/verify/calls.h"
#include "cfg/ir/verify/memory.h"
#include "cfg/ir/verify/operations.h"
#include "cfg/ir/verify/references.h"

namespace cfgkit::verify {
namespace {

constexpr const char* kWrongEdgeCount = "it has the wrong number of successors";

bool IsArgList(ValueId value) { return value.kind() == ValueKind::kArgList; }

class InstructionChecker {
 public:
  InstructionChecker(Context& context, const IrView& ir, BlockId block, InstId id, BodyNotes& notes)
      : context_(context),
        notes_(notes),
        ir_(ir),
        body_(ir.body()),
        types_(ir.types()),
        block_(block),
        id_(id),
        inst_(body_.inst(id)),
        operands_(body_.operands(id)) {}

  Fault Check() const {
    const OpcodeInfo& info = InfoOf(inst_.opcode);
    if (info.last < ir_.module().dialect().version) return "its dialect no longer has it";
    if (!info.operands.Allows(operands_.size())) return kWrongOperandCount;
    if (IsTerminator(inst_.opcode) && !info.edges.Allows(edge_count())) return kWrongEdgeCount;
    if (!IsCall(inst_.opcode) && inst_.opcode != Opcode::kDebugRecord) {
      if (const Fault fault = CheckValues()) return fault;
    }
    if (info.flags == FlagFamily::kFastMath && inst_.flags != 0 && inst_.opcode != Opcode::kFCmp &&
        !context_.is_bitcode() && !HoldsFloats(types_, inst_.type)) {
      return "it has fast-math flags, but no floating-point result";
    }
    return CheckOwnRules();
  }

 private:
  TypeId TypeOf(size_t position) const { return ir_.TypeOf(operands_[position]); }
  size_t edge_count() const { return body_.out_edges(block_).size(); }
  TypeId TypeImmediate() const {
    const bool exists = body_.immediate_count(id_) != 0 && body_.immediate(id_, 0) < types_.size();
    return exists ? TypeId(body_.immediate(id_, 0)) : kVoidType;
  }
  bool OperandIs(size_t position, Opcode opcode) const {
    return operands_[position].is_inst() && body_.opcode(operands_[position].inst()) == opcode;
  }

  Fault CheckValues() const {
    for (ValueId operand : operands_) {
      // Any other has a type that was checked where it is defined.
      if (operand.is_metadata() || IsArgList(operand)) return "an operand is not a value";
    }
    if (!inst_.has_result()) return {};
    if (IsTerminator(inst_.opcode) && inst_.opcode != Opcode::kCatchSwitch)
      return "it has a result";
    return Require(HoldsValues(types_[inst_.type]), "its result is not a value");
  }

  // The numbers of operands and edges are those that the opcode's row allows.
  Fault CheckOwnRules() const {
    switch (inst_.opcode) {
      case Opcode::kCall:
      case Opcode::kInvoke:
      case Opcode::kCallBr:
        return CheckCall();
      case Opcode::kDebugRecord:
        return CheckDebugRecord();
      case Opcode::kPhi:
        return CheckPhi();
      case Opcode::kFreeze:
        return Require(TypeOf(0) == inst_.type, "its operand and result differ in type");
      case Opcode::kExtractValue:
      case Opcode::kInsertValue:
        return CheckMemberAccess();
      case Opcode::kAlloca:
        notes_.has_restricted_values |= inst_.has_flag(kSwiftError);
        return CheckAlloca(context_, ir_, id_, TypeImmediate());
      case Opcode::kLoad:
      case Opcode::kStore:
      case Opcode::kCmpXchg:
      case Opcode::kAtomicRmw:
      case Opcode::kFence:
        return CheckAccess(context_, ir_, id_);
      case Opcode::kVaArg:
        return Require(inst_.has_result(), "it has no result");
      case Opcode::kLandingPad:
        return CheckLandingPad();
      case Opcode::kCatchPad:
        return Require(
            inst_.type == kTokenType && !operands_.empty() && OperandIs(0, Opcode::kCatchSwitch),
            "it is not within a catchswitch");
      case Opcode::kCleanupPad:
        return CheckParentPad();
      case CFGKIT_ANY_BINARY:
      case CFGKIT_ANY_CAST:
      case Opcode::kFNeg:
      case Opcode::kICmp:
      case Opcode::kFCmp:
      case Opcode::kSelect:
      case Opcode::kGetElementPtr:
      case Opcode::kExtractElement:
      case Opcode::kInsertElement:
      case Opcode::kShuffleVector:
        return CheckOperation(context_, ir_, inst_, operands_, TypeImmediate());
      case Opcode::kRet:
        return Require((operands_.empty() ? kVoidType : TypeOf(0)) == ir_.function_type().element,
                       "it does not return the function's result type");
      case Opcode::kBr:
        if (edge_count() != operands_.size() + 1) return kWrongEdgeCount;
        return Require(operands_.empty() || TypeOf(0) == kInt1Type, "its condition is not an i1");
      case Opcode::kSwitch:
        return CheckSwitch();
      case Opcode::kIndirectBr:
        return Require(types_[TypeOf(0)].is_pointer(), "its address is not a pointer");
      case Opcode::kResume:
        if (!ir_.function().personality) return "the function has no personality";
        return CheckExceptionType(TypeOf(0));
      case Opcode::kCleanupRet:
        return Require(OperandIs(0, Opcode::kCleanupPad), "its operand is not a cleanuppad");
      case Opcode::kCatchRet:
        return Require(OperandIs(0, Opcode::kCatchPad), "its operand is not a catchpad");
      case Opcode::kCatchSwitch:
        if (edge_count() < (inst_.has_flag(kHasUnwindEdge) ? 2 : 1)) return "it has no handler";
        return CheckParentPad();
      case Opcode::kUnreachable:
        return {};
      case Opcode::kRemoved:
        break;
    }
    return "its opcode cannot be used here";
  }

  Fault CheckPhi() const {
    if (operands_.size() != body_.in_edges(block_).size()) {
      return "it does not have one input for each incoming edge";
    }
    if (!inst_.has_result() || inst_.type == kTokenType ||
        (context_.Since(22) && context_.TraitsOf(inst_.type).is_token_like))
      return "no phi can have its type";
    for (ValueId input : operands_) {
      if (ir_.TypeOf(input) != inst_.type) return "an input has another type";
    }
    return {};
  }

  Fault CheckMemberAccess() const {
    const bool inserts = inst_.opcode == Opcode::kInsertValue;
    if (body_.immediate_count(id_) == 0) return "it has no index";
    TypeId member = TypeOf(0);
    for (uint32_t position = 0; position < body_.immediate_count(id_); ++position) {
      if (!types_[member].is_aggregate()) return "it indexes what is not an aggregate";
      member = types_.MemberOf(member, body_.immediate(id_, position));
      if (!member) return "an index is out of range";
    }
    return Require(inserts ? member == TypeOf(1) && inst_.type == TypeOf(0) : member == inst_.type,
                   "the member has another type");
  }

  Fault CheckExceptionType(TypeId type) const {
    if (!notes_.exception_type) notes_.exception_type = type;
    return Require(type == notes_.exception_type || !context_.Since(4),
                   "another landingpad or resume has another type");
  }

  // LLVM takes an array that is all undef, or all poison, for that one value.
  bool ListsTypeInfos(ConstantView filter) const {
    if (filter.kind() == ConstantKind::kData) {
      return filter.bytes().find_first_not_of('\0') == std::string_view::npos;
    }
    if (filter.kind() != ConstantKind::kAggregate) return filter.kind() == ConstantKind::kNull;
    const std::span<const ValueId> members = filter.operands();
    for (const ValueId member : members) {
      if (!ir_.IsUndefOrPoison(member) ||
          ir_.constant(member).kind() != ir_.constant(members[0]).kind()) {
        return true;
      }
    }
    return members.empty();
  }

  Fault CheckLandingPad() const {
    if (!inst_.has_result()) return "it has no result";
    if (operands_.empty() && !inst_.has_flag(kCleanup)) return "it has no clause and is no cleanup";
    for (ValueId clause : operands_) {
      if (!clause.is_constant() && !clause.is_global()) return "a clause is not a constant";
      const Type& type = types_[ir_.TypeOf(clause)];
      if (!type.is_pointer() && type.kind != TypeKind::kArray)
        return "a clause is neither a pointer nor an array";
      if (type.kind == TypeKind::kArray && !ListsTypeInfos(ir_.constant(clause))) {
        return "a filter is neither zeroinitializer nor a list of type infos";
      }
    }
    return CheckExceptionType(inst_.type);
  }

  Fault CheckParentPad() const {
    notes_.has_funclets = true;
    if (inst_.type != kTokenType || operands_.empty() || TypeOf(0) != kTokenType) {
      return "its parent or result is not a token";
    }
    const bool is_none = operands_[0].is_constant() && !ir_.IsUndefOrPoison(operands_[0]);
    return Require(is_none || OperandIs(0, Opcode::kCatchPad) || OperandIs(0, Opcode::kCleanupPad),
                   "its parent is neither a pad nor none");
  }

  Fault CheckSwitch() const {
    if (operands_.empty() || edge_count() != operands_.size()) return kWrongEdgeCount;
    if (!types_[TypeOf(0)].is_integer()) return "its condition is not an integer";
    std::vector<std::pair<uint64_t, ValueId>> cases;  // With the low word.
    cases.reserve(operands_.size());
    size_t words = 1;
    for (ValueId value : operands_.subspan(1)) {
      if (!value.is_constant() || ir_.TypeOf(value) != TypeOf(0)) {
        return "a case is not a constant of the condition's type";
      }
      const ConstantView number = ir_.constant(value);
      if (number.kind() == ConstantKind::kWideScalar) {
        words = std::max(words, number.bytes().size() / sizeof(uint64_t));
      } else if (number.kind() != ConstantKind::kScalar && number.kind() != ConstantKind::kNull) {
        return "a case is not a plain integer";
      }
      cases.emplace_back(number.word(0), value);
    }
    const auto less = [&](const auto& left, const auto& right) {
      for (uint32_t word = 1; word < words; ++word) {
        const uint64_t first = ir_.constant(left.second).word(word);
        const uint64_t second = ir_.constant(right.second).word(word);
        if (first != second) return first < second;
      }
      return left.first < right.first;
    };
    std::ranges::sort(cases, less);
    return Require(std::ranges::adjacent_find(cases, std::not_fn(less)) == cases.end(),
                   "two cases have the same value");
  }

  // `named` operands come before the values of the one DIArgList that there may be among them.
  Fault CheckArgList(size_t named) const {
    if (named > operands_.size()) return kWrongOperandCount;
    const std::span<const ValueId> values = operands_.subspan(named);
    const auto list = std::ranges::find_if(operands_, IsArgList);
    if (list == operands_.end()) return Require(values.empty(), kWrongOperandCount);
    const bool all_values = std::ranges::none_of(
        values, [&](ValueId value) { return ir_.TypeOf(value) == kMetadataType; });
    return Require(all_values && list->index() == values.size() &&
                       std::ranges::count_if(operands_, IsArgList) == 1,
                   "its DIArgList is malformed");
  }

  Fault CheckDebugRecord() const {
    const DebugRecordKind kind = inst_.debug_record_kind();
    if (Spelling(kind).empty() || inst_.has_result()) return "it is of no known kind";
    if (const Fault fault = CheckArgList(DebugRecordView::ArgumentCount(kind))) return fault;
    return Require(IsNode(ir_, DebugRecordView(body_, id_).location()), "it has no location");
  }

  // What CallView needs in order to stay within the operands.
  Fault CheckCallLayout() const {
    const uint32_t immediates = body_.immediate_count(id_);
    if (operands_.empty() || immediates < CallView::kFixedImmediates || immediates % 2 != 0) {
      return kWrongOperandCount;
    }
    const auto list = std::ranges::find_if(operands_, IsArgList);
    const uint64_t listed = list == operands_.end() ? 0 : list->index();
    uint64_t bundled = 0;
    for (uint32_t position = CallView::kFixedImmediates; position < immediates; position += 2) {
      if (body_.immediate(id_, position) >= ir_.module().bundle_tags().size()) {
        return "a bundle has no tag";
      }
      bundled += body_.immediate(id_, position + 1);
    }
    if (listed + bundled >= operands_.size()) return kWrongOperandCount;
    return CheckArgList(operands_.size() - listed);
  }

  Fault CheckCall() const {
    if (const Fault fault = CheckCallLayout()) return fault;
    const CallView call(body_, id_);
    const Type& signature = types_[TypeImmediate()];
    if (signature.kind != TypeKind::kFunction || !MayPointTo(types_, TypeOf(0), TypeImmediate())) {
      return "its callee is not a pointer to its function type";
    }
    if (inst_.type != signature.element) return "its result is not its function type's";
    if (call.attributes() && call.attributes().index() >= ir_.module().attributes().list_count()) {
      return "its attribute list does not exist";
    }
    if (const Fault fault = CheckArguments(signature, call.arguments())) return fault;
    if (const Fault fault = CheckCallAttributes(context_, ir_, call)) return fault;
    if (!HasUsualForm(context_, inst_, call) ||
        !HasUsualCallee(context_, inst_.opcode, call.callee(), call.function_type())) {
      notes_.unusual_calls.push_back(id_);
    }
    notes_.has_restricted_values |= inst_.type == kTokenType;
    if (inst_.opcode != Opcode::kCall) return {};
    return Require(inst_.tail_kind() != TailKind::kMustTail || ir_.MustTailCall(block_) == id_,
                   "a musttail call is not followed by ret");
  }

  Fault CheckArguments(const Type& signature, std::span<const ValueId> arguments) const {
    const std::span<const TypeId> parameters = signature.members;
    if (signature.variadic ? arguments.size() < parameters.size()
                           : arguments.size() != parameters.size()) {
      return "it has the wrong number of arguments";
    }
    for (size_t position = 0; position < arguments.size(); ++position) {
      const TypeId given = ir_.TypeOf(arguments[position]);
      if (position >= parameters.size()) {
        if (IsArgList(arguments[position])) return "its DIArgList is malformed";
      } else if (parameters[position] != kMetadataType && parameters[position] != given) {
        return "an argument does not have its parameter's type";
      }
    }
    return {};
  }

  Context& context_;
  BodyNotes& notes_;
  const IrView& ir_;
  const Body& body_;
  const TypeTable& types_;
  BlockId block_;
  InstId id_;
  const Inst& inst_;
  std::span<const ValueId> operands_;
};

}  // namespace

Fault CheckInstruction(Context& context, const IrView& ir, BlockId block, InstId inst,
                       BodyNotes& notes) {
  return InstructionChecker(context, ir, block, inst, notes).Check();
}

bool IsWrappedOperand(const IrView& ir, InstId inst, size_t position) {
  const Body& body = ir.body();
  if (!IsCall(body.opcode(inst))) return body.opcode(inst) == Opcode::kDebugRecord;
  const std::span<const ValueId> operands = body.operands(inst);
  if (position >= operands.size() - ArgListValues(operands).size()) return true;
  const std::span<const TypeId> parameters =
      ir.types()[CallView(body, inst).function_type()].members;
  return position != 0 && position <= parameters.size() &&
         parameters[position - 1] == kMetadataType;
}

}  // namespace cfgkit::verify
