#include "passes/convert/debug_info/debug_info.h"

#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "cfg/ir/builder.h"
#include "cfg/ir/old_debug_info.h"
#include "cfg/ir/schema/metadata.h"
#include "passes/convert/debug_info/dwarf.h"
#include "passes/convert/debug_info/expressions.h"
#include "passes/convert/debug_info/local_entities.h"
#include "passes/convert/debug_info/nodes.h"
#include "passes/convert/debug_info/pool_edits.h"
#include "passes/convert/debug_info/records.h"

namespace cfgkit::convert {
namespace debug {
namespace {

// Gives debug info from before LLVM 4 today's links.
void RelinkOldDebugInfo(Module& module) {
  const std::optional<internal::RespeltDebugInfo> respelt = internal::RespellDebugInfo(module);
  if (!respelt) return;
  MetadataPool& pool = module.metadata();
  std::vector<uint64_t> fields;
  for (uint32_t index = 0; index < respelt->metadata.size(); ++index) {
    const MetadataView node = respelt->metadata[index];
    if (!node.is_node()) continue;
    fields.resize(node.size());
    for (uint32_t at = 0; at < node.size(); ++at) fields[at] = node.field(at);
    if (index < pool.size()) {
      ReplaceNode(pool, index, node.kind(), node.distinct(), fields);
    } else {
      pool.AddNode(node.kind(), node.distinct(), fields);
    }
  }
  module.ChangeAttachments([&](AttachmentKind kind, MetadataId node) {
    const bool is_bare = pool[node.index()].kind() == MetadataKind::kGlobalVariable;
    return kind == kDbgAttachment && is_bare ? MetadataId() : node;
  });
  for (const auto& [global, kind, node] : respelt->attachments) {
    if (Body* body = module.body(global)) {
      body->AddFunctionAttachment(kind, node);
    } else {
      module.AddAttachment(global, kind, node);
    }
  }
}

// Since LLVM 15, string literals have variables without names, which only sanitizers look at.
bool IsNameless(const IrView& ir, MetadataId expression) {
  if (KindOf(ir, expression) != MetadataKind::kGlobalVariableExpression) return false;
  const MetadataId variable = FindReference(ir.metadata(expression), "var");
  return variable && !FindReference(ir.metadata(variable), "name");
}

void FitGlobals(Module& module, LlvmVersion to, const ExpressionConverter& expressions,
                Report& report) {
  const IrView ir(module);
  module.ChangeAttachments([&](AttachmentKind kind, MetadataId node) {
    if (kind != kDbgAttachment) return node;
    // The subprogram of a declaration only serves to describe calls of it.
    if ((to < Llvm(9) && KindOf(ir, node) == MetadataKind::kSubprogram) ||
        (to < Llvm(15) && IsNameless(ir, node))) {
      report.CountDroppedHints();
      return MetadataId();
    }
    if (!expressions.IsLost(FindReference(ir.metadata(node), "expr"))) return node;
    report.CountLostLocations();
    return MetadataId();
  });
  MetadataPool& pool = module.metadata();
  for (uint32_t index = 0; to < Llvm(15) && index < pool.size(); ++index) {
    if (pool[index].kind() != MetadataKind::kCompileUnit) continue;
    std::vector<MetadataId> globals = ir.TupleOperands(FindReference(pool[index], "globals"));
    if (std::erase_if(globals, [&](MetadataId each) { return IsNameless(ir, each); }) != 0) {
      SetReference(pool, index, "globals", pool.AddTuple(globals));
    }
  }
}

void FitDebugModuleFlags(Module& module, LlvmVersion to, Report& report) {
  const IrView ir(module);
  for (NamedMetadata& named : module.named_metadata()) {
    if (named.name != "llvm.module.flags") continue;
    std::vector<MetadataId> kept;
    for (MetadataId flag : named.operands) {
      std::vector<MetadataId> parts = ir.TupleOperands(flag);
      const std::string_view key = parts.size() == 3 ? ir.AsString(parts[1]).value_or("") : "";
      if (key == "debug-info-assignment-tracking" && to < kAssignmentsSince) continue;
      if (key == "Debug Info Version" && ir.AsInteger(parts[2]) < 3) {
        report.Lose("debug info from before LLVM 3.7");
      }
      if (key == "Dwarf Version" && ir.AsInteger(parts[2]) > 4 && to < dwarf::kVersion5Since &&
          to < module.dialect().version) {
        parts[2] = module.metadata().AddValue(ModuleBuilder(module).Integer(kInt32Type, 4));
        flag = module.metadata().AddTuple(parts);
      }
      kept.push_back(flag);
    }
    named.operands = std::move(kept);
  }
}

}  // namespace
}  // namespace debug

void ConvertDebugInfo(Module& module, int release, Report& report) {
  const LlvmVersion to = Llvm(release);
  debug::RelinkOldDebugInfo(module);
  debug::RelistLocalEntities(module, to);
  debug::ExpressionConverter expressions(to);
  debug::NodeConverter nodes(module, to, expressions, report);
  debug::RecordConverter records(module, to, expressions, report);
  expressions.Convert(module.metadata(), Owner::kModule);
  nodes.Convert(IrView(module), module.metadata());
  debug::FitGlobals(module, to, expressions, report);
  debug::FitDebugModuleFlags(module, to, report);
  for (GlobalId function : module.DefinedFunctions()) {
    Body& body = *module.body(function);
    const IrView ir(module, body);
    MetadataPool none(Owner::kBody);
    MetadataPool& pool = ir.body().metadata().size() != 0 ? body.metadata() : none;
    expressions.Convert(pool, Owner::kBody);
    nodes.Convert(ir, pool);
    records.Convert(body);
  }
}

}  // namespace cfgkit::convert
