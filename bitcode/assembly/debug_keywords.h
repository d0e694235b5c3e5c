// The keywords of debug-info nodes in assembly, for the printer and the parser.

#ifndef BITCODE_ASSEMBLY_DEBUG_KEYWORDS_H_
#define BITCODE_ASSEMBLY_DEBUG_KEYWORDS_H_

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "cfg/ir/globals.h"
#include "cfg/ir/schema/metadata.h"

namespace cfgkit::assembly {

// Keywords that share a prefix, such as "DW_TAG_". The rows leave it out.
struct KeywordTable {
  // Without the prefix. Empty if the number has no keyword.
  std::string_view Spelling(uint64_t number) const;
  // `keyword` includes the prefix.
  std::optional<uint32_t> Find(std::string_view keyword) const;

  std::string_view prefix;
  // In order of number. A table of flags is in the order of assembly instead, where a keyword for
  // several bits comes before those for each.
  std::span<const Keyword> rows;
};

// A table without rows for a form that has no keywords.
KeywordTable KeywordsOf(FieldForm form);
KeywordTable LanguageNameKeywords();
KeywordTable OperationKeywords();

// One of the fields of assembly that a FieldForm::kPtrAuth field packs. One bit is a boolean.
struct PackedField {
  std::string_view name;
  int shift;
  int bits;
};
inline constexpr PackedField kPtrAuthFields[] = {
    {"ptrAuthKey", 0, 4},
    {"ptrAuthIsAddressDiscriminated", 4, 1},
    {"ptrAuthExtraDiscriminator", 5, 16},
    {"ptrAuthIsaPointer", 21, 1},
    {"ptrAuthAuthenticatesNullValues", 22, 1},
};

}  // namespace cfgkit::assembly

#endif  // BITCODE_ASSEMBLY_DEBUG_KEYWORDS_H_
