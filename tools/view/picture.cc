#include "tools/view/picture.h"

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "cfg/analysis/uniformity.h"
#include "cfg/graph/cycles.h"
#include "cfg/ir/flow_graph.h"
#include "cfg/ir/inst_views.h"
#include "cfg/ir/local_names.h"
#include "cfg/ir/source_location.h"

namespace cfgkit::view {
namespace {

constexpr size_t kLongestLine = 80;
constexpr size_t kLongestLabel = 16;
constexpr size_t kMostLines = 60;

std::string Shorten(std::string text, size_t longest) {
  if (text.size() > longest) text.replace(longest - 3, std::string::npos, "...");
  return text;
}

// Arrows stand for the later lines of a switch or invoke, and metadata numbers say nothing here.
std::string FirstLineWithoutAttachments(std::string text) {
  text = text.substr(0, text.find('\n'));
  const size_t last_quote = text.rfind('"');
  text = text.substr(0, text.find(", !", last_quote == std::string::npos ? 0 : last_quote));
  if (text.ends_with(" [")) text.resize(text.size() - 2);
  return text;
}

BlockId Original(const Body& body, BlockId block) {
  while (const BlockId earlier = body.copied_from(block)) block = earlier;
  return block;
}

std::vector<BlockId> DrawingOrder(const Body& body, const CycleNest& cycles) {
  std::vector<BlockId> order;
  for (Node node : cycles.order()) order.emplace_back(node);
  for (BlockId block : body.blocks()) {
    if (!cycles.reachable(block.index())) order.push_back(block);
  }
  return order;
}

void MarkLoops(const CycleNest& cycles, Picture& picture) {
  for (Cycle cycle = 0; cycle < cycles.size(); ++cycle) {
    const bool reducible = cycles.IsReducible(cycle);
    picture.blocks[cycles.position(cycles.header(cycle))].opens =
        reducible ? Picture::Loop::kReducible : Picture::Loop::kIrreducible;
    ++picture.blocks[cycles.position(cycles.nodes(cycle).back())].closes;
    if (reducible) continue;
    for (Node entry : cycles.Entries(cycle)) {
      picture.blocks[cycles.position(entry)].is_irreducible_entry = true;
    }
  }
  for (Picture::Arrow& arrow : picture.arrows) {
    if (!cycles.reachable(arrow.from)) continue;
    arrow.is_back_edge = cycles.position(arrow.to) <= cycles.position(arrow.from);
    const Cycle loop = cycles.innermost(arrow.from);
    if (!arrow.is_back_edge && loop != kNoCycle && !cycles.Contains(loop, arrow.to)) {
      arrow.end_of_loop = cycles.nodes(loop).back();
    }
  }
}

std::vector<Picture::Symbol> Symbols(const IrView& ir, const LocalNames& names) {
  std::vector<Picture::Symbol> symbols;
  const auto add = [&](const Name& name, const char* kind, uint32_t index) {
    symbols.push_back({name.Spell("%"), absl::StrCat(kind, index)});
  };
  for (uint32_t position = 0; position < ir.function_type().members.size(); ++position) {
    add(names.argument(position), "a", position);
  }
  for (BlockId block : ir.body().blocks()) {
    add(names[block], "b", Original(ir.body(), block).index());
    for (InstId inst : ir.body().insts(block)) {
      if (ir.body().inst(inst).has_result()) add(names[inst], "i", inst.index());
    }
  }
  return symbols;
}

// Without the file's folder, for which a block has no room.
std::string SourceLineOf(const IrView& ir, BlockId block) {
  constexpr size_t kLongestFileName = 40;
  const SourceLocation place = SourceLocationOf(ir, block);
  if (place.line == 0) return "";
  const std::string_view file = place.file.substr(place.file.find_last_of("/\\") + 1);
  return absl::StrCat(Shorten(Printable(file), kLongestFileName), ":", place.line);
}

void MarkRegions(const Graph& graph, Picture& picture) {
  const RegionTree tree = FindRegions(graph);
  for (const Region& region : tree.regions) picture.region_parents.push_back(region.parent);
  for (Picture::Block& block : picture.blocks) block.region = tree.innermost[block.id];
}

}  // namespace

std::string Printable(std::string_view text) {
  constexpr std::string_view kDigits = "0123456789ABCDEF";
  std::string printable;
  for (const unsigned char byte : text) {
    if (byte >= ' ' && byte <= '~') {
      printable += static_cast<char>(byte);
    } else {
      printable += {'\\', kDigits[byte >> 4], kDigits[byte & 15]};
    }
  }
  return printable;
}

std::vector<std::string> Artist::Lines(const IrView& ir, BlockId block) {
  std::vector<std::string> lines;
  for (InstId inst : ir.body().insts(block)) {
    if (ir.IsDebug(inst)) continue;
    lines.push_back(
        Shorten(FirstLineWithoutAttachments(printer_.PrintInst(block, inst)), kLongestLine));
  }
  if (lines.size() > kMostLines) {
    const size_t hidden = lines.size() - kMostLines + 1;
    lines.erase(lines.begin() + kMostLines / 2, lines.begin() + kMostLines / 2 + hidden - 1);
    lines[kMostLines / 2] = absl::StrCat("; ", hidden, " more instructions");
  }
  return lines;
}

std::string Artist::EdgeLabel(const Body& body, BlockId block, uint32_t position) {
  switch (body.opcode(body.terminator(block))) {
    case Opcode::kBr:
      if (!BranchView(body, block).is_conditional()) return "";
      return position == 0 ? "true" : "false";
    case Opcode::kSwitch:
      if (position == 0) return "default";
      return printer_.PrintValue(SwitchView(body, block).case_values()[position - 1]);
    case Opcode::kInvoke:
      return position == 0 ? "" : "unwind";
    default:
      return "";
  }
}

void Artist::AddArrows(const Body& body, BlockId block, Picture& picture) {
  std::map<BlockId, size_t> arrow_to;
  for (uint32_t position = 0; position < body.out_edges(block).size(); ++position) {
    const BlockId to = body.successor(block, position);
    const auto [found, is_new] = arrow_to.try_emplace(to, picture.arrows.size());
    if (is_new) picture.arrows.push_back({block.index(), to.index(), ""});
    std::string& label = picture.arrows[found->second].label;
    absl::StrAppend(&label, label.empty() ? "" : ", ", EdgeLabel(body, block, position));
    label = Shorten(std::move(label), kLongestLabel);
  }
}

Picture Artist::Draw(const Body& body, std::optional<uint32_t> input_blocks) {
  const IrView ir(module_, body);
  const LocalNames names(module_, body);
  const Graph graph = FlowGraph(body);
  const CycleNest cycles(graph);
  std::optional<Uniformity> uniformity;
  if (gpu_ != GpuTarget::kNone) uniformity.emplace(ir, UniformityOptions{.target = gpu_});
  printer_.SetBody(body);

  Picture picture;
  for (BlockId block : DrawingOrder(body, cycles)) {
    Picture::Block drawn = {block.index(), Shorten(names[block].Spell("%"), kLongestLine),
                            Lines(ir, block), SourceLineOf(ir, block)};
    if (input_blocks && block.index() >= *input_blocks) {
      drawn.origin = body.copied_from(block) ? Picture::Origin::kCloned : Picture::Origin::kAdded;
    }
    drawn.diverges = uniformity && !uniformity->IsUniformBranch(block);
    picture.blocks.push_back(std::move(drawn));
    AddArrows(body, block, picture);
  }
  MarkLoops(cycles, picture);
  if (finds_regions_) MarkRegions(graph, picture);
  picture.symbols = Symbols(ir, names);
  return picture;
}

}  // namespace cfgkit::view
