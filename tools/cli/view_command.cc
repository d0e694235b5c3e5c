// cfgtool view

#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "cfg/ir/body_loader.h"
#include "cfg/ir/local_names.h"
#include "cfg/support/parallel.h"
#include "cfg/support/status_macros.h"
#include "passes/structurize/function_tree.h"
#include "tools/cli/commands.h"
#include "tools/cli/inputs.h"
#include "tools/cli/output.h"
#include "tools/cli/selection.h"
#include "tools/cli/transform.h"
#include "tools/view/dot.h"
#include "tools/view/page.h"
#include "tools/view/picture.h"

namespace cfgkit::cli {
namespace {

using view::FunctionView;

// What one page draws, unless --function names the one to draw. Graphviz takes some seconds for
// this much, and its time grows steeply with the size of a function.
constexpr size_t kMostFunctions = 100;
constexpr size_t kMostBlocks = 2000;
constexpr size_t kMostBlocksInOneFunction = 250;
constexpr int kLayoutSeconds = 10;
constexpr int kLayoutSecondsForNamedFunction = 120;

bool WantsDot(const Flags& flags) {
  return flags.emit.empty() ? flags.output.ends_with(".dot") : flags.emit == "dot";
}

// Chooses functions and draws them, before and after any passes.
class Viewer {
 public:
  Viewer(Module& module, const Flags& flags, Console& console)
      : module_(module), flags_(flags), console_(console) {}

  absl::Status DrawInput();
  absl::Status DrawAfter(const Pipeline& pipeline);
  std::string Dot() const;
  absl::StatusOr<std::string> Page();

 private:
  bool wants_page() const { return !WantsDot(flags_); }
  view::Detail detail() const {
    return flags_.shapes ? view::Detail::kShapes : view::Detail::kInstructions;
  }
  bool Admit(size_t blocks);
  std::string TreeText(const Body& body) const;

