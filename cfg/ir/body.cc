#include "cfg/ir/body.h"

#include <algorithm>
#include <array>
#include <cstring>

namespace cfgkit {

namespace {

template <typename Key, uint32_t kCount>
constexpr std::array<Key, kCount> kCounting = [] {
  std::array<Key, kCount> ids;
  for (uint32_t index = 0; index < kCount; ++index) ids[index] = Key(index);
  return ids;
}();

// An equal array that takes no memory, if `ids` count up from 0; else an empty one. PostgreSQL's
// bodies would take 5 MB more without this, beside their 38.
template <uint32_t kMaxCount, typename Key>
internal::Array<Key> BorrowIfCounting(const internal::Array<Key>& ids) {
  const std::span<const Key> table = kCounting<Key, kMaxCount>;
  const bool counts = !ids.empty() && ids.size() <= kMaxCount &&
                      std::memcmp(ids.begin(), table.data(), ids.span().size_bytes()) == 0;
  return internal::Array<Key>::Borrow(table.first(counts ? ids.size() : 0));
}

}  // namespace

constinit const Body::Extras Body::kNoExtras;

Body::Body(GlobalId function) : function_(function) {}
Body::Body(Body&&) noexcept = default;
Body& Body::operator=(Body&&) noexcept = default;
Body::~Body() = default;

Body::Extras& Body::AddExtras() {
  extras_ = std::make_unique<Extras>();
  return *extras_;
}

template <typename Left, typename Right, typename Visit>
void Body::ZipArrays(Left& left, Right& right, Visit visit) {
  visit(left.insts_, right.insts_);
  visit(left.operands_, right.operands_);
  visit(left.blocks_, right.blocks_);
  visit(left.layout_, right.layout_);
  visit(left.order_, right.order_);
  visit(left.edges_, right.edges_);
  visit(left.edge_lists_, right.edge_lists_);
  ConstantPool::ZipArrays(left.constants_, right.constants_, visit);
  visit(left.attachments_, right.attachments_);
  if (right.extras_) ZipExtras(*left.extras_, *right.extras_, visit);
}

template <typename Left, typename Right, typename Visit>
void Body::ZipExtras(Left& left, Right& right, Visit visit) {
  visit(left.written_orders, right.written_orders);
  MetadataPool::ZipArrays(left.metadata, right.metadata, visit);
  visit(left.locations, right.locations);
  visit(left.inst_locations, right.inst_locations);
  visit(left.function_attachments, right.function_attachments);
  visit(left.name_bytes, right.name_bytes);
  visit(left.inst_names, right.inst_names);
  visit(left.block_names, right.block_names);
  visit(left.argument_names, right.argument_names);
  visit(left.labels, right.labels);
  visit(left.first_labels, right.first_labels);
  visit(left.copied_from, right.copied_from);
}

Body Body::Clone(internal::SlabPool* pool) const {
  Body copy(function_);
  bool needs_extras = features_as_read() != FeatureSet();
  ZipExtras(extras(), extras(),
            [&](const auto& from, const auto&) { needs_extras |= !from.empty(); });
  if (needs_extras) copy.AddExtras().features_as_read = features_as_read();
  copy.order_ = BorrowIfCounting<16384>(order_);
  copy.layout_ = BorrowIfCounting<2048>(layout_);

  size_t size = 0;
  ZipArrays(*this, copy,
            [&](const auto& from, auto& to) { size += to.empty() ? from.slab_bytes() : 0; });
  copy.slab_ = pool != nullptr ? pool->Allocate(size) : internal::Slab(size);
  std::byte* free = copy.slab_.data();
  ZipArrays(*this, copy, [&](const auto& from, auto& to) {
    if (to.empty()) to = from.CopyInto(free);
  });
  return copy;
}

void Body::Reset(GlobalId function) {
  function_ = function;
  if (extras_) extras_->features_as_read = {};
  ZipArrays(*this, *this, [](auto& array, auto&) { array.Clear(); });
}

size_t Body::HeapBytes() const {
  size_t bytes = slab_.heap_bytes() + (extras_ ? sizeof(Extras) : 0);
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
  const internal::Array<WrittenOrder>& orders = extras().written_orders;
  const auto* found = std::ranges::lower_bound(orders, phi, {}, &WrittenOrder::phi);
  if (found == orders.end() || found->phi != phi) return in_edges(block);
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
  if (index == 0 || attachments_[index - 1].subject < id) {
    if (node) attachments_.Push({id, kind, node});
    return;
  }
  if (attachments_[index - 1].subject > id) {
    index = static_cast<uint32_t>(attachments(id).data() - attachments_.begin());
  }
  while (index != 0 && attachments_[index - 1].subject == id) --index;
  for (; index < attachments_.size() && attachments_[index].subject == id; ++index) {
    if (attachments_[index].kind != kind) continue;
    attachments_[index].node = node;
    if (!node) attachments_.Erase(index);
    return;
  }
  if (node) attachments_.Insert(index, {id, kind, node});
}

BlockId Body::AddressedBlock(uint32_t label) const {
  BlockId block = Lookup(extras().labels, label).block;
  if (!block) block = BlockId(label);
  return block.index() < block_count() && !insts(block).empty() ? block : BlockId();
}

void Body::BindLabel(uint32_t label, BlockId block) {
  internal::Array<LabelBinding>& labels = mutable_extras().labels;
  internal::Array<Label>& first_labels = extras_->first_labels;
  if (label >= labels.size()) labels.Resize(label + 1);
  const LabelBinding old = labels[label];
  if (old.block == block) return;
  if (old.block) {
    Label* link = &first_labels[old.block.index()];
    while (*link != Label(label)) link = &labels[link->index()].next;
    *link = old.next;
  }
  labels[label] = {block, Lookup(first_labels, block.index())};
  Assign(first_labels, block.index(), Label(label));
}

void Body::MoveLabels(BlockId from, BlockId to) {
  if (from == to) return;
  // The block's own label may be in use where no reader has looked.
  if (!Lookup(extras().labels, from.index()).block) BindLabel(from.index(), to);
  while (const Label label = Lookup(extras().first_labels, from.index()))
    BindLabel(label.index(), to);
}

// A name is its characters, and then its size. Its id is the offset of the size.
Body::NameId Body::AddName(std::string_view name) {
  if (name.empty()) return {};
  const auto size = static_cast<uint32_t>(name.size());
  internal::Array<char>& name_bytes = mutable_extras().name_bytes;
  const NameId id(name_bytes.Append(name) + size);
  std::memcpy(name_bytes.Extend(sizeof(size)), &size, sizeof(size));
  return id;
}

std::string_view Body::NameAt(NameId id) const {
  if (!id) return {};
  const internal::Array<char>& name_bytes = extras().name_bytes;
  uint32_t size = 0;
  std::memcpy(&size, &name_bytes[id.index()], sizeof(size));
  return {&name_bytes[id.index() - size], size};
}

void Body::SetInsts(BlockId block, std::span<const InstId> insts) {
  insts = order_.ReserveMore(0, insts);  // It may be borrowed.
  at(block).insts.Assign(order_, insts);
}

void Body::SetCopiedFrom(BlockId copy, BlockId block) {
  Assign(mutable_extras().copied_from, copy.index(), block);
}

void Body::SetName(InstId id, std::string_view name) {
  Assign(mutable_extras().inst_names, id.index(), AddName(name));
}

void Body::SetName(BlockId id, std::string_view name) {
  Assign(mutable_extras().block_names, id.index(), AddName(name));
}

void Body::SetArgumentName(uint32_t position, std::string_view name) {
  Assign(mutable_extras().argument_names, position, AddName(name));
}

std::span<const Attachment<GlobalId>> Body::function_attachments() const {
  return extras().function_attachments.span();
}

void Body::AddFunctionAttachment(AttachmentKind kind, MetadataId node) {
  mutable_extras().function_attachments.Push({function_, kind, node});
}

}  // namespace cfgkit
