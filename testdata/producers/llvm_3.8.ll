; ModuleID = 'llvm_3.8.bc'
target datalayout = "e-m:e-i64:64-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

%struct.Shape = type <{ i32 (...)**, i8, [7 x i8] }>

$_Z5CountPi = comdat any

@failures = thread_local global i32 0, align 4
@_ZTIi = external constant i8*
@_ZL7kPrimes = internal unnamed_addr constant [4 x i16] [i16 2, i16 3, i16 5, i16 7], align 2
@.str = private unnamed_addr constant [9 x i8] c"%d sides\00", align 1

define float @Total(%struct.Shape** nocapture readonly %shapes, i32 %count, <4 x i32>* nocapture %lanes) #0 personality i8* bitcast (i32 (...)* @__gxx_personality_v0 to i8*) !dbg !12 {
  tail call void @llvm.dbg.value(metadata %struct.Shape** %shapes, i64 0, metadata !23, metadata !46), !dbg !47
  tail call void @llvm.dbg.value(metadata i32 %count, i64 0, metadata !24, metadata !46), !dbg !47
  tail call void @llvm.dbg.value(metadata <4 x i32>* %lanes, i64 0, metadata !25, metadata !46), !dbg !47
  tail call void @llvm.dbg.value(metadata float 0.000000e+00, i64 0, metadata !26, metadata !46), !dbg !48
  tail call void @llvm.dbg.value(metadata i32 0, i64 0, metadata !27, metadata !46), !dbg !49
  %1 = icmp eq i32 %count, 0, !dbg !50
  br i1 %1, label %._crit_edge, label %.lr.ph.preheader, !dbg !49

.lr.ph.preheader:                                 ; preds = %0
  %2 = zext i32 %count to i64, !dbg !51
  br label %.lr.ph, !dbg !51

.lr.ph:                                           ; preds = %36, %.lr.ph.preheader
  %indvars.iv = phi i64 [ 0, %.lr.ph.preheader ], [ %indvars.iv.next, %36 ]
  %total.06 = phi float [ 0.000000e+00, %.lr.ph.preheader ], [ %total.1, %36 ]
  %3 = getelementptr inbounds %struct.Shape*, %struct.Shape** %shapes, i64 %indvars.iv, !dbg !51
  %4 = load %struct.Shape*, %struct.Shape** %3, align 8, !dbg !51, !tbaa !53
  %5 = getelementptr inbounds %struct.Shape, %struct.Shape* %4, i64 0, i32 1, !dbg !51
  %6 = load i8, i8* %5, align 8, !dbg !51
  %7 = and i8 %6, 15, !dbg !51
  %8 = zext i8 %7 to i32, !dbg !51
  switch i32 %8, label %35 [
    i32 3, label %9
    i32 4, label %27
  ], !dbg !51

; <label>:9                                       ; preds = %.lr.ph
  %10 = bitcast %struct.Shape* %4 to float (%struct.Shape*, float)***, !dbg !57
  %11 = load float (%struct.Shape*, float)**, float (%struct.Shape*, float)*** %10, align 8, !dbg !57, !tbaa !59
  %12 = load float (%struct.Shape*, float)*, float (%struct.Shape*, float)** %11, align 8, !dbg !57
  %13 = invoke float %12(%struct.Shape* %4, float 5.000000e-01)
          to label %14 unwind label %16, !dbg !57

; <label>:14                                      ; preds = %9
  %15 = fsub fast float %total.06, %13, !dbg !57
  tail call void @llvm.dbg.value(metadata float %15, i64 0, metadata !26, metadata !46), !dbg !48
  br label %36, !dbg !61

; <label>:16                                      ; preds = %35, %9
  %17 = landingpad { i8*, i32 }
          catch i8* bitcast (i8** @_ZTIi to i8*), !dbg !62
  %18 = extractvalue { i8*, i32 } %17, 1, !dbg !62
  %19 = tail call i32 @llvm.eh.typeid.for(i8* nonnull bitcast (i8** @_ZTIi to i8*)) #4, !dbg !63
  %20 = icmp eq i32 %18, %19, !dbg !63
  br i1 %20, label %21, label %38, !dbg !63

; <label>:21                                      ; preds = %16
  %22 = extractvalue { i8*, i32 } %17, 0, !dbg !62
  %23 = tail call i8* @__cxa_begin_catch(i8* %22) #4, !dbg !63
  tail call void asm sideeffect "pause", "~{dirflag},~{fpsr},~{flags}"() #4, !dbg !64, !srcloc !66
  %24 = tail call i32 @_Z5CountPi(i32* nonnull @failures), !dbg !67
  %25 = icmp sgt i32 %24, 9, !dbg !67
  %26 = fsub fast float -0.000000e+00, %total.06, !dbg !67
  tail call void @__cxa_end_catch() #4, !dbg !69
  br i1 %25, label %._crit_edge.loopexit, label %36

