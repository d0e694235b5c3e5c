; Nodes take the layouts, tags and flags of the release, and units list what is local to a function.
; RUN: cfgtool opt %s --dialect=7 -S
; RUN: cfgtool opt %s --dialect=7 | cfgtool opt - --dialect=23 -S | grep '^!'

@text = private constant [1 x i8] zeroinitializer, !dbg !30
@counter = internal global i32 0, !dbg !32

declare !dbg !7 void @declared()

define void @0(i32 %0) !dbg !4 {
  br label %2, !dbg !DILocation(line: 2, scope: !4, isImplicitCode: true)
2:
  ret void
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3}
!0 = distinct !DICompileUnit(sourceLanguageName: DW_LNAME_C_plus_plus, sourceLanguageVersion: 202002, file: !1, emissionKind: FullDebug, globals: !{!30}, retainedTypes: !{!10, !12}, nameTableKind: GNU, sysroot: "/")
!1 = !DIFile(filename: "a.cc", directory: "/", checksumkind: CSK_SHA256, checksum: "0000000000000000000000000000000000000000000000000000000000000000")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !{i32 7, !"Dwarf Version", i32 5}
!4 = distinct !DISubprogram(name: "f", scope: !1, file: !1, line: 1, type: !6, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized | DISPFlagMainSubprogram, unit: !0, retainedNodes: !{!8, !9, !32})
!5 = !DIBasicType(name: "int", file: !1, line: 1, size: 32, encoding: DW_ATE_signed)
!6 = !DISubroutineType(types: !{null})
!7 = !DISubprogram(name: "declared", scope: !1, type: !6, spFlags: 0)
!8 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !4, entity: !7)
!9 = !DICompositeType(tag: DW_TAG_enumeration_type, name: "E", scope: !20, size: 32, flags: DIFlagEnumClass, elements: !{!DIEnumerator(name: "minus", value: -2), !DIEnumerator(name: "most", value: 18446744073709551615, isUnsigned: true)})
!10 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "S", size: 64, flags: DIFlagNonTrivial, elements: !{!11, !13, !14}, templateParams: !{!DITemplateValueParameter(name: "N", type: !5, defaulted: true, value: i32 2)})
!11 = !DIDerivedType(tag: DW_TAG_variable, name: "shared", scope: !10, baseType: !5, flags: DIFlagStaticMember)
!12 = !DICompositeType(tag: DW_TAG_array_type, baseType: !5, elements: !{!DISubrange(lowerBound: 2, upperBound: 5), !DISubrange()})
!13 = !DIDerivedType(tag: DW_TAG_member, name: "field", scope: !10, baseType: !5, size: 32, offset: 32)
!14 = !DISubprogram(name: "method", scope: !10, type: !6, containingType: !10, virtualIndex: 1, spFlags: DISPFlagPureVirtual | DISPFlagDeleted)
!20 = distinct !DILexicalBlock(scope: !4, file: !1, line: 2)
!30 = !DIGlobalVariableExpression(var: !31, expr: !DIExpression())
!31 = distinct !DIGlobalVariable(scope: null, type: !5, isLocal: true, isDefinition: true)
!32 = !DIGlobalVariableExpression(var: !33, expr: !DIExpression())
!33 = distinct !DIGlobalVariable(name: "counter", scope: !20, type: !5, isLocal: true, isDefinition: true)

