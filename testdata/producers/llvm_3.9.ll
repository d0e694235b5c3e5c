; ModuleID = 'llvm_3.9.bc'
source_filename = "<stdin>"
target datalayout = "e-m:e-i64:64-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

%struct.Shape = type <{ i32 (...)**, i8, [7 x i8] }>

$_Z5CountPi = comdat any

@failures = thread_local global i32 0, align 4
@_ZTIi = external constant i8*
@_ZL7kPrimes = internal unnamed_addr constant [4 x i16] [i16 2, i16 3, i16 5, i16 7], align 2
@.str = private unnamed_addr constant [9 x i8] c"%d sides\00", align 1

define float @Total(%struct.Shape** nocapture readonly %shapes, i32 %count, <4 x i32>* nocapture %lanes) local_unnamed_addr #0 personality i8* bitcast (i32 (...)* @__gxx_personality_v0 to i8*) !dbg !19 {
  tail call void @llvm.dbg.value(metadata %struct.Shape** %shapes, i64 0, metadata !30, metadata !39), !dbg !40
  tail call void @llvm.dbg.value(metadata i32 %count, i64 0, metadata !31, metadata !39), !dbg !40
  tail call void @llvm.dbg.value(metadata <4 x i32>* %lanes, i64 0, metadata !32, metadata !39), !dbg !40
  tail call void @llvm.dbg.value(metadata float 0.000000e+00, i64 0, metadata !33, metadata !39), !dbg !41
  tail call void @llvm.dbg.value(metadata i32 0, i64 0, metadata !34, metadata !39), !dbg !42
  %1 = icmp eq i32 %count, 0, !dbg !43
  br i1 %1, label %._crit_edge, label %.lr.ph.preheader, !dbg !42

.lr.ph.preheader:                                 ; preds = %0
  %2 = zext i32 %count to i64, !dbg !44
  br label %.lr.ph, !dbg !44

.lr.ph:                                           ; preds = %36, %.lr.ph.preheader
  %indvars.iv = phi i64 [ 0, %.lr.ph.preheader ], [ %indvars.iv.next, %36 ]
  %total.06 = phi float [ 0.000000e+00, %.lr.ph.preheader ], [ %total.1, %36 ]
  %3 = getelementptr inbounds %struct.Shape*, %struct.Shape** %shapes, i64 %indvars.iv, !dbg !44
  %4 = load %struct.Shape*, %struct.Shape** %3, align 8, !dbg !44, !tbaa !46
  %5 = getelementptr inbounds %struct.Shape, %struct.Shape* %4, i64 0, i32 1, !dbg !44
  %6 = load i8, i8* %5, align 8, !dbg !44
  %trunc = trunc i8 %6 to i4, !dbg !44
  switch i4 %trunc, label %33 [
    i4 3, label %7
    i4 4, label %25
  ], !dbg !44

; <label>:7:                                      ; preds = %.lr.ph
  %8 = bitcast %struct.Shape* %4 to float (%struct.Shape*, float)***, !dbg !50
  %9 = load float (%struct.Shape*, float)**, float (%struct.Shape*, float)*** %8, align 8, !dbg !50, !tbaa !52
  %10 = load float (%struct.Shape*, float)*, float (%struct.Shape*, float)** %9, align 8, !dbg !50
  %11 = invoke float %10(%struct.Shape* %4, float 5.000000e-01)
          to label %12 unwind label %14, !dbg !50

; <label>:12:                                     ; preds = %7
  %13 = fsub fast float %total.06, %11, !dbg !50
  tail call void @llvm.dbg.value(metadata float %13, i64 0, metadata !33, metadata !39), !dbg !41
  br label %36, !dbg !54

; <label>:14:                                     ; preds = %33, %7
  %15 = landingpad { i8*, i32 }
          catch i8* bitcast (i8** @_ZTIi to i8*), !dbg !55
  %16 = extractvalue { i8*, i32 } %15, 1, !dbg !55
  %17 = tail call i32 @llvm.eh.typeid.for(i8* nonnull bitcast (i8** @_ZTIi to i8*)) #4, !dbg !56
  %18 = icmp eq i32 %16, %17, !dbg !56
  br i1 %18, label %19, label %38, !dbg !56

; <label>:19:                                     ; preds = %14
  %20 = extractvalue { i8*, i32 } %15, 0, !dbg !55
  %21 = tail call i8* @__cxa_begin_catch(i8* %20) #4, !dbg !56
  tail call void asm sideeffect "pause", "~{dirflag},~{fpsr},~{flags}"() #4, !dbg !57, !srcloc !59
  %22 = tail call i32 @_Z5CountPi(i32* nonnull @failures), !dbg !60
  %23 = icmp sgt i32 %22, 9, !dbg !60
  %24 = fsub fast float -0.000000e+00, %total.06, !dbg !60
  tail call void @__cxa_end_catch() #4, !dbg !62
  br i1 %23, label %._crit_edge.loopexit, label %36

