// The rules on how a linker sees a global: linkage, visibility, DLL storage and comdats.

#ifndef CFG_IR_VERIFY_LINKAGE_H_
#define CFG_IR_VERIFY_LINKAGE_H_

#include "cfg/ir/globals.h"
#include "cfg/ir/verify/context.h"
#include "cfg/ir/verify/fault.h"

namespace cfgkit::verify {

// Whether a linker finds no definition in it.
inline bool IsDefinedElsewhere(const Global& global) {
  return global.is_declaration() || global.linkage == Linkage::kAvailableExternally;
}

Fault CheckLinkage(const Context& context, const Global& global);

}  // namespace cfgkit::verify

#endif  // CFG_IR_VERIFY_LINKAGE_H_
