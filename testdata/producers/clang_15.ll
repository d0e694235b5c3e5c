; ModuleID = 'sample.cc'
source_filename = "sample.cc"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

%struct.Shape = type <{ ptr, i8, [7 x i8] }>

$_ZTW8failures = comdat any

@failures = thread_local global i32 0, align 4, !dbg !0
@_ZTIi = external constant ptr
@_ZL7kPrimes = internal unnamed_addr constant [4 x i16] [i16 2, i16 3, i16 5, i16 7], align 2, !dbg !19
@.str = private unnamed_addr constant [9 x i8] c"%d sides\00", align 1, !dbg !12

; Function Attrs: mustprogress
define dso_local float @Total(ptr nocapture noundef readonly %shapes, i32 noundef %count, ptr nocapture noundef %lanes) local_unnamed_addr #0 personality ptr @__gxx_personality_v0 !dbg !26 {
entry:
  call void @llvm.dbg.value(metadata ptr %shapes, metadata !38, metadata !DIExpression()), !dbg !47
  call void @llvm.dbg.value(metadata i32 %count, metadata !39, metadata !DIExpression()), !dbg !47
  call void @llvm.dbg.value(metadata ptr %lanes, metadata !40, metadata !DIExpression()), !dbg !47
  call void @llvm.dbg.value(metadata float 0.000000e+00, metadata !41, metadata !DIExpression()), !dbg !47
  call void @llvm.dbg.value(metadata i32 0, metadata !42, metadata !DIExpression()), !dbg !48
  %cmp38.not = icmp eq i32 %count, 0, !dbg !49
  br i1 %cmp38.not, label %cleanup19, label %for.body.preheader, !dbg !50

for.body.preheader:                               ; preds = %entry
  %wide.trip.count = zext i32 %count to i64, !dbg !49
  br label %for.body, !dbg !50

for.body:                                         ; preds = %for.body.preheader, %for.inc
  %indvars.iv = phi i64 [ 0, %for.body.preheader ], [ %indvars.iv.next, %for.inc ]
  %retval.041 = phi float [ undef, %for.body.preheader ], [ %retval.2, %for.inc ]
  %total.040 = phi float [ 0.000000e+00, %for.body.preheader ], [ %total.1, %for.inc ]
  call void @llvm.dbg.value(metadata float %total.040, metadata !41, metadata !DIExpression()), !dbg !47
  call void @llvm.dbg.value(metadata i64 %indvars.iv, metadata !42, metadata !DIExpression()), !dbg !48
  %arrayidx = getelementptr inbounds ptr, ptr %shapes, i64 %indvars.iv, !dbg !51
  %0 = load ptr, ptr %arrayidx, align 8, !dbg !51, !tbaa !53
  %sides = getelementptr inbounds %struct.Shape, ptr %0, i64 0, i32 1, !dbg !57
  %bf.load = load i8, ptr %sides, align 8, !dbg !57
  %bf.clear = and i8 %bf.load, 15, !dbg !57
  %conv = zext i8 %bf.clear to i32, !dbg !51
  switch i32 %conv, label %sw.default [
    i32 3, label %sw.bb
    i32 4, label %sw.bb3
  ], !dbg !58

sw.bb:                                            ; preds = %for.body
  %vtable = load ptr, ptr %0, align 8, !dbg !59, !tbaa !61
  %1 = load ptr, ptr %vtable, align 8, !dbg !59
  %call = invoke noundef float %1(ptr noundef nonnull align 8 dereferenceable(9) %0, float noundef 5.000000e-01)
          to label %invoke.cont unwind label %lpad, !dbg !59

invoke.cont:                                      ; preds = %sw.bb
  %sub = fsub reassoc nnan ninf nsz arcp afn float %total.040, %call, !dbg !63
  call void @llvm.dbg.value(metadata float %sub, metadata !41, metadata !DIExpression()), !dbg !47
  br label %for.inc, !dbg !64

