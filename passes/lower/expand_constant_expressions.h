// Turns constant expressions into instructions, so that a back end handles each operation once.

#ifndef PASSES_LOWER_EXPAND_CONSTANT_EXPRESSIONS_H_
#define PASSES_LOWER_EXPAND_CONSTANT_EXPRESSIONS_H_

#include "passes/pass_info.h"

namespace cfgkit {

extern const PassInfo kExpandConstantExpressionsPass;

}  // namespace cfgkit

#endif  // PASSES_LOWER_EXPAND_CONSTANT_EXPRESSIONS_H_
