; ModuleID = 'landing_pads.bc'
source_filename = "exceptions.cc"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

%"struct.shapes::Guard" = type { [2 x i32] }

@_ZTIi = external constant ptr

; Function Attrs: mustprogress uwtable
define dso_local noundef i32 @_Z5Retryi(i32 noundef %0) local_unnamed_addr #0 personality ptr @__gxx_personality_v0 !dbg !19 {
  %2 = alloca %"struct.shapes::Guard", align 4, !DIAssignID !40
    #dbg_assign(i1 poison, !25, !DIExpression(), !40, ptr %2, !DIExpression(), !41)
    #dbg_value(i32 %0, !24, !DIExpression(), !41)
  call void @llvm.lifetime.start.p0(ptr nonnull %2) #5, !dbg !42
    #dbg_value(i32 %0, !24, !DIExpression(), !41)
  %3 = add nsw i32 %0, -1, !dbg !43
  %4 = icmp sgt i32 %0, 0, !dbg !44
  br i1 %4, label %5, label %25, !dbg !45

5:                                                ; preds = %1, %21
  %6 = phi i32 [ %23, %21 ], [ %3, %1 ]
  %7 = phi i32 [ %22, %21 ], [ undef, %1 ]
  %8 = invoke noundef zeroext i1 @_Z4Stepi(i32 noundef %6)
          to label %9 unwind label %10, !dbg !46

9:                                                ; preds = %5
  br i1 %8, label %25, label %21, !dbg !49

10:                                               ; preds = %5
  %11 = landingpad { ptr, i32 }
          cleanup
          catch ptr @_ZTIi, !dbg !50
  %12 = extractvalue { ptr, i32 } %11, 1, !dbg !50
  %13 = tail call i32 @llvm.eh.typeid.for.p0(ptr nonnull @_ZTIi) #5, !dbg !51
  %14 = icmp eq i32 %12, %13, !dbg !51
  br i1 %14, label %15, label %27, !dbg !51

15:                                               ; preds = %10
  %16 = extractvalue { ptr, i32 } %11, 0, !dbg !50
  %17 = tail call ptr @__cxa_begin_catch(ptr %16) #5, !dbg !51
  %18 = load i32, ptr %17, align 4, !dbg !52, !tbaa !15
    #dbg_value(i32 %18, !38, !DIExpression(), !53)
  %19 = icmp eq i32 %18, 0, !dbg !54
  %20 = select i1 %19, i32 %7, i32 %18, !dbg !57
  tail call void @__cxa_end_catch() #5, !dbg !58
  br i1 %19, label %21, label %25

21:                                               ; preds = %15, %9
  %22 = phi i32 [ %7, %9 ], [ %20, %15 ]
    #dbg_value(i32 %6, !24, !DIExpression(), !41)
  %23 = add nsw i32 %6, -1, !dbg !59
    #dbg_value(i32 %23, !24, !DIExpression(), !41)
  %24 = icmp sgt i32 %6, 0, !dbg !60
  br i1 %24, label %5, label %25, !dbg !61, !llvm.loop !62

25:                                               ; preds = %15, %9, %21, %1
  %26 = phi i32 [ %3, %1 ], [ %20, %15 ], [ -1, %21 ], [ %6, %9 ], !dbg !41
  call void @_ZN6shapes5GuardINS_4KindEED1Ev(ptr noundef nonnull align 4 dereferenceable(8) %2) #5, !dbg !67
  call void @llvm.lifetime.end.p0(ptr nonnull %2) #5, !dbg !67
  ret i32 %26, !dbg !68

27:                                               ; preds = %10
  call void @_ZN6shapes5GuardINS_4KindEED1Ev(ptr noundef nonnull align 4 dereferenceable(8) %2) #5, !dbg !67
  call void @llvm.lifetime.end.p0(ptr nonnull %2) #5, !dbg !67
  resume { ptr, i32 } %11, !dbg !67
}

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.start.p0(ptr captures(none)) #1

declare !dbg !69 noundef zeroext i1 @_Z4Stepi(i32 noundef) local_unnamed_addr #2

declare i32 @__gxx_personality_v0(...)

; Function Attrs: nounwind memory(none)
declare i32 @llvm.eh.typeid.for.p0(ptr) #3

declare ptr @__cxa_begin_catch(ptr) local_unnamed_addr

declare void @__cxa_end_catch() local_unnamed_addr

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.end.p0(ptr captures(none)) #1

; Function Attrs: nounwind
declare !dbg !73 void @_ZN6shapes5GuardINS_4KindEED1Ev(ptr noundef nonnull align 4 dereferenceable(8)) unnamed_addr #4

attributes #0 = { mustprogress uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #1 = { nocallback nofree nosync nounwind willreturn memory(argmem: readwrite) }
attributes #2 = { "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #3 = { nounwind memory(none) }
attributes #4 = { nounwind "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #5 = { nounwind }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!8, !9, !10, !11, !12, !13, !14}
!llvm.errno.tbaa = !{!15}

