; ModuleID = 'sample.cc'
source_filename = "sample.cc"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

%struct.Shape = type <{ i32 (...)**, i8, [7 x i8] }>

$_ZTW8failures = comdat any

@failures = thread_local global i32 0, align 4, !dbg !0
@_ZTIi = external constant i8*
@_ZL7kPrimes = internal unnamed_addr constant [4 x i16] [i16 2, i16 3, i16 5, i16 7], align 2, !dbg !13
@.str = private unnamed_addr constant [9 x i8] c"%d sides\00", align 1

; Function Attrs: mustprogress
define dso_local float @Total(%struct.Shape** nocapture readonly %shapes, i32 %count, <4 x i32>* nocapture %lanes) local_unnamed_addr #0 personality i8* bitcast (i32 (...)* @__gxx_personality_v0 to i8*) !dbg !20 {
entry:
  call void @llvm.dbg.value(metadata %struct.Shape** %shapes, metadata !32, metadata !DIExpression()), !dbg !41
  call void @llvm.dbg.value(metadata i32 %count, metadata !33, metadata !DIExpression()), !dbg !41
  call void @llvm.dbg.value(metadata <4 x i32>* %lanes, metadata !34, metadata !DIExpression()), !dbg !41
  call void @llvm.dbg.value(metadata float 0.000000e+00, metadata !35, metadata !DIExpression()), !dbg !41
  call void @llvm.dbg.value(metadata i32 0, metadata !36, metadata !DIExpression()), !dbg !42
  %cmp43.not = icmp eq i32 %count, 0, !dbg !43
  br i1 %cmp43.not, label %cleanup19, label %for.body.preheader, !dbg !44

for.body.preheader:                               ; preds = %entry
  %wide.trip.count = zext i32 %count to i64, !dbg !43
  br label %for.body, !dbg !44

for.body:                                         ; preds = %for.body.preheader, %for.inc
  %indvars.iv = phi i64 [ 0, %for.body.preheader ], [ %indvars.iv.next, %for.inc ]
  %retval.047 = phi float [ undef, %for.body.preheader ], [ %retval.2, %for.inc ]
  %total.045 = phi float [ 0.000000e+00, %for.body.preheader ], [ %total.1, %for.inc ]
  call void @llvm.dbg.value(metadata float %total.045, metadata !35, metadata !DIExpression()), !dbg !41
  call void @llvm.dbg.value(metadata i64 %indvars.iv, metadata !36, metadata !DIExpression()), !dbg !42
  %arrayidx = getelementptr inbounds %struct.Shape*, %struct.Shape** %shapes, i64 %indvars.iv, !dbg !45
  %0 = load %struct.Shape*, %struct.Shape** %arrayidx, align 8, !dbg !45, !tbaa !47
  %sides = getelementptr inbounds %struct.Shape, %struct.Shape* %0, i64 0, i32 1, !dbg !51
  %bf.load = load i8, i8* %sides, align 8, !dbg !51
  %bf.clear = and i8 %bf.load, 15, !dbg !51
  %conv = zext i8 %bf.clear to i32, !dbg !45
  switch i32 %conv, label %sw.default [
    i32 3, label %sw.bb
    i32 4, label %sw.bb3
  ], !dbg !52

sw.bb:                                            ; preds = %for.body
  %1 = bitcast %struct.Shape* %0 to float (%struct.Shape*, float)***, !dbg !53
  %vtable = load float (%struct.Shape*, float)**, float (%struct.Shape*, float)*** %1, align 8, !dbg !53, !tbaa !55
  %2 = load float (%struct.Shape*, float)*, float (%struct.Shape*, float)** %vtable, align 8, !dbg !53
  %call = invoke float %2(%struct.Shape* nonnull align 8 dereferenceable(9) %0, float 5.000000e-01)
          to label %invoke.cont unwind label %lpad, !dbg !53

invoke.cont:                                      ; preds = %sw.bb
  %sub = fsub reassoc nnan ninf nsz arcp afn float %total.045, %call, !dbg !57
  call void @llvm.dbg.value(metadata float %sub, metadata !35, metadata !DIExpression()), !dbg !41
  br label %for.inc, !dbg !58

