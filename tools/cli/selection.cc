#include "tools/cli/selection.h"

#include <string>
#include <string_view>
#include <vector>

#include "cfg/ir/local_names.h"
#include "cfg/support/status_macros.h"
#include "cfg/support/suggest.h"
#include "tools/cli/demangle.h"
#include "tools/cli/exit_status.h"

namespace cfgkit::cli {

absl::StatusOr<GlobalId> FindFunction(const Module& module, const std::string& name) {
  const GlobalNames names(module);
  std::vector<std::string_view> choices;
  GlobalId spelt_so;
  for (const GlobalId id : module.globals()) {
    if (!module.global(id).is_function()) continue;
    if (names[id].Plain() == name) return id;
    if (names[id].Spell(name.starts_with('@') ? "@" : "") == name) spelt_so = id;
    choices.push_back(names[id].text);
  }
  if (spelt_so) return spelt_so;
  std::vector<GlobalId> overloads;
  std::string list;
  for (const GlobalId id : module.globals()) {
    if (!module.global(id).is_function() || !DemanglesTo(names[id].text, name)) continue;
    overloads.push_back(id);
    list += "\n  " + names[id].Spell("") + "  " + Demangle(names[id].text);
  }
  if (overloads.size() == 1) return overloads[0];
  if (!overloads.empty()) {
    return UsageError("several functions are named '" + name + "'; choose one:" + list);
  }
  return absl::NotFoundError("no function is named '" + name + "'" +
                             internal::DidYouMean(name, choices));
}

absl::StatusOr<std::vector<GlobalId>> SelectedFunctions(const Module& module, const Flags& flags) {
  if (!flags.function) return module.DefinedFunctions();
  CFGKIT_ASSIGN_OR_RETURN(const GlobalId function, FindFunction(module, *flags.function));
  if (!module.global(function).has_body) {
    return absl::NotFoundError("'" + *flags.function + "' is only declared in this module");
  }
  return std::vector{function};
}

absl::Status PrintSelected(const Module& module, const Flags& flags, const TextSink& sink,
                           const PrintOptions& options) {
  if (!flags.function) return PrintModule(module, sink, options);
  CFGKIT_ASSIGN_OR_RETURN(const GlobalId function, FindFunction(module, *flags.function));
  CFGKIT_ASSIGN_OR_RETURN(const std::string text, PrintFunction(module, function, options));
  return sink(text);
}

}  // namespace cfgkit::cli
