// The rules on aliases and ifuncs.

#ifndef CFG_IR_VERIFY_ALIASES_H_
#define CFG_IR_VERIFY_ALIASES_H_

#include <cstdint>

#include "absl/container/flat_hash_map.h"
#include "cfg/ir/ir_view.h"
#include "cfg/ir/verify/context.h"
#include "cfg/ir/verify/fault.h"

namespace cfgkit::verify {

// For a module whose constants are sound. It walks each constant once, whichever aliases share it.
class AliasChecker {
 public:
  AliasChecker(const Context& context, const Module& module) : context_(context), ir_(module) {}

  Fault CheckAlias(GlobalId id);
  Fault CheckIFunc(const Global& ifunc) const;

 private:
  enum class Walk : uint8_t { kOpen, kDone };

  Fault CheckTarget(const Global& alias, const Global& target) const;

  const Context& context_;
  IrView ir_;
  // Apart for the aliases that are available_externally, whose targets must be so too.
  absl::flat_hash_map<ValueId, Walk> walks_[2];
};

}  // namespace cfgkit::verify

#endif  // CFG_IR_VERIFY_ALIASES_H_
