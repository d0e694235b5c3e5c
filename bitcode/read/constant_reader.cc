#include "bitcode/read/constant_reader.h"

#include <algorithm>
#include <cstring>

#include "bitcode/read/operators.h"
#include "bitcode/read/type_reader.h"
#include "bitcode/stream/codes.h"
#include "cfg/ir/ir_view.h"

namespace cfgkit::read {
namespace {

constexpr uint32_t kWordBits = 64;

// In place of the number of parts of a constant with operands.
constexpr uint32_t kUnmeasured = 0;

}  // namespace

CFGKIT_STEP ValueId ConstantReader::ReadInteger() {
  const Type& scalar = types_[types_.ScalarOf(type_)];
  const bool is_byte = in_.code() >= constant_code::kByte;
  if (is_byte ? !scalar.is_byte() : !scalar.is_integer()) {
    in_.Fail("an integer or byte constant has another type");
    return {};
  }
  const uint64_t low = DecodeSigned(in_.Take());
  if (scalar.bits <= kWordBits) return pool_->AddScalar(type_, Truncate(low, scalar.bits));
  return ReadHighWords(low, scalar.bits);
}

CFGKIT_STEP ValueId ConstantReader::ReadConstant() {
  switch (in_.code()) {
    case constant_code::kNull:
      return pool_->AddPlain(ConstantKind::kNull, type_);
    case constant_code::kUndef:
      return pool_->AddPlain(ConstantKind::kUndef, type_);
    case constant_code::kPoison:
      features_.Add(Feature::kPoison);
      return pool_->AddPlain(ConstantKind::kPoison, type_);
    case constant_code::kInteger:
    case constant_code::kWideInteger:
    case constant_code::kByte:
    case constant_code::kWideByte:
      return ReadInteger();
    case constant_code::kFloat:
      return ReadFloat();
    case constant_code::kString:
    case constant_code::kCstring:
    case constant_code::kData:
      return ReadData();
    case constant_code::kAggregate:
      return ReadList(ConstantKind::kAggregate, in_.remaining());
    case constant_code::kPtrauth:
      return ReadList(ConstantKind::kPtrAuth, 4);
    case constant_code::kPtrauth2:
      return ReadList(ConstantKind::kPtrAuth, 5);
    case constant_code::kDsoLocalEquivalent:
      SkipType();
      return ReadList(ConstantKind::kDsoLocalEquivalent, 1);
    case constant_code::kNoCfi:
      SkipType();
      return ReadList(ConstantKind::kNoCfi, 1);
    case constant_code::kBlockAddress:
      SkipType();
      TakeOperands(1);
      return pool_->AddBlockAddress(type_, operands_[0],
                                    in_.Below(in_.Take(), kMaxTableSize, "block"));
    case constant_code::kInlineAsmOld:
    case constant_code::kInlineAsmOld2:
    case constant_code::kInlineAsmOld3:
    case constant_code::kInlineAsm:
      return ReadInlineAsm();
    default:
      return ReadExpression();
  }
}

FeatureSet ConstantReader::Read(ConstantPool& pool) {
  pool_ = &pool;
  type_ = kInt32Type;
  features_ = {};
  with_operands_.clear();
  while (in_.Next()) {
    if (in_.code() == constant_code::kSetType) {
      type_ = in_.TakeType();
      continue;
    }
    operands_.Clear();
    const ValueId constant = ReadConstant();
    if (!in_.at_end()) in_.FailUnknown("operand of a constant,", in_.Peek());
    if (!operands_.empty()) with_operands_.push_back(constant.index());
    values_.Push({constant, type_});
  }
  if (values_.size() >= kMaxTableSize) in_.FailLimit("the number of values", kMaxTableSize);
  bulks_.Resize(pool.size());
  if (in_.ok()) ResolveOperands();
  for (const uint32_t index : with_operands_) {
    if (in_.ok() && bulks_[index].parts == kUnmeasured) MeasureFrom(index);
  }
  return features_;
}

// The high words of a wide integer are left out where they are zero.
[[gnu::noinline]] ValueId ConstantReader::ReadHighWords(uint64_t low, uint32_t bits) {
  words_.assign(1, low);
  while (!in_.at_end() && words_.size() * kWordBits < bits) {
    const auto bits_left = static_cast<uint32_t>(bits - words_.size() * kWordBits);
    words_.push_back(Truncate(DecodeSigned(in_.Take()), std::min(bits_left, kWordBits)));
  }
  return pool_->AddWideScalar(type_, words_);
}

ValueId ConstantReader::ReadFloat() {
  const Type& scalar = types_[types_.ScalarOf(type_)];
  if (!scalar.is_float()) {
    in_.Fail("a floating-point constant has another type");
    return {};
  }
  const uint64_t first = in_.Take();
  if (scalar.bits <= kWordBits) return pool_->AddScalar(type_, Truncate(first, scalar.bits));
  const uint64_t second = in_.Take();
  if (scalar.kind == TypeKind::kX86Fp80) {  // The high 64 bits, and then the low 16.
    words_ = {first << 16 | (second & 0xFFFF), first >> 48};
  } else {
    words_ = {first, second};
  }
  return pool_->AddWideScalar(type_, words_);
}

ValueId ConstantReader::ReadData() {
  const Type& type = types_[type_];
  const bool is_sequence = type.kind == TypeKind::kArray || type.is_vector();
  const size_t element_bytes = is_sequence ? types_[type.element].bits / 8 : 0;
  if (element_bytes == 0 || element_bytes > sizeof(uint64_t)) {
    in_.Fail("data has a type that is no sequence of numbers");
    return {};
  }
  if (in_.code() != constant_code::kData) {
    const std::string_view text = in_.TakeText();
    if (in_.code() == constant_code::kString) return pool_->AddData(type_, text);
    if (bytes_.size() <= text.size()) bytes_.resize(text.size() + 1);
    bytes_[text.copy(bytes_.data(), text.size())] = '\0';
    return pool_->AddData(type_, {bytes_.data(), text.size() + 1});
  }
  // Each element is stored as a whole word, and the next overwrites what is too much.
  const std::span<const uint64_t> elements = in_.TakeRest();
  const size_t size = elements.size() * element_bytes;
  if (bytes_.size() < size + sizeof(uint64_t)) bytes_.resize(size + sizeof(uint64_t));
  char* out = bytes_.data();
  // Unrolling saves 0.1% of the instructions of `cfgtool info` on PostgreSQL.
#pragma GCC unroll 4
  for (const uint64_t element : elements) {
    std::memcpy(out, &element, sizeof(element));
    out += element_bytes;
  }
  return pool_->AddData(type_, {bytes_.data(), size});
}

ValueId ConstantReader::ReadList(ConstantKind kind, size_t count) {
  TakeOperands(count);
  return pool_->AddWithOperands(kind, type_, operands_.span());
}

ValueId ConstantReader::ReadInlineAsm() {
  constexpr uint64_t kFlagBound = 2 * uint64_t{InlineAsm::kUnwind};
  InlineAsm assembly;
  assembly.function_type =
      in_.code() == constant_code::kInlineAsm ? in_.TakeType() : PointeeOf(in_, types_, type_);
  const uint64_t flags = in_.Take();
  assembly.flags = flags < kFlagBound ? flags : in_.FailUnknown("assembly flags", flags);
  bytes_ = in_.AsText(in_.Take(in_.Take()));
  assembly.text = bytes_;
  assembly.constraints = in_.AsText(in_.Take(in_.Take()));
  return pool_->AddInlineAsm(type_, assembly);
}

ValueId ConstantReader::ReadExpression() {
  Expression expression;
  switch (in_.code()) {
    case constant_code::kBinop: {
      const bool is_float = types_[types_.ScalarOf(type_)].is_float();
      expression.opcode = TakeOpcode(in_, is_float ? kFloatOperators : kIntegerOperators);
      TakeOperands(2);
      expression.flags = DecodeFlags(in_, expression.opcode, in_.TakeOptional());
      break;
    }
    case constant_code::kUnop:
      expression.opcode = TakeOpcode(in_, kUnaryOperators);
      TakeOperands(1);
      break;
    case constant_code::kCast:
      expression.opcode = TakeOpcode(in_, kCasts);
      SkipType();
      TakeOperands(1);
      break;
    case constant_code::kCmp:
      SkipType();
      TakeOperands(2);
      expression.predicate = TakePredicate(in_);
      expression.opcode = IsIntegerPredicate(expression.predicate) ? Opcode::kICmp : Opcode::kFCmp;
      break;
    case constant_code::kSelect:
      expression.opcode = Opcode::kSelect;
      TakeOperands(3);
      break;
    case constant_code::kExtractElement:
    case constant_code::kInsertElement: {
      const bool extracts = in_.code() == constant_code::kExtractElement;
      expression.opcode = extracts ? Opcode::kExtractElement : Opcode::kInsertElement;
      if (extracts) SkipType();
      TakeOperands(extracts ? 1 : 2);
      if (in_.remaining() > 1) SkipType();  // An old index is always an i32.
      TakeOperands(1);
      break;
    }
    case constant_code::kShuffleVectorEx:
      SkipType();
      [[fallthrough]];
    case constant_code::kShuffleVector:
      expression.opcode = Opcode::kShuffleVector;
      TakeOperands(3);
      break;
    case constant_code::kGepOld:
    case constant_code::kInboundsGep:
    case constant_code::kGepInrangeIndex:
    case constant_code::kGepInrange:
    case constant_code::kGep:
      ReadGep(expression);
      break;
    default:
      in_.FailUnknown("constant", in_.code());
  }
  features_.Add(InfoOf(expression.opcode).needs);
  return pool_->AddExpression(type_, expression, operands_.span());
}

void ConstantReader::ReadGep(Expression& expression) {
  const uint32_t code = in_.code();
  const bool has_flags = code != constant_code::kGepOld && code != constant_code::kInboundsGep;
  if (has_flags || in_.remaining() % 2 != 0) expression.source_type = in_.TakeType();
  uint64_t flags = has_flags ? in_.Take() : code == constant_code::kInboundsGep;
  InRange& range = expression.in_range;
  if (code == constant_code::kGepInrangeIndex) {
    range = {.form = InRange::Form::kIndex, .index = in_.Below(flags >> 1, UINT32_MAX, "index")};
    flags &= 1;
  } else if (code == constant_code::kGepInrange) {
    range = {.form = InRange::Form::kOffsets,
             .bit_width = in_.Below(in_.Take(), kWordBits + 1, "inrange width"),
             .lower = DecodeSigned(in_.Take()),
             .upper = DecodeSigned(in_.Take())};
  }
  expression.opcode = Opcode::kGetElementPtr;
  expression.flags = DecodeFlags(in_, expression.opcode, flags);
  do {
    const TypeId type = in_.TakeType();
    if (!expression.source_type) expression.source_type = PointeeOf(in_, types_, type);
    TakeOperands(1);
  } while (!in_.at_end());
}

void ConstantReader::TakeOperands(size_t count) {
  Operands in = in_.operands();
  ValueId* const out = operands_.Extend(count);
  for (size_t i = 0; i < count; ++i) {
    out[i] = ValueId::FromBits(in_.Below(in.Take(), kMaxTableSize, "value"));
  }
  in_.SetOperands(in.TakeRest());
}

void ConstantReader::ResolveOperands() {
  for (const uint32_t index : with_operands_) {
    bulks_[index].parts = kUnmeasured;
    for (ValueId& operand : pool_->mutable_operands(index)) {
      operand = values_[in_.Below(operand.bits(), values_.size(), "value")].id;
      if (!operand.is_constant() && !operand.is_global()) {
        return in_.Fail("a constant has an operand that is not constant");
      }
    }
  }
}

// A depth-first walk. A cycle shows as a path with more constants than there are.
void ConstantReader::MeasureFrom(uint32_t root) {
  const internal::Array<Bulk>& module_bulks = in_.numbering().constant_bulks;
  path_.clear();
  for (Visit visit = {root}; in_.ok();) {
    const std::span<const ValueId> operands = (*pool_)[visit.constant].operands();
    for (; visit.next < operands.size(); ++visit.next) {
      const ValueId operand = operands[visit.next];
      const internal::Array<Bulk>& bulks = IsOwn(operand) ? bulks_ : module_bulks;
      const Bulk part = operand.is_global() ? Bulk() : bulks[operand.index()];
      if (part.parts == kUnmeasured) break;
      visit.bulk.Include(part);
    }
    if (visit.next < operands.size()) {
      path_.push_back(visit);
      visit = {operands[visit.next].index()};
      if (path_.size() >= with_operands_.size()) in_.Fail("a constant contains itself");
      continue;
    }
    in_.CheckBulk(visit.bulk, in_.limits().max_constant_parts);
    bulks_[visit.constant] = visit.bulk;
    if (path_.empty()) return;
    visit = path_.back();
    path_.pop_back();
  }
}

}  // namespace cfgkit::read
