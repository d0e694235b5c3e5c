#include "bitcode/write/block_addresses.h"

#include <algorithm>

#include "cfg/support/status_macros.h"

namespace cfgkit::write {

bool TakesAddress(const Body& body) {
  for (uint32_t index = 0; index < body.constants().size(); ++index) {
    if (body.constants()[index].kind() == ConstantKind::kBlockAddress) return true;
  }
  return false;
}

LabelPositions::LabelPositions(const Body& body) : count_(body.block_count()) {
  const std::span<const BlockId> blocks = body.blocks();
  if (body.label_count() == 0 && blocks.size() == count_ && std::ranges::is_sorted(blocks)) return;
  IdMap<BlockId, uint32_t> positions;
  NumberBlocks(body, positions);
  count_ = std::max(count_, body.label_count());
  positions_.resize(count_);
  for (uint32_t label = 0; label < count_; ++label) {
    const BlockId block = body.AddressedBlock(label);
    positions_[label] = block ? positions[block] : kUnnumbered;
  }
}

uint32_t LabelPositions::operator[](uint32_t label) const {
  if (label >= count_) return kUnnumbered;
  return positions_.empty() ? label : positions_[label];
}

absl::Status NumberAddressedBlocks(
    const Module& module, std::span<const BlockAddressUse> uses, ModuleNumbering& numbering,
    const std::function<absl::StatusOr<LabelPositions>(GlobalId)>& labels_of) {
  GlobalId function;
  LabelPositions labels;
  for (const BlockAddressUse& use : uses) {
    if (!use.function) return absl::InvalidArgumentError("a blockaddress names no function");
    if (use.function != function) {
      function = use.function;
      CFGKIT_ASSIGN_OR_RETURN(
          labels, module.global(function).has_body ? labels_of(function) : LabelPositions());
    }
    if (const uint32_t position = labels[use.label]; position != kUnnumbered) {
      numbering.addressed_blocks[{function, use.label}] = position;
    } else {
      numbering.has_lost_blocks = true;
    }
  }
  return absl::OkStatus();
}

}  // namespace cfgkit::write
