#include "cfg/ir/verify/attributes.h"

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

#include "cfg/ir/verify/attribute_values.h"

namespace cfgkit::verify {
namespace {

using Attr = AttributeKind;

struct Exclusion {
  Attr first;
  Attr second;
  uint8_t places = kOnFunction | kOnParameter | kOnResult;
};

// On a function, LLVM merges the old attributes on memory.
constexpr Exclusion kExclusions[] = {
    {Attr::kZeroExt, Attr::kSignExt},
    {Attr::kStructRet, Attr::kReturned},
    {Attr::kInAlloca, Attr::kReadOnly},
    {Attr::kReadNone, Attr::kReadOnly, kOnParameter},
    {Attr::kReadNone, Attr::kWriteOnly, kOnParameter},
    {Attr::kReadOnly, Attr::kWriteOnly, kOnParameter},
    {Attr::kWritable, Attr::kReadNone},
    {Attr::kWritable, Attr::kReadOnly},
    {Attr::kNoInline, Attr::kAlwaysInline},
    {Attr::kOptNone, Attr::kOptSize},
    {Attr::kOptNone, Attr::kMinSize},
    {Attr::kOptNone, Attr::kOptDebug},
    {Attr::kOptDebug, Attr::kOptSize},
    {Attr::kOptDebug, Attr::kMinSize},
    {Attr::kSanitizeRealtime, Attr::kSanitizeRealtimeBlocking},
};

// Each says how an argument is passed, so a parameter has one at most; but inreg goes with sret.
constexpr Attr kWaysOfPassing[] = {Attr::kByVal, Attr::kInAlloca,  Attr::kPreallocated, Attr::kNest,
                                   Attr::kByRef, Attr::kStructRet, Attr::kInReg};
constexpr Attr kOnOneParameter[] = {Attr::kNest,      Attr::kReturned,   Attr::kStructRet,
                                    Attr::kSwiftSelf, Attr::kSwiftAsync, Attr::kSwiftError};

std::string_view NameOf(Attr kind) { return FindInfo(kind)->spelling; }

Fault Blame(Context& context, const Attribute& attribute, Fault fault) {
  if (attribute.kind != Attr::kString) {
    return context.Say({"the attribute ", NameOf(attribute.kind), " ", fault.text()});
  }
  return context.Say({"the attribute \"", attribute.key, "\" ", fault.text()});
}

Fault BlamePair(Context& context, Attr first, Attr second) {
  return context.Say({"the attributes ", NameOf(first), " and ", NameOf(second), " conflict"});
}

AttributeMask KindsIn(Context& context, AttributeSetId id) {
  if (id.index() >= context.module().attributes().set_count()) return {};
  SetFacts& facts = context.facts(id);
  if (std::exchange(facts.is_known, true)) return facts.kinds;
  for (const Attribute& attribute : context.module().attributes().set(id)) {
    if (FindInfo(attribute.kind) != nullptr) facts.kinds.Add(attribute.kind);
  }
  return facts.kinds;
}

bool Fits(const TypeTable& types, AttributeFit fit, TypeId id) {
  switch (fit) {
    case AttributeFit::kAny:
      return true;
    case AttributeFit::kValue:
      return id != kVoidType;
    case AttributeFit::kInteger:
      return types[id].is_integer();
    case AttributeFit::kIntegers:
      return types[types.ScalarOf(id)].is_integer();
    case AttributeFit::kPointer:
      return types[id].is_pointer();
    case AttributeFit::kPointers:
      return types[types.ScalarOf(id)].is_pointer();
    case AttributeFit::kFloats:
      return HoldsFloats(types, id);
  }
  return false;
}

Fault CheckCompany(Context& context, std::span<const Attribute> set, const AttributeMask& kinds,
                   uint8_t place) {
  for (const auto& [first, second, places] : kExclusions) {
    if ((places & place) != 0 && kinds.Has(first) && kinds.Has(second)) {
      return BlamePair(context, first, second);
    }
  }
  if (place == kOnFunction) {
    return Require(!kinds.Has(Attr::kOptNone) || kinds.Has(Attr::kNoInline),
                   "the attribute optnone needs noinline");
  }
  Attr way = Attr::kString;
  for (Attr kind : kWaysOfPassing) {
    if (!kinds.Has(kind) || (kind == Attr::kInReg && way == Attr::kStructRet)) continue;
    if (way != Attr::kString) return BlamePair(context, way, kind);
    way = kind;
  }
  return Require(!kinds.Has(Attr::kImmArg) || set.size() == (kinds.Has(Attr::kRange) ? 2 : 1) ||
                     context.is_bitcode(),
                 "the attribute immarg goes with none but range");
}

// What does not depend on a type.
Fault CheckSet(Context& context, AttributeSetId id, uint8_t place) {
  if (id.index() >= context.module().attributes().set_count()) {
    return "a set of attributes does not exist";
  }
  if ((context.facts(id).sound_places & place) != 0) return {};
  const std::span<const Attribute> set = context.module().attributes().set(id);
  bool depends_on_function = false;
  for (const Attribute& attribute : set) {
    const AttributeInfo* info = FindInfo(attribute.kind);
    if (info != nullptr && (info->places & place) == 0) {
      return Blame(context, attribute,
                   place == kOnFunction    ? "cannot be on a function"
                   : place == kOnParameter ? "cannot be on a parameter"
                                           : "cannot be on a result");
    }
    if (const Fault fault = CheckAttributeValue(context, attribute)) {
      return Blame(context, attribute, fault);
    }
    depends_on_function = depends_on_function || DependsOnFunction(attribute);
  }
  const AttributeMask kinds = KindsIn(context, id);
  if (const Fault fault = CheckCompany(context, set, kinds, place)) return fault;
  SetFacts& facts = context.facts(id);
  facts.sound_places |= place;
  facts.depends_on_function = depends_on_function;
  return {};
}

Fault CheckSetOnValue(Context& context, AttributeSetId id, uint8_t place, TypeId type) {
  if (const Fault fault = CheckSet(context, id, place)) return fault;
  if (context.is_bitcode() || context.facts(id).sound_type == type) return {};
  const TypeTable& types = context.module().types();
  for (const Attribute& attribute : context.module().attributes().set(id)) {
    const AttributeInfo* info = FindInfo(attribute.kind);
    if (info == nullptr) continue;
    if (!AttributeFits(types, *info, type) ||
        (attribute.kind == Attr::kRange && attribute.integer != types[types.ScalarOf(type)].bits)) {
      return Blame(context, attribute, "does not fit the type of its value");
    }
  }
  context.facts(id).sound_type = type;
  return {};
}

Fault CheckSetOnFunction(Context& context, AttributeSetId id, AttributeListId list,
                         const Type& signature) {
  if (const Fault fault = CheckSet(context, id, kOnFunction)) return fault;
  if (!context.facts(id).depends_on_function) return {};
  for (const Attribute& attribute : context.module().attributes().set(id)) {
    if (const Fault fault = CheckFunctionAttribute(context, attribute, list, signature)) {
      return Blame(context, attribute, fault);
    }
  }
  return {};
}

// Whether a bitcast that loses nothing goes from one to the other.
bool IsSameBits(const TypeTable& types, TypeId from, TypeId to) {
  const auto vector_bits = [&](const Type& type) { return type.length * types[type.element].bits; };
  const Type& left = types[from];
  const Type& right = types[to];
  if (left.is_pointer() && right.is_pointer()) return left.address_space == right.address_space;
  return from == to || (left.is_vector() && right.is_vector() && left.scalable == right.scalable &&
                        vector_bits(left) == vector_bits(right));
}

bool MayWriteArguments(Context& context, AttributeListId list) {
  constexpr uint64_t kWritesArguments = 2;
  const Attribute* memory =
      context.module().attributes().Find(list, AttributeSlot::kFunction, Attr::kMemory);
  return (memory == nullptr || (memory->integer & kWritesArguments) != 0) &&
         !KindsAt(context, list, AttributeSlot::kFunction)
              .HasAny({Attr::kReadNone, Attr::kReadOnly, Attr::kInaccessibleMemOnly});
}

// `seen` has the kinds on the other parameters so far. CheckAttributeList lists those whose rules
// look at the signature.
Fault CheckAmongParameters(Context& context, const AttributeMask& kinds, const AttributeMask& seen,
                           uint32_t position, const Type& signature,
                           std::span<const TypeId> arguments) {
  for (Attr kind : kOnOneParameter) {
    if (kinds.Has(kind) && seen.Has(kind)) {
      return context.Say({"the attribute ", NameOf(kind), " is on two parameters"});
    }
  }
  if (kinds.Has(Attr::kStructRet) && (position > 1 || position >= signature.members.size())) {
    return "the attribute sret is on neither the first parameter nor the second";
  }
  if (kinds.Has(Attr::kInAlloca) && position + 1 != arguments.size()) {
    return "the attribute inalloca is not on the last parameter";
  }
  return Require(!kinds.Has(Attr::kReturned) ||
                     IsSameBits(context.module().types(), arguments[position], signature.element),
                 "the attribute returned is on a parameter that the result's type does not match");
}

[[gnu::noinline]] void LearnList(Context& context, AttributeListId list, ListFacts& facts) {
  facts.is_known = true;
  for (const auto& [slot, set] : context.module().attributes().list(list)) {
    if (slot != AttributeSlot::kFunction && slot != AttributeSlot::kResult) {
      facts.on_parameters.Add(KindsIn(context, set));
    }
  }
  facts.marks_arguments = facts.on_parameters.HasAny(
      {Attr::kImmArg, Attr::kSwiftError, Attr::kInAlloca, Attr::kPreallocated, Attr::kElementType});
  const AttributeMask own = KindsAt(context, list, AttributeSlot::kFunction);
  facts.is_unusual = facts.marks_arguments || own.HasAny({Attr::kSpeculatable, Attr::kPreallocated,
                                                          Attr::kJumpTable, Attr::kDenormalFpEnv});
  facts.is_naked = own.Has(Attr::kNaked);
}

}  // namespace

bool AttributeFits(const TypeTable& types, const AttributeInfo& info, TypeId type) {
  const bool extends = info.kind == Attr::kZeroExt || info.kind == Attr::kSignExt;
  return Fits(types, info.fits, type) || (extends && types[type].is_byte());
}

Fault CheckAttributeList(Context& context, AttributeListId list, const Type& signature,
                         std::span<const TypeId> arguments) {
  if (!list || arguments.size() >= context.facts(list).least_arguments) return {};
  const AttributeTable& table = context.module().attributes();
  AttributeMask seen;
  uint32_t least_arguments = 0;
  bool depends_on_types = !context.is_bitcode();
  for (const auto& [slot, set] : table.list(list)) {
    const uint32_t position = ParameterOf(slot);
    Fault fault;
    if (!set) continue;
    if (slot == AttributeSlot::kFunction) {
      fault = CheckSetOnFunction(context, set, list, signature);
      depends_on_types |= !fault && context.facts(set).depends_on_function;
    } else if (slot == AttributeSlot::kResult) {
      fault = CheckSetOnValue(context, set, kOnResult, signature.element);
    } else if (position >= arguments.size()) {
      fault = "it has attributes for a parameter that it lacks";
    } else {
      fault = CheckSetOnValue(context, set, kOnParameter, arguments[position]);
      if (fault) return fault;
      const AttributeMask& kinds = context.facts(set).kinds;
      fault = CheckAmongParameters(context, kinds, seen, position, signature, arguments);
      seen.Add(kinds);
      least_arguments = std::max(least_arguments, position + 1);
    }
    if (fault) return fault;
  }
  if (seen.Has(Attr::kWritable) && !MayWriteArguments(context, list)) {
    return "the attribute writable is on a function that writes to no argument";
  }
  if (!depends_on_types && !seen.HasAny({Attr::kStructRet, Attr::kInAlloca, Attr::kReturned})) {
    context.facts(list).least_arguments = least_arguments;
  }
  return {};
}

AttributeMask KindsAt(Context& context, AttributeListId list, AttributeSlot slot) {
  return KindsIn(context, context.module().attributes().SetOf(list, slot));
}

std::vector<AttributeSetId> SetsOfParameters(const Module& module, AttributeListId list,
                                             size_t count) {
  std::vector<AttributeSetId> sets(count);
  for (const auto& [slot, set] : module.attributes().list(list)) {
    if (ParameterOf(slot) < count) sets[ParameterOf(slot)] = set;
  }
  return sets;
}

const Attribute* FindIn(const Module& module, AttributeSetId set, AttributeKind kind) {
  const std::span<const Attribute> attributes = module.attributes().set(set);
  const auto found = std::ranges::find(attributes, kind, &Attribute::kind);
  return found == attributes.end() ? nullptr : &*found;
}

const ListFacts& FactsOfList(Context& context, AttributeListId list) {
  static constexpr ListFacts kOfNone;
  if (!list) return kOfNone;
  ListFacts& facts = context.facts(list);
  if (!facts.is_known) LearnList(context, list, facts);
  return facts;
}

}  // namespace cfgkit::verify
