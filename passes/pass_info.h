// How a pass is named, configured and made.

#ifndef PASSES_PASS_INFO_H_
#define PASSES_PASS_INFO_H_

#include <cstdint>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>

#include "absl/status/statusor.h"
#include "cfg/ir/ids.h"
#include "passes/pass.h"

namespace cfgkit {

struct PassOptionInfo {
  enum class Kind : uint8_t {
    kFlag,    // <name>
    kNumber,  // <name=20>
  };

  std::string_view name;
  Kind kind;
  std::string_view help;
};

// What stood in a pass's angle brackets, as in `structurizecfg<simt;clone-budget=20>`.
class PassOptions {
 public:
  // `text` is without the brackets. Refuses options that are not `known`, or of the wrong kind.
  static absl::StatusOr<PassOptions> Parse(std::string_view text,
                                           std::span<const PassOptionInfo> known);

  bool Has(std::string_view name) const;
  uint32_t Number(std::string_view name, uint32_t otherwise) const;

  // Whether the user wants `optnone` functions optimised. Only a ModulePass needs to ask.
  bool ignore_optnone() const { return ignore_optnone_; }
  void set_ignore_optnone(bool ignore) { ignore_optnone_ = ignore; }

  // Whether the user wants the pass to check its own work as far as it can, whatever that costs.
  bool verify_each() const { return verify_each_; }
  void set_verify_each(bool verify) { verify_each_ = verify; }

  // The one function that the user wants changed, or none for all. Only a ModulePass needs to ask.
  GlobalId only_function() const { return only_function_; }
  bool Selects(GlobalId function) const { return !only_function_ || function == only_function_; }
  void set_only_function(GlobalId function) { only_function_ = function; }

 private:
  std::map<std::string, uint32_t, std::less<>> values_;
  bool ignore_optnone_ = false;
  bool verify_each_ = false;
  GlobalId only_function_;
};

// A row of the pass table. Exactly one factory is set; it may refuse a mix of options.
struct PassInfo {
  std::string_view name;
  std::string_view summary;  // One line.
  std::span<const PassOptionInfo> options = {};
  // The pipeline keeps `optnone` functions from a FunctionPass that only optimises.
  bool optimizes = false;
  absl::StatusOr<std::unique_ptr<FunctionPass>> (*make_function_pass)(const PassOptions&) = nullptr;
  absl::StatusOr<std::unique_ptr<ModulePass>> (*make_module_pass)(const PassOptions&) = nullptr;
};

// The `make_function_pass` of a pass that is constructed from its options, or from nothing.
template <typename Pass>
absl::StatusOr<std::unique_ptr<FunctionPass>> MakeFunctionPass(
    [[maybe_unused]] const PassOptions& options) {
  if constexpr (std::is_constructible_v<Pass, const PassOptions&>) {
    return std::unique_ptr<FunctionPass>(std::make_unique<Pass>(options));
  } else {
    return std::unique_ptr<FunctionPass>(std::make_unique<Pass>());
  }
}

// The `make_module_pass` of a pass that is constructed from its options.
template <typename Pass>
absl::StatusOr<std::unique_ptr<ModulePass>> MakeModulePass(const PassOptions& options) {
  return std::unique_ptr<ModulePass>(std::make_unique<Pass>(options));
}

}  // namespace cfgkit

#endif  // PASSES_PASS_INFO_H_
