#include "bitcode/assembly/print/global_printer.h"

#include <algorithm>
#include <span>
#include <utility>

#include "bitcode/assembly/print/numbers.h"
#include "cfg/ir/module_asm.h"

namespace cfgkit::assembly {
namespace {

// Whether this lists constructors or destructors without the third field that LLVM 9 made a must.
bool IsOldStructorList(const TypeTable& types, const Global& global) {
  if (global.name != "llvm.global_ctors" && global.name != "llvm.global_dtors") return false;
  const Type& list = types[global.value_type];
  return types[global.type].element && list.kind == TypeKind::kArray &&
         types[list.element].kind == TypeKind::kStruct && types[list.element].members.size() == 2;
}

// The members of an aggregate; none for any other value.
std::span<const ValueId> MembersOf(const IrView& view, ValueId value) {
  if (!value.is_constant() || view.constant(value).kind() != ConstantKind::kAggregate) return {};
  return view.constant(value).operands();
}

void PrintOldStructorList(ValuePrinter& values, const Global& global) {
  TextBuffer& out = values.out();
  const TypeTable& types = values.view().types();
  const Type& list = types[global.value_type];
  const auto print_entry_type = [&] {
    out << "{ ";
    for (const TypeId field : types[list.element].members) {
      values.PrintType(field);
      out << ", ";
    }
    out << "i8* }";
  };
  out << '[' << list.length << " x ";
  print_entry_type();
  out << ']';
  if (!global.initializer) return;
  out << ' ';
  const std::span<const ValueId> entries = MembersOf(values.view(), global.initializer);
  if (entries.empty()) return values.Print(global.initializer);
  Separator comma;
  out << '[';
  for (const ValueId entry : entries) {
    if (out.overflowed()) return;
    out << comma;
    print_entry_type();
    out << ' ';
    const std::span<const ValueId> fields = MembersOf(values.view(), entry);
    if (fields.empty()) {
      values.Print(entry);
      continue;
    }
    out << "{ ";
    for (const ValueId field : fields) {
      values.PrintWithType(field);
      out << ", ";
    }
    out << "i8* null }";
  }
  out << ']';
}

// Since LLVM 14, a resolver with a typed pointer must return that of its ifunc.
bool NeedsResolverCast(const IrView& view, const Global& ifunc) {
  const TypeId resolver = view.types()[view.TypeOf(ifunc.initializer)].element;
  return resolver && view.types()[resolver].element != ifunc.type;
}

}  // namespace

void GlobalPrinter::PrintQuoted(std::string_view before, std::string_view text,
                                std::string_view after) {
  out_ << before;
  out_.Quoted(text);
  out_ << after;
}

template <typename Enum>
void GlobalPrinter::PrintKeyword(KeywordFamily family, Enum value) {
  if (value != Enum()) out_ << ' ' << Spelling(family, static_cast<uint16_t>(value));
}

void GlobalPrinter::PrintModuleHeader() {
  const ModuleHeader& header = module_.header();
  if (!header.source_filename.empty()) {
    PrintQuoted("source_filename = ", header.source_filename, "\n");
  }
  if (!header.data_layout.empty()) PrintQuoted("target datalayout = ", header.data_layout, "\n");
  if (!header.triple.empty()) PrintQuoted("target triple = ", header.triple, "\n");
  if (!header.inline_asm.empty()) out_ << '\n';
  for (const auto& [target, text] : internal::AsmPiecesOf(header)) PrintAssembly(target, text);
}

// Since LLVM 23, one `module asm` takes any number of lines.
void GlobalPrinter::PrintAssembly(const AsmTarget& target, std::string_view text) {
  const bool is_block = module_.dialect().Has(Feature::kAsmTargets);
  if (is_block) {
    out_ << "module asm";
    std::string_view before = "(";
    for (const auto& [name, part] : internal::kAsmTargetKeys) {
      if ((target.*part).empty()) continue;
      out_ << std::exchange(before, ", ") << name;
      PrintQuoted(": ", target.*part);
    }
    out_ << (before == "(" ? "\n" : ")\n");
  }
  while (!text.empty()) {
    const std::string_view line = text.substr(0, text.find('\n'));
    PrintQuoted(is_block ? "    " : "module asm ", line, "\n");
    text.remove_prefix(std::min(line.size() + 1, text.size()));
  }
}

void GlobalPrinter::PrintStruct(TypeId type) {
  values_.PrintType(type);
  out_ << " = type ";
  values_.PrintTypeDefinition(type);
  out_ << '\n';
}

void GlobalPrinter::PrintComdat(const Comdat& comdat) {
  out_ << '$';
  out_.Identifier(comdat.name);
  out_ << " = comdat";
  if (comdat.selection == ComdatSelection::kNoDeduplicate &&
      values_.context().reader() < Llvm(13)) {
    out_ << " noduplicates";
  } else {
    PrintKeyword(KeywordFamily::kComdatSelection, comdat.selection);
  }
  out_ << '\n';
}

void GlobalPrinter::PrintVariable(GlobalId id) {
  const Global& global = module_.global(id);
  values_.Print(id);
  out_ << " =";
  if (global.is_declaration() && global.linkage == Linkage::kExternal) out_ << " external";
  PrintLinkage(global);
  PrintThreadLocal(global);
  PrintKeyword(KeywordFamily::kUnnamedAddr, global.unnamed_addr);
  if (const uint32_t space = module_.types()[global.type].address_space; space != 0) {
    out_ << " addrspace(" << space << ')';
  }
  if (global.externally_initialized) out_ << " externally_initialized";
  out_ << (global.is_constant ? " constant " : " global ");
  if (IsOldStructorList(module_.types(), global)) {
    PrintOldStructorList(values_, global);
  } else {
    values_.PrintType(global.value_type);
    if (global.initializer) {
      out_ << ' ';
      values_.Print(global.initializer);
    }
  }
  PrintSectionAndPartition(global, ", ");
  if (global.code_model != CodeModel::kDefault) {
    PrintQuoted(", code_model ",
                Spelling(KeywordFamily::kCodeModel, static_cast<uint16_t>(global.code_model)));
  }
  if (global.sanitizer_bits != 0) {
    out_ << ", ";
    PrintBitSet(out_, global.sanitizer_bits, KeywordsOf(KeywordFamily::kSanitizerBit), ", ");
  }
  PrintComdatAndAlignment(global, ", ");
  PrintAttachments(id, ", ");
  PrintGroup(global);
  out_ << '\n';
}

void GlobalPrinter::PrintAliasOrIFunc(GlobalId id) {
  const Global& global = module_.global(id);
  values_.Print(id);
  out_ << " =";
  PrintLinkage(global);
  PrintThreadLocal(global);
  PrintKeyword(KeywordFamily::kUnnamedAddr, global.unnamed_addr);
  out_ << (global.kind == GlobalKind::kAlias ? " alias " : " ifunc ");
  values_.PrintType(global.value_type);
  out_ << ", ";
  const ValueId target = global.initializer;
  const IrView& view = values_.view();
  // Assembly takes the type of an expression from the expression.
  if (global.kind == GlobalKind::kIFunc && NeedsResolverCast(view, global)) {
    out_ << "bitcast (";
    values_.PrintWithType(target);
    out_ << " to ";
    values_.PrintType(global.type);
    out_ << " ()";
    if (const uint32_t space = module_.types()[view.TypeOf(target)].address_space; space != 0) {
      out_ << " addrspace(" << space << ')';
    }
    out_ << "*)";
  } else if (target.is_constant() && view.constant(target).kind() == ConstantKind::kExpression) {
    values_.Print(target);
  } else {
    values_.PrintWithType(target);
  }
  PrintSectionAndPartition(global, ", ");
  PrintAttachments(id, ", ");
  out_ << '\n';
}

void GlobalPrinter::PrintFunctionHeader(GlobalId id) {
  const Global& function = module_.global(id);
  const AttributeTable& table = module_.attributes();
  attributes_.PrintComment(table.SetOf(function.attributes, AttributeSlot::kFunction));
  const bool is_definition = values_.body() != nullptr;
  out_ << (is_definition ? "define" : "declare");
  if (!is_definition) PrintAttachments(id, " ");
  PrintLinkage(function);
  PrintCallingConvention(out_, function.calling_convention, values_.context().reader());
  const TypeId result = module_.types()[function.value_type].element;
  attributes_.Print(table.SetOf(function.attributes, AttributeSlot::kResult), result);
  out_ << ' ';
  values_.PrintType(result);
  out_ << ' ';
  values_.Print(id);
  PrintParameters(function);
  PrintKeyword(KeywordFamily::kUnnamedAddr, function.unnamed_addr);
  const uint32_t space = module_.types()[function.type].address_space;
  if (space != 0 || values_.context().has_program_address_space()) {
    out_ << " addrspace(" << space << ')';
  }
  PrintGroup(function);
  PrintSectionAndPartition(function, " ");
  PrintComdatAndAlignment(function, " ");
  if (function.preferred_alignment != Alignment::kUnspecified) {
    out_ << " prefalign(" << BytesOf(function.preferred_alignment) << ')';
  }
  if (function.garbage_collector) PrintQuoted(" gc ", module_.string(function.garbage_collector));
  PrintFunctionData(" prefix ", function.prefix);
  PrintFunctionData(" prologue ", function.prologue);
  PrintFunctionData(" personality ", function.personality);
  if (is_definition) PrintAttachments(id, " ");
}

void GlobalPrinter::PrintParameters(const Global& function) {
  const Type& type = module_.types()[function.value_type];
  Separator comma;
  out_ << '(';
  for (uint32_t position = 0; position < type.members.size(); ++position) {
    out_ << comma;
    values_.PrintType(type.members[position]);
    attributes_.Print(module_.attributes().SetOf(function.attributes, ParameterSlot(position)),
                      type.members[position]);
    if (values_.body() == nullptr) continue;
    const Name& name = values_.names().argument(position);
    if (!name.text.empty() || values_.context().reader() >= Llvm(10)) out_ << " %" << name;
  }
  if (type.variadic) out_ << comma << "...";
  out_ << ')';
}

void GlobalPrinter::PrintLinkage(const Global& global) {
  PrintKeyword(KeywordFamily::kLinkage, global.linkage);
  if (global.dso_local && !global.implies_dso_local()) out_ << " dso_local";
  // Old files give local symbols these two, which mean nothing for them.
  if (global.has_local_linkage()) return;
  PrintKeyword(KeywordFamily::kVisibility, global.visibility);
  PrintKeyword(KeywordFamily::kDllStorage, global.dll_storage);
}

void GlobalPrinter::PrintThreadLocal(const Global& global) {
  const ThreadLocal mode = global.thread_local_mode;
  if (mode == ThreadLocal::kNo) return;
  out_ << " thread_local";
  if (mode == ThreadLocal::kGeneralDynamic) return;
  out_ << '(' << Spelling(KeywordFamily::kThreadLocal, static_cast<uint16_t>(mode)) << ')';
}

void GlobalPrinter::PrintSectionAndPartition(const Global& global, std::string_view separator) {
  if (const std::string_view section = module_.string(global.section); !section.empty()) {
    out_ << separator;
    PrintQuoted("section ", section);
  }
  if (const std::string_view partition = module_.string(global.partition); !partition.empty()) {
    out_ << separator;
    PrintQuoted("partition ", partition);
  }
}

void GlobalPrinter::PrintComdatAndAlignment(const Global& global, std::string_view separator) {
  if (global.comdat) {
    out_ << separator << "comdat";
    const std::string_view name = module_.comdat(global.comdat).name;
    if (name != global.name || name.empty()) {
      out_ << "($";
      out_.Identifier(name);
      out_ << ')';
    }
  }
  if (global.alignment != Alignment::kUnspecified) {
    out_ << separator << "align " << BytesOf(global.alignment);
  }
}

void GlobalPrinter::PrintAttachments(GlobalId id, std::string_view separator) {
  for (const auto& attachment : values_.context().Attachments(id, values_.body())) {
    out_ << separator;
    metadata_.PrintAttachment(attachment.kind, attachment.node);
  }
}

void GlobalPrinter::PrintGroup(const Global& global) {
  const uint32_t group = numbering_.Group(global.attributes);
  if (group != SharedNumbers::kNone) out_ << " #" << group;
}

void GlobalPrinter::PrintFunctionData(std::string_view keyword, ValueId value) {
  if (!value) return;
  out_ << keyword;
  values_.PrintWithType(value);
}

}  // namespace cfgkit::assembly
