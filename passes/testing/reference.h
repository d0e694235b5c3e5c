// One program's runs, against which many pipelines are held.

#ifndef PASSES_TESTING_REFERENCE_H_
#define PASSES_TESTING_REFERENCE_H_

#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "cfg/testing/interpreter.h"

namespace cfgkit::testing {

class Reference {
 public:
  // Runs `@f` on a few sets of arguments.
  static absl::StatusOr<Reference> Of(std::string assembly);

  // Returns whether the pipeline changed the program. Fails, and shows both, if the output is
  // invalid, behaves otherwise, or repeats a loop under the hint of another. A function that is
  // left unstructured is no failure.
  absl::StatusOr<bool> Check(std::string_view pipeline) const;

 private:
  std::string assembly_;
  std::vector<Outcome> outcomes_;
};

}  // namespace cfgkit::testing

#endif  // PASSES_TESTING_REFERENCE_H_