lpad:                                             ; preds = %sw.default, %sw.bb
  %2 = landingpad { ptr, i32 }
          cleanup
          catch ptr @_ZTIi, !dbg !65
  %3 = extractvalue { ptr, i32 } %2, 1, !dbg !65
  %4 = tail call i32 @llvm.eh.typeid.for(ptr nonnull @_ZTIi) #4, !dbg !66
  %matches = icmp eq i32 %3, %4, !dbg !66
  br i1 %matches, label %catch, label %ehcleanup, !dbg !66

catch:                                            ; preds = %lpad
  %5 = extractvalue { ptr, i32 } %2, 0, !dbg !65
  %6 = tail call ptr @__cxa_begin_catch(ptr %5) #4, !dbg !66
  call void @llvm.dbg.value(metadata i32 undef, metadata !44, metadata !DIExpression()), !dbg !67
  tail call void asm sideeffect "pause", "~{dirflag},~{fpsr},~{flags}"() #4, !dbg !68, !srcloc !70
  call void @llvm.dbg.value(metadata ptr @failures, metadata !71, metadata !DIExpression()), !dbg !77
  %7 = atomicrmw add ptr @failures, i32 1 acq_rel, align 4, !dbg !80
  %8 = add i32 %7, 1, !dbg !80
  %cmp17 = icmp sgt i32 %8, 9, !dbg !81
  %fneg = fneg reassoc nnan ninf nsz arcp afn float %total.040, !dbg !82
  %retval.1 = select i1 %cmp17, float %fneg, float %retval.041, !dbg !82
  tail call void @__cxa_end_catch() #4, !dbg !83
  br i1 %cmp17, label %cleanup19, label %for.inc

sw.bb3:                                           ; preds = %for.body
  %and = and i64 %indvars.iv, 3, !dbg !84
  %arrayidx5 = getelementptr inbounds [4 x i16], ptr @_ZL7kPrimes, i64 0, i64 %and, !dbg !85
  %9 = load i16, ptr %arrayidx5, align 2, !dbg !85, !tbaa !86
  %conv6 = sext i16 %9 to i32, !dbg !85
  %vecinit = insertelement <4 x i32> <i32 1, i32 2, i32 3, i32 poison>, i32 %conv6, i64 3, !dbg !88
  %10 = load <4 x i32>, ptr %lanes, align 16, !dbg !89, !tbaa !90
  %add = add <4 x i32> %vecinit, %10, !dbg !89
  store <4 x i32> %add, ptr %lanes, align 16, !dbg !89, !tbaa !90
  br label %for.inc, !dbg !91

sw.default:                                       ; preds = %for.body
  invoke void (ptr, ...) @_Z6ReportPKcz(ptr noundef nonnull @.str, i32 noundef %conv)
          to label %for.inc unwind label %lpad, !dbg !92

for.inc:                                          ; preds = %sw.default, %sw.bb3, %invoke.cont, %catch
  %total.1 = phi float [ %total.040, %sw.default ], [ %total.040, %catch ], [ %total.040, %sw.bb3 ], [ %sub, %invoke.cont ], !dbg !47
  %retval.2 = phi float [ %retval.041, %sw.default ], [ %retval.1, %catch ], [ %retval.041, %sw.bb3 ], [ %retval.041, %invoke.cont ]
  call void @llvm.dbg.value(metadata float %total.1, metadata !41, metadata !DIExpression()), !dbg !47
  %indvars.iv.next = add nuw nsw i64 %indvars.iv, 1, !dbg !93
  call void @llvm.dbg.value(metadata i64 %indvars.iv.next, metadata !42, metadata !DIExpression()), !dbg !48
  %exitcond.not = icmp eq i64 %indvars.iv.next, %wide.trip.count, !dbg !49
  br i1 %exitcond.not, label %cleanup19, label %for.body, !dbg !50, !llvm.loop !94

cleanup19:                                        ; preds = %catch, %for.inc, %entry
  %spec.select = phi float [ 0.000000e+00, %entry ], [ %retval.1, %catch ], [ %total.1, %for.inc ]
  ret float %spec.select, !dbg !98

ehcleanup:                                        ; preds = %lpad
  resume { ptr, i32 } %2, !dbg !98
}

