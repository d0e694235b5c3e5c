#include <cstdint>
#include <latch>
#include <memory>
#include <string>
#include <string_view>
#include <thread>
#include <utility>
#include <vector>

#include "bitcode/load/input.h"
#include "cfg/testing/random_program.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tools/c_api/cfgkit.h"

namespace cfgkit {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::StartsWith;

using OwnedModule = std::unique_ptr<cfgkit_module, decltype(&cfgkit_module_destroy)>;
using OwnedTree = std::unique_ptr<cfgkit_tree, decltype(&cfgkit_tree_destroy)>;

std::string Text(cfgkit_string text) { return {text.data, text.size}; }

// Frees what the library returned.
std::string Take(char* text) {
  std::string copy = text != nullptr ? text : "NULL";
  cfgkit_free(text);
  return copy;
}

OwnedModule Read(std::string_view bytes, char** error = nullptr) {
  return {cfgkit_read(bytes.data(), bytes.size(), "a.ll", error), cfgkit_module_destroy};
}

std::string Write(cfgkit_module* module) {
  size_t size = 0;
  void* bytes = cfgkit_write(module, &size, nullptr);
  std::string copy(static_cast<const char*>(bytes), size);
  cfgkit_free(bytes);
  return copy;
}

constexpr std::string_view kSample = R"(
  target datalayout = "e-p:32:32-i64:64"
  target triple = "riscv32"
  %pair = type { i8, i64 }
  @text = constant [2 x i8] c"hi", align 4
  @table = global { i128, ptr, ptr, ptr } { i128 18446744073709551618, ptr null,
      ptr getelementptr inbounds (i8, ptr @text, i32 1), ptr blockaddress(@f, %done) }
  declare float @g(ptr addrspace(3), ...)
  define i32 @f(i32 %x, ptr %p) {
  entry:
    %sum = add nsw i32 %x, 0, !dbg !DILocation(line: 5, column: 2, scope: !0)
    %less = icmp slt i32 %sum, -1
    %old = atomicrmw volatile umax ptr %p, i32 1 acquire, align 4
    %part = extractvalue { i8, [3 x i8] } undef, 1, 2
    %slot = alloca %pair
    call void asm "nop", "r"(ptr @text) [ "tag"(i8 poison) ]
    switch i32 %x, label %done [ i32 7, label %loop ]
  loop:
    br i1 %less, label %loop, label %done
  done:
    %result = phi i32 [ %sum, %loop ], [ 9, %entry ]
    ret i32 %result
  }
  !0 = distinct !DISubprogram(file: !DIFile(filename: "a.c", directory: "src")))";

class CApiTest : public ::testing::Test {
 protected:
  cfgkit_value Global(const char* name) { return cfgkit_find_global(module_.get(), name); }
  cfgkit_block Block(uint32_t index) { return cfgkit_block_at(Global("f"), index); }
  cfgkit_value Inst(uint32_t index) { return cfgkit_instruction_at(Block(0), index); }

  OwnedModule module_ = Read(kSample);
};

TEST_F(CApiTest, WalksGlobalsAndConstants) {
  EXPECT_EQ(Text(cfgkit_module_triple(module_.get())), "riscv32");
  EXPECT_EQ(Text(cfgkit_module_data_layout(module_.get())), "e-p:32:32-i64:64");
  EXPECT_EQ(cfgkit_global_count(module_.get()), 4U);
  EXPECT_EQ(Text(cfgkit_name_of(cfgkit_global_at(module_.get(), 2))), "g");
  EXPECT_EQ(cfgkit_kind_of(Global("text")), CFGKIT_VALUE_VARIABLE);
  EXPECT_EQ(cfgkit_alignment(Global("text")), 4U);
  EXPECT_EQ(Text(cfgkit_constant_bytes(cfgkit_operand_at(Global("text"), 0))), "hi");

  const cfgkit_value table = cfgkit_operand_at(Global("table"), 0);
  EXPECT_EQ(cfgkit_kind_of(table), CFGKIT_VALUE_AGGREGATE);
  EXPECT_EQ(cfgkit_number_word(cfgkit_operand_at(table, 0), 0), 2U);
  EXPECT_EQ(cfgkit_number_word(cfgkit_operand_at(table, 0), 1), 1U);
  EXPECT_EQ(cfgkit_kind_of(cfgkit_operand_at(table, 1)), CFGKIT_VALUE_ZERO);
  const cfgkit_value gep = cfgkit_operand_at(table, 2);
  EXPECT_STREQ(cfgkit_opcode(gep), "getelementptr");
  EXPECT_TRUE(cfgkit_has_flag(gep, "inbounds"));
  EXPECT_EQ(cfgkit_type_bits(cfgkit_subject_type(gep)), 8U);
  EXPECT_TRUE(CFGKIT_SAME(cfgkit_operand_at(gep, 0), Global("text")));
  EXPECT_TRUE(CFGKIT_SAME(cfgkit_addressed_block(cfgkit_operand_at(table, 3)), Block(2)));
}

