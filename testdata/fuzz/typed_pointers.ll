; ModuleID = 'typed_pointers.bc'
source_filename = "control.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

%struct.Pair = type { i64, double }

@kPairs = internal constant [2 x %struct.Pair] [%struct.Pair { i64 1, double 5.000000e-01 }, %struct.Pair { i64 -7, double 1.000000e+30 }], align 16
@second = dso_local local_unnamed_addr global double* getelementptr inbounds ([2 x %struct.Pair], [2 x %struct.Pair]* @kPairs, i64 0, i64 1, i32 1), align 8
@.str = private unnamed_addr constant [3 x i8] c"go\00", align 1
@counter = dso_local thread_local global i32 0, align 4
@jump.kLabels = internal unnamed_addr constant [2 x i8*] [i8* blockaddress(@jump, %5), i8* blockaddress(@jump, %7)], align 16

@alias = dso_local alias i32 (i32, <4 x float>), i32 (i32, <4 x float>)* @machine

; Function Attrs: nounwind uwtable
define dso_local i32 @machine(i32 noundef %0, <4 x float> noundef %1) #0 !dbg !8 {
  %3 = and i32 %0, 1, !dbg !11
  %4 = icmp eq i32 %3, 0, !dbg !11
  br i1 %4, label %5, label %19, !dbg !12

5:                                                ; preds = %23, %19, %2
  %6 = phi i32 [ %0, %2 ], [ %20, %19 ], [ %26, %23 ]
  %7 = phi <4 x float> [ %1, %2 ], [ %21, %19 ], [ %21, %23 ]
  br label %8, !dbg !13

8:                                                ; preds = %5, %14
  %9 = call i32 (i32, ...) @next(i32 noundef %6, i8* noundef getelementptr inbounds ([3 x i8], [3 x i8]* @.str, i64 0, i64 0)) #3, !dbg !14
  switch i32 %9, label %19 [
    i32 0, label %10
    i32 1, label %14
    i32 2, label %16
  ], !dbg !15

10:                                               ; preds = %8
  %11 = and i32 %6, 3, !dbg !16
  %12 = extractelement <4 x float> %7, i32 %11, !dbg !17
  %13 = fptosi float %12 to i32, !dbg !17
  ret i32 %13, !dbg !18

14:                                               ; preds = %8
  %15 = atomicrmw add i32* @counter, i32 %6 seq_cst, align 4, !dbg !19
  br label %8, !dbg !20, !llvm.loop !21

16:                                               ; preds = %8
  %17 = shufflevector <4 x float> %7, <4 x float> poison, <4 x i32> <i32 3, i32 2, i32 1, i32 0>, !dbg !24
  %18 = fmul <4 x float> %7, %17, !dbg !25
  br label %19, !dbg !26

19:                                               ; preds = %8, %16, %2
  %20 = phi i32 [ %0, %2 ], [ %6, %16 ], [ %6, %8 ]
  %21 = phi <4 x float> [ %1, %2 ], [ %18, %16 ], [ %7, %8 ]
  %22 = icmp sgt i32 %20, 9, !dbg !27
  br i1 %22, label %23, label %5, !dbg !28, !llvm.loop !21

23:                                               ; preds = %19, %23
  %24 = phi i32 [ %26, %23 ], [ %20, %19 ]
  %25 = sdiv i32 %24, 3, !dbg !29
  %26 = call i32 (i32, ...) @next(i32 noundef %25) #3, !dbg !30
  %27 = icmp sgt i32 %26, 9, !dbg !27
  br i1 %27, label %23, label %5, !dbg !28, !llvm.loop !31
}

declare !dbg !34 i32 @next(i32 noundef, ...) local_unnamed_addr #1

; Function Attrs: nounwind uwtable
define dso_local { i64, double } @jump(i32 noundef %0) #2 !dbg !35 {
  %2 = sext i32 %0 to i64, !dbg !36
  %3 = getelementptr inbounds [2 x i8*], [2 x i8*]* @jump.kLabels, i64 0, i64 %2, !dbg !36
  %4 = load i8*, i8** %3, align 8, !dbg !36, !tbaa !37
  indirectbr i8* %4, [label %5, label %7]

5:                                                ; preds = %1
  %6 = call i32 asm sideeffect "nop", "=r,0,~{dirflag},~{fpsr},~{flags}"(i32 %0) #3, !dbg !41, !srcloc !42
  br label %7, !dbg !41

