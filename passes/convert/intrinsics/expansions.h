// Code that does what an intrinsic does, for the releases that lack it.

#ifndef PASSES_CONVERT_INTRINSICS_EXPANSIONS_H_
#define PASSES_CONVERT_INTRINSICS_EXPANSIONS_H_

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "passes/convert/emitter.h"

namespace cfgkit::convert {

// A call whose callee fits its row's signature.
struct IntrinsicCall {
  ValueId operator[](size_t position) const { return arguments[position]; }
  bool Has(std::string_view part) const { return stem.find(part) != std::string_view::npos; }

  std::string_view stem;  // The name of its row, after `llvm.`.
  TypeId type;
  uint8_t flags;
  std::span<const ValueId> arguments;
};

// The call's value, which is none if it has none; or nothing if this call has no equal.
using Expanded = std::optional<ValueId>;

struct Expansion {
  std::string_view stem;
  Expanded (*expand)(Emitter& out, const IntrinsicCall& call);
  std::string_view result;  // For the manual.
  // Where that is later than the first release with the intrinsic, the first that can compile it.
  int usable_since = 0;
};

std::span<const Expansion> IntegerExpansions();
std::span<const Expansion> FloatExpansions();
std::span<const Expansion> VectorExpansions();
// Of hints, addresses and the like.
std::span<const Expansion> OtherExpansions();
// Every row, `usable_since` too, of the intrinsics that one target has respelt.
std::span<const Expansion> TargetExpansions();
// Of those that the release has, but libNVVM does not.
std::span<const Expansion> LibNvvmExpansions();

// The lesser or greater of two integers, as `keeps_left` picks.
ValueId EmitIntegerExtreme(Emitter& out, Predicate keeps_left, ValueId left, ValueId right);
// `llvm.maximum` or `llvm.minimum`.
Expanded EmitFloatExtreme(Emitter& out, bool is_maximum, ValueId left, ValueId right);
// The same of `llvm.maximumnum` or `llvm.minimumnum`.
Expanded EmitNumberExtreme(Emitter& out, bool is_maximum, ValueId left, ValueId right);

}  // namespace cfgkit::convert

#endif  // PASSES_CONVERT_INTRINSICS_EXPANSIONS_H_
