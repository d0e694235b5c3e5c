#include "tools/view/page.h"

#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "cfg/support/status_macros.h"
#include "tools/view/graphviz.h"
#include "tools/view/page_assets.h"

namespace cfgkit::view {
namespace {

// For text and for quoted attributes.
std::string EscapeHtml(std::string_view text) {
  return absl::StrReplaceAll({text.data(), text.size()},
                             {{"&", "&amp;"}, {"<", "&lt;"}, {">", "&gt;"}, {"\"", "&quot;"}});
}

// One "key name" to a line, for page.js.
std::string SymbolTable(const Picture& picture) {
  std::string table;
  for (const Picture::Symbol& symbol : picture.symbols) {
    absl::StrAppend(&table, symbol.key, " ", EscapeHtml(symbol.name), "\n");
  }
  return table;
}

void AppendPanes(const FunctionView& function, std::string& html) {
  for (const Pane& pane : function.panes) {
    absl::StrAppend(&html, "<section class=\"pane\" data-symbols=\"", SymbolTable(pane.picture),
                    "\"><h2>", EscapeHtml(pane.title), "</h2><div class=\"canvas\">",
                    "<div class=\"instructions\">", pane.with_instructions, "</div>",
                    "<div class=\"shapes\">", pane.shapes_only, "</div></div></section>\n");
  }
  if (function.tree.empty()) return;
  absl::StrAppend(&html, "<section class=\"tree\"><h2>tree</h2><pre class=\"canvas\">",
                  EscapeHtml(function.tree), "</pre></section>\n");
}

}  // namespace

absl::Status LayOutPanes(FunctionView& function, int processor_seconds) {
  std::string graphs;
  for (const Pane& pane : function.panes) {
    for (const Detail detail : {Detail::kInstructions, Detail::kShapes}) {
      DotWriter writer(detail, pane.picture.arrows.size());
      writer.Add(pane.picture);
      graphs += std::move(writer).Finish();
    }
  }
  CFGKIT_ASSIGN_OR_RETURN(std::vector<std::string> svgs, LayOut(graphs, processor_seconds));
  if (svgs.size() != 2 * function.panes.size()) return absl::InternalError("Graphviz failed on it");
  size_t next = 0;
  for (Pane& pane : function.panes) {
    pane.with_instructions = std::move(svgs[next++]);
    pane.shapes_only = std::move(svgs[next++]);
  }
  return absl::OkStatus();
}

std::string WritePage(std::string_view title, const std::vector<FunctionView>& functions,
                      Detail detail) {
  std::string templates;
  for (const FunctionView& function : functions) {
    absl::StrAppend(&templates, "<template data-name=\"", EscapeHtml(function.name),
                    "\" data-summary=\"", EscapeHtml(function.summary), "\">");
    if (function.why_not_drawn.empty()) {
      AppendPanes(function, templates);
    } else {
      absl::StrAppend(&templates, "<p>", EscapeHtml(function.why_not_drawn), "</p>");
    }
    templates += "</template>\n";
  }
  return absl::StrReplaceAll(kPageHtml, {{"{{title}}", EscapeHtml(title)},
                                         {"{{style}}", kPageCss},
                                         {"{{shapes}}", detail == Detail::kShapes ? "checked" : ""},
                                         {"{{functions}}", templates},
                                         {"{{script}}", kPageJs}});
}

}  // namespace cfgkit::view
