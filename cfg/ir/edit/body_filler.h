// Fills an empty body from first instruction to last, with the least work for each.

#ifndef CFG_IR_EDIT_BODY_FILLER_H_
#define CFG_IR_EDIT_BODY_FILLER_H_

#include <cstddef>
#include <cstdint>
#include <span>

#include "cfg/ir/body.h"
#include "cfg/ir/ids.h"
#include "cfg/ir/inst.h"
#include "cfg/support/storage.h"

namespace cfgkit {

// The body's blocks have no instructions or edges until `Finish`, which an EdgeLinker then follows.
class BodyFiller {
 public:
  void Start(Body& body) { *this = BodyFiller(body); }
  BodyFiller() = default;

  void DeclareBlocks(uint32_t count) { body_->blocks_.Resize(count); }
  // Where the next instruction goes; past the last block once all have their terminators.
  BlockId block() const { return BlockId(block_); }
  bool has_debug_records() const { return has_debug_records_; }

  // These are parts of the next instruction. Immediates come before operands.
  [[gnu::always_inline]] void AddEdge(BlockId to) { body_->edges_.Push({block(), to, 0}); }
  void AddImmediate(uint32_t immediate) { AddOperand(ValueId::FromBits(immediate)); }
  void AddOperand(ValueId operand) { body_->operands_.Push(operand); }
  // For the caller to fill. If it needs fewer, it says where they end.
  [[gnu::always_inline]] ValueId* AddOperands(size_t count) {
    return body_->operands_.Extend(count);
  }
  void EndOperands(const ValueId* end) {
    body_->operands_.Truncate(end - body_->operands_.begin());
  }
  // All that it has so far, immediates first.
  std::span<const ValueId> pending() const { return body_->operands_.span().subspan(pool_start_); }

  [[gnu::always_inline]] InstId AddInline(Inst inst, ValueId first, ValueId second) {
    return InstId(body_->insts_.Push({inst, {first, second}}));
  }
  // The counts must be within the limits of Body.
  [[gnu::always_inline]] InstId AddPooled(Inst inst, uint32_t immediate_count) {
    const uint32_t start = pool_start_ + immediate_count;
    pool_start_ = body_->operands_.size();
    Body::StoredInst stored = {inst, {}};
    stored.set_pooled(start, pool_start_ - start, immediate_count);
    return InstId(body_->insts_.Push(stored));
  }
  // After each terminator.
  [[gnu::always_inline]] void EndBlock() {
    const uint32_t inst_count = body_->inst_count();
    const uint32_t edge_count = body_->edge_count();
    body_->blocks_[block_++] = {.insts = {first_inst_, inst_count - first_inst_},
                                .out = {first_edge_, edge_count - first_edge_},
                                .in = {}};
    first_inst_ = inst_count;
    first_edge_ = edge_count;
  }
  // The record will stand before the latest instruction that is no record. There must be one.
  [[gnu::always_inline]] InstId AddDebugRecord(Inst inst) {
    has_debug_records_ = true;
    if (first_inst_ == body_->inst_count()) {
      internal::PooledList& ended = body_->blocks_[block_ - 1].insts;
      ended.Truncate(ended.size() + 1);
      ++first_inst_;
    }
    return AddPooled(inst, 0);
  }

  // As `Body::SetLocation`, in order of instruction, but the table grows in large steps.
  [[gnu::always_inline]] void SetLocation(InstId inst, LocationId location) {
    internal::Array<LocationId>& table = body_->mutable_extras().inst_locations;
    located_end_ = inst.index() + 1;
    if (located_end_ > table.size()) [[unlikely]] {
      GrowLocations();
    }
    table[inst.index()] = location;
  }

  // Every block must have its terminator.
  void Finish();

 private:
  explicit BodyFiller(Body& body) : body_(&body) {}

  void GrowLocations();

  Body* body_ = nullptr;
  uint32_t block_ = 0;
  uint32_t first_inst_ = 0;  // Of the current block.
  uint32_t first_edge_ = 0;
  uint32_t pool_start_ = 0;  // Of the next instruction.
  uint32_t located_end_ = 0;
  bool has_debug_records_ = false;
};

}  // namespace cfgkit

#endif  // CFG_IR_EDIT_BODY_FILLER_H_
