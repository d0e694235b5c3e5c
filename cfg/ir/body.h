// The body of a function: a few flat arrays, and no use lists.

#ifndef CFG_IR_BODY_H_
#define CFG_IR_BODY_H_

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>

#include "cfg/ir/constants.h"
#include "cfg/ir/dialect.h"
#include "cfg/ir/ids.h"
#include "cfg/ir/inst.h"
#include "cfg/ir/metadata.h"
#include "cfg/support/check.h"
#include "cfg/support/slab.h"
#include "cfg/support/storage.h"

namespace cfgkit {

inline constexpr BlockId kEntryBlock(0);

// Two switch cases with one target are two edges.
struct Edge {
  BlockId from;
  BlockId to;     // None while the edge is detached, or once it is removed.
  uint32_t slot;  // Its position among the incoming edges of `to`, and so in each phi there.
};

// The blocks at one end of some edges, one for each edge.
class EdgeEnds {
 public:
  class Iterator {
   public:
    using value_type = BlockId;
    using difference_type = ptrdiff_t;

    Iterator() = default;
    Iterator(const Edge* edges, BlockId Edge::*end, const EdgeId* at)
        : edges_(edges), end_(end), at_(at) {}

    BlockId operator*() const { return edges_[at_->index()].*end_; }
    Iterator& operator++() {
      ++at_;
      return *this;
    }
    Iterator operator++(int) { return {edges_, end_, at_++}; }
    bool operator==(const Iterator& other) const { return at_ == other.at_; }

   private:
    const Edge* edges_ = nullptr;
    BlockId Edge::*end_ = nullptr;
    const EdgeId* at_ = nullptr;
  };

  EdgeEnds(const Edge* edges, BlockId Edge::*end, std::span<const EdgeId> ids)
      : edges_(edges), end_(end), ids_(ids) {}

  Iterator begin() const { return {edges_, end_, ids_.data()}; }
  Iterator end() const { return {edges_, end_, ids_.data() + ids_.size()}; }
  size_t size() const { return ids_.size(); }
  bool empty() const { return ids_.empty(); }

 private:
  const Edge* edges_;
  BlockId Edge::*end_;
  std::span<const EdgeId> ids_;
};

// Every span and reference that a body returns lasts until the next change to the body. The
// functions that change it each touch one array and keep no invariant; passes use an Editor, which
// keeps edges, phis and uses in step.
class Body {
 public:
  static constexpr uint32_t kMaxOperands = (1U << 22) - 1;
  static constexpr uint32_t kMaxImmediates = (1U << 10) - 1;

  explicit Body(GlobalId function = {});
  Body(Body&&) noexcept;
  Body& operator=(Body&&) noexcept;
  ~Body();

  // A copy with the same ids, whose arrays share one allocation of the exact size.
  Body Clone(internal::SlabPool* pool = nullptr) const;
  // Empties the body for another function, and keeps its memory.
  void Reset(GlobalId function);
  size_t HeapBytes() const;

  GlobalId function() const { return function_; }

  // Bounds for side tables. They count what was removed, too.
  uint32_t inst_count() const { return insts_.size(); }
  uint32_t block_count() const { return blocks_.size(); }
  uint32_t edge_count() const { return edges_.size(); }

  // ---- Blocks ----

  // The blocks in the order in which they are printed and written. kEntryBlock is the first.
  std::span<const BlockId> blocks() const { return layout_.span(); }
  // Phis first and the terminator last. A debug record stands before the instruction that has it.
  std::span<const InstId> insts(BlockId block) const { return at(block).insts.In(order_); }
  std::span<const InstId> phis(BlockId block) const;
  InstId terminator(BlockId block) const {
    CFGKIT_CHECK(!insts(block).empty(), "the block is empty");
    return insts(block).back();
  }

  // Adds an empty block at the end of the layout.
  BlockId AddBlock() {
    const BlockId block(blocks_.Push({}));
    layout_.Push(block);
    return block;
  }
  // Blocks that are left out are removed; they must have no instructions or edges.
  void SetLayout(std::span<const BlockId> blocks);
  void AppendInst(BlockId block, InstId inst) { at(block).insts.Push(order_, inst); }
  void InsertInst(BlockId block, uint32_t position, InstId inst);
  void SetInsts(BlockId block, std::span<const InstId> insts);

  // The block that a pass copied or split to make this one, which may be a copy too; else none.
  BlockId copied_from(BlockId block) const { return Lookup(extras().copied_from, block.index()); }
  void SetCopiedFrom(BlockId copy, BlockId block);

  // ---- Edges ----

