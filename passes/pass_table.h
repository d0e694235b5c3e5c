// The passes that come with the library.

#ifndef PASSES_PASS_TABLE_H_
#define PASSES_PASS_TABLE_H_

#include <span>

#include "passes/pass_info.h"

namespace cfgkit {

std::span<const PassInfo* const> BuiltInPasses();

}  // namespace cfgkit

#endif  // PASSES_PASS_TABLE_H_
