// Finds what a module uses, because its tables are written before its bodies.

#ifndef BITCODE_WRITE_SURVEY_H_
#define BITCODE_WRITE_SURVEY_H_

#include <cstdint>
#include <span>
#include <vector>

#include "absl/status/statusor.h"
#include "cfg/ir/module.h"

namespace cfgkit::write {

struct BlockAddressUse {
  auto operator<=>(const BlockAddressUse&) const = default;

  GlobalId function;
  uint32_t label;
  GlobalId user;  // None for a constant of the module.
};

// Nothing here depends on the number of threads, or on the ids of types that they made.
struct Survey {
  std::vector<TypeId> types;                     // In order of first use, without their parts.
  std::vector<uint8_t> attribute_lists;          // By id, whether it is used.
  std::vector<uint8_t> metadata;                 // Likewise for the module's.
  std::vector<BlockAddressUse> block_addresses;  // Sorted.
};

// Remembers which function types have a parameter of type `metadata`.
class MetadataParameters {
 public:
  explicit MetadataParameters(const TypeTable& types) : types_(types) {}

  bool operator()(TypeId function_type) {
    if (function_type.index() >= answers_.size() || answers_[function_type] == kUnknown) {
      Examine(function_type);
    }
    return answers_[function_type] == kYes;
  }

 private:
  enum Answer : uint8_t { kUnknown, kNo, kYes };

  void Examine(TypeId function_type);

  const TypeTable& types_;
  IdMap<TypeId, Answer> answers_;
};

// `functions` are those with a body. Each that is not loaded is decoded and dropped.
absl::StatusOr<Survey> SurveyModule(const Module& module, std::span<const GlobalId> functions,
                                    int threads);

// For a module that was read, without a look at its bodies: every type that the input lists, and
// every attribute list. The flags of metadata are left out. What the module's tables use
// themselves goes to `of_tables`, without the types.
Survey SurveyInput(const Module& module, Survey& of_tables);

// Of these `bodies`, and of all but the types that `others` use.
Survey SurveyRest(const Module& module, std::span<const Body* const> bodies, const Survey& others);

// Adds the flags of `more` to as many or more `flags`.
void MergeFlags(std::span<const uint8_t> more, std::span<uint8_t> flags);

}  // namespace cfgkit::write

#endif  // BITCODE_WRITE_SURVEY_H_