declare i32 @__gxx_personality_v0(...)

declare void @_Z6ReportPKcz(ptr noundef, ...) local_unnamed_addr #1

; Function Attrs: nofree nosync nounwind readnone
declare i32 @llvm.eh.typeid.for(ptr) #2

declare ptr @__cxa_begin_catch(ptr) local_unnamed_addr

declare void @__cxa_end_catch() local_unnamed_addr

define weak_odr hidden noundef ptr @_ZTW8failures() local_unnamed_addr #1 comdat {
  ret ptr @failures
}

; Function Attrs: nocallback nofree nosync nounwind readnone speculatable willreturn
declare void @llvm.dbg.value(metadata, metadata, metadata) #3

attributes #0 = { mustprogress "approx-func-fp-math"="true" "frame-pointer"="none" "min-legal-vector-width"="0" "no-infs-fp-math"="true" "no-nans-fp-math"="true" "no-signed-zeros-fp-math"="true" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-features"="+cx8,+mmx,+sse,+sse2,+x87" "unsafe-fp-math"="true" }
attributes #1 = { "approx-func-fp-math"="true" "frame-pointer"="none" "no-infs-fp-math"="true" "no-nans-fp-math"="true" "no-signed-zeros-fp-math"="true" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-features"="+cx8,+mmx,+sse,+sse2,+x87" "unsafe-fp-math"="true" }
attributes #2 = { nofree nosync nounwind readnone }
attributes #3 = { nocallback nofree nosync nounwind readnone speculatable willreturn }
attributes #4 = { nounwind }

