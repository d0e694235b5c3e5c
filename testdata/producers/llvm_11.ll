; ModuleID = 'llvm_11.bc'
source_filename = "<stdin>"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

%struct.Shape = type <{ i32 (...)**, i8, [7 x i8] }>

$_Z5CountPi = comdat any

@failures = thread_local global i32 0, align 4, !dbg !0
@_ZTIi = external constant i8*
@_ZL7kPrimes = internal unnamed_addr constant [4 x i16] [i16 2, i16 3, i16 5, i16 7], align 2, !dbg !20
@.str = private unnamed_addr constant [9 x i8] c"%d sides\00", align 1

define float @Total(%struct.Shape** nocapture readonly %shapes, i32 %count, <4 x i32>* nocapture %lanes) local_unnamed_addr #0 personality i8* bitcast (i32 (...)* @__gxx_personality_v0 to i8*) !dbg !23 {
  call void @llvm.dbg.value(metadata %struct.Shape** %shapes, metadata !34, metadata !DIExpression()), !dbg !43
  call void @llvm.dbg.value(metadata i32 %count, metadata !35, metadata !DIExpression()), !dbg !43
  call void @llvm.dbg.value(metadata <4 x i32>* %lanes, metadata !36, metadata !DIExpression()), !dbg !43
  call void @llvm.dbg.value(metadata float 0.000000e+00, metadata !37, metadata !DIExpression()), !dbg !44
  call void @llvm.dbg.value(metadata i32 0, metadata !38, metadata !DIExpression()), !dbg !45
  %1 = icmp eq i32 %count, 0, !dbg !46
  br i1 %1, label %._crit_edge, label %.lr.ph.preheader, !dbg !45

.lr.ph.preheader:                                 ; preds = %0
  %2 = zext i32 %count to i64, !dbg !47
  br label %.lr.ph, !dbg !47

.lr.ph:                                           ; preds = %35, %.lr.ph.preheader
  %indvars.iv = phi i64 [ 0, %.lr.ph.preheader ], [ %indvars.iv.next, %35 ]
  %total.06 = phi float [ 0.000000e+00, %.lr.ph.preheader ], [ %total.1, %35 ]
  %3 = getelementptr inbounds %struct.Shape*, %struct.Shape** %shapes, i64 %indvars.iv, !dbg !47
  %4 = load %struct.Shape*, %struct.Shape** %3, align 8, !dbg !47, !tbaa !49
  %5 = getelementptr inbounds %struct.Shape, %struct.Shape* %4, i64 0, i32 1, !dbg !47
  %6 = load i8, i8* %5, align 8, !dbg !47
  %7 = and i8 %6, 15, !dbg !47
  %8 = zext i8 %7 to i32, !dbg !47
  switch i32 %8, label %34 [
    i32 3, label %9
    i32 4, label %26
  ], !dbg !47

9:                                                ; preds = %.lr.ph
  %10 = bitcast %struct.Shape* %4 to float (%struct.Shape*, float)***, !dbg !53
  %11 = load float (%struct.Shape*, float)**, float (%struct.Shape*, float)*** %10, align 8, !dbg !53, !tbaa !55
  %12 = load float (%struct.Shape*, float)*, float (%struct.Shape*, float)** %11, align 8, !dbg !53
  %13 = invoke float %12(%struct.Shape* %4, float 5.000000e-01)
          to label %14 unwind label %16, !dbg !53

14:                                               ; preds = %9
  %15 = fsub fast float %total.06, %13, !dbg !53
  call void @llvm.dbg.value(metadata float %15, metadata !37, metadata !DIExpression()), !dbg !44
  br label %35, !dbg !57

16:                                               ; preds = %34, %9
  %17 = landingpad { i8*, i32 }
          catch i8* bitcast (i8** @_ZTIi to i8*), !dbg !58
  %18 = extractvalue { i8*, i32 } %17, 1, !dbg !58
  %19 = tail call i32 @llvm.eh.typeid.for(i8* nonnull bitcast (i8** @_ZTIi to i8*)) #5, !dbg !59
  %20 = icmp eq i32 %18, %19, !dbg !59
  br i1 %20, label %21, label %37, !dbg !59

21:                                               ; preds = %16
  %22 = extractvalue { i8*, i32 } %17, 0, !dbg !58
  %23 = tail call i8* @__cxa_begin_catch(i8* %22) #5, !dbg !59
  tail call void asm sideeffect "pause", "~{dirflag},~{fpsr},~{flags}"() #5, !dbg !60, !srcloc !62
  %24 = tail call i32 @_Z5CountPi(i32* nonnull @failures), !dbg !63
  %25 = icmp sgt i32 %24, 9, !dbg !63
  tail call void @__cxa_end_catch() #5, !dbg !65
  br i1 %25, label %._crit_edge.loopexit.split.loop.exit, label %35

