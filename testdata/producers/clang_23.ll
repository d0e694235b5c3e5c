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
define dso_local nofpclass(nan inf) float @Total(ptr nofree noundef readonly captures(none) %shapes, i32 noundef %count, ptr nofree noundef captures(none) %lanes) local_unnamed_addr #0 personality ptr @__gxx_personality_v0 !dbg !31 {
entry:
    #dbg_value(ptr %shapes, !43, !DIExpression(), !52)
    #dbg_value(i32 %count, !44, !DIExpression(), !52)
    #dbg_value(ptr %lanes, !45, !DIExpression(), !52)
    #dbg_value(float 0.000000e+00, !46, !DIExpression(), !52)
    #dbg_value(i32 0, !47, !DIExpression(), !53)
  %cmp.not38.not = icmp eq i32 %count, 0, !dbg !54
  br i1 %cmp.not38.not, label %cleanup19, label %for.body.lr.ph, !dbg !55

for.body.lr.ph:                                   ; preds = %entry
  %0 = tail call align 4 ptr @llvm.threadlocal.address.p0(ptr align 4 @failures)
  %wide.trip.count = zext i32 %count to i64, !dbg !54
  br label %for.body, !dbg !55

for.body:                                         ; preds = %for.body.lr.ph, %for.inc
  %indvars.iv = phi i64 [ 0, %for.body.lr.ph ], [ %indvars.iv.next, %for.inc ]
  %retval.041 = phi float [ undef, %for.body.lr.ph ], [ %retval.2, %for.inc ]
  %total.040 = phi float [ 0.000000e+00, %for.body.lr.ph ], [ %total.1, %for.inc ]
    #dbg_value(float %total.040, !46, !DIExpression(), !52)
    #dbg_value(i64 %indvars.iv, !47, !DIExpression(), !53)
  %arrayidx = getelementptr inbounds nuw [8 x i8], ptr %shapes, i64 %indvars.iv, !dbg !56
  %1 = load ptr, ptr %arrayidx, align 8, !dbg !56, !tbaa !58
  %sides = getelementptr inbounds nuw i8, ptr %1, i64 8, !dbg !61
  %bf.load = load i8, ptr %sides, align 8, !dbg !61
  %bf.clear = and i8 %bf.load, 15, !dbg !61
  switch i8 %bf.clear, label %sw.default [
    i8 3, label %sw.bb
    i8 4, label %sw.bb3
  ], !dbg !62

sw.bb:                                            ; preds = %for.body
  %vtable = load ptr, ptr %1, align 8, !dbg !63, !tbaa !65
  %2 = load ptr, ptr %vtable, align 8, !dbg !63
  %call = invoke noundef nofpclass(nan inf) float %2(ptr noundef nonnull align 8 dereferenceable(9) %1, float noundef nofpclass(nan inf) 5.000000e-01)
          to label %invoke.cont unwind label %lpad, !dbg !63

invoke.cont:                                      ; preds = %sw.bb
  %sub = fsub reassoc nnan ninf nsz arcp afn float %total.040, %call, !dbg !67
    #dbg_value(float %sub, !46, !DIExpression(), !52)
  br label %for.inc, !dbg !68

lpad:                                             ; preds = %sw.default, %sw.bb
  %3 = landingpad { ptr, i32 }
          cleanup
          catch ptr @_ZTIi, !dbg !69
  %4 = extractvalue { ptr, i32 } %3, 1, !dbg !69
  %5 = tail call i32 @llvm.eh.typeid.for.p0(ptr nonnull @_ZTIi) #4, !dbg !70
  %matches = icmp eq i32 %4, %5, !dbg !70
  br i1 %matches, label %catch, label %ehcleanup, !dbg !70

catch:                                            ; preds = %lpad
  %6 = extractvalue { ptr, i32 } %3, 0, !dbg !69
  %7 = tail call ptr @__cxa_begin_catch(ptr %6) #4, !dbg !70
    #dbg_value(i32 poison, !49, !DIExpression(), !71)
  tail call void asm sideeffect "pause", "~{dirflag},~{fpsr},~{flags}"() #4, !dbg !72, !srcloc !74
    #dbg_value(ptr %0, !75, !DIExpression(), !81)
  %8 = atomicrmw add ptr %0, i32 1 acq_rel, align 4, !dbg !84
  %9 = add i32 %8, 1, !dbg !84
  %cmp17 = icmp slt i32 %9, 10, !dbg !85
  %fneg = fneg reassoc nnan ninf nsz arcp afn float %total.040, !dbg !85
  %retval.1 = select nsz i1 %cmp17, float %retval.041, float %fneg, !dbg !85
  tail call void @__cxa_end_catch() #4, !dbg !86
  br i1 %cmp17, label %for.inc, label %cleanup19

