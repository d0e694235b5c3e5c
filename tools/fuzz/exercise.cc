#include "tools/fuzz/exercise.h"

#include <cstdio>
#include <cstdlib>
#include <functional>
#include <iterator>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "bitcode/assembly/printer.h"
#include "cfg/ir/verifier.h"
#include "passes/pipeline.h"

namespace cfgkit::fuzz {
namespace {

constexpr PrintOptions kPrintOptions = {.max_expansion_bytes = size_t{1} << 20};

constexpr std::string_view kPipelines[] = {
    "",
};

void Require(const char* step, const absl::Status& status) {
  if (status.ok()) return;
  std::fprintf(stderr, "%s failed: %s\n", step, status.ToString().c_str());
  std::abort();
}

absl::Status Discard(std::string_view /*text*/) { return absl::OkStatus(); }

}  // namespace

void Exercise(Module& module, std::string_view input) {
  PrintModule(module, Discard, kPrintOptions).IgnoreError();
  if (!Verify(module).ok()) return;

  const size_t choice = std::hash<std::string_view>()(input) % std::size(kPipelines);
  const Pipeline pipeline = Pipeline::Parse(kPipelines[choice]).value();
  Require("the pipeline",
          pipeline.Run(module, {.verify_input = false, .verify_each = true}).status());
  PrintModule(module, Discard, kPrintOptions).IgnoreError();
}

}  // namespace cfgkit::fuzz
