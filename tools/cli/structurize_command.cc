// cfgtool structurize

#include <cstdint>
#include <mutex>
#include <string>
#include <utility>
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
#include "passes/structurize/pass_rows.h"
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

// What the pass says of each function, for --tree. Threads add to it.
class Outcomes {
 public:
  void Add(const Body& body, StructurizeResult result) {
    Outcome outcome = {.result = std::move(result),
                       .positions = IdMap<BlockId, uint32_t>(body.block_count())};
    uint32_t position = 0;
    for (BlockId block : body.blocks()) outcome.positions[block] = position++;
    const std::lock_guard lock(mutex_);
    outcomes_.Grow(body.function().index() + 1);
    outcomes_[body.function()] = std::move(outcome);
  }

  void Write(GlobalId function, bool with_constructs, JsonWriter& json) const {
    const auto& [result, positions] = outcomes_[function];
    if (!result.obstacle.empty()) {
      json.Key("skipped").String(result.obstacle);
      return;
    }
    WriteTree(result.tree, json.Key("body"));
    if (!with_constructs) return;
    json.Key("constructs").BeginArray();
    for (const Construct& construct : result.constructs) {
      json.BeginObject().Key("kind").String(NameOf(construct.kind));
      WriteBlock(positions, construct.header, json.Key("header"));
      WriteBlock(positions, construct.merge, json.Key("merge"));
      if (construct.kind == Construct::Kind::kLoop)
        WriteBlock(positions, construct.continue_target, json.Key("continue"));
      json.EndObject();
    }
    json.EndArray();
  }

 private:
  struct Outcome {
    StructurizeResult result;
    IdMap<BlockId, uint32_t> positions;
  };

  static void WriteBlock(const IdMap<BlockId, uint32_t>& positions, BlockId block,
                         JsonWriter& json) {
    block ? json.Number(positions[block]) : json.Null();
  }

  std::mutex mutex_;
  IdMap<GlobalId, Outcome> outcomes_;
};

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
      Body body = module_.body(function)->Clone();
      SplitAtOuterTokens(module_, body);
      CFGKIT_ASSIGN_OR_RETURN(const FunctionTree tree, TreeOf({module_, body}));
      const TreeSyntax syntax =
          target_ == kR600Target ? TreeSyntax::kMnemonics : TreeSyntax::kPseudoCode;
      CFGKIT_RETURN_IF_ERROR(
          output_.Write(absl::StrCat(function == functions.front() ? "" : "\n",
                                     names_[function].Spell("@"), ":\n", tree.ToText(syntax))));
    }
    return absl::OkStatus();
  }

  // Those of the input, unless there are `outcomes`.
  absl::Status WriteJson(const Outcomes* outcomes) {
    CFGKIT_ASSIGN_OR_RETURN(const std::vector<GlobalId> functions,
                            SelectedFunctions(module_, flags_));
    JsonWriter json;
    json.BeginObject().Key("functions").BeginArray();
    for (GlobalId function : functions) {
      json.BeginObjectOnNewLine().Key("name").String(names_[function].Plain());
      if (outcomes != nullptr) {
        outcomes->Write(function, flags_.unique_blocks, json);
      } else if (const absl::StatusOr<FunctionTree> tree =
                     TreeOf({module_, *module_.body(function)});
                 tree.ok()) {
        WriteTree(tree->tree(), json.Key("body"));
      } else if (absl::IsUnimplemented(tree.status())) {
        json.Key("skipped").String(std::string(tree.status().message()));
      } else {
        return tree.status();
      }
      CFGKIT_RETURN_IF_ERROR(output_.Write(json.EndObject().Take()));
    }
    return output_.Write(json.EndArrayOnNewLine().EndObject().Take());
  }

 private:
  absl::StatusOr<FunctionTree> TreeOf(const IrView& ir) const {
    FunctionTree tree(ir, target_, flags_.clone_budget, flags_.max_depth.value_or(kAnyDepth));
    absl::Status status = tree.status();
    if (status.ok() && flags_.verify_each) status = CheckTree(tree.graph(), tree.tree(), target_);
    if (!status.ok())
      return internal::InContext("in " + names_[ir.body().function()].Spell("@"), status);
    return tree;
  }

  const Module& module_;
  const Flags& flags_;
  const Capabilities target_;
  const GlobalNames names_;
  Output& output_;
};

absl::Status Rewrite(const Flags& flags, Console& console) {
  const StructurizeOptions options = {.target = *FindTarget(flags.target),
                                      .clone_budget = flags.clone_budget,
                                      .list_constructs = !flags.tree.empty(),
                                      .unique_blocks = flags.unique_blocks,
                                      .max_depth = flags.max_depth,
                                      .check_trees = flags.verify_each};
  Outcomes outcomes;
  StructurizeObserver observer;
  if (options.list_constructs) {
    observer = [&](const Body& body, StructurizeResult result) {
      outcomes.Add(body, std::move(result));
    };
  }
  Pipeline pipeline;
  pipeline.Add(std::string(kStructurizePass.name),
               [&] { return MakeStructurizePass(options, observer); });
  return RewriteFile(pipeline, flags, console, [&](const Module& module, Output& trees) {
    return TreeReport(module, flags, trees).WriteJson(&outcomes);
  });
}

}  // namespace

absl::Status RunStructurize(const Flags& flags, Console& console) {
  if (flags.emit.empty()) return Rewrite(flags, console);
  if (flags.keep_container || flags.dxbc_digest == "real") {
    return UsageError("--emit rewrites nothing, so there is no container to keep");
  }
  if (flags.unique_blocks)
    return UsageError("--emit rewrites nothing, so it adds no blocks; use --tree");
  if (!flags.tree.empty()) {
    return UsageError("--emit rewrites nothing, so there is no output for --tree to describe");
  }
  return WithVerifiedModule(flags, console, Bodies::kLoaded, [&](Module& module) {
    return Output::With(flags.output, console, [&](Output& output) {
      TreeReport report(module, flags, output);
      return console.Phase("print", [&] {
        return flags.emit == "json" || flags.json ? report.WriteJson(nullptr) : report.WriteText();
      });
    });
  });
}

}  // namespace cfgkit::cli
