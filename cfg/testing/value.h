// The values of the test interpreter, and the integer operations on them.

#ifndef CFG_TESTING_VALUE_H_
#define CFG_TESTING_VALUE_H_

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "cfg/ir/inst.h"

namespace cfgkit::testing {

// An integer of up to 64 bits, a pointer, the bits of a float, or an aggregate or vector of values.
// Undef and unwritten memory count as poison, which is stricter than LLVM.
struct Value {
  static Value Poison() { return {.poison = true}; }
  bool operator==(const Value&) const = default;

  uint64_t bits = 0;  // Zero-extended.
  bool poison = false;
  std::vector<Value> members = {};
};

// Whether a pass may turn `before` into `after`: poison may become anything.
bool Refines(const Value& before, const Value& after);

std::string ToString(const Value& value);

inline bool IsDivision(Opcode opcode) {
  return InfoOf(opcode).opcode_class == OpcodeClass::kIntegerBinary &&
         HasAny(InfoOf(opcode).effects, Effects::kTraps);
}

// An integer binary operator on values of `bits` bits. Nothing if its behaviour is undefined.
std::optional<Value> Compute(const Inst& inst, uint32_t bits, const Value& left,
                             const Value& right);

Value Compare(const Inst& inst, uint32_t bits, const Value& left, const Value& right);

// A cast between integers and pointers, or a bitcast of a scalar.
Value Convert(const Inst& inst, uint32_t from_bits, uint32_t to_bits, const Value& value);

}  // namespace cfgkit::testing

#endif  // CFG_TESTING_VALUE_H_
