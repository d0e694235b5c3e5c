// What a constant pointer stands for.

#ifndef CFG_ANALYSIS_VALUES_ADDRESSES_H_
#define CFG_ANALYSIS_VALUES_ADDRESSES_H_

#include <optional>

#include "cfg/ir/constants.h"
#include "cfg/ir/ids.h"
#include "cfg/ir/ir_view.h"

namespace cfgkit::internal {

std::optional<InlineAsm> AsInlineAsm(const IrView& ir, ValueId value);

}  // namespace cfgkit::internal

#endif  // CFG_ANALYSIS_VALUES_ADDRESSES_H_
