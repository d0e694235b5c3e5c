; ModuleID = 'control.bc'
source_filename = "control.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

%struct.Pair = type { i64, double }

@kPairs = internal constant [2 x %struct.Pair] [%struct.Pair { i64 1, double 5.000000e-01 }, %struct.Pair { i64 -7, double 1.000000e+30 }], align 16
@second = dso_local local_unnamed_addr global ptr getelementptr inbounds nuw (i8, ptr @kPairs, i64 24), align 8
@.str = private unnamed_addr constant [3 x i8] c"go\00", align 1
@counter = dso_local thread_local global i32 0, align 4
@jump.kLabels = internal unnamed_addr constant [2 x ptr] [ptr blockaddress(@jump, %even), ptr blockaddress(@jump, %odd)], align 16

@alias = dso_local alias i32 (i32, <4 x float>), ptr @machine

; Function Attrs: nounwind uwtable
define dso_local i32 @machine(i32 noundef %state, <4 x float> noundef %lanes) #0 {
entry:
  %and = and i32 %state, 1
  %tobool.not = icmp eq i32 %and, 0
  br i1 %tobool.not, label %for.cond.preheader, label %inside

while.cond.for.cond.loopexit_crit_edge:           ; preds = %while.body
  br label %for.cond.preheader, !llvm.loop !8

for.cond.preheader:                               ; preds = %inside, %while.cond.for.cond.loopexit_crit_edge, %entry
  %state.addr.0.ph = phi i32 [ %state, %entry ], [ %call6, %while.cond.for.cond.loopexit_crit_edge ], [ %state.addr.1, %inside ]
  %lanes.addr.0.ph = phi <4 x float> [ %lanes, %entry ], [ %lanes.addr.2, %while.cond.for.cond.loopexit_crit_edge ], [ %lanes.addr.2, %inside ]
  %0 = tail call align 4 ptr @llvm.threadlocal.address.p0(ptr align 4 @counter)
  br label %for.cond

for.cond:                                         ; preds = %for.cond.preheader, %sw.bb2
  %call = tail call i32 (i32, ...) @next(i32 noundef %state.addr.0.ph, ptr noundef nonnull @.str) #4
  switch i32 %call, label %inside [
    i32 0, label %sw.bb
    i32 1, label %sw.bb2
    i32 2, label %sw.bb3
  ]

sw.bb:                                            ; preds = %for.cond
  %and1 = and i32 %state.addr.0.ph, 3
  %vecext = extractelement <4 x float> %lanes.addr.0.ph, i32 %and1
  %conv = fptosi float %vecext to i32
  ret i32 %conv

sw.bb2:                                           ; preds = %for.cond
  %1 = atomicrmw add ptr %0, i32 %state.addr.0.ph seq_cst, align 4
  br label %for.cond, !llvm.loop !8

sw.bb3:                                           ; preds = %for.cond
  %2 = shufflevector <4 x float> %lanes.addr.0.ph, <4 x float> poison, <4 x i32> <i32 3, i32 2, i32 1, i32 0>
  %mul = fmul <4 x float> %lanes.addr.0.ph, %2
  br label %inside

inside:                                           ; preds = %for.cond, %sw.bb3, %entry
  %state.addr.1 = phi i32 [ %state, %entry ], [ %state.addr.0.ph, %sw.bb3 ], [ %state.addr.0.ph, %for.cond ]
  %lanes.addr.2 = phi <4 x float> [ %lanes, %entry ], [ %mul, %sw.bb3 ], [ %lanes.addr.0.ph, %for.cond ]
  %cmp14 = icmp sgt i32 %state.addr.1, 9
  br i1 %cmp14, label %while.body.lr.ph, label %for.cond.preheader, !llvm.loop !8

while.body.lr.ph:                                 ; preds = %inside
  br label %while.body, !llvm.loop !8

while.body:                                       ; preds = %while.body.lr.ph, %while.body
  %state.addr.215 = phi i32 [ %state.addr.1, %while.body.lr.ph ], [ %call6, %while.body ]
  %div = udiv i32 %state.addr.215, 3
  %call6 = tail call i32 (i32, ...) @next(i32 noundef %div) #4
  %cmp = icmp sgt i32 %call6, 9
  br i1 %cmp, label %while.body, label %while.cond.for.cond.loopexit_crit_edge, !llvm.loop !10
}

declare i32 @next(i32 noundef, ...) local_unnamed_addr #1

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare nonnull ptr @llvm.threadlocal.address.p0(ptr nonnull) #2

; Function Attrs: nounwind uwtable
define dso_local { i64, double } @jump(i32 noundef %index) local_unnamed_addr #3 {
entry:
  %idxprom = sext i32 %index to i64
  %arrayidx = getelementptr inbounds ptr, ptr @jump.kLabels, i64 %idxprom
  %0 = load ptr, ptr %arrayidx, align 8, !tbaa !12
  indirectbr ptr %0, [label %even, label %odd]

even:                                             ; preds = %entry
  %1 = tail call i32 asm sideeffect "nop", "=r,0,~{dirflag},~{fpsr},~{flags}"(i32 %index) #4, !srcloc !14
  br label %odd

odd:                                              ; preds = %even, %entry
  %index.addr.0 = phi i32 [ %1, %even ], [ %index, %entry ]
  %idxprom1 = sext i32 %index.addr.0 to i64
  %arrayidx2 = getelementptr inbounds %struct.Pair, ptr @kPairs, i64 %idxprom1
  %retval.sroa.0.0.copyload = load i64, ptr %arrayidx2, align 16, !tbaa !15
  %retval.sroa.2.0.arrayidx2.sroa_idx = getelementptr inbounds nuw i8, ptr %arrayidx2, i64 8
  %retval.sroa.2.0.copyload = load double, ptr %retval.sroa.2.0.arrayidx2.sroa_idx, align 8, !tbaa !17
  %.fca.0.insert = insertvalue { i64, double } poison, i64 %retval.sroa.0.0.copyload, 0
  %.fca.1.insert = insertvalue { i64, double } %.fca.0.insert, double %retval.sroa.2.0.copyload, 1
  ret { i64, double } %.fca.1.insert
}

attributes #0 = { nounwind uwtable "min-legal-vector-width"="128" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #1 = { "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #2 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #3 = { nounwind uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #4 = { nounwind }

!llvm.module.flags = !{!0, !1, !2, !3}
!llvm.errno.tbaa = !{!4}

!0 = !{i32 1, !"wchar_size", i32 4}
!1 = !{i32 8, !"PIC Level", i32 2}
!2 = !{i32 7, !"PIE Level", i32 2}
!3 = !{i32 7, !"uwtable", i32 2}
!4 = !{!5, !5, i64 0}
!5 = !{!"int", !6, i64 0}
!6 = !{!"omnipotent char", !7, i64 0}
!7 = !{!"Simple C/C++ TBAA"}
!8 = distinct !{!8, !9}
!9 = !{!"llvm.loop.unroll.disable"}
!10 = distinct !{!10, !11, !9}
!11 = !{!"llvm.loop.mustprogress"}
!12 = !{!13, !13, i64 0}
!13 = !{!"any pointer", !6, i64 0}
!14 = !{i64 871}
!15 = !{!16, !16, i64 0}
!16 = !{!"long", !6, i64 0}
!17 = !{!18, !18, i64 0}
!18 = !{!"double", !6, i64 0}