; <label>:27                                      ; preds = %.lr.ph
  %28 = and i64 %indvars.iv, 3, !dbg !70
  %29 = getelementptr inbounds [4 x i16], [4 x i16]* @_ZL7kPrimes, i64 0, i64 %28, !dbg !70
  %30 = load i16, i16* %29, align 2, !dbg !70, !tbaa !71
  %31 = sext i16 %30 to i32, !dbg !70
  %32 = insertelement <4 x i32> <i32 1, i32 2, i32 3, i32 undef>, i32 %31, i32 3, !dbg !70
  %33 = load <4 x i32>, <4 x i32>* %lanes, align 16, !dbg !70, !tbaa !73
  %34 = add <4 x i32> %32, %33, !dbg !70
  store <4 x i32> %34, <4 x i32>* %lanes, align 16, !dbg !70, !tbaa !73
  br label %36, !dbg !74

; <label>:35                                      ; preds = %.lr.ph
  invoke void (i8*, ...) @_Z6ReportPKcz(i8* nonnull getelementptr inbounds ([9 x i8], [9 x i8]* @.str, i64 0, i64 0), i32 %8)
          to label %36 unwind label %16, !dbg !75

; <label>:36                                      ; preds = %35, %27, %21, %14
  %total.1 = phi float [ %total.06, %35 ], [ %total.06, %21 ], [ %total.06, %27 ], [ %15, %14 ]
  %indvars.iv.next = add nuw nsw i64 %indvars.iv, 1, !dbg !49
  %37 = icmp ult i64 %indvars.iv.next, %2, !dbg !50
  br i1 %37, label %.lr.ph, label %._crit_edge.loopexit, !dbg !49

._crit_edge.loopexit:                             ; preds = %21, %36
  %.14.ph = phi float [ %26, %21 ], [ %total.1, %36 ]
  br label %._crit_edge, !dbg !76

._crit_edge:                                      ; preds = %._crit_edge.loopexit, %0
  %.14 = phi float [ 0.000000e+00, %0 ], [ %.14.ph, %._crit_edge.loopexit ]
  ret float %.14, !dbg !76

; <label>:38                                      ; preds = %16
  %.lcssa = phi { i8*, i32 } [ %17, %16 ]
  resume { i8*, i32 } %.lcssa, !dbg !63
}

declare i32 @__gxx_personality_v0(...)

declare void @_Z6ReportPKcz(i8*, ...) #0

; Function Attrs: nounwind readnone
declare i32 @llvm.eh.typeid.for(i8*) #1

declare i8* @__cxa_begin_catch(i8*)

; Function Attrs: inlinehint norecurse nounwind
define linkonce_odr i32 @_Z5CountPi(i32* %counter) #2 comdat !dbg !32 {
  tail call void @llvm.dbg.value(metadata i32* %counter, i64 0, metadata !37, metadata !46), !dbg !77
  %1 = atomicrmw add i32* %counter, i32 1 acq_rel, !dbg !77
  %2 = add i32 %1, 1, !dbg !77
  ret i32 %2, !dbg !77
}

; Function Attrs: norecurse nounwind readnone
define weak_odr hidden nonnull i32* @_ZTW8failures() #3 {
  ret i32* @failures
}

declare void @__cxa_end_catch()

; Function Attrs: nounwind readnone
declare void @llvm.dbg.value(metadata, i64, metadata, metadata) #1

attributes #0 = { "disable-tail-calls"="false" "less-precise-fpmad"="false" "no-frame-pointer-elim"="false" "no-infs-fp-math"="false" "no-nans-fp-math"="false" "stack-protector-buffer-size"="8" "target-features"="+mmx,+sse,+sse2" "unsafe-fp-math"="true" "use-soft-float"="false" }
attributes #1 = { nounwind readnone }
attributes #2 = { inlinehint norecurse nounwind "disable-tail-calls"="false" "less-precise-fpmad"="false" "no-frame-pointer-elim"="false" "no-infs-fp-math"="false" "no-nans-fp-math"="false" "stack-protector-buffer-size"="8" "target-features"="+mmx,+sse,+sse2" "unsafe-fp-math"="true" "use-soft-float"="false" }
attributes #3 = { norecurse nounwind readnone }
attributes #4 = { nounwind }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!44}
!llvm.ident = !{!45}

