// The rules on debug-info nodes. LLVM drops a module's debug info if it is malformed, and goes on,
// so these hold only for the nodes that something else keeps alive.

#ifndef CFG_IR_VERIFY_DEBUG_NODES_H_
#define CFG_IR_VERIFY_DEBUG_NODES_H_

#include "absl/container/flat_hash_set.h"
#include "cfg/ir/ir_view.h"
#include "cfg/ir/verify/context.h"
#include "cfg/ir/verify/fault.h"

namespace cfgkit::verify {

// Checks every node that `root` leads to and `seen` lacks, and adds them to it.
Fault CheckDebugNodes(Context& context, const IrView& ir, MetadataId root,
                      absl::flat_hash_set<MetadataId>& seen);

}  // namespace cfgkit::verify

#endif  // CFG_IR_VERIFY_DEBUG_NODES_H_
