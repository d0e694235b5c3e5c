#include "cfg/ir/verify/references.h"

namespace cfgkit::verify {

bool Exists(const IrView& ir, MetadataId id) {
  if (id.owner() == Owner::kModule) return id.index() < ir.module().metadata().size();
  return ir.has_body() && id.index() < ir.body().metadata().size();
}

bool Exists(const IrView& ir, ValueId value) {
  switch (value.kind()) {
    case ValueKind::kInst:
      return ir.has_body() && value.index() < ir.body().inst_count();
    case ValueKind::kArgument:
      return ir.has_body() && value.index() < ir.function_type().members.size();
    case ValueKind::kGlobal:
      return value.index() < ir.module().global_count();
    case ValueKind::kModuleConstant:
      return value.index() < ir.module().constants().size();
    case ValueKind::kBodyConstant:
      return ir.has_body() && value.index() < ir.body().constants().size();
    case ValueKind::kMetadata:
      return Exists(ir, value.metadata());
    case ValueKind::kArgList:
      return ir.has_body();
    case ValueKind::kNone:
      break;
  }
  return false;
}

bool IsNode(const IrView& ir, MetadataId id) { return Exists(ir, id) && ir.metadata(id).is_node(); }

Fault CheckAttachment(const IrView& ir, AttachmentKind kind, MetadataId node) {
  if (kind.index() >= ir.module().attachment_kinds().size()) return "an attachment has no kind";
  return Require(IsNode(ir, node), "an attachment is not a node");
}

}  // namespace cfgkit::verify
