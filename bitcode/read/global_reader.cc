#include "bitcode/read/global_reader.h"

#include <algorithm>
#include <iterator>
#include <utility>

#include "absl/strings/match.h"
#include "bitcode/read/type_reader.h"
#include "bitcode/record_layouts.h"
#include "bitcode/stream/codes.h"

namespace cfgkit::read {
namespace {

using internal::kMaxPartitionName;

struct StoredLinkage {
  Linkage linkage;
  bool implies_comdat = false;  // Before LLVM 3.5 had comdats of its own.
  DllStorage dll_storage = DllStorage::kDefault;
};

// By number. Several are retired spellings of today's.
constexpr StoredLinkage kLinkages[] = {
    {Linkage::kExternal},
    {Linkage::kWeak, true},
    {Linkage::kAppending},
    {Linkage::kInternal},
    {Linkage::kLinkOnce, true},
    {Linkage::kExternal, false, DllStorage::kImport},
    {Linkage::kExternal, false, DllStorage::kExport},
    {Linkage::kExternWeak},
    {Linkage::kCommon},
    {Linkage::kPrivate},
    {Linkage::kWeakOdr, true},
    {Linkage::kLinkOnceOdr, true},
    {Linkage::kAvailableExternally},
    {Linkage::kPrivate},
    {Linkage::kPrivate},
    {Linkage::kExternal},
    {Linkage::kWeak},
    {Linkage::kWeakOdr},
    {Linkage::kLinkOnce},
    {Linkage::kLinkOnceOdr},
};

LlvmVersion VersionOfSize(std::span<const layout::SizeSince> sizes, size_t size) {
  for (const layout::SizeSince& row : sizes) {
    if (size >= row.size) return row.since;
  }
  return kOldestLlvm;
}

// Mach-O has none.
bool SupportsComdats(const std::string& triple) {
  return !absl::StrContains(triple, "-darwin") && !absl::StrContains(triple, "-macos") &&
         !absl::StrContains(triple, "-ios");
}

template <typename Enum>
CFGKIT_STEP Enum TakeOptionalEnum(Operands& in, Enum last, const char* what) {
  return in.records().AsEnum(in.TakeOptional(), last, what);
}

CFGKIT_STEP void TakeDllStorage(Operands& in, Global& global) {
  if (!in.at_end()) global.dll_storage = TakeOptionalEnum(in, DllStorage::kExport, "DLL storage");
}

CFGKIT_STEP StringId TakeString(Operands& in, const std::vector<StringId>& strings,
                                const char* what) {
  const uint32_t number = in.records().Below(in.TakeOptional(), strings.size() + 1, what);
  return number == 0 ? StringId() : strings[number - 1];
}

// Until `Finish`, the result holds a value number.
CFGKIT_STEP ValueId TakeOptionalValue(Operands& in) {
  return ValueId::FromBits(in.records().Below(in.TakeOptional(), kMaxTableSize, "value") - 1);
}

}  // namespace

void GlobalReader::UseStringTable(std::string_view string_table) {
  uses_string_table_ = true;
  string_table_ = string_table;
}

CFGKIT_STEP std::string_view GlobalReader::TakeTableString(Operands& in) {
  const uint64_t offset = in.Take();
  const uint64_t size = in.Take();
  if (size == 0) return {};
  if (offset <= string_table_.size() && size <= string_table_.size() - offset) {
    return {string_table_.data() + offset, size};
  }
  in_.Fail(string_table_.empty() ? "the module's string table is missing"
                                 : "a name lies outside the string table");
  return {};
}

CFGKIT_STEP std::string_view GlobalReader::TakeName(Operands& in) {
  return uses_string_table_ ? TakeTableString(in) : "";
}

CFGKIT_STEP void GlobalReader::TakeLinkage(Operands& in, Global& global) {
  const StoredLinkage& stored =
      kLinkages[in_.AsEnum(in.Take(), std::size(kLinkages) - 1, "linkage")];
  global.linkage = stored.linkage;
  global.dll_storage = stored.dll_storage;
  linkage_implies_comdat_ = stored.implies_comdat;
}

CFGKIT_STEP void GlobalReader::TakeComdat(Operands& in, Global& global) {
  if (in.at_end() && linkage_implies_comdat_) {
    implicit_comdats_.emplace_back(module_.global_count());
  }
  global.comdat =
      ComdatId(in_.Below(in.TakeOptional(), module_.comdats().size() + 1, "comdat") - 1);
}

CFGKIT_STEP void GlobalReader::TakePartition(Operands& in, Global& global) {
  if (in.remaining() < 2) return;
  const std::string_view name = TakeTableString(in);
  if (!name.empty()) SetPartition(global, name);
}

void GlobalReader::SetPartition(Global& global, std::string_view name) {
  if (name.size() > kMaxPartitionName) {
    return in_.FailLimit("the length of a partition's name", kMaxPartitionName);
  }
  // Globals of one partition come together, so this shares most names.
  if (module_.string(last_partition_) != name) last_partition_ = module_.AddString(name);
  global.partition = last_partition_;
}

// Nearly every global of a module with opaque pointers has the same type as the one before.
CFGKIT_STEP TypeId GlobalReader::PointerTo(TypeId pointee, uint32_t address_space) {
  if (!last_pointer_ || module_.types()[last_pointer_].element ||
      module_.types()[last_pointer_].address_space != address_space) {
    last_pointer_ = module_.PointerTo(pointee, address_space);
  }
  return last_pointer_;
}

CFGKIT_STEP void GlobalReader::Add(Operands in, const Global& global) {
  in_.SkipUnknownOperands(in);
  values_.Push({module_.AddGlobal(global), global.type});
}

void GlobalReader::ReadComdat() {
  Operands in = in_.operands();
  Comdat comdat = {.name = TakeName(in)};
  comdat.selection = in_.AsEnum(in.Take(), ComdatSelection::kSameSize, "comdat selection");
  if (comdat.selection < ComdatSelection::kAny) in_.FailRange("comdat selection", 0);
  if (!uses_string_table_) comdat.name = module_.Save(in_.AsText(in.Take(in.Take())));
  in_.SkipUnknownOperands(in);
  module_.AddComdat(comdat);
}

void GlobalReader::ReadVariable() {
  Operands in = in_.operands();
  constexpr uint64_t kSanitizerBound = 16;
  Global global = {.name = TakeName(in)};
  evidence_.Saw(VersionOfSize(layout::kVariableSizes, in.remaining()));
  const TypeId type = in.TakeType();
  const uint64_t bits = in.Take();
  global.is_constant = HasBit(bits, layout::kConstantVariableBit);
  if (HasBit(bits, layout::kExplicitVariableTypeBit)) {
    evidence_.Saw(Llvm(3, 7));
    global.value_type = type;
    global.type = PointerTo(type, in_.AsAddressSpace(bits >> layout::kVariableAddressSpaceShift));
  } else {
    global.value_type = PointeeOf(in_, module_.types(), type);
    global.type = type;
  }
  global.initializer = TakeOptionalValue(in);
  TakeLinkage(in, global);
  global.alignment = in_.AsAlignment(in.Take());
  global.section = TakeString(in, sections_, "section");
  global.visibility = TakeOptionalEnum(in, Visibility::kProtected, "visibility");
  global.thread_local_mode = TakeOptionalEnum(in, ThreadLocal::kLocalExec, "thread-local mode");
  global.unnamed_addr = TakeOptionalEnum(in, UnnamedAddr::kLocal, "kind of unnamed_addr");
  global.externally_initialized = in.TakeOptional() != 0;
  TakeDllStorage(in, global);
  TakeComdat(in, global);
  global.attributes = in_.AsAttributes(in.TakeOptional());
  global.dso_local = in.TakeOptional() != 0;
  TakePartition(in, global);
  global.sanitizer_bits = in_.AsEnum(in.TakeOptional(), kSanitizerBound - 1, "sanitizer bits");
  global.code_model = TakeOptionalEnum(in, CodeModel::kLarge, "code model");
  Add(in, global);
}

void GlobalReader::ReadFunction() {
  Operands in = in_.operands();
  Global global = {.name = TakeName(in), .kind = GlobalKind::kFunction};
  evidence_.Saw(VersionOfSize(layout::kFunctionSizes, in.remaining()));
  global.value_type = in.TakeType();
  if (module_.types()[global.value_type].is_pointer()) {  // Before LLVM 3.7.
    global.value_type = PointeeOf(in_, module_.types(), global.value_type);
  }
  if (module_.types()[global.value_type].kind != TypeKind::kFunction) {
    in_.Fail("a function's type is not a function type");
  }
  global.calling_convention = in_.Below(in.Take(), kMaxCallingConvention + 1, "calling convention");
  global.has_body = in.Take() == 0;
  TakeLinkage(in, global);
  global.attributes = in_.AsAttributes(in.Take());
  global.alignment = in_.AsAlignment(in.Take());
  global.section = TakeString(in, sections_, "section");
  global.visibility = TakeOptionalEnum(in, Visibility::kProtected, "visibility");
  global.garbage_collector = TakeString(in, collectors_, "garbage collector");
  global.unnamed_addr = TakeOptionalEnum(in, UnnamedAddr::kLocal, "kind of unnamed_addr");
  global.prologue = TakeOptionalValue(in);
  TakeDllStorage(in, global);
  TakeComdat(in, global);
  global.prefix = TakeOptionalValue(in);
  global.personality = TakeOptionalValue(in);
  global.dso_local = in.TakeOptional() != 0;
  global.type = PointerTo(global.value_type, in_.AsAddressSpace(in.TakeOptional()));
  TakePartition(in, global);
  global.preferred_alignment = in_.AsAlignment(in.TakeOptional());
  if (global.preferred_alignment != Alignment::kUnspecified) {
    evidence_.features.Add(Feature::kPreferredAlignment);
  }
  Add(in, global);
}

void GlobalReader::ReadAlias() {
  Operands in = in_.operands();
  Global global = {.name = TakeName(in), .kind = GlobalKind::kAlias};
  if (in_.code() == module_code::kAliasOld) {
    global.type = in.TakeType();
    global.value_type = PointeeOf(in_, module_.types(), global.type);
  } else {
    global.value_type = in.TakeType();
    global.type = PointerTo(global.value_type, in_.AsAddressSpace(in.Take()));
  }
  global.initializer = ValueId::FromBits(in_.Below(in.Take(), kMaxTableSize, "value"));
  TakeLinkage(in, global);
  global.visibility = TakeOptionalEnum(in, Visibility::kProtected, "visibility");
  TakeDllStorage(in, global);
  global.thread_local_mode = TakeOptionalEnum(in, ThreadLocal::kLocalExec, "thread-local mode");
  global.unnamed_addr = TakeOptionalEnum(in, UnnamedAddr::kLocal, "kind of unnamed_addr");
  global.dso_local = in.TakeOptional() != 0;
  TakePartition(in, global);
  Add(in, global);
}

void GlobalReader::ReadIFunc() {
  Operands in = in_.operands();
  Global global = {.name = TakeName(in), .value_type = in.TakeType(), .kind = GlobalKind::kIFunc};
  global.type = PointerTo(global.value_type, in_.AsAddressSpace(in.Take()));
  global.initializer = ValueId::FromBits(in_.Below(in.Take(), kMaxTableSize, "value"));
  TakeLinkage(in, global);
  global.visibility = TakeOptionalEnum(in, Visibility::kProtected, "visibility");
  global.dso_local = in.TakeOptional() != 0;
  TakePartition(in, global);
  Add(in, global);
}

void GlobalReader::ReadNames() {
  while (in_.Next()) {
    if (in_.code() != value_symtab_code::kEntry &&
        in_.code() != value_symtab_code::kFunctionEntry) {
      in_.SkipUnknownRecord();
      continue;
    }
    const GlobalId global = TakeGlobal();
    if (in_.code() == value_symtab_code::kFunctionEntry) in_.Take();  // Where its body is.
    if (global) module_.Rename(global, in_.TakeText());
  }
}

// Each is two halves, the high one first.
void GlobalReader::ReadGuids() {
  guids_.clear();
  while (!in_.at_end()) {
    const uint64_t high = in_.Below(in_.Take(), uint64_t{1} << 32, "half of a GUID");
    guids_.push_back(high << 32 | in_.Below(in_.Take(), uint64_t{1} << 32, "half of a GUID"));
  }
}

void GlobalReader::KeepGuids() {
  std::vector<uint64_t> by_global;
  for (uint32_t number = 0; number < std::min<size_t>(guids_.size(), values_.size()); ++number) {
    const GlobalId global = values_[number].id.global();
    if (!global || guids_[number] == 0) continue;
    by_global.resize(module_.global_count());
    by_global[global.index()] = guids_[number];
  }
  module_.SetGuids(std::move(by_global));
}

void GlobalReader::Finish() {
  KeepGuids();
  for (const GlobalId id : module_.globals()) {
    Global& global = module_.global(id);
    for (ValueId* use :
         {&global.initializer, &global.personality, &global.prefix, &global.prologue}) {
      if (*use) *use = values_[in_.Below(use->bits(), values_.size(), "value")].id;
    }
  }
  if (!SupportsComdats(module_.header().triple)) return;
  for (const GlobalId id : implicit_comdats_) {
    Global& global = module_.global(id);
    if (!global.name.empty()) global.comdat = module_.AddComdat({.name = global.name});
  }
}

GlobalId GlobalReader::TakeGlobal() {
  const uint64_t number = in_.Take();
  const GlobalId global = number < values_.size() ? values_[number].id.global() : GlobalId();
  if (!global) in_.FailRange("global", number);
  return global;
}

}  // namespace cfgkit::read
