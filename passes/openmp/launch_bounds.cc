#include "passes/openmp/launch_bounds.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "absl/strings/string_view.h"
#include "cfg/analysis/gpu/entry_points.h"
#include "cfg/ir/attributes.h"
#include "cfg/ir/ids.h"
#include "cfg/ir/ir_view.h"
#include "cfg/support/status_macros.h"

namespace cfgkit::openmp {
namespace {

// What a list of numbers says. Sizes are those of x, y and z, of which the last may be left out.
enum class Bound : uint8_t { kThreadRange, kMostThreads, kExactThreads, kMostTeams };

struct BoundSource {
  std::string_view name;
  Bound bound;
};

constexpr BoundSource kBoundAttributes[] = {
    {"amdgpu-flat-work-group-size", Bound::kThreadRange},
    {"amdgpu-max-num-workgroups", Bound::kMostTeams},
    {"nvvm.maxntid", Bound::kMostThreads},
    {"nvvm.reqntid", Bound::kExactThreads},
    {"omp_target_num_teams", Bound::kMostTeams},
    {"omp_target_thread_limit", Bound::kMostThreads},
};
// Before LLVM 21. The key of each size has `x`, `y` or `z` after this.
constexpr BoundSource kBoundAnnotations[] = {{"maxntid", Bound::kMostThreads},
                                             {"reqntid", Bound::kExactThreads}};

// A zero among `numbers` stands for what is not a number.
absl::Status Narrow(const BoundSource& source, std::span<const uint64_t> numbers,
                    LaunchBounds& bounds) {
  if (numbers.empty()) return absl::OkStatus();
  const auto fail = [&](const char* reason) {
    return absl::FailedPreconditionError("its " + std::string(source.name) + reason);
  };
  if (std::ranges::count(numbers, 0) > 0 ||
      (source.bound == Bound::kThreadRange && numbers.size() != 2)) {
    return fail(" is malformed");
  }
  uint64_t product = 1;
  for (uint64_t number : numbers) {
    product = std::min(product * std::min(number, LaunchBounds::kNoLimit), LaunchBounds::kNoLimit);
  }
  switch (source.bound) {
    case Bound::kThreadRange:
      bounds.least_threads = std::max(bounds.least_threads, numbers[0]);
      bounds.most_threads = std::min(bounds.most_threads, numbers[1]);
      break;
    case Bound::kExactThreads:
      if (product != numbers[0]) return fail(" needs a launch in more than one dimension");
      bounds.least_threads = std::max(bounds.least_threads, product);
      [[fallthrough]];
    case Bound::kMostThreads:
      bounds.most_threads = std::min(bounds.most_threads, product);
      break;
    case Bound::kMostTeams:
      bounds.most_teams = std::min(bounds.most_teams, numbers[0]);
      break;
  }
  if (bounds.least_threads > bounds.most_threads) return fail(" leaves no number of threads");
  return absl::OkStatus();
}

std::vector<uint64_t> NumbersOfAttribute(const IrView& ir, std::string_view key) {
  std::vector<uint64_t> numbers;
  const Attribute* attribute =
      ir.module().attributes().Find(ir.function().attributes, AttributeSlot::kFunction, key);
  if (attribute == nullptr) return numbers;
  const absl::string_view list(attribute->value.data(), attribute->value.size());
  for (absl::string_view text : absl::StrSplit(list, ',')) {
    uint64_t number = 0;
    numbers.push_back(absl::SimpleAtoi(text, &number) ? number : 0);
  }
  return numbers;
}

std::vector<uint64_t> NumbersOfAnnotations(const IrView& ir, std::string_view prefix) {
  std::vector<uint64_t> sizes;
  for (const internal::NvvmAnnotation& annotation : internal::NvvmAnnotationsOf(ir)) {
    const std::string_view key = annotation.key;
    if (key.size() != prefix.size() + 1 || !key.starts_with(prefix)) continue;
    const size_t dimension = std::string_view("xyz").find(key.back());
    if (dimension == std::string_view::npos) continue;
    sizes.resize(std::max(sizes.size(), dimension + 1), 1);
    sizes[dimension] = annotation.value;
  }
  return sizes;
}

}  // namespace

absl::StatusOr<LaunchBounds> ReadLaunchBounds(const IrView& ir) {
  LaunchBounds bounds;
  for (const BoundSource& source : kBoundAttributes) {
    CFGKIT_RETURN_IF_ERROR(Narrow(source, NumbersOfAttribute(ir, source.name), bounds));
  }
  for (const BoundSource& source : kBoundAnnotations) {
    CFGKIT_RETURN_IF_ERROR(Narrow(source, NumbersOfAnnotations(ir, source.name), bounds));
  }
  CFGKIT_RETURN_IF_ERROR(Narrow({internal::kRequiredSizeAttachment, Bound::kExactThreads},
                                internal::RequiredWorkGroupSize(ir), bounds));
  return bounds;
}

}  // namespace cfgkit::openmp
