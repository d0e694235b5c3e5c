// Guesses that a state in memory is still what it last was, after a callback or a store that could
// have changed it.

#ifndef PASSES_JUMP_THREADING_GUESSES_H_
#define PASSES_JUMP_THREADING_GUESSES_H_

#include <cstdint>
#include <span>

#include "absl/status/statusor.h"
#include "cfg/ir/data_layout.h"
#include "cfg/ir/editor.h"
#include "cfg/ir/ids.h"
#include "passes/jump_threading/sources.h"
#include "passes/jump_threading/workspace.h"

namespace cfgkit::jump_threading {

// What an unfolded guess adds to each run: a compare and a branch. From 1 to 4, 19 scanners and
// state machines run as many instructions; with 8, the two that need a guess run 22 and 70% more.
inline constexpr double kGuessToll = 2;

// Follows each load of the cells with a *guess*, a select that is the load in disguise. Threading
// may unfold it, and then knows the state wherever the compare holds:
//
//   s = load p    =>    x = load p;  g = freeze (what p last held);  s = select (x == g), g, x
//
// That is right whatever `g` is. The editor's body is a copy of the workspace's. Looks at about
// `steps` instructions at most. Returns whether there are any guesses.
absl::StatusOr<bool> AddGuesses(Workspace& workspace, DataLayout& layout,
                                std::span<const LoadedCell> cells, int64_t steps, Editor& editor);

bool IsGuess(const Body& body, InstId inst);

// Removes those that were not unfolded, and the freezes that have come to be of constants.
void RemoveGuesses(Editor& editor);

}  // namespace cfgkit::jump_threading

#endif  // PASSES_JUMP_THREADING_GUESSES_H_
