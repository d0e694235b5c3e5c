#include "passes/convert/debug_info/local_entities.h"

#include <algorithm>
#include <map>
#include <string_view>
#include <utility>
#include <vector>

#include "cfg/ir/schema/metadata.h"
#include "passes/convert/debug_info/dwarf.h"
#include "passes/convert/debug_info/pool_edits.h"

namespace cfgkit::convert::debug {
namespace {

class EntityMover {
 public:
  EntityMover(Module& module, LlvmVersion to) : module_(module), ir_(module), to_(to) {}

  void Run() {
    for (GlobalId function : module_.DefinedFunctions()) {
      Body& body = *module_.body(function);
      if (ListsWhatUnitsMust(body)) HoistMetadata(module_, body);
    }
    const uint32_t count = module_.metadata().size();
    for (uint32_t index = 0; index < count; ++index) {
      const MetadataId id(Owner::kModule, index);
      if (KindOf(ir_, id) == MetadataKind::kSubprogram) Empty(id, kRetained);
      if (KindOf(ir_, id) != MetadataKind::kCompileUnit) continue;
      for (std::string_view list : {"imports", "enums", "globals"}) Empty(id, list);
    }
    for (const auto& [place, added] : arrivals_) {
      std::vector<MetadataId> all = ListOf(ir_, place.first, place.second);
      all.insert(all.end(), added.begin(), added.end());
      SetList(place.first, place.second, all);
    }
  }

 private:
  static constexpr std::string_view kRetained = "retainedNodes";

  static std::vector<MetadataId> ListOf(const IrView& ir, MetadataId node, std::string_view list) {
    return ir.TupleOperands(FindReference(ir.metadata(node), list));
  }
  void SetList(MetadataId node, std::string_view list, std::span<const MetadataId> members) {
    const MetadataId tuple = module_.metadata().AddTuple(members);
    SetReference(module_.metadata(), node.index(), list, tuple);
  }

  // The list of a unit where the release has such a thing. Empty if a subprogram has it.
  std::string_view UnitListFor(const IrView& ir, MetadataId entity) const {
    const MetadataKind kind = KindOf(ir, entity);
    if (kind == MetadataKind::kImportedEntity) return to_ < Llvm(17) ? "imports" : "";
    if (to_ >= Llvm(23)) return "";
    if (kind == MetadataKind::kGlobalVariableExpression) return "globals";
    if (kind != MetadataKind::kCompositeType && kind != MetadataKind::kDerivedType) return "";
    const bool is_enum = FindRawField(ir.metadata(entity), "tag") == dwarf::kEnumerationTag;
    return is_enum ? "enums" : "retainedTypes";
  }

  bool ListsWhatUnitsMust(const Body& body) const {
    const IrView ir(module_, body);
    for (uint32_t index = 0; index < body.metadata().size(); ++index) {
      if (body.metadata()[index].kind() != MetadataKind::kSubprogram) continue;
      for (MetadataId entity : ListOf(ir, {Owner::kBody, index}, kRetained)) {
        if (!UnitListFor(ir, entity).empty()) return true;
      }
    }
    return false;
  }

  // Takes from a list what belongs in another.
  void Empty(MetadataId node, std::string_view list) {
    std::vector<MetadataId> members = ListOf(ir_, node, list);
    const size_t moved = std::erase_if(members, [&](MetadataId entity) {
      const std::string_view unit_list = UnitListFor(ir_, entity);
      if (!entity || unit_list.empty() == (list == kRetained)) return false;
      const MetadataId owner =
          list == kRetained ? FindReference(ir_.metadata(node), "unit") : FunctionOf(entity);
      if (owner) arrivals_[{owner, list == kRetained ? unit_list : kRetained}].push_back(entity);
      return static_cast<bool>(owner);
    });
    if (moved != 0) SetList(node, list, members);
  }

  MetadataId FunctionOf(MetadataId entity) const {
    if (const MetadataId variable = FindReference(ir_.metadata(entity), "var")) entity = variable;
    return SubprogramOf(ir_, FindReference(ir_.metadata(entity), "scope"));
  }

  Module& module_;
  const IrView ir_;
  const LlvmVersion to_;
  std::map<std::pair<MetadataId, std::string_view>, std::vector<MetadataId>> arrivals_;
};

}  // namespace

void RelistLocalEntities(Module& module, LlvmVersion to) { EntityMover(module, to).Run(); }

}  // namespace cfgkit::convert::debug
