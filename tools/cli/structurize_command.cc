// cfgtool structurize

#include <cstdint>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "cfg/graph/structure/check_tree.h"
#include "cfg/graph/structure/print_tree.h"
#include "cfg/ir/ir_view.h"
#include "cfg/ir/local_names.h"
#include "cfg/support/status_context.h"
#include "cfg/support/status_macros.h"
#include "passes/pipeline.h"
#include "passes/structurize/function_tree.h"
#include "passes/structurize/structurize.h"
#include "tools/cli/commands.h"
#include "tools/cli/exit_status.h"
#include "tools/cli/flags.h"
#include "tools/cli/inputs.h"
#include "tools/cli/json_writer.h"
#include "tools/cli/output.h"
#include "tools/cli/rewrite.h"
#include "tools/cli/selection.h"
#include "tools/cli/transform.h"
#include "tools/cli/tree_json.h"

namespace cfgkit::cli {
namespace {

enum class Stage : uint8_t { kInput, kOutput };

// Writes the trees of the selected functions.
class TreeReport {
 public:
  TreeReport(const Module& module, const Flags& flags, Output& output)
      : module_(module),
        flags_(flags),
        target_(*FindTarget(flags.target)),
        names_(module),
        output_(output) {}

  absl::Status WriteText() {
    CFGKIT_ASSIGN_OR_RETURN(const std::vector<GlobalId> functions,
                            SelectedFunctions(module_, flags_));
    for (GlobalId function : functions) {
      const IrView ir(module_, *module_.body(function));
      CFGKIT_ASSIGN_OR_RETURN(const FunctionTree tree, TreeOf(ir, flags_.clone_budget));
      const TreeSyntax syntax =
          target_ == kR600Target ? TreeSyntax::kMnemonics : TreeSyntax::kPseudoCode;
      CFGKIT_RETURN_IF_ERROR(
          output_.Write(absl::StrCat(function == functions.front() ? "" : "\n",
                                     names_[function].Spell("@"), ":\n", tree.ToText(syntax))));
    }
    return absl::OkStatus();
  }

  absl::Status WriteJson(Stage stage) {
    CFGKIT_ASSIGN_OR_RETURN(const std::vector<GlobalId> functions,
                            SelectedFunctions(module_, flags_));
    JsonWriter json;
    json.BeginObject().Key("functions").BeginArray();
    FunctionStructurizer structurizer(module_, {.target = target_});
    for (GlobalId function : functions) {
      const IrView ir(module_, *module_.body(function));
      // The pass has left a function that still does not fit, and a second try says why.
      StructurizeResult retry;
      if (stage == Stage::kOutput) {
        Body copy = ir.body().Clone();
        CFGKIT_ASSIGN_OR_RETURN(retry, structurizer.Run(copy));
      }
      json.BeginObjectOnNewLine().Key("name").String(names_[function].Plain());
      if (retry.obstacle.empty()) {
        CFGKIT_ASSIGN_OR_RETURN(const FunctionTree tree,
                                TreeOf(ir, stage == Stage::kInput ? flags_.clone_budget : 0));
        WriteTree(tree.tree(), json.Key("body"));
      } else {
        json.Key("skipped").String(retry.obstacle);
      }
      CFGKIT_RETURN_IF_ERROR(output_.Write(json.EndObject().Take()));
    }
    return output_.Write(json.EndArrayOnNewLine().EndObject().Take());
  }

 private:
  absl::StatusOr<FunctionTree> TreeOf(const IrView& ir, uint32_t clone_budget) const {
    FunctionTree tree(ir, target_, clone_budget);
    if (flags_.verify_each) {
      CFGKIT_RETURN_IF_ERROR(internal::InContext("in " + names_[ir.body().function()].Spell("@"),
                                                 CheckTree(tree.graph(), tree.tree(), target_)));
    }
    return tree;
  }

  const Module& module_;
  const Flags& flags_;
  const Capabilities target_;
  const GlobalNames names_;
  Output& output_;
};

absl::Status Rewrite(const Flags& flags, Console& console) {
  CFGKIT_ASSIGN_OR_RETURN(const Pipeline pipeline,
                          ParsePipeline(absl::StrCat("structurizecfg<", flags.target,
                                                     ";clone-budget=", flags.clone_budget, ">")));
  return RewriteFile(pipeline, flags, console, [&](const Module& module, Output& trees) {
    return TreeReport(module, flags, trees).WriteJson(Stage::kOutput);
  });
}

}  // namespace

absl::Status RunStructurize(const Flags& flags, Console& console) {
  if (flags.emit.empty()) return Rewrite(flags, console);
  if (flags.keep_container || flags.dxbc_digest == "real") {
    return UsageError("--emit rewrites nothing, so there is no container to keep");
  }
  if (!flags.tree.empty()) {
    return UsageError("--emit rewrites nothing, so there is no output for --tree to describe");
  }
  return WithVerifiedModule(flags, console, Bodies::kLoaded, [&](Module& module) {
    return Output::With(flags.output, console, [&](Output& output) {
      TreeReport report(module, flags, output);
      return console.Phase("print", [&] {
        return flags.emit == "json" || flags.json ? report.WriteJson(Stage::kInput)
                                                  : report.WriteText();
      });
    });
  });
}

}  // namespace cfgkit::cli