!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus_14, file: !1, isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, enums: !2, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "exceptions.cc", directory: ".", checksumkind: CSK_MD5, checksum: "cec1b4c8b736ca46dc89121341c700f2")
!2 = !{!3}
!3 = !DICompositeType(tag: DW_TAG_enumeration_type, name: "Kind", scope: !4, file: !1, line: 3, baseType: !5, size: 32, elements: !6, identifier: "_ZTSN6shapes4KindE")
!4 = !DINamespace(name: "shapes", scope: null)
!5 = !DIBasicType(name: "unsigned int", size: 32, encoding: DW_ATE_unsigned)
!6 = !{!7}
!7 = !DIEnumerator(name: "kRound", value: 0, isUnsigned: true)
!8 = !{i32 7, !"Dwarf Version", i32 5}
!9 = !{i32 2, !"Debug Info Version", i32 3}
!10 = !{i32 1, !"wchar_size", i32 4}
!11 = !{i32 8, !"PIC Level", i32 2}
!12 = !{i32 7, !"PIE Level", i32 2}
!13 = !{i32 7, !"uwtable", i32 2}
!14 = !{i32 7, !"debug-info-assignment-tracking", i1 true}
!15 = !{!16, !16, i64 0}
!16 = !{!"int", !17, i64 0}
!17 = !{!"omnipotent char", !18, i64 0}
!18 = !{!"Simple C++ TBAA"}
!19 = distinct !DISubprogram(name: "Retry", linkageName: "_Z5Retryi", scope: !1, file: !1, line: 13, type: !20, scopeLine: 13, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !23, keyInstructions: true)
!20 = !DISubroutineType(types: !21)
!21 = !{!22, !22}
!22 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!23 = !{!24, !25, !38}
!24 = !DILocalVariable(name: "tries", arg: 1, scope: !19, file: !1, line: 13, type: !22)
!25 = !DILocalVariable(name: "guard", scope: !19, file: !1, line: 14, type: !26)
!26 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "Guard<shapes::Kind>", scope: !4, file: !1, line: 5, size: 64, flags: DIFlagTypePassByReference | DIFlagNonTrivial, elements: !27, templateParams: !36, identifier: "_ZTSN6shapes5GuardINS_4KindEEE")
!27 = !{!28, !32}
!28 = !DIDerivedType(tag: DW_TAG_member, name: "kinds", scope: !26, file: !1, line: 7, baseType: !29, size: 64)
!29 = !DICompositeType(tag: DW_TAG_array_type, baseType: !3, size: 64, elements: !30)
!30 = !{!31}
!31 = !DISubrange(count: 2)
!32 = !DISubprogram(name: "~Guard", linkageName: "_ZN6shapes5GuardINS_4KindEED4Ev", scope: !26, file: !1, line: 6, type: !33, scopeLine: 6, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)
!33 = !DISubroutineType(types: !34)
!34 = !{null, !35}
!35 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !26, size: 64, flags: DIFlagArtificial | DIFlagObjectPointer)
!36 = !{!37}
!37 = !DITemplateTypeParameter(name: "T", type: !3)
!38 = !DILocalVariable(name: "code", scope: !39, file: !1, line: 18, type: !22)
!39 = distinct !DILexicalBlock(scope: !19, file: !1, line: 15, column: 23)
!40 = distinct !DIAssignID()
!41 = !DILocation(line: 0, scope: !19)
!42 = !DILocation(line: 14, column: 3, scope: !19)
!43 = !DILocation(line: 15, column: 15, scope: !19, atomGroup: 11, atomRank: 2)
!44 = !DILocation(line: 15, column: 18, scope: !19, atomGroup: 12, atomRank: 1)
!45 = !DILocation(line: 15, column: 3, scope: !19, atomGroup: 13, atomRank: 1)
!46 = !DILocation(line: 17, column: 11, scope: !47, atomGroup: 4, atomRank: 2)
!47 = distinct !DILexicalBlock(scope: !48, file: !1, line: 17, column: 11)
!48 = distinct !DILexicalBlock(scope: !39, file: !1, line: 16, column: 9)
!49 = !DILocation(line: 17, column: 11, scope: !47, atomGroup: 4, atomRank: 1)
!50 = !DILocation(line: 23, column: 1, scope: !47)
!51 = !DILocation(line: 18, column: 5, scope: !48)
!52 = !DILocation(line: 18, column: 5, scope: !48, atomGroup: 6, atomRank: 2)
!53 = !DILocation(line: 0, scope: !39)
!54 = !DILocation(line: 19, column: 11, scope: !55, atomGroup: 7, atomRank: 2)
!55 = distinct !DILexicalBlock(scope: !56, file: !1, line: 19, column: 11)
!56 = distinct !DILexicalBlock(scope: !39, file: !1, line: 18, column: 24)
!57 = !DILocation(line: 0, scope: !56)
!58 = !DILocation(line: 20, column: 5, scope: !56)
!59 = !DILocation(line: 15, column: 15, scope: !19, atomGroup: 1, atomRank: 2)
!60 = !DILocation(line: 15, column: 18, scope: !19, atomGroup: 2, atomRank: 1)
!61 = !DILocation(line: 15, column: 3, scope: !19, atomGroup: 3, atomRank: 1)
!62 = distinct !{!62, !63, !64, !65, !66}
!63 = !DILocation(line: 15, column: 3, scope: !19)
!64 = !DILocation(line: 21, column: 3, scope: !19)
!65 = !{!"llvm.loop.mustprogress"}
!66 = !{!"llvm.loop.unroll.disable"}
!67 = !DILocation(line: 23, column: 1, scope: !19)
!68 = !DILocation(line: 23, column: 1, scope: !19, atomGroup: 10, atomRank: 1)
!69 = !DISubprogram(name: "Step", linkageName: "_Z4Stepi", scope: !1, file: !1, line: 11, type: !70, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)
!70 = !DISubroutineType(types: !71)
!71 = !{!72, !22}
!72 = !DIBasicType(name: "bool", size: 8, encoding: DW_ATE_boolean)
!73 = !DISubprogram(name: "~Guard", linkageName: "_ZN6shapes5GuardINS_4KindEED1Ev", scope: !26, file: !1, line: 6, type: !33, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)
