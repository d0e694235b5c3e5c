// What the threads of the test interpreter share: a module, and little-endian memory.

#ifndef CFG_TESTING_MACHINE_H_
#define CFG_TESTING_MACHINE_H_

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "cfg/ir/data_layout.h"
#include "cfg/ir/ir_view.h"
#include "cfg/ir/module.h"
#include "cfg/testing/value.h"

namespace cfgkit::testing {

// A pointer is an object's number in its upper half and an offset in its lower, so the data layout
// must have 64-bit pointers wherever one is stored. Functions that return an optional give nothing
// where behaviour is undefined, or where the interpreter lacks the operation.
class Machine {
 public:
  // The module must be sound, with every body loaded. Gives globals their initial values.
  explicit Machine(const Module& module);

  const Module& module() const { return module_; }
  // The distance between array elements; zero for a type that has no size.
  uint64_t SizeOf(TypeId type) const { return LayoutOf(type).alloc_bytes; }

  Value AddressOf(GlobalId global) const;
  // None if the address is not the start of a global.
  GlobalId GlobalAt(const Value& address) const;
  // The block that a blockaddress of this body names, or none.
  BlockId BlockAt(const Body& body, const Value& address) const;

  // New memory is poison.
  Value Allocate(uint64_t size);
  void Free(const Value& address);
  // Every access to a dead object fails. Either change makes its contents poison.
  void SetAlive(const Value& address, bool is_alive);
  std::optional<Value> Load(TypeId type, const Value& address) const;
  bool Store(TypeId type, const Value& address, const Value& value);

  // A constant or a global.
  std::optional<Value> Constant(const IrView& ir, ValueId id) const;
  // An integer operator, compare, cast, select or getelementptr.
  std::optional<Value> Evaluate(const IrView& ir, const Inst& inst,
                                std::span<const ValueId> operands, std::span<const Value> values,
                                TypeId gep_source_type) const;
  // `scalar` in every place of a value of this type.
  Value Fill(TypeId type, const Value& scalar) const;

 private:
  static constexpr int16_t kPoisonByte = -1;

  struct Object {
    std::vector<int16_t> bytes;
    bool is_alive = true;
  };

  TypeLayout LayoutOf(TypeId type) const { return layout_.LayoutOf(type).value_or(TypeLayout()); }
  bool Holds(const Value& address, uint64_t size) const;
  uint64_t MemberCount(TypeId id) const;
  Value MemberAddress(TypeId id, uint64_t index, const Value& address) const;
  Value Offset(const IrView& ir, std::span<const ValueId> operands, std::span<const Value> values,
               TypeId source_type) const;

  const Module& module_;
  mutable DataLayout layout_;
  std::vector<Object> objects_;  // Null, then the globals in order, then what is allocated.
};

}  // namespace cfgkit::testing

#endif  // CFG_TESTING_MACHINE_H_
