// cfgtool passes

#include <string>

#include "absl/status/status.h"
#include "absl/strings/str_format.h"
#include "passes/pass_info.h"
#include "passes/pass_table.h"
#include "tools/cli/commands.h"
#include "tools/cli/json_writer.h"
#include "tools/cli/output.h"

namespace cfgkit::cli {
namespace {

bool TakesNumber(const PassOptionInfo& option) {
  return option.kind == PassOptionInfo::Kind::kNumber;
}

std::string PassesAsText() {
  std::string text;
  for (const PassInfo* pass : BuiltInPasses()) {
    absl::StrAppendFormat(&text, "%-28s %s\n", pass->name, pass->summary);
    for (const PassOptionInfo& option : pass->options) {
      const std::string spelling =
          absl::StrFormat("<%s%s>", option.name, TakesNumber(option) ? "=N" : "");
      absl::StrAppendFormat(&text, "  %-28s %s\n", spelling, option.help);
    }
  }
  return text +
         "\nAs in: cfgtool opt in.bc --passes='mem2reg,structurizecfg<simt;clone-budget=20>'\n";
}

std::string PassesAsJson() {
  JsonWriter json;
  json.BeginObject().Key("passes").BeginArray();
  for (const PassInfo* pass : BuiltInPasses()) {
    json.BeginObject().Key("name").String(pass->name).Key("summary").String(pass->summary);
    json.Key("skips_optnone").Bool(pass->optimizes).Key("options").BeginArray();
    for (const PassOptionInfo& option : pass->options) {
      json.BeginObject().Key("name").String(option.name).Key("help").String(option.help);
      json.Key("takes_number").Bool(TakesNumber(option)).EndObject();
    }
    json.EndArray().EndObject();
  }
  return json.EndArray().EndObject().Take();
}

}  // namespace

absl::Status RunPasses(const Flags& flags, Console& console) {
  return Output::Save(flags.output, console, flags.json ? PassesAsJson() : PassesAsText());
}

}  // namespace cfgkit::cli
