#include "bitcode/read/body_reader.h"

#include <algorithm>
#include <string>

#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "bitcode/read/body_reader_inl.h"
#include "bitcode/stream/codes.h"
#include "cfg/ir/ir_view.h"
#include "cfg/ir/verify/inst_features.h"

namespace cfgkit::read {
namespace {

absl::Status InFunction(const absl::Status& status, const Module& module, GlobalId function) {
  const std::string name(module.global(function).name);
  const bool only_this = status.code() == absl::StatusCode::kUnimplemented;
  return {status.code(),
          absl::StrCat(name.empty() ? absl::StrCat("function ", function.index())
                                    : "function @" + absl::CHexEscape(name),
                       ": ", status.message(), only_this ? "; only this function is lost" : "")};
}

bool CanBePointee(TypeId type) {
  return type != kVoidType && type != kMetadataType && type != kTokenType &&
         type != PrimitiveType(TypeKind::kLabel);
}

}  // namespace

BodyReader::BodyReader(const Module& module, const Records& records)
    : module_(module),
      types_(module.types()),
      in_(records.Fork()),
      numbering_(in_.numbering()),
      relative_mask_(numbering_.relative_operands ? UINT32_MAX : 0),
      constants_(in_, types_, Owner::kBody, values_, constant_bulks_),
      metadata_(in_, Owner::kBody, values_) {
  values_.Append(numbering_.values.span());
  NoteUsualFlags();
}

void BodyReader::NoteUsualFlags() {
  for (int index = 0; index < kOpcodeCount; ++index) {
    for (const FlagInfo& flag : FlagsOf(kOpcodes[index].flags)) {
      const Inst inst = {.opcode = static_cast<Opcode>(index), .flags = flag.bits};
      if (MissingFeature(inst, module_.dialect().features) == Feature::kAlways) {
        usual_flags_[index] |= flag.bits;
      }
    }
    if (kOpcodes[index].flags == FlagFamily::kUnsignedToFloat) usual_flags_[index] &= kNonNeg;
  }
}

const BodyPlace* BodyReader::FindPlace(GlobalId function) {
  const std::vector<BodyPlace>& places = numbering_.bodies;
  size_t index = next_place_;
  if (index >= places.size() || places[index].function != function) {
    index = std::ranges::lower_bound(places, function, {}, &BodyPlace::function) - places.begin();
  }
  next_place_ = index + 1;
  return index < places.size() && places[index].function == function ? &places[index] : nullptr;
}

absl::Status BodyReader::Decode(Body& body) {
  const BodyPlace* place = FindPlace(body.function());
  if (place == nullptr) {
    return InFunction(absl::NotFoundError("the input has no body"), module_, body.function());
  }
  in_.cursor().Revisit(place->extent());
  in_.StartBody();
  Start(body);
  ReadRecords();
  if (in_.ok()) Finish();
  in_.FinishBody(body.function());
  return in_.ok() ? absl::OkStatus() : InFunction(in_.status(), module_, body.function());
}

void BodyReader::Start(Body& body) {
  body_ = &body;
  filler_.Start(body);
  block_count_ = 0;
  last_inst_ = {};
  last_location_ = {};
  addressed_elsewhere_ = false;
  old_personality_ = {};
  forward_users_.clear();
  arg_list_.clear();
  bundle_immediates_.clear();
  bundle_operands_.clear();
  attachments_.Clear();
  numbered_insts_.Clear();
  constant_bulks_.Clear();
  linker_.Reset();
  metadata_.Start(body.metadata(), numbering_.metadata_count);
  values_.Truncate(numbering_.values.size());
  const std::span<const TypeId> parameters =
      types_[module_.global(body.function()).value_type].members;
  TypedValue* const arguments = values_.Extend(parameters.size());
  for (uint32_t position = 0; position < parameters.size(); ++position) {
    arguments[position] = {ValueId::Argument(position), parameters[position]};
  }
}

void BodyReader::DeclareBlocks(uint64_t count) {
  if (body_->block_count() != 0) return in_.Fail("the body declares its blocks twice");
  const uint64_t bound = std::min<uint64_t>(in_.EntriesLeft() + 1, kMaxTableSize);
  block_count_ = in_.Below(count, bound, "block count");
  filler_.DeclareBlocks(block_count_);
}

void BodyReader::ReadBlock(uint32_t id) {
  switch (id) {
    case block_id::kConstants:
      return NoteFeatures(constants_.Read(body_->constants()));
    case block_id::kMetadata:
      return metadata_.ReadBlock();
    case block_id::kValueSymtab:
      return ReadNames();
    case block_id::kMetadataAttachment:
      return ReadAttachments();
    case block_id::kUseList:  // The model keeps no order of uses.
      return in_.cursor().SkipBlock();
    case block_id::kBlockInfo:  // It would make later bodies depend on this one.
      return in_.Fail("a function body holds BLOCKINFO");
    default:
      return in_.SkipUnknownBlock();
  }
}

void BodyReader::ReadNames() {
  while (in_.Next()) {
    if (in_.code() == value_symtab_code::kBlockEntry) {
      const BlockId block = TakeBlock(in_);
      body_->SetName(block, in_.TakeText());
    } else if (in_.code() == value_symtab_code::kEntry) {
      const uint64_t number = in_.Take();
      const ValueId value = number < values_.size() ? values_[number].id : ValueId();
      if (value.is_inst()) {
        body_->SetName(value.inst(), in_.TakeText());
      } else if (value.is_argument()) {
        body_->SetArgumentName(value.index(), in_.TakeText());
      } else {
        in_.FailRange("named value", number);
      }
    } else {
      in_.SkipUnknownRecord();
    }
  }
}

// The file numbers instructions without counting debug records.
InstId BodyReader::TakeInstruction() {
  if (!filler_.has_debug_records()) {
    return InstId(in_.Below(in_.Take(), body_->inst_count(), "instruction"));
  }
  const uint32_t known = numbered_insts_.size();
  for (uint32_t next = known == 0 ? 0 : numbered_insts_[known - 1].index() + 1;
       next <= last_inst_.index(); ++next) {
    numbered_insts_.PushIf(body_->opcode(InstId(next)) != Opcode::kDebugRecord, InstId(next));
  }
  return numbered_insts_[in_.Below(in_.Take(), numbered_insts_.size(), "instruction")];
}

void BodyReader::ReadAttachments() {
  while (in_.Next()) {
    if (in_.code() != metadata_code::kAttachment) {
      in_.SkipUnknownRecord();
    } else if (in_.remaining() % 2 == 0) {
      while (!in_.at_end()) {
        const AttachmentKind kind = in_.TakeAttachmentKind();
        body_->AddFunctionAttachment(kind, metadata_.Reference(in_.Take()));
      }
    } else {
      const InstId inst = TakeInstruction();
      while (!in_.at_end() && in_.ok()) {
        const AttachmentKind kind = in_.TakeAttachmentKind();
        const uint64_t node = in_.Take();
        if (kind == kDbgAttachment) in_.Fail("a location is an attachment");
        // An attachment of a local value means nothing since LLVM 3.6.
        if (metadata_.LocalAt(node).kind == MetadataReader::Local::Kind::kEntry) {
          attachments_.Push({inst, kind, metadata_.Reference(node)});
        }
      }
    }
  }
}

void BodyReader::Finish() {
  if (body_->block_count() == 0 || filler_.block().index() != body_->block_count()) {
    return in_.Fail("the body ends before its last terminator");
  }
  if (!bundle_immediates_.empty()) return in_.Fail("an operand bundle has no call");
  if (std::max(body_->inst_count(), values_.size()) >= kMaxTableSize) {
    return in_.FailLimit("the number of instructions", kMaxTableSize);
  }
  filler_.Finish();
  ResolveForwardReferences();
  metadata_.Finish();
  if (!in_.ok()) return;
  if (const InstId phi = linker_.Link(*body_)) {
    return in_.Fail(absl::StrCat("the phi that is instruction ", phi.index(),
                                 " does not list the predecessors of its block"));
  }
  constexpr auto kSubject = &Attachment<InstId>::subject;
  if (!std::ranges::is_sorted(attachments_, {}, kSubject)) {
    std::ranges::stable_sort(attachments_, {}, kSubject);
  }
  for (const auto& [inst, kind, node] : attachments_) body_->SetAttachment(inst, kind, node);
  BindAddressedBlocks();
}

void BodyReader::ResolveForwardReferences() {
  for (const InstId user : forward_users_) {
    for (ValueId& operand : body_->mutable_operands(user)) {
      if (operand.kind() != ValueKind::kNone) continue;
      operand = values_[in_.Below(operand.index(), values_.size(), "value")].id;
    }
  }
}

void BodyReader::BindAddressedBlocks() {
  const GlobalId function = body_->function();
  const auto bind = [&](uint32_t label) {
    const uint32_t block = in_.Below(label, body_->block_count(), "addressed block");
    body_->BindLabel(block, BlockId(block));
  };
  for (const auto& [owner, label] : std::ranges::equal_range(
           numbering_.addressed_blocks, function, {}, &std::pair<GlobalId, uint32_t>::first)) {
    bind(label);
  }
  for (uint32_t index = 0; index < body_->constants().size(); ++index) {
    const ConstantView constant = body_->constants()[index];
    if (constant.kind() == ConstantKind::kBlockAddress && constant.operands()[0] == function) {
      bind(constant.block_label());
    }
  }
  // The file says that another body takes an address here, but not which.
  for (uint32_t label = 1; addressed_elsewhere_ && label < body_->block_count(); ++label) {
    bind(label);
  }
}

void BodyReader::AddArgListValues() {
  for (const ValueId value : arg_list_) filler_.AddOperand(value);
  arg_list_.clear();
}

void BodyReader::NoteFeatures(FeatureSet features) {
  if (features == FeatureSet()) return;
  for (int index = 0; index < kFeatureCount; ++index) {
    if (features.Has(static_cast<Feature>(index))) NoteFeature(static_cast<Feature>(index));
  }
}

[[gnu::noinline]] ValueId BodyReader::LaterValue(uint32_t number) {
  NoteForwardUser();
  return {ValueKind::kNone, in_.Below(number, kMaxTableSize, "value")};
}

void BodyReader::NoteForwardUser() {
  const InstId user(body_->inst_count());
  if (forward_users_.empty() || forward_users_.back() != user) forward_users_.push_back(user);
}

[[gnu::noinline]] TypedValue BodyReader::UnusualValue(uint32_t stored) {
  const uint32_t number = ValueNumber(stored);
  return number < values_.size() ? values_[number] : TypedValue{LaterValue(number), TypeId()};
}

uint8_t BodyReader::DecodeUnusualFlags(Opcode opcode, uint64_t stored) {
  const Inst inst = {.opcode = opcode, .flags = DecodeFlags(in_, opcode, stored)};
  FeatureSet features = module_.dialect().features;
  for (Feature missing; (missing = MissingFeature(inst, features)) != Feature::kAlways;) {
    features.Add(missing);
    NoteFeature(missing);
  }
  return inst.flags;
}

ValueId BodyReader::ArgListOperand(MetadataReader::Local list) {
  NoteFeature(Feature::kArgList);
  if (!arg_list_.empty()) {
    in_.Fail("an instruction has two DIArgLists");
    return {ValueKind::kArgList, 0};
  }
  const IrView ir(module_, *body_);
  for (const uint32_t number : metadata_.ArgList(list)) {
    const MetadataReader::Local local = metadata_.LocalAt(number);
    if (local.kind == MetadataReader::Local::Kind::kValue) {
      arg_list_.push_back(ValueAt(local.start));
    } else if (local.kind == MetadataReader::Local::Kind::kEntry &&
               ir.metadata(metadata_.Reference(number)).kind() == MetadataKind::kValue) {
      arg_list_.push_back(ir.metadata(metadata_.Reference(number)).value());
    } else {
      in_.Fail("a DIArgList holds something that is not a value");
    }
  }
  return {ValueKind::kArgList, list.size};
}

TypeId BodyReader::PointerTo(TypeId pointee, uint32_t address_space) {
  if (module_.dialect().Has(Feature::kOpaquePointers)) pointee = {};
  if (const auto known = pointers_.find({pointee, address_space}); known != pointers_.end()) {
    return known->second;
  }
  // The module's types may have been verified already, so no body may add a malformed one.
  if (pointee && !CanBePointee(pointee)) {
    in_.Fail("an address has a type that nothing can point to");
    return kVoidType;
  }
  return pointers_[{pointee, address_space}] = types_.Pointer(pointee, address_space);
}

TypeId BodyReader::VectorLike(TypeId vector, TypeId element) {
  TypeId& result = vectors_[{vector, element}];
  if (!result) result = types_.ShapedLike(vector, element);
  return result;
}

void BodyReader::FailTooManyOperands(size_t operand_count) {
  if (operand_count > Body::kMaxOperands) {
    in_.FailLimit("the number of operands", Body::kMaxOperands);
  } else {
    in_.FailLimit("the number of indices or bundles", Body::kMaxImmediates / 2 - 1);
  }
}

}  // namespace cfgkit::read
