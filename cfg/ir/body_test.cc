#include "cfg/ir/body.h"

#include <random>
#include <vector>

#include "cfg/ir/edit/edge_linker.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace cfgkit {
namespace {

using ::testing::ElementsAre;

constexpr Inst kPhi = {.opcode = Opcode::kPhi, .type = kInt32Type};

template <typename T>
std::vector<T> Copy(std::span<const T> items) {
  return {items.begin(), items.end()};
}

ValueId Tag(uint32_t number) { return ValueId::Argument(number); }

TEST(BodyTest, PhiInputsFollowTheirEdgesThroughRandomEdits) {
  constexpr uint32_t kBlocks = 5;
  Body body;
  for (uint32_t count = 0; count < kBlocks; ++count) {
    body.AppendInst(body.AddBlock(), body.AddInst(kPhi, {}));
  }
  std::mt19937 random(1);
  for (int step = 0; step < 2000; ++step) {
    const BlockId to(random() % kBlocks);
    EdgeId edge = step == 0 || random() % 4 == 0 ? body.AddOutEdge(BlockId(random() % kBlocks))
                                                 : EdgeId(random() % body.edge_count());
    if (body.edge(edge).to) body.DetachEdge(edge);
    body.AttachEdge(edge, to);
    body.AppendPhiInput(body.phis(to)[0], Tag(edge.index()));
    if (step % 500 == 0) body = body.Clone();
  }
  size_t attached = 0;
  for (BlockId block : body.blocks()) {
    const InstId phi = body.phis(block)[0];
    ASSERT_EQ(body.operands(phi).size(), body.in_edges(block).size());
    for (EdgeId edge : body.in_edges(block))
      EXPECT_EQ(body.phi_input(phi, edge), Tag(edge.index()));
    for (EdgeId edge : body.out_edges(block)) EXPECT_EQ(body.edge(edge).from, block);
    attached += body.in_edges(block).size();
  }
  EXPECT_EQ(attached, body.edge_count());
}

TEST(BodyTest, ACopyHasItsOwnOperandsAndTheSameAnnotations) {
  Body body;
  const ValueId operands[] = {Tag(0), Tag(1)};
  const uint32_t indices[] = {4, 5};
  const MetadataId node(Owner::kModule, 3);
  const InstId original = body.AddInst({.opcode = Opcode::kInsertValue}, operands, indices);
  body.SetAttachment(original, kTbaaAttachment, node);
  body.SetLocation(original, body.AddLocation({.line = 7}));
  body.SetName(original, "name");

  const InstId copy = body.CopyInst(original);
  body.mutable_operands(copy)[0] = Tag(2);
  EXPECT_THAT(Copy(body.operands(original)), ElementsAre(Tag(0), Tag(1)));
  EXPECT_THAT(Copy(body.operands(copy)), ElementsAre(Tag(2), Tag(1)));
  EXPECT_EQ(body.immediate(copy, 1), 5U);
  EXPECT_EQ(body.FindAttachment(copy, kTbaaAttachment), node);
  EXPECT_EQ(body.location(body.location_of(copy)).line, 7U);
  EXPECT_EQ(body.name(original), "name");
  EXPECT_EQ(body.name(copy), "");
}

TEST(BodyTest, LabelsFollowTheirBlock) {
  Body body;
  for (int count = 0; count < 3; ++count) {
    body.AppendInst(body.AddBlock(), body.AddInlineInst({.opcode = Opcode::kUnreachable}));
  }
  EXPECT_EQ(body.AddressedBlock(1), BlockId(1));
  body.MoveLabels(BlockId(1), BlockId(2));
  EXPECT_EQ(body.AddressedBlock(1), BlockId(2));
  EXPECT_FALSE(body.has_address_taken(BlockId(1)));
  EXPECT_TRUE(body.has_address_taken(BlockId(2)));
  EXPECT_FALSE(body.AddressedBlock(9));
}

class EdgeLinkerTest : public ::testing::Test {
 protected:
  // Blocks 0, 1 and 2 each lead to the join.
  EdgeLinkerTest() {
    for (int count = 0; count < 4; ++count) body_.AddBlock();
    for (uint32_t from = 0; from < 3; ++from) body_.AddOutEdge(BlockId(from), kJoin);
  }

  // Each input is the tag of its source.
  InstId AddPhi(const std::vector<uint32_t>& sources) {
    const InstId phi = body_.AddInst(kPhi, {});
    linker_.AddPhi(phi, kJoin);
    for (uint32_t source : sources) {
      body_.AppendPhiInput(phi, Tag(source));
      linker_.AddSource(BlockId(source));
    }
    return phi;
  }

  std::vector<uint32_t> WrittenSources(InstId phi) const {
    std::vector<uint32_t> sources;
    for (EdgeId edge : body_.PhiOrder(phi, kJoin)) {
      sources.push_back(body_.edge(edge).from.index());
      EXPECT_EQ(body_.phi_input(phi, edge), Tag(sources.back()));
    }
    return sources;
  }

  static constexpr BlockId kJoin{3};
  Body body_;
  EdgeLinker linker_;
};

TEST_F(EdgeLinkerTest, EachPhiKeepsItsWrittenOrder) {
  const InstId first = AddPhi({2, 0, 1});
  const InstId second = AddPhi({1, 2, 0});
  ASSERT_FALSE(linker_.Link(body_));
  EXPECT_THAT(WrittenSources(first), ElementsAre(2, 0, 1));
  EXPECT_THAT(WrittenSources(second), ElementsAre(1, 2, 0));
}

TEST_F(EdgeLinkerTest, ReportsAPhiThatNamesOtherBlocks) {
  AddPhi({0, 1, 2});
  const InstId wrong = AddPhi({0, 1, 1});
  EXPECT_EQ(linker_.Link(body_), wrong);
}

}  // namespace
}  // namespace cfgkit
