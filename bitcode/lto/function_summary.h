// What the linker is told of one function.

#ifndef BITCODE_LTO_FUNCTION_SUMMARY_H_
#define BITCODE_LTO_FUNCTION_SUMMARY_H_

#include <cstdint>
#include <memory>
#include <vector>

#include "bitcode/lto/old_summary.h"
#include "bitcode/lto/plan.h"
#include "bitcode/lto/references.h"
#include "bitcode/lto/type_tests.h"
#include "cfg/ir/data_layout.h"
#include "cfg/ir/module.h"

namespace cfgkit::lto {

struct FunctionSummary {
  uint32_t instructions = 0;  // Debug info aside.
  uint32_t blocks = 0;
  uint64_t flags = 0;
  bool has_inline_asm = false;
  bool has_profiled_indirect_call = false;
  References references;
  std::vector<Call> calls;              // One for each callee, without weights.
  std::unique_ptr<TypeUses> type_uses;  // Null if there are none.
};

// One thread's working memory.
class FunctionSummarizer {
 public:
  FunctionSummarizer(const Module& module, const Plan& plan);

  FunctionSummary Summarize(const Body& body);

 private:
  void AddInstruction(const IrView& ir, InstId inst, FunctionSummary& summary);
  void AddCall(const IrView& ir, InstId call, FunctionSummary& summary);
  void AddListedCallees(const IrView& ir, InstId call, FunctionSummary& summary);
  void AddCallee(GlobalId callee, const Inst& call, FunctionSummary& summary);

  const Module& module_;
  const Plan& plan_;
  DataLayout layout_;
  const AttachmentKind callees_attachment_;
  ReferenceFinder references_;
  IdMap<GlobalId, uint32_t> call_positions_;  // From 1, in the current function's `calls`.
  std::vector<InstId> type_intrinsic_calls_;
};

}  // namespace cfgkit::lto

#endif  // BITCODE_LTO_FUNCTION_SUMMARY_H_
