#include "passes/structurize/pass_rows.h"

#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "cfg/ir/local_names.h"
#include "cfg/support/status_macros.h"
#include "passes/pass.h"
#include "passes/structurize/structurize.h"

namespace cfgkit {
namespace {

class StructurizePass final : public FunctionPass {
 public:
  StructurizePass(StructurizeOptions options, StructurizeObserver observer)
      : options_(std::move(options)), observer_(std::move(observer)) {}

  absl::StatusOr<bool> Run(const Module& module, Body& body, PassReport& report) override {
    if (std::exchange(module_, &module) != &module) structurizer_.emplace(module, options_);
    CFGKIT_ASSIGN_OR_RETURN(StructurizeResult result, structurizer_->Run(body));
    const bool changed = result.changed;
    Report(module, body, result, report);
    if (observer_) observer_(body, std::move(result));
    return changed;
  }

 private:
  void Report(const Module& module, const Body& body, const StructurizeResult& result,
              PassReport& report) const {
    if (!result.obstacle.empty()) {
      report.LeftUnfinished(body.function(), "left as it is: " + result.obstacle);
      report.Count("functions skipped");
    }
    if (report.wants_remarks() && options_.unique_blocks)
      DescribeConstructs(module, body, result, report);
    if (!result.changed) return;
    if (result.convergence_undefined) {
      report.Add(Remark::Kind::kWarning, body.function(),
                 "a convergent call in a divergent irreducible cycle has no defined meaning: which "
                 "lanes run it together may change");
    }
    report.Count("guards added", result.guards);
    report.Count("blocks cloned", result.cloned_blocks);
    if (report.wants_remarks()) AddRemarks(result, body.function(), report);
  }

  static void DescribeConstructs(const Module& module, const Body& body,
                                 const StructurizeResult& result, PassReport& report) {
    if (result.constructs.empty()) return;
    const LocalNames names(module, body);
    for (const Construct& construct : result.constructs) {
      std::string text = absl::StrCat(std::string(NameOf(construct.kind)), " at ",
                                      names[construct.header].Spell("%"));
      if (construct.merge) text += ", merge " + names[construct.merge].Spell("%");
      if (construct.continue_target)
        text += ", continue " + names[construct.continue_target].Spell("%");
      report.Add(Remark::Kind::kApplied, body.function(), std::move(text));
    }
  }

  static void AddRemarks(const StructurizeResult& result, GlobalId function, PassReport& report) {
    report.Add(
        Remark::Kind::kApplied, function,
        absl::StrCat("guards added: ", result.guards, ", blocks cloned: ", result.cloned_blocks));
  }

  const StructurizeOptions options_;
  const StructurizeObserver observer_;
  const Module* module_ = nullptr;
  std::optional<FunctionStructurizer> structurizer_;
};

using PassOrError = absl::StatusOr<std::unique_ptr<FunctionPass>>;

PassOrError MakeStructurize(const PassOptions& given) {
  StructurizeOptions options = {.clone_budget = given.Number("clone-budget", 0),
                                .unique_blocks = given.Has("unique-blocks"),
                                .skip_uniform = given.Has("skip-uniform"),
                                .check_trees = given.verify_each()};
  if (given.Has("keep-uniform")) options.uniformity.emplace();
  if (given.Has("max-depth")) options.max_depth = given.Number("max-depth", 0);
  int target_count = 0;
  for (const NamedTarget& target : kTargets) {
    if (!given.Has(target.name)) continue;
    options.target = target.capabilities;
    if (++target_count > 1) return absl::InvalidArgumentError("only one target may be named");
  }
  if ((options.unique_blocks || options.max_depth) && options.skip_uniform) {
    return absl::InvalidArgumentError(
        "unique-blocks and max-depth need all of the function, so they exclude skip-uniform");
  }
  return MakeStructurizePass(std::move(options));
}

// With any jump allowed, only what the step is about needs a selector.
template <bool SingleExitLoops>
PassOrError MakeStep(const PassOptions& given) {
  StructurizeOptions options = {.target = kWasmTarget, .check_trees = given.verify_each()};
  options.target.single_exit_loops = SingleExitLoops;
  return MakeStructurizePass(std::move(options));
}

using Kind = PassOptionInfo::Kind;

constexpr PassOptionInfo kOptions[] = {
    {"shader", Kind::kFlag, "For SPIR-V and WGSL (the default)"},
    {"wasm", Kind::kFlag, "For WebAssembly: break and continue may name any construct"},
    {"r600", Kind::kFlag, "For IF / ELSE / LOOP / BREAK / CONTINUE machines"},
    {"simt", Kind::kFlag, "For execution masks: one entry and one exit everywhere"},
    {"clone-budget", Kind::kNumber,
     "Instructions of a function that may be copied to save selectors"},
    {"skip-uniform", Kind::kFlag, "Leaves regions alone whose branches are all uniform"},
    {"keep-uniform", Kind::kFlag,
     "Keeps uniform branches uniform in every function, not only in kernels"},
    {"unique-blocks", Kind::kFlag,
     "Gives each construct its own header, merge and continue blocks"},
    {"max-depth", Kind::kNumber, "Flattens constructs that nest deeper (1023 with unique-blocks)"},
};

}  // namespace

std::unique_ptr<FunctionPass> MakeStructurizePass(StructurizeOptions options,
                                                  StructurizeObserver observer) {
  return std::make_unique<StructurizePass>(std::move(options), std::move(observer));
}

constexpr PassInfo kStructurizePass = {.name = "structurizecfg",
                                       .summary = "Rewrites functions into structured control flow",
                                       .options = kOptions,
                                       .make_function_pass = MakeStructurize};
constexpr PassInfo kFixIrreduciblePass = {.name = "fix-irreducible",
                                          .summary = "Gives each cycle one entry",
                                          .make_function_pass = MakeStep<false>};
constexpr PassInfo kUnifyLoopExitsPass = {.name = "unify-loop-exits",
                                          .summary = "Gives each loop one entry and one exit block",
                                          .make_function_pass = MakeStep<true>};

}  // namespace cfgkit
