; ModuleID = 'sample.cc'
source_filename = "sample.cc"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

$_ZTW8failures = comdat any

@failures = thread_local global i32 0, align 4, !dbg !0
@_ZTIi = external constant ptr
@_ZL7kPrimes = internal unnamed_addr constant [4 x i16] [i16 2, i16 3, i16 5, i16 7], align 2, !dbg !19
@.str = private unnamed_addr constant [9 x i8] c"%d sides\00", align 1, !dbg !12

; Function Attrs: mustprogress
define dso_local nofpclass(nan inf) float @Total(ptr nocapture noundef readonly %shapes, i32 noundef %count, ptr nocapture noundef %lanes) local_unnamed_addr #0 personality ptr @__gxx_personality_v0 !dbg !27 {
entry:
    #dbg_value(ptr %shapes, !39, !DIExpression(), !48)
    #dbg_value(i32 %count, !40, !DIExpression(), !48)
    #dbg_value(ptr %lanes, !41, !DIExpression(), !48)
    #dbg_value(float 0.000000e+00, !42, !DIExpression(), !48)
    #dbg_value(i32 0, !43, !DIExpression(), !49)
  %cmp.not38.not = icmp eq i32 %count, 0, !dbg !50
  br i1 %cmp.not38.not, label %cleanup19, label %for.body.lr.ph, !dbg !51

for.body.lr.ph:                                   ; preds = %entry
  %0 = tail call align 4 ptr @llvm.threadlocal.address.p0(ptr align 4 @failures)
  %wide.trip.count = zext i32 %count to i64, !dbg !50
  br label %for.body, !dbg !51

for.body:                                         ; preds = %for.body.lr.ph, %for.inc
  %indvars.iv = phi i64 [ 0, %for.body.lr.ph ], [ %indvars.iv.next, %for.inc ]
  %retval.041 = phi float [ undef, %for.body.lr.ph ], [ %retval.2, %for.inc ]
  %total.040 = phi float [ 0.000000e+00, %for.body.lr.ph ], [ %total.1, %for.inc ]
    #dbg_value(float %total.040, !42, !DIExpression(), !48)
    #dbg_value(i64 %indvars.iv, !43, !DIExpression(), !49)
  %arrayidx = getelementptr inbounds nuw ptr, ptr %shapes, i64 %indvars.iv, !dbg !52
  %1 = load ptr, ptr %arrayidx, align 8, !dbg !52, !tbaa !54
  %sides = getelementptr inbounds nuw i8, ptr %1, i64 8, !dbg !59
  %bf.load = load i8, ptr %sides, align 8, !dbg !59
  %bf.clear = and i8 %bf.load, 15, !dbg !59
  switch i8 %bf.clear, label %sw.default [
    i8 3, label %sw.bb
    i8 4, label %sw.bb3
  ], !dbg !60

sw.bb:                                            ; preds = %for.body
  %vtable = load ptr, ptr %1, align 8, !dbg !61, !tbaa !63
  %2 = load ptr, ptr %vtable, align 8, !dbg !61
  %call = invoke noundef nofpclass(nan inf) float %2(ptr noundef nonnull align 8 dereferenceable(9) %1, float noundef nofpclass(nan inf) 5.000000e-01)
          to label %invoke.cont unwind label %lpad, !dbg !61

invoke.cont:                                      ; preds = %sw.bb
  %sub = fsub reassoc nnan ninf nsz arcp afn float %total.040, %call, !dbg !65
    #dbg_value(float %sub, !42, !DIExpression(), !48)
  br label %for.inc, !dbg !66

lpad:                                             ; preds = %sw.default, %sw.bb
  %3 = landingpad { ptr, i32 }
          cleanup
          catch ptr @_ZTIi, !dbg !67
  %4 = extractvalue { ptr, i32 } %3, 1, !dbg !67
  %5 = tail call i32 @llvm.eh.typeid.for.p0(ptr nonnull @_ZTIi) #4, !dbg !68
  %matches = icmp eq i32 %4, %5, !dbg !68
  br i1 %matches, label %catch, label %ehcleanup, !dbg !68

catch:                                            ; preds = %lpad
  %6 = extractvalue { ptr, i32 } %3, 0, !dbg !67
  %7 = tail call ptr @__cxa_begin_catch(ptr %6) #4, !dbg !68
    #dbg_value(i32 poison, !45, !DIExpression(), !69)
  tail call void asm sideeffect "pause", "~{dirflag},~{fpsr},~{flags}"() #4, !dbg !70, !srcloc !72
    #dbg_value(ptr %0, !73, !DIExpression(), !79)
  %8 = atomicrmw add ptr %0, i32 1 acq_rel, align 4, !dbg !82
  %9 = add i32 %8, 1, !dbg !82
  %cmp17 = icmp slt i32 %9, 10, !dbg !83
  %fneg = fneg reassoc nnan ninf nsz arcp afn float %total.040, !dbg !83
  %retval.1 = select nsz i1 %cmp17, float %retval.041, float %fneg, !dbg !83
  tail call void @__cxa_end_catch() #4, !dbg !84
  br i1 %cmp17, label %for.inc, label %cleanup19

