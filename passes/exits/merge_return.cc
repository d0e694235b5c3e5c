#include "passes/exits/merge_return.h"

#include "absl/status/statusor.h"
#include "cfg/ir/body.h"
#include "cfg/ir/editor.h"
#include "cfg/ir/ir_view.h"
#include "cfg/ir/module.h"
#include "passes/pass.h"
#include "passes/pass_info.h"
#include "passes/utils/merge_exits.h"

namespace cfgkit {
namespace {

class MergeReturn : public FunctionPass {
 public:
  absl::StatusOr<bool> Run(const Module& module, Body& body, PassReport& report) override {
    const exits::Exits found = exits::FindExits(IrView(module, body));
    if (found.returns.size() < 2 && found.unreachables.size() < 2) return false;
    Editor editor(module, body);
    exits::MergeUnreachables(editor, found.unreachables);
    exits::MergeReturns(editor, found.returns);
    editor.Finish();
    report.Count("exits removed", found.count() - exits::FindExits(editor.ir()).count());
    return true;
  }
};

}  // namespace

constinit const PassInfo kMergeReturnPass = {
    .name = "mergereturn",
    .summary = "Gives a function one return block and one unreachable block",
    .make_function_pass = MakeFunctionPass<MergeReturn>};

}  // namespace cfgkit
