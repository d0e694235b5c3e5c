; Records become calls. A variable all of whose stores remain is declared in its slot. A location
; that the release cannot express is optimised out, and counted.
; RUN: cfgtool opt %s --dialect=18 -S | grep -E 'llvm.dbg|DIAssignID'
; RUN: cfgtool opt %s --dialect=14 -S --stats | grep -v '^!'
; RUN: cfgtool opt %s --dialect=7 -S --stats | grep -E 'call void @llvm.dbg'

declare i32 @personality(...)
declare void @use(ptr)

define void @f(i32 %a, i32 %b) personality ptr @personality !dbg !4 {
  %kept = alloca i32, !DIAssignID !20
    #dbg_assign(i1 poison, !10, !DIExpression(), !20, ptr %kept, !DIExpression(), !9)
  %pair = alloca i64, !DIAssignID !21
    #dbg_assign(i1 poison, !11, !DIExpression(), !21, ptr %pair, !DIExpression(), !9)
  store i32 %a, ptr %kept, !DIAssignID !22
    #dbg_assign(i32 %a, !10, !DIExpression(), !22, ptr %kept, !DIExpression(), !9)
    #dbg_assign(i32 %b, !11, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !23, ptr %pair, !DIExpression(DW_OP_plus_uconst, 4), !9)
  store i32 %a, ptr %pair, !DIAssignID !24
    #dbg_assign(i32 %a, !11, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !24, ptr %pair, !DIExpression(), !9)
    #dbg_value(!DIArgList(i32 %a, i32 %b), !12, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_stack_value), !9)
    #dbg_value(!DIArgList(i32 %a), !12, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_consts, 2, DW_OP_mul, DW_OP_stack_value), !9)
    #dbg_value(i32 %a, !12, !DIExpression(DW_OP_constu, 1, DW_OP_eq, DW_OP_stack_value, DW_OP_LLVM_fragment, 0, 8), !9)
    #dbg_value(i32 %a, !12, !DIExpression(DW_OP_LLVM_convert, 32, DW_ATE_unsigned, DW_OP_LLVM_convert, 8, DW_ATE_unsigned, DW_OP_stack_value), !9)
    #dbg_declare_value(i32 %b, !14, !DIExpression(), !9)
  invoke void @use(ptr %kept) to label %exit unwind label %pad, !dbg !DILocation(line: 3, scope: !4, atomGroup: 1, atomRank: 1)
pad:
  %caught = landingpad { ptr, i32 } cleanup
    #dbg_label(!13, !9)
  resume { ptr, i32 } %caught
exit:
  musttail call void @f(i32 %b, i32 %a), !dbg !9
    #dbg_value(i32 0, !12, !DIExpression(), !9)
  ret void
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3}
!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "a.c", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !{i32 7, !"debug-info-assignment-tracking", i1 true}
!4 = distinct !DISubprogram(name: "f", scope: !1, file: !1, line: 1, type: !DISubroutineType(types: !{}), spFlags: DISPFlagDefinition, unit: !0, keyInstructions: true)
!5 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!6 = !DIBasicType(name: "long", size: 64, encoding: DW_ATE_signed)
!9 = !DILocation(line: 2, column: 5, scope: !4)
!10 = !DILocalVariable(name: "kept", scope: !4, type: !5)
!11 = !DILocalVariable(name: "pair", scope: !4, type: !6)
!12 = !DILocalVariable(name: "sum", scope: !4, type: !5)
!13 = !DILabel(scope: !4, name: "out", file: !1, line: 4, column: 1, isArtificial: true)
!14 = !DILocalVariable(name: "fixed", scope: !4, type: !5)
!20 = distinct !DIAssignID()
!21 = distinct !DIAssignID()
!22 = distinct !DIAssignID()
!23 = distinct !DIAssignID()
!24 = distinct !DIAssignID()

