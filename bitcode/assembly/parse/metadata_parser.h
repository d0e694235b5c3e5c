// Metadata, all of which goes into the module's pool.

#ifndef BITCODE_ASSEMBLY_PARSE_METADATA_PARSER_H_
#define BITCODE_ASSEMBLY_PARSE_METADATA_PARSER_H_

#include <cstdint>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "bitcode/assembly/parse/constant_parser.h"
#include "bitcode/assembly/parse/context.h"
#include "cfg/ir/metadata.h"

namespace cfgkit::parse {

class MetadataParser {
 public:
  // `constants` is the module's.
  MetadataParser(Context& context, ConstantParser& constants);

  // Both start at `!1 =`. Every node is declared before the first is defined.
  void DeclareNode();
  void DefineNode();
  // `!name = !{...}`
  void DefineNamed();

  // Whether a node or string starts here.
  bool AtMetadata() const { return in_.Is(TokenKind::kMetadata) || in_.Is('!'); }
  // A node, string or constant.
  MetadataId Parse();
  MetadataId ParseOrNull() { return in_.Accept("null") ? MetadataId() : Parse(); }
  // `{!1, null}`
  std::vector<MetadataId> ParseList();
  // `!kind !1`
  std::pair<AttachmentKind, MetadataId> ParseAttachment();
  void SkipNode();

  MetadataId String(std::string_view text);
  MetadataId Int64(uint64_t value) { return Wrap(constants_.Scalar(kInt64Type, value)); }
  // Fails on `attachment` unless `node` is a DILocation.
  Location ToLocation(MetadataId node, const Token& attachment);

 private:
  MetadataId ParseNode();
  // The node is the pool's last entry.
  MetadataId ParseNewNode(bool distinct);
  MetadataId Wrap(ValueId constant);

  Context& context_;
  Lexer& in_;
  ConstantParser& constants_;
  MetadataPool& pool_;
  SymbolTable<MetadataId> nodes_;
  absl::flat_hash_map<std::string_view, MetadataId> strings_;
  absl::flat_hash_map<ValueId, MetadataId> wrapped_;
  absl::flat_hash_map<std::string_view, MetadataId> expressions_;  // By their text.
  NameNumbers attachment_kinds_;
  NameNumbers named_;
};

}  // namespace cfgkit::parse

#endif  // BITCODE_ASSEMBLY_PARSE_METADATA_PARSER_H_
