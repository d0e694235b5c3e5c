#include "cfg/ir/schema/intrinsics.h"

#include <string>

#include "cfg/ir/schema/intrinsic_rows.h"
#include "gtest/gtest.h"

namespace cfgkit {
namespace {

TEST(IntrinsicsTest, EveryRowIsFoundByItsOwnNameAndItsOverloads) {
  for (const auto part :
       {internal::GenericIntrinsics, internal::TargetIntrinsics, internal::RuntimeCalls}) {
    for (const IntrinsicInfo& row : part()) {
      const std::string stem(intrinsic_rows::StemOf(row));
      EXPECT_EQ(&FindIntrinsic(stem), &row) << stem;
      EXPECT_EQ(&FindIntrinsic(stem + ".~"), &row) << stem;
      if (row.id == Intrinsic::kOther) continue;
      EXPECT_EQ(InfoOf(row.id).id, row.id) << stem;
    }
  }
}

TEST(IntrinsicsTest, ANameMustEndWhereTheRowDoesOrGoOnAfterADot) {
  EXPECT_EQ(FindIntrinsic("llvm.dbg.value").id, Intrinsic::kDebugValue);
  EXPECT_EQ(FindIntrinsic("llvm.dbg.values").name, "llvm.dbg");
  EXPECT_EQ(FindIntrinsic("llvm.memcpy.p0.p0.i64").id, Intrinsic::kMemCopy);
  EXPECT_TRUE(FindIntrinsic("dx.op.createHandleFromHeap").Has(CallTrait::kRepeatable));
  EXPECT_EQ(&FindIntrinsic("setjmp_like"), &kUnknownCallee);
  EXPECT_EQ(&FindIntrinsic(""), &kUnknownCallee);
}

TEST(IntrinsicsTest, WhatHasNoRowMayDoAnything) {
  const IntrinsicInfo& unknown = FindIntrinsic("llvm.not.yet.invented");
  EXPECT_EQ(unknown.effects, Effects::kAny);
  EXPECT_EQ(unknown.lanes, LaneBehavior::kDivergent);
  EXPECT_NE(unknown.convergence, Convergence::kIndependent);
}

}  // namespace
}  // namespace cfgkit
