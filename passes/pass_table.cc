#include "passes/pass_table.h"

#include <initializer_list>
#include <span>

#include "passes/exits/merge_return.h"
#include "passes/exits/unify_divergent_exits.h"
#include "passes/jump_threading/dfa_jump_threading.h"
#include "passes/jump_threading/jump_threading.h"
#include "passes/lower/expand_constant_expressions.h"
#include "passes/lower/lower_switch.h"
#include "passes/openmp/kernel.h"
#include "passes/openmp/state_machine.h"
#include "passes/pass_info.h"
#include "passes/simplify/mem2reg.h"
#include "passes/simplify/simplifycfg.h"
#include "passes/structurize/pass_rows.h"

namespace cfgkit {
namespace {

// In the order of the help text.
constexpr std::initializer_list<const PassInfo*> kPasses = {
    // Structurizing and lowering.
    &kStructurizePass,
    &kFixIrreduciblePass,
    &kUnifyLoopExitsPass,
    &kLowerSwitchPass,
    &kExpandConstantExpressionsPass,

    // Exits and GPU kernels.
    &kMergeReturnPass,
    &kUnifyDivergentExitsPass,
    &kOpenMpKernelPass,
    &kOpenMpStateMachinePass,

    // Optimising.
    &kMem2RegPass,
    &kSimplifyCfgPass,
    &kJumpThreadingPass,
    &kDfaJumpThreadingPass,
};

}  // namespace

std::span<const PassInfo* const> BuiltInPasses() { return kPasses; }

}  // namespace cfgkit
