#include "cfg/analysis/values/addresses.h"

#include <optional>

#include "cfg/ir/constants.h"
#include "cfg/ir/globals.h"
#include "cfg/ir/ids.h"
#include "cfg/ir/ir_view.h"
#include "cfg/ir/opcodes.h"

namespace cfgkit::internal {

std::optional<InlineAsm> AsInlineAsm(const IrView& ir, ValueId value) {
  if (!value.is_constant() || ir.constant(value).kind() != ConstantKind::kInlineAsm) {
    return std::nullopt;
  }
  return ir.constant(value).inline_asm();
}

}  // namespace cfgkit::internal
