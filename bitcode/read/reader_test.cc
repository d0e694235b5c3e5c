// Old encodings, files from a newer LLVM, damage and limits, on records written by the test.

#include "bitcode/read/reader.h"

#include <pthread.h>

#include <cstdint>
#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "bitcode/assembly/printer.h"
#include "bitcode/load/load.h"
#include "bitcode/read/test_module.h"
#include "bitcode/stream/codes.h"
#include "bitcode/write/writer.h"
#include "cfg/ir/body_loader.h"
#include "cfg/ir/verifier.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace cfgkit {
namespace {

using ::testing::AllOf;
using ::testing::ContainsRegex;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using enum TestModule::Type;
namespace op = function_code;

constexpr GlobalId kF(0);
constexpr GlobalId kG(1);
constexpr const char* kPlace = R"(\(in [A-Z_]+, at bit [0-9]+\))";
constexpr uint64_t kLargeCount = uint64_t{1} << 40;

// The operand that names the value `distance` after the next.
constexpr uint64_t Ahead(uint32_t distance) { return 0U - distance; }

TestItem Constants(TestItems items) { return BlockOf(block_id::kConstants, std::move(items)); }
TestItem Metadata(TestItems items) { return BlockOf(block_id::kMetadata, std::move(items)); }
TestItem SetType(uint64_t type) { return RecordOf(constant_code::kSetType, {type}); }
TestItem NullPointer() { return Constants({SetType(kPointer), RecordOf(constant_code::kNull)}); }

TEST(ReaderTest, FindsAttributeGroupsOfAnyNumberAndRefusesTwoForOneSlot) {
  constexpr uint64_t kFunction = UINT32_MAX;
  const auto read = [](std::initializer_list<uint64_t> list) {
    const auto group = [](uint64_t number, uint64_t slot) {
      return RecordOf(attribute_code::kGroup,
                      {number, slot, 0, static_cast<uint64_t>(AttributeKind::kInReg)});
    };
    TestModule test;
    test.tables = {BlockOf(block_id::kAttributeGroups,
                           {group(2, kFunction), group(kLargeCount, 1), group(3, 0), group(4, 1)}),
                   BlockOf(block_id::kAttributes, {RecordOf(attribute_code::kEntry, list)})};
    return test.Read().status().ToString();
  };
  EXPECT_EQ(read({2, 3, kLargeCount}), "OK");
  EXPECT_EQ(read({4, 3, 2}), "OK");
  EXPECT_THAT(read({1}), HasSubstr("attribute group 1 is out of range"));
  EXPECT_THAT(read({4, 4}), HasSubstr("two groups for one slot"));
  EXPECT_THAT(read({4, 2, kLargeCount}), HasSubstr("two groups for one slot"));
}

// ---- Old encodings ----

TEST(ReaderTest, ReadsAbsoluteOperands) {
  TestModule test;
  test.version = 0;
  test.bodies.assign(2, {RecordOf(op::kDeclareBlocks, {1}), RecordOf(op::kBinop, {2, 2, 2}),
                         RecordOf(op::kRet, {3})});
  EXPECT_THAT(test.Print(), HasSubstr("%2 = mul i32 %0, %0\n  ret i32 %2"));
}

TEST(ReaderTest, TakesImplicitTypesFromPointers) {
  TestModule test;
  test.typed_pointers = true;
  test.bodies[0] =
      BodyOf({RecordOf(op::kAlloca, {kPointer, kI32, 2, 3}), RecordOf(op::kInboundsGepOld, {1, 2}),
              RecordOf(op::kStoreOld, {1, 3, 3, 0}), RecordOf(op::kLoad, {1, 3, 1})});
  EXPECT_THAT(test.Print(), HasSubstr("  %2 = alloca i32, i32 %0, align 4\n"
                                      "  %3 = getelementptr inbounds i32, i32* %2, i32 %0\n"
                                      "  store i32 %0, i32* %3, align 4\n"
                                      "  %4 = load volatile i32, i32* %3, align 4\n"));
}

TestModule WithCaseRange(uint64_t low, uint64_t high) {
  TestModule test;
  test.bodies[0] = {RecordOf(op::kDeclareBlocks, {2}),
                    RecordOf(op::kSwitch, {0x4B5 << 16, kI32, 1, 1, 1, 1, 0, 2 * low, 2 * high, 1}),
                    RecordOf(op::kRet, {1})};
  return test;
}

TEST(ReaderTest, SpellsOutRangesOfCases) {
  EXPECT_THAT(WithCaseRange(4, 5).Print(),
              HasSubstr("[\n    i32 4, label %2\n    i32 5, label %2\n  ]"));
  EXPECT_THAT(WithCaseRange(0, 1 << 30).Print(),
              HasSubstr("RESOURCE_EXHAUSTED: function @f: the number of cases in ranges"));
}

TEST(ReaderTest, AnOldCmpXchgYieldsNoPairUntilItIsPrinted) {
  TestModule test;
  test.typed_pointers = true;
  test.bodies[0] = BodyOf({NullPointer(), RecordOf(op::kCmpxchgOld, {1, 2, 2, 0, 5, 1})});
  EXPECT_EQ(test.Read()->body(kF)->inst(InstId(0)).type, kInt32Type);
  EXPECT_THAT(test.Print(), HasSubstr("  %2 = cmpxchg i32* null, i32 %0, i32 %0 acq_rel acquire\n"
                                      "  %3 = extractvalue { i32, i1 } %2, 0\n  ret i32 %3"));
}

TEST(ReaderTest, OldConstructorListsAndResolversArePrintedAsTodaysAre) {
  constexpr uint64_t kEntry = kFirstFreeType;
  constexpr uint64_t kList = kFirstFreeType + 1;
  TestModule test;
  test.typed_pointers = true;
  test.types = {RecordOf(type_code::kStructAnon, {0, kI32, TestModule::kPointer}),
                RecordOf(type_code::kArray, {1, kEntry})};
  test.tables = {
      RecordOf(module_code::kGlobalVar, {kList, 2, 8, 2, 0, 0}),
      RecordOf(module_code::kIfunc, {kSignature, 0, 0, 0}),
      Constants({RecordOf(constant_code::kNull), SetType(TestModule::kPointer),
                 RecordOf(constant_code::kNull), SetType(kEntry),
                 RecordOf(constant_code::kAggregate, {4, 5}), SetType(kList),
                 RecordOf(constant_code::kAggregate, {6})}),
      BlockOf(block_id::kValueSymtab,
              {RecordOf(value_symtab_code::kEntry, {2}, "llvm.global_ctors")}),
  };
  EXPECT_THAT(test.Print(),
              AllOf(HasSubstr("[{ i32, i32*, i8* } { i32 0, i32* null, i8* null }]"),
                    HasSubstr("ifunc i32 (i32), bitcast (i32 (i32)* @f to i32 (i32)* ()*)")));
}

TEST(ReaderTest, ExpandsAttributeMasks) {
  TestModule test;
  constexpr uint64_t kNoUnwindAndNoInline = 1 << 5 | 1 << 11;
  test.tables = {BlockOf(block_id::kAttributes, {RecordOf(attribute_code::kEntryOld,
                                                          {UINT32_MAX, kNoUnwindAndNoInline})})};
  test.bodies[0] = BodyOf({RecordOf(op::kCall, {1, 1 << 15, kSignature, 2, 1})});
  EXPECT_THAT(test.Print(), AllOf(HasSubstr("call i32 @g(i32 %0) #0"), HasSubstr("nounwind"),
                                  HasSubstr("noinline")));
}

TEST(ReaderTest, TakesTheCharactersOfAnAttributeAsSignedOrUnsigned) {
  TestModule test;
  constexpr auto kSignedC3 = static_cast<uint64_t>(-61);
  test.tables = {
      BlockOf(block_id::kAttributeGroups,
              {RecordOf(attribute_code::kGroup, {1, UINT32_MAX, 3, kSignedC3, 0xA9, 0})}),
      BlockOf(block_id::kAttributes, {RecordOf(attribute_code::kEntry, {1})})};
  test.bodies[0] = BodyOf({RecordOf(op::kCall, {1, 1 << 15, kSignature, 2, 1})});
  EXPECT_THAT(test.Print(), HasSubstr(R"("\C3\A9")"));
}

TEST(ReaderTest, ResolvesForwardReferencesAndKeepsTheOrderOfPhiInputs) {
  TestModule test;
  test.bodies[0] = {RecordOf(op::kDeclareBlocks, {3}),
                    RecordOf(op::kBr, {2}),
                    RecordOf(op::kBinop, {Ahead(1), kI32, 1, 0}),
                    RecordOf(op::kBr, {2}),
                    RecordOf(op::kPhi, {kI32, 2, 1, 4, 0}),
                    RecordOf(op::kBr, {1})};
  EXPECT_THAT(test.Print(), AllOf(HasSubstr("%3 = add i32 %5, %0"),
                                  HasSubstr("%5 = phi i32 [ %3, %2 ], [ %0, %1 ]")));
}

TEST(ReaderTest, TheProducerNamesTheDialectButRecordsOverruleIt) {
  TestModule test;
  test.identification = {RecordOf(identification_code::kString, {}, "LLVM16.0.6")};
  test.typed_pointers = true;
  EXPECT_EQ(test.Read()->dialect().version, Llvm(16));
  EXPECT_FALSE(test.Read()->dialect().Has(Feature::kOpaquePointers));

  test.identification = {RecordOf(identification_code::kString, {}, "APPLE_1_1300.0.29.30_0")};
  test.bodies[0] = BodyOf({RecordOf(op::kFreeze, {1})});
  EXPECT_THAT(test.Print(), HasSubstr("freeze i32 %0"));
}

// ---- Files from a newer LLVM ----

TEST(ReaderTest, WarnsOfWhatItDoesNotKnowAndLoadsTheRest) {
  const std::pair<TestItem, const char*> cases[] = {
      {BlockOf(77, {RecordOf(1)}), "BLOCK_77"},
      {RecordOf(77, {1, 2}), "CODE_77 in MODULE_BLOCK"},
      {RecordOf(module_code::kComdat, {1, 1, 'c', 9}), "unknown operands at the end of COMDAT"},
      {Metadata({RecordOf(60, {0}), RecordOf(metadata_code::kNode, {1})}), "node of unknown kind"},
      {BlockOf(block_id::kAttributeGroups, {RecordOf(attribute_code::kGroup, {1, 0, 0, 500})}),
       "unknown attribute 500"},
      {BlockOf(block_id::kAttributeGroups, {RecordOf(attribute_code::kGroup, {1, 0, 77, 1})}),
       "attribute of unknown form 77"},
  };
  for (const auto& [item, warning] : cases) {
    TestModule test;
    test.tables = {item, item};
    EXPECT_THAT(test.Print(), HasSubstr("define i32 @g(i32 %0)")) << warning;
    EXPECT_THAT(test.warnings, ElementsAre(HasSubstr(warning)));
  }
}

void ExpectLoss(const Module& module, const std::string& what) {
  const auto refuse = [](std::string_view) { return absl::InternalError("it was written"); };
  for (const absl::Status& status : {WriteModule(module, refuse), PrintModule(module, refuse)}) {
    EXPECT_EQ(status.code(), absl::StatusCode::kDataLoss) << what;
    EXPECT_THAT(status.ToString(), HasSubstr(what));
  }
  std::vector<std::string> warnings;
  const auto warn = [&](std::string_view warning) { warnings.emplace_back(warning); };
  EXPECT_TRUE(WriteModule(module, {.warn = warn, .allow_loss = true}).ok());
  EXPECT_TRUE(PrintModule(module, {.allow_loss = true, .warn = warn}).ok());
  EXPECT_THAT(warnings, ElementsAre(HasSubstr(what), HasSubstr(what)));
}

TEST(ReaderTest, WhatItSkipsIsALossToTheOutput) {
  const std::pair<TestItem, const char*> outside[] = {
      {BlockOf(77, {RecordOf(1)}), "BLOCK_77"},
      {RecordOf(77, {1, 2}), "CODE_77 in MODULE_BLOCK"},
      {RecordOf(module_code::kComdat, {1, 1, 'c', 9}), "unknown operands"},
      {Metadata({RecordOf(60, {0})}), "node of unknown kind"},
  };
  for (const auto& [item, what] : outside) {
    TestModule test;
    test.tables = {item};
    ExpectLoss(test.Read().value(), what);
  }
  const std::pair<TestItem, const char*> inside[] = {
      {BlockOf(77, {RecordOf(1)}), "BLOCK_77"},
      {BlockOf(block_id::kMetadataAttachment, {RecordOf(77)}), "CODE_77"},
      {Metadata({RecordOf(60, {0})}), "node of unknown kind"},
  };
  for (const auto& [item, what] : inside) {
    TestModule test;
    test.bodies[1] = BodyOf({item});
    ExpectLoss(test.Read().value(), what);
    EXPECT_TRUE(absl::IsDataLoss(WriteModule(test.Read({.lazy = true}).value()).status()));
    EXPECT_TRUE(absl::IsDataLoss(PrintModule(test.Read({.lazy = true}).value()).status()));
    const Module lazy = test.Read({.lazy = true}).value();
    EXPECT_TRUE(absl::IsDataLoss(PrintFunction(lazy, kG).status()));
    EXPECT_EQ(PrintFunction(lazy, kF).status(), absl::OkStatus());
  }
}

TEST(ReaderTest, AnUnknownAttributeIsLostOnlyToText) {
  TestModule test;
  test.tables = {
      BlockOf(block_id::kAttributeGroups, {RecordOf(attribute_code::kGroup, {1, 0, 0, 500})})};
  const Module module = test.Read().value();
  EXPECT_EQ(WriteModule(module).status(), absl::OkStatus());
  EXPECT_EQ(PrintModule(module).status(),
            absl::DataLossError("the output would lack unknown attribute 500"));
}

TEST(ReaderTest, WarnsInTheOrderOfFunctionsOnAnyNumberOfThreads) {
  TestModule test;
  test.bodies.clear();
  std::vector<std::string> expected;
  for (uint32_t id = 400; id > 100; --id) {
    test.bodies.push_back(BodyOf({BlockOf(id, {})}));
    expected.push_back("skipped an unknown or misplaced block, BLOCK_" + std::to_string(id));
  }
  ASSERT_TRUE(test.Read({.threads = 8}).ok());
  EXPECT_EQ(test.warnings, expected);
}

TEST(ReaderTest, WarnsOfANewerProducerAndRefusesAnotherEpoch) {
  TestModule test;
  test.identification = {RecordOf(identification_code::kString, {}, "LLVM24.1.0")};
  EXPECT_EQ(test.Read()->dialect().version, kNewestLlvm);
  EXPECT_THAT(test.warnings, ElementsAre(HasSubstr("a release after LLVM 23")));
  test.identification.push_back(RecordOf(identification_code::kEpoch, {1}));
  EXPECT_THAT(test.Print(), HasSubstr("UNIMPLEMENTED: unknown bitcode epoch 1"));
}

TEST(ReaderTest, AnUnknownInstructionLosesOnlyItsFunction) {
  const std::pair<TestItem, const char*> cases[] = {
      {RecordOf(99, {1}), "unknown instruction 99"},
      {RecordOf(op::kBinop, {1, 1, 15}), "unknown operator 15"},
      {RecordOf(op::kBinop, {1, 1, 0, 64}), "unknown flags 64"},
      {RecordOf(op::kBinop, {1, 1, 0, 0, 7}), "unknown extra operand 7"},
      {Constants({RecordOf(99)}), "unknown constant 99"},
  };
  for (const auto& [item, cause] : cases) {
    TestModule test;
    test.bodies[0] = BodyOf({item});
    const absl::StatusOr<Module> module = test.Read();
    ASSERT_EQ(module.status(), absl::OkStatus());
    EXPECT_NE(module->body(kG), nullptr);
    const absl::Status lost = BodyLoader(*module).Peek(kF).status();
    EXPECT_EQ(lost.code(), absl::StatusCode::kUnimplemented);
    EXPECT_THAT(test.warnings, ElementsAre(std::string(lost.message())));
    EXPECT_THAT(lost.ToString(), AllOf(HasSubstr("function @f"), HasSubstr(cause),
                                       HasSubstr("only this function is lost")));
  }
}

// ---- Damage ----

TEST(ReaderTest, RefusesADamagedBodyWithCauseAndPlace) {
  const std::pair<TestItems, const char*> cases[] = {
      {{}, "ends before its last terminator"},
      {{RecordOf(op::kDeclareBlocks, {kLargeCount})}, "block count 1099511627776 is out of range"},
      {{RecordOf(op::kRet, {1})}, "an instruction lies outside every block"},
      {BodyOf({RecordOf(op::kDeclareBlocks, {1})}), "declares its blocks twice"},
      {BodyOf({RecordOf(op::kBinop, {1})}), "BINOP has too few operands"},
      {BodyOf({RecordOf(op::kBinop, {1, Ahead(9), 0})}), "value 12 is out of range"},
      {BodyOf({RecordOf(op::kCast, {1, 50, 0})}), "type 50 is out of range"},
      {BodyOf({RecordOf(op::kBr, {1})}), "block 1 is out of range"},
      {BodyOf({RecordOf(op::kLoad, {1, kI32, 99, 0})}), "alignment 99 is out of range"},
      {BodyOf({RecordOf(op::kLoad, {1, 0, 0})}), "not a typed pointer"},
      {BodyOf({RecordOf(op::kCall, {5, 1 << 15, kSignature, 2, 1})}), "attribute list 5 is out"},
      {BodyOf({RecordOf(op::kCall, {0, 1 << 15, kI32, 2, 1})}), "a callee has no function type"},
      {BodyOf({RecordOf(op::kCall, {0, 1 << 15, kSignature, 2})}), "CALL has too few operands"},
      {BodyOf({RecordOf(op::kPhi, {kI32, 2, 0})}), "does not list the predecessors"},
      {BodyOf({RecordOf(op::kPhi, {kI32, /*minus zero*/ 1, 0})}), "does not list the predecessors"},
      {BodyOf({RecordOf(op::kExtractValue, {1, 0})}), "an index does not suit the type"},
      {BodyOf({RecordOf(op::kExtractElement, {1, 1})}), "a vector operation has no vector"},
      {BodyOf({RecordOf(op::kLandingPad, {kI32, 0, kLargeCount})}), "too few operands"},
      {BodyOf({RecordOf(op::kFence, {5, 9})}), "sync scope 9 is out of range"},
      {BodyOf({RecordOf(op::kOperandBundle, {0})}), "bundle tag 0 is out of range"},
      {BodyOf({RecordOf(op::kDebugLoc, {1, 1, 1, 0})}), "a location follows no instruction"},
      {BodyOf({RecordOf(op::kDebugLabel, {0, 0})}), "a debug record follows no instruction"},
      {BodyOf({RecordOf(op::kFreeze, {1}), RecordOf(op::kDebugLoc, {1, 1, 8, 0})}),
       "metadata 7 is out of range"},
      {BodyOf({NullPointer(), RecordOf(op::kCmpxchg, {1, 2, 2, 0, 2, 1, 2, 0}),
               RecordOf(op::kCmpxchg, {2, 1, 1, 0, 2, 1, 2, 0})}),
       "neither an integer nor a pointer"},
      {BodyOf({Constants({RecordOf(constant_code::kAggregate, {2})})}), "is not constant"},
      {BodyOf({BlockOf(block_id::kValueSymtab, {RecordOf(value_symtab_code::kEntry, {0}, "x")})}),
       "named value 0 is out of range"},
      {BodyOf({BlockOf(block_id::kMetadataAttachment,
                       {RecordOf(metadata_code::kAttachment, {4, 0, 0})})}),
       "instruction 4 is out of range"},
      {BodyOf({BlockOf(block_id::kBlockInfo, {})}), "holds BLOCKINFO"},
  };
  for (const auto& [body, cause] : cases) {
    TestModule test;
    test.bodies[1] = body;
    EXPECT_THAT(test.Read().status().ToString(), AllOf(HasSubstr("INVALID_ARGUMENT: function @g: "),
                                                       HasSubstr(cause), ContainsRegex(kPlace)));
  }
}

TEST(ReaderTest, RefusesDamagedTables) {
  const std::pair<TestItem, const char*> cases[] = {
      {BlockOf(block_id::kType, {}), "two type tables"},
      {RecordOf(module_code::kFunction, {kI32, 0, 1, 0, 0, 0, 0, 0}), "not a function type"},
      {RecordOf(module_code::kFunction, {kSignature, 0, 0, 0, 0, 0, 0, 0}), "is missing"},
      {RecordOf(module_code::kGlobalVar, {kI32, 2, 9, 0, 0, 0}), "value 8 is out of range"},
      {RecordOf(module_code::kGlobalVar, {kI32, 2, 0, 0, 0, 3}), "section 3 is out of range"},
      {RecordOf(module_code::kComdat, {1, kLargeCount}), "COMDAT has too few operands"},
      {BlockOf(block_id::kFunction, BodyOf({})), "more bodies than defined functions"},
      {Constants({RecordOf(constant_code::kAggregate, {2})}), "a constant contains itself"},
      {Constants({RecordOf(constant_code::kFloat, {0})}), "floating-point constant has another"},
      {Constants({RecordOf(constant_code::kData, {0})}), "no sequence of numbers"},
      {Constants({RecordOf(constant_code::kString, {}, "x")}), "no sequence of numbers"},
      {Metadata({RecordOf(metadata_code::kNode, {5})}), "metadata 4 is out of range"},
      {Metadata({RecordOf(metadata_code::kValue, {kI32, 9})}), "value 9, which is not a constant"},
      {Metadata({RecordOf(metadata_code::kStrings, {kLargeCount, 0})}), "run past their blob"},
      {Metadata({RecordOf(metadata_code::kName, {}, "n")}), "not followed by its operands"},
      {BlockOf(block_id::kAttributes, {RecordOf(attribute_code::kEntry, {3})}), "group 3 is out"},
      {BlockOf(block_id::kAttributeGroups, {RecordOf(attribute_code::kGroup, {1, 0, 3, 256, 0})}),
       "character 256 is out of range"},
  };
  for (const auto& [item, cause] : cases) {
    TestModule test;
    test.tables = {item};
    EXPECT_THAT(test.Read().status().ToString(),
                AllOf(HasSubstr("INVALID_ARGUMENT"), HasSubstr(cause), ContainsRegex(kPlace)));
  }
}

TEST(ReaderTest, ABodyCannotAddAMalformedTypeToTheModule) {
  TestModule test;
  test.typed_pointers = true;
  test.bodies[0] = BodyOf({RecordOf(op::kAlloca, {kVoid, kI32, 2, 1 << 6})});
  EXPECT_THAT(test.Print(), HasSubstr("function @f: an address has a type that nothing can point"));
}

TEST(ReaderTest, TheFirstDamagedBodyIsTheErrorOnAnyNumberOfThreads) {
  TestModule test;
  test.bodies.assign(200, BodyOf({RecordOf(op::kBr, {7})}));
  test.bodies[0] = BodyOf({});
  // The other threads find their faults long before this one.
  TestItems slow(20000, RecordOf(op::kFreeze, {1}));
  slow.push_back(RecordOf(op::kBr, {9}));
  test.bodies[1] = BodyOf(slow);
  const absl::Status alone = test.Read().status();
  EXPECT_THAT(alone.ToString(), HasSubstr("function @g: block 9 is out of range"));
  for (const int threads : {2, 3, 8}) {
    EXPECT_EQ(test.Read({.threads = threads}).status(), alone);
    EXPECT_EQ(Verify(*test.Read({.lazy = true}), threads), alone);
  }
}

TEST(ReaderTest, ALazyModuleDecodesOnlyWhatIsAskedForAndRecoversFromAFault) {
  TestModule test;
  test.bodies[0] = BodyOf({RecordOf(op::kPhi, {kI32, 2, 0, 2, 7})});
  absl::StatusOr<Module> module = test.Read({.lazy = true});
  ASSERT_EQ(module.status(), absl::OkStatus());
  EXPECT_EQ(module->body(kG), nullptr);
  BodyLoader loader(*module);
  EXPECT_FALSE(loader.Load(*module, kF).ok());
  ASSERT_TRUE(loader.Load(*module, kG).ok());
  EXPECT_EQ(BodyVerifier().Verify(*module, *module->body(kG)), absl::OkStatus());
}

TEST(ReaderTest, EveryTruncationIsAnError) {
  const std::string bytes = TestModule().Bytes();
  for (size_t size = 0; size < bytes.size(); ++size) {
    EXPECT_FALSE(ReadModule({.stream = bytes.substr(0, size)}).ok()) << size;
  }
}

// ---- Size and depth ----

constexpr uint64_t kDeep = 100000;

// Reads, verifies, prints and writes, and reads what was written. Returns the first error.
absl::Status RoundTrip(TestModule& test) {
  const absl::StatusOr<Module> module = test.Read();
  if (!module.ok()) return module.status();
  absl::Status status = Verify(*module);
  if (status.ok()) status = PrintModule(*module).status();
  const absl::StatusOr<std::string> bytes = status.ok() ? WriteModule(*module) : status;
  if (!bytes.ok()) return bytes.status();
  return LoadModule(Input::Own(*bytes, "written")).status();
}

absl::Status RoundTripOnASmallStack(TestModule& test) {
  absl::Status status;
  std::function<void()> job = [&] { status = RoundTrip(test); };
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, 256 << 10);
  const auto run = [](void* function) -> void* {
    (*static_cast<std::function<void()>*>(function))();
    return nullptr;
  };
  pthread_t thread;
  if (pthread_create(&thread, &attributes, run, &job) != 0) return absl::InternalError("no thread");
  pthread_join(thread, nullptr);
  pthread_attr_destroy(&attributes);
  return status;
}

