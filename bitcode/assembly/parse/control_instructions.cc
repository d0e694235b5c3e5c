// Terminators, exception pads, calls and debug records.

#include <algorithm>
#include <string>

#include "bitcode/assembly/parse/instruction_parser.h"
#include "cfg/ir/inst_views.h"
#include "cfg/ir/schema/intrinsics.h"

namespace cfgkit::parse {

void InstructionParser::Successor() {
  in_.Expect("label");
  Block();
}

void InstructionParser::SuccessorList() {
  in_.Expect('[');
  in_.ListUntil(']', [&] { Successor(); });
}

void InstructionParser::ParseFuncletReturn() {
  in_.Expect("from");
  Operand(kTokenType);
  if (inst_.opcode == Opcode::kCleanupRet) {
    ParseUnwindEdge();
  } else {
    in_.Expect("to");
    Successor();
  }
}

void InstructionParser::ParseCatchSwitch() {
  in_.Expect("within");
  Operand(kTokenType);
  SuccessorList();
  if (ParseUnwindEdge()) inst_.flags = kHasUnwindEdge;
  inst_.type = kTokenType;
}

void InstructionParser::ParseBranch() {
  if (!in_.Is("label")) {
    TypedOperand();
    in_.Expect(',');
    Successor();
    in_.Expect(',');
  }
  Successor();
}

void InstructionParser::ParseSwitch() {
  TypedOperand();
  in_.Expect(',');
  Successor();
  in_.Expect('[');
  while (in_.ok() && !in_.Accept(']')) {
    const ValueId value = constants_.ParseTyped();
    operands_.push_back(in_.ok() ? cases_.Fold(body_, value) : value);
    in_.Expect(',');
    Successor();
  }
}

// Returns false for `unwind to caller`.
bool InstructionParser::ParseUnwindEdge() {
  in_.Expect("unwind");
  if (in_.Accept("to")) {
    in_.Expect("caller");
    return false;
  }
  Successor();
  return true;
}

void InstructionParser::ParseLandingPad() {
  inst_.type = types_.Parse();
  if (in_.Accept("cleanup")) inst_.flags = kCleanup;
  while (in_.Is("catch") || in_.Is("filter")) {
    const Token clause = in_.Take();
    if ((table_[TypedOperand()].kind == TypeKind::kArray) != clause.Is("filter")) {
      in_.FailOn(clause, clause.Is("filter") ? "takes an array" : "cannot take an array");
    }
  }
}

void InstructionParser::ParseFuncletPad() {
  in_.Expect("within");
  Operand(kTokenType);
  in_.Expect('[');
  in_.ListUntil(']', [&] { AnyOperand(types_.Parse()); });
  inst_.type = kTokenType;
}

void InstructionParser::ParseCall(TailKind tail_kind) {
  inst_.set_call(context_.ParseCallingConvention(), tail_kind);
  slots_.clear();
  slots_.push_back({AttributeSlot::kResult, attributes_.ParseSet()});
  const uint32_t address_space =
      types_.ParseAddressSpace(context_.layout().program_address_space());
  const TypeId written_type = types_.Parse();
  const Callee callee = ParseCallee();
  operands_.emplace_back();
  const TypeId function_type = ParseArguments(written_type);
  operands_.front() = ResolveCallee(callee, function_type, address_space);
  inst_.type = table_[function_type].element;

  slots_.push_back({AttributeSlot::kFunction, attributes_.ParseSet()});
  const auto immediates = CallView::Immediates(function_type, attributes_.MakeList(slots_));
  parsed_.immediates.assign(immediates.begin(), immediates.end());
  if (in_.Is('[')) ParseBundles();

  if (inst_.opcode == Opcode::kCall) return;
  in_.Expect("to");
  Successor();
  if (inst_.opcode == Opcode::kCallBr) return SuccessorList();
  in_.Expect("unwind");
  Successor();
}

InstructionParser::Callee InstructionParser::ParseCallee() {
  Callee callee = {in_.token(), {}, {}};
  if (in_.Is("asm")) {
    callee.assembly = constants_.ParseInlineAsm();
  } else if (constants_.AtSelfTyped()) {
    callee.expression = constants_.ParseSelfTyped();
  } else if (in_.Is(TokenKind::kPunctuation)) {
    in_.FailExpecting("a function to call");
  } else {
    in_.Take();
  }
  return callee;
}

// `written_type` is the function's type, or only that of its result. Returns the former.
TypeId InstructionParser::ParseArguments(TypeId written_type) {
  const char* start = in_.token().start;
  argument_types_.clear();
  in_.Expect('(');
  in_.ListUntil(')', [&] {
    if (inst_.tail_kind() == TailKind::kMustTail && in_.Accept("...")) return;
    const TypeId type = types_.Parse();
    slots_.push_back({ParameterSlot(argument_types_.size()), attributes_.ParseSet()});
    argument_types_.push_back(type);
    AnyOperand(type);
  });
  const Type& written = table_[written_type];
  if (written.kind != TypeKind::kFunction) return table_.Function(written_type, argument_types_);
  const auto [parameter, argument] = std::ranges::mismatch(written.members, argument_types_);
  if (parameter != written.members.end() ||
      (argument != argument_types_.end() && !written.variadic)) {
    in_.Fail(start, "these arguments do not suit " + types_.Describe(written_type));
  }
  return written_type;
}

ValueId InstructionParser::ResolveCallee(Callee callee, TypeId function_type,
                                         uint32_t address_space) {
  Module& module = context_.module();
  const Token& token = callee.token;
  if (token.Is("asm")) {
    callee.assembly.function_type = function_type;
    return body_.constants().AddInlineAsm(module.PointerTo(function_type), callee.assembly);
  }
  const TypeId pointer = module.PointerTo(function_type, address_space);
  if (token.Is(TokenKind::kLocal)) return scope_.UseValue(token, pointer);
  if (callee.expression) {
    types_.Match(constants_.ir().TypeOf(callee.expression), pointer, token);
    return callee.expression;
  }
  if (token.Is(TokenKind::kGlobal) && IsIntrinsicName(token.text)) {
    const GlobalId intrinsic = intrinsics_.Resolve(token, function_type, pointer);
    types_.Match(module.global(intrinsic).type, pointer, token);
    return intrinsic;
  }
  return constants_.FromToken(token, pointer);
}

void InstructionParser::ParseBundles() {
  constexpr LlvmVersion kMetadataInBundles = Llvm(20);
  context_.Require(Feature::kFunclets, in_.Take());
  in_.ListUntil(']', [&] {
    parsed_.immediates.push_back(bundle_tags_.Of(in_.ExpectString(), [&](std::string_view tag) {
      return context_.module().AddBundleTag(tag);
    }));
    const size_t first = operands_.size();
    in_.Expect('(');
    in_.ListUntil(')', [&] {
      const Token start = in_.token();
      const TypeId type = types_.Parse();
      AnyOperand(type);
      if (type != kMetadataType) return;
      context_.Require(kMetadataInBundles, start);
      if (!operands_.back().is_metadata()) in_.FailOn(start, "cannot wrap a value in a bundle");
    });
    parsed_.immediates.push_back(operands_.size() - first);
  });
}

void InstructionParser::ParseDebugRecord() {
  using enum DebugRecordKind;
  static constexpr DebugRecordKind kKinds[] = {kValue, kDeclare, kAssign, kLabel, kDeclareValue};
  in_.Take();
  context_.Require(Feature::kDebugRecords, keyword_);
  const auto* kind = std::ranges::find(kKinds, keyword_.text,
                                       [](DebugRecordKind known) { return Spelling(known); });
  if (kind == std::end(kKinds)) return in_.FailOn(keyword_, "is not a debug record");
  if (*kind == kDeclareValue) context_.Require(Llvm(22), keyword_);
  inst_.opcode = Opcode::kDebugRecord;
  inst_.set_debug_record_kind(*kind);
  in_.Expect('(');
  for (uint32_t position = 0; position < DebugRecordView::ArgumentCount(*kind); ++position) {
    if (position != 0) in_.Expect(',');
    MetadataOperand();
  }
  in_.Expect(')');
}

}  // namespace cfgkit::parse
