// Refuses a module that could be written but not read again, as one built through the API may be.

#ifndef BITCODE_WRITE_LIMITS_H_
#define BITCODE_WRITE_LIMITS_H_

#include <span>

#include "absl/status/status.h"
#include "cfg/ir/module.h"

namespace cfgkit::write {

// `types` are those to be written. The survey checks constants and bodies.
absl::Status CheckTableLimits(const Module& module, std::span<const TypeId> types);

}  // namespace cfgkit::write

#endif  // BITCODE_WRITE_LIMITS_H_