sw.bb3:                                           ; preds = %for.body
  %and = and i64 %indvars.iv, 3, !dbg !87
  %arrayidx5 = getelementptr inbounds nuw [2 x i8], ptr @_ZL7kPrimes, i64 %and, !dbg !88
  %10 = load i16, ptr %arrayidx5, align 2, !dbg !88, !tbaa !89
  %conv6 = sext i16 %10 to i32, !dbg !88
  %vecinit = insertelement <4 x i32> <i32 1, i32 2, i32 3, i32 poison>, i32 %conv6, i64 3, !dbg !91
  %11 = load <4 x i32>, ptr %lanes, align 16, !dbg !92, !tbaa !93
  %add = add <4 x i32> %vecinit, %11, !dbg !92
  store <4 x i32> %add, ptr %lanes, align 16, !dbg !92, !tbaa !93
  br label %for.inc, !dbg !94

sw.default:                                       ; preds = %for.body
  %conv = zext nneg i8 %bf.clear to i32, !dbg !56
  invoke void (ptr, ...) @_Z6ReportPKcz(ptr noundef nonnull @.str, i32 noundef %conv)
          to label %for.inc unwind label %lpad, !dbg !95

for.inc:                                          ; preds = %sw.default, %sw.bb3, %invoke.cont, %catch
  %total.1 = phi nsz float [ %total.040, %sw.default ], [ %total.040, %catch ], [ %sub, %invoke.cont ], [ %total.040, %sw.bb3 ], !dbg !52
  %retval.2 = phi nsz float [ %retval.041, %sw.default ], [ %retval.1, %catch ], [ %retval.041, %invoke.cont ], [ %retval.041, %sw.bb3 ]
    #dbg_value(float %total.1, !46, !DIExpression(), !52)
  %indvars.iv.next = add nuw nsw i64 %indvars.iv, 1, !dbg !96
    #dbg_value(i64 %indvars.iv.next, !47, !DIExpression(), !53)
  %exitcond.not = icmp eq i64 %indvars.iv.next, %wide.trip.count, !dbg !54
  br i1 %exitcond.not, label %cleanup19, label %for.body, !dbg !55, !llvm.loop !97

cleanup19:                                        ; preds = %catch, %for.inc, %entry
  %retval.4 = phi float [ 0.000000e+00, %entry ], [ %retval.1, %catch ], [ %total.1, %for.inc ]
  ret float %retval.4, !dbg !101

ehcleanup:                                        ; preds = %lpad
  resume { ptr, i32 } %3, !dbg !101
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

attributes #0 = { mustprogress "min-legal-vector-width"="0" "no-signed-zeros-fp-math"="true" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-features"="+cx8,+mmx,+sse,+sse2,+x87" }
attributes #1 = { "no-signed-zeros-fp-math"="true" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-features"="+cx8,+mmx,+sse,+sse2,+x87" }
attributes #2 = { nofree nosync nounwind memory(none) }
attributes #3 = { mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #4 = { nounwind }