TEST_F(CApiTest, WalksInstructions) {
  EXPECT_EQ(cfgkit_instruction_count(Block(0)), 7U);
  EXPECT_STREQ(cfgkit_opcode(Inst(0)), "add");
  EXPECT_EQ(Text(cfgkit_name_of(Inst(0))), "sum");
  EXPECT_TRUE(cfgkit_has_flag(Inst(0), "nsw"));
  EXPECT_FALSE(cfgkit_has_flag(Inst(0), "nuw"));
  EXPECT_TRUE(CFGKIT_SAME(cfgkit_operand_at(Inst(0), 0), cfgkit_argument_at(Global("f"), 0)));
  EXPECT_EQ(cfgkit_kind_of(cfgkit_operand_at(Inst(0), 1)), CFGKIT_VALUE_NUMBER);
  EXPECT_EQ(Text(cfgkit_location_of(Inst(0)).file), "a.c");
  EXPECT_EQ(cfgkit_location_of(Inst(0)).line, 5U);

  EXPECT_STREQ(cfgkit_operator(Inst(1)), "slt");
  EXPECT_EQ(cfgkit_number_word(cfgkit_operand_at(Inst(1), 1), 0), UINT32_MAX);
  EXPECT_STREQ(cfgkit_operator(Inst(2)), "umax");
  EXPECT_STREQ(cfgkit_ordering(Inst(2)), "acquire");
  EXPECT_TRUE(cfgkit_has_flag(Inst(2), "volatile"));
  EXPECT_EQ(cfgkit_alignment(Inst(2)), 4U);
  EXPECT_EQ(cfgkit_member_index_count(Inst(3)), 2U);
  EXPECT_EQ(cfgkit_member_index_at(Inst(3), 1), 2U);

  EXPECT_EQ(cfgkit_operand_count(Inst(5)), 3U);
  EXPECT_EQ(cfgkit_call_argument_count(Inst(5)), 1U);
  EXPECT_EQ(Text(cfgkit_constant_bytes(cfgkit_operand_at(Inst(5), 0))), "nop");
  EXPECT_TRUE(CFGKIT_SAME(cfgkit_operand_at(Inst(5), 1), Global("text")));
}

TEST_F(CApiTest, WalksEdges) {
  EXPECT_EQ(cfgkit_block_count(Global("f")), 3U);
  EXPECT_EQ(cfgkit_out_edge_count(Block(0)), 2U);
  EXPECT_EQ(cfgkit_in_edge_count(Block(1)), 2U);
  const cfgkit_edge otherwise = cfgkit_out_edge_at(Block(0), 0);
  EXPECT_EQ(Text(cfgkit_block_name(cfgkit_edge_target(otherwise))), "done");
  EXPECT_TRUE(CFGKIT_SAME(cfgkit_edge_source(otherwise), Block(0)));
  EXPECT_TRUE(CFGKIT_SAME(cfgkit_edge_target(cfgkit_in_edge_at(Block(2), 1)), Block(2)));
  const cfgkit_value phi = cfgkit_instruction_at(Block(2), 0);
  EXPECT_EQ(cfgkit_number_word(cfgkit_phi_input(phi, otherwise), 0), 9U);
  EXPECT_TRUE(CFGKIT_SAME(cfgkit_phi_input(phi, cfgkit_out_edge_at(Block(1), 1)), Inst(0)));
}

