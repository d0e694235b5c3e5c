#include "bitcode/write/numbering.h"

#include <algorithm>

#include "cfg/ir/body_loader.h"
#include "cfg/support/status_macros.h"

namespace cfgkit::write {
namespace {

// Older records cannot all be told from the model, and nothing that reads them is in use.
constexpr LlvmVersion kOldestWritten = Llvm(3, 7);

class TypeNumberer {
 public:
  TypeNumberer(const TypeTable& types, ModuleNumbering& numbering)
      : types_(types), numbering_(numbering), entered_(types.size()) {
    numbering.types.Assign(types.size(), kUnnumbered);
  }

  // Numbers the parts of `root` and then itself. Only an identified struct may be named before its
  // record, so a cycle is followed until it comes back to one.
  void Add(TypeId root) {
    Enter(root);
    while (!path_.empty()) {
      auto& [id, parts_done] = path_.back();
      const Type& type = types_[id];
      if (const uint32_t part = parts_done++; part <= type.members.size()) {
        Enter(part == 0 ? type.element : type.members[part - 1]);
        continue;
      }
      if (numbering_.types[id] == kUnnumbered) {
        numbering_.types[id] = numbering_.type_order.size();
        numbering_.type_order.push_back(id);
      }
      path_.pop_back();
    }
  }

 private:
  void Enter(TypeId id) {
    if (!id || numbering_.types[id] != kUnnumbered || entered_[id] != 0) return;
    entered_[id] = types_[id].identified;
    path_.emplace_back(id, 0);
  }

  const TypeTable& types_;
  ModuleNumbering& numbering_;
  IdMap<TypeId, uint8_t> entered_;
  std::vector<std::pair<TypeId, uint32_t>> path_;
};

// Types without parts are used most, and get the shortest numbers. Identified structs keep their
// order, and are kept even if nothing uses them.
void NumberTypes(const TypeTable& types, std::span<const TypeId> used, ModuleNumbering& numbering) {
  TypeNumberer numberer(types, numbering);
  for (const TypeId id : used) {
    if (!types[id].element && types[id].kind != TypeKind::kStruct) numberer.Add(id);
  }
  for (const TypeId id : IdRange<TypeId>(numbering.types.size())) {
    if (types[id].identified) numberer.Add(id);
  }
  for (const TypeId id : used) numberer.Add(id);
}

absl::Status NumberAddressedBlocks(const Module& module, std::span<const BlockAddressUse> uses,
                                   ModuleNumbering& numbering) {
  BodyLoader loader(module);
  const Body* body = nullptr;
  IdMap<BlockId, uint32_t> positions;
  for (const BlockAddressUse& use : uses) {
    if (!use.function) return absl::InvalidArgumentError("a blockaddress names no function");
    BlockId block;
    if (module.global(use.function).has_body) {
      if (body == nullptr || body->function() != use.function) {
        CFGKIT_ASSIGN_OR_RETURN(body, loader.Peek(use.function));
        NumberBlocks(*body, positions);
      }
      block = body->AddressedBlock(use.label);
    }
    if (block) {
      numbering.addressed_blocks[{use.function, use.label}] = positions[block];
    } else {
      numbering.has_lost_blocks = true;
    }
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<ModuleNumbering> ModuleNumbering::Of(const Module& module, const Survey& survey) {
  ModuleNumbering numbering;
  numbering.version = std::max(module.dialect().version, kOldestWritten);
  CFGKIT_RETURN_IF_ERROR(NumberAddressedBlocks(module, survey.block_addresses, numbering));
  NumberTypes(module.types(), survey.types, numbering);
  numbering.value_count =
      module.global_count() + module.constants().size() + (numbering.has_lost_blocks ? 1 : 0);
  return numbering;
}

ValueNumbers::ValueNumbers(const Module& module, const ModuleNumbering& numbering) {
  first(ValueKind::kModuleConstant) = module.global_count();
  first(ValueKind::kArgument) = numbering.value_count;
}

uint32_t ValueNumbers::StartBody(const Body& body, uint32_t argument_count) {
  results_.assign(body.inst_count() + 1, kUnnumbered);
  first(ValueKind::kBodyConstant) = first(ValueKind::kArgument) + argument_count;
  return first(ValueKind::kBodyConstant) + body.constants().size();
}

MetadataNumbers::MetadataNumbers(const Module& module, const Survey& survey)
    : module_size_(module.metadata().size()) {
  Add(module.metadata(), survey.metadata);
  module_end_ = end_;
}

void MetadataNumbers::StartBody(const Body& body) {
  numbers_.resize(1 + module_size_);
  end_ = module_end_;
  Add(body.metadata(), {});
}

void MetadataNumbers::Add(const MetadataPool& pool, std::span<const uint8_t> used) {
  order_.clear();
  for (uint32_t index = 0; index < pool.size(); ++index) {
    if (used.empty() || used[index] != 0) order_.push_back(index);
  }
  const auto rank = [&](uint32_t index) {
    const MetadataView entry = pool[index];
    return entry.is_node() ? 2 : entry.kind() == MetadataKind::kValue ? 1 : 0;
  };
  if (!std::ranges::is_sorted(order_, {}, rank)) std::ranges::stable_sort(order_, {}, rank);
  const size_t first = numbers_.size();
  numbers_.resize(first + pool.size());
  for (const uint32_t index : order_) numbers_[first + index] = ++end_;
}

void NumberBlocks(const Body& body, IdMap<BlockId, uint32_t>& positions) {
  positions.Grow(body.block_count());
  uint32_t position = 0;
  for (const BlockId block : body.blocks()) positions[block] = position++;
}

}  // namespace cfgkit::write