!llvm.dbg.cu = !{!2}
!llvm.module.flags = !{!24, !25}
!llvm.errno.tbaa = !{!26}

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
!25 = !{i32 7, !"debug-info-assignment-tracking", i1 true}
!26 = !{!27, !28, i64 0}
!27 = !{!"__libc_errno", !28, i64 0}
!28 = !{!"int", !29, i64 0}
!29 = !{!"omnipotent char", !30, i64 0}
!30 = !{!"Simple C++ TBAA"}
!31 = distinct !DISubprogram(name: "Total", scope: !6, file: !6, line: 14, type: !32, scopeLine: 14, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !42)
!32 = !DISubroutineType(types: !33)
!33 = !{!34, !35, !40, !41}
!34 = !DIBasicType(name: "float", size: 32, encoding: DW_ATE_float)
!35 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !36, size: 64)
!36 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !37)
!37 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !38, size: 64)
!38 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !39)
!39 = !DICompositeType(tag: DW_TAG_structure_type, name: "Shape", file: !6, line: 2, size: 128, flags: DIFlagFwdDecl | DIFlagNonTrivial, identifier: "_ZTS5Shape")
!40 = !DIBasicType(name: "unsigned int", size: 32, encoding: DW_ATE_unsigned)
!41 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !5, size: 64)
!42 = !{!43, !44, !45, !46, !47, !49}
!43 = !DILocalVariable(name: "shapes", arg: 1, scope: !31, file: !6, line: 14, type: !35)
!44 = !DILocalVariable(name: "count", arg: 2, scope: !31, file: !6, line: 14, type: !40)
!45 = !DILocalVariable(name: "lanes", arg: 3, scope: !31, file: !6, line: 14, type: !41)
!46 = !DILocalVariable(name: "total", scope: !31, file: !6, line: 15, type: !34)
!47 = !DILocalVariable(name: "index", scope: !48, file: !6, line: 16, type: !40)
!48 = distinct !DILexicalBlock(scope: !31, file: !6, line: 16, column: 3)
!49 = !DILocalVariable(scope: !50, file: !6, line: 28, type: !8)
!50 = distinct !DILexicalBlock(scope: !51, file: !6, line: 16, column: 52)
!51 = distinct !DILexicalBlock(scope: !48, file: !6, line: 16, column: 3)
!52 = !DILocation(line: 0, scope: !31)
!53 = !DILocation(line: 0, scope: !48)
!54 = !DILocation(line: 16, column: 34, scope: !51)
!55 = !DILocation(line: 16, column: 3, scope: !48)
!56 = !DILocation(line: 18, column: 15, scope: !57)
!57 = distinct !DILexicalBlock(scope: !50, file: !6, line: 17, column: 9)
!58 = !{!59, !59, i64 0}
!59 = !{!"p1 _ZTS5Shape", !60, i64 0}
!60 = !{!"any pointer", !29, i64 0}
!61 = !DILocation(line: 18, column: 30, scope: !57)
!62 = !DILocation(line: 18, column: 7, scope: !57)
!63 = !DILocation(line: 20, column: 35, scope: !64)
!64 = distinct !DILexicalBlock(scope: !57, file: !6, line: 18, column: 37)
!65 = !{!66, !66, i64 0}
!66 = !{!"vtable pointer", !30, i64 0}
!67 = !DILocation(line: 20, column: 17, scope: !64)
!68 = !DILocation(line: 21, column: 11, scope: !64)
!69 = !DILocation(line: 34, column: 1, scope: !64)
!70 = !DILocation(line: 28, column: 5, scope: !57)
!71 = !DILocation(line: 0, scope: !50)
!72 = !DILocation(line: 29, column: 7, scope: !73)
!73 = distinct !DILexicalBlock(scope: !50, file: !6, line: 28, column: 19)
!74 = !{i64 927}
!75 = !DILocalVariable(name: "counter", arg: 1, scope: !76, file: !6, line: 12, type: !79)
!76 = distinct !DISubprogram(name: "Count", linkageName: "_Z5CountPi", scope: !6, file: !6, line: 12, type: !77, scopeLine: 12, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !80)
!77 = !DISubroutineType(types: !78)
!78 = !{!8, !79}
!79 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !8, size: 64)
!80 = !{!75}
!81 = !DILocation(line: 0, scope: !76, inlinedAt: !82)
!82 = distinct !DILocation(line: 30, column: 11, scope: !83)
!83 = distinct !DILexicalBlock(scope: !73, file: !6, line: 30, column: 11)
!84 = !DILocation(line: 12, column: 41, scope: !76, inlinedAt: !82)
!85 = !DILocation(line: 30, column: 28, scope: !83)
!86 = !DILocation(line: 31, column: 5, scope: !73)
!87 = !DILocation(line: 23, column: 50, scope: !64)
!88 = !DILocation(line: 23, column: 36, scope: !64)
!89 = !{!90, !90, i64 0}
!90 = !{!"short", !29, i64 0}
!91 = !DILocation(line: 23, column: 26, scope: !64)
!92 = !DILocation(line: 23, column: 18, scope: !64)
!93 = !{!29, !29, i64 0}
!94 = !DILocation(line: 24, column: 11, scope: !64)
!95 = !DILocation(line: 26, column: 11, scope: !64)
!96 = !DILocation(line: 16, column: 43, scope: !51)
!97 = distinct !{!97, !55, !98, !99, !100}
!98 = !DILocation(line: 32, column: 3, scope: !48)
!99 = !{!"llvm.loop.mustprogress"}
!100 = !{!"llvm.loop.unroll.disable"}
!101 = !DILocation(line: 34, column: 1, scope: !31)
