// What `!tbaa`, `!alias.scope` and `!noalias` promise about two accesses.

#ifndef CFG_ANALYSIS_VALUES_ALIAS_METADATA_H_
#define CFG_ANALYSIS_VALUES_ALIAS_METADATA_H_

#include "cfg/ir/ids.h"
#include "cfg/ir/ir_view.h"

namespace cfgkit::internal {

// Whether accesses with these `!tbaa` tags never overlap. Either may be none. Only the usual,
// struct-path form of tag tells accesses apart.
bool TypesExclude(const IrView& ir, MetadataId first, MetadataId second);

// Whether an access with this `!alias.scope` never overlaps one with this `!noalias`. Either may
// be none.
bool ScopesExclude(const IrView& ir, MetadataId scopes, MetadataId noalias);

}  // namespace cfgkit::internal

#endif  // CFG_ANALYSIS_VALUES_ALIAS_METADATA_H_
