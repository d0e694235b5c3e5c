#include "passes/convert/debug_info/nodes.h"

#include <algorithm>
#include <optional>
#include <string>
#include <utility>

#include "cfg/ir/builder.h"
#include "cfg/ir/metadata_fields.h"
#include "passes/convert/debug_info/dwarf.h"
#include "passes/convert/debug_info/pool_edits.h"

namespace cfgkit::convert::debug {
namespace {

constexpr uint64_t kNoReference = MetadataId().bits();

// Fields that tell nothing of lines, variables or the layout of their types.
constexpr std::string_view kHintFields[] = {"apinotes",
                                            "atomGroup",
                                            "atomRank",
                                            "column",
                                            "coroSuspendIdx",
                                            "dataSize",
                                            "defaulted",
                                            "dialect",
                                            "enumKind",
                                            "file",
                                            "isDecl",
                                            "isImplicitCode",
                                            "keyInstructions",
                                            "line",
                                            "num_extra_inhabitants",
                                            "rangesBaseAddress",
                                            "scope",
                                            "sdk",
                                            "sourceLanguageVersion",
                                            "sysroot",
                                            "targetFuncName",
                                            "templateParams"};
// Fields whose contents other fields take over.
constexpr std::string_view kRespeltFields[] = {"isDefinition", "isLocal",    "isOptimized",
                                               "spFlags",      "upperBound", "virtuality"};

// The nearest kind that older releases have.
MetadataKind OlderKind(MetadataKind kind) {
  switch (kind) {
    case MetadataKind::kCommonBlock:
      return MetadataKind::kNamespace;
    case MetadataKind::kGenericSubrange:
      return MetadataKind::kSubrange;
    case MetadataKind::kSubrangeType:
      return MetadataKind::kDerivedType;
    case MetadataKind::kStringType:
    case MetadataKind::kFixedPointType:
      return MetadataKind::kBasicType;
    default:
      return MetadataKind::kTuple;
  }
}

struct LaterTag {
  MetadataKind kind;
  uint16_t tag;
  uint8_t since;
  uint16_t older;
  std::string_view loss = {};  // Empty if the older tag says as much.
};
constexpr LaterTag kLaterTags[] = {
    {MetadataKind::kBasicType, 0x12, 12, dwarf::kBaseTypeTag, "string types"},
    {MetadataKind::kCompositeType, 0x19, 21, dwarf::kStructureTag, "variants of several members"},
    {MetadataKind::kCompositeType, 0x2B, 14, dwarf::kStructureTag, "namelists"},
    {MetadataKind::kDerivedType, 0x20, 13, dwarf::kTypedefTag, "set types"},
    {MetadataKind::kDerivedType, 0x34, 18, dwarf::kMemberTag},   // A static member.
    {MetadataKind::kDerivedType, 0x43, 19, dwarf::kTypedefTag},  // A template alias.
    {MetadataKind::kDerivedType, 0x4B, 14, dwarf::kConstTag},    // An immutable type.
    {MetadataKind::kDerivedType, 0x4300, 19, dwarf::kTypedefTag, "signed pointer types"}};

// Of `flags`.
constexpr uint64_t kBlockStructFlag = 1 << 4;
constexpr uint64_t kExportSymbolsFlag = 1 << 15;
constexpr uint64_t kOldMainFlag = 1 << 21;
constexpr uint64_t kNonTrivialFlag = 1 << 26;  // Before LLVM 9 it said the opposite.
constexpr uint64_t kEndianFlags = 3 << 27;
constexpr uint64_t kAllCallsFlag = 1 << 29;
constexpr uint64_t kSimplifiedNameFlag = 1 << 30;
// Of `spFlags`.
constexpr uint64_t kMainFlag = 1 << 8;
constexpr uint64_t kSubprogramFlagsOfLlvm8 = 0x1F;
constexpr uint64_t kSubprogramFlagsOfLlvm9 = 0x1FF;

}  // namespace

NodeConverter::NodeConverter(Module& module, LlvmVersion to, const ExpressionConverter& expressions,
                             Report& report)
    : module_(module),
      from_(module.dialect().version),
      to_(to),
      expressions_(expressions),
      report_(report),
      ir_(module) {
  for (uint32_t index = 0; index < module.metadata().size(); ++index) {
    const MetadataView entry = module.metadata()[index];
    if (entry.kind() == MetadataKind::kFile) {
      embeds_sources_ = embeds_sources_ || FindReference(entry, "source");
    } else if (entry.kind() == MetadataKind::kCompileUnit) {
      counts_from_one_ = dwarf::CountsFromOne(FindRawField(entry, "language").value_or(0));
    }
  }
}

void NodeConverter::Convert(const IrView& ir, MetadataPool& pool) {
  ir_ = ir;
  pool_ = &pool;
  const uint32_t count = pool.size();
  for (uint32_t index = 0; index < count; ++index) {
    const MetadataKind kind = pool[index].kind();
    if (kind <= MetadataKind::kTuple || kind == MetadataKind::kExpression) continue;
    if (const MetadataLayout* old = FindLayout(pool[index])) ConvertNode(pool, index, *old);
  }
  report_.CountDroppedHints(std::exchange(dropped_hints_, 0));
}

const NodeConverter::Plan& NodeConverter::PlanFor(const MetadataLayout& old) {
  Plan& plan = plans_[&old];
  if (plan.layout != nullptr) return plan;
  plan.layout = LayoutIn(old.kind, to_);
  if (plan.layout == nullptr) {
    plan.layout = LayoutIn(OlderKind(old.kind), to_);
    if (old.kind != MetadataKind::kAssignId) {
      report_.Lose("the details of each " + std::string(NodeName(old.kind)));
    }
  }
  plan.size = plan.layout->SizeIn(to_);
  const auto is_written = [&](const MetadataField* field) {
    return field != nullptr && field->since <= to_ && !field->retired;
  };
  for (const MetadataField& field : plan.layout->fields) {
    if (field.position >= plan.size) continue;
    plan.moves.push_back({is_written(&field) ? old.Find(field.name) : nullptr, &field});
  }
  for (const MetadataField& field : old.fields) {
    if (plan.layout->kind == old.kind && !field.retired &&
        !is_written(plan.layout->Find(field.name)) &&
        std::ranges::count(kRespeltFields, field.name) == 0) {
      plan.dropped.push_back(&field);
    }
  }
  return plan;
}

void NodeConverter::ConvertNode(MetadataPool& pool, uint32_t index, const MetadataLayout& old) {
  const Plan& plan = PlanFor(old);
  index_ = index;
  layout_ = plan.layout;
  // Old files leave some nodes uniqued that must now be distinct.
  const bool distinct = node().distinct() || old.kind == MetadataKind::kCompileUnit ||
                        (old.kind == MetadataKind::kSubprogram && old.since < Llvm(8) &&
                         FindRawField(node(), "isDefinition").value_or(0) != 0);
  fields_.assign(plan.size, 0);
  if (plan.size != 0) fields_[0] = layout_->flags | (distinct ? kDistinctBit : 0);
  for (const Plan::Move& move : plan.moves) fields_[move.to->position] |= Moved(move);
  for (const MetadataField* field : plan.dropped) NoteDropped(*field);
  CopyTail(old);
  FitKind();
  ReplaceNode(pool, index, layout_->kind, distinct, fields_);
}

uint64_t NodeConverter::Moved(const Plan::Move& move) {
  const auto [from, to] = move;
  const uint64_t absent = IsReference(to->form) ? kNoReference : to->absent;
  if (from == nullptr || from->position >= node().size()) return absent;
  const uint64_t raw = node().field(from->position);
  if (to->form == FieldForm::kFlagBit) return raw & kSecondFlagBit;
  if (IsReference(from->form)) {
    if (raw == kNoReference) return absent;
    if (expressions_.IsLost(MetadataId::FromBits(raw)) &&
        layout_->kind != MetadataKind::kGlobalVariableExpression) {
      Lose(from->name);
      return absent;
    }
  }
  if (from->form == to->form) return raw;
  if (const std::optional<uint64_t> number = FindField(ir_, node(), from->name)) {
    return Encode(to->form, *number);
  }
  if (IsReference(from->form) && IsReference(to->form)) return raw;
  Lose(from->name);
  return absent;
}

uint64_t NodeConverter::Encode(FieldForm form, uint64_t number) {
  if (form == FieldForm::kRotated) return RotateSign(static_cast<int64_t>(number));
  if (form == FieldForm::kBitWidth) {
    // The one word of the tail: a magnitude, and a sign in the low bit.
    fields_.push_back(static_cast<int64_t>(number) < 0 ? -number << 1 | 1 : number << 1);
    return 64;
  }
  if (!IsReference(form)) return number;
  MetadataId& wrapped = numbers_[number];
  if (!wrapped) {
    wrapped = module_.metadata().AddValue(ModuleBuilder(module_).Integer(kInt64Type, number));
  }
  return wrapped.bits();
}

void NodeConverter::NoteDropped(const MetadataField& field) {
  if (field.position >= node().size()) return;
  const uint64_t raw = node().field(field.position);
  if (raw == (IsReference(field.form) ? kNoReference : field.absent)) return;
  if (std::ranges::count(kHintFields, field.name) != 0) {
    ++dropped_hints_;
  } else {
    Lose(field.name);
  }
}

void NodeConverter::CopyTail(const MetadataLayout& old) {
  if (old.tail != layout_->tail || old.tail == LayoutTail::kNone) return;
  for (uint32_t at = old.full_size; at < node().size(); ++at) fields_.push_back(node().field(at));
}

void NodeConverter::Keep(uint64_t& field, uint64_t mask) {
  if ((field & ~mask) != 0) ++dropped_hints_;
  field &= mask;
}

void NodeConverter::Lose(std::string_view field) {
  report_.Lose("the " + std::string(field) + " of a " + std::string(NodeName(node().kind())));
}

void NodeConverter::FitKind() {
  switch (layout_->kind) {
    case MetadataKind::kBasicType:
    case MetadataKind::kCompositeType:
    case MetadataKind::kDerivedType:
      FitTag();
      FitFlags();
      break;
    case MetadataKind::kGlobalVariable:
      break;
    case MetadataKind::kLocalVariable:
    case MetadataKind::kSubroutineType:
      return FitFlags();
    case MetadataKind::kSubprogram:
      FitFlags();
      return FitSubprogram();
    case MetadataKind::kSubrange:
      return FitSubrange();
    case MetadataKind::kCompileUnit:
      return FitUnit();
    case MetadataKind::kFile:
      return FitFile();
    case MetadataKind::kLabel:
      return Keep(fields_[0], Before(21) ? kDistinctBit : UINT64_MAX);
    case MetadataKind::kModule:
      // Until LLVM 11 that place held a system root.
      if ((Before(11) || from_ < Llvm(11)) &&
          std::exchange(Field("apinotes"), kNoReference) != kNoReference) {
        ++dropped_hints_;
      }
      return;
    default:
      return;
  }
  // Older back ends put no type or static variable in a lexical block.
  if (from_ < Llvm(23) || !Before(23) || layout_->kind == MetadataKind::kBasicType) return;
  if (const MetadataId function = SubprogramOf(ir_, MetadataId::FromBits(Field("scope")))) {
    Field("scope") = function.bits();
  }
}

void NodeConverter::FitTag() {
  uint64_t& tag = Field("tag");
  if (node().kind() == MetadataKind::kSubrangeType) tag = dwarf::kTypedefTag;
  for (const LaterTag& row : kLaterTags) {
    if (row.kind != layout_->kind || row.tag != tag || !Before(row.since)) continue;
    tag = row.older;
    if (!row.loss.empty() && node().kind() == row.kind) report_.Lose(std::string(row.loss));
    if (tag == dwarf::kTypedefTag) Field("extraData") = kNoReference;
  }
}

void NodeConverter::FitFlags() {
  if ((FindRawField(node(), "flags").value_or(0) & kEndianFlags) != 0 && Before(8)) {
    Lose("byte order");
  }
  if (layout_->kind == MetadataKind::kBasicType && Before(8)) return;
  uint64_t unknown = 0;
  if (Before(8)) unknown |= kEndianFlags | kAllCallsFlag;
  if (Before(9) != (from_ < Llvm(9))) unknown |= kNonTrivialFlag;
  if (!Before(9) || from_ >= Llvm(9)) unknown |= kOldMainFlag;
  unknown |= Before(10) ? kExportSymbolsFlag : kBlockStructFlag;
  if (Before(23) && to_ < from_) unknown |= kSimplifiedNameFlag;
  Keep(Field("flags"), ~unknown);
}

void NodeConverter::FitSubprogram() {
  const auto old = [&](std::string_view name) { return FindField(ir_, node(), name).value_or(0); };
  const bool is_main =
      (from_ < Llvm(9) ? old("flags") & kOldMainFlag : old("spFlags") & kMainFlag) != 0;
  if (is_main && Before(9)) Field("flags") |= kOldMainFlag;
  if (Before(8)) {
    for (std::string_view name : {"virtuality", "isLocal", "isDefinition", "isOptimized"}) {
      Field(name) = old(name);
    }
    return;
  }
  uint64_t& flags = Field("spFlags");
  if (!FindRawField(node(), "spFlags")) {
    flags = old("virtuality") | old("isLocal") << 2 | old("isDefinition") << 3 |
            old("isOptimized") << 4;
  }
  if (is_main) flags |= kMainFlag;
  if (Before(10)) Keep(flags, Before(9) ? kSubprogramFlagsOfLlvm8 : kSubprogramFlagsOfLlvm9);
  if (Before(23) || Field("type") != kNoReference) return;
  if (!unknown_signature_) {
    const MetadataLayout& layout = *LayoutIn(MetadataKind::kSubroutineType, to_);
    std::vector<uint64_t> fields(layout.SizeIn(to_));
    fields[0] = layout.flags;
    fields[layout.Find("types")->position] = module_.metadata().AddTuple({}).bits();
    unknown_signature_ = module_.metadata().AddNode(layout.kind, /*distinct=*/false, fields);
  }
  Field("type") = unknown_signature_.bits();
}

// Before LLVM 11 it has a constant lower bound and a count, and before 19 it has some bound.
void NodeConverter::FitSubrange() {
  const bool has_lower =
      FindReference(node(), "lowerBound") || FindField(ir_, node(), "lowerBound");
  const uint64_t lower = FindField(ir_, node(), "lowerBound").value_or(counts_from_one_ ? 1 : 0);
  bool has_upper = static_cast<bool>(FindReference(node(), "upperBound"));
  MetadataId count = MetadataId::FromBits(Field("count"));
  if (Before(11)) {
    if (!has_lower) Field("lowerBound") = Encode(FieldForm::kRotated, lower);
    if (const std::optional<uint64_t> upper = FindField(ir_, node(), "upperBound")) {
      count = MetadataId::FromBits(Encode(FieldForm::kSignedNode, *upper - lower + 1));
    } else if (has_upper) {
      Lose("upperBound");
    }
    has_upper = false;
  }
  if (Before(13) && KindOf(ir_, count) == MetadataKind::kExpression) {
    Lose("count");
    count = {};
  }
  const bool is_unknown = !count && !has_upper && Before(19);
  Field("count") = is_unknown ? Encode(FieldForm::kSignedNode, UINT64_MAX) : count.bits();
}

void NodeConverter::FitUnit() {
  constexpr uint64_t kLineTablesOnly = 2;
  constexpr uint64_t kGnuNames = 1;
  constexpr uint64_t kAppleNames = 3;
  Field("language") = dwarf::LanguageFor(Field("language"), to_);
  if (Before(8)) Field("emissionKind") = std::min(Field("emissionKind"), kLineTablesOnly);
  uint64_t& names = Field("nameTableKind");
  if ((Before(8) && names != kGnuNames) || (Before(17) && names == kAppleNames)) Keep(names, 0);
}

void NodeConverter::FitFile() {
  constexpr uint64_t kSha256 = 3;
  if (Before(11) && Field("checksumkind") == kSha256) {
    Keep(Field("checksumkind"), 0);
    Field("checksum") = kNoReference;
  }
  const std::optional<std::string_view> source =
      ir_.AsString(MetadataId::FromBits(Field("source")));
  if (to_ < dwarf::kVersion5Since && to_ < from_) {
    if (source) Lose("source");
    fields_.pop_back();
  } else if (Before(18) && (source ? source->empty() : embeds_sources_)) {
    // These want the source of all files or of none, and some cannot parse an empty one.
    Field("source") = module_.metadata().AddString("\n").bits();
  } else if (!source) {
    fields_.pop_back();
  }
}

}  // namespace cfgkit::convert::debug
