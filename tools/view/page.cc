#include "tools/view/page.h"

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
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

std::string RegionNumber(uint32_t region) {
  return region == kNoRegion ? "-1" : std::to_string(region);
}

// `readPicture` in folding.js reads these elements.
void AppendPicture(const Picture& picture, std::string& html) {
  constexpr const char* kOrigins[] = {"", " added", " cloned"};
  constexpr const char* kLoops[] = {"", "reducible", "irreducible"};
  for (const Picture::Block& block : picture.blocks) {
    absl::StrAppend(&html, "<p class=\"node", kOrigins[static_cast<int>(block.origin)],
                    block.is_irreducible_entry ? " entry" : "", block.diverges ? " diverges" : "",
                    "\" data-id=", block.id, " data-region=", RegionNumber(block.region));
    if (!block.source.empty()) {
      absl::StrAppend(&html, " data-source=\"", EscapeHtml(block.source), "\"");
    }
    if (block.opens != Picture::Loop::kNone) {
      absl::StrAppend(&html, " data-opens=", kLoops[static_cast<int>(block.opens)]);
    }
    if (block.closes != 0) absl::StrAppend(&html, " data-closes=", block.closes);
    absl::StrAppend(&html, ">", EscapeHtml(block.name));
    for (const std::string& line : block.lines) absl::StrAppend(&html, "\n", EscapeHtml(line));
    html += "</p>\n";
  }
  for (const Picture::Arrow& arrow : picture.arrows) {
    absl::StrAppend(&html, "<i data-from=", arrow.from, " data-to=", arrow.to, ">",
                    EscapeHtml(arrow.label), "</i>");
  }
  for (const uint32_t parent : picture.region_parents) {
    absl::StrAppend(&html, "<b data-parent=", RegionNumber(parent), "></b>");
  }
}

void AppendPanes(const FunctionView& function, std::string& html) {
  for (const Pane& pane : function.panes) {
    absl::StrAppend(&html, "<section class=\"pane\" data-symbols=\"", SymbolTable(pane.picture),
                    "\"><h2>", EscapeHtml(pane.title), "</h2><div class=\"canvas\">");
    AppendPicture(pane.picture, html);
    html += "</div></section>\n";
  }
  if (function.tree.empty()) return;
  absl::StrAppend(&html, "<section class=\"tree\"><h2>tree</h2><pre>", EscapeHtml(function.tree),
                  "</pre></section>\n");
}

}  // namespace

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
