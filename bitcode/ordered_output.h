// Passes the pieces that several threads produce to one sink, in order.

#ifndef BITCODE_ORDERED_OUTPUT_H_
#define BITCODE_ORDERED_OUTPUT_H_

#include <cstddef>
#include <functional>
#include <map>
#include <mutex>
#include <string>
#include <string_view>
#include <utility>

#include "absl/status/status.h"

namespace cfgkit {

// Small pieces reach the sink joined together. Once the sink has failed it gets no more, and every
// call returns its error.
class OrderedOutput {
 public:
  using Sink = std::function<absl::Status(std::string_view)>;

  explicit OrderedOutput(Sink sink) : sink_(std::move(sink)) {}

  // Any thread may call this, once for each job from 0 up. A piece that comes early is copied.
  absl::Status Put(size_t job, std::string_view piece);

  // These two are for before and after the jobs.
  absl::Status Append(std::string_view piece);
  absl::Status Flush();

 private:
  Sink sink_;
  absl::Status status_;
  std::string buffer_;
  std::mutex mutex_;
  size_t next_job_ = 0;
  std::map<size_t, std::string> early_;
};

inline OrderedOutput::Sink AppendTo(std::string& all) {
  return [&all](std::string_view piece) {
    all += piece;
    return absl::OkStatus();
  };
}

}  // namespace cfgkit

#endif  // BITCODE_ORDERED_OUTPUT_H_