!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus, file: !1, producer: "clang version 3.8.1 (tags/RELEASE_381/final)", isOptimized: true, runtimeVersion: 0, emissionKind: 1, enums: !2, retainedTypes: !3, subprograms: !11, globals: !38)
!1 = !DIFile(filename: "<stdin>", directory: ".")
!2 = !{}
!3 = !{!4, !6}
!4 = !DICompositeType(tag: DW_TAG_structure_type, name: "Shape", file: !5, line: 2, size: 128, align: 64, flags: DIFlagFwdDecl, identifier: "_ZTS5Shape")
!5 = !DIFile(filename: "sample.cc", directory: ".")
!6 = !DIDerivedType(tag: DW_TAG_typedef, name: "Lanes", file: !5, line: 6, baseType: !7)
!7 = !DICompositeType(tag: DW_TAG_array_type, baseType: !8, size: 128, align: 128, flags: DIFlagVector, elements: !9)
!8 = !DIBasicType(name: "int", size: 32, align: 32, encoding: DW_ATE_signed)
!9 = !{!10}
!10 = !DISubrange(count: 4)
!11 = !{!12, !32}
!12 = distinct !DISubprogram(name: "Total", scope: !5, file: !5, line: 14, type: !13, isLocal: false, isDefinition: true, scopeLine: 14, flags: DIFlagPrototyped, isOptimized: true, variables: !22)
!13 = !DISubroutineType(types: !14)
!14 = !{!15, !16, !20, !21}
!15 = !DIBasicType(name: "float", size: 32, align: 32, encoding: DW_ATE_float)
!16 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !17, size: 64, align: 64)
!17 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !18)
!18 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !19, size: 64, align: 64)
!19 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !"_ZTS5Shape")
!20 = !DIBasicType(name: "unsigned int", size: 32, align: 32, encoding: DW_ATE_unsigned)
!21 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !6, size: 64, align: 64)
!22 = !{!23, !24, !25, !26, !27, !29}
!23 = !DILocalVariable(name: "shapes", arg: 1, scope: !12, file: !5, line: 14, type: !16)
!24 = !DILocalVariable(name: "count", arg: 2, scope: !12, file: !5, line: 14, type: !20)
!25 = !DILocalVariable(name: "lanes", arg: 3, scope: !12, file: !5, line: 14, type: !21)
!26 = !DILocalVariable(name: "total", scope: !12, file: !5, line: 15, type: !15)
!27 = !DILocalVariable(name: "index", scope: !28, file: !5, line: 16, type: !20)
!28 = distinct !DILexicalBlock(scope: !12, file: !5, line: 16)
!29 = !DILocalVariable(scope: !30, file: !5, line: 28, type: !8)
!30 = distinct !DILexicalBlock(scope: !31, file: !5, line: 16)
!31 = distinct !DILexicalBlock(scope: !28, file: !5, line: 16)
!32 = distinct !DISubprogram(name: "Count", linkageName: "_Z5CountPi", scope: !5, file: !5, line: 12, type: !33, isLocal: false, isDefinition: true, scopeLine: 12, flags: DIFlagPrototyped, isOptimized: true, variables: !36)
!33 = !DISubroutineType(types: !34)
!34 = !{!8, !35}
!35 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !8, size: 64, align: 64)
!36 = !{!37}
!37 = !DILocalVariable(name: "counter", arg: 1, scope: !32, file: !5, line: 12, type: !35)
!38 = !{!39, !40}
!39 = !DIGlobalVariable(name: "failures", scope: !0, file: !5, line: 9, type: !8, isLocal: false, isDefinition: true, variable: i32* @failures)
!40 = !DIGlobalVariable(name: "kPrimes", linkageName: "_ZL7kPrimes", scope: !0, file: !5, line: 10, type: !41, isLocal: true, isDefinition: true, variable: [4 x i16]* @_ZL7kPrimes)
!41 = !DICompositeType(tag: DW_TAG_array_type, baseType: !42, size: 64, align: 16, elements: !9)
!42 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !43)
!43 = !DIBasicType(name: "short", size: 16, align: 16, encoding: DW_ATE_signed)
!44 = !{i32 2, !"Debug Info Version", i32 3}
!45 = !{!"clang version 3.8.1 (tags/RELEASE_381/final)"}
!46 = !DIExpression()
!47 = !DILocation(line: 14, scope: !12)
!48 = !DILocation(line: 15, scope: !12)
!49 = !DILocation(line: 16, scope: !28)
!50 = !DILocation(line: 16, scope: !31)
!51 = !DILocation(line: 18, scope: !52)
!52 = distinct !DILexicalBlock(scope: !30, file: !5, line: 17)
!53 = !{!54, !54, i64 0}
!54 = !{!"any pointer", !55, i64 0}
!55 = !{!"omnipotent char", !56, i64 0}
!56 = !{!"Simple C/C++ TBAA"}
!57 = !DILocation(line: 20, scope: !58)
!58 = distinct !DILexicalBlock(scope: !52, file: !5, line: 18)
!59 = !{!60, !60, i64 0}
!60 = !{!"vtable pointer", !56, i64 0}
!61 = !DILocation(line: 21, scope: !58)
!62 = !DILocation(line: 34, scope: !58)
!63 = !DILocation(line: 28, scope: !52)
!64 = !DILocation(line: 29, scope: !65)
!65 = distinct !DILexicalBlock(scope: !30, file: !5, line: 28)
!66 = !{i32 927}
!67 = !DILocation(line: 30, scope: !68)
!68 = distinct !DILexicalBlock(scope: !65, file: !5, line: 30)
!69 = !DILocation(line: 31, scope: !65)
!70 = !DILocation(line: 23, scope: !58)
!71 = !{!72, !72, i64 0}
!72 = !{!"short", !55, i64 0}
!73 = !{!55, !55, i64 0}
!74 = !DILocation(line: 24, scope: !58)
!75 = !DILocation(line: 26, scope: !58)
!76 = !DILocation(line: 34, scope: !12)
!77 = !DILocation(line: 12, scope: !32)
