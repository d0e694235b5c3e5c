#include "tools/cli/analyze/call_graph_dot.h"

#include <cstddef>
#include <vector>

#include "absl/strings/str_cat.h"
#include "tools/view/dot.h"

namespace cfgkit::cli {
namespace {

// Graphviz limits the length of a string.
constexpr size_t kLongestNodeName = 400;

// Declares the node, and returns its quoted name: the symbol, unless that does not tell it apart.
std::string AddCallNode(const Program& program, ProgramFunctionId id, std::string& text) {
  const ProgramFunction& function = program.graph().function(id);
  const Label label = program.LabelOf(id);
  std::string name = function.name.Spell("");
  if (!label.module.empty() || name.size() > kLongestNodeName) {
    name = absl::StrCat(name.substr(0, kLongestNodeName), " #", id.index());
  }
  name = "\"" + view::EscapeDot(name) + "\"";
  const auto line = [](std::string_view raw) {
    return view::EscapeDot(view::Printable(raw.substr(0, kLongestNodeName)));
  };
  absl::StrAppend(&text, name, " [label=\"", line(label.name.Plain()),
                  label.module.empty() ? "" : "\\n", line(label.module), "\"",
                  function.is_defined ? "" : ", style=dashed", "];\n");
  return name;
}

}  // namespace

std::string CallGraphDot(const Program& program, std::span<const ProgramFunctionId> functions,
                         bool is_path) {
  std::string text =
      "digraph calls {\ngraph [rankdir=LR];\nnode [shape=box, fontname=Helvetica];\n";
  std::vector<std::string> names(program.graph().function_count());
  for (const ProgramFunctionId id : functions) names[id.index()] = AddCallNode(program, id, text);
  for (size_t at = 0; at < functions.size(); ++at) {
    std::span<const ProgramFunctionId> callees = program.graph().function(functions[at]).callees;
    if (is_path) callees = functions.subspan(at + 1, at + 1 < functions.size() ? 1 : 0);
    for (const ProgramFunctionId callee : callees) {
      std::string& name = names[callee.index()];
      if (name.empty()) name = AddCallNode(program, callee, text);
      absl::StrAppend(&text, names[functions[at].index()], " -> ", name, ";\n");
    }
  }
  return text + "}\n";
}

}  // namespace cfgkit::cli
