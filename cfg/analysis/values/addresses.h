// What a constant pointer stands for.

#ifndef CFG_ANALYSIS_VALUES_ADDRESSES_H_
#define CFG_ANALYSIS_VALUES_ADDRESSES_H_

#include <optional>

#include "cfg/ir/constants.h"
#include "cfg/ir/ids.h"
#include "cfg/ir/ir_view.h"

namespace cfgkit::internal {

// A bitcast or addrspacecast.
bool IsPointerCast(const ConstantView& constant);

// The global that `value` is, through constant pointer casts and aliases; else none.
GlobalId ResolveGlobal(const IrView& ir, ValueId value);
// The same, if that is a function.
GlobalId ResolveFunction(const IrView& ir, ValueId value);

std::optional<InlineAsm> AsInlineAsm(const IrView& ir, ValueId value);

}  // namespace cfgkit::internal

#endif  // CFG_ANALYSIS_VALUES_ADDRESSES_H_
