#include "cfg/ir/edit/body_filler.h"

namespace cfgkit {
namespace {

// Whole steps become vector stores, and most bodies need only one or two.
template <typename Key>
void FillCounting(internal::Array<Key>& array, uint32_t count) {
  constexpr uint32_t kStep = 8;
  Key* ids = array.Extend(count + kStep);
  for (uint32_t first = 0; first < count; first += kStep, ids += kStep) {
    for (uint32_t i = 0; i < kStep; ++i) ids[i] = Key(first + i);
  }
  array.Truncate(count);
}

}  // namespace

void BodyFiller::GrowLocations() { body_->extras_->inst_locations.Resize(2 * located_end_ + 64); }

void BodyFiller::Finish() {
  Body& body = *body_;
  if (located_end_ != 0) body.extras_->inst_locations.Truncate(located_end_);
  FillCounting(body.layout_, body.block_count());
  FillCounting(body.edge_lists_, body.edge_count());
  FillCounting(body.order_, body.inst_count());
  if (!has_debug_records_) return;
  // Each instruction moves past the records that follow it. They come in no pattern, so nothing
  // branches on them.
  const uint32_t count = body.inst_count();
  const Body::StoredInst* const insts = body.insts_.begin();
  InstId* const order = body.order_.begin();
  uint32_t waiting = 0;
  for (uint32_t index = 1; index < count; ++index) {
    const uint32_t is_record = insts[index].inst.opcode == Opcode::kDebugRecord ? 1 : 0;
    const uint32_t swap = (index ^ waiting) & -is_record;
    order[index - 1] = InstId(waiting ^ swap);
    waiting = index ^ swap;
  }
  order[count - 1] = InstId(waiting);
}

}  // namespace cfgkit
