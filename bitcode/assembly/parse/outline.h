// A first look at the text, which finds its top-level entities. They are then parsed kind by kind,
// so that types, globals, attribute groups and metadata nodes are known before any use of them.

#ifndef BITCODE_ASSEMBLY_PARSE_OUTLINE_H_
#define BITCODE_ASSEMBLY_PARSE_OUTLINE_H_

#include <cstdint>
#include <vector>

#include "bitcode/assembly/parse/lexer.h"

namespace cfgkit::parse {

enum class EntityKind : uint8_t {
  kHeader,  // The source file name, a target property or module assembly.
  kType,
  kComdat,
  kAttributeGroup,
  kGlobal,
  kMetadataNode,
  kNamedMetadata,
  kSummary,
  kUseListOrder,
};

struct Entity {
  EntityKind kind;
  const char* start;
  const char* end;  // Where the next one starts.
  bool is_ifunc = false;
};

struct Outline {
  std::vector<Entity> entities;
  bool has_typed_pointers = false;
  bool has_opaque_pointers = false;
  bool has_block_addresses = false;
};

// Also checks that brackets match.
Outline ScanOutline(Lexer& in);

bool IsUseListOrder(const Token& token);
void FailExpectingEntity(Lexer& in);

}  // namespace cfgkit::parse

#endif  // BITCODE_ASSEMBLY_PARSE_OUTLINE_H_
