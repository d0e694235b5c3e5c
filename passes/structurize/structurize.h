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

#include "absl/status/statusor.h"
#include "cfg/analysis/uniformity.h"
#include "cfg/graph/structure/target.h"  // IWYU pragma: export
#include "cfg/ir/body.h"
#include "cfg/ir/module.h"

namespace cfgkit {

struct StructurizeOptions {
  Capabilities target = kShaderTarget;
  // How many instructions of each function may be copied, where that is cheaper than a selector.
  uint32_t clone_budget = 0;
  // Adds empty blocks until no block is the header of two constructs, nor the merge block or
  // continue target of two, and each loop has one back edge, as SPIR-V requires. See
  // FunctionTree::Constructs.
  bool unique_blocks = false;
  // Leaves alone each single-entry single-exit region whose own branches are all uniform.
  bool skip_uniform = false;
  // How to tell what is uniform, which is then kept apart from what is not. Without this, the
  // defaults are used for a GPU module and for `skip_uniform`.
  std::optional<UniformityOptions> uniformity = std::nullopt;
  // Proves each tree against its graph.
  bool check_trees = false;
};

struct StructurizeResult {
  bool changed = false;
  // If not empty, why the function has been left as it was although it does not fit the target.
  std::string obstacle = {};
  uint32_t guards = 0;  // The blocks that were added to test a selector.
  uint32_t cloned_blocks = 0;
  // Whether it had a convergent call in a cycle that lanes may enter at different blocks. Which
  // lanes run that call together was not defined.
  bool convergence_undefined = false;
};

// Afterwards a function's tree needs no selector, and a function whose tree needs none is not
// changed. Without early returns it also gets one exit, and at most one more that resumes. Keeps
// its working memory from function to function; each thread needs its own.
class FunctionStructurizer {
 public:
  // The module must outlive this.
  FunctionStructurizer(const Module& module, StructurizeOptions options);
  ~FunctionStructurizer();

  // The body must be a sound one of the module. An error is a fault of this library.
  absl::StatusOr<StructurizeResult> Run(Body& body);

 private:
  class Worker;
  std::unique_ptr<Worker> worker_;
};

}  // namespace cfgkit

#endif  // PASSES_STRUCTURIZE_STRUCTURIZE_H_