; <label>:25:                                     ; preds = %.lr.ph
  %26 = and i64 %indvars.iv, 3, !dbg !63
  %27 = getelementptr inbounds [4 x i16], [4 x i16]* @_ZL7kPrimes, i64 0, i64 %26, !dbg !63
  %28 = load i16, i16* %27, align 2, !dbg !63, !tbaa !64
  %29 = sext i16 %28 to i32, !dbg !63
  %30 = insertelement <4 x i32> <i32 1, i32 2, i32 3, i32 undef>, i32 %29, i32 3, !dbg !63
  %31 = load <4 x i32>, <4 x i32>* %lanes, align 16, !dbg !63, !tbaa !66
  %32 = add <4 x i32> %30, %31, !dbg !63
  store <4 x i32> %32, <4 x i32>* %lanes, align 16, !dbg !63, !tbaa !66
  br label %36, !dbg !67

; <label>:33:                                     ; preds = %.lr.ph
  %34 = and i8 %6, 15, !dbg !44
  %35 = zext i8 %34 to i32, !dbg !44
  invoke void (i8*, ...) @_Z6ReportPKcz(i8* nonnull getelementptr inbounds ([9 x i8], [9 x i8]* @.str, i64 0, i64 0), i32 %35)
          to label %36 unwind label %14, !dbg !68

; <label>:36:                                     ; preds = %33, %25, %19, %12
  %total.1 = phi float [ %total.06, %33 ], [ %total.06, %19 ], [ %total.06, %25 ], [ %13, %12 ]
  %indvars.iv.next = add nuw nsw i64 %indvars.iv, 1, !dbg !42
  %37 = icmp ult i64 %indvars.iv.next, %2, !dbg !43
  br i1 %37, label %.lr.ph, label %._crit_edge.loopexit, !dbg !42

._crit_edge.loopexit:                             ; preds = %19, %36
  %.14.ph = phi float [ %24, %19 ], [ %total.1, %36 ]
  br label %._crit_edge, !dbg !69

._crit_edge:                                      ; preds = %._crit_edge.loopexit, %0
  %.14 = phi float [ 0.000000e+00, %0 ], [ %.14.ph, %._crit_edge.loopexit ]
  ret float %.14, !dbg !69

; <label>:38:                                     ; preds = %14
  resume { i8*, i32 } %15, !dbg !56
}

declare i32 @__gxx_personality_v0(...)

declare void @_Z6ReportPKcz(i8*, ...) local_unnamed_addr #0

; Function Attrs: nounwind readnone
declare i32 @llvm.eh.typeid.for(i8*) #1

declare i8* @__cxa_begin_catch(i8*) local_unnamed_addr

; Function Attrs: inlinehint norecurse nounwind
define linkonce_odr i32 @_Z5CountPi(i32* %counter) local_unnamed_addr #2 comdat !dbg !70 {
  tail call void @llvm.dbg.value(metadata i32* %counter, i64 0, metadata !75, metadata !39), !dbg !76
  %1 = atomicrmw add i32* %counter, i32 1 acq_rel, !dbg !76
  %2 = add i32 %1, 1, !dbg !76
  ret i32 %2, !dbg !76
}

; Function Attrs: norecurse nounwind readnone
define weak_odr hidden nonnull i32* @_ZTW8failures() local_unnamed_addr #3 {
  ret i32* @failures
}

declare void @__cxa_end_catch() local_unnamed_addr

; Function Attrs: nounwind readnone
declare void @llvm.dbg.value(metadata, i64, metadata, metadata) #1

attributes #0 = { "disable-tail-calls"="false" "less-precise-fpmad"="false" "no-frame-pointer-elim"="false" "no-infs-fp-math"="false" "no-nans-fp-math"="false" "stack-protector-buffer-size"="8" "target-features"="+mmx,+sse,+sse2" "unsafe-fp-math"="true" "use-soft-float"="false" }
attributes #1 = { nounwind readnone }
attributes #2 = { inlinehint norecurse nounwind "disable-tail-calls"="false" "less-precise-fpmad"="false" "no-frame-pointer-elim"="false" "no-infs-fp-math"="false" "no-nans-fp-math"="false" "stack-protector-buffer-size"="8" "target-features"="+mmx,+sse,+sse2" "unsafe-fp-math"="true" "use-soft-float"="false" }
attributes #3 = { norecurse nounwind readnone }
attributes #4 = { nounwind }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!17}
!llvm.ident = !{!18}

