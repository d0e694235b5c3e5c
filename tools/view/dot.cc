#include "tools/view/dot.h"

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"

namespace cfgkit::view {
namespace {

// Beyond this, placing nodes and untangling edges with full effort takes many seconds.
constexpr size_t kMostArrowsAtFullEffort = 200;
constexpr size_t kLongestTitle = 200;

// page.css has the same colours.
const char* FillOf(Picture::Origin origin) {
  switch (origin) {
    case Picture::Origin::kAdded:
      return "#c9f0cf";
    case Picture::Origin::kCloned:
      return "#ffe2b3";
    default:
      return "white";
  }
}

}  // namespace

// Graphviz reads backslash escapes and HTML entities in a label.
std::string EscapeDot(std::string_view text) {
  return absl::StrReplaceAll({text.data(), text.size()},
                             {{"\\", "\\\\"}, {"\"", "\\\""}, {"&", "&amp;"}});
}

DotWriter::DotWriter(Detail detail, size_t arrows) : detail_(detail) {
  text_ =
      "digraph cfg {\n"
      "graph [fontname=Helvetica, fontsize=13, ranksep=0.3, nodesep=0.3, newrank=true];\n"
      "node [shape=box, style=\"filled,rounded\", fontname=\"Courier\", fontsize=11, "
      "height=0.3, margin=\"0.14,0.06\"];\n"
      "edge [fontname=Helvetica, fontsize=9, arrowsize=0.7, color=\"#444444\"];\n";
  if (arrows > kMostArrowsAtFullEffort) text_ += "graph [nslimit=2, mclimit=0.2];\n";
}

std::string DotWriter::NodeName(uint32_t block) const {
  return absl::StrCat("p", pictures_, "b", block);
}

void DotWriter::OpenCluster(std::string_view attributes) {
  absl::StrAppend(&text_, "subgraph cluster", clusters_++, " { graph [");
  text_.append(attributes).append("];\n");
}

void DotWriter::AddBlock(const Picture::Block& block) {
  absl::StrAppend(&text_, NodeName(block.id), " [label=\"", EscapeDot(block.name));
  if (detail_ == Detail::kInstructions) {
    absl::StrAppend(&text_, ":", block.source.empty() ? "" : "  ; ", EscapeDot(block.source),
                    "\\l");
    // One string for each line, since Graphviz limits their length.
    for (const std::string& line : block.lines) {
      absl::StrAppend(&text_, "\"\n  + \"  ", EscapeDot(line), "\\l");
    }
  }
  absl::StrAppend(&text_, "\", fillcolor=\"", FillOf(block.origin), "\"");
  if (block.is_irreducible_entry) text_ += ", peripheries=2";
  if (block.diverges) text_ += ", color=\"#c62828\", penwidth=2";
  text_ += "];\n";
}

void DotWriter::Add(const Picture& picture, std::string_view title) {
  if (!title.empty()) {
    OpenCluster(absl::StrCat("label=\"", EscapeDot(title.substr(0, kLongestTitle)),
                             "\", color=\"#bbbbbb\""));
  }
  for (const Picture::Block& block : picture.blocks) {
    if (block.opens != Picture::Loop::kNone) {
      OpenCluster(absl::StrCat("label=\"\", style=\"filled,rounded\", penwidth=0, fillcolor=\"",
                               block.opens == Picture::Loop::kReducible ? "#3f7fdf22" : "#b03fdf22",
                               "\""));
    }
    AddBlock(block);
    for (uint32_t closed = 0; closed < block.closes; ++closed) text_ += "}\n";
  }
  for (const Picture::Arrow& arrow : picture.arrows) {
    // A back edge is drawn from its head, so that it keeps a loop's header on top.
    absl::StrAppend(&text_, NodeName(arrow.is_back_edge ? arrow.to : arrow.from), " -> ",
                    NodeName(arrow.is_back_edge ? arrow.from : arrow.to), " [label=\"",
                    arrow.label.empty() ? "" : " ", EscapeDot(arrow.label), "\"");
    if (arrow.is_back_edge) text_ += ", dir=back, style=dashed, color=\"#1565c0\"";
    text_ += "];\n";
    if (arrow.end_of_loop.value_or(arrow.from) != arrow.from) {
      absl::StrAppend(&text_, NodeName(*arrow.end_of_loop), " -> ", NodeName(arrow.to),
                      " [style=invis];\n");
    }
  }
  if (!title.empty()) text_ += "}\n";
  ++pictures_;
}

}  // namespace cfgkit::view
