// Writes function bodies. The class is defined in two files, which the sections below name.

#ifndef BITCODE_WRITE_BODY_WRITER_H_
#define BITCODE_WRITE_BODY_WRITER_H_

#include <cstdint>
#include <span>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/status/status.h"
#include "bitcode/write/constant_writer.h"
#include "bitcode/write/metadata_writer.h"
#include "bitcode/write/numbering.h"
#include "bitcode/write/records.h"
#include "bitcode/write/survey.h"
#include "cfg/ir/inst_views.h"
#include "cfg/ir/ir_view.h"
#include "cfg/ir/local_names.h"

namespace cfgkit::write {

// What every body of a module is written with.
struct ModuleContext {
  const Module& module;
  const ModuleNumbering& numbering;
  const MetadataNumbers& metadata;
  std::span<const BlockAddressUse> block_addresses;  // Sorted.
  uint32_t alloca_address_space;
};

// The working memory of one thread. Reuse it from body to body.
class BodyWriter {
 public:
  BodyWriter(StreamWriter& stream, const ModuleContext& context);

  // Writes one function block, in place of all that the stream holds.
  absl::Status Write(const Body& body);
  // Whether that body has a type without a number, so that its block is of no use.
  bool lacks_type() const { return lacks_type_; }
  // Sets the flags of the attribute lists and the metadata that the bodies so far have used.
  void AddUsesTo(Survey& survey) const;

 private:
  using Operands = std::span<const ValueId>;

  // ---- body_writer.cc: all of a body but its instructions ----

  void WriteFunctionBlock();
  // Returns whether there is a debug record.
  bool NumberInstructions();
  void CollectWrapped();
  void CollectOperand(ValueId operand, InstId user);
  void WriteMetadata();
  void WriteBlockAddressUsers();
  void WriteNames();
  void WriteAttachments();

  // ---- instruction_writer.cc ----

  void WriteBlock(BlockId block);
  void WriteInstruction(BlockId block, InstId id);
  void WriteSwitch(BlockId block);
  void WriteValueAndTargets(BlockId block, InstId id);
  void WriteTypedOperands(InstId id);
  void WriteVectorUpdate(InstId id);
  void WriteVaArg(InstId id);
  void WritePhi(BlockId block, InstId id);
  void WriteAlloca(InstId id);
  void WriteCall(BlockId block, InstId id);
  void WriteBundles(const CallView& call);
  void WriteAtomic(InstId id);
  void WritePad(const Inst& inst, Operands operands);
  void WriteLocation(LocationId id);
  void WriteDebugRecord(InstId id);

  // For an operand whose type the instruction implies, and for one that says it if it comes later.
  [[gnu::always_inline]] void AddValue(ValueId value) { out_ << DistanceTo(value); }
  void AddTypedValue(ValueId value);
  // The first two operands, which have one type.
  void AddPair(Operands operands);
  [[gnu::cold]] void AddTypeOfLaterValue(ValueId value);
  [[gnu::always_inline]] void AddType(TypeId type) { out_ << types_[type]; }
  [[gnu::always_inline]] void AddTarget(EdgeId edge) { out_ << TargetOf(edge); }
  uint32_t TargetOf(EdgeId edge) const { return blocks_[body_->edge(edge).to]; }
  // An operand counts back from the next value, modulo 2^32.
  uint32_t DistanceTo(ValueId value) { return next_value_ - NumberOf(value); }
  // A whole record, whose first operand says its type if it comes later.
  template <uint32_t kCode, typename... Numbers>
  void WriteOn(ValueId first, Numbers... others);
  uint64_t FlagBits(const Inst& inst) const;
  void AddFlagsIfAny(const Inst& inst);
  // A record of an earlier value needs no metadata to wrap it.
  bool NamesValueDirectly(const DebugRecordView& record, uint32_t next_value) const {
    const ValueId value = record.arguments()[0];
    return record.kind() == DebugRecordKind::kValue && value.kind() < ValueKind::kMetadata &&
           values_[value] < next_value;
  }
  // The number of an operand of `user` that stands where metadata does.
  uint32_t AsMetadata(ValueId operand, InstId user);
  // The number of a value. One that is in no block makes the body fail.
  uint32_t NumberOf(ValueId value) {
    const uint32_t number = values_[value];
    uses_lost_value_ |= number == kUnnumbered;
    return number;
  }

  const ModuleContext& context_;
  const ModuleNumbering& numbering_;
  const Body* body_ = nullptr;
  IrView ir_;

  StreamWriter& stream_;
  TypeNumbers types_;
  ValueNumbers values_;
  MetadataNumbers metadata_;
  IdMap<BlockId, uint32_t> blocks_;
  IdMap<InstId, uint32_t> positions_;  // Debug records have none.
  MetadataParameters takes_metadata_;
  std::vector<uint8_t> used_lists_;  // One for none, and then by id.

  // The values that stand as metadata, and their metadata numbers by value number.
  bool has_wrappers_ = false;
  bool needs_wrappers_ = false;
  size_t longest_arg_list_ = 0;
  std::vector<ValueId> wrapped_;
  std::vector<uint32_t> wrappers_;
  std::vector<InstId> arg_list_users_;
  absl::flat_hash_map<InstId, uint32_t> arg_lists_;

  uint32_t next_value_ = 0;
  LocationId last_location_;
  bool uses_lost_value_ = false;
  bool lacks_type_ = false;

  Records<shapes::kFunction> out_;
  Records<shapes::kNames> names_out_;
  Records<shapes::kAttachments> attachments_out_;
  ConstantWriter constant_writer_;
  MetadataWriter metadata_writer_;
  LocalNames names_;
};

}  // namespace cfgkit::write

#endif  // BITCODE_WRITE_BODY_WRITER_H_