  Module& module_;
  const Flags& flags_;
  Console& console_;
  std::vector<FunctionView> functions_;
  // Parallel to `functions_`: each one's id, and its `block_count()` in the input.
  std::vector<std::pair<GlobalId, uint32_t>> inputs_;
  size_t drawn_functions_ = 0;
  size_t drawn_blocks_ = 0;
};

std::string HowToDraw(const std::string& why, const std::string& name) {
  return absl::StrCat("Not drawn: ", why, ". Draw it alone with --function='", name, "'.");
}

bool Viewer::Admit(size_t blocks) {
  const bool fits = blocks <= kMostBlocksInOneFunction && drawn_functions_ < kMostFunctions &&
                    drawn_blocks_ + blocks <= kMostBlocks;
  if (!fits && wants_page() && !flags_.function) return false;
  ++drawn_functions_;
  drawn_blocks_ += blocks;
  return true;
}

absl::Status Viewer::DrawInput() {
  CFGKIT_ASSIGN_OR_RETURN(const std::vector<GlobalId> selected, SelectedFunctions(module_, flags_));
  const GlobalNames names(module_);
  view::Artist artist(module_);
  BodyLoader loader(module_);
  for (const GlobalId id : selected) {
    if (!absl::StrContains(names[id].Plain(), flags_.match)) continue;
    CFGKIT_ASSIGN_OR_RETURN(const Body* body, loader.Peek(id));
    const size_t blocks = body->blocks().size();
    FunctionView function = {names[id].Spell("@"),
                             absl::StrCat(blocks, blocks == 1 ? " block" : " blocks")};
    if (Admit(blocks)) {
      function.panes.push_back({"", artist.Draw(*body)});
    } else {
      function.why_not_drawn = HowToDraw("the page would take too long to lay out", function.name);
      function.summary += ", not drawn";
    }
    functions_.push_back(std::move(function));
    inputs_.emplace_back(id, body->block_count());
  }
  if (functions_.empty() && !flags_.match.empty()) {
    return absl::NotFoundError("no function has '" + flags_.match + "' in its name");
  }
  if (drawn_functions_ < functions_.size()) {
    console_.Warn(absl::StrCat("the page draws ", drawn_functions_, " of ", functions_.size(),
                               " functions; choose with --function=NAME or --match=TEXT"));
  }
  return absl::OkStatus();
}

// The tree is for the last target that the passes name.
std::string Viewer::TreeText(const Body& body) const {
  Capabilities target = kShaderTarget;
  const std::vector<std::string> words = absl::StrSplit(flags_.passes, absl::ByAnyChar("<;>"));
  for (const std::string& word : words) target = FindTarget(word).value_or(target);

  return FunctionTree(IrView(module_, body), target).ToText();
}

absl::Status Viewer::DrawAfter(const Pipeline& pipeline) {
  CFGKIT_RETURN_IF_ERROR(RunPipeline(pipeline, module_, flags_, console_).status());
  view::Artist artist(module_);
  for (size_t index = 0; index < functions_.size(); ++index) {
    FunctionView& function = functions_[index];
    const auto [id, input_blocks] = inputs_[index];
    const Body* body = module_.body(id);
    if (function.panes.empty() || body == nullptr) continue;
    view::Picture after = artist.Draw(*body, input_blocks);
    const bool changed = after != function.panes[0].picture;
    absl::StrAppend(&function.summary,
                    changed ? absl::StrCat(", ", after.blocks.size(), " after") : ", unchanged");
    function.panes[0].title = changed ? "before" : "before and after";
    if (changed) function.panes.push_back({"after", std::move(after)});
    function.tree = TreeText(*body);
  }
  return absl::OkStatus();
}

std::string Viewer::Dot() const {
  size_t arrows = 0;
  for (const FunctionView& function : functions_) {
    for (const view::Pane& pane : function.panes) arrows += pane.picture.arrows.size();
  }
  view::DotWriter writer(detail(), arrows);
  for (const FunctionView& function : functions_) {
    for (const view::Pane& pane : function.panes) {
      writer.Add(pane.picture, function.name + (pane.title.empty() ? "" : " ") + pane.title);
    }
  }
  return std::move(writer).Finish();
}

absl::StatusOr<std::string> Viewer::Page() {
  const int seconds = flags_.function ? kLayoutSecondsForNamedFunction : kLayoutSeconds;
  std::vector<std::string> warnings(functions_.size());
  CFGKIT_RETURN_IF_ERROR(RunInParallel(functions_.size(), flags_.threads, [&](WorkQueue& queue) {
    queue.Drain([&](size_t index) {
      FunctionView& function = functions_[index];
      if (function.panes.empty()) return absl::OkStatus();
      absl::Status status = LayOutPanes(function, seconds);
      if (status.ok() || absl::IsNotFound(status) || flags_.function) return status;
      function.why_not_drawn = HowToDraw(std::string(status.message()), function.name);
      function.summary += ", not drawn";
      warnings[index] = function.name + ": " + function.why_not_drawn;
      return absl::OkStatus();
    });
  }));
  for (const std::string& warning : warnings) {
    if (!warning.empty()) console_.Warn(warning);
  }
  return WritePage(flags_.files.front(), functions_, detail());
}

}  // namespace

absl::Status RunView(const Flags& flags, Console& console) {
  CFGKIT_ASSIGN_OR_RETURN(const Pipeline pipeline, ParsePipeline(flags.passes));
  const Bodies bodies = flags.passes.empty() ? Bodies::kLazy : Bodies::kLoaded;
  return WithVerifiedModule(flags, console, bodies, [&](Module& module) {
    Viewer viewer(module, flags, console);
    CFGKIT_RETURN_IF_ERROR(viewer.DrawInput());
    if (!flags.passes.empty()) CFGKIT_RETURN_IF_ERROR(viewer.DrawAfter(pipeline));
    if (WantsDot(flags)) return Output::Save(flags.output, console, viewer.Dot());
    CFGKIT_ASSIGN_OR_RETURN(const std::string page,
                            console.Phase("layout", [&] { return viewer.Page(); }));
    return Output::Save(flags.output, console, page);
  });
}

}  // namespace cfgkit::cli
