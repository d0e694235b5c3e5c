// Gives the convergent calls of a random function tokens that obey LLVM's rules.

#ifndef CFG_TESTING_RANDOM_TOKENS_H_
#define CFG_TESTING_RANDOM_TOKENS_H_

#include <string>
#include <vector>

#include "cfg/graph/cycles.h"
#include "cfg/testing/program_draft.h"

namespace cfgkit::testing::drafting {

class TokenWriter {
 public:
  static constexpr const char* kDeclarations = R"(
declare token @llvm.experimental.convergence.anchor()
declare token @llvm.experimental.convergence.entry()
declare token @llvm.experimental.convergence.loop()
)";

  // The draft must have its graph and dominators.
  explicit TokenWriter(Draft& draft);

  // Comes before any convergent call of the current block, and after that of its dominators.
  void WriteBlock();
  // The operand bundle for such a call.
  std::string Bundle();

 private:
  const std::string& TokenOf(Cycle cycle) const;
  void Define(const char* intrinsic, const std::string& bundle = {});

  Draft& draft_;
  const CycleNest cycles_;
  std::vector<std::string> block_tokens_;
};

}  // namespace cfgkit::testing::drafting

#endif  // CFG_TESTING_RANDOM_TOKENS_H_
