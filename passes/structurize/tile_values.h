// There are no constants of type x86_amx, so a tile has nothing to meet in a guard's phi, and the
// back end must trace each tile to the instruction that gives its shape.

#ifndef PASSES_STRUCTURIZE_TILE_VALUES_H_
#define PASSES_STRUCTURIZE_TILE_VALUES_H_

#include "absl/status/status.h"
#include "cfg/ir/editor.h"

namespace cfgkit::rewriting {

// Lets each tile go from block to block as a vector, which is plain data. Takes linear time, and
// finishes the editor. Fails where a guard might part a tile from its shape.
//
//   a: t = tileload ...          a: t = tileload ...; v = bitcast t to <256 x i32>
//   b: tilestore ..., t    =>    b: tilestore ..., (bitcast v to x86_amx)
absl::Status KeepTilesInTheirBlocks(Editor& editor);

}  // namespace cfgkit::rewriting

#endif  // PASSES_STRUCTURIZE_TILE_VALUES_H_
