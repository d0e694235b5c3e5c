#include "cfg/ir/verify/named_metadata.h"

#include <algorithm>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "cfg/ir/verify/call.h"
#include "cfg/ir/verify/debug_nodes.h"
#include "cfg/ir/verify/nodes.h"
#include "cfg/ir/verify/references.h"
#include "cfg/ir/verify/tbaa.h"

namespace cfgkit::verify {
namespace {

// How a linker merges two flags with one name.
enum FlagBehavior : uint8_t {
  kError = 1,
  kWarning,
  kRequire,
  kOverride,
  kAppend,
  kAppendUnique,
  kMax,
  kMin
};

Fault CheckFlagBehavior(const IrView& ir, uint64_t behavior, Operand value) {
  switch (behavior) {
    case kError:
    case kWarning:
    case kOverride:
      return {};
    case kRequire:
      return Require(value.size() == 2 && value[0].is_string(),
                     "a requirement is not a name and a value");
    case kAppend:
    case kAppendUnique:
      return Require(value.is_node(), "a flag to append to is not a node");
    case kMax:
      return Require(value.is_integer(), "a maximum is not an integer");
    case kMin: {
      if (!value.is_integer()) return "a minimum is not an integer";
      const uint32_t sign = value.integer_bits() - 1;
      return Require((ir.constant(value.value()).word(sign / 64) >> sign % 64) == 0,
                     "a minimum is negative");
    }
    default:
      return "a flag has no known behaviour";
  }
}

bool IsCallGraphEdge(const IrView& ir, Operand edge) {
  const auto is_end = [&](Operand end) {
    return end.is_null() ||
           (end.value() && Call::FunctionIn(ir, Uncast(ir, end.value())) != nullptr);
  };
  return edge.size() == 3 && is_end(edge[0]) && is_end(edge[1]) && edge[2].value() &&
         ir.types()[edge[2].type()].is_integer();
}

Fault CheckKnownFlag(const Context& context, const IrView& ir, std::string_view name,
                     Operand value) {
  if (name == "wchar_size" || name == "SemanticInterposition")
    return Require(value.is_integer(), "it is not an integer");
  if (name == "CG Profile") {
    return Require(
        value.is_node() && value.All([&](Operand edge) { return IsCallGraphEdge(ir, edge); }),
        "an entry is not two functions and a count");
  }
  if (name != "Linker Options" || context.is_bitcode() || !context.Since(5)) return {};
  const std::vector<NamedMetadata>& all = ir.module().named_metadata();
  return Require(std::ranges::count(all, "llvm.linker.options", &NamedMetadata::name) != 0,
                 "!llvm.linker.options has replaced it");
}

Fault CheckModuleFlags(Context& context, const IrView& ir, std::span<const MetadataId> flags) {
  absl::flat_hash_map<std::string_view, MetadataId> values;
  std::vector<Operand> requirements;
  for (MetadataId id : flags) {
    const Operand flag(ir, id);
    if (flag.size() != 3 || !flag[1].is_string())
      return "a flag is not a behaviour, a name and a value";
    const std::string_view name = flag[1].string();
    const uint64_t behavior = flag[0].integer().value_or(0);
    Fault fault = CheckFlagBehavior(ir, behavior, flag[2]);
    if (behavior == kRequire) {
      requirements.push_back(flag[2]);
    } else if (!fault) {
      fault = values.emplace(name, flag[2].id()).second ? CheckKnownFlag(context, ir, name, flag[2])
                                                        : "another flag has the same name";
    }
    if (fault) return context.Say({"\"", name, "\": ", fault.text()});
  }
  for (Operand requirement : requirements) {
    const auto found = values.find(requirement[0].string());
    if (found == values.end() || !Operand(ir, found->second).SameAs(requirement[1])) {
      return context.Say(
          {"\"", requirement[0].string(), "\" does not have the value that another flag requires"});
    }
  }
  return Require(values.contains("aarch64-elf-pauthabi-platform") ==
                     values.contains("aarch64-elf-pauthabi-version"),
                 "aarch64-elf-pauthabi-platform and aarch64-elf-pauthabi-version go together");
}

Fault CheckNamedList(Context& context, const IrView& ir, const NamedMetadata& named) {
  if (named.name == "llvm.errno.tbaa" && named.operands.empty()) return "it is empty";
  for (MetadataId id : named.operands) {
    if (id && !IsNode(ir, id)) return "an operand is not a node";
    const Operand node(ir, id);
    if ((named.name == "llvm.ident" || named.name == "llvm.commandline") &&
        (node.size() != 1 || !node[0].is_string())) {
      return "an operand is not a node with one string";
    }
    if (named.name == "llvm.errno.tbaa") {
      if (const Fault fault = CheckAccessTag(context, node)) return fault;
    }
  }
  return named.name == "llvm.module.flags" ? CheckModuleFlags(context, ir, named.operands)
                                           : Fault();
}

Fault CheckHeldDebugNodes(Context& context, const IrView& ir, const NamedMetadata& named,
                          absl::flat_hash_set<MetadataId>& seen) {
  if (!context.Since(22) || named.name.starts_with("llvm.dbg.") || named.name == "llvm.gcov")
    return {};
  for (MetadataId id : named.operands) {
    if (const Fault fault = CheckDebugNodes(context, ir, id, seen)) return fault;
  }
  return {};
}

}  // namespace

absl::Status CheckNamedMetadata(Context& context) {
  const IrView ir(context.module());
  absl::flat_hash_set<MetadataId> seen;
  for (const NamedMetadata& named : ir.module().named_metadata()) {
    Fault fault = CheckNamedList(context, ir, named);
    if (!fault) fault = CheckHeldDebugNodes(context, ir, named, seen);
    if (fault) {
      return absl::InvalidArgumentError("!" + named.name + ": " + fault.text());
    }
  }
  return absl::OkStatus();
}

}  // namespace cfgkit::verify