  const Edge& edge(EdgeId id) const { return edges_[id.index()]; }
  // In the order that `Opcode` gives for the block's terminator.
  std::span<const EdgeId> out_edges(BlockId block) const { return at(block).out.In(edge_lists_); }
  std::span<const EdgeId> in_edges(BlockId block) const { return at(block).in.In(edge_lists_); }
  // These run parallel to the edges, so a block may come twice.
  EdgeEnds successors(BlockId block) const { return {edges_.begin(), &Edge::to, out_edges(block)}; }
  EdgeEnds predecessors(BlockId block) const {
    return {edges_.begin(), &Edge::from, in_edges(block)};
  }
  BlockId successor(BlockId block, uint32_t position) const {
    CFGKIT_CHECK(position < out_edges(block).size(), "the block has no such successor");
    return edge(out_edges(block)[position]).to;
  }

  // Adds a last outgoing edge that `to` does not know of yet: AttachEdge or an EdgeLinker follows.
  EdgeId AddOutEdge(BlockId from, BlockId to = {}) {
    const EdgeId id(edges_.Push({from, to, 0}));
    at(from).out.Push(edge_lists_, id);
    return id;
  }
  // Makes these the outgoing edges of `from`, wherever they started before.
  void SetOutEdges(BlockId from, std::span<const EdgeId> edges);
  // Makes a detached edge the last incoming edge of `to`. Each phi there then needs AppendPhiInput.
  void AttachEdge(EdgeId id, BlockId to);
  // Takes the edge, and its phi inputs, from its target. The last incoming edge takes its slot.
  void DetachEdge(EdgeId id);
  // Gives a detached edge the target and slot of `old`, and so its phi inputs. `old` is detached.
  void ReplaceInEdge(EdgeId old, EdgeId id);

  // ---- Instructions ----

  const Inst& inst(InstId id) const { return insts_[id.index()].inst; }
  // A change of opcode needs ReplaceInst.
  Inst& mutable_inst(InstId id) { return insts_[id.index()].inst; }
  Opcode opcode(InstId id) const { return inst(id).opcode; }

  // Every value that the instruction uses, in the order that `Opcode` gives.
  std::span<const ValueId> operands(InstId id) const {
    const StoredInst& stored = insts_[id.index()];
    if (InfoOf(stored.inst.opcode).pooled) {
      return {operands_.begin() + stored.pool_start(), stored.operand_count()};
    }
    return {stored.slots, static_cast<size_t>(static_cast<bool>(stored.slots[0])) +
                              static_cast<size_t>(static_cast<bool>(stored.slots[1]))};
  }
  std::span<ValueId> mutable_operands(InstId id) {
    const std::span<const ValueId> all = operands(id);
    return {const_cast<ValueId*>(all.data()), all.size()};
  }
  ValueId operand(InstId id, uint32_t position) const {
    CFGKIT_CHECK(position < operands(id).size(), "the instruction has no such operand");
    return operands(id)[position];
  }

  // The numbers that an instruction holds besides its operands. The views in inst_views.h name
  // them.
  uint32_t immediate_count(InstId id) const {
    const bool has_some = InfoOf(opcode(id)).pooled && opcode(id) != Opcode::kPhi;
    return has_some ? insts_[id.index()].immediate_count() : 0;
  }
  uint32_t immediate(InstId id, uint32_t position) const {
    CFGKIT_CHECK(position < immediate_count(id), "the instruction has no such immediate");
    const StoredInst& stored = insts_[id.index()];
    return operands_[stored.pool_start() - stored.immediate_count() + position].bits();
  }

  // These make an instruction that is in no block yet. `operands` may be another instruction's.
  InstId AddInst(Inst inst, std::span<const ValueId> operands,
                 std::span<const uint32_t> immediates = {}) {
    return InstId(insts_.Push(Store(inst, operands, immediates)));
  }
  // Only for opcodes that are not pooled.
  InstId AddInlineInst(Inst inst, ValueId first = {}, ValueId second = {}) {
    CFGKIT_CHECK(!InfoOf(inst.opcode).pooled, "the opcode needs AddInst");
    return InstId(insts_.Push({inst, {first, second}}));
  }
  // With the same operands, location and attachments, and no name.
  InstId CopyInst(InstId original);

  // Keeps the id, place, name, location and attachments.
  void ReplaceInst(InstId id, Inst inst, std::span<const ValueId> operands = {},
                   std::span<const uint32_t> immediates = {}) {
    const StoredInst stored = Store(inst, operands, immediates);
    insts_[id.index()] = stored;
  }

  // ---- Phis ----

