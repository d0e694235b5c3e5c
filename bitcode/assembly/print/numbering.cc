#include "bitcode/assembly/print/numbering.h"

#include <algorithm>
#include <optional>
#include <tuple>

#include "absl/hash/hash.h"
#include "cfg/ir/inst_views.h"
#include "cfg/ir/schema/metadata.h"

namespace cfgkit::assembly {
namespace {

constexpr uint32_t kNone = SharedNumbers::kNone;
// Marks what takes no number, so that it is stacked only once. That saves 1% of the instructions in
// printing GoogleTest with debug info.
constexpr uint32_t kSpeltOut = kNone - 1;

// None unless the node is one that an instruction's location could equal.
std::optional<Location> AsLocation(MetadataView node) {
  if (node.kind() != MetadataKind::kLocation || node.distinct() || FindLayout(node) == nullptr) {
    return std::nullopt;
  }
  const auto field = [&](uint32_t position) {
    return position < node.size() ? node.field(position) : 0;
  };
  Location location = {.scope = node.reference(3), .inlined_at = node.reference(4)};
  location.line = field(1);
  location.column = field(2);
  location.implicit_code = field(5) != 0;
  location.atom_group = field(6);
  location.atom_rank = field(7);
  const bool fits = location.line == field(1) && location.column == field(2) &&
                    location.atom_group == field(6) && location.atom_rank == field(7);
  return fits ? std::optional(location) : std::nullopt;
}

}  // namespace

void AttachmentCursor::Seek(InstId inst) {
  next_ = std::ranges::lower_bound(all_, inst, {}, &Attachment<InstId>::subject) - all_.begin();
}

size_t Numbering::LocationHash::operator()(const Location& location) const {
  return absl::Hash<std::tuple<uint64_t, uint64_t, uint32_t>>()(
      {uint64_t{location.scope.bits()} << 32 | location.inlined_at.bits(),
       uint64_t{location.line} << 32 | location.column, location.atom_group});
}

void Numbering::Start(const Body* body) {
  body_ = body;
  used_nodes_.clear();
  used_sets_.clear();
  new_nodes_.clear();
  locations_.clear();
  equal_locations_.clear();
  body_nodes_.assign(body != nullptr ? body->metadata().size() : 0, kNone);
}

void Numbering::CollectModule() {
  Start(nullptr);
  const Module& module = context_.module();
  for (const GlobalId global : module.globals()) {
    if (!module.global(global).is_function()) CollectGlobal(global);
  }
  for (const GlobalId global : module.globals()) {
    if (module.global(global).is_function()) CollectGroup(module.global(global).attributes);
  }
  for (const NamedMetadata& named : module.named_metadata()) {
    used_nodes_.insert(used_nodes_.end(), named.operands.begin(), named.operands.end());
  }
}

void Numbering::CollectFunction(GlobalId function, const Body* body) {
  Start(body);
  CollectGlobal(function);
  if (body == nullptr) return;
  AttachmentCursor attachments(*body);
  for (const BlockId block : body->blocks()) {
    for (const InstId inst : body->insts(block)) CollectInst(inst, attachments);
  }
}

void Numbering::CollectGlobal(GlobalId global) {
  CollectGroup(context_.module().global(global).attributes);
  for (const auto& attachment : context_.Attachments(global, body_)) {
    used_nodes_.emplace_back(attachment.node);
  }
}

void Numbering::CollectInst(InstId inst, AttachmentCursor& attachments) {
  const Opcode opcode = body_->opcode(inst);
  if (IsCall(opcode)) CollectGroup(CallView(*body_, inst).attributes());
  if (IsCall(opcode) || opcode == Opcode::kDebugRecord) {
    for (const ValueId operand : body_->operands(inst)) {
      if (operand.is_metadata()) used_nodes_.emplace_back(operand.metadata());
    }
  }
  if (opcode == Opcode::kDebugRecord) return;
  if (const LocationId location = body_->location_of(inst)) used_nodes_.emplace_back(location);
  for (const auto& attachment : attachments.Of(inst)) used_nodes_.emplace_back(attachment.node);
}

void Numbering::CollectGroup(AttributeListId list) {
  const AttributeTable& table = context_.module().attributes();
  const AttributeSetId set = table.SetOf(list, AttributeSlot::kFunction);
  if (!table.set(set).empty()) used_sets_.push_back(set);
}

uint32_t Numbering::Group(AttributeListId list) const {
  const AttributeSetId set = context_.module().attributes().SetOf(list, AttributeSlot::kFunction);
  return set ? shared_.groups[set.index()] : kNone;
}

void Numbering::Assign() {
  for (const AttributeSetId set : used_sets_) AssignGroup(set);
  first_new_number_ = shared_.node_count;
  for (const auto& used : used_nodes_) {
    if (const LocationId* location = std::get_if<LocationId>(&used)) {
      const uint32_t index = location->index();
      if (index >= locations_.size()) locations_.resize(index + 1, kNone);
      if (locations_[index] == kNone)
        locations_[index] = AssignLocation(body_->location(*location));
    } else {
      stack_.push_back(*std::get_if<MetadataId>(&used));
    }
    AssignStacked();
  }
}

void Numbering::AssignGroup(AttributeSetId set) {
  uint32_t& number = shared_.groups[set.index()];
  if (number != kNone) return;
  auto& by_text = shared_.groups_by_text;
  number = by_text.try_emplace(attributes_.GroupText(set), by_text.size()).first->second;
}

// Numbers all that the stack leads to, in preorder.
void Numbering::AssignStacked() {
  while (!stack_.empty()) {
    const MetadataId id = stack_.back();
    stack_.pop_back();
    if (!id) continue;
    uint32_t& number = (id.owner() == Owner::kBody ? body_nodes_ : shared_.nodes)[id.index()];
    if (number != kNone) continue;
    const MetadataView node = context_.metadata(id, body_);
    if (!node.is_node() || node.kind() == MetadataKind::kExpression) {
      number = kSpeltOut;
      continue;
    }
    if (const std::optional<Location> location = AsLocation(node)) {
      number = AssignLocation(*location);
      continue;
    }
    number = AddNode(id);
    const size_t first = stack_.size();
    ForEachReference(node, [&](uint32_t, MetadataId target) {
      if (target && (*this)[target] == kNone) stack_.push_back(target);
    });
    std::reverse(stack_.begin() + first, stack_.end());
  }
}

uint32_t Numbering::AssignLocation(const Location& location) {
  const auto [entry, is_new] = equal_locations_.try_emplace(location);
  if (is_new) {
    entry->second = AddNode(location);
    stack_.push_back(location.inlined_at);
    stack_.push_back(location.scope);
  }
  return entry->second;
}

uint32_t Numbering::AddNode(const Node& node) {
  new_nodes_.push_back(node);
  return shared_.node_count++;
}

}  // namespace cfgkit::assembly
