// Holds the arithmetic on ranges against the interpreter's, for every range of a small width.

#include "cfg/analysis/values/known_value.h"

#include <cstdint>
#include <optional>
#include <vector>

#include "cfg/testing/value.h"
#include "gtest/gtest.h"

namespace cfgkit::internal {
namespace {

constexpr uint32_t kBits = 3;
constexpr uint64_t kValues = 1 << kBits;

// Calls `check` with every range and each of its members.
template <typename Check>
void ForEachMember(Check check) {
  for (uint64_t low = 0; low < kValues; ++low) {
    for (uint64_t high = low; high < low + kValues; ++high) {
      const KnownValue range = KnownValue::Between(kBits, low, high);
      for (uint64_t member = low; member <= high; ++member) check(range, member % kValues);
    }
  }
}

std::vector<Predicate> IntegerPredicates() {
  using enum Predicate;
  return {kEq, kNe, kUgt, kUge, kUlt, kUle, kSgt, kSge, kSlt, kSle};
}

bool Holds(Predicate predicate, uint64_t left, uint64_t right) {
  Inst inst = {.opcode = Opcode::kICmp, .type = kInt1Type};
  inst.set_predicate(predicate);
  return testing::Compare(inst, kBits, {left}, {right}).bits != 0;
}

TEST(KnownValueTest, IntersectionKeepsEverySharedMember) {
  ForEachMember([](const KnownValue& first, uint64_t one) {
    ForEachMember([&](const KnownValue& second, uint64_t other) {
      if (first.Covers(second) && !first.Contains(other)) ADD_FAILURE() << "Covers " << other;
      if (one == other && !Intersect(first, second).Contains(one)) ADD_FAILURE() << "lost " << one;
    });
  });
  EXPECT_EQ(Intersect(KnownValue::Between(8, 250, 5), KnownValue::Between(8, 5, 9)),
            KnownValue::Exactly(8, 5));
}

TEST(KnownValueTest, OperatorsKeepEveryResult) {
  for (int code = static_cast<int>(Opcode::kAdd); code <= static_cast<int>(Opcode::kXor); ++code) {
    const auto opcode = static_cast<Opcode>(code);
    const auto check = [&](const KnownValue& left, uint64_t a, const KnownValue& right,
                           uint64_t b) {
      const std::optional<testing::Value> result =
          testing::Compute({.opcode = opcode}, kBits, {a}, {b});
      if (!result || result->poison) return;
      EXPECT_TRUE(FoldBinary(opcode, left, right).Contains(result->bits))
          << InfoOf(opcode).spelling << " " << a << ", " << b;
    };
    ForEachMember([&](const KnownValue& range, uint64_t member) {
      for (uint64_t number = 0; number < kValues; ++number) {
        check(range, member, KnownValue::Exactly(kBits, number), number);
        check(KnownValue::Exactly(kBits, number), number, range, member);
      }
    });
    EXPECT_TRUE(
        FoldBinary(opcode, KnownValue::Exactly(8, 7), KnownValue::Exactly(8, 2)).is_number());
  }
}

TEST(KnownValueTest, CastsKeepEveryResult) {
  ForEachMember([](const KnownValue& range, uint64_t member) {
    EXPECT_TRUE(FoldCast(Opcode::kTrunc, range, 2).Contains(member % 4));
    EXPECT_TRUE(FoldCast(Opcode::kZExt, range, 64).Contains(member));
    EXPECT_TRUE(FoldCast(Opcode::kSExt, range, 64).Contains(SignExtend(member, kBits)));
    EXPECT_FALSE(FoldCast(Opcode::kSExt, range, 64).Contains(kValues));
  });
}

TEST(KnownValueTest, ComparesAreRightAndExactOnNumbers) {
  for (Predicate predicate : IntegerPredicates()) {
    ForEachMember([&](const KnownValue& range, uint64_t member) {
      for (uint64_t number = 0; number < kValues; ++number) {
        const KnownValue bound = KnownValue::Exactly(kBits, number);
        const bool truth = Holds(predicate, member, number);
        const std::optional<KnownValue> region = Satisfying(predicate, bound);
        EXPECT_EQ(region && region->Contains(member), truth);
        const bool undecided = range.is_number() ? !truth : truth;
        EXPECT_EQ(FoldCompare(predicate, range, bound).value_or(undecided), truth);
        EXPECT_EQ(FoldCompare(Swapped(predicate), bound, range).value_or(undecided), truth);
        EXPECT_NE(Holds(Inverse(predicate), member, number), truth);
      }
    });
  }
}

TEST(KnownValueTest, ImplicationsAreExactlyThoseThatHold) {
  for (Predicate premise : IntegerPredicates()) {
    for (Predicate question : IntegerPredicates()) {
      bool seen[2] = {};
      for (uint64_t pair = 0; pair < kValues * kValues; ++pair) {
        if (!Holds(premise, pair / kValues, pair % kValues)) continue;
        seen[Holds(question, pair / kValues, pair % kValues) ? 1 : 0] = true;
      }
      EXPECT_EQ(Implied(premise, question),
                seen[0] && seen[1] ? std::nullopt : std::optional(seen[1]));
    }
  }
}

TEST(KnownValueTest, FloatPredicatesMindUnorderedOperands) {
  EXPECT_EQ(Inverse(Predicate::kOlt), Predicate::kFUge);
  EXPECT_EQ(Swapped(Predicate::kOle), Predicate::kOge);
  EXPECT_EQ(Implied(Predicate::kFUge, Predicate::kOge), std::nullopt);
  const KnownValue zero = KnownValue::Exactly(32, 0);
  EXPECT_EQ(FoldCompare(Predicate::kOeq, zero, KnownValue::Exactly(32, 0x80000000)), true);
  EXPECT_EQ(FoldCompare(Predicate::kOeq, zero, KnownValue::Exactly(32, 1)), std::nullopt);
}

}  // namespace
}  // namespace cfgkit::internal