  ValueId phi_input(InstId phi, EdgeId incoming) const {
    CFGKIT_CHECK(opcode(phi) == Opcode::kPhi, "the instruction is not a phi");
    return operand(phi, edge(incoming).slot);
  }
  // Takes amortised constant time.
  void AppendPhiInput(InstId phi, ValueId input);
  // The incoming edges of `block` in the order in which the file listed them for this phi, or in
  // their own order once they have changed.
  std::span<const EdgeId> PhiOrder(InstId phi, BlockId block) const;

  // ---- Constants and metadata that only this function uses ----

  const ConstantPool& constants() const { return constants_; }
  ConstantPool& constants() { return constants_; }
  const MetadataPool& metadata() const { return extras().metadata; }
  MetadataPool& metadata() { return mutable_extras().metadata; }

  // ---- Locations and attachments ----

  bool has_locations() const { return !extras().locations.empty(); }
  const Location& location(LocationId id) const { return extras().locations[id.index()]; }
  LocationId location_of(InstId id) const { return Lookup(extras().inst_locations, id.index()); }
  LocationId AddLocation(const Location& location) {
    return LocationId(mutable_extras().locations.Push(location));
  }
  void SetLocation(InstId id, LocationId location) {
    if (location || extras_) Assign(mutable_extras().inst_locations, id.index(), location);
  }

  // Sorted by instruction. They include those of removed instructions, and never a location.
  std::span<const Attachment<InstId>> attachments() const { return attachments_.span(); }
  std::span<const Attachment<InstId>> attachments(InstId id) const;
  MetadataId FindAttachment(InstId id, AttachmentKind kind) const;
  // Removes the attachment if `node` is none. Fastest in order of instruction.
  void SetAttachment(InstId id, AttachmentKind kind, MetadataId node);

  // Calls `change` on the kind and the node of every attachment, the function's own too. It returns
  // the node to keep, or none.
  template <typename Change>
  void ChangeAttachments(Change change) {
    ChangeEach(attachments_, change);
    if (extras_) ChangeEach(extras_->function_attachments, change);
  }

  // Those of the function itself, where a kind may repeat.
  std::span<const Attachment<GlobalId>> function_attachments() const;
  void AddFunctionAttachment(AttachmentKind kind, MetadataId node);

  // ---- Names ----

  bool has_names() const { return !extras().name_bytes.empty(); }
  // Empty if there is none. Names may clash; printing and writing tell them apart.
  std::string_view name(InstId id) const { return NameAt(Lookup(extras().inst_names, id.index())); }
  std::string_view name(BlockId id) const {
    return NameAt(Lookup(extras().block_names, id.index()));
  }
  std::string_view argument_name(uint32_t position) const {
    return NameAt(Lookup(extras().argument_names, position));
  }
  void SetName(InstId id, std::string_view name);
  void SetName(BlockId id, std::string_view name);
  void SetArgumentName(uint32_t position, std::string_view name);

  // ---- Block addresses ----

  // A `blockaddress` may be anywhere in the module, so it holds a label that only this body
  // interprets. A label stands for the block with that index until it is bound to another.
  // The result is none if that block is removed or does not exist.
  BlockId AddressedBlock(uint32_t label) const;
  // One more than the highest label that has been bound; zero for none.
  uint32_t label_count() const { return extras().labels.size(); }
  // Labels that are known to be in use are bound, if only to their own block.
  void BindLabel(uint32_t label, BlockId block);
  // Binds every label of `from` to `to`.
  void MoveLabels(BlockId from, BlockId to);
  bool has_address_taken(BlockId block) const {
    return static_cast<bool>(Lookup(extras().first_labels, block.index()));
  }

  // What the file's version of this body used. The module's dialect is settled before any body is
  // decoded, so it may lack some of these.
  FeatureSet features_as_read() const { return extras().features_as_read; }
  void NoteFeatureRead(Feature feature) { mutable_extras().features_as_read.Add(feature); }

 private:
  friend class BodyFiller;
  friend class EdgeLinker;
  friend class Module;

  // `slots` holds up to two operands, or says where a pooled instruction's lie in `operands_`. Its
  // immediates lie just before them. A phi that has grown has one: its capacity.
  struct StoredInst {
    static constexpr int kImmediateShift = 22;

    uint32_t pool_start() const { return slots[0].bits(); }
    uint32_t operand_count() const { return slots[1].bits() & kMaxOperands; }
    uint32_t immediate_count() const { return slots[1].bits() >> kImmediateShift; }
    void set_pooled(uint32_t start, size_t operand_count, size_t immediate_count) {
      slots[0] = ValueId::FromBits(start);
      slots[1] = ValueId::FromBits(operand_count | immediate_count << kImmediateShift);
    }