// Each type holds the one before, and each constant likewise. A variable holds the last.
TestModule Nested(uint64_t depth, uint32_t type_code, bool with_constants) {
  TestModule test;
  TestItems constants = {SetType(kI32), RecordOf(constant_code::kInteger, {2})};
  uint64_t type = kI32;
  uint64_t value = 3;
  for (uint64_t level = 0; level < depth; ++level) {
    test.types.push_back(RecordOf(type_code, {type_code == type_code::kArray ? 1U : 0U, type}));
    type = kFirstFreeType + level;
    if (!with_constants) continue;
    constants.push_back(SetType(type));
    constants.push_back(RecordOf(constant_code::kAggregate, {value++}));
  }
  test.tables = {
      RecordOf(module_code::kGlobalVar, {type, 2, with_constants ? value + 1 : 0, 0, 0, 0}),
      Constants(std::move(constants))};
  return test;
}

// Each expression adds the next to itself, or to 0.
TestModule NestedExpressions(uint64_t depth, bool doubling) {
  TestModule test;
  TestItems constants;
  const uint64_t zero = 3 + depth;
  for (uint64_t next = 4; next <= zero; ++next) {
    constants.push_back(RecordOf(constant_code::kBinop, {0, next, doubling ? next : zero}));
  }
  constants.push_back(RecordOf(constant_code::kNull));
  test.tables = {RecordOf(module_code::kGlobalVar, {kI32, 2, 4, 0, 0, 0}),
                 Constants(std::move(constants))};
  return test;
}

