// The views of nodes in general, of variables and of subprograms.

#include "cfg/analysis/debug/dwarf.h"
#include "cfg/analysis/debug_info.h"
#include "cfg/ir/metadata_fields.h"
#include "cfg/ir/schema/metadata.h"
#include "cfg/support/check.h"

namespace cfgkit {

DebugNode::DebugNode(const DebugInfo& info, const Body* body, MetadataId id)
    : info_(&info), body_(id && id.owner() == Owner::kBody ? body : nullptr), id_(id) {
  CFGKIT_CHECK(!id || id.owner() == Owner::kModule || body != nullptr, "the node needs its body");
}

IrView DebugNode::ir() const {
  return body_ != nullptr ? IrView(info_->module(), *body_) : IrView(info_->module());
}

MetadataKind DebugNode::node_kind() const {
  return id_ ? ir().metadata(id_).kind() : MetadataKind::kUnknown;
}

std::optional<uint64_t> DebugNode::Number(std::string_view field) const {
  return id_ ? FindField(ir(), ir().metadata(id_), field) : std::nullopt;
}

std::string_view DebugNode::Text(std::string_view field) const {
  return id_ ? ir().AsString(FindReference(ir().metadata(id_), field)).value_or("") : "";
}

DebugNode DebugNode::Follow(MetadataId target) const {
  if (const auto identifier = ir().AsString(target)) target = info_->TypeIdentifiedBy(*identifier);
  return {*info_, body_, target};
}

DebugNode DebugNode::Link(std::string_view field) const {
  return id_ ? Follow(FindReference(ir().metadata(id_), field)) : DebugNode();
}

std::vector<DebugNode> DebugNode::List(std::string_view field) const {
  std::vector<DebugNode> nodes;
  if (!id_) return nodes;
  for (const MetadataId operand : ir().TupleOperands(FindReference(ir().metadata(id_), field))) {
    nodes.push_back(Follow(operand));
  }
  return nodes;
}

std::string DebugNode::qualified_name() const {
  std::vector<std::string_view> parts;
  DebugNode node = *this;
  for (int links = 0; node && links < dwarf::kMostLinks; ++links, node = node.scope()) {
    if (node.node_kind() == MetadataKind::kModule) continue;
    if (!node.name().empty()) {
      parts.push_back(node.name());
    } else if (node.node_kind() == MetadataKind::kNamespace) {
      parts.emplace_back("(anonymous namespace)");
    } else if (links == 0) {
      return "";
    }
  }
  std::string text;
  for (; !parts.empty(); parts.pop_back()) text.append(text.empty() ? "" : "::") += parts.back();
  return text;
}

SourceLocation DebugNode::location() const {
  const DebugNode file = Link("file");
  return {.directory = file.Text("directory"),
          .file = file.Text("filename"),
          .line = static_cast<uint32_t>(Number("line").value_or(0)),
          .column = static_cast<uint32_t>(Number("column").value_or(0))};
}

namespace {

DebugNode VariableIn(const DebugNode& node) {
  const DebugNode variable =
      node.node_kind() == MetadataKind::kGlobalVariableExpression ? node.Link("var") : node;
  const MetadataKind kind = variable.node_kind();
  const bool fits = kind == MetadataKind::kLocalVariable || kind == MetadataKind::kGlobalVariable;
  return fits ? variable : DebugNode();
}

}  // namespace

DebugVariable::DebugVariable(const DebugNode& node) : DebugNode(VariableIn(node)) {}

uint32_t DebugVariable::parameter_number() const { return Number("arg").value_or(0); }

DebugSubprogram DebugVariable::subprogram() const {
  DebugNode node = scope();
  for (int links = 0; node && links < dwarf::kMostLinks; ++links, node = node.scope()) {
    if (const DebugSubprogram found(node); found) return found;
  }
  return {};
}

DebugSubprogram::DebugSubprogram(const DebugNode& node)
    : DebugNode(node, node.node_kind() == MetadataKind::kSubprogram) {}

}  // namespace cfgkit
