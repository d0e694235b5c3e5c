#include "cfg/testing/program_draft.h"

#include "absl/strings/str_cat.h"

namespace cfgkit::testing::drafting {

std::string Draft::PointerTo(std::string_view pointee) const {
  return options.typed_pointers ? std::string(pointee) + "*" : "ptr";
}

std::string Draft::TypeOf(Width width) const {
  constexpr const char* kIntegers[] = {"i1", "i32", "i64"};
  return width == kAddress ? PointerTo("i8") : kIntegers[width];
}

std::string Draft::SmallConstant(Width width) {
  if (width == kI1) return OneIn(2) ? "true" : "false";
  if (width == kAddress)
    return options.typed_pointers ? "bitcast (i32* @memory to i8*)" : "@memory";
  return absl::StrCat(Below(kSmallNumbers));
}

std::string Draft::Pick(Node node, Width width) {
  for (; node != kNoNode; node = dominators.parent(node)) {
    const std::vector<std::string>& values = blocks[node].values[width];
    if (!values.empty() && !OneIn(3)) return values[Below(values.size())];
  }
  if (width == kI32 && OneIn(2)) return OneIn(2) ? "%a" : "%b";
  return SmallConstant(width);
}

std::string Draft::NewName() { return absl::StrCat("%v", next_name++); }

void Draft::Emit(const std::string& text) {
  absl::StrAppend(&blocks[current].text, "  ", text, location, "\n");
}

std::string Draft::Temporary(const std::string& text) {
  std::string name = NewName();
  Emit(absl::StrCat(name, " = ", text));
  return name;
}

std::string Draft::Define(Width width, const std::string& text) {
  return blocks[current].values[width].emplace_back(Temporary(text));
}

std::string Draft::CastPointer(const std::string& pointer, std::string_view from,
                               std::string_view to) {
  if (!options.typed_pointers) return pointer;
  return Temporary(absl::StrCat("bitcast ", PointerTo(from), " ", pointer, " to ", PointerTo(to)));
}

}  // namespace cfgkit::testing::drafting
