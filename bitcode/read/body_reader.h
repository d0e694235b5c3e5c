// Decodes function bodies. The class is defined in four files, which the sections below name.

#ifndef BITCODE_READ_BODY_READER_H_
#define BITCODE_READ_BODY_READER_H_

#include <array>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/status/status.h"
#include "bitcode/read/constant_reader.h"
#include "bitcode/read/metadata_reader.h"
#include "bitcode/read/numbering.h"
#include "bitcode/read/records.h"
#include "cfg/ir/body.h"
#include "cfg/ir/body_loader.h"
#include "cfg/ir/constant_folder.h"
#include "cfg/ir/edit/body_filler.h"
#include "cfg/ir/edit/edge_linker.h"
#include "cfg/ir/module.h"

namespace cfgkit::read {

class BodyReader final : public BodyDecoder {
 public:
  BodyReader(const Module& module, const Records& records);

  absl::Status Decode(Body& body) override;

  // Before LLVM 3.7, each landingpad names the personality. This is the last body's, or none.
  ValueId old_personality() const { return old_personality_; }
  // Where the last body that was found starts in the stream.
  size_t last_offset() const { return numbering_.bodies[next_place_ - 1].extent().begin_bit / 8; }

 private:
  // ---- body_reader.cc: all of a body but its instructions ----

  void NoteUsualFlags();
  void Start(Body& body);
  void DeclareBlocks(uint64_t count);
  void ReadBlock(uint32_t id);
  void ReadNames();
  void ReadAttachments();
  InstId TakeInstruction();
  void Finish();
  void ResolveForwardReferences();
  void BindAddressedBlocks();
  void NoteFeatures(FeatureSet features);
  void NoteFeature(Feature feature) {
    if (!module_.dialect().Has(feature)) body_->NoteFeatureRead(feature);
  }
  void AddArgListValues();
  // A placeholder until the body is complete, for the instruction being read.
  ValueId LaterValue(uint32_t number);
  void NoteForwardUser();
  // What `FindValue` does not find. If it comes later, its type is none.
  TypedValue UnusualValue(uint32_t stored);
  uint8_t DecodeUnusualFlags(Opcode opcode, uint64_t stored);
  ValueId ArgListOperand(MetadataReader::Local list);
  const BodyPlace* FindPlace(GlobalId function);
  TypeId PointerTo(TypeId pointee, uint32_t address_space);
  TypeId VectorLike(TypeId vector, TypeId element);
  [[gnu::cold]] void FailTooManyOperands(size_t operand_count);

  // ---- common_instructions.cc: the loop, and the records that make up most of any program ----

  void ReadRecords();
  void ReadRecord(Operands& in);
  void ReadBinary(Operands& in);
  void ReadCast(Operands& in);
  void ReadCompare(Operands& in);
  void ReadSelect(Operands& in);
  void ReadPhi(Operands& in);
  void ReadGep(Operands& in, bool is_old);
  TypeId GepType(TypeId source_type, TypeId base, TypeId shape);
  void ReadAlloca(Operands& in);
  void ReadLoad(Operands& in, bool atomic);
  void ReadStore(Operands& in, bool is_old, bool atomic);
  void TakeAccess(Operands& in, Inst& inst, bool atomic);
  void ReadBranch(Operands& in);
  void ReadReturn(Operands& in);
  // A call, invoke or callbr.
  void ReadCall(Operands& in);
  // Both return whether the call names its function type.
  bool TakeCallMarkers(Operands& in, Inst& inst);
  bool TakeInvokeMarkers(Operands& in, Inst& inst);
  ValueId* TakeArguments(Operands& in, const Type& function, ValueId* out);
  void AddBundledOperands();
  void ReadLocation(Operands& in);
  void ReadDebugRecord(Operands& in);

  // ---- other_instructions.cc ----

