// Which globals a function or a constant names.

#ifndef BITCODE_LTO_REFERENCES_H_
#define BITCODE_LTO_REFERENCES_H_

#include <cstdint>
#include <vector>

#include "cfg/ir/ids.h"
#include "cfg/ir/ir_view.h"
#include "cfg/ir/module.h"

namespace cfgkit::lto {

// What is done with an address. Several kinds of use add up as bits.
enum Access : uint8_t { kLoaded = 1, kStoredTo = 2, kEscapes = kLoaded | kStoredTo };

// Each list is in the order in which its globals were met.
struct References {
  std::vector<GlobalId> plain = {};
  std::vector<GlobalId> read_only = {};
  std::vector<GlobalId> write_only = {};
  std::vector<GlobalId> addressed_functions;  // Those that a `blockaddress` names.
};

// Reuse it from subject to subject: the cost is that of what is added.
class ReferenceFinder {
 public:
  explicit ReferenceFinder(const Module& module);

  void Add(const IrView& ir, ValueId value, Access access) {
    if (value.is_global() || value.is_constant()) Walk(ir, value, access);
  }
  // Also forgets them.
  References Take();

 private:
  void Walk(const IrView& ir, ValueId root, Access access);
  uint8_t& AccessTo(ValueId value);

  std::vector<uint8_t> globals_;
  std::vector<uint8_t> module_constants_;
  std::vector<uint8_t> body_constants_;
  std::vector<ValueId> met_;
  std::vector<ValueId> pending_;
  std::vector<GlobalId> addressed_functions_;
};

// Looks through constant casts of a pointer.
ValueId WithoutCasts(const IrView& ir, ValueId value);

// The variable, function or ifunc that each global stands for: itself, unless it is an alias. None
// for an alias of anything else.
IdMap<GlobalId, GlobalId> FindAliasedObjects(const Module& module);

// The global that a constant address is computed from, or none.
GlobalId BaseOf(const IrView& ir, ValueId address);

}  // namespace cfgkit::lto

#endif  // BITCODE_LTO_REFERENCES_H_
