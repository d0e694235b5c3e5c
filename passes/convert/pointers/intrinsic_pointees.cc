#include "passes/convert/pointers/intrinsic_pointees.h"

#include <algorithm>
#include <string>
#include <utility>

#include "absl/strings/str_cat.h"
#include "cfg/ir/inst_views.h"
#include "cfg/ir/schema/intrinsics.h"
#include "passes/convert/mangling.h"
#include "passes/convert/pointers/typed_attributes.h"

namespace cfgkit::convert::pointers {
namespace {

enum class PointsTo : uint8_t {
  kOther,    // The type of another part of the signature.
  kElement,  // The element of that.
  kStated,   // What `elementtype` says.
  kPointer,
  kEmptyStruct,
};

// Parts count as in `IntrinsicPointees::Pointee`. The first three kinds are spelt in the name, by
// its last pointer.
struct PointeeRule {
  std::string_view name;  // After "llvm.". It also stands for those that go on after a dot.
  uint32_t part;
  PointsTo pointee;
  uint32_t other = 0;
};
constexpr PointeeRule kPointeeRules[] = {
    {"aarch64.ldaxr", 1, PointsTo::kStated},
    {"aarch64.ldxr", 1, PointsTo::kStated},
    {"aarch64.stlxr", 2, PointsTo::kStated},
    {"aarch64.stxr", 2, PointsTo::kStated},
    {"amdgcn.atomic", 1, PointsTo::kOther},
    {"amdgcn.ds.fadd", 1, PointsTo::kOther},
    {"amdgcn.ds.fmax", 1, PointsTo::kOther},
    {"amdgcn.ds.fmin", 1, PointsTo::kOther},
    {"amdgcn.ds.ordered", 1, PointsTo::kOther},
    {"amdgcn.flat.atomic", 1, PointsTo::kOther},
    {"amdgcn.global.atomic", 1, PointsTo::kOther},
    {"arm.ldaex", 1, PointsTo::kStated},
    {"arm.ldrex", 1, PointsTo::kStated},
    {"arm.stlex", 2, PointsTo::kStated},
    {"arm.strex", 2, PointsTo::kStated},
    {"experimental.gc.statepoint", 3, PointsTo::kStated},
    {"gcread", 2, PointsTo::kPointer},
    {"gcroot", 1, PointsTo::kPointer},
    {"gcwrite", 3, PointsTo::kPointer},
    {"invariant.end", 1, PointsTo::kEmptyStruct},
    {"invariant.start", 0, PointsTo::kEmptyStruct},
    {"masked.compressstore", 2, PointsTo::kElement, 1},
    {"masked.expandload", 1, PointsTo::kElement},
    {"masked.gather", 1, PointsTo::kElement},
    {"masked.load", 1, PointsTo::kOther},
    {"masked.scatter", 2, PointsTo::kElement, 1},
    {"masked.store", 2, PointsTo::kOther, 1},
    {"matrix.column.major.load", 1, PointsTo::kElement},
    {"matrix.column.major.store", 2, PointsTo::kElement, 1},
    {"nvvm.atomic", 1, PointsTo::kOther},
    {"nvvm.ldg.global", 1, PointsTo::kOther},
    {"nvvm.ldu.global", 1, PointsTo::kOther},
    {"objc.copyWeak", 1, PointsTo::kPointer},
    {"objc.copyWeak", 2, PointsTo::kPointer},
    {"objc.destroyWeak", 1, PointsTo::kPointer},
    {"objc.initWeak", 1, PointsTo::kPointer},
    {"objc.loadWeak", 1, PointsTo::kPointer},
    {"objc.loadWeakRetained", 1, PointsTo::kPointer},
    {"objc.moveWeak", 1, PointsTo::kPointer},
    {"objc.moveWeak", 2, PointsTo::kPointer},
    {"objc.storeStrong", 1, PointsTo::kPointer},
    {"objc.storeWeak", 1, PointsTo::kPointer},
    {"preserve.array.access.index", 1, PointsTo::kStated},
    {"preserve.struct.access.index", 1, PointsTo::kStated},
    {"stackprotector", 2, PointsTo::kPointer},
    {"swift.async.context.addr", 0, PointsTo::kPointer},
    {"vp.gather", 1, PointsTo::kElement},
    {"vp.load", 1, PointsTo::kOther},
    {"vp.scatter", 2, PointsTo::kElement, 1},
    {"vp.store", 2, PointsTo::kOther, 1},
};

std::span<const PointeeRule> PointeeRulesOf(std::string_view name) {
  if (!IsIntrinsicName(name)) return {};
  name.remove_prefix(name.find('.') + 1);
  const auto applies = [name](const PointeeRule& rule) {
    return name.starts_with(rule.name) &&
           (name.size() == rule.name.size() || name[rule.name.size()] == '.');
  };
  const PointeeRule* first = std::ranges::find_if(kPointeeRules, applies);
  return {first, std::find_if_not(first, std::end(kPointeeRules), applies)};
}

// None if it has no such part.
TypeId PartOfSignature(const Type& signature, uint32_t part) {
  if (part > signature.members.size()) return {};
  return part == 0 ? signature.element : signature.members[part - 1];
}

bool HoldsPointers(const TypeTable& types, TypeId id) {
  return id && types[types.ScalarOf(id)].is_pointer();
}

// Where the `p3` or `v2p3` ends that starts at `at`, or 0 if none does.
size_t EndOfPointer(std::string_view name, size_t at) {
  const auto skip = [&](std::string_view letters) {
    if (!name.substr(at).starts_with(letters)) return false;
    const size_t end =
        std::min(name.find_first_not_of("0123456789", at + letters.size()), name.size());
    if (end == at + letters.size()) return false;
    at = end;
    return true;
  };
  if (!skip("v")) skip("nxv");
  return skip("p") ? at : 0;
}

bool IsIntrinsicWithPointers(const TypeTable& types, const Global& global) {
  if (!global.is_function() || !IsIntrinsicName(global.name)) return false;
  const Type& signature = types[global.value_type];
  for (uint32_t part = 0; part <= signature.members.size(); ++part) {
    if (HoldsPointers(types, PartOfSignature(signature, part))) return true;
  }
  return false;
}

// The name of a struct may have dots, so the signature tells where a pointee ends.
std::string WithoutPointees(const TypeTable& types, const Global& function) {
  const std::string_view name = function.name;
  const Type& signature = types[function.value_type];
  std::vector<std::string> pointers;
  for (uint32_t part = 0; part <= signature.members.size(); ++part) {
    const TypeId type = PartOfSignature(signature, part);
    if (HoldsPointers(types, type)) pointers.push_back(Mangled(types, type));
  }
  std::string result;
  for (size_t at = 0; at < name.size();) {
    size_t end = std::min(name.find('.', at), name.size());
    const size_t pointer_end = EndOfPointer(name, at);
    result.append(at == 0 ? "" : ".").append(name, at, (pointer_end != 0 ? pointer_end : end) - at);
    for (const std::string& mangled : pointers) {
      if (!name.substr(at).starts_with(mangled)) continue;
      end = std::max(end, std::min(name.find('.', at + mangled.size()), name.size()));
    }
    at = end + 1;
  }
  return result;
}

// Equal for signatures that differ only in what their pointers point to.
std::string OpaqueSpellingOf(const TypeTable& types, const Type& signature) {
  std::string text;
  for (uint32_t part = 0; part <= signature.members.size(); ++part) {
    const TypeId id = PartOfSignature(signature, part);
    if (HoldsPointers(types, id)) {
      absl::StrAppend(&text, " p", types[types.ScalarOf(id)].address_space, "x", types[id].length);
    } else {
      absl::StrAppend(&text, " ", id.index());
    }
  }
  return text;
}

// Calls `change` on the callee of each direct call.
template <typename Change>
void ChangeCallees(Module& module, Change change) {
  for (GlobalId function : module.DefinedFunctions()) {
    Body& body = *module.body(function);
    for (BlockId block : body.blocks()) {
      for (InstId inst : body.insts(block)) {
        if (!IsCall(body.opcode(inst)) || !body.operand(inst, 0).is_global()) continue;
        body.mutable_operands(inst)[0] = change(CallView(body, inst));
      }
    }
  }
}

}  // namespace

std::optional<uint32_t> ArgumentWithElementType(std::string_view name) {
  const std::span<const PointeeRule> rules = PointeeRulesOf(name);
  if (rules.empty() || rules[0].pointee != PointsTo::kStated) return std::nullopt;
  return rules[0].part - 1;
}

IntrinsicPointees::IntrinsicPointees(Module& module) {
  const TypeTable& types = module.types();
  bool any_is_stated = false;
  for (GlobalId id : module.globals()) {
    if (!module.global(id).is_function()) continue;
    const Type& signature = types[module.global(id).value_type];
    for (const PointeeRule& rule : PointeeRulesOf(module.global(id).name)) {
      const TypeId other = PartOfSignature(signature, rule.other);
      if (!HoldsPointers(types, PartOfSignature(signature, rule.part)) || !other) continue;
      if (rule.pointee == PointsTo::kStated) {
        any_is_stated = true;
        pointees_[id].push_back({rule.part, kInt8Type});
      } else if (rule.pointee > PointsTo::kStated) {
        const bool is_pointer = rule.pointee == PointsTo::kPointer;
        pointees_[id].push_back({rule.part, is_pointer ? types.Pointer({}) : types.Struct({})});
      } else if (other != kVoidType) {
        const bool is_whole = rule.pointee == PointsTo::kOther;
        pointees_[id].push_back({rule.part, is_whole ? other : types.ScalarOf(other)});
      }
    }
  }
  if (any_is_stated) SplitByElementType(module);
}

void IntrinsicPointees::SplitByElementType(Module& module) {
  std::map<GlobalId, std::map<TypeId, GlobalId>> overloads;
  ChangeCallees(module, [&](const CallView& call) {
    const GlobalId callee = call.callee().global();
    if (Of(callee).empty() || !ArgumentWithElementType(module.global(callee).name)) return callee;
    const uint32_t part = Of(callee)[0].part;
    const AttributeSetId set =
        module.attributes().SetOf(call.attributes(), ParameterSlot(part - 1));
    const TypeId stated = StatedPointee(module.attributes(), set);
    const TypeId pointee = stated ? stated : kInt8Type;
    GlobalId& overload = overloads[callee][pointee];
    if (overload) return overload;
    overload =
        overloads[callee].size() == 1 ? callee : module.AddGlobal(Global(module.global(callee)));
    pointees_[overload] = {{part, pointee}};
    return overload;
  });
}

std::span<const IntrinsicPointees::Pointee> IntrinsicPointees::Of(GlobalId function) const {
  const auto found = pointees_.find(function);
  return found != pointees_.end() ? found->second : std::span<const Pointee>();
}

void AddPointeesToNames(Module& module) {
  const TypeTable& types = module.types();
  for (GlobalId id : module.globals()) {
    const Global& function = module.global(id);
    if (!IsIntrinsicWithPointers(types, function)) continue;
    TypeId pointee = kInt8Type;
    for (const PointeeRule& rule : PointeeRulesOf(function.name)) {
      const TypeId pointer = PartOfSignature(types[function.value_type], rule.part);
      if (rule.pointee > PointsTo::kStated || !HoldsPointers(types, pointer)) continue;
      pointee = types[types.ScalarOf(pointer)].element;
    }
    std::string name(function.name);
    for (size_t end = name.size(), dot = 0; end > 0; end = dot) {
      dot = name.rfind('.', end - 1);
      if (dot == name.npos) break;
      if (EndOfPointer(name, dot + 1) != end) continue;
      name.insert(end, Mangled(types, std::exchange(pointee, kInt8Type)));
    }
    module.Rename(id, name);
  }
}

std::vector<GlobalId> RemovePointeesFromNames(Module& module) {
  const TypeTable& types = module.types();
  std::map<std::string, GlobalId> by_name;
  IdMap<GlobalId, GlobalId> merged_into(module.global_count());
  std::vector<GlobalId> merged;
  const auto spelling_of = [&](GlobalId id) {
    return OpaqueSpellingOf(types, types[module.global(id).value_type]);
  };
  for (GlobalId id : module.globals()) {
    if (!IsIntrinsicWithPointers(types, module.global(id))) continue;
    const auto [first, is_new] = by_name.try_emplace(WithoutPointees(types, module.global(id)), id);
    if (is_new) {
      module.Rename(id, first->first);
    } else if (spelling_of(id) == spelling_of(first->second)) {
      merged_into[id] = first->second;
      merged.push_back(id);
    } else {
      module.Rename(id, absl::StrCat(first->first, ".", id.index()));
    }
  }
  if (merged.empty()) return merged;
  ChangeCallees(module, [&](const CallView& call) {
    const GlobalId callee = call.callee().global();
    return merged_into[callee] ? merged_into[callee] : callee;
  });
  return merged;
}

}  // namespace cfgkit::convert::pointers
