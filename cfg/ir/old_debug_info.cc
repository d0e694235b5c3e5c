#include "cfg/ir/old_debug_info.h"

#include <algorithm>
#include <string_view>
#include <unordered_map>
#include <utility>

#include "cfg/ir/ir_view.h"
#include "cfg/ir/schema/debug_operations.h"
#include "cfg/ir/schema/metadata.h"

namespace cfgkit::internal {
namespace {

using Kind = MetadataKind;

constexpr uint64_t kNullField = MetadataId().bits();

// The first release whose nodes need no relinking.
constexpr LlvmVersion kRelinked = Llvm(4);

std::vector<uint64_t> FieldsOf(MetadataView node) {
  std::vector<uint64_t> fields(node.size());
  for (uint32_t position = 0; position < node.size(); ++position) {
    fields[position] = node.field(position);
  }
  return fields;
}

class Respeller {
 public:
  explicit Respeller(const Module& module) : view_(module), old_(module.metadata()) {}

  RespeltDebugInfo Run() && {
    for (uint32_t index = 0; index < old_.size(); ++index) Copy(index);
    for (uint32_t index = 0; index < old_.size(); ++index) Relink({Owner::kModule, index});
    for (const GlobalId global : view_.module().globals()) WrapAttachedVariables(global);
    std::ranges::stable_sort(result_.attachments, {}, &Attachment<GlobalId>::subject);
    return std::move(result_);
  }

 private:
  MetadataPool& pool() { return result_.metadata; }
  bool Is(MetadataId id, Kind kind) const { return id && old_[id.index()].kind() == kind; }

  void Copy(uint32_t index) {
    const MetadataView entry = old_[index];
    if (entry.kind() == Kind::kString) {
      pool().AddBorrowedString(entry.string());
    } else if (entry.kind() == Kind::kValue) {
      pool().AddValue(entry.value());
    } else if (entry.kind() == Kind::kSubprogram || entry.kind() == Kind::kGlobalVariable) {
      CopyToNewerLayout(entry);
    } else {
      std::vector<uint64_t> fields = FieldsOf(entry);
      // An import's line has meant something only since it has a file.
      if (entry.kind() == Kind::kImportedEntity && FindRawField(entry, "line") &&
          !FindRawField(entry, "file")) {
        fields[FindLayout(entry)->Find("line")->position] = 0;
      }
      pool().AddNode(entry.kind(), entry.distinct(), fields);
    }
    if (const auto identifier = view_.AsString(FindReference(entry, "identifier"))) {
      NoteIdentifiedType(*identifier, {Owner::kModule, index});
    }
  }

  void CopyToNewerLayout(MetadataView node) {
    const MetadataLayout* old_layout = FindLayout(node);
    const MetadataLayout& layout = *LayoutIn(node.kind(), kRelinked);
    std::vector<uint64_t> fields = FieldsOf(node);
    if (old_layout != nullptr && old_layout->since < layout.since) {
      fields.assign(layout.SizeIn(kRelinked), 0);
      fields[0] = layout.flags;
      for (const MetadataField& field : layout.fields) {
        if (field.position >= fields.size()) continue;
        const uint64_t absent = IsReference(field.form) ? kNullField : field.absent;
        fields[field.position] = FindRawField(node, field.name).value_or(absent);
      }
    }
    pool().AddNode(node.kind(), node.distinct(), fields);
  }

  // A definition wins over a declaration.
  void NoteIdentifiedType(std::string_view identifier, MetadataId type) {
    constexpr uint64_t kDeclarationFlag = 4;
    MetadataId& known = types_[identifier];
    if (!known || (*FindRawField(old_[known.index()], "flags") & kDeclarationFlag) != 0)
      known = type;
  }

  void Relink(MetadataId id) {
    const MetadataView node = old_[id.index()];
    if (!node.is_node() || node.kind() == Kind::kTuple || FindLayout(node) == nullptr) return;
    ResolveTypeNames(id);
    switch (node.kind()) {
      case Kind::kSubroutineType:
        if (const MetadataId types = FindReference(node, "types"); Is(types, Kind::kTuple)) {
          ResolveTypeNames(types);
        }
        break;
      case Kind::kCompileUnit:
        RelinkUnit(id);
        break;
      case Kind::kSubprogram:
        if (const GlobalId function = GlobalIn(FindReference(node, "function"))) {
          if (view_.module().global(function).has_body) Attach(function, id);
        }
        break;
      case Kind::kGlobalVariable:
        if (const GlobalId variable = GlobalIn(FindReference(node, "variable"))) {
          Attach(variable, AddVariableExpression(id));
        }
        break;
      default:
        break;
    }
  }

  void ResolveTypeNames(MetadataId id) {
    const MetadataView node = pool()[id.index()];
    const auto resolve = [&](uint32_t position) {
      const auto name = view_.AsString(node.reference(position));
      const auto found = name ? types_.find(*name) : types_.end();
      if (found != types_.end()) pool().SetReference(id.index(), position, found->second);
    };
    if (node.kind() == Kind::kTuple) {
      for (uint32_t position = 0; position < node.size(); ++position) resolve(position);
    }
    for (const MetadataField& field : FindLayout(node)->fields) {
      if (field.form == FieldForm::kNode && field.position < node.size()) resolve(field.position);
    }
  }

