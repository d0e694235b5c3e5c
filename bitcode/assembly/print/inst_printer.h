// Spells blocks and instructions.

#ifndef BITCODE_ASSEMBLY_PRINT_INST_PRINTER_H_
#define BITCODE_ASSEMBLY_PRINT_INST_PRINTER_H_

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "bitcode/assembly/print/attribute_printer.h"
#include "bitcode/assembly/print/metadata_printer.h"
#include "bitcode/assembly/print/numbering.h"
#include "bitcode/assembly/print/value_printer.h"
#include "cfg/ir/inst_views.h"

namespace cfgkit::assembly {

// For the body that the value printer has.
class InstPrinter {
 public:
  InstPrinter(ValuePrinter& values, AttributePrinter& attributes, MetadataPrinter& metadata,
              const Numbering& numbering)
      : values_(values),
        attributes_(attributes),
        metadata_(metadata),
        numbering_(numbering),
        out_(values.out()) {}

  // All that lies between a function's braces.
  void PrintBlocks();
  void PrintInst(BlockId block, InstId id, AttachmentCursor& attachments);

 private:
  using Operands = std::span<const ValueId>;

  static std::array<Snippet, kOpcodeCount> SpellOpcodes();

  const Body& body() const { return values_.view().body(); }
  const TypeTable& types() const { return values_.view().types(); }

  void PrintLabel(BlockId block);
  // Each of these prints what follows the opcode.
  void PrintOperands(BlockId block, InstId id, const Inst& inst);
  void PrintPair(Operands operands);
  void PrintSwitch(const SwitchView& view);
  void PrintCatchSwitch(BlockId block, const Inst& inst, ValueId parent);
  void PrintPad(const Inst& inst, Operands operands);
  void PrintPhi(BlockId block, InstId id);
  void PrintAlloca(InstId id, const Inst& inst);
  void PrintAccess(const Inst& inst, Operands operands);
  void PrintCall(BlockId block, InstId id, const Inst& inst);
  void PrintDebugRecord(InstId id);

  void PrintArguments(const CallView& call, Operands operands);
  void PrintBundles(const CallView& call);
  // `operand` is metadata, or a value wrapped as metadata, among `operands`.
  void PrintAsMetadata(ValueId operand, Operands operands);
  void PrintList(Operands operands);
  void PrintTarget(EdgeId edge);
  void PrintTargets(std::span<const EdgeId> edges);
  void PrintUnwindTarget(std::span<const EdgeId> edge_if_any);

  ValuePrinter& values_;
  AttributePrinter& attributes_;
  MetadataPrinter& metadata_;
  const Numbering& numbering_;
  TextBuffer& out_;
  const std::array<Snippet, kOpcodeCount> opcodes_ = SpellOpcodes();
  IdMap<BlockId, uint32_t> positions_;
  std::vector<AttributeSetId> argument_sets_;
  std::vector<uint32_t> predecessors_;
};

}  // namespace cfgkit::assembly

#endif  // BITCODE_ASSEMBLY_PRINT_INST_PRINTER_H_
