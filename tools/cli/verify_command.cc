// cfgtool verify

#include <cstddef>
#include <optional>
#include <string>

#include "absl/status/status.h"
#include "tools/cli/commands.h"
#include "tools/cli/exit_status.h"
#include "tools/cli/inputs.h"
#include "tools/cli/json_writer.h"
#include "tools/cli/output.h"

namespace cfgkit::cli {

absl::Status RunVerify(const Flags& flags, Console& console) {
  if (!flags.json && flags.output != kStandardStream) {
    return UsageError("verify writes nothing without --json, so it has no use for -o");
  }
  JsonWriter json;
  json.BeginObject().Key("modules").BeginArray();
  const auto report = [&](const std::string& path, std::optional<size_t> index,
                          const absl::Status& status) {
    console.Fail(status);
    json.BeginObject().Key("file").String(path);
    if (index) json.Key("module").Number(*index);
    json.Key("valid").Bool(status.ok());
    if (!status.ok()) json.Key("error").String(std::string(status.message()));
    json.EndObject();
  };
  const auto verify = [&](const Module& module) {
    return console.Phase("verify", [&] { return VerifySelection(module, flags, Bodies::kLazy); });
  };

  // --function is for those modules that have it, and there must be one.
  absl::Status missing;
  bool found = false;
  ForEachModule(
      flags, console,
      [&](const std::string& path, const ModuleFile& file, size_t index) {
        const absl::Status status = WithModule(file, index, flags, console, Bodies::kLazy, verify);
        if (absl::IsNotFound(status)) return missing.Update(status);
        found = true;
        report(path, index, status);
      },
      [&](const std::string& path, const absl::Status& error) {
        report(path, std::nullopt, error);
      });
  if (!found) console.Fail(missing);

  if (!flags.json) return absl::OkStatus();
  return Output::Save(flags.output, console, json.EndArray().EndObject().Take());
}

}  // namespace cfgkit::cli
