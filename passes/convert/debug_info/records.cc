#include "passes/convert/debug_info/records.h"

#include <array>
#include <span>
#include <string>

#include "cfg/ir/builder.h"
#include "cfg/ir/inst_views.h"
#include "cfg/ir/schema/intrinsics.h"
#include "cfg/ir/schema/metadata.h"
#include "passes/convert/debug_info/assignments.h"
#include "passes/convert/debug_info/pool_edits.h"

namespace cfgkit::convert::debug {
namespace {

// The fields of a DILocation, which has had one layout.
enum LocationField : uint8_t {
  kLineField = 1,
  kColumnField,
  kScopeField,
  kInlinedAtField,
  kImplicitField,
  kAtomGroupField,
  kAtomRankField,
};

std::string_view IntrinsicNameOf(DebugRecordKind kind) {
  switch (kind) {
    case DebugRecordKind::kDeclare:
      return "llvm.dbg.declare";
    case DebugRecordKind::kAssign:
      return "llvm.dbg.assign";
    case DebugRecordKind::kLabel:
      return "llvm.dbg.label";
    default:
      return "llvm.dbg.value";
  }
}

TypeId SignatureOf(const Module& module, DebugRecordKind kind) {
  const std::vector<TypeId> parameters(DebugRecordView::ArgumentCount(kind) - 1, kMetadataType);
  return module.types().Function(kVoidType, parameters);
}

// `arguments` are those of today's intrinsic.
void ReadArguments(std::span<const ValueId> arguments, Note& note) {
  if (note.kind == DebugRecordKind::kLabel) {
    note.variable = arguments[0].metadata();
    return;
  }
  note.value = arguments[0];
  note.variable = arguments[1].metadata();
  note.expression = arguments[2].metadata();
  if (note.kind != DebugRecordKind::kAssign) return;
  note.assignment = arguments[3].metadata();
  note.address = arguments[4];
  note.address_expression = arguments[5].metadata();
}

}  // namespace

RecordConverter::RecordConverter(Module& module, LlvmVersion to,
                                 const ExpressionConverter& expressions, Report& report)
    : module_(module),
      to_(to),
      makes_records_(to >= InfoOf(Feature::kDebugRecords).since),
      expressions_(expressions),
      report_(report),
      assignment_link_(module.FindAttachmentKind("DIAssignID")),
      ir_(module) {
  for (GlobalId id : module.globals()) {
    if (module.global(id).intrinsic->Has(CallTrait::kDebug))
      old_names_[id] = module.global(id).name;
  }
  for (const auto& [id, name] : old_names_) {
    if (AdoptDeclaration(id)) continue;
    module.Rename(id, std::string(name) + ".old");
    report.Retire(id);
  }
}

bool RecordConverter::AdoptDeclaration(GlobalId id) {
  const Global& global = module_.global(id);
  if (makes_records_ || to_ < global.intrinsic->first) return false;
  for (DebugRecordKind kind : {DebugRecordKind::kValue, DebugRecordKind::kDeclare,
                               DebugRecordKind::kAssign, DebugRecordKind::kLabel}) {
    if (global.name != IntrinsicNameOf(kind) || global.value_type != SignatureOf(module_, kind))
      continue;
    intrinsics_[kind] = id;
    return true;
  }
  return false;
}

void RecordConverter::Convert(Body& body) {
  body_ = &body;
  ir_ = IrView(module_, body);
  notes_.clear();
  locations_.clear();
  location_nodes_.Assign(0);
  undefined_ = {};
  if (body.has_locations() && to_ < InfoOf(Feature::kAtomGroups).since) FitLocations();
  if (!module_.dialect().Has(Feature::kDebugRecords) && old_names_.empty() &&
      !body.features_as_read().Has(Feature::kDebugRecords)) {
    return;
  }
  for (BlockId block : body.blocks()) {
    for (InstId inst : body.insts(block)) {
      if (ir_.IsDebug(inst)) notes_.push_back(Read(inst));
    }
  }
  if (to_ < kAssignmentsSince) {
    LowerAssignments(module_, body, assignment_link_, notes_);
    body.ChangeAttachments([&](AttachmentKind kind, MetadataId node) {
      return kind == assignment_link_ ? MetadataId() : node;
    });
  }
  if (notes_.empty()) return;
  for (Note& note : notes_) {
    if (!note.is_dropped) FitLocation(note);
    Write(note);
  }
  for (BlockId block : body.blocks()) Sweep(block);
}

void RecordConverter::FitLocations() {
  IdMap<LocationId, LocationId> fitted;
  for (InstId inst : IdRange<InstId>(body_->inst_count())) {
    const LocationId old = body_->location_of(inst);
    if (!old) continue;
    Location location = body_->location(old);
    location.atom_group = location.atom_rank = 0;
    if (to_ < Llvm(8)) location.implicit_code = false;
    if (location == body_->location(old)) continue;
    fitted.Grow(old.index() + 1);
    if (!fitted[old]) fitted[old] = body_->AddLocation(location);
    body_->SetLocation(inst, fitted[old]);
    report_.CountDroppedHints();
  }
}

Note RecordConverter::Read(InstId inst) {
  Note note = {.inst = inst};
  if (const auto record = TryAs<DebugRecordView>(*body_, inst)) {
    note.kind = record->kind();
    ReadArguments(record->arguments(), note);
    note.is_dropped = KindOf(ir_, record->location()) != MetadataKind::kLocation ||
                      FindLayout(ir_.metadata(record->location())) == nullptr;
    if (!note.is_dropped)
      note.inlined_at = ir_.metadata(record->location()).reference(kInlinedAtField);
    if (note.kind == DebugRecordKind::kDeclareValue && to_ < Llvm(22)) {
      note.kind = DebugRecordKind::kValue;
    }
  } else {
    ReadCall(note);
  }
  const auto is_expression = [&](MetadataId id) {
    return KindOf(ir_, id) == MetadataKind::kExpression;
  };
  const bool is_whole =
      note.kind == DebugRecordKind::kLabel
          ? KindOf(ir_, note.variable) == MetadataKind::kLabel
          : KindOf(ir_, note.variable) == MetadataKind::kLocalVariable &&
                is_expression(note.expression) &&
                (note.kind != DebugRecordKind::kAssign || is_expression(note.address_expression));
  if (note.is_dropped || !is_whole) {
    report_.Lose("variables whose debug info is malformed, or older than LLVM 3.7");
    return {.inst = inst, .is_dropped = true};
  }
  if (expressions_.IsLost(note.address_expression)) note.address = Undefined();
  return note;
}

void RecordConverter::ReadCall(Note& note) {
  const CallView call(*body_, note.inst);
  const std::string_view name = old_names_[call.callee().global()];
  const bool is_address = name == "llvm.dbg.addr";
  for (DebugRecordKind kind :
       {DebugRecordKind::kDeclare, DebugRecordKind::kAssign, DebugRecordKind::kLabel}) {
    if (name == IntrinsicNameOf(kind)) note.kind = kind;
  }
  operands_.assign(call.arguments().begin(), call.arguments().end());
  // Before LLVM 6, a value had an offset.
  if (note.kind == DebugRecordKind::kValue && operands_.size() == 4) {
    if (ir_.AsInteger(operands_[1]) != 0) {
      operands_[0] = Undefined();
      report_.CountLostLocations();
    }
    operands_.erase(operands_.begin() + 1);
  }
  const LocationId location = body_->location_of(note.inst);
  note.is_dropped = !location || operands_.size() + 1 != DebugRecordView::ArgumentCount(note.kind);
  if (note.is_dropped) return;
  ReadArguments(operands_, note);
  note.inlined_at = body_->location(location).inlined_at;
  if (is_address && KindOf(ir_, note.expression) == MetadataKind::kExpression &&
      !expressions_.IsLost(note.expression)) {
    note.expression = AddMemoryExpression(ir_, body_->metadata(), note.expression, note.expression,
                                          /*loads=*/true);
  }
}

void RecordConverter::FitLocation(Note& note) {
  bool is_lost = expressions_.IsLost(note.expression);
  if (note.value.kind() == ValueKind::kArgList && to_ < InfoOf(Feature::kArgList).since) {
    const std::span<const ValueId> values = ArgListValues(body_->operands(note.inst));
    is_lost = is_lost || values.empty();
    if (!values.empty()) note.value = values[0];
  }
  if (!is_lost) return;
  if (!ir_.IsUndefOrPoison(note.value)) report_.CountLostLocations();
  note.value = Undefined();
}

void RecordConverter::Write(const Note& note) {
  const InstId id = note.inst;
  if (note.is_dropped) return body_->ReplaceInst(id, {});
  const auto record = TryAs<DebugRecordView>(*body_, id);
  const MetadataId location = record ? record->location() : MetadataId();
  operands_.clear();
  if (!makes_records_) operands_.push_back(IntrinsicFor(note.kind));
  if (note.kind == DebugRecordKind::kLabel) {
    operands_.push_back(ValueId::Metadata(note.variable));
  } else {
    operands_.insert(operands_.end(), {note.value, ValueId::Metadata(note.variable),
                                       ValueId::Metadata(note.expression)});
  }
  if (note.kind == DebugRecordKind::kAssign) {
    operands_.insert(operands_.end(), {ValueId::Metadata(note.assignment), note.address,
                                       ValueId::Metadata(note.address_expression)});
  }
  if (makes_records_) {
    operands_.push_back(ValueId::Metadata(location ? location : NodeOf(body_->location_of(id))));
  }
  if (note.value.kind() == ValueKind::kArgList) {
    const std::span<const ValueId> values = ArgListValues(body_->operands(id));
    operands_.insert(operands_.end(), values.begin(), values.end());
  }

  if (makes_records_) {
    Inst inst = {.opcode = Opcode::kDebugRecord};
    inst.set_debug_record_kind(note.kind);
    body_->ReplaceInst(id, inst, operands_);
    body_->SetLocation(id, {});
    return;
  }
  const TypeId signature = module_.global(operands_[0].global()).value_type;
  body_->ReplaceInst(id, {.opcode = Opcode::kCall}, operands_, CallView::Immediates(signature, {}));
  if (location) body_->SetLocation(id, LocationOf(location));
}

GlobalId RecordConverter::IntrinsicFor(DebugRecordKind kind) {
  GlobalId& function = intrinsics_[kind];
  if (function) return function;
  function =
      ModuleBuilder(module_).DeclareFunction(IntrinsicNameOf(kind), SignatureOf(module_, kind));
  return function;
}

LocationId RecordConverter::LocationOf(MetadataId id) {
  LocationId unshared;
  if (id.owner() == Owner::kBody) locations_.resize(body_->metadata().size());
  LocationId& known = id.owner() == Owner::kBody ? locations_[id.index()] : unshared;
  if (known) return known;
  const MetadataView node = ir_.metadata(id);
  known = body_->AddLocation(
      {.scope = node.reference(kScopeField),
       .inlined_at = node.reference(kInlinedAtField),
       .line = static_cast<uint32_t>(node.field(kLineField)),
       .column = static_cast<uint16_t>(node.field(kColumnField)),
       .implicit_code = node.size() > kImplicitField && node.field(kImplicitField) != 0});
  return known;
}

MetadataId RecordConverter::NodeOf(LocationId id) {
  location_nodes_.Grow(id.index() + 1);
  MetadataId& known = location_nodes_[id];
  if (known) return known;
  const Location& location = body_->location(id);
  const std::array<uint64_t, kAtomRankField + 1> fields = {0,
                                                           location.line,
                                                           location.column,
                                                           location.scope.bits(),
                                                           location.inlined_at.bits(),
                                                           location.implicit_code,
                                                           location.atom_group,
                                                           location.atom_rank};
  const uint32_t size = LayoutIn(MetadataKind::kLocation, to_)->SizeIn(to_);
  known = body_->metadata().AddNode(MetadataKind::kLocation, /*distinct=*/false,
                                    std::span(fields).first(size));
  return known;
}

ValueId RecordConverter::Undefined() {
  if (!undefined_) undefined_ = body_->constants().AddPlain(ConstantKind::kUndef, kInt32Type);
  return undefined_;
}

// Unlike a record, no call may follow one that must end its function.
void RecordConverter::Sweep(BlockId block) {
  order_.clear();
  bool is_sealed = false;
  for (InstId id : body_->insts(block)) {
    if (is_sealed && ir_.IsDebug(id)) body_->ReplaceInst(id, {});
    const Inst& inst = body_->inst(id);
    if (inst.opcode != Opcode::kRemoved) order_.push_back(id);
    if (makes_records_ || inst.opcode != Opcode::kCall) continue;
    is_sealed =
        inst.tail_kind() == TailKind::kMustTail || ir_.IntrinsicOf(id).id == Intrinsic::kDeoptimize;
  }
  if (order_.size() != body_->insts(block).size()) body_->SetInsts(block, order_);
}

}  // namespace cfgkit::convert::debug
