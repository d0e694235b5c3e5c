#include "tools/cli/analyze/function_choice.h"

#include <algorithm>
#include <string>
#include <string_view>

#include "absl/strings/str_cat.h"
#include "cfg/support/status_macros.h"
#include "cfg/support/suggest.h"
#include "tools/cli/demangle.h"
#include "tools/cli/exit_status.h"

namespace cfgkit::cli {
namespace {

using FunctionIds = std::vector<ProgramFunctionId>;

// The name may be plain, as `dump` spells it, or demangled.
FunctionIds FunctionsSpelt(const ProgramCallGraph& graph, std::string_view name) {
  FunctionIds found = graph.Find(name);
  if (!found.empty()) return found;
  const std::string_view sigil = name.starts_with('@') ? "@" : "";
  for (const ProgramFunctionId id : graph.functions()) {
    if (graph.function(id).name.Spell(sigil) == name) found.push_back(id);
  }
  if (!found.empty()) return found;
  name.remove_prefix(sigil.size());
  if (name.size() > 2 && name.starts_with('"') && name.ends_with('"')) {
    name = name.substr(1, name.size() - 2);
  }
  for (const ProgramFunctionId id : graph.functions()) {
    if (DemanglesTo(graph.function(id).name.text, name)) found.push_back(id);
  }
  return found;
}

// A module goes by its name, or by that without some leading folders.
bool IsModuleNamed(const Program& program, uint32_t module, const std::string& name) {
  return program.module_name(module) == name || program.module_name(module).ends_with("/" + name);
}

// The name may also be MODULE:NAME. Either part may have colons of its own.
absl::Status FindFunctions(const Program& program, const std::string& name, FunctionIds& found) {
  const ProgramCallGraph& graph = program.graph();
  found = FunctionsSpelt(graph, name);
  for (size_t colon = name.find(':'); found.empty() && colon != std::string::npos;
       colon = name.find(':', colon + 1)) {
    if (name[colon + 1] == ':') {  // As in a C++ name.
      ++colon;
      continue;
    }
    const std::string module = name.substr(0, colon);
    for (const ProgramFunctionId id : FunctionsSpelt(graph, name.substr(colon + 1))) {
      if (IsModuleNamed(program, graph.function(id).module, module)) found.push_back(id);
    }
  }
  if (!found.empty()) return absl::OkStatus();
  std::vector<std::string_view> choices;
  for (const ProgramFunctionId id : graph.functions()) {
    choices.push_back(graph.function(id).name.text);
  }
  return absl::NotFoundError("no function is named '" + name + "'" +
                             internal::DidYouMean(name, choices));
}

absl::Status FindDefinitions(const Program& program, const std::string& name, FunctionIds& found) {
  CFGKIT_RETURN_IF_ERROR(FindFunctions(program, name, found));
  std::erase_if(found,
                [&](ProgramFunctionId id) { return !program.graph().function(id).is_defined; });
  if (!found.empty()) return absl::OkStatus();
  return absl::NotFoundError("'" + name + "' is only declared in this " +
                             (program.module_count() == 1 ? "module" : "program"));
}

// A symbol that one function has for all modules means that one, as it does to a linker.
absl::Status KeepOne(const Program& program, const std::string& name, FunctionIds& found) {
  constexpr size_t kMostListed = 20;
  FunctionIds visible;
  bool have_one_symbol = true;
  for (const ProgramFunctionId id : found) {
    const ProgramFunction& function = program.graph().function(id);
    have_one_symbol &= function.name.text == program.graph().function(found[0]).name.text;
    if (function.linkage != Linkage::kInternal && function.linkage != Linkage::kPrivate) {
      visible.push_back(id);
    }
  }
  if (have_one_symbol && visible.size() == 1) found = visible;
  if (found.size() == 1) return absl::OkStatus();
  std::string message =
      absl::StrCat(found.size(), " functions are named '", name, "'; choose one:");
  for (size_t index = 0; index < std::min(found.size(), kMostListed); ++index) {
    const ProgramFunction& function = program.graph().function(found[index]);
    const std::string demangled = Demangle(function.name.text);
    absl::StrAppend(&message, "\n  ", program.module_name(function.module), ":",
                    function.name.Spell(""), demangled.empty() ? "" : "  ", demangled);
  }
  return UsageError(message);
}

absl::Status ChooseFromRoot(const Program& program, const Flags& flags, FunctionIds& chosen) {
  FunctionIds root;
  CFGKIT_RETURN_IF_ERROR(FindDefinitions(program, *flags.reachable_from, root));
  CFGKIT_RETURN_IF_ERROR(KeepOne(program, *flags.reachable_from, root));
  if (!flags.path_to) {
    chosen = program.graph().ReachableFrom(root);
    return absl::OkStatus();
  }
  FunctionIds goal;
  CFGKIT_RETURN_IF_ERROR(FindFunctions(program, *flags.path_to, goal));
  CFGKIT_RETURN_IF_ERROR(KeepOne(program, *flags.path_to, goal));
  chosen = program.graph().ShortestPath(root[0], goal[0]);
  if (!chosen.empty()) return absl::OkStatus();
  return absl::NotFoundError("no chain of direct calls leads from '" + *flags.reachable_from +
                             "' to '" + *flags.path_to + "'");
}

}  // namespace

absl::Status ChooseFunctions(const Program& program, const Flags& flags, FunctionIds& chosen) {
  if (flags.reachable_from) {
    CFGKIT_RETURN_IF_ERROR(ChooseFromRoot(program, flags, chosen));
  } else {
    for (const ProgramFunctionId id : program.graph().functions()) chosen.push_back(id);
  }
  FunctionIds named;
  if (flags.function) CFGKIT_RETURN_IF_ERROR(FindDefinitions(program, *flags.function, named));
  std::erase_if(chosen, [&](ProgramFunctionId id) {
    if (flags.function) return !std::binary_search(named.begin(), named.end(), id);
    return !flags.path_to && !program.graph().function(id).is_defined;
  });
  return absl::OkStatus();
}

}  // namespace cfgkit::cli
