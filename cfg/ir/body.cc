#include "cfg/ir/body.h"

#include <algorithm>
#include <cstring>

namespace cfgkit {

template <typename Left, typename Right, typename Visit>
void Body::ZipArrays(Left& left, Right& right, Visit visit) {
  visit(left.insts_, right.insts_);
  visit(left.operands_, right.operands_);
  visit(left.blocks_, right.blocks_);
  visit(left.layout_, right.layout_);
  visit(left.order_, right.order_);
  visit(left.edges_, right.edges_);
  visit(left.edge_lists_, right.edge_lists_);
  visit(left.written_orders_, right.written_orders_);
  ConstantPool::ZipArrays(left.constants_, right.constants_, visit);
  MetadataPool::ZipArrays(left.metadata_, right.metadata_, visit);
  visit(left.locations_, right.locations_);
  visit(left.inst_locations_, right.inst_locations_);
  visit(left.attachments_, right.attachments_);
  visit(left.function_attachments_, right.function_attachments_);
  visit(left.name_bytes_, right.name_bytes_);
  visit(left.inst_names_, right.inst_names_);
  visit(left.block_names_, right.block_names_);
  visit(left.argument_names_, right.argument_names_);
  visit(left.labels_, right.labels_);
  visit(left.first_labels_, right.first_labels_);
  visit(left.copied_from_, right.copied_from_);
}

Body Body::Clone() const {
  Body copy(function_);
  copy.features_as_read_ = features_as_read_;
  ZipArrays(*this, copy, [&](const auto& from, auto&) { copy.slab_bytes_ += from.slab_bytes(); });
  copy.slab_ = std::make_unique_for_overwrite<std::byte[]>(copy.slab_bytes_);
  std::byte* free = copy.slab_.get();
  ZipArrays(*this, copy, [&](const auto& from, auto& to) { to = from.CopyInto(free); });
  return copy;
}

void Body::Reset(GlobalId function) {
  function_ = function;
  features_as_read_ = {};
  ZipArrays(*this, *this, [](auto& array, auto&) { array.Clear(); });
}

size_t Body::HeapBytes() const {
  size_t bytes = slab_bytes_;
  ZipArrays(*this, *this, [&](const auto& array, const auto&) { bytes += array.heap_bytes(); });
  return bytes;
}

std::span<const InstId> Body::phis(BlockId block) const {
  const std::span<const InstId> all = insts(block);
  size_t count = 0;
  while (count < all.size() && opcode(all[count]) == Opcode::kPhi) ++count;
  return all.first(count);
}

void Body::SetLayout(std::span<const BlockId> blocks) {
  internal::Array<BlockId> layout;
  layout.Append(blocks);
  layout_ = std::move(layout);
}

void Body::InsertInst(BlockId block, uint32_t position, InstId inst) {
  AppendInst(block, inst);
  const std::span<InstId> all = at(block).insts.In(order_);
  std::rotate(all.begin() + position, all.end() - 1, all.end());
}

void Body::SetOutEdges(BlockId from, std::span<const EdgeId> edges) {
  for (EdgeId id : edges) edges_[id.index()].from = from;
  at(from).out.Assign(edge_lists_, edges);
}

void Body::AttachEdge(EdgeId id, BlockId to) {
  edges_[id.index()].to = to;
  edges_[id.index()].slot = at(to).in.size();
  at(to).in.Push(edge_lists_, id);
}

void Body::DetachEdge(EdgeId id) {
  const Edge detached = edge(id);
  const uint32_t last = at(detached.to).in.size() - 1;
  const std::span<EdgeId> incoming = at(detached.to).in.In(edge_lists_);
  incoming[detached.slot] = incoming[last];
  edges_[incoming[last].index()].slot = detached.slot;
  at(detached.to).in.Truncate(last);
  for (InstId phi : phis(detached.to)) {
    mutable_operands(phi)[detached.slot] = operand(phi, last);
    StoredInst& stored = insts_[phi.index()];
    stored.set_pooled(stored.pool_start(), last, stored.immediate_count());
  }
  edges_[id.index()].to = {};
}

void Body::ReplaceInEdge(EdgeId old, EdgeId id) {
  const Edge replaced = edge(old);
  at(replaced.to).in.In(edge_lists_)[replaced.slot] = id;
  edges_[old.index()].to = {};
  edges_[id.index()].to = replaced.to;
  edges_[id.index()].slot = replaced.slot;
}

InstId Body::CopyInst(InstId original) {
  StoredInst stored = insts_[original.index()];
  if (InfoOf(stored.inst.opcode).pooled) {
    const uint32_t immediates = immediate_count(original);
    const uint32_t start = operands_.Append(operands_.span().subspan(
        stored.pool_start() - immediates, immediates + stored.operand_count()));
    stored.set_pooled(start + immediates, stored.operand_count(), immediates);
  }
  const InstId copy(insts_.Push(stored));
  SetLocation(copy, location_of(original));
  const uint32_t first = attachments_.Append(attachments(original));
  for (uint32_t i = first; i < attachments_.size(); ++i) attachments_[i].subject = copy;
  return copy;
}

void Body::AppendPhiInput(InstId phi, ValueId input) {
  StoredInst& stored = insts_[phi.index()];
  const uint32_t count = stored.operand_count();
  uint32_t start = stored.pool_start();
  if (stored.immediate_count() == 0 || count == operands_[start - 1].bits()) {
    const uint32_t capacity = 2 * count + 2;
    const uint32_t moved = operands_.Push(ValueId::FromBits(capacity)) + 1;
    operands_.Resize(moved + capacity);
    std::copy_n(&operands_[start], count, &operands_[moved]);
    start = moved;
  }
  operands_[start + count] = input;
  stored.set_pooled(start, count + 1, 1);
}

std::span<const EdgeId> Body::PhiOrder(InstId phi, BlockId block) const {
  const auto* found = std::ranges::lower_bound(written_orders_, phi, {}, &WrittenOrder::phi);
  if (found == written_orders_.end() || found->phi != phi) return in_edges(block);
  const std::span<const EdgeId> written = found->edges.In(edge_lists_);
  const bool still_true =
      written.size() == in_edges(block).size() &&
      std::ranges::all_of(written, [&](EdgeId id) { return edge(id).to == block; });
  return still_true ? written : in_edges(block);
}

std::span<const Attachment<InstId>> Body::attachments(InstId id) const {
  const auto* first = std::ranges::lower_bound(attachments_, id, {}, &Attachment<InstId>::subject);
  const auto* last = first;
  while (last != attachments_.end() && last->subject == id) ++last;
  return {first, last};
}

MetadataId Body::FindAttachment(InstId id, AttachmentKind kind) const {
  for (const Attachment<InstId>& attachment : attachments(id)) {
    if (attachment.kind == kind) return attachment.node;
  }
  return {};
}

void Body::SetAttachment(InstId id, AttachmentKind kind, MetadataId node) {
  uint32_t index = attachments_.size();
  if (index != 0 && attachments_[index - 1].subject >= id) {
    index = static_cast<uint32_t>(attachments(id).data() - attachments_.begin());
  }
  for (; index < attachments_.size() && attachments_[index].subject == id; ++index) {
    if (attachments_[index].kind != kind) continue;
    attachments_[index].node = node;
    if (!node) attachments_.Erase(index);
    return;
  }
  if (node) attachments_.Insert(index, {id, kind, node});
}

BlockId Body::AddressedBlock(uint32_t label) const {
  BlockId block = Lookup(labels_, label).block;
  if (!block) block = BlockId(label);
  return block.index() < block_count() && !insts(block).empty() ? block : BlockId();
}

void Body::BindLabel(uint32_t label, BlockId block) {
  if (label >= labels_.size()) labels_.Resize(label + 1);
  const LabelBinding old = labels_[label];
  if (old.block == block) return;
  if (old.block) {
    Label* link = &first_labels_[old.block.index()];
    while (*link != Label(label)) link = &labels_[link->index()].next;
    *link = old.next;
  }
  labels_[label] = {block, Lookup(first_labels_, block.index())};
  Assign(first_labels_, block.index(), Label(label));
}

void Body::MoveLabels(BlockId from, BlockId to) {
  if (from == to) return;
  // The block's own label may be in use where no reader has looked.
  if (!Lookup(labels_, from.index()).block) BindLabel(from.index(), to);
  while (const Label label = Lookup(first_labels_, from.index())) BindLabel(label.index(), to);
}

// A name is its characters, and then its size. Its id is the offset of the size.
Body::NameId Body::AddName(std::string_view name) {
  if (name.empty()) return {};
  const auto size = static_cast<uint32_t>(name.size());
  const NameId id(name_bytes_.Append(name) + size);
  std::memcpy(name_bytes_.Extend(sizeof(size)), &size, sizeof(size));
  return id;
}

std::string_view Body::NameAt(NameId id) const {
  if (!id) return {};
  uint32_t size = 0;
  std::memcpy(&size, &name_bytes_[id.index()], sizeof(size));
  return {&name_bytes_[id.index() - size], size};
}

}  // namespace cfgkit
