// Changes to pools of metadata that keep ids valid.

#ifndef PASSES_CONVERT_DEBUG_INFO_POOL_EDITS_H_
#define PASSES_CONVERT_DEBUG_INFO_POOL_EDITS_H_

#include <cstdint>
#include <span>
#include <string_view>

#include "cfg/ir/ir_view.h"
#include "cfg/ir/metadata.h"
#include "cfg/ir/module.h"

namespace cfgkit::convert::debug {

// kUnknown for none.
inline MetadataKind KindOf(const IrView& ir, MetadataId id) {
  return id ? ir.metadata(id).kind() : MetadataKind::kUnknown;
}

void ReplaceNode(MetadataPool& pool, uint32_t index, MetadataKind kind, bool distinct,
                 std::span<const uint64_t> fields);

// Does nothing if the node lacks the field.
void SetReference(MetadataPool& pool, uint32_t index, std::string_view field, MetadataId target);

// Moves all of a body's metadata to the module, whose nodes may then refer to it.
void HoistMetadata(Module& module, Body& body);

// The subprogram that a scope is, or that lexical blocks lead to; else none.
MetadataId SubprogramOf(const IrView& ir, MetadataId scope);

}  // namespace cfgkit::convert::debug

#endif  // PASSES_CONVERT_DEBUG_INFO_POOL_EDITS_H_