7:                                                ; preds = %5, %1
  %8 = phi i32 [ %6, %5 ], [ %0, %1 ]
  %9 = sext i32 %8 to i64, !dbg !43
  %10 = getelementptr inbounds [2 x %struct.Pair], [2 x %struct.Pair]* @kPairs, i64 0, i64 %9, i32 0, !dbg !43
  %11 = load i64, i64* %10, align 16, !dbg !43, !tbaa.struct !44
  %12 = getelementptr inbounds [2 x %struct.Pair], [2 x %struct.Pair]* @kPairs, i64 0, i64 %9, i32 1, !dbg !43
  %13 = load double, double* %12, align 8, !dbg !43, !tbaa.struct !49
  %14 = insertvalue { i64, double } poison, i64 %11, 0, !dbg !50
  %15 = insertvalue { i64, double } %14, double %13, 1, !dbg !50
  ret { i64, double } %15, !dbg !50
}

attributes #0 = { nounwind uwtable "frame-pointer"="none" "min-legal-vector-width"="128" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #1 = { "frame-pointer"="none" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #2 = { nounwind uwtable "frame-pointer"="none" "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #3 = { nounwind }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3, !4, !5, !6, !7}

!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, isOptimized: true, runtimeVersion: 0, emissionKind: LineTablesOnly, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "control.c", directory: ".", checksumkind: CSK_MD5, checksum: "578303c6b88d285f0f770f030d909a82")
!2 = !{i32 7, !"Dwarf Version", i32 5}
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = !{i32 1, !"wchar_size", i32 4}
!5 = !{i32 7, !"PIC Level", i32 2}
!6 = !{i32 7, !"PIE Level", i32 2}
!7 = !{i32 7, !"uwtable", i32 1}
!8 = distinct !DISubprogram(name: "machine", scope: !1, file: !1, line: 11, type: !9, scopeLine: 11, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !10)
!9 = !DISubroutineType(types: !10)
!10 = !{}
!11 = !DILocation(line: 12, column: 13, scope: !8)
!12 = !DILocation(line: 12, column: 7, scope: !8)
!13 = !DILocation(line: 13, column: 3, scope: !8)
!14 = !DILocation(line: 14, column: 13, scope: !8)
!15 = !DILocation(line: 14, column: 5, scope: !8)
!16 = !DILocation(line: 15, column: 34, scope: !8)
!17 = !DILocation(line: 15, column: 22, scope: !8)
!18 = !DILocation(line: 15, column: 15, scope: !8)
!19 = !DILocation(line: 16, column: 23, scope: !8)
!20 = !DILocation(line: 16, column: 33, scope: !8)
!21 = distinct !{!21, !13, !22, !23}
!22 = !DILocation(line: 22, column: 3, scope: !8)
!23 = !{!"llvm.loop.unroll.disable"}
!24 = !DILocation(line: 17, column: 23, scope: !8)
!25 = !DILocation(line: 17, column: 34, scope: !8)
!26 = !DILocation(line: 17, column: 43, scope: !8)
!27 = !DILocation(line: 21, column: 18, scope: !8)
!28 = !DILocation(line: 21, column: 5, scope: !8)
!29 = !DILocation(line: 21, column: 42, scope: !8)
!30 = !DILocation(line: 21, column: 31, scope: !8)
!31 = distinct !{!31, !28, !32, !33, !23}
!32 = !DILocation(line: 21, column: 45, scope: !8)
!33 = !{!"llvm.loop.mustprogress"}
!34 = !DISubprogram(name: "next", scope: !1, file: !1, line: 5, type: !9, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized, retainedNodes: !10)
!35 = distinct !DISubprogram(name: "jump", scope: !1, file: !1, line: 25, type: !9, scopeLine: 25, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !10)
!36 = !DILocation(line: 27, column: 9, scope: !35)
!37 = !{!38, !38, i64 0}
!38 = !{!"any pointer", !39, i64 0}
!39 = !{!"omnipotent char", !40, i64 0}
!40 = !{!"Simple C/C++ TBAA"}
!41 = !DILocation(line: 29, column: 3, scope: !35)
!42 = !{i64 871}
!43 = !DILocation(line: 31, column: 10, scope: !35)
!44 = !{i64 0, i64 8, !45, i64 8, i64 8, !47}
!45 = !{!46, !46, i64 0}
!46 = !{!"long", !39, i64 0}
!47 = !{!48, !48, i64 0}
!48 = !{!"double", !39, i64 0}
!49 = !{i64 0, i64 8, !47}
!50 = !DILocation(line: 31, column: 3, scope: !35)
