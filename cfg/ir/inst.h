// The fixed part of an instruction.

#ifndef CFG_IR_INST_H_
#define CFG_IR_INST_H_

#include <cstdint>

#include "cfg/ir/ids.h"
#include "cfg/ir/opcodes.h"
#include "cfg/ir/types.h"

namespace cfgkit {

// An alignment as bitcode holds it: 0 if none was given, else one more than its logarithm.
enum class Alignment : uint8_t { kUnspecified = 0, kLargest = 33 };

// Zero if unspecified.
constexpr uint64_t BytesOf(Alignment alignment) {
  return uint64_t{1} << static_cast<int>(alignment) >> 1;
}

// `bytes` is zero or a power of two.
constexpr Alignment AlignmentOf(uint64_t bytes) {
  uint8_t code = 0;
  for (; bytes != 0; bytes >>= 1) ++code;
  return static_cast<Alignment>(code);
}

// Indices into `Module::sync_scopes`.
inline constexpr uint8_t kSingleThreadScope = 0;
inline constexpr uint8_t kSystemScope = 1;
inline constexpr uint32_t kMaxSyncScopes = 128;

inline constexpr uint32_t kMaxCallingConvention = 1023;

// An opcode, a result type and a few bits whose meaning depends on the opcode. The body that holds
// the instruction has its operands and edges.
struct Inst {
  // icmp and fcmp.
  Predicate predicate() const { return static_cast<Predicate>(detail); }
  void set_predicate(Predicate predicate) { detail = static_cast<uint16_t>(predicate); }

  // alloca, load, store, fence, cmpxchg and atomicrmw.
  Alignment alignment() const { return static_cast<Alignment>(detail & 0x3F); }
  Ordering ordering() const { return static_cast<Ordering>(detail >> 6 & 0x7); }
  uint8_t sync_scope() const { return detail >> 9; }
  void set_access(Alignment alignment, Ordering ordering = Ordering::kNotAtomic,
                  uint8_t sync_scope = kSystemScope) {
    detail = static_cast<int>(alignment) | static_cast<int>(ordering) << 6 | sync_scope << 9;
  }

  // cmpxchg and atomicrmw keep these above their flags, so set the flags first.
  Ordering failure_ordering() const { return static_cast<Ordering>(flags >> 3); }
  void set_failure_ordering(Ordering ordering) { SetAboveFlags(static_cast<uint8_t>(ordering)); }
  RmwOperation rmw_operation() const { return static_cast<RmwOperation>(flags >> 3); }
  void set_rmw_operation(RmwOperation operation) { SetAboveFlags(static_cast<uint8_t>(operation)); }

  // call, invoke and callbr.
  uint16_t calling_convention() const { return detail & kMaxCallingConvention; }
  TailKind tail_kind() const { return static_cast<TailKind>(detail >> 10); }
  void set_call(uint16_t calling_convention, TailKind tail_kind = TailKind::kNone) {
    detail = calling_convention | static_cast<int>(tail_kind) << 10;
  }

  DebugRecordKind debug_record_kind() const { return static_cast<DebugRecordKind>(detail); }
  void set_debug_record_kind(DebugRecordKind kind) { detail = static_cast<uint16_t>(kind); }

  bool has_flag(uint8_t flag) const { return (flags & flag) == flag; }
  bool has_result() const { return type != kVoidType; }

  Opcode opcode = Opcode::kRemoved;
  uint8_t flags = 0;
  uint16_t detail = 0;
  TypeId type = kVoidType;

 private:
  void SetAboveFlags(uint8_t value) { flags = (flags & 0x7) | value << 3; }
};

// What its row says, and more for a volatile or atomic access.
inline Effects EffectsOf(const Inst& inst) {
  const Effects effects = InfoOf(inst.opcode).effects;
  if (inst.opcode != Opcode::kLoad && inst.opcode != Opcode::kStore) return effects;
  if (inst.ordering() > Ordering::kMonotonic) return effects | Effects::kSynchronizes;
  const bool is_simple = !inst.has_flag(kVolatile) && inst.ordering() == Ordering::kNotAtomic;
  return is_simple ? effects : effects | Effects::kStays;
}

}  // namespace cfgkit

#endif  // CFG_IR_INST_H_