sw.bb3:                                           ; preds = %for.body
  %and = and i64 %indvars.iv, 3, !dbg !85
  %arrayidx5 = getelementptr inbounds nuw [4 x i16], ptr @_ZL7kPrimes, i64 0, i64 %and, !dbg !86
  %10 = load i16, ptr %arrayidx5, align 2, !dbg !86, !tbaa !87
  %conv6 = sext i16 %10 to i32, !dbg !86
  %vecinit = insertelement <4 x i32> <i32 1, i32 2, i32 3, i32 poison>, i32 %conv6, i64 3, !dbg !89
  %11 = load <4 x i32>, ptr %lanes, align 16, !dbg !90, !tbaa !91
  %add = add <4 x i32> %vecinit, %11, !dbg !90
  store <4 x i32> %add, ptr %lanes, align 16, !dbg !90, !tbaa !91
  br label %for.inc, !dbg !92

sw.default:                                       ; preds = %for.body
  %conv = zext nneg i8 %bf.clear to i32, !dbg !52
  invoke void (ptr, ...) @_Z6ReportPKcz(ptr noundef nonnull @.str, i32 noundef %conv)
          to label %for.inc unwind label %lpad, !dbg !93

for.inc:                                          ; preds = %sw.default, %sw.bb3, %invoke.cont, %catch
  %total.1 = phi nsz float [ %total.040, %sw.default ], [ %total.040, %catch ], [ %total.040, %sw.bb3 ], [ %sub, %invoke.cont ], !dbg !48
  %retval.2 = phi nsz float [ %retval.041, %sw.default ], [ %retval.1, %catch ], [ %retval.041, %sw.bb3 ], [ %retval.041, %invoke.cont ]
    #dbg_value(float %total.1, !42, !DIExpression(), !48)
  %indvars.iv.next = add nuw nsw i64 %indvars.iv, 1, !dbg !94
    #dbg_value(i64 %indvars.iv.next, !43, !DIExpression(), !49)
  %exitcond.not = icmp eq i64 %indvars.iv.next, %wide.trip.count, !dbg !50
  br i1 %exitcond.not, label %cleanup19, label %for.body, !dbg !51, !llvm.loop !95

cleanup19:                                        ; preds = %catch, %for.inc, %entry
  %retval.4 = phi float [ 0.000000e+00, %entry ], [ %retval.1, %catch ], [ %total.1, %for.inc ]
  ret float %retval.4, !dbg !99

ehcleanup:                                        ; preds = %lpad
  resume { ptr, i32 } %3, !dbg !99
}

declare i32 @__gxx_personality_v0(...)

declare void @_Z6ReportPKcz(ptr noundef, ...) local_unnamed_addr #1

; Function Attrs: nofree nosync nounwind memory(none)
declare i32 @llvm.eh.typeid.for.p0(ptr) #2

declare ptr @__cxa_begin_catch(ptr) local_unnamed_addr

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare nonnull ptr @llvm.threadlocal.address.p0(ptr nonnull) #3

declare void @__cxa_end_catch() local_unnamed_addr

define weak_odr hidden noundef ptr @_ZTW8failures() local_unnamed_addr #1 comdat {
  %1 = tail call align 4 ptr @llvm.threadlocal.address.p0(ptr align 4 @failures)
  ret ptr %1
}

attributes #0 = { mustprogress "approx-func-fp-math"="true" "min-legal-vector-width"="0" "no-infs-fp-math"="true" "no-nans-fp-math"="true" "no-signed-zeros-fp-math"="true" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-features"="+cx8,+mmx,+sse,+sse2,+x87" }
attributes #1 = { "approx-func-fp-math"="true" "no-infs-fp-math"="true" "no-nans-fp-math"="true" "no-signed-zeros-fp-math"="true" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-features"="+cx8,+mmx,+sse,+sse2,+x87" }
attributes #2 = { nofree nosync nounwind memory(none) }
attributes #3 = { mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #4 = { nounwind }

