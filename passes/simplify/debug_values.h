// Tells a debugger the values of variables that no longer have an address.

#ifndef PASSES_SIMPLIFY_DEBUG_VALUES_H_
#define PASSES_SIMPLIFY_DEBUG_VALUES_H_

#include "cfg/ir/body.h"
#include "cfg/ir/ids.h"
#include "cfg/ir/ir_view.h"
#include "cfg/ir/module.h"

namespace cfgkit::internal {

// If `inst` is a `#dbg_declare` or a call of `llvm.dbg.declare`, the address that it gives.
ValueId DeclaredAddress(const IrView& ir, InstId inst);

class DebugValueMaker {
 public:
  explicit DebugValueMaker(Module& module) : module_(module) {}

  // An instruction, in no block yet, that says that the address in `declare` would hold `value`.
  // None if the variable lies at an offset from it. May add `llvm.dbg.value` to the module.
  InstId Make(Body& body, InstId declare, ValueId value);

 private:
  GlobalId ValueIntrinsic(GlobalId declare_intrinsic);

  Module& module_;
  GlobalId intrinsic_;
};

}  // namespace cfgkit::internal

#endif  // PASSES_SIMPLIFY_DEBUG_VALUES_H_
