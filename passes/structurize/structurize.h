// Rewrites functions into structured control flow.
//
//   FunctionStructurizer structurizer(module, {.target = kSimtTarget});
//   absl::StatusOr<StructurizeResult> result = structurizer.Run(body);

#ifndef PASSES_STRUCTURIZE_STRUCTURIZE_H_
#define PASSES_STRUCTURIZE_STRUCTURIZE_H_

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "cfg/analysis/uniformity.h"
#include "cfg/graph/structure/target.h"  // IWYU pragma: export
#include "cfg/graph/structure/tree.h"    // IWYU pragma: export
#include "cfg/ir/body.h"
#include "cfg/ir/module.h"

namespace cfgkit {

inline constexpr uint32_t kSpirvMaxDepth = 1023;

struct StructurizeOptions {
  Capabilities target = kShaderTarget;
  // How many instructions of each function may be copied, where that is cheaper than a selector.
  uint32_t clone_budget = 0;
  // Fills in StructurizeResult::constructs and `tree`, even for a function that is not changed.
  bool list_constructs = false;
  // The same, after adding empty blocks so that no block is the header of two constructs, nor the
  // merge block or continue target of two, and each loop has one back edge, as SPIR-V requires.
  // It also has no dead block, no `switch` with fewer than three successors, and its blocks are in
  // the order of the tree. A tree that is built afresh may nest the empty blocks otherwise.
  bool unique_blocks = false;
  // The most constructs that may lie inside each other; see TreeOptions::max_depth. By default
  // there is no limit, or with `unique_blocks`, SPIR-V's.
  std::optional<uint32_t> max_depth = std::nullopt;
  // Leaves alone each single-entry single-exit region whose own branches are all uniform.
  // Such a function has no constructs to list, so this excludes the three options above.
  bool skip_uniform = false;
  // How to tell what is uniform, which is then kept apart from what is not. Without this, the
  // defaults are used for `skip_uniform` and for GPU kernels and shaders.
  std::optional<UniformityOptions> uniformity = std::nullopt;
  // Proves each tree against its graph.
  bool check_trees = false;
};

struct Construct {
  enum class Kind : uint8_t {
    // The header branches. A loop's tail exit is none if it is the continue target, or comes after
    // that.
    kBranch,
    kLoop,
    // Runs once, and is left by jumps to its merge block. With `unique_blocks`, its header only
    // jumps.
    kScope,
  };

  Kind kind;
  BlockId header;
  BlockId merge;            // None if control never gets there.
  BlockId continue_target;  // Of a loop.
};

// "branch", "loop" or "scope".
constexpr std::string_view NameOf(Construct::Kind kind) {
  if (kind == Construct::Kind::kBranch) return "branch";
  return kind == Construct::Kind::kLoop ? "loop" : "scope";
}

struct StructurizeResult {
  bool changed = false;
  // If not empty, why the function has been left as it was although it does not fit the target.
  std::string obstacle = {};
  uint32_t guards = 0;  // The blocks that were added to test a selector.
  uint32_t cloned_blocks = 0;
  // Whether it had a convergent call in a cycle that lanes may enter at different blocks. Which
  // lanes run that call together was not defined.
  bool convergence_undefined = false;
  std::vector<Construct> constructs = {};  // Outermost first.
  // The tree that has those constructs. It names each block by its position in the layout.
  Tree tree = {};
};

// Afterwards a function's tree needs no selector, and a function whose tree needs none is not
// changed. Without early returns it also gets one exit, and at most one more that resumes. Keeps
// its working memory from function to function; each thread needs its own.
class FunctionStructurizer {
 public:
  // The module must outlive this.
  FunctionStructurizer(const Module& module, StructurizeOptions options);
  ~FunctionStructurizer();

  // The body must be a sound one of the module. An error means that the options exclude each
  // other, or else is a fault of this library.
  absl::StatusOr<StructurizeResult> Run(Body& body);

 private:
  class Worker;
  std::unique_ptr<Worker> worker_;
};

}  // namespace cfgkit

#endif  // PASSES_STRUCTURIZE_STRUCTURIZE_H_
