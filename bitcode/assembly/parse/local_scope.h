// The arguments, results and blocks of one function, which may be used before they are defined.

#ifndef BITCODE_ASSEMBLY_PARSE_LOCAL_SCOPE_H_
#define BITCODE_ASSEMBLY_PARSE_LOCAL_SCOPE_H_

#include <vector>

#include "bitcode/assembly/parse/lexer.h"
#include "bitcode/assembly/parse/symbol_table.h"
#include "bitcode/assembly/parse/type_parser.h"
#include "cfg/ir/body.h"
#include "cfg/ir/ids.h"

namespace cfgkit::parse {

using LocalId = Id<struct LocalTag>;

class LocalScope {
 public:
  LocalScope(Lexer& in, TypeParser& types) : in_(in), types_(types) {}

  void Clear();

  // An empty name takes the next number.
  void DefineValue(const Token& name, ValueId value, TypeId type);
  void DefineBlock(const Token& name, BlockId block);

  // For a value that is not defined yet, this is a placeholder, of which nothing may be asked.
  ValueId UseValue(const Token& name, TypeId type);
  static bool IsPlaceholder(ValueId value) { return value.kind() == ValueKind::kNone; }
  LocalId UseBlock(const Token& name);

  // Fails if anything is still not defined, and else replaces the placeholders in `body`.
  void Finish(Body& body);
  BlockId BlockOf(LocalId id) const { return locals_[id.index()].block; }
  // None if the name is not a block's.
  BlockId FindBlock(const Token& name);

 private:
  struct Local {
    bool is_defined() const { return value || block; }

    TypeId type;
    const char* first_use;
    ValueId value = {};
    BlockId block = {};
  };

  Local& Define(const Token& name, TypeId type);
  LocalId Meet(LocalId& id, const Token& name, TypeId type);

  Lexer& in_;
  TypeParser& types_;
  SymbolTable<LocalId> ids_;
  std::vector<Local> locals_;
};

}  // namespace cfgkit::parse

#endif  // BITCODE_ASSEMBLY_PARSE_LOCAL_SCOPE_H_
