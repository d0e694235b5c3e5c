// Variables, functions, aliases, ifuncs and comdats.

#ifndef BITCODE_ASSEMBLY_PARSE_GLOBAL_PARSER_H_
#define BITCODE_ASSEMBLY_PARSE_GLOBAL_PARSER_H_

#include <cstddef>
#include <vector>

#include "bitcode/assembly/parse/attribute_parser.h"
#include "bitcode/assembly/parse/body_parser.h"
#include "bitcode/assembly/parse/constant_parser.h"
#include "bitcode/assembly/parse/context.h"
#include "bitcode/assembly/parse/metadata_parser.h"
#include "bitcode/assembly/parse/type_parser.h"
#include "cfg/ir/globals.h"

namespace cfgkit::parse {

class GlobalParser {
 public:
  GlobalParser(Context& context, TypeParser& types, ConstantParser& constants,
               AttributeParser& attributes, MetadataParser& metadata, BodyParser& bodies);

  void DefineComdat();

  // A global is parsed in two steps, so that any may refer to any other. The first goes as far as
  // its type. The second does the rest, for one global after another in the same order.
  void DeclareGlobal();
  void DefineNextGlobal();

 private:
  // Where the first step stopped.
  struct Pending {
    const char* rest = nullptr;
    const char* attachments = nullptr;  // Those that come before a function's declaration.
    bool is_definition = false;
    size_t first_parameter = 0;  // In `parameters_`.
  };

  // Returns whether a linkage was written.
  bool ParseLinkageAndVisibility(Global& global);
  void ParseUnnamedAddr(Global& global);
  Token DeclareFunction(Global& global, Pending& pending);
  Token DeclareData(Global& global, Pending& pending);
  uint32_t PeekAliaseeAddressSpace();

  void DefineFunction(GlobalId id, const Pending& pending);
  void DefineData(GlobalId id, const Pending& pending);
  // Each returns false if the current token starts no such property.
  bool ParseCommonProperty(Global& global);
  bool ParseFunctionProperty(Global& global);
  bool ParseVariableProperty(Global& global);
  void ParseAttachment(GlobalId id);
  StringId ParseString();

  Context& context_;
  Lexer& in_;
  Module& module_;
  TypeParser& types_;
  ConstantParser& constants_;
  AttributeParser& attributes_;
  MetadataParser& metadata_;
  BodyParser& bodies_;
  SymbolTable<ComdatId> comdats_;
  NameNumbers strings_;
  std::vector<Pending> pending_;  // By global.
  std::vector<Token> parameters_;
  std::vector<SlotAttributes> slots_;
  uint32_t defined_count_ = 0;
};

}  // namespace cfgkit::parse

#endif  // BITCODE_ASSEMBLY_PARSE_GLOBAL_PARSER_H_
