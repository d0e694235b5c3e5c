// DIExpressions in the operations that a release has.

#ifndef PASSES_CONVERT_DEBUG_INFO_EXPRESSIONS_H_
#define PASSES_CONVERT_DEBUG_INFO_EXPRESSIONS_H_

#include <cstdint>
#include <span>
#include <vector>

#include "cfg/ir/dialect.h"
#include "cfg/ir/ir_view.h"
#include "cfg/ir/metadata.h"

namespace cfgkit::convert::debug {

// Rewrites expressions in place. One that has no equal is *lost*: only its fragment stays, and its
// users must give up their locations. Before LLVM 13, one of a single value no longer names it.
class ExpressionConverter {
 public:
  explicit ExpressionConverter(LlvmVersion to) : to_(to) {}

  // The pool of a body takes the place of the last body's.
  void Convert(MetadataPool& pool, Owner owner);

  bool IsLost(MetadataId id) const {
    const std::vector<bool>& lost = lost_[static_cast<int>(id.owner())];
    return id && id.index() < lost.size() && lost[id.index()];
  }

 private:
  // Returns false if it has no equal.
  bool Translate(std::span<const uint64_t> operations);

  const LlvmVersion to_;
  std::vector<bool> lost_[2];
  std::vector<uint64_t> fields_;
};

// A new expression for a variable that lies where `address` says, or for that part of it which
// `whole` describes. With `loads`, it gives the variable's value rather than its address.
MetadataId AddMemoryExpression(const IrView& ir, MetadataPool& pool, MetadataId address,
                               MetadataId whole, bool loads);

}  // namespace cfgkit::convert::debug

#endif  // PASSES_CONVERT_DEBUG_INFO_EXPRESSIONS_H_
