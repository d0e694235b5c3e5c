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

// What one page draws, unless --function names the one to draw: about 15 MB.
constexpr size_t kMostBlocks = 25000;

// Chooses functions and draws them, before and after any passes.
class Viewer {
 public:
  Viewer(Module& module, const Flags& flags, Console& console)
      : module_(module), flags_(flags), console_(console) {}

  absl::Status DrawInput();
  absl::Status DrawAfter(const Pipeline& pipeline);
  std::string Dot() const;
  std::string Page() const { return WritePage(flags_.files.front(), functions_, detail()); }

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

bool Viewer::Admit(size_t blocks) {
  if (drawn_blocks_ + blocks > kMostBlocks && wants_page() && !flags_.function) return false;
  ++drawn_functions_;
  drawn_blocks_ += blocks;
  return true;
}

absl::Status Viewer::DrawInput() {
  CFGKIT_ASSIGN_OR_RETURN(const std::vector<GlobalId> selected, SelectedFunctions(module_, flags_));
  const GlobalNames names(module_);
  view::Artist artist(module_, /*finds_regions=*/wants_page());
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
      function.why_not_drawn = absl::StrCat(
          "Not drawn: the page is full. Draw it alone with --function='", function.name, "'.");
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
  view::Artist artist(module_, /*finds_regions=*/wants_page());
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

}  // namespace

absl::Status RunView(const Flags& flags, Console& console) {
  CFGKIT_ASSIGN_OR_RETURN(const Pipeline pipeline, ParsePipeline(flags.passes));
  const Bodies bodies = flags.passes.empty() ? Bodies::kLazy : Bodies::kLoaded;
  return WithVerifiedModule(flags, console, bodies, [&](Module& module) {
    Viewer viewer(module, flags, console);
    CFGKIT_RETURN_IF_ERROR(viewer.DrawInput());
    if (!flags.passes.empty()) CFGKIT_RETURN_IF_ERROR(viewer.DrawAfter(pipeline));
    return Output::Save(flags.output, console, WantsDot(flags) ? viewer.Dot() : viewer.Page());
  });
}

}  // namespace cfgkit::cli
