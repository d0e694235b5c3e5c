// The edits that give several exits of a function one block.

#ifndef PASSES_UTILS_MERGE_EXITS_H_
#define PASSES_UTILS_MERGE_EXITS_H_

#include <cstdint>
#include <iterator>
#include <span>
#include <string_view>
#include <vector>

#include "cfg/ir/editor.h"
#include "cfg/ir/ids.h"
#include "cfg/ir/ir_view.h"

namespace cfgkit::exits {

// Why the exit that ends the block cannot be merged with others; else empty.
std::string_view WhyExitMustStay(const IrView& ir, BlockId block);

struct Exits {
  int64_t count() const { return std::ssize(returns) + std::ssize(unreachables); }

  // Without those that must stay.
  std::vector<BlockId> returns;
  std::vector<BlockId> unreachables;
};

Exits FindExits(const IrView& ir);

// Replaces the terminator of each block by a jump to a new, empty one, where it leaves the
// insertion point.
BlockId JumpToNewBlock(Editor& editor, std::span<const BlockId> blocks, std::string_view name);

// Each returns the one block that now ends as all of `blocks` did: a new one if they were several,
// and none if there were none.
//
//   a: ret 1    b: ret 2    =>    a, b -> UnifiedReturnBlock: ret phi(1, 2)
BlockId MergeReturns(Editor& editor, std::span<const BlockId> blocks);
BlockId MergeUnreachables(Editor& editor, std::span<const BlockId> blocks);

// Ends the block of the insertion point with a `ret`, of poison if the function has a result.
void ReturnAnything(Editor& editor);

}  // namespace cfgkit::exits

#endif  // PASSES_UTILS_MERGE_EXITS_H_
