// What the pointers of intrinsics point to, and how their names say so.

#ifndef PASSES_CONVERT_POINTERS_INTRINSIC_POINTEES_H_
#define PASSES_CONVERT_POINTERS_INTRINSIC_POINTEES_H_

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "cfg/ir/ids.h"
#include "cfg/ir/module.h"

namespace cfgkit::convert::pointers {

// The argument whose pointee a call of this function states with `elementtype`, if there is one.
std::optional<uint32_t> ArgumentWithElementType(std::string_view name);

// The pointers of intrinsics that are no `i8*`.
class IntrinsicPointees {
 public:
  struct Pointee {
    uint32_t part;  // 0 for the result, or one more than the parameter's position.
    TypeId type;
  };

  // The module has opaque pointers. An intrinsic gets a declaration for each `elementtype`.
  explicit IntrinsicPointees(Module& module);

  std::span<const Pointee> Of(GlobalId function) const;

 private:
  void SplitByElementType(Module& module);

  std::map<GlobalId, std::vector<Pointee>> pointees_;
};

// In a module that has just got typed pointers: `llvm.memset.p0.i64` to `llvm.memset.p0i8.i64`.
void AddPointeesToNames(Module& module);

// The reverse, in one that is about to lose them. Where overloads become one function, all calls go
// to the first. Returns the others.
std::vector<GlobalId> RemovePointeesFromNames(Module& module);

}  // namespace cfgkit::convert::pointers

#endif  // PASSES_CONVERT_POINTERS_INTRINSIC_POINTEES_H_
