#include "passes/pass_table.h"

#include <initializer_list>
#include <span>

#include "passes/expand_constant_expressions.h"
#include "passes/pass_info.h"

namespace cfgkit {
namespace {

// In the order of the help text.
constexpr std::initializer_list<const PassInfo*> kPasses = {
    // Structurizing and lowering.
    &kExpandConstantExpressionsPass,

    // Exits and GPU kernels.

    // Optimising.
};

}  // namespace

std::span<const PassInfo* const> BuiltInPasses() { return kPasses; }

}  // namespace cfgkit
