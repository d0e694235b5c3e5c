; Every debug-info node and debug record of LLVM 22.

source_filename = "debug_info"

@global = global i32 0, !dbg !0

define i32 @function(i32 %a, ptr %p) !dbg !39 {
entry:
  %slot = alloca i32, align 4, !DIAssignID !50
    #dbg_declare(ptr %slot, !44, !DIExpression(), !51)
    #dbg_declare_value(i32 %a, !52, !DIExpression(), !51)
    #dbg_assign(i1 poison, !53, !DIExpression(), !50, ptr %slot, !DIExpression(DW_OP_plus_uconst, 4), !51)
    #dbg_value(i32 %a, !52, !DIExpression(DW_OP_LLVM_convert, 32, DW_ATE_signed, DW_OP_stack_value, DW_OP_LLVM_fragment, 0, 16), !51)
    #dbg_value(i32 7, !52, !DIExpression(), !55)
    #dbg_value(i32 %later, !52, !DIExpression(), !51)
    #dbg_value(i32 %sum, !52, !DIExpression(), !51)
    #dbg_value(!57, !52, !DIExpression(), !51)
  %sum = add i32 %a, 1, !dbg !51
  %later = add i32 %sum, 1, !dbg !51
  %implicit = add i32 %sum, 2, !dbg !55
  %inlined = add i32 %sum, 3, !dbg !58
    #dbg_value(!DIArgList(i32 %sum, i32 5), !52, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_stack_value), !51)
    #dbg_label(!61, !51)
  ret i32 %later, !dbg !62
}

!llvm.dbg.cu = !{!8}
!llvm.module.flags = !{!35}
!others = !{!36, !37, !38, !46, !47, !48, !49}

