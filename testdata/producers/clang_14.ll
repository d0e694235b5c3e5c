; ModuleID = 'sample.cc'
source_filename = "sample.cc"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

%struct.Shape = type <{ i32 (...)**, i8, [7 x i8] }>

$_ZTW8failures = comdat any

@failures = thread_local global i32 0, align 4, !dbg !0
@_ZTIi = external constant i8*
@_ZL7kPrimes = internal unnamed_addr constant [4 x i16] [i16 2, i16 3, i16 5, i16 7], align 2, !dbg !12
@.str = private unnamed_addr constant [9 x i8] c"%d sides\00", align 1

; Function Attrs: mustprogress
define dso_local float @Total(%struct.Shape** nocapture noundef readonly %shapes, i32 noundef %count, <4 x i32>* nocapture noundef %lanes) local_unnamed_addr #0 personality i8* bitcast (i32 (...)* @__gxx_personality_v0 to i8*) !dbg !19 {
entry:
  call void @llvm.dbg.value(metadata %struct.Shape** %shapes, metadata !31, metadata !DIExpression()), !dbg !40
  call void @llvm.dbg.value(metadata i32 %count, metadata !32, metadata !DIExpression()), !dbg !40
  call void @llvm.dbg.value(metadata <4 x i32>* %lanes, metadata !33, metadata !DIExpression()), !dbg !40
  call void @llvm.dbg.value(metadata float 0.000000e+00, metadata !34, metadata !DIExpression()), !dbg !40
  call void @llvm.dbg.value(metadata i32 0, metadata !35, metadata !DIExpression()), !dbg !41
  %cmp43.not = icmp eq i32 %count, 0, !dbg !42
  br i1 %cmp43.not, label %cleanup19, label %for.body.preheader, !dbg !43

for.body.preheader:                               ; preds = %entry
  %wide.trip.count = zext i32 %count to i64, !dbg !42
  br label %for.body, !dbg !43

for.body:                                         ; preds = %for.body.preheader, %for.inc
  %indvars.iv = phi i64 [ 0, %for.body.preheader ], [ %indvars.iv.next, %for.inc ]
  %retval.047 = phi float [ undef, %for.body.preheader ], [ %retval.2, %for.inc ]
  %total.045 = phi float [ 0.000000e+00, %for.body.preheader ], [ %total.1, %for.inc ]
  call void @llvm.dbg.value(metadata float %total.045, metadata !34, metadata !DIExpression()), !dbg !40
  call void @llvm.dbg.value(metadata i64 %indvars.iv, metadata !35, metadata !DIExpression()), !dbg !41
  %arrayidx = getelementptr inbounds %struct.Shape*, %struct.Shape** %shapes, i64 %indvars.iv, !dbg !44
  %0 = load %struct.Shape*, %struct.Shape** %arrayidx, align 8, !dbg !44, !tbaa !46
  %sides = getelementptr inbounds %struct.Shape, %struct.Shape* %0, i64 0, i32 1, !dbg !50
  %bf.load = load i8, i8* %sides, align 8, !dbg !50
  %bf.clear = and i8 %bf.load, 15, !dbg !50
  %conv = zext i8 %bf.clear to i32, !dbg !44
  switch i32 %conv, label %sw.default [
    i32 3, label %sw.bb
    i32 4, label %sw.bb3
  ], !dbg !51

sw.bb:                                            ; preds = %for.body
  %1 = bitcast %struct.Shape* %0 to float (%struct.Shape*, float)***, !dbg !52
  %vtable = load float (%struct.Shape*, float)**, float (%struct.Shape*, float)*** %1, align 8, !dbg !52, !tbaa !54
  %2 = load float (%struct.Shape*, float)*, float (%struct.Shape*, float)** %vtable, align 8, !dbg !52
  %call = invoke noundef float %2(%struct.Shape* noundef nonnull align 8 dereferenceable(9) %0, float noundef 5.000000e-01)
          to label %invoke.cont unwind label %lpad, !dbg !52

invoke.cont:                                      ; preds = %sw.bb
  %sub = fsub reassoc nnan ninf nsz arcp afn float %total.045, %call, !dbg !56
  call void @llvm.dbg.value(metadata float %sub, metadata !34, metadata !DIExpression()), !dbg !40
  br label %for.inc, !dbg !57