!llvm.dbg.cu = !{!2}
!llvm.module.flags = !{!24, !25}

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
!11 = !{!0, !12, !19}
!12 = !DIGlobalVariableExpression(var: !13, expr: !DIExpression())
!13 = distinct !DIGlobalVariable(scope: null, file: !6, line: 26, type: !14, isLocal: true, isDefinition: true)
!14 = !DICompositeType(tag: DW_TAG_array_type, baseType: !15, size: 72, elements: !17)
!15 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !16)
!16 = !DIBasicType(name: "char", size: 8, encoding: DW_ATE_signed_char)
!17 = !{!18}
!18 = !DISubrange(count: 9)
!19 = !DIGlobalVariableExpression(var: !20, expr: !DIExpression())
!20 = distinct !DIGlobalVariable(name: "kPrimes", linkageName: "_ZL7kPrimes", scope: !2, file: !6, line: 10, type: !21, isLocal: true, isDefinition: true)
!21 = !DICompositeType(tag: DW_TAG_array_type, baseType: !22, size: 64, elements: !9)
!22 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !23)
!23 = !DIBasicType(name: "short", size: 16, encoding: DW_ATE_signed)
!24 = !{i32 2, !"Debug Info Version", i32 3}
!25 = !{i32 1, !"wchar_size", i32 4}
!26 = distinct !DISubprogram(name: "Total", scope: !6, file: !6, line: 14, type: !27, scopeLine: 14, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !37)
!27 = !DISubroutineType(types: !28)
!28 = !{!29, !30, !35, !36}
!29 = !DIBasicType(name: "float", size: 32, encoding: DW_ATE_float)
!30 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !31, size: 64)
!31 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !32)
!32 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !33, size: 64)
!33 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !34)
!34 = !DICompositeType(tag: DW_TAG_structure_type, name: "Shape", file: !6, line: 2, size: 128, flags: DIFlagFwdDecl | DIFlagNonTrivial, identifier: "_ZTS5Shape")
!35 = !DIBasicType(name: "unsigned int", size: 32, encoding: DW_ATE_unsigned)
!36 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !5, size: 64)
!37 = !{!38, !39, !40, !41, !42, !44}
!38 = !DILocalVariable(name: "shapes", arg: 1, scope: !26, file: !6, line: 14, type: !30)
!39 = !DILocalVariable(name: "count", arg: 2, scope: !26, file: !6, line: 14, type: !35)
!40 = !DILocalVariable(name: "lanes", arg: 3, scope: !26, file: !6, line: 14, type: !36)
!41 = !DILocalVariable(name: "total", scope: !26, file: !6, line: 15, type: !29)
!42 = !DILocalVariable(name: "index", scope: !43, file: !6, line: 16, type: !35)
!43 = distinct !DILexicalBlock(scope: !26, file: !6, line: 16, column: 3)
!44 = !DILocalVariable(scope: !45, file: !6, line: 28, type: !8)
!45 = distinct !DILexicalBlock(scope: !46, file: !6, line: 16, column: 52)
!46 = distinct !DILexicalBlock(scope: !43, file: !6, line: 16, column: 3)
!47 = !DILocation(line: 0, scope: !26)
!48 = !DILocation(line: 0, scope: !43)
!49 = !DILocation(line: 16, column: 34, scope: !46)
!50 = !DILocation(line: 16, column: 3, scope: !43)
!51 = !DILocation(line: 18, column: 15, scope: !52)
!52 = distinct !DILexicalBlock(scope: !45, file: !6, line: 17, column: 9)
!53 = !{!54, !54, i64 0}
!54 = !{!"any pointer", !55, i64 0}
!55 = !{!"omnipotent char", !56, i64 0}
!56 = !{!"Simple C++ TBAA"}
!57 = !DILocation(line: 18, column: 30, scope: !52)
!58 = !DILocation(line: 18, column: 7, scope: !52)
!59 = !DILocation(line: 20, column: 35, scope: !60)
!60 = distinct !DILexicalBlock(scope: !52, file: !6, line: 18, column: 37)
!61 = !{!62, !62, i64 0}
!62 = !{!"vtable pointer", !56, i64 0}
!63 = !DILocation(line: 20, column: 17, scope: !60)
!64 = !DILocation(line: 21, column: 11, scope: !60)
!65 = !DILocation(line: 34, column: 1, scope: !60)
!66 = !DILocation(line: 28, column: 5, scope: !52)
!67 = !DILocation(line: 0, scope: !45)
!68 = !DILocation(line: 29, column: 7, scope: !69)
!69 = distinct !DILexicalBlock(scope: !45, file: !6, line: 28, column: 19)
!70 = !{i64 927}
!71 = !DILocalVariable(name: "counter", arg: 1, scope: !72, file: !6, line: 12, type: !75)
!72 = distinct !DISubprogram(name: "Count", linkageName: "_Z5CountPi", scope: !6, file: !6, line: 12, type: !73, scopeLine: 12, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !76)
!73 = !DISubroutineType(types: !74)
!74 = !{!8, !75}
!75 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !8, size: 64)
!76 = !{!71}
!77 = !DILocation(line: 0, scope: !72, inlinedAt: !78)
!78 = distinct !DILocation(line: 30, column: 11, scope: !79)
!79 = distinct !DILexicalBlock(scope: !69, file: !6, line: 30, column: 11)
!80 = !DILocation(line: 12, column: 41, scope: !72, inlinedAt: !78)
!81 = !DILocation(line: 30, column: 28, scope: !79)
!82 = !DILocation(line: 30, column: 11, scope: !69)
!83 = !DILocation(line: 31, column: 5, scope: !69)
!84 = !DILocation(line: 23, column: 50, scope: !60)
!85 = !DILocation(line: 23, column: 36, scope: !60)
!86 = !{!87, !87, i64 0}
!87 = !{!"short", !55, i64 0}
!88 = !DILocation(line: 23, column: 26, scope: !60)
!89 = !DILocation(line: 23, column: 18, scope: !60)
!90 = !{!55, !55, i64 0}
!91 = !DILocation(line: 24, column: 11, scope: !60)
!92 = !DILocation(line: 26, column: 11, scope: !60)
!93 = !DILocation(line: 16, column: 43, scope: !46)
!94 = distinct !{!94, !50, !95, !96, !97}
!95 = !DILocation(line: 32, column: 3, scope: !43)
!96 = !{!"llvm.loop.mustprogress"}
!97 = !{!"llvm.loop.unroll.disable"}
!98 = !DILocation(line: 34, column: 1, scope: !26)
