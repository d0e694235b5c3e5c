// `setjmp` returns a second time along an edge that the back end does not see, so a register that
// it takes to be dead there may have been given to a carrier.

#ifndef PASSES_STRUCTURIZE_SETJMP_VALUES_H_
#define PASSES_STRUCTURIZE_SETJMP_VALUES_H_

#include "cfg/ir/editor.h"

namespace cfgkit::rewriting {

// Gives each value that may be live across a call that returns twice, and that a rewriting might
// put in a phi, a stack slot of its own. One that may be defined again meanwhile is also saved
// before the call and restored after it. The accesses are volatile, so that no later pass undoes
// this. All blocks are reachable. Finishes the editor.
//
//   x = phi ...            x = phi ...; store volatile x, slot
//   call setjmp      =>    call setjmp
//   use x                  use (load volatile slot)
void KeepValuesAcrossSetjmp(Editor& editor);

}  // namespace cfgkit::rewriting

#endif  // PASSES_STRUCTURIZE_SETJMP_VALUES_H_
