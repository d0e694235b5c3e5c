// Reports what a file holds that the reader does not know.

#ifndef BITCODE_READ_WARNINGS_H_
#define BITCODE_READ_WARNINGS_H_

#include <cstddef>
#include <functional>
#include <map>
#include <mutex>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "cfg/ir/ids.h"

namespace cfgkit::read {

class Warnings {
 public:
  static constexpr size_t kMaxWarnings = 1000;

  explicit Warnings(std::function<void(std::string_view)> sink) : sink_(std::move(sink)) {}

  // Passes the message on if it is new. Only for the thread that reads the module.
  void Add(const std::string& message);

  // Any thread may call these. What a body lacks is kept and not passed on, because bodies are
  // decoded in no fixed order.
  void SetOmissions(GlobalId function, std::vector<std::string> omissions);
  // As `BodySource::Omissions`.
  std::vector<std::string> Omissions(GlobalId function) const;

 private:
  std::function<void(std::string_view)> sink_;
  std::set<std::string> given_;
  mutable std::mutex mutex_;
  std::map<GlobalId, std::vector<std::string>> omissions_;
};

}  // namespace cfgkit::read

#endif  // BITCODE_READ_WARNINGS_H_
