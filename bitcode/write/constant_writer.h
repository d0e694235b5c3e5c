// Writes the constants of a module or of a body.

#ifndef BITCODE_WRITE_CONSTANT_WRITER_H_
#define BITCODE_WRITE_CONSTANT_WRITER_H_

#include <span>

#include "bitcode/write/block_addresses.h"
#include "bitcode/write/numbering.h"
#include "bitcode/write/records.h"
#include "cfg/ir/ir_view.h"

namespace cfgkit::write {

class ConstantWriter {
 public:
  ConstantWriter(StreamWriter& stream, const Module& module, const ModuleNumbering& numbering,
                 TypeNumbers& types, const ValueNumbers& values)
      : out_(stream), ir_(module), numbering_(numbering), types_(types), values_(values) {}

  // Whether the integer 1 follows the constants of this body, as the address of a lost block.
  bool AddsOne(const Body& body) const { return numbering_.has_lost_blocks && TakesAddress(body); }

  // Those of the view's body, or else of its module, in the order of their ids.
  void Write(const IrView& ir);

 private:
  void SetType(TypeId type);
  void WriteConstant(ConstantView constant);
  void WriteInteger(ConstantView constant, const Type& type);
  void WriteFloat(ConstantView constant, const Type& type);
  void WriteData(ConstantView constant);
  void WriteBlockAddress(ConstantView constant);
  void WriteInlineAsm(const InlineAsm& assembly);
  void WriteExpression(ConstantView constant);
  void WriteGep(const Expression& expression, std::span<const ValueId> operands);

  void AddValues(std::span<const ValueId> values);
  void AddWithType(ValueId value) { out_ << types_[ir_.TypeOf(value)] << values_[value]; }

  Records<shapes::kConstants> out_;
  IrView ir_;
  const ModuleNumbering& numbering_;
  TypeNumbers& types_;
  const ValueNumbers& values_;
  TypeId type_;
};

}  // namespace cfgkit::write

#endif  // BITCODE_WRITE_CONSTANT_WRITER_H_