TEST_F(CApiTest, WalksTypes) {
  const cfgkit_type pair = cfgkit_subject_type(Inst(4));
  EXPECT_EQ(cfgkit_type_kind_of(pair), CFGKIT_TYPE_STRUCT);
  EXPECT_EQ(Text(cfgkit_type_name(pair)), "pair");
  EXPECT_EQ(cfgkit_type_member_count(pair), 2U);
  EXPECT_EQ(cfgkit_type_size(pair), 16U);
  EXPECT_EQ(cfgkit_type_alignment(pair), 8U);
  EXPECT_EQ(cfgkit_type_field_offset(pair, 1), 8U);
  EXPECT_EQ(cfgkit_type_size(cfgkit_type_of(Inst(4))), 4U);
  EXPECT_EQ(cfgkit_type_length(cfgkit_subject_type(Global("text"))), 2U);

  const cfgkit_type signature = cfgkit_subject_type(Global("g"));
  EXPECT_TRUE(cfgkit_type_is_variadic(signature));
  EXPECT_EQ(Text(cfgkit_type_name(cfgkit_type_element(signature))), "float");
  EXPECT_EQ(cfgkit_type_address_space(cfgkit_type_member_at(signature, 0)), 3U);
  EXPECT_EQ(cfgkit_type_alignment(signature), 0U);
}

TEST_F(CApiTest, QuestionsWithoutAnswersGiveNothing) {
  EXPECT_TRUE(CFGKIT_IS_NULL(Global("missing")));
  EXPECT_TRUE(CFGKIT_IS_NULL(Block(3)));
  EXPECT_TRUE(CFGKIT_IS_NULL(Inst(7)));
  EXPECT_TRUE(CFGKIT_IS_NULL(cfgkit_edge_source(cfgkit_out_edge_at(Block(3), 0))));
  EXPECT_EQ(Text(cfgkit_block_name(Block(3))), "");
  EXPECT_EQ(cfgkit_type_kind_of(cfgkit_type_element(cfgkit_type_of(Inst(7)))), CFGKIT_TYPE_NONE);
  EXPECT_EQ(cfgkit_type_size(cfgkit_type_of(Inst(7))), 0U);
  for (const cfgkit_value value :
       {Inst(7), Global("g"), cfgkit_argument_at(Global("f"), 1), cfgkit_operand_at(Inst(3), 0)}) {
    EXPECT_STREQ(cfgkit_opcode(value), "");
    EXPECT_STREQ(cfgkit_operator(value), "");
    EXPECT_STREQ(cfgkit_ordering(value), "");
    EXPECT_EQ(cfgkit_operand_count(value) + cfgkit_call_argument_count(value) +
                  cfgkit_argument_count(value) + cfgkit_block_count(value) +
                  cfgkit_member_index_at(value, 0) + cfgkit_number_word(value, 0) +
                  cfgkit_constant_bytes(value).size + cfgkit_location_of(value).line,
              0U);
    EXPECT_TRUE(CFGKIT_IS_NULL(cfgkit_addressed_block(value)));
    EXPECT_TRUE(CFGKIT_IS_NULL(cfgkit_phi_input(value, cfgkit_out_edge_at(Block(0), 0))));
    EXPECT_EQ(cfgkit_structurize_function(value, "wasm", nullptr), nullptr);
  }
}

