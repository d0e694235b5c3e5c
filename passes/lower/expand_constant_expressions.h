// Turns constant expressions into instructions, so that a back end handles each operation once.

#ifndef PASSES_LOWER_EXPAND_CONSTANT_EXPRESSIONS_H_
#define PASSES_LOWER_EXPAND_CONSTANT_EXPRESSIONS_H_

#include "cfg/ir/module.h"
#include "passes/pass_info.h"

namespace cfgkit {

extern const PassInfo kExpandConstantExpressionsPass;

// The same for only those that `release` no longer has. Some stay where a constant is needed.
void ExpandRetiredExpressions(const Module& module, Body& body, LlvmVersion release);

}  // namespace cfgkit

#endif  // PASSES_LOWER_EXPAND_CONSTANT_EXPRESSIONS_H_
