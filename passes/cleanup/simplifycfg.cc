#include "passes/cleanup/simplifycfg.h"

#include <cstdint>

#include "cfg/ir/editor.h"
#include "passes/cleanup/cleanup.h"

namespace cfgkit {
namespace {

class SimplifyCfg : public FunctionPass {
 public:
  absl::StatusOr<bool> Run(const Module& module, Body& body, PassReport& report) override {
    const size_t blocks = body.blocks().size();
    Editor editor(module, body);
    if (!internal::SimplifyControlFlow(editor)) return false;
    internal::RemoveDeadValues(editor);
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
