#include "passes/pass_table.h"

#include <initializer_list>
#include <span>

#include "passes/cleanup/simplifycfg.h"
#include "passes/exits/merge_return.h"
#include "passes/exits/unify_divergent_exits.h"
#include "passes/expand_constant_expressions.h"
#include "passes/mem2reg/mem2reg.h"
#include "passes/openmp/kernel.h"
#include "passes/openmp/state_machine.h"
#include "passes/pass_info.h"
#include "passes/structurize/lower_switch.h"
#include "passes/structurize/structurize_passes.h"
#include "passes/threading/dfa_jump_threading.h"
#include "passes/threading/jump_threading.h"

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
