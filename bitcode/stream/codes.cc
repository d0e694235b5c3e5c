#include "bitcode/stream/codes.h"

#include <cstdint>
#include <string>
#include <string_view>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"

namespace cfgkit {
namespace {

#define CFGKIT_NAME_CASE(name, value) \
  case value:                         \
    return #name;
#define CFGKIT_RETURN_ENUMERATOR(list, code) \
  switch (code) {                            \
    list(CFGKIT_NAME_CASE);                  \
    default:                                 \
      return {};                             \
  }

std::string_view BlockEnumerator(uint32_t block) {
  CFGKIT_RETURN_ENUMERATOR(CFGKIT_BLOCK_IDS, block);
}

std::string_view RecordEnumerator(uint32_t block, uint32_t code) {
  switch (block) {
    case block_id::kBlockInfo:
      CFGKIT_RETURN_ENUMERATOR(CFGKIT_BLOCK_INFO_CODES, code);
    case block_id::kIdentification:
      CFGKIT_RETURN_ENUMERATOR(CFGKIT_IDENTIFICATION_CODES, code);
    case block_id::kModule:
      CFGKIT_RETURN_ENUMERATOR(CFGKIT_MODULE_CODES, code);
    case block_id::kAttributes:
    case block_id::kAttributeGroups:
      CFGKIT_RETURN_ENUMERATOR(CFGKIT_ATTRIBUTE_CODES, code);
    case block_id::kType:
      CFGKIT_RETURN_ENUMERATOR(CFGKIT_TYPE_CODES, code);
    case block_id::kConstants:
      CFGKIT_RETURN_ENUMERATOR(CFGKIT_CONSTANT_CODES, code);
    case block_id::kFunction:
      CFGKIT_RETURN_ENUMERATOR(CFGKIT_FUNCTION_CODES, code);
    case block_id::kMetadata:
    case block_id::kMetadataKind:
    case block_id::kMetadataAttachment:
      CFGKIT_RETURN_ENUMERATOR(CFGKIT_METADATA_CODES, code);
    case block_id::kValueSymtab:
      CFGKIT_RETURN_ENUMERATOR(CFGKIT_VALUE_SYMTAB_CODES, code);
    case block_id::kUseList:
      CFGKIT_RETURN_ENUMERATOR(CFGKIT_USE_LIST_CODES, code);
    case block_id::kOperandBundleTags:
    case block_id::kSyncScopeNames:
      CFGKIT_RETURN_ENUMERATOR(CFGKIT_NAME_CODES, code);
    case block_id::kStrtab:
    case block_id::kSymtab:
      CFGKIT_RETURN_ENUMERATOR(CFGKIT_TABLE_CODES, code);
    default:
      return {};
  }
}

// Turns "kDeclareBlocks" into "DECLARE_BLOCKS".
std::string UpperSnakeCase(std::string_view enumerator) {
  std::string name;
  for (const char c : enumerator.substr(1)) {
    if (absl::ascii_isupper(c) && !name.empty()) name += '_';
    name += absl::ascii_toupper(c);
  }
  return name;
}

}  // namespace

std::string BlockName(uint32_t block) {
  const std::string_view enumerator = BlockEnumerator(block);
  return enumerator.empty() ? absl::StrCat("BLOCK_", block) : UpperSnakeCase(enumerator) + "_BLOCK";
}

std::string RecordName(uint32_t block, uint32_t code) {
  const std::string_view enumerator = RecordEnumerator(block, code);
  return enumerator.empty() ? absl::StrCat("CODE_", code) : UpperSnakeCase(enumerator);
}

}  // namespace cfgkit
