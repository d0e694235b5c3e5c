// Writes the constants of a module or of a body.

#ifndef BITCODE_WRITE_CONSTANT_WRITER_H_
#define BITCODE_WRITE_CONSTANT_WRITER_H_

#include <span>

#include "bitcode/write/numbering.h"
#include "bitcode/write/records.h"
#include "cfg/ir/ir_view.h"

namespace cfgkit::write {

class ConstantWriter {
 public:
  ConstantWriter(StreamWriter& stream, const Module& module, const ModuleNumbering& numbering,
                 const ValueNumbers& values)
      : out_(stream), ir_(module), numbering_(numbering), values_(values) {}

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
  void AddWithType(ValueId value) { out_ << numbering_[ir_.TypeOf(value)] << values_[value]; }

  Records<shapes::kConstants> out_;
  IrView ir_;
  const ModuleNumbering& numbering_;
  const ValueNumbers& values_;
  TypeId type_;
};

}  // namespace cfgkit::write

#endif  // BITCODE_WRITE_CONSTANT_WRITER_H_
