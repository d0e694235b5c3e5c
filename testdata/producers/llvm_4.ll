; ModuleID = 'llvm_4.bc'
source_filename = "<stdin>"
target datalayout = "e-m:e-i64:64-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

%struct.Shape = type <{ i32 (...)**, i8, [7 x i8] }>

$_Z5CountPi = comdat any

@failures = thread_local global i32 0, align 4
@_ZTIi = external constant i8*
@_ZL7kPrimes = internal unnamed_addr constant [4 x i16] [i16 2, i16 3, i16 5, i16 7], align 2
@.str = private unnamed_addr constant [9 x i8] c"%d sides\00", align 1

define float @Total(%struct.Shape** nocapture readonly %shapes, i32 %count, <4 x i32>* nocapture %lanes) local_unnamed_addr #0 personality i8* bitcast (i32 (...)* @__gxx_personality_v0 to i8*) !dbg !5 {
  %1 = icmp eq i32 %count, 0, !dbg !8
  br i1 %1, label %._crit_edge, label %.lr.ph.preheader, !dbg !8

.lr.ph.preheader:                                 ; preds = %0
  %2 = zext i32 %count to i64, !dbg !9
  br label %.lr.ph, !dbg !9

.lr.ph:                                           ; preds = %36, %.lr.ph.preheader
  %indvars.iv = phi i64 [ 0, %.lr.ph.preheader ], [ %indvars.iv.next, %36 ]
  %total.06 = phi float [ 0.000000e+00, %.lr.ph.preheader ], [ %total.1, %36 ]
  %3 = getelementptr inbounds %struct.Shape*, %struct.Shape** %shapes, i64 %indvars.iv, !dbg !9
  %4 = load %struct.Shape*, %struct.Shape** %3, align 8, !dbg !9, !tbaa !10
  %5 = getelementptr inbounds %struct.Shape, %struct.Shape* %4, i64 0, i32 1, !dbg !9
  %6 = load i8, i8* %5, align 8, !dbg !9
  %trunc = trunc i8 %6 to i4, !dbg !9
  switch i4 %trunc, label %33 [
    i4 3, label %7
    i4 4, label %25
  ], !dbg !9

; <label>:7:                                      ; preds = %.lr.ph
  %8 = bitcast %struct.Shape* %4 to float (%struct.Shape*, float)***, !dbg !14
  %9 = load float (%struct.Shape*, float)**, float (%struct.Shape*, float)*** %8, align 8, !dbg !14, !tbaa !15
  %10 = load float (%struct.Shape*, float)*, float (%struct.Shape*, float)** %9, align 8, !dbg !14
  %11 = invoke float %10(%struct.Shape* %4, float 5.000000e-01)
          to label %12 unwind label %14, !dbg !14

; <label>:12:                                     ; preds = %7
  %13 = fsub fast float %total.06, %11, !dbg !14
  br label %36, !dbg !17

; <label>:14:                                     ; preds = %33, %7
  %15 = landingpad { i8*, i32 }
          catch i8* bitcast (i8** @_ZTIi to i8*), !dbg !18
  %16 = extractvalue { i8*, i32 } %15, 1, !dbg !18
  %17 = tail call i32 @llvm.eh.typeid.for(i8* nonnull bitcast (i8** @_ZTIi to i8*)) #4, !dbg !19
  %18 = icmp eq i32 %16, %17, !dbg !19
  br i1 %18, label %19, label %38, !dbg !19

; <label>:19:                                     ; preds = %14
  %20 = extractvalue { i8*, i32 } %15, 0, !dbg !18
  %21 = tail call i8* @__cxa_begin_catch(i8* %20) #4, !dbg !19
  tail call void asm sideeffect "pause", "~{dirflag},~{fpsr},~{flags}"() #4, !dbg !20, !srcloc !21
  %22 = tail call i32 @_Z5CountPi(i32* nonnull @failures), !dbg !22
  %23 = icmp sgt i32 %22, 9, !dbg !22
  %24 = fsub fast float -0.000000e+00, %total.06, !dbg !22
  tail call void @__cxa_end_catch() #4, !dbg !23
  br i1 %23, label %._crit_edge.loopexit, label %36

; <label>:25:                                     ; preds = %.lr.ph
  %26 = and i64 %indvars.iv, 3, !dbg !24
  %27 = getelementptr inbounds [4 x i16], [4 x i16]* @_ZL7kPrimes, i64 0, i64 %26, !dbg !24
  %28 = load i16, i16* %27, align 2, !dbg !24, !tbaa !25
  %29 = sext i16 %28 to i32, !dbg !24
  %30 = insertelement <4 x i32> <i32 1, i32 2, i32 3, i32 undef>, i32 %29, i32 3, !dbg !24
  %31 = load <4 x i32>, <4 x i32>* %lanes, align 16, !dbg !24, !tbaa !27
  %32 = add <4 x i32> %30, %31, !dbg !24
  store <4 x i32> %32, <4 x i32>* %lanes, align 16, !dbg !24, !tbaa !27
  br label %36, !dbg !28

; <label>:33:                                     ; preds = %.lr.ph
  %34 = and i8 %6, 15, !dbg !9
  %35 = zext i8 %34 to i32, !dbg !9
  invoke void (i8*, ...) @_Z6ReportPKcz(i8* nonnull getelementptr inbounds ([9 x i8], [9 x i8]* @.str, i64 0, i64 0), i32 %35)
          to label %36 unwind label %14, !dbg !29

