// Turns the notes of assignment tracking into those of older releases.

#ifndef PASSES_CONVERT_DEBUG_INFO_ASSIGNMENTS_H_
#define PASSES_CONVERT_DEBUG_INFO_ASSIGNMENTS_H_

#include <span>

#include "cfg/ir/module.h"
#include "passes/convert/debug_info/notes.h"

namespace cfgkit::convert::debug {

// A variable all of whose stores remain lives in its slot, and is declared there. Any other is in
// its slot after a store that remains, and has the assigned value after one that does not.
// `notes` are all of the body's, in its order. `link` is the kind of `!DIAssignID`, or none.
void LowerAssignments(const Module& module, Body& body, AttachmentKind link, std::span<Note> notes);

}  // namespace cfgkit::convert::debug

#endif  // PASSES_CONVERT_DEBUG_INFO_ASSIGNMENTS_H_
