// What a drawing of one function shows, apart from any file format.

#ifndef TOOLS_VIEW_PICTURE_H_
#define TOOLS_VIEW_PICTURE_H_

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "bitcode/assembly/printer.h"
#include "cfg/analysis/gpu/target.h"
#include "cfg/graph/regions.h"
#include "cfg/ir/ir_view.h"

namespace cfgkit::view {

// Each byte that is not printable ASCII becomes an escape such as `\0A`.
std::string Printable(std::string_view text);

// Every text in it is printable ASCII, as in assembly.
struct Picture {
  enum class Origin : uint8_t { kInput, kAdded, kCloned };
  enum class Loop : uint8_t { kNone, kReducible, kIrreducible };

  struct Block {
    bool operator==(const Block&) const = default;

    uint32_t id;
    std::string name;
    std::vector<std::string> lines;
    std::string source = {};  // `file.c:12`, if it has a line.
    Origin origin = Origin::kInput;
    bool is_irreducible_entry = false;
    bool diverges = false;
    // The loop that starts with this block, and how many end with it.
    Loop opens = Loop::kNone;
    uint32_t closes = 0;
    uint32_t region = kNoRegion;  // The innermost.
  };

  // All the edges from one block to another.
  struct Arrow {
    bool operator==(const Arrow&) const = default;

    uint32_t from;
    uint32_t to;
    std::string label;
    bool is_back_edge = false;
    // If it leaves a loop forwards, that loop's last block, below which `to` is drawn.
    std::optional<uint32_t> end_of_loop = std::nullopt;
  };

  // Passes renumber unnamed values, so the key says which names in two pictures mean one thing. A
  // cloned block has the key of its original.
  struct Symbol {
    bool operator==(const Symbol&) const = default;

    std::string name;
    std::string key;
  };

  bool operator==(const Picture&) const = default;

  std::vector<Block> blocks;  // Each loop is one run.
  std::vector<Arrow> arrows;
  std::vector<Symbol> symbols;
  // For each single-entry single-exit region, the earlier one round it, or kNoRegion.
  std::vector<uint32_t> region_parents;
};

// Draws the functions of one module, which must not change meanwhile.
class Artist {
 public:
  Artist(const Module& module, bool finds_regions)
      : module_(module),
        printer_(module),
        gpu_(GpuTargetOf(module)),
        finds_regions_(finds_regions) {}

  // `input_blocks` is the body's `block_count()` before any pass ran, if one did.
  Picture Draw(const Body& body, std::optional<uint32_t> input_blocks = std::nullopt);

 private:
  std::vector<std::string> Lines(const IrView& ir, BlockId block);
  std::string EdgeLabel(const Body& body, BlockId block, uint32_t position);
  void AddArrows(const Body& body, BlockId block, Picture& picture);

  const Module& module_;
  FragmentPrinter printer_;
  GpuTarget gpu_;
  bool finds_regions_;
};

}  // namespace cfgkit::view

#endif  // TOOLS_VIEW_PICTURE_H_