26:                                               ; preds = %.lr.ph
  %27 = and i64 %indvars.iv, 3, !dbg !66
  %28 = getelementptr inbounds [4 x i16], [4 x i16]* @_ZL7kPrimes, i64 0, i64 %27, !dbg !66
  %29 = load i16, i16* %28, align 2, !dbg !66, !tbaa !67
  %30 = sext i16 %29 to i32, !dbg !66
  %31 = insertelement <4 x i32> <i32 1, i32 2, i32 3, i32 undef>, i32 %30, i32 3, !dbg !66
  %32 = load <4 x i32>, <4 x i32>* %lanes, align 16, !dbg !66, !tbaa !69
  %33 = add <4 x i32> %31, %32, !dbg !66
  store <4 x i32> %33, <4 x i32>* %lanes, align 16, !dbg !66, !tbaa !69
  br label %35, !dbg !70

34:                                               ; preds = %.lr.ph
  invoke void (i8*, ...) @_Z6ReportPKcz(i8* nonnull getelementptr inbounds ([9 x i8], [9 x i8]* @.str, i64 0, i64 0), i32 %8)
          to label %35 unwind label %16, !dbg !71

35:                                               ; preds = %34, %26, %21, %14
  %total.1 = phi float [ %total.06, %34 ], [ %total.06, %21 ], [ %total.06, %26 ], [ %15, %14 ]
  %indvars.iv.next = add nuw nsw i64 %indvars.iv, 1, !dbg !45
  %exitcond.not = icmp eq i64 %indvars.iv.next, %2, !dbg !46
  br i1 %exitcond.not, label %._crit_edge, label %.lr.ph, !dbg !45

._crit_edge.loopexit.split.loop.exit:             ; preds = %21
  %36 = fneg fast float %total.06, !dbg !63
  br label %._crit_edge, !dbg !72

._crit_edge:                                      ; preds = %35, %._crit_edge.loopexit.split.loop.exit, %0
  %.14 = phi float [ 0.000000e+00, %0 ], [ %36, %._crit_edge.loopexit.split.loop.exit ], [ %total.1, %35 ]
  ret float %.14, !dbg !72

37:                                               ; preds = %16
  resume { i8*, i32 } %17, !dbg !59
}

declare i32 @__gxx_personality_v0(...)

declare void @_Z6ReportPKcz(i8*, ...) local_unnamed_addr #0

; Function Attrs: nounwind readnone
declare i32 @llvm.eh.typeid.for(i8*) #1

declare i8* @__cxa_begin_catch(i8*) local_unnamed_addr

; Function Attrs: inlinehint norecurse nounwind
define linkonce_odr i32 @_Z5CountPi(i32* %counter) local_unnamed_addr #2 comdat !dbg !73 {
  call void @llvm.dbg.value(metadata i32* %counter, metadata !78, metadata !DIExpression()), !dbg !79
  %1 = atomicrmw add i32* %counter, i32 1 acq_rel, !dbg !79
  %2 = add i32 %1, 1, !dbg !79
  ret i32 %2, !dbg !79
}

; Function Attrs: norecurse nounwind readnone
define weak_odr hidden nonnull i32* @_ZTW8failures() local_unnamed_addr #3 {
  ret i32* @failures
}

declare void @__cxa_end_catch() local_unnamed_addr

; Function Attrs: nounwind readnone speculatable willreturn
declare void @llvm.dbg.value(metadata, metadata, metadata) #4

attributes #0 = { "disable-tail-calls"="false" "frame-pointer"="none" "less-precise-fpmad"="false" "no-infs-fp-math"="false" "no-nans-fp-math"="false" "stack-protector-buffer-size"="8" "target-features"="+mmx,+sse,+sse2" "unsafe-fp-math"="true" "use-soft-float"="false" }
attributes #1 = { nounwind readnone }
attributes #2 = { inlinehint norecurse nounwind "disable-tail-calls"="false" "frame-pointer"="none" "less-precise-fpmad"="false" "no-infs-fp-math"="false" "no-nans-fp-math"="false" "stack-protector-buffer-size"="8" "target-features"="+mmx,+sse,+sse2" "unsafe-fp-math"="true" "use-soft-float"="false" }
attributes #3 = { norecurse nounwind readnone }
attributes #4 = { nounwind readnone speculatable willreturn }
attributes #5 = { nounwind }

!llvm.dbg.cu = !{!2}
!llvm.module.flags = !{!21}
!llvm.ident = !{!22}