; <label>:36:                                     ; preds = %33, %25, %19, %12
  %total.1 = phi float [ %total.06, %33 ], [ %total.06, %19 ], [ %total.06, %25 ], [ %13, %12 ]
  %indvars.iv.next = add nuw nsw i64 %indvars.iv, 1, !dbg !8
  %37 = icmp ult i64 %indvars.iv.next, %2, !dbg !8
  br i1 %37, label %.lr.ph, label %._crit_edge.loopexit, !dbg !8

._crit_edge.loopexit:                             ; preds = %19, %36
  %.14.ph = phi float [ %24, %19 ], [ %total.1, %36 ]
  br label %._crit_edge, !dbg !18

._crit_edge:                                      ; preds = %._crit_edge.loopexit, %0
  %.14 = phi float [ 0.000000e+00, %0 ], [ %.14.ph, %._crit_edge.loopexit ]
  ret float %.14, !dbg !18

; <label>:38:                                     ; preds = %14
  resume { i8*, i32 } %15, !dbg !19
}

declare i32 @__gxx_personality_v0(...)

declare void @_Z6ReportPKcz(i8*, ...) local_unnamed_addr #0

; Function Attrs: nounwind readnone
declare i32 @llvm.eh.typeid.for(i8*) #1

declare i8* @__cxa_begin_catch(i8*) local_unnamed_addr

; Function Attrs: inlinehint norecurse nounwind
define linkonce_odr i32 @_Z5CountPi(i32* %counter) local_unnamed_addr #2 comdat !dbg !30 {
  %1 = atomicrmw add i32* %counter, i32 1 acq_rel, !dbg !31
  %2 = add i32 %1, 1, !dbg !31
  ret i32 %2, !dbg !31
}

; Function Attrs: norecurse nounwind readnone
define weak_odr hidden nonnull i32* @_ZTW8failures() local_unnamed_addr #3 {
  ret i32* @failures
}

declare void @__cxa_end_catch() local_unnamed_addr

attributes #0 = { "disable-tail-calls"="false" "less-precise-fpmad"="false" "no-frame-pointer-elim"="false" "no-infs-fp-math"="false" "no-nans-fp-math"="false" "stack-protector-buffer-size"="8" "target-features"="+mmx,+sse,+sse2" "unsafe-fp-math"="true" "use-soft-float"="false" }
attributes #1 = { nounwind readnone }
attributes #2 = { inlinehint norecurse nounwind "disable-tail-calls"="false" "less-precise-fpmad"="false" "no-frame-pointer-elim"="false" "no-infs-fp-math"="false" "no-nans-fp-math"="false" "stack-protector-buffer-size"="8" "target-features"="+mmx,+sse,+sse2" "unsafe-fp-math"="true" "use-soft-float"="false" }
attributes #3 = { norecurse nounwind readnone }
attributes #4 = { nounwind }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!3}
!llvm.ident = !{!4}

!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus, file: !1, producer: "clang version 3.8.1 (tags/RELEASE_381/final)", isOptimized: true, runtimeVersion: 0, emissionKind: LineTablesOnly, enums: !2)
!1 = !DIFile(filename: "<stdin>", directory: ".")
!2 = !{}
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = !{!"clang version 3.8.1 (tags/RELEASE_381/final)"}
!5 = distinct !DISubprogram(name: "Total", scope: !6, file: !6, line: 14, type: !7, isLocal: false, isDefinition: true, scopeLine: 14, flags: DIFlagPrototyped, isOptimized: true, unit: !0, variables: !2)
!6 = !DIFile(filename: "sample.cc", directory: ".")
!7 = !DISubroutineType(types: !2)
!8 = !DILocation(line: 16, scope: !5)
!9 = !DILocation(line: 18, scope: !5)
!10 = !{!11, !11, i64 0}
!11 = !{!"any pointer", !12, i64 0}
!12 = !{!"omnipotent char", !13, i64 0}
!13 = !{!"Simple C/C++ TBAA"}
!14 = !DILocation(line: 20, scope: !5)
!15 = !{!16, !16, i64 0}
!16 = !{!"vtable pointer", !13, i64 0}
!17 = !DILocation(line: 21, scope: !5)
!18 = !DILocation(line: 34, scope: !5)
!19 = !DILocation(line: 28, scope: !5)
!20 = !DILocation(line: 29, scope: !5)
!21 = !{i32 927}
!22 = !DILocation(line: 30, scope: !5)
!23 = !DILocation(line: 31, scope: !5)
!24 = !DILocation(line: 23, scope: !5)
!25 = !{!26, !26, i64 0}
!26 = !{!"short", !12, i64 0}
!27 = !{!12, !12, i64 0}
!28 = !DILocation(line: 24, scope: !5)
!29 = !DILocation(line: 26, scope: !5)
!30 = distinct !DISubprogram(name: "Count", scope: !6, file: !6, line: 12, type: !7, isLocal: false, isDefinition: true, scopeLine: 12, flags: DIFlagPrototyped, isOptimized: true, unit: !0, variables: !2)
!31 = !DILocation(line: 12, scope: !30)