!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus, file: !1, producer: "clang version 3.8.1 (tags/RELEASE_381/final)", isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, enums: !2, retainedTypes: !3, globals: !11)
!1 = !DIFile(filename: "<stdin>", directory: ".")
!2 = !{}
!3 = !{!4, !6}
!4 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "Shape", file: !5, line: 2, size: 128, align: 64, flags: DIFlagFwdDecl, identifier: "_ZTS5Shape")
!5 = !DIFile(filename: "sample.cc", directory: ".")
!6 = !DIDerivedType(tag: DW_TAG_typedef, name: "Lanes", file: !5, line: 6, baseType: !7)
!7 = !DICompositeType(tag: DW_TAG_array_type, baseType: !8, size: 128, align: 128, flags: DIFlagVector, elements: !9)
!8 = !DIBasicType(name: "int", size: 32, align: 32, encoding: DW_ATE_signed)
!9 = !{!10}
!10 = !DISubrange(count: 4)
!11 = !{!12, !13}
!12 = !DIGlobalVariable(name: "failures", scope: !0, file: !5, line: 9, type: !8, isLocal: false, isDefinition: true, variable: i32* @failures)
!13 = !DIGlobalVariable(name: "kPrimes", linkageName: "_ZL7kPrimes", scope: !0, file: !5, line: 10, type: !14, isLocal: true, isDefinition: true, variable: [4 x i16]* @_ZL7kPrimes)
!14 = !DICompositeType(tag: DW_TAG_array_type, baseType: !15, size: 64, align: 16, elements: !9)
!15 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !16)
!16 = !DIBasicType(name: "short", size: 16, align: 16, encoding: DW_ATE_signed)
!17 = !{i32 2, !"Debug Info Version", i32 3}
!18 = !{!"clang version 3.8.1 (tags/RELEASE_381/final)"}
!19 = distinct !DISubprogram(name: "Total", scope: !5, file: !5, line: 14, type: !20, isLocal: false, isDefinition: true, scopeLine: 14, flags: DIFlagPrototyped, isOptimized: true, unit: !0, variables: !29)
!20 = !DISubroutineType(types: !21)
!21 = !{!22, !23, !27, !28}
!22 = !DIBasicType(name: "float", size: 32, align: 32, encoding: DW_ATE_float)
!23 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !24, size: 64, align: 64)
!24 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !25)
!25 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !26, size: 64, align: 64)
!26 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !4)
!27 = !DIBasicType(name: "unsigned int", size: 32, align: 32, encoding: DW_ATE_unsigned)
!28 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !6, size: 64, align: 64)
!29 = !{!30, !31, !32, !33, !34, !36}
!30 = !DILocalVariable(name: "shapes", arg: 1, scope: !19, file: !5, line: 14, type: !23)
!31 = !DILocalVariable(name: "count", arg: 2, scope: !19, file: !5, line: 14, type: !27)
!32 = !DILocalVariable(name: "lanes", arg: 3, scope: !19, file: !5, line: 14, type: !28)
!33 = !DILocalVariable(name: "total", scope: !19, file: !5, line: 15, type: !22)
!34 = !DILocalVariable(name: "index", scope: !35, file: !5, line: 16, type: !27)
!35 = distinct !DILexicalBlock(scope: !19, file: !5, line: 16)
!36 = !DILocalVariable(scope: !37, file: !5, line: 28, type: !8)
!37 = distinct !DILexicalBlock(scope: !38, file: !5, line: 16)
!38 = distinct !DILexicalBlock(scope: !35, file: !5, line: 16)
!39 = !DIExpression()
!40 = !DILocation(line: 14, scope: !19)
!41 = !DILocation(line: 15, scope: !19)
!42 = !DILocation(line: 16, scope: !35)
!43 = !DILocation(line: 16, scope: !38)
!44 = !DILocation(line: 18, scope: !45)
!45 = distinct !DILexicalBlock(scope: !37, file: !5, line: 17)
!46 = !{!47, !47, i64 0}
!47 = !{!"any pointer", !48, i64 0}
!48 = !{!"omnipotent char", !49, i64 0}
!49 = !{!"Simple C/C++ TBAA"}
!50 = !DILocation(line: 20, scope: !51)
!51 = distinct !DILexicalBlock(scope: !45, file: !5, line: 18)
!52 = !{!53, !53, i64 0}
!53 = !{!"vtable pointer", !49, i64 0}
!54 = !DILocation(line: 21, scope: !51)
!55 = !DILocation(line: 34, scope: !51)
!56 = !DILocation(line: 28, scope: !45)
!57 = !DILocation(line: 29, scope: !58)
!58 = distinct !DILexicalBlock(scope: !37, file: !5, line: 28)
!59 = !{i32 927}
!60 = !DILocation(line: 30, scope: !61)
!61 = distinct !DILexicalBlock(scope: !58, file: !5, line: 30)
!62 = !DILocation(line: 31, scope: !58)
!63 = !DILocation(line: 23, scope: !51)
!64 = !{!65, !65, i64 0}
!65 = !{!"short", !48, i64 0}
!66 = !{!48, !48, i64 0}
!67 = !DILocation(line: 24, scope: !51)
!68 = !DILocation(line: 26, scope: !51)
!69 = !DILocation(line: 34, scope: !19)
!70 = distinct !DISubprogram(name: "Count", linkageName: "_Z5CountPi", scope: !5, file: !5, line: 12, type: !71, isLocal: false, isDefinition: true, scopeLine: 12, flags: DIFlagPrototyped, isOptimized: true, unit: !0, variables: !74)
!71 = !DISubroutineType(types: !72)
!72 = !{!8, !73}
!73 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !8, size: 64, align: 64)
!74 = !{!75}
!75 = !DILocalVariable(name: "counter", arg: 1, scope: !70, file: !5, line: 12, type: !73)
!76 = !DILocation(line: 12, scope: !70)
