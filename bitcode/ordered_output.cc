#include "bitcode/ordered_output.h"

namespace cfgkit {
namespace {

// Large enough that system calls cost little, and small enough to stay in the cache.
constexpr size_t kBufferBytes = size_t{128} << 10;

}  // namespace

absl::Status OrderedOutput::Put(size_t job, std::string_view piece) {
  const std::lock_guard lock(mutex_);
  if (job != next_job_) {
    early_.emplace(job, piece);
    return status_;
  }
  Append(piece).IgnoreError();
  for (++next_job_; !early_.empty() && early_.begin()->first == next_job_; ++next_job_) {
    Append(early_.extract(early_.begin()).mapped()).IgnoreError();
  }
  return status_;
}

absl::Status OrderedOutput::Append(std::string_view piece) {
  if (buffer_.size() + piece.size() > kBufferBytes) Flush().IgnoreError();
  if (piece.size() < kBufferBytes) {
    buffer_ += piece;
  } else if (status_.ok()) {
    status_ = sink_(piece);
  }
  return status_;
}

absl::Status OrderedOutput::Flush() {
  if (status_.ok() && !buffer_.empty()) status_ = sink_(buffer_);
  buffer_.clear();
  return status_;
}

}  // namespace cfgkit