  void RelinkUnit(MetadataId unit) {
    ForEachListed(unit, "subprograms", Kind::kSubprogram,
                  [&](MetadataId, uint32_t, MetadataId subprogram) {
                    const MetadataLayout* layout = FindLayout(pool()[subprogram.index()]);
                    if (layout == nullptr) return;
                    pool().SetReference(subprogram.index(), layout->Find("unit")->position, unit);
                  });
    ForEachListed(unit, "globals", Kind::kGlobalVariable,
                  [&](MetadataId list, uint32_t position, MetadataId variable) {
                    pool().SetReference(list.index(), position, AddVariableExpression(variable));
                  });
  }

  // Calls `visit(list, position, member)` for each member of that kind in a list that `node` has.
  template <typename Visit>
  void ForEachListed(MetadataId node, std::string_view field, Kind kind, Visit visit) {
    const MetadataId list = FindReference(old_[node.index()], field);
    if (!Is(list, Kind::kTuple) || !lists_seen_.emplace(list.index(), kind).second) return;
    ForEachReference(old_[list.index()], [&](uint32_t position, MetadataId member) {
      if (Is(member, kind)) visit(list, position, member);
    });
  }

  void WrapAttachedVariables(GlobalId global) {
    for (const Attachment<GlobalId>& attachment : view_.module().attachments(global)) {
      if (attachment.kind == kDbgAttachment && Is(attachment.node, Kind::kGlobalVariable)) {
        Attach(global, AddVariableExpression(attachment.node));
      }
    }
  }

  // A variable that was optimised into a constant named the constant. The uses of a variable that
  // has an expression of its own share one node.
  MetadataId AddVariableExpression(MetadataId variable) {
    if (const auto found = wrapped_.find(variable.index()); found != wrapped_.end()) {
      return found->second;
    }
    std::vector<uint64_t> operations = {LayoutIn(Kind::kExpression, kNewestLlvm)->flags};
    const MetadataId value = FindReference(old_[variable.index()], "variable");
    if (const std::optional<uint64_t> constant = view_.AsInteger(value)) {
      operations.insert(operations.end(), {operation::kConstU, *constant, operation::kStackValue});
    }
    const MetadataId expression =
        Is(value, Kind::kExpression) ? value : pool().AddNode(Kind::kExpression, false, operations);
    const uint64_t fields[] = {kDistinctBit, variable.bits(), expression.bits()};
    const MetadataId node =
        pool().AddNode(Kind::kGlobalVariableExpression, /*distinct=*/true, fields);
    if (expression == value) wrapped_[variable.index()] = node;
    return node;
  }

  GlobalId GlobalIn(MetadataId id) const {
    return Is(id, Kind::kValue) ? old_[id.index()].value().global() : GlobalId();
  }
  void Attach(GlobalId global, MetadataId node) {
    result_.attachments.push_back({global, kDbgAttachment, node});
  }

  IrView view_;
  const MetadataPool& old_;
  RespeltDebugInfo result_;
  std::unordered_map<std::string_view, MetadataId> types_;
  std::unordered_map<uint32_t, Kind> lists_seen_;
  std::unordered_map<uint32_t, MetadataId> wrapped_;
};

// `plus` and `minus` used to take their right operand as an argument.
std::vector<uint64_t> WithStackArithmetic(const std::vector<uint64_t>& old) {
  std::vector<uint64_t> operations;
  for (size_t at = 0; at < old.size();) {
    const uint64_t code = old[at++];
    const bool is_plus = code == operation::kPlus;
    const bool is_minus = code == operation::kMinus;
    operations.push_back(is_plus ? operation::kPlusUConst : is_minus ? operation::kConstU : code);
    const size_t end =
        std::min(at + (is_plus || is_minus ? 1 : OperationArgumentCount(code)), old.size());
    while (at < end) operations.push_back(old[at++]);
    if (is_minus) operations.push_back(code);
  }
  return operations;
}

}  // namespace

std::optional<RespeltDebugInfo> RespellDebugInfo(const Module& module) {
  if (module.dialect().Has(Feature::kStringTable)) return std::nullopt;
  return Respeller(module).Run();
}

std::vector<uint64_t> CurrentOperations(MetadataView expression) {
  std::vector<uint64_t> operations = FieldsOf(expression);
  if (operations.empty()) return operations;
  const uint64_t version = operations[0] >> 1;
  operations.erase(operations.begin());
  if (version >= 3 || operations.empty()) return operations;

  constexpr size_t kFragmentSize = 3;
  auto fragment = operations.end();
  if (operations.size() >= kFragmentSize) {
    const auto last = operations.end() - kFragmentSize;
    if (version == 0 && *last == operation::kBitPiece) *last = operation::kFragment;
    if (*last == operation::kFragment) fragment = last;
  }
  if (version <= 1 && operations[0] == operation::kDeref) {
    std::rotate(operations.begin(), operations.begin() + 1, fragment);
  }
  return WithStackArithmetic(operations);
}

}  // namespace cfgkit::internal
