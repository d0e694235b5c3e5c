#include <vector>

#include "passes/convert/intrinsics/expansions.h"

namespace cfgkit::convert {
namespace vector_expansions {
namespace {

using enum Opcode;

// An expansion has an instruction or a number for each lane.
constexpr uint32_t kMostLanes = 4096;

// Zero if it is scalable or too long.
uint32_t Lanes(Emitter& out, TypeId type) {
  return out.LanesOf(type) <= kMostLanes ? out.LanesOf(type) : 0;
}

// `count` lanes from `first` on, in steps of `step`.
std::vector<uint32_t> Run(uint32_t count, uint32_t first = 0, int step = 1) {
  std::vector<uint32_t> lanes(count);
  for (uint32_t at = 0; at < count; ++at) lanes[at] = first + at * step;
  return lanes;
}

ValueId Pick(Emitter& out, ValueId vector, const std::vector<uint32_t>& lanes) {
  return out.Shuffle(vector, out.Undef(out.TypeOf(vector)), lanes);
}

Expanded Combine(Emitter& out, std::string_view operation, uint8_t flags, ValueId left,
                 ValueId right) {
  for (const Opcode opcode : {kAdd, kMul, kAnd, kOr, kXor, kFAdd, kFMul}) {
    if (InfoOf(opcode).spelling == operation) return out.Binary(opcode, left, right, flags);
  }
  const bool is_max = operation.substr(1, 3) == "max";
  if (operation.ends_with("imum")) return EmitFloatExtreme(out, is_max, left, right);
  if (operation[0] == 'f')
    return out.CallOverload(is_max ? "llvm.maxnum" : "llvm.minnum", {left, right});
  using enum Predicate;
  const Predicate keeps_left =
      operation[0] == 's' ? (is_max ? kSgt : kSlt) : (is_max ? kUgt : kUlt);
  return EmitIntegerExtreme(out, keeps_left, left, right);
}

// By halves while the order is free, and then lane by lane.
Expanded Reduce(Emitter& out, const IntrinsicCall& call) {
  constexpr uint8_t kReassociates = 0x80;
  const std::string_view operation = call.stem.substr(call.stem.rfind('.') + 1);
  const bool has_start = call.arguments.size() == 2;
  uint32_t count = Lanes(out, out.TypeOf(call.arguments.back()));
  if (count == 0) return std::nullopt;
  Expanded vector = call.arguments.back();
  if (operation.substr(1, 1) == "m" && !has_start) vector = out.Stable(*vector);
  while (vector && count % 2 == 0 && count > 2 &&
         (!has_start || (call.flags & kReassociates) != 0)) {
    count /= 2;
    const ValueId low = Pick(out, *vector, Run(count));
    vector = Combine(out, operation, call.flags, low, Pick(out, *vector, Run(count, count)));
  }
  if (!vector) return std::nullopt;
  Expanded result = has_start ? call[0] : out.Lane(*vector, 0);
  for (uint32_t lane = has_start ? 0 : 1; result && lane < count; ++lane) {
    result = Combine(out, operation, call.flags, *result, out.Lane(*vector, lane));
  }
  return result;
}

// Which lanes meet is left open.
Expanded ReducePartly(Emitter& out, const IntrinsicCall& call) {
  const uint32_t count = Lanes(out, call.type);
  const uint32_t all = Lanes(out, out.TypeOf(call[1]));
  if (count == 0 || all == 0 || all % count != 0 ||
      out.types().ScalarOf(call.type) != out.types().ScalarOf(out.TypeOf(call[1]))) {
    return std::nullopt;
  }
  ValueId sum = call[0];
  for (uint32_t first = 0; first < all; first += count) {
    sum = out.Binary(call.Has("fadd") ? kFAdd : kAdd, sum, Pick(out, call[1], Run(count, first)),
                     call.flags);
  }
  return sum;
}

Expanded FirstSetLane(Emitter& out, const IntrinsicCall& call) {
  const TypeId type = out.TypeOf(call[0]);
  const uint32_t count = Lanes(out, type);
  if (count == 0 || !out.ScalarOf(type).is_integer()) return std::nullopt;
  const ValueId is_set =
      out.WidthOf(call[0]) == 1 ? call[0] : out.Compare(Predicate::kNe, call[0], out.Null(type));
  ValueId first = out.Integer(call.type, count);
  for (uint32_t lane = count; lane-- != 0;) {
    const ValueId here = out.Lane(is_set, lane);
    first = out.Select(here, out.Integer(call.type, lane), first);
  }
  return first;
}

Expanded LastActive(Emitter& out, const IntrinsicCall& call) {
  const uint32_t count = Lanes(out, out.TypeOf(call[0]));
  if (count == 0) return std::nullopt;
  ValueId last = call[2];
  for (uint32_t lane = 0; lane < count; ++lane) {
    const ValueId is_active = out.Lane(call[1], lane);
    last = out.Select(is_active, out.Lane(call[0], lane), last);
  }
  return last;
}

Expanded Reverse(Emitter& out, const IntrinsicCall& call) {
  const uint32_t count = Lanes(out, call.type);
  if (count == 0) return std::nullopt;
  return Pick(out, call[0], Run(count, count - 1, -1));
}

// In LLVM 22, the sign of the offset became part of the name.
Expanded ScalableSplice(Emitter& out, const IntrinsicCall& call, int64_t offset) {
  const Conversion& conversion = out.conversion();
  if (conversion.Before(13)) return std::nullopt;
  if (call.Has("right") && offset == 0) return call[1];
  if (conversion.Before(22)) {
    return out.CallOverload(
        conversion.Before(19) ? "llvm.experimental.vector.splice" : "llvm.vector.splice",
        {call[0], call[1], out.Int32(call.Has("right") ? -offset : offset)});
  }
  return out.CallOverload(offset < 0 ? "llvm.vector.splice.right" : "llvm.vector.splice.left",
                          {call[0], call[1], out.Int32(offset < 0 ? -offset : offset)});
}

Expanded Splice(Emitter& out, const IntrinsicCall& call) {
  const int64_t count = Lanes(out, call.type);
  const std::optional<uint64_t> offset = out.ir().AsInteger(call[2]);
  if (!offset) return std::nullopt;
  int64_t first = SignExtend(*offset, 32);
  if (out.types()[call.type].scalable) return ScalableSplice(out, call, first);
  if (count == 0) return std::nullopt;
  if (call.Has("right")) first = count - first;
  if (call.stem == "vector.splice" && first < 0) first += count;
  if (first < 0 || first > count) return std::nullopt;
  return out.Shuffle(call[0], call[1], Run(count, first));
}

Expanded Extract(Emitter& out, const IntrinsicCall& call) {
  const uint32_t count = Lanes(out, call.type);
  const uint64_t first = out.ir().AsInteger(call[1]).value_or(kMostLanes);
  if (count == 0 || first >= kMostLanes || first + count > Lanes(out, out.TypeOf(call[0]))) {
    return std::nullopt;
  }
  return Pick(out, call[0], Run(count, first));
}

Expanded Insert(Emitter& out, const IntrinsicCall& call) {
  const uint32_t count = Lanes(out, call.type);
  const uint32_t part = Lanes(out, out.TypeOf(call[1]));
  const uint64_t first = out.ir().AsInteger(call[2]).value_or(kMostLanes);
  if (part == 0 || first >= kMostLanes || first + part > count) return std::nullopt;
  std::vector<uint32_t> widened = Run(part);
  widened.resize(count);
  std::vector<uint32_t> lanes = Run(count);
  for (uint32_t at = 0; at < part; ++at) lanes[first + at] = count + at;
  return out.Shuffle(call[0], Pick(out, call[1], widened), lanes);
}

Expanded Interleave(Emitter& out, const IntrinsicCall& call) {
  std::vector<uint32_t> lanes = Run(Lanes(out, call.type));
  if (lanes.empty()) return std::nullopt;
  for (uint32_t& lane : lanes) lane = lane / 2 + lane % 2 * (lanes.size() / 2);
  return out.Shuffle(call[0], call[1], lanes);
}

Expanded Deinterleave(Emitter& out, const IntrinsicCall& call) {
  const uint32_t count = Lanes(out, out.TypeOf(call[0])) / 2;
  if (count == 0) return std::nullopt;
  const ValueId even =
      out.InsertValue(out.Undef(call.type), Pick(out, call[0], Run(count, 0, 2)), 0);
  return out.InsertValue(even, Pick(out, call[0], Run(count, 1, 2)), 1);
}

ValueId Steps(Emitter& out, TypeId type) {
  std::vector<ValueId> numbers;
  for (const uint32_t lane : Run(Lanes(out, type))) {
    numbers.push_back(out.Integer(out.types().ScalarOf(type), lane));
  }
  return out.body().constants().AddWithOperands(ConstantKind::kAggregate, type, numbers);
}

Expanded StepVector(Emitter& out, const IntrinsicCall& call) {
  if (Lanes(out, call.type) == 0) return std::nullopt;
  return Steps(out, call.type);
}

// The lanes below `bound - base` are active.
Expanded ActiveLanes(Emitter& out, const IntrinsicCall& call) {
  const uint32_t count = Lanes(out, call.type);
  if (count == 0 || out.WidthOf(call[0]) < 16) return std::nullopt;
  const ValueId base = out.Stable(call[0]);
  const ValueId room =
      out.Binary(kSub, EmitIntegerExtreme(out, Predicate::kUgt, call[1], base), base);
  const TypeId type = out.types().Vector(out.TypeOf(base), count);
  const ValueId rooms = Pick(out, out.WithLane(out.Undef(type), room, 0), Run(count, 0, 0));
  return out.Compare(Predicate::kUlt, Steps(out, type), rooms);
}

constexpr std::string_view kByLanes = "Operations on halves and lanes, if the length is fixed";
constexpr std::string_view kShuffles = "Shuffles and constants, if the length is fixed";

constexpr Expansion kRows[] = {
    {"experimental.cttz.elts", FirstSetLane, kByLanes},
    {"experimental.vector.extract.last.active", LastActive, kByLanes},
    {"vector.partial.reduce.add", ReducePartly, kByLanes},
    {"vector.partial.reduce.fadd", ReducePartly, kByLanes},
    {"vector.reduce.add", Reduce, kByLanes},
    {"vector.reduce.and", Reduce, kByLanes},
    {"vector.reduce.fadd", Reduce, kByLanes},
    {"vector.reduce.fmax", Reduce, kByLanes},
    {"vector.reduce.fmaximum", Reduce, kByLanes},
    {"vector.reduce.fmin", Reduce, kByLanes},
    {"vector.reduce.fminimum", Reduce, kByLanes},
    {"vector.reduce.fmul", Reduce, kByLanes},
    {"vector.reduce.mul", Reduce, kByLanes},
    {"vector.reduce.or", Reduce, kByLanes},
    {"vector.reduce.smax", Reduce, kByLanes},
    {"vector.reduce.smin", Reduce, kByLanes},
    {"vector.reduce.umax", Reduce, kByLanes},
    {"vector.reduce.umin", Reduce, kByLanes},
    {"vector.reduce.xor", Reduce, kByLanes},
    {"get.active.lane.mask", ActiveLanes, kShuffles, 12},
    {"stepvector", StepVector, kShuffles},
    {"vector.deinterleave2", Deinterleave, kShuffles},
    {"vector.extract", Extract, kShuffles},
    {"vector.insert", Insert, kShuffles},
    {"vector.interleave2", Interleave, kShuffles},
    {"vector.reverse", Reverse, kShuffles},
    {"vector.splice", Splice, kShuffles},
    {"vector.splice.left", Splice, kShuffles},
    {"vector.splice.right", Splice, kShuffles},
};

}  // namespace
}  // namespace vector_expansions

std::span<const Expansion> VectorExpansions() { return vector_expansions::kRows; }

}  // namespace cfgkit::convert
