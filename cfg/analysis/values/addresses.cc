#include "cfg/analysis/values/addresses.h"

#include <optional>

#include "cfg/ir/constants.h"
#include "cfg/ir/globals.h"
#include "cfg/ir/ids.h"
#include "cfg/ir/ir_view.h"
#include "cfg/ir/opcodes.h"

namespace cfgkit::internal {

bool IsPointerCast(const ConstantView& constant) {
  if (constant.kind() != ConstantKind::kExpression) return false;
  const Opcode opcode = constant.expression().opcode;
  return opcode == Opcode::kBitCast || opcode == Opcode::kAddrSpaceCast;
}

GlobalId ResolveGlobal(const IrView& ir, ValueId value) {
  constexpr int kMostSteps = 64;  // Ends a cycle of aliases.
  for (int step = 0; step < kMostSteps; ++step) {
    if (value.is_global()) {
      const Global& global = ir.module().global(value.global());
      if (global.kind != GlobalKind::kAlias) return value.global();
      value = global.initializer;
    } else if (value.is_constant() && IsPointerCast(ir.constant(value))) {
      value = ir.constant(value).operands()[0];
    } else {
      break;
    }
  }
  return {};
}

GlobalId ResolveFunction(const IrView& ir, ValueId value) {
  const GlobalId global = ResolveGlobal(ir, value);
  return global && ir.module().global(global).is_function() ? global : GlobalId();
}

std::optional<InlineAsm> AsInlineAsm(const IrView& ir, ValueId value) {
  if (!value.is_constant() || ir.constant(value).kind() != ConstantKind::kInlineAsm) {
    return std::nullopt;
  }
  return ir.constant(value).inline_asm();
}

}  // namespace cfgkit::internal