lpad:                                             ; preds = %sw.default, %sw.bb
  %3 = landingpad { i8*, i32 }
          cleanup
          catch i8* bitcast (i8** @_ZTIi to i8*), !dbg !58
  %4 = extractvalue { i8*, i32 } %3, 1, !dbg !58
  %5 = call i32 @llvm.eh.typeid.for(i8* bitcast (i8** @_ZTIi to i8*)) #4, !dbg !59
  %matches = icmp eq i32 %4, %5, !dbg !59
  br i1 %matches, label %catch, label %ehcleanup, !dbg !59

catch:                                            ; preds = %lpad
  %6 = extractvalue { i8*, i32 } %3, 0, !dbg !58
  %7 = call i8* @__cxa_begin_catch(i8* %6) #4, !dbg !59
  call void @llvm.dbg.value(metadata i32 undef, metadata !37, metadata !DIExpression()), !dbg !60
  call void asm sideeffect "pause", "~{dirflag},~{fpsr},~{flags}"() #4, !dbg !61, !srcloc !63
  call void @llvm.dbg.value(metadata i32* @failures, metadata !64, metadata !DIExpression()), !dbg !70
  %8 = atomicrmw add i32* @failures, i32 1 acq_rel, align 4, !dbg !73
  %9 = add i32 %8, 1, !dbg !73
  %cmp17 = icmp sgt i32 %9, 9, !dbg !74
  %fneg = fneg reassoc nnan ninf nsz arcp afn float %total.045, !dbg !75
  %retval.1 = select i1 %cmp17, float %fneg, float %retval.047, !dbg !75
  call void @__cxa_end_catch() #4, !dbg !76
  br i1 %cmp17, label %cleanup19, label %for.inc

sw.bb3:                                           ; preds = %for.body
  %and = and i64 %indvars.iv, 3, !dbg !77
  %arrayidx5 = getelementptr inbounds [4 x i16], [4 x i16]* @_ZL7kPrimes, i64 0, i64 %and, !dbg !78
  %10 = load i16, i16* %arrayidx5, align 2, !dbg !78, !tbaa !79
  %conv6 = sext i16 %10 to i32, !dbg !78
  %vecinit = insertelement <4 x i32> <i32 1, i32 2, i32 3, i32 poison>, i32 %conv6, i64 3, !dbg !81
  %11 = load <4 x i32>, <4 x i32>* %lanes, align 16, !dbg !82, !tbaa !83
  %add = add <4 x i32> %vecinit, %11, !dbg !82
  store <4 x i32> %add, <4 x i32>* %lanes, align 16, !dbg !82, !tbaa !83
  br label %for.inc, !dbg !84

sw.default:                                       ; preds = %for.body
  invoke void (i8*, ...) @_Z6ReportPKcz(i8* noundef getelementptr inbounds ([9 x i8], [9 x i8]* @.str, i64 0, i64 0), i32 noundef %conv)
          to label %for.inc unwind label %lpad, !dbg !85

for.inc:                                          ; preds = %sw.default, %sw.bb3, %invoke.cont, %catch
  %total.1 = phi float [ %total.045, %sw.default ], [ %total.045, %catch ], [ %total.045, %sw.bb3 ], [ %sub, %invoke.cont ], !dbg !40
  %retval.2 = phi float [ %retval.047, %sw.default ], [ %retval.1, %catch ], [ %retval.047, %sw.bb3 ], [ %retval.047, %invoke.cont ]
  call void @llvm.dbg.value(metadata float %total.1, metadata !34, metadata !DIExpression()), !dbg !40
  %indvars.iv.next = add nuw nsw i64 %indvars.iv, 1, !dbg !86
  call void @llvm.dbg.value(metadata i64 %indvars.iv.next, metadata !35, metadata !DIExpression()), !dbg !41
  %exitcond.not = icmp eq i64 %indvars.iv.next, %wide.trip.count, !dbg !42
  br i1 %exitcond.not, label %cleanup19, label %for.body, !dbg !43, !llvm.loop !87

cleanup19:                                        ; preds = %catch, %for.inc, %entry
  %spec.select = phi float [ 0.000000e+00, %entry ], [ %retval.1, %catch ], [ %total.1, %for.inc ]
  ret float %spec.select, !dbg !91

