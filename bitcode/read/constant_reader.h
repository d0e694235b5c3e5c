// Reads the constants of a module or of a body.

#ifndef BITCODE_READ_CONSTANT_READER_H_
#define BITCODE_READ_CONSTANT_READER_H_

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "bitcode/read/numbering.h"
#include "bitcode/read/records.h"
#include "cfg/ir/constants.h"
#include "cfg/ir/dialect.h"
#include "cfg/ir/types.h"

namespace cfgkit::read {

class ConstantReader {
 public:
  // `bulks` is kept parallel to the pool that is being filled.
  ConstantReader(Records& in, const TypeTable& types, Owner owner, ValueTable& values,
                 internal::Array<Bulk>& bulks)
      : in_(in), types_(types), owner_(owner), values_(values), bulks_(bulks) {}

  // Reads the block that `in` has entered, giving each constant the next value number. Returns the
  // features that they need.
  FeatureSet Read(ConstantPool& pool);

 private:
  // A constant that is being measured.
  struct Visit {
    uint32_t constant;
    uint32_t next = 0;  // `bulk` includes the operands before this one.
    Bulk bulk = {};
  };

  ValueId ReadConstant();
  ValueId ReadInteger();
  ValueId ReadHighWords(uint64_t low, uint32_t bits);
  ValueId ReadFloat();
  ValueId ReadData();
  ValueId ReadList(ConstantKind kind, size_t count);
  ValueId ReadInlineAsm();
  ValueId ReadExpression();
  void ReadGep(Expression& expression);
  void TakeOperands(size_t count);
  void SkipType() { in_.TakeType(); }

  void ResolveOperands();
  void MeasureFrom(uint32_t root);
  bool IsOwn(ValueId value) const { return value == ValueId::Constant(owner_, value.index()); }

  Records& in_;
  const TypeTable& types_;
  Owner owner_;
  ValueTable& values_;
  internal::Array<Bulk>& bulks_;

  ConstantPool* pool_ = nullptr;
  TypeId type_;  // Of the constants that follow.
  FeatureSet features_;
  // Until the block ends, an operand holds its value number.
  internal::Array<ValueId> operands_;
  std::vector<uint32_t> with_operands_;
  std::vector<uint64_t> words_;
  std::string bytes_;
  std::vector<Visit> path_;
};

}  // namespace cfgkit::read

#endif  // BITCODE_READ_CONSTANT_READER_H_