lpad:                                             ; preds = %sw.default, %sw.bb
  %3 = landingpad { i8*, i32 }
          cleanup
          catch i8* bitcast (i8** @_ZTIi to i8*), !dbg !59
  %4 = extractvalue { i8*, i32 } %3, 1, !dbg !59
  %5 = call i32 @llvm.eh.typeid.for(i8* bitcast (i8** @_ZTIi to i8*)) #4, !dbg !60
  %matches = icmp eq i32 %4, %5, !dbg !60
  br i1 %matches, label %catch, label %ehcleanup, !dbg !60

catch:                                            ; preds = %lpad
  %6 = extractvalue { i8*, i32 } %3, 0, !dbg !59
  %7 = call i8* @__cxa_begin_catch(i8* %6) #4, !dbg !60
  call void @llvm.dbg.value(metadata i32 undef, metadata !38, metadata !DIExpression()), !dbg !61
  call void asm sideeffect "pause", "~{dirflag},~{fpsr},~{flags}"() #4, !dbg !62, !srcloc !64
  call void @llvm.dbg.value(metadata i32* @failures, metadata !65, metadata !DIExpression()), !dbg !71
  %8 = atomicrmw add i32* @failures, i32 1 acq_rel, align 4, !dbg !74
  %9 = add i32 %8, 1, !dbg !74
  %cmp17 = icmp sgt i32 %9, 9, !dbg !75
  %fneg = fneg reassoc nnan ninf nsz arcp afn float %total.045, !dbg !76
  %retval.1 = select i1 %cmp17, float %fneg, float %retval.047, !dbg !76
  call void @__cxa_end_catch() #4, !dbg !77
  br i1 %cmp17, label %cleanup19, label %for.inc

sw.bb3:                                           ; preds = %for.body
  %and = and i64 %indvars.iv, 3, !dbg !78
  %arrayidx5 = getelementptr inbounds [4 x i16], [4 x i16]* @_ZL7kPrimes, i64 0, i64 %and, !dbg !79
  %10 = load i16, i16* %arrayidx5, align 2, !dbg !79, !tbaa !80
  %conv6 = sext i16 %10 to i32, !dbg !79
  %vecinit = insertelement <4 x i32> <i32 1, i32 2, i32 3, i32 poison>, i32 %conv6, i32 3, !dbg !82
  %11 = load <4 x i32>, <4 x i32>* %lanes, align 16, !dbg !83, !tbaa !84
  %add = add <4 x i32> %vecinit, %11, !dbg !83
  store <4 x i32> %add, <4 x i32>* %lanes, align 16, !dbg !83, !tbaa !84
  br label %for.inc, !dbg !85

sw.default:                                       ; preds = %for.body
  invoke void (i8*, ...) @_Z6ReportPKcz(i8* getelementptr inbounds ([9 x i8], [9 x i8]* @.str, i64 0, i64 0), i32 %conv)
          to label %for.inc unwind label %lpad, !dbg !86

for.inc:                                          ; preds = %sw.default, %sw.bb3, %invoke.cont, %catch
  %total.1 = phi float [ %total.045, %sw.default ], [ %total.045, %catch ], [ %total.045, %sw.bb3 ], [ %sub, %invoke.cont ], !dbg !41
  %retval.2 = phi float [ %retval.047, %sw.default ], [ %retval.1, %catch ], [ %retval.047, %sw.bb3 ], [ %retval.047, %invoke.cont ]
  call void @llvm.dbg.value(metadata float %total.1, metadata !35, metadata !DIExpression()), !dbg !41
  %indvars.iv.next = add nuw nsw i64 %indvars.iv, 1, !dbg !87
  call void @llvm.dbg.value(metadata i64 %indvars.iv.next, metadata !36, metadata !DIExpression()), !dbg !42
  %exitcond.not = icmp eq i64 %indvars.iv.next, %wide.trip.count, !dbg !43
  br i1 %exitcond.not, label %cleanup19, label %for.body, !dbg !44, !llvm.loop !88

cleanup19:                                        ; preds = %catch, %for.inc, %entry
  %spec.select = phi float [ 0.000000e+00, %entry ], [ %retval.1, %catch ], [ %total.1, %for.inc ]
  ret float %spec.select, !dbg !92

ehcleanup:                                        ; preds = %lpad
  resume { i8*, i32 } %3, !dbg !92
}

