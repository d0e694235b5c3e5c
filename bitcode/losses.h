// What a module's output would lack, and whether that is allowed.

#ifndef BITCODE_LOSSES_H_
#define BITCODE_LOSSES_H_

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "cfg/ir/module.h"

namespace cfgkit {

// What the input held that the model does not: outside functions, and in those decoded so far.
std::vector<std::string> OmissionsOf(const Module& module);

// If there are any, this is a kDataLoss error; or if they are `allowed`, a warning for each.
absl::Status CheckLosses(std::span<const std::string> losses, bool allowed,
                         const std::function<void(std::string_view)>& warn);

}  // namespace cfgkit

#endif  // BITCODE_LOSSES_H_
