#include "bitcode/stream/cursor.h"

#include <sys/resource.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <random>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "bitcode/stream/abbreviation.h"
#include "bitcode/stream/codes.h"
#include "bitcode/stream/record_decoder.h"
#include "bitcode/stream/record_kernels.h"
#include "bitcode/stream/stream_writer.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace cfgkit {
namespace {

using ::testing::HasSubstr;
using Field = AbbreviationField;
using Encoding = Field::Encoding;
using Numbers = std::vector<uint64_t>;
using Random = std::mt19937_64;

constexpr uint32_t kBlock = 99;
constexpr unsigned kIdWidth = 5;
constexpr uint32_t kFirstId = bitstream::kFirstAbbreviationId;

// A stream with one block, which `fill` writes.
std::string StreamOf(const std::function<void(StreamWriter&)>& fill) {
  StreamWriter out;
  out.WriteMagic(kBitcodeMagic);
  out.EnterBlock(kBlock, kIdWidth);
  fill(out);
  out.EndBlock();
  return std::string(out.bytes());
}

ByteSource PipeOf(std::string_view bytes, size_t piece) {
  return [bytes, piece](std::span<char> buffer) mutable {
    const size_t count = bytes.copy(buffer.data(), std::min(piece, buffer.size()));
    bytes.remove_prefix(count);
    return count;
  };
}

std::string Describe(const Record& record) {
  return absl::StrCat(record.code, "(", absl::StrJoin(record.operands, " "), ")",
                      std::string(record.blob));
}

// The blocks and records that are left, and then the error.
std::string Describe(Cursor cursor, uint32_t skipped_block = UINT32_MAX) {
  std::string text;
  for (Entry entry = cursor.Next(); entry != Entry::kEnd; entry = cursor.Next()) {
    if (entry == Entry::kRecord) text += Describe(cursor.record());
    if (entry == Entry::kEndBlock) text += "}";
    if (entry != Entry::kEnterBlock) continue;
    absl::StrAppend(&text, "{", cursor.block().id, ":");
    if (cursor.block().id == skipped_block) cursor.SkipBlock();
  }
  return absl::StrCat(text, cursor.status().message());
}

Field RandomScalar(Random& random) {
  switch (random() % 8) {
    case 0:
      return Field::Char6();
    case 1:
    case 2:
    case 3:
      return Field::Fixed(1 + random() % 32);
    case 4:
    case 5:
      return Field::Vbr(2 + random() % 31);
    default:
      return Field::Vbr(6);
  }
}

Abbreviation RandomAbbreviation(Random& random) {
  Abbreviation fields = {random() % 4 == 0 ? Field::Fixed(7) : Field::Literal(random() % 100)};
  for (size_t count = random() % (random() % 4 == 0 ? 16 : 5); count > 0; --count) {
    fields.push_back(random() % 16 == 0 ? Field::Literal(random() % 3) : RandomScalar(random));
  }
  if (random() % 2 == 0) {
    fields.insert(fields.end(), {Field::Array(), RandomScalar(random)});
  } else if (random() % 4 == 0) {
    fields.push_back(Field::Blob());
  }
  return fields;
}

uint64_t RandomValue(Random& random, Field field) {
  if (field.encoding == Encoding::kLiteral) return field.value;
  if (field.encoding == Encoding::kChar6) return bitstream::kChar6Alphabet[random() % 64];
  if (field.encoding == Encoding::kFixed) return random() >> (64 - field.value);
  const uint64_t bits = 1 + random() % (random() % 4 == 0 ? 64 : 12);
  return random() >> (64 - bits);
}

// Writes a record with and without `fields`, and returns its description.
std::string WriteRandomRecord(Random& random, StreamWriter& out, uint32_t id,
                              const Abbreviation& fields) {
  Numbers operands;
  std::string blob;
  for (size_t at = 1; at < fields.size(); ++at) {
    if (fields[at].encoding == Encoding::kBlob) {
      blob.assign(random() % 10, 'b');
    } else if (fields[at].encoding == Encoding::kArray) {
      ++at;
      for (size_t count = random() % (random() % 50 == 0 ? 900 : 20); count > 0; --count) {
        operands.push_back(RandomValue(random, fields[at]));
      }
    } else {
      operands.push_back(RandomValue(random, fields[at]));
    }
  }
  const auto code = static_cast<uint32_t>(RandomValue(random, fields[0]));
  EXPECT_TRUE(out.TryWriteRecord(id, fields, code, operands, blob));
  out.WriteRecord(code, operands);
  return Describe({code, operands, blob}) + Describe({code, operands, {}});
}

TEST(CursorTest, ReadsWhatWasWrittenFromMemoryAndFromPipes) {
  for (int seed = 0; seed < 100; ++seed) {
    Random random(seed);
    std::string expected = "{99:";
    const std::string bytes = StreamOf([&](StreamWriter& out) {
      for (uint32_t id = kFirstId; id < kFirstId + 10; ++id) {
        const Abbreviation fields = RandomAbbreviation(random);
        out.DefineAbbreviation(fields);
        for (int count = 0; count < 8; ++count)
          expected += WriteRandomRecord(random, out, id, fields);
      }
    });
    expected += "}";
    ASSERT_EQ(Describe(Cursor(bytes)), expected) << seed;
    ASSERT_EQ(Describe(Cursor(PipeOf(bytes, 1 + seed * seed))), expected) << seed;
  }
}

TEST(CursorTest, KernelsAgreeWithTheGeneralDecoderOnAnyBits) {
  using bitstream::InstructionSet;
  using bitstream::RecordDecoder;
  int decoded = 0;
  for (int round = 0; round < 5000; ++round) {
    Random random(round);
    const RecordDecoder decoder = round % 4 == 0 ? RecordDecoder::Unabbreviated()
                                                 : RecordDecoder::Of(RandomAbbreviation(random));
    std::vector<char> bytes(random() % 400);
    // Many ones make long numbers, and many zeros short arrays.
    for (char& byte : bytes) {
      const uint64_t bits = random();
      byte = round % 3 == 0 ? bits | bits >> 8 : bits & bits >> 8;
    }
    const uint64_t start = random() % 64;
    const auto state_at = [&](uint64_t position) {
      bitstream::DecodeState state;
      state.bits = bitstream::BitReader({bytes.data(), bytes.size()});
      state.bits.Seek(position);
      state.SetLimit(state.bits.size());
      return state;
    };
    const auto outcome = [](const bitstream::DecodeState& state) {
      return absl::StrCat(Describe(state.record), " to ", state.bits.position());
    };
    for (const InstructionSet set :
         {InstructionSet::kPortable, InstructionSet::kAvx2WithoutPext, InstructionSet::kAvx2}) {
      // A slow PEXT is still right.
      if (bitstream::FastestInstructionSet() == InstructionSet::kPortable &&
          set != InstructionSet::kPortable)
        break;
      const std::vector<bitstream::KernelStep> steps = PlanKernels(decoder, set);
      bitstream::DecodeState quick = state_at(start);
      if (start >= quick.kernel_end ||
          !bitstream::KernelChain(decoder, steps)
               .Decode(quick, quick.bits.Peek(), kIdWidth, quick.record.operands)) {
        continue;
      }
      bitstream::DecodeState general = state_at(start + kIdWidth);
      ASSERT_TRUE(decoder.Decode(general)) << round;
      ASSERT_EQ(outcome(quick), outcome(general)) << round;
      ++decoded;
    }
  }
  EXPECT_GT(decoded, 1000);
}

// Block 7 inherits one abbreviation and adds another, which its second instance does not have.
std::string StreamWithBlockInfo() {
  return StreamOf([](StreamWriter& out) {
    const Abbreviation shared = {Field::Literal(1), Field::Fixed(3)};
    const Abbreviation own = {Field::Literal(2), Field::Blob()};
    out.EnterBlock(block_id::kBlockInfo, 2);
    out.WriteRecord(block_info_code::kSetBlockId, Numbers{7});
    out.DefineAbbreviation(shared);
    out.EndBlock();
    out.EnterBlock(7, 3);
    out.DefineAbbreviation(own);
    out.TryWriteRecord(kFirstId, shared, 1, Numbers{5});
    out.TryWriteRecord(kFirstId + 1, own, 2, {}, "blob");
    out.EndBlock();
    out.WriteRecord(3, {});
    out.EnterBlock(7, 4);
    out.TryWriteRecord(kFirstId, shared, 1, Numbers{6});
    out.EndBlock();
  });
}

TEST(CursorTest, BlocksInheritAbbreviations) {
  EXPECT_EQ(Describe(Cursor(StreamWithBlockInfo())), "{99:{0:1(7)}{7:1(5)2()blob}3(){7:1(6)}}");
}

TEST(CursorTest, SkipsBlocksButLearnsFromBlockInfo) {
  const std::string bytes = StreamWithBlockInfo();
  EXPECT_EQ(Describe(Cursor(bytes), 7), "{99:{0:1(7)}{7:3(){7:}");
  EXPECT_EQ(Describe(Cursor(PipeOf(bytes, 3)), 7), "{99:{0:1(7)}{7:3(){7:}");
  EXPECT_EQ(Describe(Cursor(bytes), block_id::kBlockInfo), "{99:{0:{7:1(5)2()blob}3(){7:1(6)}}");
}

TEST(CursorTest, AForkRevisitsASkippedBlock) {
  const std::string bytes = StreamWithBlockInfo();
  Cursor cursor(bytes);
  while (cursor.Next() != Entry::kEnterBlock || cursor.block().id != 7) {
    ASSERT_TRUE(cursor.status().ok());
  }
  Cursor fork = cursor.Fork();
  fork.Revisit(cursor.block());
  cursor.SkipBlock();
  EXPECT_EQ(Describe(std::move(cursor)), "3(){7:1(6)}}");
  EXPECT_EQ(Describe(std::move(fork)), "1(5)2()blob}");
}

TEST(CursorTest, PassesOverPaddingAndRepeatedMagic) {
  const std::string one = StreamOf([](StreamWriter& out) { out.WriteRecord(1, {}); });
  const std::string bytes = one + std::string(12, '\0') + one + std::string(3, '\0');
  EXPECT_EQ(Describe(Cursor(bytes)), "{99:1()}{99:1()}");
}

TEST(CursorTest, EveryTruncationIsTheSameErrorFromMemoryAndFromAPipe) {
  const std::string bytes = StreamWithBlockInfo();
  for (size_t size = 8; size < bytes.size(); ++size) {
    const std::string_view start = std::string_view(bytes).substr(0, size);
    EXPECT_THAT(Describe(Cursor(start)), HasSubstr("truncated")) << size;
    EXPECT_EQ(Describe(Cursor(PipeOf(start, 1))), Describe(Cursor(start))) << size;
  }
}

TEST(CursorTest, ReportsTheErrorOfItsSource) {
  Cursor cursor([](std::span<char>) { return absl::UnavailableError("broken pipe"); });
  EXPECT_EQ(cursor.Next(), Entry::kEnd);
  EXPECT_EQ(cursor.status(), absl::UnavailableError("broken pipe"));
}

int64_t PeakKibibytes() {
  rusage usage = {};
  getrusage(RUSAGE_SELF, &usage);
  return usage.ru_maxrss;
}

TEST(CursorTest, ReadsAndSkipsALongPipeInConstantMemory) {
  constexpr int kBlocks = 400;  // Of a megabyte each.
  constexpr int kRecordsPerBlock = 1024;
  const std::string piece = StreamOf([](StreamWriter& out) {
    const Abbreviation fields = {Field::Literal(1), Field::Blob()};
    const std::string blob(1024, 'x');
    out.DefineAbbreviation(fields);
    for (int i = 0; i < kRecordsPerBlock; ++i) out.TryWriteRecord(kFirstId, fields, 1, {}, blob);
  });
  size_t sent = 0;
  Cursor cursor([&](std::span<char> buffer) {
    if (sent == kBlocks * piece.size()) return size_t{0};
    const size_t count = piece.copy(buffer.data(), buffer.size(), sent % piece.size());
    sent += count;
    return count;
  });
  const int64_t peak_before = PeakKibibytes();
  int blocks = 0;
  int records = 0;
  for (Entry entry = cursor.Next(); entry != Entry::kEnd; entry = cursor.Next()) {
    if (entry == Entry::kEnterBlock && ++blocks % 2 == 0) cursor.SkipBlock();
    if (entry == Entry::kRecord) ++records;
  }
  EXPECT_EQ(cursor.status(), absl::OkStatus());
  EXPECT_EQ(records, kBlocks / 2 * kRecordsPerBlock);
  EXPECT_LT(PeakKibibytes() - peak_before, 8 * 1024);
}

std::string ErrorOf(const std::function<void(StreamWriter&)>& fill) {
  return Describe(Cursor(StreamOf(fill)));
}

TEST(CursorTest, ABadAbbreviationIsAnErrorOnlyWhenUsed) {
  const std::pair<Abbreviation, const char*> cases[] = {
      {{}, "no field holds the record's code"},
      {{Field::Array(), Field::Fixed(8)}, "no field holds the record's code"},
      {{Field::Literal(1), Field::Fixed(33)}, "a field is 33 bits wide"},
      {{Field::Literal(1), Field::Vbr(1)}, "a VBR field is 1 bit wide"},
      {{Field::Literal(1), Field::Blob(), Field::Fixed(1)}, "an array or blob is out of place"},
      {{Field::Literal(1), Field::Array()}, "an array or blob is out of place"},
      {{Field::Literal(1), Field::Array(), Field::Fixed(0)}, "array elements take no bits"},
      {Abbreviation(33, Field::Literal(1)), "outnumber bits by more than the limit of 32"},
      {{Field::Literal(1), Field::Array(), Field::Fixed(8), Field::Array(), Field::Fixed(8)},
       "an array or blob is out of place"},
  };
  for (const auto& row : cases) {
    const auto define = [&](StreamWriter& out) {
      const Abbreviation good = {Field::Literal(2), Field::Fixed(3)};
      out.DefineAbbreviation(row.first);
      out.DefineAbbreviation(good);
      out.TryWriteRecord(kFirstId + 1, good, 2, Numbers{5});
    };
    EXPECT_EQ(ErrorOf(define), "{99:2(5)}");
    EXPECT_THAT(ErrorOf([&](StreamWriter& out) {
                  define(out);
                  out.WriteFixed(kFirstId, kIdWidth);
                }),
                HasSubstr(row.second));
  }
}

TEST(CursorTest, RefusesAnAbbreviationThatItCannotHold) {
  const std::pair<Abbreviation, const char*> cases[] = {
      {{Field::Literal(1), {static_cast<Encoding>(6)}}, "has an unknown encoding"},
      {Abbreviation(129, Field::Fixed(1)), "more fields than the limit of 128"},
  };
  for (const auto& row : cases) {
    EXPECT_THAT(ErrorOf([&](StreamWriter& out) { out.DefineAbbreviation(row.first); }),
                HasSubstr(row.second));
  }
}

TEST(CursorTest, AnErrorGivesItsBlockAndBit) {
  EXPECT_EQ(ErrorOf([](StreamWriter& out) { out.WriteFixed(9, kIdWidth); }),
            "{99:abbreviation 9 is not defined (in BLOCK_99, at bit 96)");
}

TEST(CursorTest, ChecksACountBeforeAllocatingForIt) {
  EXPECT_THAT(ErrorOf([](StreamWriter& out) {
                out.WriteFixed(bitstream::kUnabbreviatedId, kIdWidth);
                out.WriteVbr(1, bitstream::kOperandVbr);
                out.WriteVbr(uint64_t{1} << 60, bitstream::kOperandVbr);
              }),
              HasSubstr("an entry runs past the end of its block"));
}

TEST(CursorTest, RefusesAnEndlessNumber) {
  EXPECT_THAT(ErrorOf([](StreamWriter& out) {
                out.WriteFixed(bitstream::kUnabbreviatedId, kIdWidth);
                for (int i = 0; i < 4; ++i) out.WriteFixed(UINT32_MAX, 32);
              }),
              HasSubstr("a number has more than 64 bits"));
}

TEST(CursorTest, RefusesBlocksBeyondItsLimits) {
  EXPECT_THAT(ErrorOf([](StreamWriter& out) {
                for (size_t i = 0; i < Cursor::kMaxDepth; ++i) out.EnterBlock(kBlock, kIdWidth);
                for (size_t i = 0; i < Cursor::kMaxDepth; ++i) out.EndBlock();
              }),
              HasSubstr("blocks nest deeper than the limit of 64"));
  EXPECT_THAT(ErrorOf([](StreamWriter& out) {
                for (size_t i = 0; i <= Cursor::kMaxAbbreviationsPerBlock; ++i) {
                  out.DefineAbbreviation(Abbreviation{Field::Literal(1)});
                }
              }),
              HasSubstr("more abbreviations than the limit of 1024"));
}

}  // namespace
}  // namespace cfgkit