TEST(DepthTest, AChainOfAMillionBlocks) {
  constexpr uint64_t kBlocks = 1000000;
  TestModule test;
  test.bodies[0] = {RecordOf(op::kDeclareBlocks, {kBlocks})};
  for (uint64_t next = 1; next < kBlocks; ++next)
    test.bodies[0].push_back(RecordOf(op::kBr, {next}));
  test.bodies[0].push_back(RecordOf(op::kRet, {1}));
  EXPECT_EQ(RoundTripOnASmallStack(test), absl::OkStatus());
}

TEST(DepthTest, MetadataAndNamedStructsNestToAnyDepth) {
  TestModule test = Nested(kDeep, type_code::kStructNamed, /*with_constants=*/false);
  TestItems nodes;
  for (uint64_t next = 1; next < kDeep; ++next) {
    nodes.push_back(RecordOf(metadata_code::kNode, {next + 1}));
  }
  nodes.insert(nodes.end(),
               {RecordOf(metadata_code::kNode), RecordOf(metadata_code::kName, {}, "n"),
                RecordOf(metadata_code::kNamedNode, {0})});
  test.tables.push_back(Metadata(std::move(nodes)));
  EXPECT_EQ(RoundTripOnASmallStack(test), absl::OkStatus());
}

TEST(DepthTest, OtherTypesAndConstantsNestUpToTheLimit) {
  const uint64_t limit = ReadLimits().max_nesting;
  for (const uint64_t depth : {limit, limit + 1, kDeep}) {
    for (TestModule test :
         {Nested(depth, type_code::kArray, true), Nested(depth, type_code::kStructAnon, false),
          Nested(depth, type_code::kStructNamed, true),
          NestedExpressions(depth, /*doubling=*/false)}) {
      EXPECT_THAT(
          RoundTripOnASmallStack(test).ToString(),
          HasSubstr(depth == limit ? "OK" : "the depth of nesting exceeds the limit of 256"));
    }
  }
}

TEST(DepthTest, SharedPartsCannotStandForEndlessText) {
  EXPECT_THAT(NestedExpressions(40, /*doubling=*/true).Print(),
              HasSubstr("RESOURCE_EXHAUSTED: the number of nested parts exceeds the limit"));
}

TEST(DepthTest, TheCallerSetsTheLimits) {
  TestModule test = Nested(3, type_code::kArray, /*with_constants=*/true);
  EXPECT_TRUE(test.Read().ok());
  EXPECT_THAT(test.warnings, IsEmpty());
  for (const ReadLimits limits :
       {ReadLimits{.max_nesting = 2}, ReadLimits{.max_type_parts = 3},
        ReadLimits{.max_constant_parts = 3}, ReadLimits{.max_parameters = 0}}) {
    EXPECT_EQ(test.Read({.limits = limits}).status().code(), absl::StatusCode::kResourceExhausted);
  }
}

}  // namespace
}  // namespace cfgkit
