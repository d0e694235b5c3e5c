#include "bitcode/write/body_writer.h"

#include <algorithm>
#include <set>
#include <string>

#include "bitcode/bulk.h"

namespace cfgkit::write {

BodyWriter::BodyWriter(StreamWriter& stream, const ModuleContext& context)
    : context_(context),
      numbering_(context.numbering),
      ir_(context.module),
      stream_(stream),
      types_(numbering_),
      values_(context.module, numbering_),
      metadata_(context.metadata),
      takes_metadata_(context.module.types()),
      used_lists_(numbering_.attribute_lists.size()),
      out_(stream),
      names_out_(stream),
      attachments_out_(stream),
      constant_writer_(stream, context.module, numbering_, types_, values_),
      metadata_writer_(stream, numbering_.version, types_, values_, metadata_) {}

absl::Status BodyWriter::Write(const Body& body) {
  body_ = &body;
  ir_ = IrView(context_.module, body);
  uses_lost_value_ = false;
  longest_arg_list_ = 0;
  NumberBlocks(body, blocks_);
  // Finding the values that stand as metadata takes a walk, and few bodies without debug info have
  // any.
  has_wrappers_ = NumberInstructions() || body.has_locations();
  needs_wrappers_ = false;
  const uint32_t first_result = next_value_;
  WriteFunctionBlock();
  if (needs_wrappers_) {
    has_wrappers_ = true;
    next_value_ = first_result;
    WriteFunctionBlock();
  }
  lacks_type_ = types_.TakeLack();

  if (uses_lost_value_) {
    return absl::InvalidArgumentError(GlobalNames(context_.module)[body.function()].Spell("@") +
                                      " uses an instruction that is in no block");
  }
  return CheckLimit("the length of a DIArgList", longest_arg_list_, internal::kMaxArgListSize);
}

void BodyWriter::AddUsesTo(Survey& survey) const {
  MergeFlags(std::span(used_lists_).subspan(1), survey.attribute_lists);
  MergeFlags(metadata_.asked(), survey.metadata);
}

void BodyWriter::WriteFunctionBlock() {
  const Body& body = *body_;
  last_location_ = {};
  CollectWrapped();
  stream_.Clear();
  out_.EnterShared(block_id::kFunction);
  (out_ << body.blocks().size()).Emit(function_code::kDeclareBlocks);
  constant_writer_.Write(ir_);
  WriteMetadata();
  for (const BlockId block : body.blocks()) WriteBlock(block);
  WriteBlockAddressUsers();
  if (body.has_names()) WriteNames();
  if (!body.attachments().empty() || !body.function_attachments().empty()) WriteAttachments();
  out_.End();
}

// Nothing here branches on an instruction, which would often be mispredicted.
bool BodyWriter::NumberInstructions() {
  const Body& body = *body_;
  next_value_ = values_.StartBody(body, ir_.function_type().members.size()) +
                (constant_writer_.AddsOne(body) ? 1 : 0);
  positions_.Assign(body.inst_count(), kUnnumbered);
  uint32_t number = next_value_;
  uint32_t position = 0;
  size_t count = 0;
  const auto take_if = [](uint32_t& counter, bool takes) {
    const uint32_t taken = counter | (static_cast<uint32_t>(takes) - 1);
    counter += static_cast<uint32_t>(takes);
    return taken;
  };
  for (const BlockId block : body.blocks()) {
    for (const InstId id : body.insts(block)) {
      const Inst inst = body.inst(id);
      positions_[id] = take_if(position, inst.opcode != Opcode::kDebugRecord);
      values_.Set(id, take_if(number, inst.has_result()));
      types_[inst.type];  // Some readers expect even an implied type in the table.
    }
    count += body.insts(block).size();
  }
  return count != position;
}

void BodyWriter::CollectWrapped() {
  const Body& body = *body_;
  wrapped_.clear();
  arg_list_users_.clear();
  if (!has_wrappers_) return;
  uint32_t next_value = next_value_;
  for (const BlockId block : body.blocks()) {
    for (const InstId id : body.insts(block)) {
      const Inst inst = body.inst(id);
      if (inst.opcode == Opcode::kDebugRecord) {
        const DebugRecordView record(body, id);
        if (NamesValueDirectly(record, next_value)) continue;
        for (const ValueId argument : record.arguments()) CollectOperand(argument, id);
      } else if (IsCall(inst.opcode) && takes_metadata_(CallView(body, id).function_type())) {
        const auto parameters = ir_.types()[CallView(body, id).function_type()].members;
        for (size_t at = 0; at < parameters.size(); ++at) {
          if (parameters[at] == kMetadataType) CollectOperand(body.operand(id, 1 + at), id);
        }
      }
      next_value += inst.has_result();
    }
  }
  if (!wrapped_.empty() && wrappers_.size() < next_value) wrappers_.resize(next_value);
}

void BodyWriter::CollectOperand(ValueId operand, InstId user) {
  if (operand.is_metadata()) return;
  if (operand.kind() != ValueKind::kArgList) return wrapped_.push_back(operand);
  const Operands values = ArgListValues(body_->operands(user));
  wrapped_.insert(wrapped_.end(), values.begin(), values.end());
  arg_list_users_.push_back(user);
  longest_arg_list_ = std::max(longest_arg_list_, values.size());
}

void BodyWriter::WriteMetadata() {
  metadata_.StartBody(*body_);
  uint32_t next_number = metadata_.end();

  std::erase_if(wrapped_, [&](ValueId value) { return NumberOf(value) == kUnnumbered; });
  for (const ValueId value : wrapped_) wrappers_[values_[value]] = kUnnumbered;
  // Readers keep wrapped constants with the nodes, so those come before the local values.
  std::ranges::stable_partition(
      wrapped_, [](ValueId value) { return value.is_constant() || value.is_global(); });
  size_t distinct = 0;
  for (const ValueId value : wrapped_) {
    uint32_t& wrapper = wrappers_[values_[value]];
    if (wrapper != kUnnumbered) continue;
    wrapper = next_number++;
    wrapped_[distinct++] = value;
  }
  wrapped_.resize(distinct);

  std::vector<uint32_t> lists;
  arg_lists_.clear();
  for (const InstId user : arg_list_users_) {
    arg_lists_[user] = next_number++;
    const Operands values = ArgListValues(body_->operands(user));
    lists.push_back(values.size());
    for (const ValueId value : values) lists.push_back(AsMetadata(value, user));
  }
  metadata_writer_.WriteBody(ir_, wrapped_, lists);
}

// Tells a reader that decodes bodies one at a time which others refer to this one's blocks.
void BodyWriter::WriteBlockAddressUsers() {
  if (context_.block_addresses.empty() || numbering_.version < Llvm(15)) return;
  const GlobalId function = body_->function();
  std::set<GlobalId> users;
  for (const BlockAddressUse& use : std::ranges::equal_range(context_.block_addresses, function, {},
                                                             &BlockAddressUse::function)) {
    if (use.user && use.user != function) users.insert(use.user);
  }
  for (const GlobalId user : users) out_ << values_[user];
  if (!users.empty()) out_.Emit(function_code::kBlockAddressUsers);
}

void BodyWriter::WriteNames() {
  names_.Compute(context_.module, *body_);
  const auto write = [&](ValueId value, const Name& name) {
    if (name.text.empty()) return;
    (names_out_ << values_[value]).Emit<value_symtab_code::kEntry>(name.text);
  };
  names_out_.EnterShared(block_id::kValueSymtab);
  for (uint32_t position = 0; position < ir_.function_type().members.size(); ++position) {
    write(ValueId::Argument(position), names_.argument(position));
  }
  for (const BlockId block : body_->blocks()) {
    if (const std::string_view name = names_[block].text; !name.empty()) {
      (names_out_ << blocks_[block]).Emit<value_symtab_code::kBlockEntry>(name);
    }
    for (const InstId inst : body_->insts(block)) {
      if (body_->inst(inst).has_result()) write(inst, names_[inst]);
    }
  }
  names_out_.End();
}

// A record with an even number of operands is the function's; others start with an instruction.
void BodyWriter::WriteAttachments() {
  Records<shapes::kAttachments>& out = attachments_out_;
  out.EnterShared(block_id::kMetadataAttachment);
  for (const auto& each : body_->function_attachments()) {
    out << each.kind.index() << metadata_[each.node];
  }
  if (!out.operands().empty()) out.Emit(metadata_code::kAttachment);

  const std::span<const Attachment<InstId>> all = body_->attachments();
  for (size_t at = 0; at < all.size(); ++at) {
    const auto& [inst, kind, node] = all[at];
    if (positions_[inst] == kUnnumbered) continue;
    if (out.operands().empty()) out << positions_[inst];
    out << kind.index() << metadata_[node];
    if (at + 1 == all.size() || all[at + 1].subject != inst) out.Emit<metadata_code::kAttachment>();
  }
  out.End();
}

}  // namespace cfgkit::write
