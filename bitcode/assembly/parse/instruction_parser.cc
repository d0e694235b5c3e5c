// Operands, and the instructions that compute or touch memory. The rest are in
// control_instructions.cc.

#include "bitcode/assembly/parse/instruction_parser.h"

#include <array>
#include <optional>
#include <span>
#include <string>

namespace cfgkit::parse {
namespace {

// Without kRemoved and kDebugRecord, which have none.
constexpr auto kMnemonics = [] {
  std::array<std::string_view, kOpcodeCount - 2> all;
  size_t count = 0;
  for (const OpcodeInfo& info : kOpcodes) {
    if (info.record != OpcodeInfo::kNoRecord) all[count++] = info.spelling;
  }
  return all;
}();

}  // namespace

InstructionParser::InstructionParser(Context& context, TypeParser& types,
                                     AttributeParser& attributes, MetadataParser& metadata,
                                     LocalScope& scope, Body& body)
    : context_(context),
      in_(context.in()),
      types_(types),
      table_(context.module().types()),
      attributes_(attributes),
      metadata_(metadata),
      scope_(scope),
      body_(body),
      constants_(context, types, &body),
      sync_scopes_(context.module().sync_scopes()),
      bundle_tags_(context.module().bundle_tags()) {}

const ParsedInst& InstructionParser::Parse() {
  inst_ = {};
  operands_.clear();
  parsed_.immediates.clear();
  parsed_.blocks.clear();
  arg_list_.clear();
  has_arg_list_ = false;
  keyword_ = in_.token();

  if (in_.Is(TokenKind::kDebugRecord)) {
    ParseDebugRecord();
  } else {
    ParseOperation();
  }
  operands_.insert(operands_.end(), arg_list_.begin(), arg_list_.end());
  if (!inst_.type) {
    in_.FailOn(keyword_, "cannot be applied to these operands");
  } else if (operands_.size() > Body::kMaxOperands) {
    in_.FailOn(keyword_, "has more than " + std::to_string(Body::kMaxOperands) + " operands");
  } else if (parsed_.immediates.size() > Body::kMaxImmediates) {
    in_.FailOn(keyword_, "has too many indices or operand bundles");
  }
  return parsed_;
}

void InstructionParser::ParseOperation() {
  const std::optional<TailKind> tail = context_.AcceptSpelling(TailKind::kTail, TailKind::kNoTail);
  if (tail && !in_.Is("call")) return in_.Expect("call");
  const Opcode opcode = inst_.opcode = context_.FindOpcode(in_.token());
  if (opcode == Opcode::kRemoved) return in_.FailExpecting("an instruction", kMnemonics);
  context_.Require(InfoOf(opcode).needs, in_.Take());
  inst_.flags = context_.ParseFlags(opcode);

  switch (opcode) {
    case CFGKIT_ANY_BINARY:
    case Opcode::kFNeg:
    case Opcode::kFreeze:
    case Opcode::kICmp:
    case Opcode::kFCmp:
    case Opcode::kSelect:
    case Opcode::kExtractElement:
    case Opcode::kInsertElement:
    case Opcode::kShuffleVector:
      return ParseOperator();
    case CFGKIT_ANY_CAST:
      return ParseCast();
    case Opcode::kCall:
    case Opcode::kInvoke:
    case Opcode::kCallBr:
      return ParseCall(tail.value_or(TailKind::kNone));
    case Opcode::kPhi:
      return ParsePhi();
    case Opcode::kGetElementPtr:
      return ParseGep();
    case Opcode::kExtractValue:
    case Opcode::kInsertValue:
      return ParseAggregateAccess();
    case Opcode::kAlloca:
      return ParseAlloca();
    case Opcode::kLoad:
    case Opcode::kStore:
      return ParseLoadOrStore();
    case Opcode::kFence:
      return ParseFence();
    case Opcode::kCmpXchg:
      return ParseCmpXchg();
    case Opcode::kAtomicRmw:
      return ParseAtomicRmw();
    case Opcode::kVaArg:
      TypedOperand();
      in_.Expect(',');
      inst_.type = types_.Parse();
      return;
    case Opcode::kLandingPad:
      return ParseLandingPad();
    case Opcode::kCatchPad:
    case Opcode::kCleanupPad:
      return ParseFuncletPad();
    case Opcode::kRet:
      if (const TypeId type = types_.Parse(); type != kVoidType) Operand(type);
      return;
    case Opcode::kBr:
      return ParseBranch();
    case Opcode::kSwitch:
      return ParseSwitch();
    case Opcode::kIndirectBr:
      TypedOperand();
      in_.Expect(',');
      return SuccessorList();
    case Opcode::kResume:
      TypedOperand();
      return;
    case Opcode::kCleanupRet:
    case Opcode::kCatchRet:
      return ParseFuncletReturn();
    case Opcode::kCatchSwitch:
      return ParseCatchSwitch();
    case Opcode::kUnreachable:
    case Opcode::kRemoved:
    case Opcode::kDebugRecord:
      return;
  }
}

void InstructionParser::Operand(TypeId type) {
  operands_.push_back(in_.Is(TokenKind::kLocal) ? scope_.UseValue(in_.Take(), type)
                                                : constants_.Parse(type));
}

TypeId InstructionParser::TypedOperand() {
  const TypeId type = types_.Parse();
  Operand(type);
  return type;
}

void InstructionParser::AnyOperand(TypeId type) {
  if (type == kMetadataType) return MetadataOperand();
  Operand(type);
}

void InstructionParser::MetadataOperand() {
  if (!in_.Is(TokenKind::kMetadata) || in_.token().text != "DIArgList") {
    if (metadata_.AtMetadata()) return operands_.push_back(ValueId::Metadata(metadata_.Parse()));
    TypedOperand();
    return;
  }
  const Token keyword = in_.Take();
  context_.Require(Feature::kArgList, keyword);
  if (has_arg_list_) in_.FailOn(keyword, "may be only one of an instruction's operands");
  has_arg_list_ = true;
  in_.Expect('(');
  in_.ListUntil(')', [&] {
    TypedOperand();
    arg_list_.push_back(operands_.back());
    operands_.pop_back();
  });
  if (arg_list_.size() > internal::kMaxArgListSize) {
    in_.FailOn(keyword, "has more than " + std::to_string(internal::kMaxArgListSize) + " values");
  }
  operands_.emplace_back(ValueKind::kArgList, arg_list_.size());
}

void InstructionParser::Block() {
  parsed_.blocks.push_back(scope_.UseBlock(in_.Expect(TokenKind::kLocal, "a block")));
}

bool InstructionParser::MoreOperands() { return in_.Accept(',') && !in_.Is(TokenKind::kMetadata); }

void InstructionParser::ParseOperator() {
  const Opcode opcode = inst_.opcode;
  const bool is_comparison = opcode == Opcode::kICmp || opcode == Opcode::kFCmp;
  if (is_comparison) inst_.set_predicate(context_.ParsePredicate(opcode));
  TypeId operand_types[3] = {TypedOperand()};
  for (int position = 1; position < InfoOf(opcode).operands.most; ++position) {
    in_.Expect(',');
    operand_types[position] = IsBinary(opcode) || is_comparison ? operand_types[0] : types_.Parse();
    Operand(operand_types[position]);
  }
  inst_.type = OperatorType(table_, opcode, operand_types);
}

void InstructionParser::ParseCast() {
  TypedOperand();
  in_.Expect("to");
  inst_.type = types_.Parse();
}

void InstructionParser::ParsePhi() {
  inst_.type = types_.Parse();
  if (!in_.Is('[')) return;  // The phi of a block without predecessors.
  do {
    in_.Expect('[');
    Operand(inst_.type);
    in_.Expect(',');
    Block();
    in_.Expect(']');
  } while (MoreOperands());
}

void InstructionParser::ParseGep() {
  const TypeId source_type = types_.Parse();
  parsed_.immediates.push_back(source_type.index());
  // The same operands, with a constant of the right type for each one that is not defined yet.
  absl::InlinedVector<ValueId, 8> known;
  in_.Expect(',');
  do {
    const TypeId type = TypedOperand();
    const bool is_pending = LocalScope::IsPlaceholder(operands_.back());
    known.push_back(is_pending ? constants_.Plain(ConstantKind::kUndef, type) : operands_.back());
  } while (MoreOperands());
  inst_.type = constants_.ir().GepType(source_type, known[0], std::span(known).subspan(1));
}

void InstructionParser::ParseAggregateAccess() {
  const TypeId aggregate = TypedOperand();
  if (inst_.opcode == Opcode::kInsertValue) {
    in_.Expect(',');
    TypedOperand();
  }
  TypeId member = aggregate;
  in_.Expect(',');
  do {
    const Token index = in_.token();
    parsed_.immediates.push_back(in_.ExpectUnsigned(UINT32_MAX));
    member = table_.MemberOf(member, parsed_.immediates.back());
    if (!member) return in_.FailOn(index, "is not the index of a member");
  } while (MoreOperands());
  inst_.type = inst_.opcode == Opcode::kInsertValue ? aggregate : member;
}

void InstructionParser::ParseAlloca() {
  if (in_.Accept("inalloca")) inst_.flags |= kInAlloca;
  if (in_.Accept("swifterror")) inst_.flags |= kSwiftError;
  const TypeId allocated = types_.Parse();
  Alignment alignment = Alignment::kUnspecified;
  uint32_t address_space = 0;
  while (MoreOperands()) {
    if (in_.Accept("align")) {
      alignment = context_.ParseAlignment();
    } else if (in_.Is("addrspace")) {
      address_space = types_.ParseAddressSpace();
    } else if (operands_.empty()) {
      TypedOperand();
    } else {
      in_.Expect("align");
    }
  }
  if (operands_.empty()) operands_.push_back(constants_.Scalar(kInt32Type, 1));
  parsed_.immediates.push_back(allocated.index());
  inst_.set_access(alignment);
  inst_.type = context_.module().PointerTo(allocated, address_space);
}

void InstructionParser::ParseLoadOrStore() {
  const bool is_atomic = in_.Accept("atomic");
  if (in_.Accept("volatile")) inst_.flags |= kVolatile;
  if (inst_.opcode == Opcode::kLoad) {
    inst_.type = types_.Parse();
  } else {
    TypedOperand();
  }
  in_.Expect(',');
  TypedOperand();
  std::swap(operands_.front(), operands_.back());  // The model has the address first.
  const uint8_t sync_scope = is_atomic ? ParseSyncScope() : kSystemScope;
  const Ordering ordering = is_atomic ? ParseOrdering() : Ordering::kNotAtomic;
  inst_.set_access(ParseOptionalAlignment(), ordering, sync_scope);
  if (is_atomic && inst_.alignment() == Alignment::kUnspecified) {
    in_.FailOn(keyword_, "must have an alignment if it is atomic");
  }
}

void InstructionParser::ParseCmpXchg() {
  if (in_.Accept("weak")) inst_.flags |= kWeak;
  if (in_.Accept("volatile")) inst_.flags |= kVolatile;
  TypedOperand();
  in_.Expect(',');
  const TypeId fields[] = {TypedOperand(), kInt1Type};
  in_.Expect(',');
  TypedOperand();
  const uint8_t sync_scope = ParseSyncScope();
  const Ordering ordering = ParseOrdering();
  inst_.set_failure_ordering(ParseOrdering());
  inst_.set_access(ParseOptionalAlignment(), ordering, sync_scope);
  inst_.type = table_.Struct(fields);
}

void InstructionParser::ParseAtomicRmw() {
  if (in_.Accept("volatile")) inst_.flags |= kVolatile;
  if (in_.Is("elementwise")) {
    context_.Require(Feature::kVectorAtomics, in_.Take());
    inst_.flags |= kElementwise;
  }
  const Token word = in_.token();
  const auto operation = context_.AcceptSpelling(RmwOperation::kXchg, kLastRmwOperation);
  if (!operation) return in_.FailExpecting("an atomic operation");
  context_.Require(FindInfo(*operation)->needs, word);
  inst_.set_rmw_operation(*operation);
  TypedOperand();
  in_.Expect(',');
  inst_.type = TypedOperand();
  if (FindInfo(*operation)->operand == RmwOperand::kInteger && table_[inst_.type].is_vector()) {
    context_.Require(Feature::kVectorAtomics, word);
  }
  const uint8_t sync_scope = ParseSyncScope();
  const Ordering ordering = ParseOrdering();
  inst_.set_access(ParseOptionalAlignment(), ordering, sync_scope);
}

void InstructionParser::ParseFence() {
  const uint8_t sync_scope = ParseSyncScope();
  inst_.set_access(Alignment::kUnspecified, ParseOrdering(), sync_scope);
}

uint8_t InstructionParser::ParseSyncScope() {
  if (!in_.Accept("syncscope")) return kSystemScope;
  in_.Expect('(');
  const Token name = in_.Expect(TokenKind::kString, "a string");
  in_.Expect(')');
  const uint32_t scope = sync_scopes_.Of(
      name.text, [&](std::string_view text) { return context_.module().AddSyncScope(text); });
  if (scope >= kMaxSyncScopes) {
    in_.FailOn(name, "is one more than " + std::to_string(kMaxSyncScopes) + " sync scopes");
  }
  return scope;
}

Ordering InstructionParser::ParseOrdering() {
  const auto ordering = context_.AcceptSpelling(Ordering::kUnordered, Ordering::kSequential);
  if (!ordering) in_.FailExpecting("an atomic ordering");
  return ordering.value_or(Ordering::kNotAtomic);
}

Alignment InstructionParser::ParseOptionalAlignment() {
  if (!MoreOperands()) return Alignment::kUnspecified;
  in_.Expect("align");
  return context_.ParseAlignment();
}

}  // namespace cfgkit::parse