// Handles are of one layout, so each kind of question is asked of any.
void ExpectNoAnswers(cfgkit_handle handle) {
  const cfgkit_value value = {handle};
  const cfgkit_block block = {handle};
  const cfgkit_metadata metadata = {handle};
  size_t counts[3] = {1, 1, 1};
  EXPECT_EQ(cfgkit_kind_of(value), CFGKIT_VALUE_NONE);
  EXPECT_EQ(cfgkit_type_kind_of({handle}), CFGKIT_TYPE_NONE);
  EXPECT_EQ(cfgkit_describe(metadata).kind, CFGKIT_DEBUG_NONE);
  EXPECT_STREQ(cfgkit_metadata_kind(metadata), "");
  EXPECT_EQ(cfgkit_block_index(block), CFGKIT_NONE);
  EXPECT_TRUE(CFGKIT_IS_NULL(cfgkit_edge_target({handle})) &&
              CFGKIT_IS_NULL(cfgkit_block_of(value)) && CFGKIT_IS_NULL(CFGKIT_FUNCTION_OF(value)));
  EXPECT_TRUE(!cfgkit_uses(value, &counts[0]) && !cfgkit_outline_block(block, &counts[1]) &&
              !cfgkit_debug_members(metadata, &counts[2]) && !cfgkit_graph_of(value) &&
              !cfgkit_print_instruction(value) && !cfgkit_print_operand(value) &&
              !cfgkit_print_label(block) && !cfgkit_find_uniformity(value, nullptr));
  EXPECT_EQ(counts[0] + counts[1] + counts[2] + cfgkit_operand_count(value) +
                cfgkit_instruction_count(block) + cfgkit_attachment_count(value) +
                cfgkit_attribute_count(value, CFGKIT_SLOT_WHOLE) + cfgkit_field_count(metadata) +
                cfgkit_measure(value).blocks + cfgkit_block_location(block).line,
            0U);
}

TEST_F(CApiTest, StaleAndDamagedHandlesHaveNoAnswers) {
  const cfgkit_value function = Global("f");
  const cfgkit_value erased = Inst(4);
  const std::vector<cfgkit_handle> inner = {Inst(0).handle, Block(1).handle,
                                            cfgkit_out_edge_at(Block(0), 0).handle};
  ExpectNoAnswers({});
  for (const cfgkit_handle good : inner) {
    EXPECT_FALSE(cfgkit_handle_is_stale(good));
    for (const auto field : {&cfgkit_handle::function, &cfgkit_handle::id, &cfgkit_handle::kind}) {
      cfgkit_handle damaged = good;
      damaged.*field += 1000;
      ExpectNoAnswers(damaged);
    }
  }
  ASSERT_TRUE(cfgkit_erase(module_.get(), erased, nullptr));
  EXPECT_TRUE(CFGKIT_IS_STALE(erased));
  ExpectNoAnswers(erased.handle);
  ASSERT_TRUE(cfgkit_run_passes(module_.get(), "lower-switch", nullptr));
  for (const cfgkit_handle stale : inner) ExpectNoAnswers(stale);
  EXPECT_TRUE(CFGKIT_SAME(function, Global("f")));
}

TEST_F(CApiTest, AnUnsoundEditStopsPassesAndOutputUntilItIsMended) {
  char* error = nullptr;
  EXPECT_FALSE(cfgkit_set_operand(module_.get(), Inst(0), 0, Inst(1), &error));
  EXPECT_EQ(Take(error), "the new operand has type i1, where i32 is needed");
  ASSERT_TRUE(cfgkit_set_operand(module_.get(), Inst(0), 0, Inst(2), nullptr));
  EXPECT_FALSE(cfgkit_run_passes(module_.get(), "mem2reg", &error));
  EXPECT_THAT(Take(error), StartsWith("an edit left the module unsound"));
  EXPECT_EQ(cfgkit_print(module_.get(), nullptr), nullptr);
  EXPECT_EQ(cfgkit_structurize_function(Global("f"), "wasm", nullptr), nullptr);

  const uint64_t bits = UINT64_MAX - 1;
  const cfgkit_value number =
      cfgkit_make_number(module_.get(), cfgkit_type_of(Inst(0)), &bits, 1, nullptr);
  ASSERT_TRUE(cfgkit_set_operand(module_.get(), Inst(0), 0, number, nullptr));
  EXPECT_THAT(Take(cfgkit_print(Read(Write(module_.get())).get(), nullptr)),
              HasSubstr("%sum = add nsw i32 -2, 0"));
}