!0 = distinct !DIGlobalVariableExpression(var: !1, expr: !DIExpression())
!1 = !DIGlobalVariable(name: "failures", scope: !2, file: !7, line: 9, type: !10, isLocal: false, isDefinition: true)
!2 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus, file: !3, producer: "clang version 3.8.1 (tags/RELEASE_381/final)", isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, enums: !4, retainedTypes: !5, globals: !13)
!3 = !DIFile(filename: "<stdin>", directory: ".")
!4 = !{}
!5 = !{!6, !8}
!6 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "Shape", file: !7, line: 2, size: 128, align: 64, flags: DIFlagFwdDecl, identifier: "_ZTS5Shape")
!7 = !DIFile(filename: "sample.cc", directory: ".")
!8 = !DIDerivedType(tag: DW_TAG_typedef, name: "Lanes", file: !7, line: 6, baseType: !9)
!9 = !DICompositeType(tag: DW_TAG_array_type, baseType: !10, size: 128, align: 128, flags: DIFlagVector, elements: !11)
!10 = !DIBasicType(name: "int", size: 32, align: 32, encoding: DW_ATE_signed)
!11 = !{!12}
!12 = !DISubrange(count: 4, lowerBound: 0)
!13 = !{!14, !15}
!14 = distinct !DIGlobalVariableExpression(var: !1, expr: !DIExpression())
!15 = distinct !DIGlobalVariableExpression(var: !16, expr: !DIExpression())
!16 = !DIGlobalVariable(name: "kPrimes", linkageName: "_ZL7kPrimes", scope: !2, file: !7, line: 10, type: !17, isLocal: true, isDefinition: true)
!17 = !DICompositeType(tag: DW_TAG_array_type, baseType: !18, size: 64, align: 16, elements: !11)
!18 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !19)
!19 = !DIBasicType(name: "short", size: 16, align: 16, encoding: DW_ATE_signed)
!20 = distinct !DIGlobalVariableExpression(var: !16, expr: !DIExpression())
!21 = !{i32 2, !"Debug Info Version", i32 3}
!22 = !{!"clang version 3.8.1 (tags/RELEASE_381/final)"}
!23 = distinct !DISubprogram(name: "Total", scope: !7, file: !7, line: 14, type: !24, scopeLine: 14, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !33)
!24 = !DISubroutineType(types: !25)
!25 = !{!26, !27, !31, !32}
!26 = !DIBasicType(name: "float", size: 32, align: 32, encoding: DW_ATE_float)
!27 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !28, size: 64, align: 64)
!28 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !29)
!29 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !30, size: 64, align: 64)
!30 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !6)
!31 = !DIBasicType(name: "unsigned int", size: 32, align: 32, encoding: DW_ATE_unsigned)
!32 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !8, size: 64, align: 64)
!33 = !{!34, !35, !36, !37, !38, !40}
!34 = !DILocalVariable(name: "shapes", arg: 1, scope: !23, file: !7, line: 14, type: !27)
!35 = !DILocalVariable(name: "count", arg: 2, scope: !23, file: !7, line: 14, type: !31)
!36 = !DILocalVariable(name: "lanes", arg: 3, scope: !23, file: !7, line: 14, type: !32)
!37 = !DILocalVariable(name: "total", scope: !23, file: !7, line: 15, type: !26)
!38 = !DILocalVariable(name: "index", scope: !39, file: !7, line: 16, type: !31)
!39 = distinct !DILexicalBlock(scope: !23, file: !7, line: 16)
!40 = !DILocalVariable(scope: !41, file: !7, line: 28, type: !10)
!41 = distinct !DILexicalBlock(scope: !42, file: !7, line: 16)
!42 = distinct !DILexicalBlock(scope: !39, file: !7, line: 16)
!43 = !DILocation(line: 14, scope: !23)
!44 = !DILocation(line: 15, scope: !23)
!45 = !DILocation(line: 16, scope: !39)
!46 = !DILocation(line: 16, scope: !42)
!47 = !DILocation(line: 18, scope: !48)
!48 = distinct !DILexicalBlock(scope: !41, file: !7, line: 17)
!49 = !{!50, !50, i64 0}
!50 = !{!"any pointer", !51, i64 0}
!51 = !{!"omnipotent char", !52, i64 0}
!52 = !{!"Simple C/C++ TBAA"}
!53 = !DILocation(line: 20, scope: !54)
!54 = distinct !DILexicalBlock(scope: !48, file: !7, line: 18)
!55 = !{!56, !56, i64 0}
!56 = !{!"vtable pointer", !52, i64 0}
!57 = !DILocation(line: 21, scope: !54)
!58 = !DILocation(line: 34, scope: !54)
!59 = !DILocation(line: 28, scope: !48)
!60 = !DILocation(line: 29, scope: !61)
!61 = distinct !DILexicalBlock(scope: !41, file: !7, line: 28)
!62 = !{i32 927}
!63 = !DILocation(line: 30, scope: !64)
!64 = distinct !DILexicalBlock(scope: !61, file: !7, line: 30)
!65 = !DILocation(line: 31, scope: !61)
!66 = !DILocation(line: 23, scope: !54)
!67 = !{!68, !68, i64 0}
!68 = !{!"short", !51, i64 0}
!69 = !{!51, !51, i64 0}
!70 = !DILocation(line: 24, scope: !54)
!71 = !DILocation(line: 26, scope: !54)
!72 = !DILocation(line: 34, scope: !23)
!73 = distinct !DISubprogram(name: "Count", linkageName: "_Z5CountPi", scope: !7, file: !7, line: 12, type: !74, scopeLine: 12, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !77)
!74 = !DISubroutineType(types: !75)
!75 = !{!10, !76}
!76 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !10, size: 64, align: 64)
!77 = !{!78}
!78 = !DILocalVariable(name: "counter", arg: 1, scope: !73, file: !7, line: 12, type: !76)
!79 = !DILocation(line: 12, scope: !73)
