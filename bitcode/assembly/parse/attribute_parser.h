// Attributes, their groups, and the lists that functions and calls hold.

#ifndef BITCODE_ASSEMBLY_PARSE_ATTRIBUTE_PARSER_H_
#define BITCODE_ASSEMBLY_PARSE_ATTRIBUTE_PARSER_H_

#include <cstdint>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "bitcode/assembly/parse/constant_parser.h"
#include "bitcode/assembly/parse/context.h"
#include "bitcode/assembly/parse/type_parser.h"
#include "cfg/ir/attributes.h"
#include "cfg/support/arena.h"

namespace cfgkit::parse {

// Sets and lists that are spelt the same get one id.
class AttributeParser {
 public:
  AttributeParser(Context& context, TypeParser& types, ConstantParser& constants);

  // `attributes #0 = { ... }`
  void DefineGroup();

  // Any number of attributes and groups. None if there are none.
  AttributeSetId ParseSet() {
    return AtAttribute() ? ParseSome(/*of_global=*/false).id : AttributeSetId();
  }
  // The same for a function or variable, where `align` is no attribute but the global's own.
  AttributeSetId ParseFunctionSet(Alignment& alignment);

  // Drops the empty slots. None if all are.
  AttributeListId MakeList(std::vector<SlotAttributes>& slots);

 private:
  using GroupId = Id<struct GroupTag>;
  struct Set {
    AttributeSetId id;
    Alignment alignment = Alignment::kUnspecified;
  };

  bool AtAttribute() const;
  Set ParseSome(bool of_global);
  Set MakeSet(bool of_global);
  Attribute ParseAttribute();
  void ParseInteger(Attribute& attribute);
  uint64_t ParseBracketedInteger(AttributeKind kind);
  uint64_t ParseMemory();
  uint64_t ParseCaptures();
  uint64_t ParseDenormalModes();
  uint64_t ParseAllocKind();
  uint32_t ExpectKeyword(std::span<const Keyword> keywords, std::string_view what);
  void ParseRange(Attribute& attribute);
  void ParseRangeList(Attribute& attribute);

  Context& context_;
  Lexer& in_;
  TypeParser& types_;
  ConstantParser& constants_;
  absl::flat_hash_map<std::string_view, const AttributeInfo*> known_;
  SymbolTable<GroupId> group_ids_;
  std::vector<std::vector<Attribute>> groups_;
  internal::Arena bounds_;
  absl::flat_hash_map<std::pair<std::string_view, bool>, Set> sets_;
  absl::flat_hash_map<std::vector<uint32_t>, AttributeListId> lists_;

  // Of the set or list at hand.
  std::vector<Attribute> attributes_;
  std::vector<GroupId> named_groups_;
  std::vector<uint32_t> list_key_;
};

}  // namespace cfgkit::parse

#endif  // BITCODE_ASSEMBLY_PARSE_ATTRIBUTE_PARSER_H_
