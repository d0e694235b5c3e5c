// One instruction at a time, from its opcode up to its attachments.

#ifndef BITCODE_ASSEMBLY_PARSE_INSTRUCTION_PARSER_H_
#define BITCODE_ASSEMBLY_PARSE_INSTRUCTION_PARSER_H_

#include <cstdint>
#include <vector>

#include "bitcode/assembly/parse/attribute_parser.h"
#include "bitcode/assembly/parse/constant_parser.h"
#include "bitcode/assembly/parse/context.h"
#include "bitcode/assembly/parse/local_scope.h"
#include "bitcode/assembly/parse/metadata_parser.h"
#include "bitcode/assembly/parse/type_parser.h"
#include "bitcode/assembly/parse/undeclared_intrinsics.h"
#include "cfg/ir/body.h"
#include "cfg/ir/constant_folder.h"
#include "cfg/ir/inst.h"

namespace cfgkit::parse {

// The parts of an instruction, as the model lays them out.
struct ParsedInst {
  Inst inst;
  std::vector<ValueId> operands;
  std::vector<uint32_t> immediates;
  std::vector<LocalId> blocks;  // A terminator's successors, or the sources of a phi.
};

class InstructionParser {
 public:
  InstructionParser(Context& context, TypeParser& types, AttributeParser& attributes,
                    MetadataParser& metadata, LocalScope& scope, Body& body);

  // For a body that starts anew.
  void Reset() { constants_.Reset(); }
  // The result lasts until the next call. The comma before an attachment may have been taken.
  const ParsedInst& Parse();

 private:
  // A callee is written before the arguments, which its type depends on.
  struct Callee {
    Token token;
    ValueId expression;  // If it is one.
    InlineAsm assembly;  // If `token` is `asm`.
  };

  // ---- Operands. Each adds what it reads to the instruction. ----
  void Operand(TypeId type);
  TypeId TypedOperand();
  void AnyOperand(TypeId type);
  void MetadataOperand();
  void Block();
  void Successor();
  void SuccessorList();
  // Takes a comma, and tells whether more than attachments follow it.
  bool MoreOperands();

  // ---- instruction_parser.cc ----
  void ParseOperation();
  void ParseOperator();
  void ParseCast();
  void ParsePhi();
  void ParseGep();
  void ParseAggregateAccess();
  void ParseAlloca();
  void ParseLoadOrStore();
  void ParseCmpXchg();
  void ParseAtomicRmw();
  void ParseFence();
  uint8_t ParseSyncScope();
  Ordering ParseOrdering();
  Alignment ParseOptionalAlignment();

  // ---- control_instructions.cc ----
  void ParseFuncletReturn();
  void ParseCatchSwitch();
  void ParseBranch();
  void ParseSwitch();
  bool ParseUnwindEdge();
  void ParseLandingPad();
  void ParseFuncletPad();
  void ParseCall(TailKind tail_kind);
  Callee ParseCallee();
  TypeId ParseArguments(TypeId written_type);
  ValueId ResolveCallee(Callee callee, TypeId function_type, uint32_t address_space);
  void ParseBundles();
  void ParseDebugRecord();

  Context& context_;
  Lexer& in_;
  TypeParser& types_;
  const TypeTable& table_;
  AttributeParser& attributes_;
  MetadataParser& metadata_;
  LocalScope& scope_;
  Body& body_;
  ConstantParser constants_;
  internal::ConstantFolder cases_{context_.module()};
  UndeclaredIntrinsics intrinsics_{context_, types_};
  NameNumbers sync_scopes_;
  NameNumbers bundle_tags_;

  Token keyword_;
  ParsedInst parsed_;
  Inst& inst_ = parsed_.inst;
  std::vector<ValueId>& operands_ = parsed_.operands;
  std::vector<ValueId> arg_list_;  // The values of a `!DIArgList`.
  bool has_arg_list_ = false;
  std::vector<TypeId> argument_types_;
  std::vector<SlotAttributes> slots_;
};

}  // namespace cfgkit::parse

#endif  // BITCODE_ASSEMBLY_PARSE_INSTRUCTION_PARSER_H_
