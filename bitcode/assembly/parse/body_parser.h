// The bodies of functions: their blocks, and what ties their instructions together.

#ifndef BITCODE_ASSEMBLY_PARSE_BODY_PARSER_H_
#define BITCODE_ASSEMBLY_PARSE_BODY_PARSER_H_

#include <cstdint>
#include <span>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "bitcode/assembly/parse/attribute_parser.h"
#include "bitcode/assembly/parse/context.h"
#include "bitcode/assembly/parse/instruction_parser.h"
#include "bitcode/assembly/parse/local_scope.h"
#include "bitcode/assembly/parse/metadata_parser.h"
#include "bitcode/assembly/parse/type_parser.h"
#include "cfg/ir/body.h"
#include "cfg/ir/edit/edge_linker.h"

namespace cfgkit::parse {

class BodyParser {
 public:
  BodyParser(Context& context, TypeParser& types, AttributeParser& attributes,
             MetadataParser& metadata, bool has_block_addresses);

  // From the function's attachments to its closing brace. `parameters` are their names.
  void Parse(GlobalId function, std::span<const Token> parameters);

  // After the last body.
  void ResolveBlockAddresses();
  // Fails at the first fault that the verifier finds in a body. The module's tables are sound.
  void Verify();

 private:
  // A terminator or phi, which has the next `block_count` of `named_blocks_`.
  struct BlockUser {
    InstId inst;
    BlockId block;
    size_t block_count;
  };

  // Where a body and each of its instructions start in the text.
  struct Places {
    GlobalId function;
    const char* start;
    std::vector<const char*> insts = {};
  };

  void ParseBlock();
  // Returns whether it ends the block.
  bool ParseInstruction(BlockId block);
  void ParseAttachments(InstId inst);
  void SkipUseListOrder();
  void LinkBlocks();

  Context& context_;
  Lexer& in_;
  MetadataParser& metadata_;
  Body body_;
  LocalScope scope_;
  InstructionParser instructions_;
  EdgeLinker linker_;
  std::vector<BlockUser> block_users_;
  std::vector<LocalId> named_blocks_;
  MetadataId last_location_node_;
  LocationId last_location_;
  std::vector<Places> places_;

  bool has_block_addresses_;
  absl::flat_hash_map<GlobalId, LocalScope> finished_scopes_;  // Only if it has them.
};

}  // namespace cfgkit::parse

#endif  // BITCODE_ASSEMBLY_PARSE_BODY_PARSER_H_
