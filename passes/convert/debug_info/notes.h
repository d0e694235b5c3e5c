// One form for a debug record and a call of an `llvm.dbg` intrinsic.

#ifndef PASSES_CONVERT_DEBUG_INFO_NOTES_H_
#define PASSES_CONVERT_DEBUG_INFO_NOTES_H_

#include "cfg/ir/ids.h"
#include "cfg/ir/opcodes.h"

namespace cfgkit::convert::debug {

struct Note {
  InstId inst;
  DebugRecordKind kind = DebugRecordKind::kValue;
  bool is_dropped = false;
  // The value or address, the variable and its expression; for an assignment also its id, an
  // address and that one's expression. A label has only itself.
  ValueId value = {};
  MetadataId variable = {};
  MetadataId expression = {};
  MetadataId assignment = {};
  ValueId address = {};
  MetadataId address_expression = {};
  MetadataId inlined_at = {};
};

}  // namespace cfgkit::convert::debug

#endif  // PASSES_CONVERT_DEBUG_INFO_NOTES_H_
