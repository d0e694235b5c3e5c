// Where the blocks that `blockaddress` constants name have come to lie.

#ifndef BITCODE_WRITE_BLOCK_ADDRESSES_H_
#define BITCODE_WRITE_BLOCK_ADDRESSES_H_

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "bitcode/write/numbering.h"
#include "bitcode/write/survey.h"
#include "cfg/ir/body.h"
#include "cfg/ir/module.h"

namespace cfgkit::write {

// Whether it has a `blockaddress` among its constants.
bool TakesAddress(const Body& body);

// What must outlive a body, since before LLVM 15 it cannot know that another takes such an address.
class LabelPositions {
 public:
  LabelPositions() = default;
  explicit LabelPositions(const Body& body);

  // The position of the label's block in the layout, or kUnnumbered if it is gone.
  uint32_t operator[](uint32_t label) const;

 private:
  uint32_t count_ = 0;
  std::vector<uint32_t> positions_;  // Empty if each is its label, as it is when read.
};

// Enters the blocks of `uses` in `numbering`. Calls `labels_of` once for each definition they name.
absl::Status NumberAddressedBlocks(
    const Module& module, std::span<const BlockAddressUse> uses, ModuleNumbering& numbering,
    const std::function<absl::StatusOr<LabelPositions>(GlobalId)>& labels_of);

}  // namespace cfgkit::write

#endif  // BITCODE_WRITE_BLOCK_ADDRESSES_H_
