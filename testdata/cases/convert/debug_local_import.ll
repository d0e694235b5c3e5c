; In LLVM's bitcode a function owns the nodes that only it uses. An import among them moves to the
; module with all the rest, so that the unit can list it. The input comes from this file:
;   llvm-as-22 <debug_local_import.ll >debug_local_import.bc
; RUN: cfgtool opt debug_local_import.bc --dialect=16 -S

define void @f(i32 %a) !dbg !3 {
    #dbg_value(i32 %a, !5, !DIExpression(), !7)
  ret void, !dbg !7, !note !{i32 1, !"kept"}
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "a.cc", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", scope: !1, file: !1, line: 1, spFlags: DISPFlagDefinition, unit: !0, retainedNodes: !{!5, !6})
!4 = !DINamespace(name: "n", scope: null)
!5 = !DILocalVariable(name: "a", arg: 1, scope: !3)
!6 = !DIImportedEntity(tag: DW_TAG_imported_module, scope: !3, entity: !4)
!7 = !DILocation(line: 2, scope: !3)

; OUTPUT:
;> source_filename = "<stdin>"
;>
;> define void @f(i32 %a) !dbg !4 {
;>   call void @llvm.dbg.value(metadata i32 %a, metadata !6, metadata !DIExpression()), !dbg !9
;>   ret void, !dbg !9, !note !10
;> }
;>
;> declare void @llvm.dbg.value(metadata, metadata, metadata)
;>
;> !llvm.dbg.cu = !{!0}
;> !llvm.module.flags = !{!8}
;>
;> !0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus, file: !1, isOptimized: false, runtimeVersion: 0, emissionKind: FullDebug, imports: !2)
;> !1 = !DIFile(filename: "a.cc", directory: "/")
;> !2 = !{!3}
;> !3 = !DIImportedEntity(tag: DW_TAG_imported_module, scope: !4, entity: !7)
;> !4 = distinct !DISubprogram(name: "f", scope: !1, file: !1, line: 1, spFlags: DISPFlagDefinition, unit: !0, retainedNodes: !5)
;> !5 = !{!6}
;> !6 = !DILocalVariable(name: "a", arg: 1, scope: !4)
;> !7 = !DINamespace(name: "n", scope: null)
;> !8 = !{i32 2, !"Debug Info Version", i32 3}
;> !9 = !DILocation(line: 2, scope: !4)
;> !10 = !{i32 1, !"kept"}