!0 = !DIGlobalVariableExpression(var: !1, expr: !DIExpression(DW_OP_constu, 18446744073709551615, DW_OP_minus))
!1 = distinct !DIGlobalVariable(name: "global", linkageName: "_global", scope: !2, file: !4, line: 1, type: !5, isLocal: false, isDefinition: true, align: 32, annotations: !6)
!2 = !DINamespace(name: "space", scope: !3, exportSymbols: true)
!3 = !DIModule(scope: null, name: "module", configMacros: "-DA", includePath: "/include", apinotes: "notes", file: !4, line: 5, isDecl: true)
!4 = !DIFile(filename: "a.cc", directory: "/src", checksumkind: CSK_MD5, checksum: "000102030405060708090a0b0c0d0e0f")
!5 = !DIBasicType(name: "int", size: 32, align: 32, dataSize: 31, encoding: DW_ATE_signed, num_extra_inhabitants: 1, flags: DIFlagBigEndian)
!6 = !{!7}
!7 = !{!"btf_decl_tag", !"tag"}
!8 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus_14, file: !4, producer: "none", isOptimized: true, flags: "-O2", runtimeVersion: 2, splitDebugFilename: "a.dwo", emissionKind: FullDebug, enums: !9, retainedTypes: !14, globals: !28, imports: !29, macros: !31, dwoId: 18446744073709551615, splitDebugInlining: false, debugInfoForProfiling: true, nameTableKind: None, rangesBaseAddress: true, sysroot: "/", sdk: "sdk")
!9 = !{!10}
!10 = !DICompositeType(tag: DW_TAG_enumeration_type, name: "E", file: !4, line: 2, baseType: !5, size: 32, flags: DIFlagEnumClass, elements: !11, enumKind: DW_APPLE_ENUM_KIND_Open)
!11 = !{!12, !13}
!12 = !DIEnumerator(name: "negative", value: -5)
!13 = !DIEnumerator(name: "wide", value: 340282366920938463463374607431768211455, isUnsigned: true)
!14 = !{!15, !21, !25, !26, !27}
!15 = distinct !DICompositeType(tag: DW_TAG_class_type, name: "C", scope: !2, file: !4, line: 3, size: 8589934592, align: 64, flags: DIFlagPublic | DIFlagNonTrivial, elements: !16, runtimeLang: DW_LANG_ObjC, vtableHolder: !15, templateParams: !18, identifier: "_ZTS1C", annotations: !6)
!16 = !{!17}
!17 = !DIDerivedType(tag: DW_TAG_member, name: "bits", scope: !15, file: !4, line: 4, baseType: !5, size: 3, offset: 5, flags: DIFlagBitField, extraData: i64 0)
!18 = !{!19, !20}
!19 = !DITemplateTypeParameter(name: "T", type: !5, defaulted: true)
!20 = !DITemplateValueParameter(name: "N", type: !5, value: i32 3)
!21 = !DICompositeType(tag: DW_TAG_array_type, baseType: !5, elements: !22, dataLocation: !DIExpression(DW_OP_push_object_address), associated: !DIExpression(DW_OP_deref), allocated: !DIExpression(DW_OP_lit0), rank: 2)
!22 = !{!23, !24}
!23 = !DISubrange(count: 10, lowerBound: -1, stride: !DIExpression(DW_OP_deref))
!24 = !DIGenericSubrange(lowerBound: 1, upperBound: !DIExpression(DW_OP_deref), stride: -4)
!25 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: null, size: 64, dwarfAddressSpace: 0)
!26 = !DIDerivedType(tag: DW_TAG_LLVM_ptrauth_type, baseType: !25, ptrAuthKey: 2, ptrAuthIsAddressDiscriminated: true, ptrAuthExtraDiscriminator: 1234, ptrAuthIsaPointer: false, ptrAuthAuthenticatesNullValues: true)
!27 = !DIStringType(name: "character(*)", stringLengthExpression: !DIExpression(DW_OP_deref), stringLocationExpression: !DIExpression(DW_OP_push_object_address), size: 8, encoding: DW_ATE_ASCII)
!28 = !{!0}
!29 = !{!30}
!30 = !DIImportedEntity(tag: DW_TAG_imported_module, name: "alias", scope: !8, entity: !2, file: !4, line: 6)
!31 = !{!32}
!32 = !DIMacroFile(line: 7, file: !4, nodes: !33)
!33 = !{!34}
!34 = !DIMacro(type: DW_MACINFO_define, line: 8, name: "A", value: "1")
!35 = !{i32 2, !"Debug Info Version", i32 3}
!36 = !GenericDINode(tag: DW_TAG_entry_point, header: "header", operands: {!4, null})
!37 = !DIObjCProperty(name: "property", file: !4, line: 9, setter: "set:", getter: "get", attributes: 7, type: !5)
!38 = !DICommonBlock(scope: !39, declaration: !1, name: "common", file: !4, line: 10)
!39 = distinct !DISubprogram(name: "function", linkageName: "_function", scope: !15, file: !4, line: 20, type: !40, scopeLine: 21, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !8, declaration: !42, retainedNodes: !43, thrownTypes: !45, targetFuncName: "target", keyInstructions: true)
!40 = !DISubroutineType(flags: DIFlagLValueReference, cc: DW_CC_LLVM_Swift, types: !41)
!41 = !{null, !5}
!42 = !DISubprogram(name: "function", scope: !15, type: !40, containingType: !15, virtualIndex: 2, thisAdjustment: -8, spFlags: DISPFlagVirtual)
!43 = !{!44}
!44 = !DILocalVariable(name: "slot", scope: !39, file: !4, line: 22, type: !5, flags: DIFlagArtificial, align: 64)
!45 = !{!5}
!46 = !DISubrangeType(name: "digit", file: !4, line: 11, size: 32, baseType: !5, lowerBound: 0, upperBound: 9, bias: -1)
!47 = !DIFixedPointType(name: "third", size: 32, encoding: DW_ATE_signed_fixed, kind: Rational, numerator: -1, denominator: -3)
!48 = !DIFixedPointType(name: "cents", size: 32, encoding: DW_ATE_unsigned_fixed, kind: Decimal, factor: -2)
!49 = !DIFile(filename: "b.h", directory: "", source: "int b;\0A")
!50 = distinct !DIAssignID()
!51 = !DILocation(line: 22, column: 7, scope: !39)
!52 = !DILocalVariable(name: "a", arg: 1, scope: !39, file: !4, line: 20, type: !5)
!53 = !DILocalVariable(name: "assigned", scope: !54, type: !5)
!54 = distinct !DILexicalBlock(scope: !39, file: !4, line: 24, column: 3)
!55 = !DILocation(line: 4294967295, column: 65535, scope: !56, isImplicitCode: true)
!56 = !DILexicalBlockFile(scope: !54, file: !4, discriminator: 2)
!57 = !{}
!58 = !DILocation(line: 1, scope: !59, inlinedAt: !60)
!59 = distinct !DISubprogram(name: "inlined", scope: null, spFlags: DISPFlagDefinition, unit: !8)
!60 = distinct !DILocation(line: 24, column: 5, scope: !54)
!61 = !DILabel(scope: !39, name: "label", file: !4, line: 23, column: 1, isArtificial: true, coroSuspendIdx: 2)
!62 = !DILocation(line: 25, column: 1, scope: !39, atomGroup: 3, atomRank: 1)
