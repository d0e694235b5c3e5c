#include "bitcode/assembly/parse/metadata_parser.h"

#include <string>

#include "bitcode/assembly/parse/debug_node_parser.h"
#include "cfg/ir/schema/metadata.h"

namespace cfgkit::parse {

MetadataParser::MetadataParser(Context& context, ConstantParser& constants)
    : context_(context),
      in_(context.in()),
      constants_(constants),
      pool_(context.module().metadata()),
      attachment_kinds_(context.module().attachment_kinds()) {}

void MetadataParser::DeclareNode() { nodes_.Define(in_, in_.token(), pool_.AddTuple({})); }

void MetadataParser::DefineNode() {
  const MetadataId id = nodes_[in_.Take()];
  in_.Expect('=');
  ParseNewNode(in_.Accept("distinct"));
  if (in_.ok()) pool_.MoveLastTo(id.index());
}

void MetadataParser::DefineNamed() {
  std::vector<NamedMetadata>& all = context_.module().named_metadata();
  const uint32_t index = named_.Of(in_.Take().text, [&](std::string_view name) {
    all.push_back({std::string(name), {}});
    return all.size() - 1;
  });
  in_.Expect('=');
  in_.Expect('!');
  in_.Expect('{');
  in_.ListUntil('}', [&] { all[index].operands.push_back(ParseNode()); });
}

MetadataId MetadataParser::Parse() {
  if (!AtMetadata()) return Wrap(constants_.ParseTyped());
  if (!in_.Is('!') || !in_.Peek().Is(TokenKind::kString)) return ParseNode();
  in_.Take();
  return String(in_.Take().text);
}

MetadataId MetadataParser::ParseNode() {
  if (in_.Is(TokenKind::kMetadata) && in_.token().numbered) return nodes_.Resolve(in_, in_.Take());
  if (in_.token().text != NodeName(MetadataKind::kExpression))
    return ParseNewNode(/*distinct=*/false);

  // A few expressions are spelt out again and again.
  const char* start = in_.token().start;
  SkipNode();
  MetadataId& expression = expressions_[in_.Since(start)];
  if (!expression) {
    in_.Seek(start);
    expression = ParseNewNode(/*distinct=*/false);
  }
  return expression;
}

MetadataId MetadataParser::ParseNewNode(bool distinct) {
  const Context::Nesting nesting(context_);
  if (in_.Accept('!')) return pool_.AddTuple(ParseList(), distinct);
  return ParseDebugNode(context_, *this, distinct);
}

std::vector<MetadataId> MetadataParser::ParseList() {
  std::vector<MetadataId> operands;
  in_.Expect('{');
  in_.ListUntil('}', [&] {
    if (operands.size() == MetadataPool::kMaxFields)
      return in_.FailOn(in_.token(), "is one operand too many");
    operands.push_back(ParseOrNull());
  });
  return operands;
}

std::pair<AttachmentKind, MetadataId> MetadataParser::ParseAttachment() {
  if (in_.token().numbered || !in_.Is(TokenKind::kMetadata)) {
    in_.FailExpecting("an attachment such as '!dbg'");
  }
  const Token token = in_.Take();
  const AttachmentKind kind(attachment_kinds_.Of(token.text, [&](std::string_view name) {
    return context_.module().AddAttachmentKind(name).index();
  }));
  if (kind.index() >= internal::kMaxAttachmentKinds) {
    in_.FailOn(token, "is one more than " + std::to_string(internal::kMaxAttachmentKinds) +
                          " attachment kinds");
  }
  return {kind, ParseNode()};
}

void MetadataParser::SkipNode() {
  if (!in_.Take().numbered) in_.SkipGroup();
}

MetadataId MetadataParser::String(std::string_view text) {
  MetadataId& id = strings_[text];
  if (!id) id = pool_.AddString(text);
  return id;
}

MetadataId MetadataParser::Wrap(ValueId constant) {
  MetadataId& id = wrapped_[constant];
  if (!id) id = pool_.AddValue(constant);
  return id;
}

Location MetadataParser::ToLocation(MetadataId node, const Token& attachment) {
  const MetadataView view = pool_[node.index()];
  if (view.kind() != MetadataKind::kLocation) {
    in_.FailOn(attachment, "on an instruction must be a DILocation");
    return {};
  }
  const auto number = [&]<typename Number>(std::string_view name, Number& field) {
    const uint64_t value = FindRawField(view, name).value_or(0);
    field = static_cast<Number>(value);
    if (field != value) in_.FailOn(attachment, "has too large a value for " + std::string(name));
  };
  Location location = {FindReference(view, "scope"), FindReference(view, "inlinedAt")};
  number("line", location.line);
  number("column", location.column);
  number("isImplicitCode", location.implicit_code);
  number("atomGroup", location.atom_group);
  number("atomRank", location.atom_rank);
  return location;
}

}  // namespace cfgkit::parse
