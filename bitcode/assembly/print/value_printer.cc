#include "bitcode/assembly/print/value_printer.h"

#include <algorithm>
#include <string_view>

#include "bitcode/assembly/print/floats.h"
#include "bitcode/assembly/print/numbers.h"

namespace cfgkit::assembly {
namespace {

bool IsNested(ConstantView constant) {
  return constant.has_operands() && constant.kind() != ConstantKind::kBlockAddress;
}

// Most constants are: an i8, i16, i32 or i64 that is zero or another number.
bool IsPlainInteger(ConstantView constant) {
  return constant.type() >= kInt8Type && constant.type() <= kInt64Type &&
         (constant.kind() == ConstantKind::kScalar || constant.kind() == ConstantKind::kNull);
}

// These have one operand, without its type or brackets.
bool IsPrefixed(ConstantView constant) {
  return constant.kind() == ConstantKind::kDsoLocalEquivalent ||
         constant.kind() == ConstantKind::kNoCfi;
}

struct Brackets {
  std::string_view open;
  std::string_view close;
};

Brackets BracketsOf(const Type& type) {
  if (type.kind == TypeKind::kArray) return {"[", "]"};
  if (type.is_vector()) return {"<", ">"};
  if (type.members.empty()) return type.packed ? Brackets{"<{", "}>"} : Brackets{"{", "}"};
  return type.packed ? Brackets{"<{ ", " }>"} : Brackets{"{ ", " }"};
}

}  // namespace

ValuePrinter::ValuePrinter(const ModuleContext& context, TextBuffer& out)
    : context_(context),
      out_(out),
      types_(context, out),
      view_(context.module()),
      loader_(context.module()) {}

void ValuePrinter::SetBody(const Body* body) {
  const Module& module = context_.module();
  view_ = body != nullptr ? IrView(module, *body) : IrView(module);
  if (body != nullptr) names_.Compute(module, *body);
}

void ValuePrinter::Print(ValueId value) {
  switch (value.kind()) {
    case ValueKind::kInst:
      out_ << '%' << names_[InstId(value.index())];
      return;
    case ValueKind::kArgument:
      out_ << '%' << names_.argument(value.index());
      return;
    case ValueKind::kGlobal: {
      const GlobalId global(value.index());
      const Name& name = context_.global_names()[global];
      context_.has_plain_name(global) ? out_ << '@' << name.text : out_ << '@' << name;
      return;
    }
    case ValueKind::kModuleConstant:
    case ValueKind::kBodyConstant: {
      const ConstantView constant = view_.constant(value);
      if (IsPlainInteger(constant)) {
        out_ << SignExtend(constant.scalar(), view_.types()[constant.type()].bits);
        return;
      }
      return IsNested(constant) ? PrintNested(constant) : PrintFlat(constant);
    }
    default:
      out_ << "<badref>";
  }
}

void ValuePrinter::PrintWithType(ValueId value) {
  PrintType(view_.TypeOf(value));
  out_ << ' ';
  Print(value);
}

void ValuePrinter::PrintNested(ConstantView root) {
  stack_.assign(1, {root});
  PrintOpening(root);
  while (!stack_.empty() && !out_.overflowed()) {
    const auto [constant, position] = stack_.back();
    if (position == constant.operands().size()) {
      PrintClosing(constant);
      stack_.pop_back();
      continue;
    }
    ++stack_.back().operands_done;
    PrintBeforeOperand(constant, position);
    const ValueId operand = constant.operands()[position];
    if (operand.is_constant() && IsNested(view_.constant(operand))) {
      stack_.push_back({view_.constant(operand)});
      PrintOpening(stack_.back().constant);
    } else {
      Print(operand);
    }
  }
}

void ValuePrinter::PrintOpening(ConstantView constant) {
  switch (constant.kind()) {
    case ConstantKind::kAggregate:
      out_ << BracketsOf(view_.types()[constant.type()]).open;
      return;
    case ConstantKind::kDsoLocalEquivalent:
      out_ << "dso_local_equivalent ";
      return;
    case ConstantKind::kNoCfi:
      out_ << "no_cfi ";
      return;
    case ConstantKind::kPtrAuth:
      out_ << "ptrauth (";
      return;
    default:
      break;
  }
  const Expression expression = constant.expression();
  out_ << InfoOf(expression.opcode).spelling;
  PrintFlags(out_, expression.opcode, expression.flags);
  if (expression.opcode == Opcode::kICmp || expression.opcode == Opcode::kFCmp) {
    out_ << ' ' << Spelling(expression.predicate);
  }
  if (const InRange& range = expression.in_range; range.form == InRange::Form::kOffsets) {
    out_ << " inrange(" << range.lower << ", " << range.upper << ')';
  }
  out_ << " (";
  if (expression.source_type) {
    PrintType(expression.source_type);
    out_ << ", ";
  }
}

void ValuePrinter::PrintBeforeOperand(ConstantView constant, uint32_t position) {
  if (IsPrefixed(constant)) return;
  if (position != 0) out_ << ", ";
  if (constant.kind() == ConstantKind::kExpression) {
    const InRange range = constant.expression().in_range;
    // Later bitcode is printed for LLVM 19, which has no such hint. Text that had one keeps it.
    const Module& module = view_.module();
    const bool has_syntax = module.dialect().version <= Llvm(16) ||
                            module.header().has_exact_dialect || module.body_source() == nullptr;
    if (range.form == InRange::Form::kIndex && position == range.index + 1 && has_syntax) {
      out_ << "inrange ";
    }
  }
  PrintType(view_.TypeOf(constant.operands()[position]));
  out_ << ' ';
}

void ValuePrinter::PrintClosing(ConstantView constant) {
  if (constant.kind() == ConstantKind::kAggregate) {
    out_ << BracketsOf(view_.types()[constant.type()]).close;
    return;
  }
  if (constant.kind() == ConstantKind::kExpression && IsCast(constant.expression().opcode)) {
    out_ << " to ";
    PrintType(constant.type());
  }
  if (!IsPrefixed(constant)) out_ << ')';
}

void ValuePrinter::PrintFlat(ConstantView constant) {
  switch (constant.kind()) {
    case ConstantKind::kNull:
      return PrintNull(view_.types()[constant.type()]);
    case ConstantKind::kScalar:
    case ConstantKind::kWideScalar:
      return PrintScalarOrSplat(constant);
    case ConstantKind::kData:
      return PrintData(constant);
    case ConstantKind::kBlockAddress:
      return PrintBlockAddress(constant);
    case ConstantKind::kInlineAsm:
      return PrintInlineAsm(constant.inline_asm());
    default:
      out_ << (constant.kind() == ConstantKind::kUndef ? "undef" : "poison");
  }
}

void ValuePrinter::PrintScalar(const Type& type, uint64_t low, uint64_t high) {
  if (type.is_float()) {
    PrintFloat(out_, view_.module().dialect().version, type.kind, low, high);
  } else if (type.is_integer() && type.bits == 1) {
    out_ << (low != 0 ? "true" : "false");
  } else {
    out_ << SignExtend(low, std::min(type.bits, 64U));
  }
}

void ValuePrinter::PrintNull(const Type& type) {
  if (type.is_integer() || type.is_byte() || type.is_float()) {
    PrintScalar(type, 0);
  } else if (type.is_pointer()) {
    out_ << "null";
  } else {
    out_ << (type.kind == TypeKind::kToken ? "none" : "zeroinitializer");
  }
}

void ValuePrinter::PrintScalarOrSplat(ConstantView constant) {
  const TypeId scalar = view_.types().ScalarOf(constant.type());
  const bool is_splat = scalar != constant.type();
  if (is_splat) {
    out_ << "splat (";
    PrintType(scalar);
    out_ << ' ';
  }
  const Type& type = view_.types()[scalar];
  const bool is_wide = constant.kind() == ConstantKind::kWideScalar;
  if (!type.is_float() && type.bits > 64) {
    std::vector<uint64_t> words(is_wide ? constant.bytes().size() / sizeof(uint64_t) : 1);
    for (uint32_t index = 0; index < words.size(); ++index) words[index] = constant.word(index);
    PrintWideInteger(out_, words, type.bits, /*is_signed=*/true);
  } else if (is_wide) {
    PrintScalar(type, constant.word(0), constant.word(1));
  } else {
    PrintScalar(type, constant.scalar());
  }
  if (is_splat) out_ << ')';
}

void ValuePrinter::PrintData(ConstantView constant) {
  const Type& type = view_.types()[constant.type()];
  const Type& element = view_.types()[type.element];
  if (element.bits == 8 && !type.is_vector()) {
    out_ << 'c';
    return out_.Quoted(constant.bytes());
  }
  const uint32_t element_bytes = element.bits / 8;
  const Brackets brackets = BracketsOf(type);
  out_ << brackets.open;
  const uint64_t count = constant.bytes().size() / element_bytes;
  for (uint64_t index = 0; index < count && !out_.overflowed(); ++index) {
    if (index != 0) out_ << ", ";
    PrintType(type.element);
    out_ << ' ';
    PrintScalar(element, constant.element(index, element_bytes));
  }
  out_ << brackets.close;
}

void ValuePrinter::PrintInlineAsm(const InlineAsm& assembly) {
  out_ << "asm ";
  if ((assembly.flags & InlineAsm::kSideEffect) != 0) out_ << "sideeffect ";
  if ((assembly.flags & InlineAsm::kAlignStack) != 0) out_ << "alignstack ";
  if ((assembly.flags & InlineAsm::kIntelDialect) != 0) out_ << "inteldialect ";
  if ((assembly.flags & InlineAsm::kUnwind) != 0) out_ << "unwind ";
  out_.Quoted(assembly.text);
  out_ << ", ";
  out_.Quoted(assembly.constraints);
}

void ValuePrinter::PrintBlockAddress(ConstantView constant) {
  const ValueId function = constant.operands()[0];
  const Body* body = this->body();
  const LocalNames* names = &names_;
  if (body == nullptr || body->function() != function.global()) {
    const OtherFunction* other = Load(function.global());
    body = other != nullptr ? &other->body : nullptr;
    names = other != nullptr ? &other->names : nullptr;
  }
  const BlockId block = body != nullptr ? body->AddressedBlock(constant.block_label()) : BlockId();
  if (!block) {
    // The address of a block that is gone need only be other than null.
    out_ << "inttoptr (i32 1 to ";
    PrintType(constant.type());
  } else {
    out_ << "blockaddress(@" << context_.global_names()[function.global()] << ", %"
         << (*names)[block];
  }
  out_ << ')';
}

const ValuePrinter::OtherFunction* ValuePrinter::Load(GlobalId function) {
  if (const auto found = other_functions_.find(function); found != other_functions_.end()) {
    return &found->second;
  }
  if (!function || !status_.ok()) return nullptr;
  const absl::StatusOr<const Body*> body = loader_.Peek(function);
  if (!body.ok()) {
    status_ = body.status();
    return nullptr;
  }
  OtherFunction& other = other_functions_[function];
  other.body = (*body)->Clone();
  other.names.Compute(context_.module(), other.body);
  return &other;
}

}  // namespace cfgkit::assembly
