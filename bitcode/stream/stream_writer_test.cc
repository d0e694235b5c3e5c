#include "bitcode/stream/stream_writer.h"

#include <cstdint>
#include <string>
#include <vector>

#include "bitcode/stream/cursor.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace cfgkit {
namespace {

using ::testing::ElementsAre;
using Field = AbbreviationField;
using Numbers = std::vector<uint64_t>;

constexpr uint32_t kFirst = bitstream::kFirstAbbreviationId;

StreamWriter InBlock() {
  StreamWriter out;
  out.WriteMagic(0x04030201);
  out.EnterBlock(8, 3);
  return out;
}

// The operands of each record, and then the bytes of its blob.
std::vector<Numbers> RecordsOf(std::string_view bytes) {
  std::vector<Numbers> records;
  Cursor cursor(bytes);
  for (Entry entry = cursor.Next(); entry != Entry::kEnd; entry = cursor.Next()) {
    if (entry != Entry::kRecord) continue;
    const Record& record = cursor.record();
    Numbers& numbers = records.emplace_back(record.operands.begin(), record.operands.end());
    numbers.insert(numbers.end(), record.blob.begin(), record.blob.end());
  }
  EXPECT_EQ(cursor.status(), absl::OkStatus());
  return records;
}

TEST(StreamWriterTest, LaysBitsOutFromTheLowestOfEachByte) {
  StreamWriter out = InBlock();
  out.WriteRecord(1, Numbers{33});
  out.EndBlock();
  EXPECT_EQ(out.bytes(), std::string("\x01\x02\x03\x04"
                                     "\x21\x0C\0\0"     // Enters block 8, whose ids have 3 bits.
                                     "\x01\0\0\0"       // It has one word.
                                     "\x0B\x82\x30\0",  // 3, 1, 1, the two chunks of 33, and 0.
                                     16));
}

TEST(StreamWriterTest, WritesNumbersAtEveryChunkBoundary) {
  Numbers numbers = {UINT64_MAX};
  for (int bit = 0; bit < 64; ++bit) {
    numbers.insert(numbers.end(), {(uint64_t{1} << bit) - 1, uint64_t{1} << bit});
  }
  for (unsigned width = 2; width <= bitstream::kMaxFieldWidth; ++width) {
    const Abbreviation fields = {Field::Literal(1), Field::Array(), Field::Vbr(width)};
    StreamWriter out = InBlock();
    out.DefineAbbreviation(fields);
    ASSERT_TRUE(out.TryWriteRecord(kFirst, fields, 1, numbers));
    out.EndBlock();
    EXPECT_THAT(RecordsOf(out.bytes()), ElementsAre(numbers)) << width;
  }
}

TEST(StreamWriterTest, WritesNothingOfARecordThatDoesNotFit) {
  const Abbreviation fields = {Field::Literal(1), Field::Literal(7), Field::Fixed(3),
                               Field::Array(), Field::Char6()};
  StreamWriter out = InBlock();
  out.DefineAbbreviation(fields);
  EXPECT_FALSE(out.TryWriteRecord(kFirst, fields, 2, Numbers{7, 7}));
  EXPECT_FALSE(out.TryWriteRecord(kFirst, fields, 1, Numbers{6, 7}));
  EXPECT_FALSE(out.TryWriteRecord(kFirst, fields, 1, Numbers{7, 8}));
  EXPECT_FALSE(out.TryWriteRecord(kFirst, fields, 1, Numbers{7}));
  EXPECT_FALSE(out.TryWriteRecord(kFirst, fields, 1, Numbers{7, 7}, "a b"));
  EXPECT_TRUE(out.TryWriteRecord(kFirst, fields, 1, Numbers{7, 7, 'a'}, "Z_"));
  out.EndBlock();
  EXPECT_THAT(RecordsOf(out.bytes()), ElementsAre(Numbers{7, 7, 'a', 'Z', '_'}));
}

TEST(StreamWriterTest, PadsBlobsAndGrowsForThem) {
  const Abbreviation fields = {Field::Literal(1), Field::Vbr(6), Field::Blob()};
  for (const size_t size : {0, 1, 3, 4, 100001}) {
    StreamWriter out = InBlock();
    out.DefineAbbreviation(fields);
    ASSERT_TRUE(out.TryWriteRecord(kFirst, fields, 1, Numbers{'x'}, std::string(size, 'x')));
    out.WriteRecord(2, Numbers{5});
    out.EndBlock();
    EXPECT_THAT(RecordsOf(out.bytes()), ElementsAre(Numbers(size + 1, 'x'), Numbers{5}));
  }
}

TEST(StreamWriterTest, CountsSplicedBlocksInTheLengthOfTheirParent) {
  StreamWriter inner(3);
  inner.EnterBlock(9, 5);
  inner.WriteRecord(1, Numbers{2});
  inner.EndBlock();

  StreamWriter out = InBlock();
  const size_t place = out.bytes().size();
  out.WriteRecord(1, Numbers{3});
  out.EndBlock(inner.bytes().size());
  EXPECT_THAT(RecordsOf(std::string(out.bytes()).insert(place, inner.bytes())),
              ElementsAre(Numbers{2}, Numbers{3}));
}

}  // namespace
}  // namespace cfgkit
