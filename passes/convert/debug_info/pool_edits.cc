#include "passes/convert/debug_info/pool_edits.h"

#include <vector>

#include "cfg/ir/builder.h"
#include "cfg/ir/schema/metadata.h"

namespace cfgkit::convert::debug {

void ReplaceNode(MetadataPool& pool, uint32_t index, MetadataKind kind, bool distinct,
                 std::span<const uint64_t> fields) {
  const MetadataView old = pool[index];
  bool is_same = old.kind() == kind && old.distinct() == distinct && old.size() == fields.size();
  for (uint32_t at = 0; is_same && at < fields.size(); ++at) is_same = old.field(at) == fields[at];
  if (is_same) return;
  pool.AddNode(kind, distinct, fields);
  pool.MoveLastTo(index);
}

void SetReference(MetadataPool& pool, uint32_t index, std::string_view field, MetadataId target) {
  if (!FindRawField(pool[index], field)) return;
  pool.SetReference(index, FindLayout(pool[index])->Find(field)->position, target);
}

void HoistMetadata(Module& module, Body& body) {
  const IrView ir(module, body);
  MetadataPool& pool = module.metadata();
  const uint32_t first = pool.size();
  const auto moved = [first](MetadataId id) {
    return id && id.owner() == Owner::kBody ? MetadataId(Owner::kModule, first + id.index()) : id;
  };
  std::vector<uint64_t> fields;
  for (uint32_t index = 0; index < body.metadata().size(); ++index) {
    const MetadataView entry = body.metadata()[index];
    if (entry.kind() == MetadataKind::kString) {
      pool.AddString(entry.string());
    } else if (entry.is_node()) {
      fields.resize(entry.size());
      for (uint32_t at = 0; at < entry.size(); ++at) fields[at] = entry.field(at);
      ForEachReference(entry, [&](uint32_t at, MetadataId id) { fields[at] = moved(id).bits(); });
      pool.AddNode(entry.kind(), entry.distinct(), fields);
    } else if (entry.value().kind() != ValueKind::kBodyConstant) {
      pool.AddValue(entry.value());
    } else {
      // Nodes wrap no other constants of a body than the numbers that passes made.
      const TypeId type = ir.TypeOf(entry.value());
      const std::optional<uint64_t> number = ir.AsInteger(entry.value());
      ModuleBuilder builder(module);
      pool.AddValue(number ? builder.Integer(type, *number) : builder.Undef(type));
    }
  }
  body.metadata() = MetadataPool(Owner::kBody);
  body.ChangeAttachments([&](AttachmentKind, MetadataId node) { return moved(node); });
  for (InstId inst : IdRange<InstId>(body.inst_count())) {
    for (ValueId& operand : body.mutable_operands(inst)) {
      if (operand.is_metadata()) operand = ValueId::Metadata(moved(operand.metadata()));
    }
    if (!body.location_of(inst)) continue;
    Location location = body.location(body.location_of(inst));
    location.scope = moved(location.scope);
    location.inlined_at = moved(location.inlined_at);
    body.SetLocation(inst, body.AddLocation(location));
  }
}

MetadataId SubprogramOf(const IrView& ir, MetadataId scope) {
  constexpr int kDeepestBlock = 1024;  // Ends a cycle.
  for (int depth = 0; depth <= kDeepestBlock; ++depth) {
    const MetadataKind kind = KindOf(ir, scope);
    if (kind == MetadataKind::kSubprogram) return scope;
    if (kind != MetadataKind::kLexicalBlock && kind != MetadataKind::kLexicalBlockFile) break;
    scope = FindReference(ir.metadata(scope), "scope");
  }
  return {};
}

}  // namespace cfgkit::convert::debug