declare i32 @__gxx_personality_v0(...)

declare void @_Z6ReportPKcz(i8*, ...) local_unnamed_addr #1

; Function Attrs: nofree nosync nounwind readnone
declare i32 @llvm.eh.typeid.for(i8*) #2

declare i8* @__cxa_begin_catch(i8*) local_unnamed_addr

declare void @__cxa_end_catch() local_unnamed_addr

define weak_odr hidden i32* @_ZTW8failures() local_unnamed_addr #1 comdat {
  ret i32* @failures
}

; Function Attrs: nofree nosync nounwind readnone speculatable willreturn
declare void @llvm.dbg.value(metadata, metadata, metadata) #3

attributes #0 = { mustprogress "frame-pointer"="none" "min-legal-vector-width"="0" "no-infs-fp-math"="true" "no-nans-fp-math"="true" "no-signed-zeros-fp-math"="true" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-features"="+cx8,+mmx,+sse,+sse2,+x87" "unsafe-fp-math"="true" }
attributes #1 = { "frame-pointer"="none" "no-infs-fp-math"="true" "no-nans-fp-math"="true" "no-signed-zeros-fp-math"="true" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-features"="+cx8,+mmx,+sse,+sse2,+x87" "unsafe-fp-math"="true" }
attributes #2 = { nofree nosync nounwind readnone }
attributes #3 = { nofree nosync nounwind readnone speculatable willreturn }
attributes #4 = { nounwind }

!llvm.dbg.cu = !{!2}
!llvm.module.flags = !{!18, !19}

