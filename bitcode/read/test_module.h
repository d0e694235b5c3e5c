// Builds bitcode record by record, for tests of files that no compiler at hand writes.

#ifndef BITCODE_READ_TEST_MODULE_H_
#define BITCODE_READ_TEST_MODULE_H_

#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "bitcode/read/reader.h"
#include "cfg/ir/module.h"

namespace cfgkit {

// A record, or with `is_block` a block of `items`.
struct TestItem {
  bool is_block = false;
  uint32_t code = 0;
  std::vector<uint64_t> operands = {};
  std::vector<TestItem> items = {};
};
using TestItems = std::vector<TestItem>;

// Each byte of `text` is a further operand.
TestItem RecordOf(uint32_t code, std::initializer_list<uint64_t> operands = {},
                  std::string_view text = {});
TestItem BlockOf(uint32_t id, TestItems items);

// At first, `i32 @f(i32 %0)` and `@g`, which return their argument. They are values 0 and 1; then
// come the constants, and the argument. Operands are relative.
struct TestModule {
  // The numbers of the types that every test module starts with.
  enum Type : uint8_t { kVoid, kI32, kI1, kMetadata, kSignature, kPointer, kFirstFreeType };

  TestModule();

  std::string Bytes() const;
  // Collects `warnings`. The module owns its bytes.
  absl::StatusOr<Module> Read(ReadOptions options = {});
  // The assembly of the verified module, or else the error.
  std::string Print();

  bool typed_pointers = false;  // If so, kPointer is `i32*`.
  uint64_t version = 1;
  TestItems identification;
  TestItems types;  // From kFirstFreeType.
  TestItems tables;
  std::vector<TestItems> bodies;
  std::vector<std::string> warnings;
};

// A body of one block that runs `items` and returns the latest value.
TestItems BodyOf(TestItems items);

}  // namespace cfgkit

#endif  // BITCODE_READ_TEST_MODULE_H_