; OUTPUT:
;>   %kept = alloca i32, !DIAssignID !7
;>   call void @llvm.dbg.assign(metadata i1 poison, metadata !8, metadata !DIExpression(), metadata !7, metadata ptr %kept, metadata !DIExpression()), !dbg !10
;>   %pair = alloca i64, !DIAssignID !11
;>   call void @llvm.dbg.assign(metadata i1 poison, metadata !12, metadata !DIExpression(), metadata !11, metadata ptr %pair, metadata !DIExpression()), !dbg !10
;>   store i32 %a, ptr %kept, !DIAssignID !14
;>   call void @llvm.dbg.assign(metadata i32 %a, metadata !8, metadata !DIExpression(), metadata !14, metadata ptr %kept, metadata !DIExpression()), !dbg !10
;>   call void @llvm.dbg.assign(metadata i32 %b, metadata !12, metadata !DIExpression(DW_OP_LLVM_fragment, 32, 32), metadata !15, metadata ptr %pair, metadata !DIExpression(DW_OP_plus_uconst, 4)), !dbg !10
;>   store i32 %a, ptr %pair, !DIAssignID !16
;>   call void @llvm.dbg.assign(metadata i32 %a, metadata !12, metadata !DIExpression(DW_OP_LLVM_fragment, 0, 32), metadata !16, metadata ptr %pair, metadata !DIExpression()), !dbg !10
;>   call void @llvm.dbg.value(metadata !DIArgList(i32 %a, i32 %b), metadata !17, metadata !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_stack_value)), !dbg !10
;>   call void @llvm.dbg.value(metadata !DIArgList(i32 %a), metadata !17, metadata !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_consts, 2, DW_OP_mul, DW_OP_stack_value)), !dbg !10
;>   call void @llvm.dbg.value(metadata i32 %a, metadata !17, metadata !DIExpression(DW_OP_constu, 1, DW_OP_eq, DW_OP_stack_value, DW_OP_LLVM_fragment, 0, 8)), !dbg !10
;>   call void @llvm.dbg.value(metadata i32 %a, metadata !17, metadata !DIExpression(DW_OP_LLVM_convert, 32, DW_ATE_unsigned, DW_OP_LLVM_convert, 8, DW_ATE_unsigned, DW_OP_stack_value)), !dbg !10
;>   call void @llvm.dbg.value(metadata i32 %b, metadata !18, metadata !DIExpression()), !dbg !10
;>   call void @llvm.dbg.label(metadata !20), !dbg !10
;> declare void @llvm.dbg.assign(metadata, metadata, metadata, metadata, metadata, metadata)
;> declare void @llvm.dbg.value(metadata, metadata, metadata)
;> declare void @llvm.dbg.label(metadata)
;> !llvm.dbg.cu = !{!0}
;> !7 = distinct !DIAssignID()
;> !11 = distinct !DIAssignID()
;> !14 = distinct !DIAssignID()
;> !15 = distinct !DIAssignID()
;> !16 = distinct !DIAssignID()
;> stat: convert: 0 constructs expanded
;> stat: convert: 6 hints dropped
;> stat: convert: 1 locations optimised out
;> stat: convert: 1 pointer casts made
;> declare i32 @personality(...)
;>
;> declare void @use(i32*)
;>
;> define void @f(i32 %a, i32 %b) personality i32 (...)* @personality !dbg !3 {
;>   %kept = alloca i32
;>   call void @llvm.dbg.declare(metadata i32* %kept, metadata !6, metadata !DIExpression()), !dbg !8
;>   %pair = alloca i64
;>   %1 = bitcast i64* %pair to i32*
;>   call void @llvm.dbg.value(metadata i64* %pair, metadata !9, metadata !DIExpression(DW_OP_deref)), !dbg !8
;>   store i32 %a, i32* %kept
;>   call void @llvm.dbg.value(metadata i32 %b, metadata !9, metadata !DIExpression(DW_OP_LLVM_fragment, 32, 32)), !dbg !8
;>   store i32 %a, i32* %1
;>   call void @llvm.dbg.value(metadata i64* %pair, metadata !9, metadata !DIExpression(DW_OP_deref, DW_OP_LLVM_fragment, 0, 32)), !dbg !8
;>   call void @llvm.dbg.value(metadata !DIArgList(i32 %a, i32 %b), metadata !11, metadata !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_stack_value)), !dbg !8
;>   call void @llvm.dbg.value(metadata !DIArgList(i32 %a), metadata !11, metadata !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_consts, 2, DW_OP_mul, DW_OP_stack_value)), !dbg !8
;>   call void @llvm.dbg.value(metadata i32 undef, metadata !11, metadata !DIExpression(DW_OP_LLVM_fragment, 0, 8)), !dbg !8
;>   call void @llvm.dbg.value(metadata i32 %a, metadata !11, metadata !DIExpression(DW_OP_LLVM_convert, 32, DW_ATE_unsigned, DW_OP_LLVM_convert, 8, DW_ATE_unsigned, DW_OP_stack_value)), !dbg !8
;>   call void @llvm.dbg.value(metadata i32 %b, metadata !12, metadata !DIExpression()), !dbg !8
;>   invoke void @use(i32* %kept)
;>           to label %exit unwind label %pad, !dbg !13
;>
;> pad:                                              ; preds = %0
;>   %caught = landingpad { i8*, i32 }
;>           cleanup
;>   call void @llvm.dbg.label(metadata !14), !dbg !8
;>   resume { i8*, i32 } %caught
;>
;> exit:                                             ; preds = %0
;>   musttail call void @f(i32 %b, i32 %a), !dbg !8
;>   ret void
;> }
;>
;> declare void @llvm.dbg.declare(metadata, metadata, metadata)
;>
;> declare void @llvm.dbg.value(metadata, metadata, metadata)
;>
;> declare void @llvm.dbg.label(metadata)
;>
;>
;> stat: convert: 1 constructs expanded
;> stat: convert: 6 hints dropped
;> stat: convert: 2 locations optimised out
;> stat: convert: 1 pointer casts made
;>   call void @llvm.dbg.declare(metadata i32* %kept, metadata !6, metadata !DIExpression()), !dbg !8
;>   call void @llvm.dbg.value(metadata i64* %pair, metadata !9, metadata !DIExpression(DW_OP_deref)), !dbg !8
;>   call void @llvm.dbg.value(metadata i32 %b, metadata !9, metadata !DIExpression(DW_OP_LLVM_fragment, 32, 32)), !dbg !8
;>   call void @llvm.dbg.value(metadata i64* %pair, metadata !9, metadata !DIExpression(DW_OP_deref, DW_OP_LLVM_fragment, 0, 32)), !dbg !8
;>   call void @llvm.dbg.value(metadata i32 undef, metadata !11, metadata !DIExpression()), !dbg !8
;>   call void @llvm.dbg.value(metadata i32 %a, metadata !11, metadata !DIExpression(DW_OP_constu, 2, DW_OP_mul, DW_OP_stack_value)), !dbg !8
;>   call void @llvm.dbg.value(metadata i32 undef, metadata !11, metadata !DIExpression(DW_OP_LLVM_fragment, 0, 8)), !dbg !8
;>   call void @llvm.dbg.value(metadata i32 %a, metadata !11, metadata !DIExpression(DW_OP_constu, 255, DW_OP_and, DW_OP_stack_value)), !dbg !8
;>   call void @llvm.dbg.value(metadata i32 %b, metadata !12, metadata !DIExpression()), !dbg !8
;>   call void @llvm.dbg.label(metadata !14), !dbg !8
