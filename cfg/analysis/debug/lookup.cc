// Where a module keeps its debug info.

#include <algorithm>
#include <memory>
#include <utility>

#include "absl/container/flat_hash_set.h"
#include "cfg/analysis/debug_info.h"
#include "cfg/ir/body_loader.h"
#include "cfg/ir/schema/metadata.h"
#include "cfg/support/status_macros.h"

namespace cfgkit {

DebugInfo::DebugInfo(const Module& module) : module_(module) {
  const IrView ir(module);
  for (uint32_t index = 0; index < module.metadata().size(); ++index) {
    const MetadataId id(Owner::kModule, index);
    const MetadataView node = ir.metadata(id);
    if (node.kind() == MetadataKind::kCompositeType) {
      const auto identifier = ir.AsString(FindReference(node, "identifier"));
      if (identifier) identified_types_.emplace_back(*identifier, id);
    } else if (node.kind() == MetadataKind::kSubprogram ||
               node.kind() == MetadataKind::kGlobalVariable) {
      const MetadataId link =
          FindReference(node, node.kind() == MetadataKind::kSubprogram ? "function" : "variable");
      if (!link || ir.metadata(link).kind() != MetadataKind::kValue) continue;
      const GlobalId global = ir.ResolveGlobal(ir.metadata(link).value());
      if (global) old_links_.emplace_back(global, id);
    }
  }
  std::sort(identified_types_.begin(), identified_types_.end());
  std::sort(old_links_.begin(), old_links_.end());
}

// A definition wins over a declaration.
MetadataId DebugInfo::TypeIdentifiedBy(std::string_view identifier) const {
  MetadataId found;
  for (auto at = std::lower_bound(identified_types_.begin(), identified_types_.end(),
                                  std::pair(identifier, MetadataId(Owner::kModule, 0)));
       at != identified_types_.end() && at->first == identifier; ++at) {
    found = at->second;
    if (!DebugType(DebugNode(*this, nullptr, found)).is_declaration()) break;
  }
  return found;
}

std::vector<DebugNode> DebugInfo::NodesOf(GlobalId global) const {
  std::vector<DebugNode> nodes;
  for (const Attachment<GlobalId>& attachment : module_.attachments(global)) {
    if (attachment.kind == kDbgAttachment) nodes.emplace_back(*this, nullptr, attachment.node);
  }
  for (auto at = std::lower_bound(old_links_.begin(), old_links_.end(),
                                  std::pair(global, MetadataId(Owner::kModule, 0)));
       at != old_links_.end() && at->first == global; ++at) {
    nodes.emplace_back(*this, nullptr, at->second);
  }
  return nodes;
}

DebugSubprogram DebugInfo::SubprogramOf(const Body& body) const {
  for (const Attachment<GlobalId>& attachment : body.function_attachments()) {
    if (attachment.kind != kDbgAttachment) continue;
    return DebugSubprogram(DebugNode(*this, &body, attachment.node));
  }
  return SubprogramOf(body.function());
}

DebugSubprogram DebugInfo::SubprogramOf(GlobalId declaration) const {
  const std::vector<DebugNode> nodes = NodesOf(declaration);
  return nodes.empty() ? DebugSubprogram() : DebugSubprogram(nodes[0]);
}

std::vector<DebugVariable> DebugInfo::VariablesOf(GlobalId global) const {
  std::vector<DebugVariable> variables;
  for (const DebugNode& node : NodesOf(global)) {
    const DebugVariable variable(node);
    // Each piece of a split variable has an attachment.
    if (variable && (variables.empty() || variables.back() != variable)) {
      variables.push_back(variable);
    }
  }
  return variables;
}

// The variable's place among the operands differs between records, intrinsics and releases.
DebugVariable DebugInfo::VariableOf(const Body& body, InstId inst) const {
  if (!IrView(module_, body).IsDebug(inst)) return {};
  for (const ValueId operand : body.operands(inst)) {
    const DebugVariable variable(DebugNode(*this, &body, operand.metadata()));
    if (variable) return variable;
  }
  return {};
}

std::vector<DebugVariable> DebugInfo::VariablesOf(const Body& body) const {
  std::vector<DebugVariable> variables;
  absl::flat_hash_set<uint32_t> seen;
  const auto add = [&](const DebugVariable& variable) {
    if (variable && seen.insert(variable.id().bits()).second) variables.push_back(variable);
  };
  for (const DebugNode& node : SubprogramOf(body).List("retainedNodes")) add(DebugVariable(node));
  for (const BlockId block : body.blocks()) {
    for (const InstId inst : body.insts(block)) add(VariableOf(body, inst));
  }
  return variables;
}

absl::StatusOr<DebugCatalog> DebugCatalog::Build(const Module& module) {
  DebugCatalog catalog;
  catalog.info_ = std::make_unique<DebugInfo>(module);
  catalog.AddPool(nullptr);
  const auto count = [&] {
    return catalog.subprograms_.size() + catalog.variables_.size() + catalog.types_.size();
  };
  BodyLoader loader(module);
  for (const GlobalId function : module.DefinedFunctions()) {
    CFGKIT_ASSIGN_OR_RETURN(const Body* body, loader.Peek(function));
    if (body == module.body(function)) {
      catalog.AddPool(body);
    } else if (body->metadata().size() != 0) {
      auto copy = std::make_unique<Body>(body->Clone());
      const size_t before = count();
      catalog.AddPool(copy.get());
      if (count() != before) catalog.bodies_.push_back(std::move(copy));
    }
  }
  return catalog;
}

void DebugCatalog::AddPool(const Body* body) {
  const MetadataPool& pool = body != nullptr ? body->metadata() : info_->module().metadata();
  for (uint32_t index = 0; index < pool.size(); ++index) {
    const DebugNode node(*info_, body, {body != nullptr ? Owner::kBody : Owner::kModule, index});
    if (node.node_kind() == MetadataKind::kGlobalVariableExpression) continue;
    if (const DebugSubprogram subprogram(node); subprogram) subprograms_.push_back(subprogram);
    if (const DebugVariable variable(node); variable) variables_.push_back(variable);
    if (const DebugType type(node); type) types_.push_back(type);
  }
}

DebugType DebugCatalog::FindType(std::string_view name) const {
  DebugType best;
  int best_rank = 0;
  for (const DebugType& type : types_) {
    const std::string_view plain = type.name();
    if (plain.empty() || !name.ends_with(plain)) continue;
    const bool is_exact = type.qualified_name() == name;
    if (!is_exact && plain != name) continue;
    const int rank = (is_exact ? 3 : 1) + (type.underlying().is_declaration() ? 0 : 1);
    if (rank > best_rank) {
      best = type;
      best_rank = rank;
    }
  }
  return best;
}

}  // namespace cfgkit
