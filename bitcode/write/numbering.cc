#include "bitcode/write/numbering.h"

#include <algorithm>

namespace cfgkit::write {
namespace {

// Older records cannot all be told from the model, and nothing that reads them is in use.
constexpr LlvmVersion kOldestWritten = Llvm(3, 7);

class TypeNumberer {
 public:
  TypeNumberer(const TypeTable& types, ModuleNumbering& numbering)
      : types_(types), numbering_(numbering), entered_(types.size()) {
    numbering.types.Grow(types.size() + 1, kUnnumbered);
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

// Just past the pool if it has none.
uint32_t FindOne(const ConstantPool& pool) {
  uint32_t index = 0;
  for (; index < pool.size(); ++index) {
    const ConstantView constant = pool[index];
    if (constant.kind() == ConstantKind::kScalar && constant.type() == kInt32Type &&
        constant.scalar() == 1) {
      break;
    }
  }
  return index;
}

}  // namespace

ModuleNumbering::ModuleNumbering(const Module& module, bool addresses_may_be_lost)
    : version(std::max(module.dialect().version, kOldestWritten)) {
  const ConstantPool& pool = module.constants();
  if (addresses_may_be_lost) index_of_one = FindOne(pool);
  value_count = module.global_count() + pool.size() + (index_of_one == pool.size() ? 1 : 0);
}

// Types without parts are used most, and get the shortest numbers. Identified structs keep their
// order, and are kept even if nothing uses them.
void ModuleNumbering::AddTypes(const TypeTable& table, std::span<const TypeId> used) {
  TypeNumberer numberer(table, *this);
  for (const TypeId id : used) {
    if (!table[id].element && table[id].kind != TypeKind::kStruct) numberer.Add(id);
  }
  for (const TypeId id : IdRange<TypeId>(table.size())) {
    if (table[id].identified) numberer.Add(id);
  }
  for (const TypeId id : used) numberer.Add(id);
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

MetadataNumbers::MetadataNumbers(const Module& module, std::span<const uint8_t> used)
    : module_size_(module.metadata().size()) {
  Add(module.metadata(), used);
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
  if (asked_.size() < numbers_.size()) asked_.resize(numbers_.size());
  for (const uint32_t index : order_) numbers_[first + index] = ++end_;
}

void NumberBlocks(const Body& body, IdMap<BlockId, uint32_t>& positions) {
  positions.Grow(body.block_count());
  uint32_t position = 0;
  for (const BlockId block : body.blocks()) positions[block] = position++;
}

}  // namespace cfgkit::write