!0 = !DIGlobalVariableExpression(var: !1, expr: !DIExpression())
!1 = distinct !DIGlobalVariable(name: "failures", scope: !2, file: !7, line: 9, type: !9, isLocal: false, isDefinition: true)
!2 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus_14, file: !3, isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, enums: !4, retainedTypes: !5, globals: !12, splitDebugInlining: false, nameTableKind: None)
!3 = !DIFile(filename: "<stdin>", directory: ".")
!4 = !{}
!5 = !{!6}
!6 = !DIDerivedType(tag: DW_TAG_typedef, name: "Lanes", file: !7, line: 6, baseType: !8)
!7 = !DIFile(filename: "sample.cc", directory: ".")
!8 = !DICompositeType(tag: DW_TAG_array_type, baseType: !9, size: 128, flags: DIFlagVector, elements: !10)
!9 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!10 = !{!11}
!11 = !DISubrange(count: 4)
!12 = !{!0, !13}
!13 = !DIGlobalVariableExpression(var: !14, expr: !DIExpression())
!14 = distinct !DIGlobalVariable(name: "kPrimes", linkageName: "_ZL7kPrimes", scope: !2, file: !7, line: 10, type: !15, isLocal: true, isDefinition: true)
!15 = !DICompositeType(tag: DW_TAG_array_type, baseType: !16, size: 64, elements: !10)
!16 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !17)
!17 = !DIBasicType(name: "short", size: 16, encoding: DW_ATE_signed)
!18 = !{i32 2, !"Debug Info Version", i32 3}
!19 = !{i32 1, !"wchar_size", i32 4}
!20 = distinct !DISubprogram(name: "Total", scope: !7, file: !7, line: 14, type: !21, scopeLine: 14, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !31)
!21 = !DISubroutineType(types: !22)
!22 = !{!23, !24, !29, !30}
!23 = !DIBasicType(name: "float", size: 32, encoding: DW_ATE_float)
!24 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !25, size: 64)
!25 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !26)
!26 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !27, size: 64)
!27 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !28)
!28 = !DICompositeType(tag: DW_TAG_structure_type, name: "Shape", file: !7, line: 2, size: 128, flags: DIFlagFwdDecl | DIFlagNonTrivial, identifier: "_ZTS5Shape")
!29 = !DIBasicType(name: "unsigned int", size: 32, encoding: DW_ATE_unsigned)
!30 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !6, size: 64)
!31 = !{!32, !33, !34, !35, !36, !38}
!32 = !DILocalVariable(name: "shapes", arg: 1, scope: !20, file: !7, line: 14, type: !24)
!33 = !DILocalVariable(name: "count", arg: 2, scope: !20, file: !7, line: 14, type: !29)
!34 = !DILocalVariable(name: "lanes", arg: 3, scope: !20, file: !7, line: 14, type: !30)
!35 = !DILocalVariable(name: "total", scope: !20, file: !7, line: 15, type: !23)
!36 = !DILocalVariable(name: "index", scope: !37, file: !7, line: 16, type: !29)
!37 = distinct !DILexicalBlock(scope: !20, file: !7, line: 16, column: 3)
!38 = !DILocalVariable(scope: !39, file: !7, line: 28, type: !9)
!39 = distinct !DILexicalBlock(scope: !40, file: !7, line: 16, column: 52)
!40 = distinct !DILexicalBlock(scope: !37, file: !7, line: 16, column: 3)
!41 = !DILocation(line: 0, scope: !20)
!42 = !DILocation(line: 0, scope: !37)
!43 = !DILocation(line: 16, column: 34, scope: !40)
!44 = !DILocation(line: 16, column: 3, scope: !37)
!45 = !DILocation(line: 18, column: 15, scope: !46)
!46 = distinct !DILexicalBlock(scope: !39, file: !7, line: 17, column: 9)
!47 = !{!48, !48, i64 0}
!48 = !{!"any pointer", !49, i64 0}
!49 = !{!"omnipotent char", !50, i64 0}
!50 = !{!"Simple C++ TBAA"}
!51 = !DILocation(line: 18, column: 30, scope: !46)
!52 = !DILocation(line: 18, column: 7, scope: !46)
!53 = !DILocation(line: 20, column: 35, scope: !54)
!54 = distinct !DILexicalBlock(scope: !46, file: !7, line: 18, column: 37)
!55 = !{!56, !56, i64 0}
!56 = !{!"vtable pointer", !50, i64 0}
!57 = !DILocation(line: 20, column: 17, scope: !54)
!58 = !DILocation(line: 21, column: 11, scope: !54)
!59 = !DILocation(line: 34, column: 1, scope: !54)
!60 = !DILocation(line: 28, column: 5, scope: !46)
!61 = !DILocation(line: 0, scope: !39)
!62 = !DILocation(line: 29, column: 7, scope: !63)
!63 = distinct !DILexicalBlock(scope: !39, file: !7, line: 28, column: 19)
!64 = !{i64 927}
!65 = !DILocalVariable(name: "counter", arg: 1, scope: !66, file: !7, line: 12, type: !69)
!66 = distinct !DISubprogram(name: "Count", linkageName: "_Z5CountPi", scope: !7, file: !7, line: 12, type: !67, scopeLine: 12, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !70)
!67 = !DISubroutineType(types: !68)
!68 = !{!9, !69}
!69 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !9, size: 64)
!70 = !{!65}
!71 = !DILocation(line: 0, scope: !66, inlinedAt: !72)
!72 = distinct !DILocation(line: 30, column: 11, scope: !73)
!73 = distinct !DILexicalBlock(scope: !63, file: !7, line: 30, column: 11)
!74 = !DILocation(line: 12, column: 41, scope: !66, inlinedAt: !72)
!75 = !DILocation(line: 30, column: 28, scope: !73)
!76 = !DILocation(line: 30, column: 11, scope: !63)
!77 = !DILocation(line: 31, column: 5, scope: !63)
!78 = !DILocation(line: 23, column: 50, scope: !54)
!79 = !DILocation(line: 23, column: 36, scope: !54)
!80 = !{!81, !81, i64 0}
!81 = !{!"short", !49, i64 0}
!82 = !DILocation(line: 23, column: 26, scope: !54)
!83 = !DILocation(line: 23, column: 18, scope: !54)
!84 = !{!49, !49, i64 0}
!85 = !DILocation(line: 24, column: 11, scope: !54)
!86 = !DILocation(line: 26, column: 11, scope: !54)
!87 = !DILocation(line: 16, column: 43, scope: !40)
!88 = distinct !{!88, !44, !89, !90, !91}
!89 = !DILocation(line: 32, column: 3, scope: !37)
!90 = !{!"llvm.loop.mustprogress"}
!91 = !{!"llvm.loop.unroll.disable"}
!92 = !DILocation(line: 34, column: 1, scope: !20)