!llvm.dbg.cu = !{!2}
!llvm.module.flags = !{!24, !25, !26}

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
!26 = !{i32 7, !"debug-info-assignment-tracking", i1 true}
!27 = distinct !DISubprogram(name: "Total", scope: !6, file: !6, line: 14, type: !28, scopeLine: 14, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !38)
!28 = !DISubroutineType(types: !29)
!29 = !{!30, !31, !36, !37}
!30 = !DIBasicType(name: "float", size: 32, encoding: DW_ATE_float)
!31 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !32, size: 64)
!32 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !33)
!33 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !34, size: 64)
!34 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !35)
!35 = !DICompositeType(tag: DW_TAG_structure_type, name: "Shape", file: !6, line: 2, size: 128, flags: DIFlagFwdDecl | DIFlagNonTrivial, identifier: "_ZTS5Shape")
!36 = !DIBasicType(name: "unsigned int", size: 32, encoding: DW_ATE_unsigned)
!37 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !5, size: 64)
!38 = !{!39, !40, !41, !42, !43, !45}
!39 = !DILocalVariable(name: "shapes", arg: 1, scope: !27, file: !6, line: 14, type: !31)
!40 = !DILocalVariable(name: "count", arg: 2, scope: !27, file: !6, line: 14, type: !36)
!41 = !DILocalVariable(name: "lanes", arg: 3, scope: !27, file: !6, line: 14, type: !37)
!42 = !DILocalVariable(name: "total", scope: !27, file: !6, line: 15, type: !30)
!43 = !DILocalVariable(name: "index", scope: !44, file: !6, line: 16, type: !36)
!44 = distinct !DILexicalBlock(scope: !27, file: !6, line: 16, column: 3)
!45 = !DILocalVariable(scope: !46, file: !6, line: 28, type: !8)
!46 = distinct !DILexicalBlock(scope: !47, file: !6, line: 16, column: 52)
!47 = distinct !DILexicalBlock(scope: !44, file: !6, line: 16, column: 3)
!48 = !DILocation(line: 0, scope: !27)
!49 = !DILocation(line: 0, scope: !44)
!50 = !DILocation(line: 16, column: 34, scope: !47)
!51 = !DILocation(line: 16, column: 3, scope: !44)
!52 = !DILocation(line: 18, column: 15, scope: !53)
!53 = distinct !DILexicalBlock(scope: !46, file: !6, line: 17, column: 9)
!54 = !{!55, !55, i64 0}
!55 = !{!"p1 _ZTS5Shape", !56, i64 0}
!56 = !{!"any pointer", !57, i64 0}
!57 = !{!"omnipotent char", !58, i64 0}
!58 = !{!"Simple C++ TBAA"}
!59 = !DILocation(line: 18, column: 30, scope: !53)
!60 = !DILocation(line: 18, column: 7, scope: !53)
!61 = !DILocation(line: 20, column: 35, scope: !62)
!62 = distinct !DILexicalBlock(scope: !53, file: !6, line: 18, column: 37)
!63 = !{!64, !64, i64 0}
!64 = !{!"vtable pointer", !58, i64 0}
!65 = !DILocation(line: 20, column: 17, scope: !62)
!66 = !DILocation(line: 21, column: 11, scope: !62)
!67 = !DILocation(line: 34, column: 1, scope: !62)
!68 = !DILocation(line: 28, column: 5, scope: !53)
!69 = !DILocation(line: 0, scope: !46)
!70 = !DILocation(line: 29, column: 7, scope: !71)
!71 = distinct !DILexicalBlock(scope: !46, file: !6, line: 28, column: 19)
!72 = !{i64 927}
!73 = !DILocalVariable(name: "counter", arg: 1, scope: !74, file: !6, line: 12, type: !77)
!74 = distinct !DISubprogram(name: "Count", linkageName: "_Z5CountPi", scope: !6, file: !6, line: 12, type: !75, scopeLine: 12, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !78)
!75 = !DISubroutineType(types: !76)
!76 = !{!8, !77}
!77 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !8, size: 64)
!78 = !{!73}
!79 = !DILocation(line: 0, scope: !74, inlinedAt: !80)
!80 = distinct !DILocation(line: 30, column: 11, scope: !81)
!81 = distinct !DILexicalBlock(scope: !71, file: !6, line: 30, column: 11)
!82 = !DILocation(line: 12, column: 41, scope: !74, inlinedAt: !80)
!83 = !DILocation(line: 30, column: 28, scope: !81)
!84 = !DILocation(line: 31, column: 5, scope: !71)
!85 = !DILocation(line: 23, column: 50, scope: !62)
!86 = !DILocation(line: 23, column: 36, scope: !62)
!87 = !{!88, !88, i64 0}
!88 = !{!"short", !57, i64 0}
!89 = !DILocation(line: 23, column: 26, scope: !62)
!90 = !DILocation(line: 23, column: 18, scope: !62)
!91 = !{!57, !57, i64 0}
!92 = !DILocation(line: 24, column: 11, scope: !62)
!93 = !DILocation(line: 26, column: 11, scope: !62)
!94 = !DILocation(line: 16, column: 43, scope: !47)
!95 = distinct !{!95, !51, !96, !97, !98}
!96 = !DILocation(line: 32, column: 3, scope: !44)
!97 = !{!"llvm.loop.mustprogress"}
!98 = !{!"llvm.loop.unroll.disable"}
!99 = !DILocation(line: 34, column: 1, scope: !27)
