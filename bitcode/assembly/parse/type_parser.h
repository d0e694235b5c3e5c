// Types, and the definitions of named ones.

#ifndef BITCODE_ASSEMBLY_PARSE_TYPE_PARSER_H_
#define BITCODE_ASSEMBLY_PARSE_TYPE_PARSER_H_

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/functional/function_ref.h"
#include "bitcode/assembly/parse/context.h"
#include "cfg/ir/types.h"

namespace cfgkit::parse {

class TypeParser {
 public:
  explicit TypeParser(Context& context);

  // Both start at `%name = type`. Every type is declared before the first is defined.
  void DeclareType();
  void DefineType();

  TypeId Parse();
  // The bracketed part of a function type. `after_each` gets the position of each parameter.
  TypeId ParseParameters(TypeId result, absl::FunctionRef<void(uint32_t)> after_each);
  // Takes `addrspace(...)` if it is there.
  uint32_t ParseAddressSpace(uint32_t otherwise = 0);

  // Fails on `token`, a value of type `actual`, unless that is `expected`.
  void Match(TypeId actual, TypeId expected, const Token& token);
  // For an error: "type 'i32'".
  std::string Describe(TypeId type) const;

 private:
  bool AtStructBody();
  TypeId ParseWithoutSuffix();
  TypeId ParseSuffixes(TypeId type);
  TypeId ParseWord();
  TypeId LearnWord(const Token& word);
  TypeId ParseSequence(char close);
  std::vector<TypeId> ParseFields(bool packed);
  TypeId ParseTargetExtension();

  Context& context_;
  Lexer& in_;
  TypeTable& table_;
  SymbolTable<TypeId> named_;
  absl::flat_hash_map<std::string_view, TypeId> words_;  // Such as `i32`, once they have been met.
};

}  // namespace cfgkit::parse

#endif  // BITCODE_ASSEMBLY_PARSE_TYPE_PARSER_H_