ehcleanup:                                        ; preds = %lpad
  resume { i8*, i32 } %3, !dbg !91
}

declare i32 @__gxx_personality_v0(...)

declare void @_Z6ReportPKcz(i8* noundef, ...) local_unnamed_addr #1

; Function Attrs: nofree nosync nounwind readnone
declare i32 @llvm.eh.typeid.for(i8*) #2

declare i8* @__cxa_begin_catch(i8*) local_unnamed_addr

declare void @__cxa_end_catch() local_unnamed_addr

define weak_odr hidden noundef i32* @_ZTW8failures() local_unnamed_addr #1 comdat {
  ret i32* @failures
}

; Function Attrs: nofree nosync nounwind readnone speculatable willreturn
declare void @llvm.dbg.value(metadata, metadata, metadata) #3

attributes #0 = { mustprogress "approx-func-fp-math"="true" "frame-pointer"="none" "min-legal-vector-width"="0" "no-infs-fp-math"="true" "no-nans-fp-math"="true" "no-signed-zeros-fp-math"="true" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-features"="+cx8,+mmx,+sse,+sse2,+x87" "unsafe-fp-math"="true" }
attributes #1 = { "approx-func-fp-math"="true" "frame-pointer"="none" "no-infs-fp-math"="true" "no-nans-fp-math"="true" "no-signed-zeros-fp-math"="true" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-features"="+cx8,+mmx,+sse,+sse2,+x87" "unsafe-fp-math"="true" }
attributes #2 = { nofree nosync nounwind readnone }
attributes #3 = { nofree nosync nounwind readnone speculatable willreturn }
attributes #4 = { nounwind }

!llvm.dbg.cu = !{!2}
!llvm.module.flags = !{!17, !18}