TEST_F(CApiTest, AnalysesTakeAnyNode) {
  cfgkit_graph* graph = cfgkit_graph_of(Global("f"));
  EXPECT_THAT(std::vector(graph->successors, graph->successors + 4), ElementsAre(2, 1, 1, 2));
  cfgkit_dominators* after = cfgkit_find_post_dominators(graph, nullptr);
  cfgkit_cycles* cycles = cfgkit_find_cycles(graph, nullptr);
  cfgkit_free(graph);
  EXPECT_EQ(cfgkit_immediate_dominator(after, 0), 2U);
  EXPECT_EQ(cfgkit_immediate_dominator(after, 2), CFGKIT_NONE);
  const cfgkit_nodes deciders = cfgkit_frontier(after, 1);
  EXPECT_THAT(std::vector(deciders.data, deciders.data + deciders.size), ElementsAre(0, 1));
  EXPECT_EQ(cfgkit_cycle_at(cycles, 0).header, 1U);
  for (const uint32_t node : {3U, CFGKIT_NONE}) {
    EXPECT_FALSE(cfgkit_dominates(after, node, 0));
    EXPECT_EQ(cfgkit_common_dominator(after, 0, node), CFGKIT_NONE);
    EXPECT_EQ(cfgkit_innermost_cycle(cycles, node), CFGKIT_NONE);
    EXPECT_EQ(cfgkit_frontier(after, node).size + cfgkit_dominator_children(after, node).size +
                  cfgkit_iterated_frontier(after, {&node, 1}).size +
                  cfgkit_cycle_at(cycles, node).nodes.size,
              0U);
  }
  cfgkit_cycles_destroy(cycles);
  cfgkit_dominators_destroy(after);
}

TEST_F(CApiTest, WritesWhatItReadsAgain) {
  const OwnedModule again = Read(Write(module_.get()));
  ASSERT_NE(again, nullptr);
  EXPECT_EQ(Take(cfgkit_print(again.get(), nullptr)), Take(cfgkit_print(module_.get(), nullptr)));
}

TEST_F(CApiTest, ErrorsAreStrings) {
  char* error = nullptr;
  EXPECT_EQ(Read("define", &error), nullptr);
  EXPECT_THAT(Take(error), StartsWith("a.ll:1:7: expected a type"));
  EXPECT_EQ(Read("define i8 @f() { ret void }", &error), nullptr);
  EXPECT_THAT(Take(error), AllOf(StartsWith("a.ll"), HasSubstr("@f")));
  EXPECT_EQ(cfgkit_read(nullptr, 0, nullptr, &error), nullptr);
  EXPECT_THAT(Take(error), HasSubstr("empty"));
  EXPECT_EQ(cfgkit_read_file("no such file", &error), nullptr);
  EXPECT_THAT(Take(error), HasSubstr("no such file"));
  EXPECT_EQ(cfgkit_structurize_function(Global("f"), "spirv", &error), nullptr);
  EXPECT_EQ(Take(error), "there is no target 'spirv'; choose one of: wasm shader r600 simt");
  EXPECT_FALSE(cfgkit_run_passes(module_.get(), "structurizecgf", &error));
  EXPECT_THAT(Take(error), HasSubstr("did you mean 'structurizecfg'"));
  EXPECT_EQ(cfgkit_block_count(Global("f")), 3U);
}

TEST_F(CApiTest, AnUnstructuredFunctionIsAnErrorUnlessAllowed) {
  constexpr std::string_view kTwoTailCalls = R"(
    define void @f(i1 %c) { br i1 %c, label %a, label %b
      a: musttail call void @f(i1 true)  ret void
      b: musttail call void @f(i1 false)  ret void })";
  char* error = nullptr;
  const OwnedModule refused = Read(kTwoTailCalls);
  EXPECT_FALSE(cfgkit_run_passes(refused.get(), "structurizecfg<simt>", &error));
  EXPECT_THAT(Take(error), HasSubstr("@f: left as it is"));
  size_t size = 0;
  EXPECT_EQ(cfgkit_write(refused.get(), &size, &error), nullptr);
  EXPECT_THAT(Take(error), HasSubstr("a pass failed"));

  const OwnedModule allowed = Read(kTwoTailCalls);
  cfgkit_allow_unstructured(allowed.get(), true);
  EXPECT_TRUE(cfgkit_run_passes(allowed.get(), "structurizecfg<simt>", nullptr));
  EXPECT_THAT(cfgkit_warnings(allowed.get()), HasSubstr("@f: left as it is"));
}

