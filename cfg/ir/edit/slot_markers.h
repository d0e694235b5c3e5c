// Lifetime markers, and a few other intrinsics, must name a stack slot in a way that the back end
// can follow. Behind a phi, one would be ignored or taken for another slot's.

#ifndef CFG_IR_EDIT_SLOT_MARKERS_H_
#define CFG_IR_EDIT_SLOT_MARKERS_H_

#include <span>

#include "absl/status/status.h"
#include "cfg/ir/editor.h"
#include "cfg/ir/ids.h"

namespace cfgkit::internal {

// Whatever makes phis of pointers ends with this. It erases the lifetime markers whose pointer
// comes through a phi, those in `stranded`, and all others of the slots that any of them may name.
// Such a slot then lives as long as the function. Fails if another kind of call names its slot
// through a phi. Takes linear time.
absl::Status SettleSlotMarkers(Editor& editor, std::span<const InstId> stranded = {});

}  // namespace cfgkit::internal

#endif  // CFG_IR_EDIT_SLOT_MARKERS_H_
