// An intrinsic needs no declaration, and calls may give all of its overloads one name.

#ifndef BITCODE_ASSEMBLY_PARSE_UNDECLARED_INTRINSICS_H_
#define BITCODE_ASSEMBLY_PARSE_UNDECLARED_INTRINSICS_H_

#include <cstdint>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "bitcode/assembly/parse/context.h"
#include "bitcode/assembly/parse/lexer.h"
#include "bitcode/assembly/parse/type_parser.h"
#include "cfg/ir/ids.h"

namespace cfgkit::parse {

class UndeclaredIntrinsics {
 public:
  UndeclaredIntrinsics(Context& context, TypeParser& types) : context_(context), types_(types) {}

  // The function that a call of `name` means, which is declared if it is new. The first overload
  // keeps the name, and each later one gains a number: LLVM corrects the suffix as it loads.
  GlobalId Resolve(const Token& name, TypeId function_type, TypeId pointer);

 private:
  GlobalId Declare(std::string_view name, TypeId function_type, TypeId pointer);

  Context& context_;
  TypeParser& types_;
  // For each function that `Declare` made, the last number that an overload took.
  absl::flat_hash_map<GlobalId, uint32_t> last_numbers_;
  absl::flat_hash_map<std::pair<GlobalId, TypeId>, GlobalId> overloads_;
};

}  // namespace cfgkit::parse

#endif  // BITCODE_ASSEMBLY_PARSE_UNDECLARED_INTRINSICS_H_