TEST_F(CApiTest, ALossIsAnErrorUnlessAllowed) {
  constexpr std::string_view kEmptyBlock99("\x8D\x09\0\0\1\0\0\0\0\0\0\0", 12);
  const OwnedModule module = Read(Write(module_.get()).append(kEmptyBlock99));
  char* error = nullptr;
  size_t size = 0;
  EXPECT_EQ(cfgkit_write(module.get(), &size, &error), nullptr);
  EXPECT_THAT(Take(error), HasSubstr("would lack"));
  EXPECT_EQ(cfgkit_print(module.get(), nullptr), nullptr);

  cfgkit_allow_loss(module.get(), true);
  EXPECT_THAT(Take(cfgkit_print(module.get(), nullptr)), HasSubstr("define"));
  EXPECT_THAT(cfgkit_warnings(module.get()), HasSubstr("leaves out"));
  EXPECT_THAT(Write(module.get()), StartsWith("BC"));
}

TEST_F(CApiTest, ReadsOneModuleOfSeveral) {
  const Input file = Input::FromFile("testdata/containers/two_modules.bc").value();
  const std::string_view bytes = file.bytes();
  char* error = nullptr;
  EXPECT_EQ(Read(bytes, &error), nullptr);
  EXPECT_THAT(Take(error), HasSubstr("has 2 modules"));
  const OwnedModule second(cfgkit_read_nth(bytes.data(), bytes.size(), nullptr, 1, nullptr),
                           cfgkit_module_destroy);
  EXPECT_THAT(Take(cfgkit_print(second.get(), nullptr)), HasSubstr("second.c"));
}

std::vector<uint32_t> BlocksInLoops(const cfgkit_tree* tree) {
  std::vector<uint32_t> blocks;
  uint32_t loop_end = 0;
  for (uint32_t index = 0; index < cfgkit_tree_size(tree); ++index) {
    const cfgkit_tree_node node = cfgkit_tree_node_at(tree, index);
    if (node.op == CFGKIT_TREE_LOOP && index >= loop_end) loop_end = node.end;
    if (node.op == CFGKIT_TREE_BLOCK && index < loop_end) blocks.push_back(node.block);
  }
  return blocks;
}

TEST_F(CApiTest, StructurizesAFunctionAndTheCallersGraphAlike) {
  const OwnedTree of_function(cfgkit_structurize_function(Global("f"), "simt", nullptr),
                              cfgkit_tree_destroy);
  const uint32_t counts[] = {2, 2, 0};
  uint32_t successors[] = {2, 1, 1, 2};
  const cfgkit_graph graph = {3, counts, successors, nullptr};
  const OwnedTree of_graph(cfgkit_structurize_graph(&graph, "simt", nullptr), cfgkit_tree_destroy);
  EXPECT_THAT(BlocksInLoops(of_graph.get()), ElementsAre(1));
  EXPECT_EQ(Take(cfgkit_tree_print(of_graph.get())), Take(cfgkit_tree_print(of_function.get())));
  EXPECT_EQ(cfgkit_tree_node_at(of_graph.get(), 1000).op, CFGKIT_TREE_NONE);

  successors[0] = 3;
  char* error = nullptr;
  EXPECT_EQ(cfgkit_structurize_graph(&graph, "simt", &error), nullptr);
  EXPECT_THAT(Take(error), HasSubstr("3"));
}

// Parses, transforms, writes, reads and prints programs of its own.
std::string Compile(uint32_t first_seed) {
  std::string all;
  for (uint32_t seed = first_seed; seed < first_seed + 20; ++seed) {
    const OwnedModule module = Read(testing::RandomProgram(seed, 20));
    EXPECT_TRUE(cfgkit_run_passes(module.get(), "mergereturn,structurizecfg<simt>", nullptr));
    all += Take(cfgkit_print(Read(Write(module.get())).get(), nullptr));
  }
  return all;
}

TEST(ThreadsTest, TwoModulesWorkOnTwoThreadsAtOnce) {
  std::string results[2];
  std::latch both_started(2);
  const auto work = [&](int index) {
    both_started.arrive_and_wait();
    results[index] = Compile(100 * index);
  };
  std::thread other(work, 1);
  work(0);
  other.join();
  EXPECT_EQ(results[0], Compile(0));
  EXPECT_EQ(results[1], Compile(100));
  EXPECT_NE(results[0], results[1]);
}

}  // namespace
}  // namespace cfgkit
