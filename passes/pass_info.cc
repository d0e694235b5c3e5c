#include "passes/pass_info.h"

#include <algorithm>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "cfg/support/suggest.h"

namespace cfgkit {
namespace {

absl::Status UnknownOption(const std::string& name, std::span<const PassOptionInfo> known) {
  if (known.empty()) return absl::InvalidArgumentError("it takes no options");
  std::vector<std::string_view> names;
  for (const PassOptionInfo& option : known) names.push_back(option.name);
  return absl::InvalidArgumentError(
      absl::StrCat("unknown option '", name, "'", internal::DidYouMean(name, names)));
}

}  // namespace

absl::StatusOr<PassOptions> PassOptions::Parse(std::string_view text,
                                               std::span<const PassOptionInfo> known) {
  PassOptions options;
  const std::vector<std::string> words =
      absl::StrSplit(std::string(text), ';', absl::SkipWhitespace());
  for (const std::string& word : words) {
    std::pair<std::string, std::string> parts = absl::StrSplit(word, absl::MaxSplits('=', 1));
    auto& [name, value] = parts;
    absl::StripAsciiWhitespace(&name);
    const auto info = std::ranges::find(known, name, &PassOptionInfo::name);
    if (info == known.end()) return UnknownOption(name, known);
    uint32_t number = 0;
    if (info->kind == PassOptionInfo::Kind::kFlag && !value.empty()) {
      return absl::InvalidArgumentError(absl::StrCat("option '", name, "' takes no value"));
    }
    if (info->kind == PassOptionInfo::Kind::kNumber && !absl::SimpleAtoi(value, &number)) {
      return absl::InvalidArgumentError(absl::StrCat(
          "option '", name, "' needs a number from 0 to ", UINT32_MAX, ", as in ", name, "=20"));
    }
    options.values_[name] = number;
  }
  return options;
}

uint32_t PassOptions::Number(std::string_view name, uint32_t otherwise) const {
  const auto found = values_.find(name);
  return found == values_.end() ? otherwise : found->second;
}

bool PassOptions::Has(std::string_view name) const { return values_.contains(name); }

}  // namespace cfgkit
