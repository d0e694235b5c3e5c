#include "passes/simplify/simplifycfg.h"

#include <cstdint>

#include "cfg/ir/editor.h"
#include "passes/utils/cleanup.h"

namespace cfgkit {
namespace {

// Keeps the time linear where each round frees just one more level of a deep nest.
constexpr int kMostRounds = 16;

class SimplifyCfg : public FunctionPass {
 public:
  absl::StatusOr<bool> Run(const Module& module, Body& body, PassReport& report) override {
    const size_t blocks = body.blocks().size();
    Editor editor(module, body);
    if (!internal::SimplifyControlFlow(editor)) return false;
    // What a removed branch tested may be all that another block holds.
    for (int round = 0; round < kMostRounds; ++round) {
      if (!internal::RemoveDeadValues(editor) || !internal::SimplifyControlFlow(editor)) break;
    }
    editor.Finish();
    report.Count("blocks removed", static_cast<int64_t>(blocks - body.blocks().size()));
    return true;
  }
};

}  // namespace

constexpr PassInfo kSimplifyCfgPass = {
    .name = "simplifycfg",
    .summary = "Removes dead and empty blocks, constant branches and trivial phis; merges chains",
    .optimizes = true,
    .make_function_pass = MakeFunctionPass<SimplifyCfg>,
};

}  // namespace cfgkit
