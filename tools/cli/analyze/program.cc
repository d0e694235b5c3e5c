#include "tools/cli/analyze/program.h"

#include <numeric>
#include <string_view>
#include <unordered_map>
#include <utility>

#include "absl/strings/str_cat.h"
#include "cfg/analysis/debug_info.h"
#include "cfg/ir/body_loader.h"
#include "cfg/support/parallel.h"
#include "cfg/support/status_macros.h"
#include "tools/cli/demangle.h"
#include "tools/cli/inputs.h"

namespace cfgkit::cli {

Program::Program(std::span<const ProgramModule> modules, Module* only_module, const Flags& flags,
                 Console& console)
    : modules_(modules),
      only_module_(only_module),
      flags_(flags),
      console_(console),
      warnings_given_(modules.size()),
      places_(modules.size()) {}

absl::Status Program::ForEach(std::span<const uint32_t> modules, const ModuleJob& job) {
  if (only_module_ != nullptr) return modules.empty() ? absl::OkStatus() : job(0, *only_module_);
  Flags each;
  each.dialect = flags_.dialect;
  std::vector<std::string> warnings(modules.size());
  std::vector<uint8_t> succeeded(modules.size());
  absl::Status status = RunInParallel(modules.size(), flags_.threads, [&](WorkQueue& queue) {
    queue.Drain([&](size_t at) {
      const ProgramModule& source = modules_[modules[at]];
      Console held(/*shows_times=*/false, warnings[at]);
      absl::Status result = WithModule(*source.file, source.index, each, held, Bodies::kLazy,
                                       [&](Module& module) { return job(modules[at], module); });
      succeeded[at] = result.ok();
      return result;
    });
  });
  for (size_t at = 0; at < modules.size(); ++at) {
    std::string& given = warnings_given_[modules[at]];
    if (!given.starts_with(warnings[at])) {
      console_.Print(warnings[at].substr(warnings[at].starts_with(given) ? given.size() : 0));
      given = warnings[at];
    }
    if (!succeeded[at]) break;  // Which of the later ones ran depends on the threads.
  }
  return status;
}

absl::Status Program::Link(bool with_calls) {
  std::vector<uint32_t> all(module_count());
  std::iota(all.begin(), all.end(), 0);
  std::vector<std::optional<ModuleOutline>> made(module_count());
  CFGKIT_RETURN_IF_ERROR(ForEach(all, [&](uint32_t index, const Module& module) {
    ModuleOutline& outline = made[index].emplace(module);
    outline.set_is_archive_member(modules_[index].is_archive_member);
    return with_calls ? Outline(index, module, outline) : absl::OkStatus();
  }));
  std::vector<ModuleOutline> outlines;
  outlines.reserve(made.size());
  for (std::optional<ModuleOutline>& outline : made) outlines.push_back(*std::move(outline));
  graph_.emplace(std::move(outlines));
  NameFunctions();
  WarnOfClashes();
  return absl::OkStatus();
}

absl::Status Program::Outline(uint32_t index, const Module& module, ModuleOutline& outline) {
  const DebugInfo debug_info(module);
  BodyLoader loader(module);
  for (const GlobalId function : module.DefinedFunctions()) {
    CFGKIT_ASSIGN_OR_RETURN(const Body* body, loader.Peek(function));
    outline.AddBody(IrView(module, *body));
    if (const DebugSubprogram subprogram = debug_info.SubprogramOf(*body)) {
      const SourceLocation location = subprogram.location();
      places_[index].Grow(module.global_count());
      places_[index][function] = {std::string(location.file), location.line};
    }
  }
  return absl::OkStatus();
}

void Program::NameFunctions() {
  shares_symbol_.resize(graph_->function_count());
  std::unordered_map<std::string_view, ProgramFunctionId> first_with;
  for (const ProgramFunctionId id : graph_->functions()) {
    const std::string_view symbol = graph_->function(id).name.text;
    if (flags_.demangle) demangled_.push_back(Demangle(symbol));
    if (module_count() == 1) continue;
    const auto [first, is_new] = first_with.try_emplace(symbol, id);
    if (!is_new) shares_symbol_[id.index()] = shares_symbol_[first->second.index()] = true;
  }
}

void Program::WarnOfClashes() {
  const std::span<const ProgramCallGraph::Clash> clashes = graph_->clashes();
  if (clashes.empty()) return;
  const ProgramFunction& chosen = graph_->function(clashes[0].chosen);
  console_.Warn(absl::StrCat(
      chosen.name.Spell("@"), " is defined in both ", module_name(chosen.module), " and ",
      module_name(graph_->function(clashes[0].other).module), "; other modules call the first",
      clashes.size() > 1 ? absl::StrCat(" (", clashes.size(), " such definitions in all)") : ""));
}

Label Program::LabelOf(ProgramFunctionId id) const {
  const ProgramFunction& function = graph_->function(id);
  Label label = {"@", function.name};
  if (flags_.demangle && !demangled_[id.index()].empty()) label.name.text = demangled_[id.index()];
  if (shares_symbol_[id.index()] && function.is_defined)
    label.module = module_name(function.module);
  return label;
}

SourceLocation Program::LocationOf(ProgramFunctionId id) const {
  const ProgramFunction& function = graph_->function(id);
  if (places_[function.module].size() == 0) return {};
  const Place& place = places_[function.module][function.global];
  return {.file = place.file, .line = place.line};
}

}  // namespace cfgkit::cli
