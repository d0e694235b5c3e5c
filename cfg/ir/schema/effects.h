// What an instruction or a known callee may do besides yielding its result.

#ifndef CFG_IR_SCHEMA_EFFECTS_H_
#define CFG_IR_SCHEMA_EFFECTS_H_

#include <cstdint>

namespace cfgkit {

// A set of effects.
enum class Effects : uint8_t {
  kNone = 0,
  kReads = 1,
  kWrites = 2,
  kSynchronizes = 4,  // It may make the writes of other threads visible.
  kTraps = 8,         // Its behaviour is undefined for some operands.
  kUnwinds = 16,
  kStays = 32,  // It is part of the control flow, the frame or the debug info, and so never dead.
  kAny = 63,
};

constexpr Effects operator|(Effects left, Effects right) {
  return static_cast<Effects>(static_cast<uint8_t>(left) | static_cast<uint8_t>(right));
}

constexpr bool HasAny(Effects effects, Effects wanted) {
  return (static_cast<uint8_t>(effects) & static_cast<uint8_t>(wanted)) != 0;
}

constexpr bool HasOnly(Effects effects, Effects allowed) { return (effects | allowed) == allowed; }

}  // namespace cfgkit

#endif  // CFG_IR_SCHEMA_EFFECTS_H_
