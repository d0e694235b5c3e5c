#include "bitcode/read/test_module.h"

#include <memory>
#include <utility>

#include "bitcode/assembly/printer.h"
#include "bitcode/stream/codes.h"
#include "bitcode/stream/stream_writer.h"
#include "cfg/ir/verifier.h"

namespace cfgkit {
namespace {

constexpr unsigned kIdWidth = 3;

void Write(StreamWriter& out, const TestItem& item) {
  if (!item.is_block) return out.WriteRecord(item.code, item.operands);
  out.EnterBlock(item.code, kIdWidth);
  for (const TestItem& inner : item.items) Write(out, inner);
  out.EndBlock();
}

TestItem TypeTableOf(const TestModule& module) {
  TestItems types = {
      RecordOf(type_code::kNumEntries, {TestModule::kFirstFreeType + module.types.size()}),
      RecordOf(type_code::kVoid),
      RecordOf(type_code::kInteger, {32}),
      RecordOf(type_code::kInteger, {1}),
      RecordOf(type_code::kMetadata),
      RecordOf(type_code::kFunction, {0, TestModule::kI32, TestModule::kI32}),
      module.typed_pointers ? RecordOf(type_code::kPointer, {TestModule::kI32, 0})
                            : RecordOf(type_code::kOpaquePointer, {0}),
  };
  types.insert(types.end(), module.types.begin(), module.types.end());
  return BlockOf(block_id::kType, std::move(types));
}

}  // namespace

TestItem RecordOf(uint32_t code, std::initializer_list<uint64_t> operands, std::string_view text) {
  TestItem record = {.code = code, .operands = operands};
  record.operands.insert(record.operands.end(), text.begin(), text.end());
  return record;
}

TestItem BlockOf(uint32_t id, TestItems items) {
  return {.is_block = true, .code = id, .items = std::move(items)};
}

TestItems BodyOf(TestItems items) {
  items.insert(items.begin(), RecordOf(function_code::kDeclareBlocks, {1}));
  items.push_back(RecordOf(function_code::kRet, {1}));
  return items;
}

TestModule::TestModule() : bodies(2, BodyOf({})) {}

std::string TestModule::Bytes() const {
  StreamWriter out;
  out.WriteMagic(kBitcodeMagic);
  if (!identification.empty()) Write(out, BlockOf(block_id::kIdentification, identification));
  out.EnterBlock(block_id::kModule, kIdWidth);
  Write(out, RecordOf(module_code::kVersion, {version}));
  Write(out, TypeTableOf(*this));
  for (size_t count = 0; count < bodies.size(); ++count) {
    Write(out, RecordOf(module_code::kFunction, {kSignature, 0, 0, 0, 0, 0, 0, 0}));
  }
  for (const TestItem& item : tables) Write(out, item);
  Write(out, BlockOf(block_id::kValueSymtab, {RecordOf(value_symtab_code::kEntry, {0}, "f"),
                                              RecordOf(value_symtab_code::kEntry, {1}, "g")}));
  for (const TestItems& body : bodies) {
    out.EnterBlock(block_id::kFunction, kIdWidth);
    for (const TestItem& item : body) Write(out, item);
    out.EndBlock();
  }
  out.EndBlock();
  return std::string(out.bytes());
}

absl::StatusOr<Module> TestModule::Read(ReadOptions options) {
  warnings.clear();
  options.warn = [this](std::string_view warning) { warnings.emplace_back(warning); };
  const auto bytes = std::make_shared<const std::string>(Bytes());
  return ReadModule({.stream = *bytes, .owner = bytes}, options);
}

std::string TestModule::Print() {
  const absl::StatusOr<Module> module = Read();
  const absl::Status status = module.ok() ? Verify(*module) : module.status();
  const absl::StatusOr<std::string> text =
      status.ok() ? PrintModule(*module, {.allow_loss = true}) : status;
  return text.ok() ? *text : text.status().ToString();
}

}  // namespace cfgkit
