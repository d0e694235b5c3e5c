// Reports what a file holds that the reader does not know.

#ifndef BITCODE_READ_WARNINGS_H_
#define BITCODE_READ_WARNINGS_H_

#include <functional>
#include <mutex>
#include <set>
#include <string>
#include <string_view>
#include <utility>

namespace cfgkit::read {

// Passes each message on once, from any thread.
class Warnings {
 public:
  explicit Warnings(std::function<void(std::string_view)> sink) : sink_(std::move(sink)) {}

  // Returns whether the message is new.
  bool Add(const std::string& message) {
    const std::scoped_lock lock(mutex_);
    if (given_.size() > kMaxWarnings || !given_.insert(message).second) return false;
    if (sink_) sink_(given_.size() > kMaxWarnings ? "further warnings are left out" : message);
    return true;
  }

 private:
  static constexpr size_t kMaxWarnings = 1000;

  std::function<void(std::string_view)> sink_;
  std::mutex mutex_;
  std::set<std::string> given_;
};

}  // namespace cfgkit::read

#endif  // BITCODE_READ_WARNINGS_H_