    Inst inst;
    ValueId slots[2];
  };
  static_assert(sizeof(StoredInst) == 16);

  struct Block {
    internal::PooledList insts;
    internal::PooledList out;
    internal::PooledList in;
  };
  static_assert(sizeof(Block) == 24);

  // A phi whose inputs the file listed in another order than its block's incoming edges.
  struct WrittenOrder {
    InstId phi;
    internal::PooledList edges;
  };

  using Label = Id<struct LabelTag>;
  struct LabelBinding {
    BlockId block;
    Label next;  // Of the same block.
  };

  using NameId = Id<struct NameTag>;  // An offset in `name_bytes`.

  // What most bodies of a module without debug info or names do without.
  struct Extras {
    FeatureSet features_as_read;
    internal::Array<WrittenOrder> written_orders;  // Sorted by phi.
    MetadataPool metadata{Owner::kBody};
    internal::Array<Location> locations;
    internal::Array<LocationId> inst_locations;
    internal::Array<Attachment<GlobalId>> function_attachments;
    internal::Array<char> name_bytes;
    internal::Array<NameId> inst_names;
    internal::Array<NameId> block_names;
    internal::Array<NameId> argument_names;
    internal::Array<LabelBinding> labels;
    internal::Array<Label> first_labels;
    internal::Array<BlockId> copied_from;
  };
  static const Extras kNoExtras;

  const Extras& extras() const { return extras_ ? *extras_ : kNoExtras; }
  Extras& mutable_extras() { return extras_ ? *extras_ : AddExtras(); }
  Extras& AddExtras();

  // These call `visit` with each pair of corresponding arrays. ZipArrays includes the extras if
  // `right` has them; `left` must then have them too.
  template <typename Left, typename Right, typename Visit>
  static void ZipArrays(Left& left, Right& right, Visit visit);
  template <typename Left, typename Right, typename Visit>
  static void ZipExtras(Left& left, Right& right, Visit visit);

  // The side tables in `Extras` are only as long as their last entry needs.
  template <typename T>
  static T Lookup(const internal::Array<T>& table, uint32_t index) {
    return index < table.size() ? table[index] : T();
  }
  template <typename T>
  static void Assign(internal::Array<T>& table, uint32_t index, T value) {
    if (index >= table.size()) {
      if (!value) return;
      table.Resize(index + 1);
    }
    table[index] = value;
  }

  template <typename Subject, typename Change>
  static void ChangeEach(internal::Array<Attachment<Subject>>& attachments, Change& change) {
    uint32_t kept = 0;
    for (Attachment<Subject> each : attachments) {
      each.node = change(each.kind, each.node);
      if (each.node) attachments[kept++] = each;
    }
    attachments.Truncate(kept);
  }

  StoredInst Store(Inst inst, std::span<const ValueId> operands,
                   std::span<const uint32_t> immediates) {
    StoredInst stored = {inst, {}};
    if (!InfoOf(inst.opcode).pooled) {
      CFGKIT_CHECK(operands.size() <= 2 && immediates.empty(), "the opcode takes fewer operands");
      if (!operands.empty()) stored.slots[0] = operands[0];
      if (operands.size() > 1) stored.slots[1] = operands[1];
      return stored;
    }
    const size_t count = immediates.size() + operands.size();
    operands = operands_.ReserveMore(count, operands);
    stored.set_pooled(operands_.size() + immediates.size(), operands.size(), immediates.size());
    ValueId* out = operands_.Extend(count);
    for (uint32_t immediate : immediates) *out++ = ValueId::FromBits(immediate);
    for (ValueId operand : operands) *out++ = operand;
    return stored;
  }

  const Block& at(BlockId block) const { return blocks_[block.index()]; }
  Block& at(BlockId block) { return blocks_[block.index()]; }
  NameId AddName(std::string_view name);
  std::string_view NameAt(NameId id) const;

  internal::Slab slab_;
  std::unique_ptr<Extras> extras_;
  GlobalId function_;

  internal::Array<StoredInst> insts_;
  internal::Array<ValueId> operands_;
  internal::Array<Block> blocks_;
  // While these two count up from 0, as they do when read, a clone borrows them from one table.
  internal::Array<BlockId> layout_;
  internal::Array<InstId> order_;
  internal::Array<Edge> edges_;
  internal::Array<EdgeId> edge_lists_;
  ConstantPool constants_{Owner::kBody};
  internal::Array<Attachment<InstId>> attachments_;
};
static_assert(sizeof(Body) <= 160, "this is much of what a small function takes");

}  // namespace cfgkit

#endif  // CFG_IR_BODY_H_