; OUTPUT:
;> @text = private constant [1 x i8] zeroinitializer
;> @counter = internal global i32 0, !dbg !0
;>
;> declare void @declared()
;>
;> define void @0(i32) !dbg !2 {
;>   br label %2, !dbg !32
;>
;> ; <label>:2:                                      ; preds = %1
;>   ret void
;> }
;>
;> !llvm.dbg.cu = !{!6}
;> !llvm.module.flags = !{!30, !31}
;>
;> !0 = !DIGlobalVariableExpression(var: !1, expr: !DIExpression())
;> !1 = distinct !DIGlobalVariable(name: "counter", scope: !2, type: !16, isLocal: true, isDefinition: true)
;> !2 = distinct !DISubprogram(name: "f", scope: !3, file: !3, line: 1, type: !4, isLocal: false, isDefinition: true, flags: DIFlagPrototyped | 2097152, isOptimized: true, unit: !6, retainedNodes: !29)
;> !3 = !DIFile(filename: "a.cc", directory: "/")
;> !4 = !DISubroutineType(types: !5)
;> !5 = !{null}
;> !6 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus_14, file: !3, isOptimized: false, runtimeVersion: 0, emissionKind: FullDebug, enums: !7, retainedTypes: !12, globals: !25, imports: !26, gnuPubnames: true)
;> !7 = !{!8}
;> !8 = !DICompositeType(tag: DW_TAG_enumeration_type, name: "E", scope: !2, size: 32, flags: 16777216, elements: !9)
;> !9 = !{!10, !11}
;> !10 = !DIEnumerator(name: "minus", value: -2)
;> !11 = !DIEnumerator(name: "most", value: 18446744073709551615, isUnsigned: true)
;> !12 = !{!13, !21}
;> !13 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "S", size: 64, elements: !14, templateParams: !19)
;> !14 = !{!15, !17, !18}
;> !15 = !DIDerivedType(tag: DW_TAG_member, name: "shared", scope: !13, baseType: !16, flags: DIFlagStaticMember)
;> !16 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
;> !17 = !DIDerivedType(tag: DW_TAG_member, name: "field", scope: !13, baseType: !16, size: 32, offset: 32)
;> !18 = !DISubprogram(name: "method", scope: !13, type: !4, isLocal: false, isDefinition: false, containingType: !13, virtuality: DW_VIRTUALITY_pure_virtual, virtualIndex: 1, isOptimized: false)
;> !19 = !{!20}
;> !20 = !DITemplateValueParameter(name: "N", type: !16, value: i32 2)
;> !21 = !DICompositeType(tag: DW_TAG_array_type, baseType: !16, elements: !22)
;> !22 = !{!23, !24}
;> !23 = !DISubrange(count: 4, lowerBound: 2)
;> !24 = !DISubrange(count: -1, lowerBound: 0)
;> !25 = !{!0}
;> !26 = !{!27}
;> !27 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !2, entity: !28)
;> !28 = !DISubprogram(name: "declared", scope: !3, type: !4, isLocal: false, isDefinition: false, isOptimized: false)
;> !29 = !{}
;> !30 = !{i32 2, !"Debug Info Version", i32 3}
;> !31 = !{i32 2, !"Dwarf Version", i32 4}
;> !32 = !DILocation(line: 2, scope: !2)
;> !llvm.dbg.cu = !{!6}
;> !llvm.module.flags = !{!30, !31}
;> !0 = !DIGlobalVariableExpression(var: !1, expr: !DIExpression())
;> !1 = distinct !DIGlobalVariable(name: "counter", scope: !2, type: !12, isLocal: true, isDefinition: true)
;> !2 = distinct !DISubprogram(name: "f", scope: !3, file: !3, line: 1, type: !4, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized | DISPFlagMainSubprogram, unit: !6, retainedNodes: !23)
;> !3 = !DIFile(filename: "a.cc", directory: "/")
;> !4 = !DISubroutineType(types: !5)
;> !5 = !{null}
;> !6 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus_14, file: !3, isOptimized: false, runtimeVersion: 0, emissionKind: FullDebug, enums: !7, retainedTypes: !8, globals: !21, imports: !22, nameTableKind: GNU)
;> !7 = !{}
;> !8 = !{!9, !17}
;> !9 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "S", size: 64, elements: !10, templateParams: !15)
;> !10 = !{!11, !13, !14}
;> !11 = !DIDerivedType(tag: DW_TAG_member, name: "shared", scope: !9, baseType: !12, flags: DIFlagStaticMember)
;> !12 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
;> !13 = !DIDerivedType(tag: DW_TAG_member, name: "field", scope: !9, baseType: !12, size: 32, offset: 32)
;> !14 = !DISubprogram(name: "method", scope: !9, type: !4, containingType: !9, virtualIndex: 1, spFlags: DISPFlagPureVirtual)
;> !15 = !{!16}
;> !16 = !DITemplateValueParameter(name: "N", type: !12, value: i32 2)
;> !17 = !DICompositeType(tag: DW_TAG_array_type, baseType: !12, elements: !18)
;> !18 = !{!19, !20}
;> !19 = !DISubrange(count: 4, lowerBound: 2)
;> !20 = !DISubrange(count: -1, lowerBound: 0)
;> !21 = !{}
;> !22 = !{}
;> !23 = !{!24, !26, !0}
;> !24 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !2, entity: !25)
;> !25 = !DISubprogram(name: "declared", scope: !3, type: !4, spFlags: 0)
;> !26 = !DICompositeType(tag: DW_TAG_enumeration_type, name: "E", scope: !2, size: 32, flags: DIFlagEnumClass, elements: !27)
;> !27 = !{!28, !29}
;> !28 = !DIEnumerator(name: "minus", value: -2)
;> !29 = !DIEnumerator(name: "most", value: 18446744073709551615, isUnsigned: true)
;> !30 = !{i32 2, !"Debug Info Version", i32 3}
;> !31 = !{i32 7, !"Dwarf Version", i32 4}
;> !32 = !DILocation(line: 2, scope: !2)
