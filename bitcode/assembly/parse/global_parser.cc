#include "bitcode/assembly/parse/global_parser.h"

#include <algorithm>
#include <optional>
#include <span>

namespace cfgkit::parse {

GlobalParser::GlobalParser(Context& context, TypeParser& types, ConstantParser& constants,
                           AttributeParser& attributes, MetadataParser& metadata,
                           BodyParser& bodies)
    : context_(context),
      in_(context.in()),
      module_(context.module()),
      types_(types),
      constants_(constants),
      attributes_(attributes),
      metadata_(metadata),
      bodies_(bodies) {}

void GlobalParser::DefineComdat() {
  Token name = in_.Take();
  name.numbered = false;
  in_.Expect('=');
  in_.Expect("comdat");
  const std::optional<uint32_t> selection =
      in_.Accept("noduplicates")  // Its name before LLVM 13.
          ? static_cast<uint32_t>(ComdatSelection::kNoDeduplicate)
          : context_.AcceptKeyword(KeywordFamily::kComdatSelection);
  if (!selection) return in_.FailExpecting("a kind of comdat, such as 'any'");
  const Comdat comdat = {module_.Save(name.text), static_cast<ComdatSelection>(*selection)};
  comdats_.Define(in_, name, module_.AddComdat(comdat));
}

void GlobalParser::DeclareGlobal() {
  Global global;
  Pending pending;
  const Token name =
      in_.Is(TokenKind::kGlobal) ? DeclareData(global, pending) : DeclareFunction(global, pending);
  // Earlier releases have these without a suffix.
  if (name.text.starts_with("llvm.returnaddress.") || name.text.starts_with("llvm.clear_cache.")) {
    context_.Require(Llvm(23), name);
  }
  global.name = module_.Save(NameOf(name));
  pending.rest = in_.token().start;
  pending_.push_back(pending);
  context_.globals().DefineValue(in_, name, module_.AddGlobal(global));
}

bool GlobalParser::ParseLinkageAndVisibility(Global& global) {
  const std::optional<uint32_t> linkage = context_.AcceptKeyword(KeywordFamily::kLinkage);
  global.linkage = static_cast<Linkage>(linkage.value_or(0));
  global.dso_local = in_.Accept("dso_local");
  if (!global.dso_local) in_.Accept("dso_preemptable");
  global.visibility =
      static_cast<Visibility>(context_.AcceptKeyword(KeywordFamily::kVisibility).value_or(0));
  global.dll_storage =
      static_cast<DllStorage>(context_.AcceptKeyword(KeywordFamily::kDllStorage).value_or(0));
  global.dso_local |= global.implies_dso_local();
  return linkage.has_value();
}

void GlobalParser::ParseUnnamedAddr(Global& global) {
  global.unnamed_addr =
      static_cast<UnnamedAddr>(context_.AcceptKeyword(KeywordFamily::kUnnamedAddr).value_or(0));
}

Token GlobalParser::DeclareFunction(Global& global, Pending& pending) {
  global.kind = GlobalKind::kFunction;
  pending.is_definition = in_.Take().Is("define");
  if (!pending.is_definition) {
    pending.attachments = in_.token().start;
    while (in_.Accept(TokenKind::kMetadata)) metadata_.SkipNode();
  }
  ParseLinkageAndVisibility(global);
  global.calling_convention = context_.ParseCallingConvention();
  slots_.clear();
  slots_.push_back({AttributeSlot::kResult, attributes_.ParseSet()});
  const TypeId result = types_.Parse();
  const Token name = in_.Expect(TokenKind::kGlobal, "the function's name");
  pending.first_parameter = parameters_.size();
  global.value_type = types_.ParseParameters(result, [&](uint32_t position) {
    slots_.push_back({ParameterSlot(position), attributes_.ParseSet()});
    parameters_.push_back(in_.OptionalName(TokenKind::kLocal));
  });
  ParseUnnamedAddr(global);
  global.type = module_.PointerTo(
      global.value_type, types_.ParseAddressSpace(context_.layout().program_address_space()));
  slots_.push_back({AttributeSlot::kFunction, attributes_.ParseFunctionSet(global.alignment)});
  global.attributes = attributes_.MakeList(slots_);
  return name;
}

Token GlobalParser::DeclareData(Global& global, Pending& pending) {
  const Token name = in_.Take();
  in_.Expect('=');
  const bool has_linkage = ParseLinkageAndVisibility(global);
  if (in_.Accept("thread_local")) {
    global.thread_local_mode = ThreadLocal::kGeneralDynamic;
    if (in_.Accept('(')) {
      const std::optional<uint32_t> mode = context_.AcceptKeyword(KeywordFamily::kThreadLocal);
      if (!mode) in_.FailExpecting("a thread-local model");
      global.thread_local_mode = static_cast<ThreadLocal>(mode.value_or(0));
      in_.Expect(')');
    }
  }
  ParseUnnamedAddr(global);
  uint32_t address_space = 0;
  if (in_.Is("alias") || in_.Is("ifunc")) {
    global.kind = in_.Take().Is("alias") ? GlobalKind::kAlias : GlobalKind::kIFunc;
    global.value_type = types_.Parse();
    in_.Expect(',');
    address_space = PeekAliaseeAddressSpace();
    pending.is_definition = true;
  } else {
    address_space = types_.ParseAddressSpace();
    global.externally_initialized = in_.Accept("externally_initialized");
    global.is_constant = in_.Accept("constant");
    if (!global.is_constant && !in_.Accept("global")) in_.FailExpecting("'global' or 'constant'");
    global.value_type = types_.Parse();
    pending.is_definition = !has_linkage || (global.linkage != Linkage::kExternal &&
                                             global.linkage != Linkage::kExternWeak);
  }
  global.type = module_.PointerTo(global.value_type, address_space);
  return name;
}

// An alias lies in the address space of its aliasee, which may be an expression without a type
// before it.
uint32_t GlobalParser::PeekAliaseeAddressSpace() {
  const char* start = in_.token().start;
  const Opcode opcode = context_.FindOpcode(in_.token());
  if (opcode == Opcode::kGetElementPtr) {
    in_.Take();
    context_.ParseFlags(opcode);
    if (in_.Accept("inrange")) in_.SkipGroup();
    in_.Expect('(');
    types_.Parse();
    in_.Expect(',');
  } else if (IsCast(opcode)) {
    in_.Take();
    in_.Expect('(');
    while (!in_.Is(TokenKind::kEnd) && !in_.Is(')') && !in_.Is("to")) in_.SkipGroup();
    in_.Expect("to");
  }
  const uint32_t address_space = module_.types()[types_.Parse()].address_space;
  in_.Seek(start);
  return address_space;
}

void GlobalParser::DefineNextGlobal() {
  const GlobalId id(defined_count_++);
  const Pending& pending = pending_[id.index()];
  if (pending.attachments != nullptr) {
    in_.Seek(pending.attachments);
    while (in_.Is(TokenKind::kMetadata)) ParseAttachment(id);
  }
  in_.Seek(pending.rest);
  if (module_.global(id).is_function()) return DefineFunction(id, pending);
  DefineData(id, pending);
}

void GlobalParser::DefineFunction(GlobalId id, const Pending& pending) {
  Global& function = module_.global(id);
  while (ParseCommonProperty(function) || ParseFunctionProperty(function)) {
  }
  if (!pending.is_definition) return;
  const size_t parameter_count = module_.types()[function.value_type].members.size();
  bodies_.Parse(id, std::span(parameters_).subspan(pending.first_parameter, parameter_count));
}

void GlobalParser::DefineData(GlobalId id, const Pending& pending) {
  Global& global = module_.global(id);
  const bool is_variable = global.kind == GlobalKind::kVariable;
  if (!is_variable) {
    global.initializer =
        constants_.AtSelfTyped() ? constants_.ParseSelfTyped() : constants_.ParseTyped();
  } else if (pending.is_definition) {
    global.initializer = constants_.Parse(global.value_type);
  }
  while (in_.Accept(',')) {
    if (in_.Is(TokenKind::kMetadata) && global.kind != GlobalKind::kAlias) {
      ParseAttachment(id);
    } else if (!(is_variable || in_.Is("partition")) ||
               !(ParseCommonProperty(global) || ParseVariableProperty(global))) {
      in_.FailExpecting("a property of this global");
    }
  }
  if (!is_variable) return;
  slots_.assign({{AttributeSlot::kFunction, attributes_.ParseFunctionSet(global.alignment)}});
  global.attributes = attributes_.MakeList(slots_);
}

bool GlobalParser::ParseCommonProperty(Global& global) {
  if (in_.Accept("section")) {
    global.section = ParseString();
  } else if (in_.Is("partition")) {
    context_.Require(Llvm(9), in_.Take());
    const Token name = in_.token();
    global.partition = ParseString();
    if (context_.module().string(global.partition).size() > internal::kMaxPartitionName) {
      in_.Fail(name.start, "a partition's name has at most " +
                               std::to_string(internal::kMaxPartitionName) + " bytes");
    }
  } else if (in_.Accept("align")) {
    global.alignment = context_.ParseAlignment();
  } else if (in_.Is("comdat")) {
    Token name = in_.Take();
    name.text = global.name;
    if (in_.Accept('(')) {
      name = in_.Expect(TokenKind::kComdat, "a comdat");
      name.numbered = false;
      in_.Expect(')');
    }
    global.comdat = comdats_.Resolve(in_, name);
  } else {
    return false;
  }
  return true;
}

bool GlobalParser::ParseFunctionProperty(Global& global) {
  if (in_.Accept("gc")) {
    global.garbage_collector = ParseString();
  } else if (in_.Is("prefalign")) {
    context_.Require(Feature::kPreferredAlignment, in_.Take());
    in_.Expect('(');
    global.preferred_alignment = context_.ParseAlignment();
    in_.Expect(')');
  } else if (in_.Accept("prefix")) {
    global.prefix = constants_.ParseTyped();
  } else if (in_.Accept("prologue")) {
    global.prologue = constants_.ParseTyped();
  } else if (in_.Accept("personality")) {
    global.personality = constants_.ParseTyped();
  } else {
    return false;
  }
  return true;
}

bool GlobalParser::ParseVariableProperty(Global& global) {
  const Token keyword = in_.token();
  if (const std::optional<uint32_t> bit = context_.AcceptKeyword(KeywordFamily::kSanitizerBit)) {
    context_.Require(Llvm(15), keyword);
    global.sanitizer_bits |= *bit;
    return true;
  }
  if (!in_.Accept("code_model")) return false;
  context_.Require(Llvm(18), keyword);
  const std::span<const Keyword> models = KeywordsOf(KeywordFamily::kCodeModel);
  const Token name = in_.Expect(TokenKind::kString, "a string");
  const auto model = std::ranges::find(models, name.text, &Keyword::spelling);
  if (model == models.end()) {
    in_.FailOn(name, "is not a code model");
  } else {
    global.code_model = static_cast<CodeModel>(model->number);
  }
  return true;
}

void GlobalParser::ParseAttachment(GlobalId id) {
  const auto [kind, node] = metadata_.ParseAttachment();
  module_.AddAttachment(id, kind, node);
}

StringId GlobalParser::ParseString() {
  const std::string_view text = in_.ExpectString();
  if (text.empty()) return {};
  return StringId(
      strings_.Of(text, [&](std::string_view added) { return module_.AddString(added).index(); }));
}

}  // namespace cfgkit::parse
