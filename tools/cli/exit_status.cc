#include "tools/cli/exit_status.h"

#include <string>
#include <utility>

#include "absl/status/status.h"

namespace cfgkit::cli {
namespace {

// Codes that the library never returns.
constexpr absl::StatusCode kUsageCode = absl::StatusCode::kUnauthenticated;
constexpr absl::StatusCode kPipeClosedCode = absl::StatusCode::kCancelled;

}  // namespace

absl::Status UsageError(const std::string& message) { return {kUsageCode, message}; }

absl::Status PipeClosed() { return {kPipeClosedCode, "the pipe is closed"}; }

absl::Status IgnoreClosedPipe(absl::Status status) {
  return status.code() == kPipeClosedCode ? absl::OkStatus() : std::move(status);
}

absl::Status ExplainLoss(absl::Status status) {
  if (!absl::IsDataLoss(status)) return status;
  return absl::DataLossError(std::string(status.message()) + "\nGive --allow-loss to accept that.");
}

int ExitStatusOf(const absl::Status& status) {
  if (status.ok() || status.code() == kPipeClosedCode) return kExitSuccess;
  return status.code() == kUsageCode ? kExitBadUsage : kExitFailure;
}

}  // namespace cfgkit::cli