  void ReadOtherRecord();
  void ReadOtherInstruction(Opcode opcode);
  void ReadUnary();
  void ReadVectorOperation();
  void ReadAggregateOperation();
  void ReadFence();
  void ReadCmpXchg();
  void ReadAtomicRmw();
  void ReadVaArg();
  void ReadSwitch();
  void ReadCaseRanges(TypeId type);
  void ReadIndirectBr();
  void ReadOperandBundle();
  void ReadLandingPad();
  void ReadFuncletPad();
  void ReadFuncletReturn();
  void ReadCatchSwitch();

  // ---- body_reader_inl.h: inline steps that instructions share ----

  uint32_t ValueNumber(uint32_t stored) const;
  ValueId ValueAt(uint32_t number);
  // Null unless the operand is relative and its value is known, as nearly all are.
  const TypedValue* FindValue(uint64_t stored) const;
  ValueId ValueOf(uint64_t stored);
  // For an operand whose type the instruction implies, and for one that says it if it comes later.
  ValueId TakeValue(Operands& in);
  TypedValue TakeTypedValue(Operands& in);
  // A value, or metadata; a DIArgList leaves its values in `arg_list_`.
  ValueId MetadataOperand(uint64_t number);
  BlockId TakeBlock(Operands& in);
  void TakeEdge(Operands& in);
  void TakeCountedEdges(Operands& in);
  uint8_t CheckFlags(Opcode opcode, uint64_t stored);
  uint8_t TakeFlags(Operands& in, Opcode opcode);
  // Reads an ordering and a scope.
  void TakeOrdering(Operands& in, Inst& inst, Alignment alignment);
  // Each of these adds an instruction to the current block. The caller ends the block.
  void Emit(Inst inst, ValueId first = {}, ValueId second = {});
  void EmitTernary(Inst inst, ValueId first, ValueId second, ValueId third);
  // With the immediates and operands that `filler_` has been given.
  void EmitPooled(Inst inst, uint32_t immediate_count = 0);
  void Number(InstId id, TypeId type);

  const Module& module_;
  const TypeTable& types_;
  Records in_;
  const Numbering& numbering_;
  const uint32_t relative_mask_;  // All ones if operands are relative, and else zero.
  // By opcode: the flags that the dialect has, and that the model holds as the file does. Decoding
  // every flag would add 5% to the instructions of `cfgtool info` on PostgreSQL and libclc.
  std::array<uint8_t, kOpcodeCount> usual_flags_ = {};
  // So that the type table need not lock and hash. That saves 1.7% of those instructions on
  // GoogleTest with typed pointers, and 0.8% on libclc.
  absl::flat_hash_map<std::pair<TypeId, uint32_t>, TypeId> pointers_;
  absl::flat_hash_map<std::pair<TypeId, TypeId>, TypeId> vectors_;
  // The usual type of an alloca, once known, if pointers are opaque. It saves 2.4% on GoogleTest at
  // -O0.
  TypeId stack_pointer_;

  ValueTable values_;
  internal::Array<Bulk> constant_bulks_;
  ConstantReader constants_;
  MetadataReader metadata_;
  BodyFiller filler_;
  EdgeLinker linker_;
  internal::ConstantFolder cases_{module_};

  Body* body_ = nullptr;
  uint32_t block_count_ = 0;
  size_t next_place_ = 0;  // In `numbering_.bodies`. Bodies are mostly asked for in order.
  InstId last_inst_;       // Debug records aside.
  LocationId last_location_;
  bool addressed_elsewhere_ = false;
  ValueId old_personality_;
  std::vector<InstId> forward_users_;

  std::vector<ValueId> arg_list_;
  std::vector<uint32_t> bundle_immediates_;  // These two wait for the next call.
  std::vector<ValueId> bundle_operands_;
  internal::Array<InstId>
      numbered_insts_;  // Only where debug records set the two numberings apart.
  internal::Array<Attachment<InstId>> attachments_;
};

}  // namespace cfgkit::read

#endif  // BITCODE_READ_BODY_READER_H_
