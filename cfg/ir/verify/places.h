// How the verifier's messages say where a fault is.

#ifndef CFG_IR_VERIFY_PLACES_H_
#define CFG_IR_VERIFY_PLACES_H_

#include <string>

#include "cfg/ir/body.h"
#include "cfg/ir/module.h"

namespace cfgkit::verify {

// "@name", or "unnamed global 3".
std::string PlaceOf(const Module& module, GlobalId global);

// "block %name", or "block 3" by its position in the function; then "instruction 2 (add)" if there
// is one. Both count from 0. The body need not be sound.
std::string PlaceOf(const Body& body, BlockId block, InstId inst);

}  // namespace cfgkit::verify

#endif  // CFG_IR_VERIFY_PLACES_H_