!0 = !DIGlobalVariableExpression(var: !1, expr: !DIExpression())
!1 = distinct !DIGlobalVariable(name: "failures", scope: !2, file: !6, line: 9, type: !8, isLocal: false, isDefinition: true)
!2 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus_14, file: !3, isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, retainedTypes: !4, globals: !11, splitDebugInlining: false, nameTableKind: None)
!3 = !DIFile(filename: "<stdin>", directory: ".")
!4 = !{!5}
!5 = !DIDerivedType(tag: DW_TAG_typedef, name: "Lanes", file: !6, line: 6, baseType: !7)
!6 = !DIFile(filename: "sample.cc", directory: ".")
!7 = !DICompositeType(tag: DW_TAG_array_type, baseType: !8, size: 128, flags: DIFlagVector, elements: !9)
!8 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!9 = !{!10}
!10 = !DISubrange(count: 4)
!11 = !{!0, !12}
!12 = !DIGlobalVariableExpression(var: !13, expr: !DIExpression())
!13 = distinct !DIGlobalVariable(name: "kPrimes", linkageName: "_ZL7kPrimes", scope: !2, file: !6, line: 10, type: !14, isLocal: true, isDefinition: true)
!14 = !DICompositeType(tag: DW_TAG_array_type, baseType: !15, size: 64, elements: !9)
!15 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !16)
!16 = !DIBasicType(name: "short", size: 16, encoding: DW_ATE_signed)
!17 = !{i32 2, !"Debug Info Version", i32 3}
!18 = !{i32 1, !"wchar_size", i32 4}
!19 = distinct !DISubprogram(name: "Total", scope: !6, file: !6, line: 14, type: !20, scopeLine: 14, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !30)
!20 = !DISubroutineType(types: !21)
!21 = !{!22, !23, !28, !29}
!22 = !DIBasicType(name: "float", size: 32, encoding: DW_ATE_float)
!23 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !24, size: 64)
!24 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !25)
!25 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !26, size: 64)
!26 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !27)
!27 = !DICompositeType(tag: DW_TAG_structure_type, name: "Shape", file: !6, line: 2, size: 128, flags: DIFlagFwdDecl | DIFlagNonTrivial, identifier: "_ZTS5Shape")
!28 = !DIBasicType(name: "unsigned int", size: 32, encoding: DW_ATE_unsigned)
!29 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !5, size: 64)
!30 = !{!31, !32, !33, !34, !35, !37}
!31 = !DILocalVariable(name: "shapes", arg: 1, scope: !19, file: !6, line: 14, type: !23)
!32 = !DILocalVariable(name: "count", arg: 2, scope: !19, file: !6, line: 14, type: !28)
!33 = !DILocalVariable(name: "lanes", arg: 3, scope: !19, file: !6, line: 14, type: !29)
!34 = !DILocalVariable(name: "total", scope: !19, file: !6, line: 15, type: !22)
!35 = !DILocalVariable(name: "index", scope: !36, file: !6, line: 16, type: !28)
!36 = distinct !DILexicalBlock(scope: !19, file: !6, line: 16, column: 3)
!37 = !DILocalVariable(scope: !38, file: !6, line: 28, type: !8)
!38 = distinct !DILexicalBlock(scope: !39, file: !6, line: 16, column: 52)
!39 = distinct !DILexicalBlock(scope: !36, file: !6, line: 16, column: 3)
!40 = !DILocation(line: 0, scope: !19)
!41 = !DILocation(line: 0, scope: !36)
!42 = !DILocation(line: 16, column: 34, scope: !39)
!43 = !DILocation(line: 16, column: 3, scope: !36)
!44 = !DILocation(line: 18, column: 15, scope: !45)
!45 = distinct !DILexicalBlock(scope: !38, file: !6, line: 17, column: 9)
!46 = !{!47, !47, i64 0}
!47 = !{!"any pointer", !48, i64 0}
!48 = !{!"omnipotent char", !49, i64 0}
!49 = !{!"Simple C++ TBAA"}
!50 = !DILocation(line: 18, column: 30, scope: !45)
!51 = !DILocation(line: 18, column: 7, scope: !45)
!52 = !DILocation(line: 20, column: 35, scope: !53)
!53 = distinct !DILexicalBlock(scope: !45, file: !6, line: 18, column: 37)
!54 = !{!55, !55, i64 0}
!55 = !{!"vtable pointer", !49, i64 0}
!56 = !DILocation(line: 20, column: 17, scope: !53)
!57 = !DILocation(line: 21, column: 11, scope: !53)
!58 = !DILocation(line: 34, column: 1, scope: !53)
!59 = !DILocation(line: 28, column: 5, scope: !45)
!60 = !DILocation(line: 0, scope: !38)
!61 = !DILocation(line: 29, column: 7, scope: !62)
!62 = distinct !DILexicalBlock(scope: !38, file: !6, line: 28, column: 19)
!63 = !{i64 927}
!64 = !DILocalVariable(name: "counter", arg: 1, scope: !65, file: !6, line: 12, type: !68)
!65 = distinct !DISubprogram(name: "Count", linkageName: "_Z5CountPi", scope: !6, file: !6, line: 12, type: !66, scopeLine: 12, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !69)
!66 = !DISubroutineType(types: !67)
!67 = !{!8, !68}
!68 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !8, size: 64)
!69 = !{!64}
!70 = !DILocation(line: 0, scope: !65, inlinedAt: !71)
!71 = distinct !DILocation(line: 30, column: 11, scope: !72)
!72 = distinct !DILexicalBlock(scope: !62, file: !6, line: 30, column: 11)
!73 = !DILocation(line: 12, column: 41, scope: !65, inlinedAt: !71)
!74 = !DILocation(line: 30, column: 28, scope: !72)
!75 = !DILocation(line: 30, column: 11, scope: !62)
!76 = !DILocation(line: 31, column: 5, scope: !62)
!77 = !DILocation(line: 23, column: 50, scope: !53)
!78 = !DILocation(line: 23, column: 36, scope: !53)
!79 = !{!80, !80, i64 0}
!80 = !{!"short", !48, i64 0}
!81 = !DILocation(line: 23, column: 26, scope: !53)
!82 = !DILocation(line: 23, column: 18, scope: !53)
!83 = !{!48, !48, i64 0}
!84 = !DILocation(line: 24, column: 11, scope: !53)
!85 = !DILocation(line: 26, column: 11, scope: !53)
!86 = !DILocation(line: 16, column: 43, scope: !39)
!87 = distinct !{!87, !43, !88, !89, !90}
!88 = !DILocation(line: 32, column: 3, scope: !36)
!89 = !{!"llvm.loop.mustprogress"}
!90 = !{!"llvm.loop.unroll.disable"}
!91 = !DILocation(line: 34, column: 1, scope: !19)
