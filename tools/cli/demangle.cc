#include "tools/cli/demangle.h"

#include <cxxabi.h>

#include <cstddef>
#include <cstdlib>
#include <string>
#include <string_view>

namespace cfgkit::cli {
namespace {

std::string_view WithoutParameters(std::string_view signature) {
  int depth = 0;
  for (size_t at = signature.rfind(')') + 1; at-- > 0;) {
    if (signature[at] == ')') ++depth;
    if (signature[at] == '(' && --depth == 0) return signature.substr(0, at);
  }
  return signature;
}

}  // namespace

std::string Demangle(std::string_view symbol) {
  // The demangler would take any other name for a type: `f` for `float`.
  if (!symbol.starts_with("_Z") || symbol.find('\0') != std::string_view::npos) return "";
  char* const text = abi::__cxa_demangle(std::string(symbol).c_str(), nullptr, nullptr, nullptr);
  std::string name = text != nullptr ? text : "";
  std::free(text);
  return name;
}

bool DemanglesTo(std::string_view symbol, std::string_view name) {
  const std::string signature = Demangle(symbol);
  if (signature.empty()) return false;
  const std::string_view bare = WithoutParameters(signature);
  // Only a template's signature starts with its result.
  const std::string after_result = " " + std::string(name);
  return signature == name || bare == name ||
         (bare.ends_with('>') &&
          (bare.ends_with(after_result) || signature.ends_with(after_result)));
}

}  // namespace cfgkit::cli
