#include "cfg/ir/edit/body_filler.h"

namespace cfgkit {
namespace {

template <typename Key>
void FillCounting(internal::Array<Key>& array, uint32_t count) {
  Key* const ids = array.Extend(count);
#pragma GCC unroll 4
  for (uint32_t index = 0; index < count; ++index) ids[index] = Key(index);
}

}  // namespace

void BodyFiller::Finish() {
  Body& body = *body_;
  FillCounting(body.layout_, body.block_count());
  FillCounting(body.edge_lists_, body.edge_count());
  FillCounting(body.order_, body.inst_count());
  if (!has_debug_records_) return;
  // Each instruction moves past the records that follow it.
  InstId waiting(0);
  for (uint32_t index = 1; index < body.inst_count(); ++index) {
    const InstId id(index);
    const bool is_record = body.opcode(id) == Opcode::kDebugRecord;
    body.order_[index - 1] = is_record ? id : waiting;
    waiting = is_record ? waiting : id;
  }
  body.order_[body.inst_count() - 1] = waiting;
}

}  // namespace cfgkit
