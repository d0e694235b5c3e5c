; Calls of debug intrinsics become records, and llvm.dbg.addr a value that is loaded.
; RUN: cfgtool opt %s --dialect=22 -S

define void @f(i32 %a, i8* %p) !dbg !3 {
  %slot = alloca i32
  %number = bitcast i8* %p to i32*
  call void @llvm.dbg.declare(metadata i32* %slot, metadata !5, metadata !DIExpression()), !dbg !8
  call void @llvm.dbg.addr(metadata i32* %number, metadata !6, metadata !DIExpression(DW_OP_LLVM_fragment, 0, 16)), !dbg !8
  call void @llvm.dbg.value(metadata !DIArgList(i32 %a, i32 1), metadata !6, metadata !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_stack_value)), !dbg !8
  call void @llvm.dbg.label(metadata !7), !dbg !8
  ret void
}

declare void @llvm.dbg.addr(metadata, metadata, metadata)
declare void @llvm.dbg.declare(metadata, metadata, metadata)
declare void @llvm.dbg.label(metadata)
declare void @llvm.dbg.value(metadata, metadata, metadata)

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "a.c", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", scope: !1, file: !1, line: 1, spFlags: DISPFlagDefinition, unit: !0)
!4 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!5 = !DILocalVariable(name: "slot", scope: !3, type: !4)
!6 = !DILocalVariable(name: "number", scope: !3, type: !4)
!7 = !DILabel(scope: !3, name: "out", file: !1, line: 4)
!8 = !DILocation(line: 2, column: 5, scope: !3)

; OUTPUT:
;> define void @f(i32 %a, ptr %p) !dbg !3 {
;>   %slot = alloca i32
;>     #dbg_declare(ptr %slot, !4, !DIExpression(), !6)
;>     #dbg_value(ptr %p, !7, !DIExpression(DW_OP_deref, DW_OP_LLVM_fragment, 0, 16), !6)
;>     #dbg_value(!DIArgList(i32 %a, i32 1), !7, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_stack_value), !6)
;>     #dbg_label(!8, !6)
;>   ret void
;> }
;>
;> !llvm.dbg.cu = !{!0}
;> !llvm.module.flags = !{!2}
;>
;> !0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, isOptimized: false, runtimeVersion: 0, emissionKind: FullDebug)
;> !1 = !DIFile(filename: "a.c", directory: "/")
;> !2 = !{i32 2, !"Debug Info Version", i32 3}
;> !3 = distinct !DISubprogram(name: "f", scope: !1, file: !1, line: 1, spFlags: DISPFlagDefinition, unit: !0)
;> !4 = !DILocalVariable(name: "slot", scope: !3, type: !5)
;> !5 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
;> !6 = !DILocation(line: 2, column: 5, scope: !3)
;> !7 = !DILocalVariable(name: "number", scope: !3, type: !5)
;> !8 = !DILabel(scope: !3, name: "out", file: !1, line: 4)
