#include "bitcode/assembly/debug_keywords.h"

#include <algorithm>

namespace cfgkit::assembly {
namespace {

// clang-format off
constexpr Keyword kTags[] = {
    {0x00, "null"}, {0x01, "array_type"}, {0x02, "class_type"}, {0x03, "entry_point"},
    {0x04, "enumeration_type"}, {0x05, "formal_parameter"}, {0x08, "imported_declaration"},
    {0x0A, "label"}, {0x0B, "lexical_block"}, {0x0D, "member"}, {0x0F, "pointer_type"},
    {0x10, "reference_type"}, {0x11, "compile_unit"}, {0x12, "string_type"},
    {0x13, "structure_type"}, {0x15, "subroutine_type"}, {0x16, "typedef"}, {0x17, "union_type"},
    {0x18, "unspecified_parameters"}, {0x19, "variant"}, {0x1A, "common_block"},
    {0x1B, "common_inclusion"}, {0x1C, "inheritance"}, {0x1D, "inlined_subroutine"},
    {0x1E, "module"}, {0x1F, "ptr_to_member_type"}, {0x20, "set_type"}, {0x21, "subrange_type"},
    {0x22, "with_stmt"}, {0x23, "access_declaration"}, {0x24, "base_type"}, {0x25, "catch_block"},
    {0x26, "const_type"}, {0x27, "constant"}, {0x28, "enumerator"}, {0x29, "file_type"},
    {0x2A, "friend"}, {0x2B, "namelist"}, {0x2C, "namelist_item"}, {0x2D, "packed_type"},
    {0x2E, "subprogram"}, {0x2F, "template_type_parameter"}, {0x30, "template_value_parameter"},
    {0x31, "thrown_type"}, {0x32, "try_block"}, {0x33, "variant_part"}, {0x34, "variable"},
    {0x35, "volatile_type"}, {0x36, "dwarf_procedure"}, {0x37, "restrict_type"},
    {0x38, "interface_type"}, {0x39, "namespace"}, {0x3A, "imported_module"},
    {0x3B, "unspecified_type"}, {0x3C, "partial_unit"}, {0x3D, "imported_unit"},
    {0x3F, "condition"}, {0x40, "shared_type"}, {0x41, "type_unit"},
    {0x42, "rvalue_reference_type"}, {0x43, "template_alias"}, {0x44, "coarray_type"},
    {0x45, "generic_subrange"}, {0x46, "dynamic_type"}, {0x47, "atomic_type"}, {0x48, "call_site"},
    {0x49, "call_site_parameter"}, {0x4A, "skeleton_unit"}, {0x4B, "immutable_type"},
    {0x4081, "MIPS_loop"}, {0x4101, "format_label"}, {0x4102, "function_template"},
    {0x4103, "class_template"}, {0x4104, "GNU_BINCL"}, {0x4105, "GNU_EINCL"},
    {0x4106, "GNU_template_template_param"}, {0x4107, "GNU_template_parameter_pack"},
    {0x4108, "GNU_formal_parameter_pack"}, {0x4109, "GNU_call_site"},
    {0x410A, "GNU_call_site_parameter"}, {0x4200, "APPLE_property"},
    {0x4201, "SUN_function_template"}, {0x4202, "SUN_class_template"},
    {0x4203, "SUN_struct_template"}, {0x4204, "SUN_union_template"},
    {0x4205, "SUN_indirect_inheritance"}, {0x4206, "SUN_codeflags"}, {0x4207, "SUN_memop_info"},
    {0x4208, "SUN_omp_child_func"}, {0x4209, "SUN_rtti_descriptor"}, {0x420A, "SUN_dtor_info"},
    {0x420B, "SUN_dtor"}, {0x420C, "SUN_f90_interface"}, {0x420D, "SUN_fortran_vax_structure"},
    {0x42FF, "SUN_hi"}, {0x4300, "LLVM_ptrauth_type"}, {0x5101, "ALTIUM_circ_type"},
    {0x5102, "ALTIUM_mwa_circ_type"}, {0x5103, "ALTIUM_rev_carry_type"}, {0x5111, "ALTIUM_rom"},
    {0x6000, "LLVM_annotation"}, {0x8004, "GHS_namespace"}, {0x8005, "GHS_using_namespace"},
    {0x8006, "GHS_using_declaration"}, {0x8007, "GHS_template_templ_param"},
    {0x8765, "UPC_shared_type"}, {0x8766, "UPC_strict_type"}, {0x8767, "UPC_relaxed"},
    {0xA000, "PGI_kanji_type"}, {0xA020, "PGI_interface_block"}, {0xB000, "BORLAND_property"},
    {0xB001, "BORLAND_Delphi_string"}, {0xB002, "BORLAND_Delphi_dynamic_array"},
    {0xB003, "BORLAND_Delphi_set"}, {0xB004, "BORLAND_Delphi_variant"},
};

constexpr Keyword kEncodings[] = {
    {0x01, "address"}, {0x02, "boolean"}, {0x03, "complex_float"}, {0x04, "float"},
    {0x05, "signed"}, {0x06, "signed_char"}, {0x07, "unsigned"}, {0x08, "unsigned_char"},
    {0x09, "imaginary_float"}, {0x0A, "packed_decimal"}, {0x0B, "numeric_string"}, {0x0C, "edited"},
    {0x0D, "signed_fixed"}, {0x0E, "unsigned_fixed"}, {0x0F, "decimal_float"}, {0x10, "UTF"},
    {0x11, "UCS"}, {0x12, "ASCII"}, {0x81, "HP_complex_float"}, {0x82, "HP_float128"},
    {0x83, "HP_complex_float128"}, {0x84, "HP_floathpintel"}, {0x85, "HP_imaginary_float90"},
    {0x86, "HP_imaginary_float128"},
};

constexpr Keyword kLanguages[] = {
    {0x01, "C89"}, {0x02, "C"}, {0x03, "Ada83"}, {0x04, "C_plus_plus"}, {0x05, "Cobol74"},
    {0x06, "Cobol85"}, {0x07, "Fortran77"}, {0x08, "Fortran90"}, {0x09, "Pascal83"},
    {0x0A, "Modula2"}, {0x0B, "Java"}, {0x0C, "C99"}, {0x0D, "Ada95"}, {0x0E, "Fortran95"},
    {0x0F, "PLI"}, {0x10, "ObjC"}, {0x11, "ObjC_plus_plus"}, {0x12, "UPC"}, {0x13, "D"},
    {0x14, "Python"}, {0x15, "OpenCL"}, {0x16, "Go"}, {0x17, "Modula3"}, {0x18, "Haskell"},
    {0x19, "C_plus_plus_03"}, {0x1A, "C_plus_plus_11"}, {0x1B, "OCaml"}, {0x1C, "Rust"},
    {0x1D, "C11"}, {0x1E, "Swift"}, {0x1F, "Julia"}, {0x20, "Dylan"}, {0x21, "C_plus_plus_14"},
    {0x22, "Fortran03"}, {0x23, "Fortran08"}, {0x24, "RenderScript"}, {0x25, "BLISS"},
    {0x26, "Kotlin"}, {0x27, "Zig"}, {0x28, "Crystal"}, {0x2A, "C_plus_plus_17"},
    {0x2B, "C_plus_plus_20"}, {0x2C, "C17"}, {0x2D, "Fortran18"}, {0x2E, "Ada2005"},
    {0x2F, "Ada2012"}, {0x30, "HIP"}, {0x31, "Assembly"}, {0x32, "C_sharp"}, {0x33, "Mojo"},
    {0x34, "GLSL"}, {0x35, "GLSL_ES"}, {0x36, "HLSL"}, {0x37, "OpenCL_CPP"},
    {0x38, "CPP_for_OpenCL"}, {0x39, "SYCL"}, {0x3D, "Metal"}, {0x40, "Ruby"}, {0x41, "Move"},
    {0x42, "Hylo"}, {0x8001, "Mips_Assembler"}, {0x8E57, "GOOGLE_RenderScript"},
    {0xB000, "BORLAND_Delphi"},
};

constexpr Keyword kLanguageNames[] = {
    {0x01, "Ada"}, {0x02, "BLISS"}, {0x03, "C"}, {0x04, "C_plus_plus"}, {0x05, "Cobol"},
    {0x06, "Crystal"}, {0x07, "D"}, {0x08, "Dylan"}, {0x09, "Fortran"}, {0x0A, "Go"},
    {0x0B, "Haskell"}, {0x0C, "Java"}, {0x0D, "Julia"}, {0x0E, "Kotlin"}, {0x0F, "Modula2"},
    {0x10, "Modula3"}, {0x11, "ObjC"}, {0x12, "ObjC_plus_plus"}, {0x13, "OCaml"},
    {0x14, "OpenCL_C"}, {0x15, "Pascal"}, {0x16, "PLI"}, {0x17, "Python"}, {0x18, "RenderScript"},
    {0x19, "Rust"}, {0x1A, "Swift"}, {0x1B, "UPC"}, {0x1C, "Zig"}, {0x1D, "Assembly"},
    {0x1E, "C_sharp"}, {0x1F, "Mojo"}, {0x20, "GLSL"}, {0x21, "GLSL_ES"}, {0x22, "HLSL"},
    {0x23, "OpenCL_CPP"}, {0x24, "CPP_for_OpenCL"}, {0x25, "SYCL"}, {0x26, "Ruby"}, {0x27, "Move"},
    {0x28, "Hylo"}, {0x2C, "Metal"},
};

constexpr Keyword kCallingConventions[] = {
    {0x01, "normal"}, {0x02, "program"}, {0x03, "nocall"}, {0x04, "pass_by_reference"},
    {0x05, "pass_by_value"}, {0x40, "GNU_renesas_sh"}, {0x41, "GNU_borland_fastcall_i386"},
    {0xB0, "BORLAND_safecall"}, {0xB1, "BORLAND_stdcall"}, {0xB2, "BORLAND_pascal"},
    {0xB3, "BORLAND_msfastcall"}, {0xB4, "BORLAND_msreturn"}, {0xB5, "BORLAND_thiscall"},
    {0xB6, "BORLAND_fastcall"}, {0xC0, "LLVM_vectorcall"}, {0xC1, "LLVM_Win64"},
    {0xC2, "LLVM_X86_64SysV"}, {0xC3, "LLVM_AAPCS"}, {0xC4, "LLVM_AAPCS_VFP"},
    {0xC5, "LLVM_IntelOclBicc"}, {0xC6, "LLVM_SpirFunction"}, {0xC7, "LLVM_DeviceKernel"},
    {0xC7, "LLVM_OpenCLKernel"},  // Its old name.
    {0xC8, "LLVM_Swift"}, {0xC9, "LLVM_PreserveMost"}, {0xCA, "LLVM_PreserveAll"},
    {0xCB, "LLVM_X86RegCall"}, {0xCC, "LLVM_M68kRTD"}, {0xCD, "LLVM_PreserveNone"},
    {0xCE, "LLVM_RISCVVectorCall"}, {0xCF, "LLVM_SwiftTail"}, {0xD0, "LLVM_RISCVVLSCall"},
    {0xFF, "GDB_IBM_OpenCL"},
};

constexpr Keyword kVirtualities[] = {
    {0x00, "none"}, {0x01, "virtual"}, {0x02, "pure_virtual"},
};

constexpr Keyword kEnumKinds[] = {
    {0x00, "Closed"}, {0x01, "Open"},
};

constexpr Keyword kMacroTypes[] = {
    {0x01, "define"}, {0x02, "undef"}, {0x03, "start_file"}, {0x04, "end_file"},
    {0xFF, "vendor_ext"},
};

constexpr Keyword kEmissionKinds[] = {
    {0x00, "NoDebug"}, {0x01, "FullDebug"}, {0x02, "LineTablesOnly"}, {0x03, "DebugDirectivesOnly"},
};

constexpr Keyword kNameTableKinds[] = {
    {0x00, "Default"}, {0x01, "GNU"}, {0x02, "None"}, {0x03, "Apple"},
};

constexpr Keyword kChecksumKinds[] = {
    {0x01, "MD5"}, {0x02, "SHA1"}, {0x03, "SHA256"},
};

constexpr Keyword kFixedPointKinds[] = {
    {0x00, "Binary"}, {0x01, "Decimal"}, {0x02, "Rational"},
};

constexpr Keyword kLanguageDialects[] = {
    {0x01, "simt"}, {0x02, "tile"},
};

constexpr Keyword kFlags[] = {
    {0x03, "Public"}, {0x30000, "VirtualInheritance"}, {0x24, "IndirectVirtualBase"},
    {0x00, "Zero"}, {0x01, "Private"}, {0x02, "Protected"}, {0x04, "FwdDecl"}, {0x08, "AppleBlock"},
    {0x10, "ReservedBit4"}, {0x20, "Virtual"}, {0x40, "Artificial"}, {0x80, "Explicit"},
    {0x100, "Prototyped"}, {0x200, "ObjcClassComplete"}, {0x400, "ObjectPointer"},
    {0x800, "Vector"}, {0x1000, "StaticMember"}, {0x2000, "LValueReference"},
    {0x4000, "RValueReference"}, {0x8000, "ExportSymbols"}, {0x10000, "SingleInheritance"},
    {0x20000, "MultipleInheritance"}, {0x40000, "IntroducedVirtual"}, {0x80000, "BitField"},
    {0x100000, "NoReturn"}, {0x400000, "TypePassByValue"}, {0x800000, "TypePassByReference"},
    {0x1000000, "EnumClass"}, {0x2000000, "Thunk"}, {0x4000000, "NonTrivial"},
    {0x8000000, "BigEndian"}, {0x10000000, "LittleEndian"}, {0x20000000, "AllCallsDescribed"},
    {0x40000000, "NameIsSimplified"},
};

constexpr Keyword kSubprogramFlags[] = {
    {0x00, "Zero"}, {0x01, "Virtual"}, {0x02, "PureVirtual"}, {0x04, "LocalToUnit"},
    {0x08, "Definition"}, {0x10, "Optimized"}, {0x20, "Pure"}, {0x40, "Elemental"},
    {0x80, "Recursive"}, {0x100, "MainSubprogram"}, {0x200, "Deleted"}, {0x800, "ObjCDirect"},
};

constexpr Keyword kOperations[] = {
    {0x03, "addr"}, {0x06, "deref"}, {0x08, "const1u"}, {0x09, "const1s"}, {0x0A, "const2u"},
    {0x0B, "const2s"}, {0x0C, "const4u"}, {0x0D, "const4s"}, {0x0E, "const8u"}, {0x0F, "const8s"},
    {0x10, "constu"}, {0x11, "consts"}, {0x12, "dup"}, {0x13, "drop"}, {0x14, "over"},
    {0x15, "pick"}, {0x16, "swap"}, {0x17, "rot"}, {0x18, "xderef"}, {0x19, "abs"}, {0x1A, "and"},
    {0x1B, "div"}, {0x1C, "minus"}, {0x1D, "mod"}, {0x1E, "mul"}, {0x1F, "neg"}, {0x20, "not"},
    {0x21, "or"}, {0x22, "plus"}, {0x23, "plus_uconst"}, {0x24, "shl"}, {0x25, "shr"},
    {0x26, "shra"}, {0x27, "xor"}, {0x28, "bra"}, {0x29, "eq"}, {0x2A, "ge"}, {0x2B, "gt"},
    {0x2C, "le"}, {0x2D, "lt"}, {0x2E, "ne"}, {0x2F, "skip"}, {0x30, "lit0"}, {0x31, "lit1"},
    {0x32, "lit2"}, {0x33, "lit3"}, {0x34, "lit4"}, {0x35, "lit5"}, {0x36, "lit6"}, {0x37, "lit7"},
    {0x38, "lit8"}, {0x39, "lit9"}, {0x3A, "lit10"}, {0x3B, "lit11"}, {0x3C, "lit12"},
    {0x3D, "lit13"}, {0x3E, "lit14"}, {0x3F, "lit15"}, {0x40, "lit16"}, {0x41, "lit17"},
    {0x42, "lit18"}, {0x43, "lit19"}, {0x44, "lit20"}, {0x45, "lit21"}, {0x46, "lit22"},
    {0x47, "lit23"}, {0x48, "lit24"}, {0x49, "lit25"}, {0x4A, "lit26"}, {0x4B, "lit27"},
    {0x4C, "lit28"}, {0x4D, "lit29"}, {0x4E, "lit30"}, {0x4F, "lit31"}, {0x50, "reg0"},
    {0x51, "reg1"}, {0x52, "reg2"}, {0x53, "reg3"}, {0x54, "reg4"}, {0x55, "reg5"}, {0x56, "reg6"},
    {0x57, "reg7"}, {0x58, "reg8"}, {0x59, "reg9"}, {0x5A, "reg10"}, {0x5B, "reg11"},
    {0x5C, "reg12"}, {0x5D, "reg13"}, {0x5E, "reg14"}, {0x5F, "reg15"}, {0x60, "reg16"},
    {0x61, "reg17"}, {0x62, "reg18"}, {0x63, "reg19"}, {0x64, "reg20"}, {0x65, "reg21"},
    {0x66, "reg22"}, {0x67, "reg23"}, {0x68, "reg24"}, {0x69, "reg25"}, {0x6A, "reg26"},
    {0x6B, "reg27"}, {0x6C, "reg28"}, {0x6D, "reg29"}, {0x6E, "reg30"}, {0x6F, "reg31"},
    {0x70, "breg0"}, {0x71, "breg1"}, {0x72, "breg2"}, {0x73, "breg3"}, {0x74, "breg4"},
    {0x75, "breg5"}, {0x76, "breg6"}, {0x77, "breg7"}, {0x78, "breg8"}, {0x79, "breg9"},
    {0x7A, "breg10"}, {0x7B, "breg11"}, {0x7C, "breg12"}, {0x7D, "breg13"}, {0x7E, "breg14"},
    {0x7F, "breg15"}, {0x80, "breg16"}, {0x81, "breg17"}, {0x82, "breg18"}, {0x83, "breg19"},
    {0x84, "breg20"}, {0x85, "breg21"}, {0x86, "breg22"}, {0x87, "breg23"}, {0x88, "breg24"},
    {0x89, "breg25"}, {0x8A, "breg26"}, {0x8B, "breg27"}, {0x8C, "breg28"}, {0x8D, "breg29"},
    {0x8E, "breg30"}, {0x8F, "breg31"}, {0x90, "regx"}, {0x91, "fbreg"}, {0x92, "bregx"},
    {0x93, "piece"}, {0x94, "deref_size"}, {0x95, "xderef_size"}, {0x96, "nop"},
    {0x97, "push_object_address"}, {0x98, "call2"}, {0x99, "call4"}, {0x9A, "call_ref"},
    {0x9B, "form_tls_address"}, {0x9C, "call_frame_cfa"}, {0x9D, "bit_piece"},
    {0x9E, "implicit_value"}, {0x9F, "stack_value"}, {0xA0, "implicit_pointer"}, {0xA1, "addrx"},
    {0xA2, "constx"}, {0xA3, "entry_value"}, {0xA4, "const_type"}, {0xA5, "regval_type"},
    {0xA6, "deref_type"}, {0xA7, "xderef_type"}, {0xA8, "convert"}, {0xA9, "reinterpret"},
    {0xE0, "GNU_push_tls_address"}, {0xE1, "HP_is_value"}, {0xE2, "HP_fltconst4"},
    {0xE3, "HP_fltconst8"}, {0xE4, "HP_mod_range"}, {0xE5, "HP_unmod_range"}, {0xE6, "HP_tls"},
    {0xE8, "INTEL_bit_piece"}, {0xE9, "LLVM_user"}, {0xED, "WASM_location"},
    {0xEE, "WASM_location_int"}, {0xF0, "APPLE_uninit"}, {0xF2, "GNU_implicit_pointer"},
    {0xF3, "GNU_entry_value"}, {0xF8, "PGI_omp_thread_num"}, {0xFB, "GNU_addr_index"},
    {0xFC, "GNU_const_index"}, {0x1000, "LLVM_fragment"}, {0x1001, "LLVM_convert"},
    {0x1002, "LLVM_tag_offset"}, {0x1003, "LLVM_entry_value"}, {0x1004, "LLVM_implicit_pointer"},
    {0x1005, "LLVM_arg"}, {0x1006, "LLVM_extract_bits_sext"}, {0x1007, "LLVM_extract_bits_zext"},
};
// clang-format on

}  // namespace

std::string_view KeywordTable::Spelling(uint64_t number) const {
  const auto found = std::ranges::lower_bound(rows, number, {}, &Keyword::number);
  return found != rows.end() && found->number == number ? found->spelling : "";
}

std::optional<uint32_t> KeywordTable::Find(std::string_view keyword) const {
  if (!keyword.starts_with(prefix)) return std::nullopt;
  const auto found = std::ranges::find(rows, keyword.substr(prefix.size()), &Keyword::spelling);
  if (found == rows.end()) return std::nullopt;
  return found->number;
}

KeywordTable KeywordsOf(FieldForm form) {
  switch (form) {
    case FieldForm::kTag:
      return {"DW_TAG_", kTags};
    case FieldForm::kEncoding:
      return {"DW_ATE_", kEncodings};
    case FieldForm::kLanguage:
      return {"DW_LANG_", kLanguages};
    case FieldForm::kCallingConvention:
      return {"DW_CC_", kCallingConventions};
    case FieldForm::kVirtuality:
      return {"DW_VIRTUALITY_", kVirtualities};
    case FieldForm::kMacroType:
      return {"DW_MACINFO_", kMacroTypes};
    case FieldForm::kEmissionKind:
      return {"", kEmissionKinds};
    case FieldForm::kNameTableKind:
      return {"", kNameTableKinds};
    case FieldForm::kChecksumKind:
      return {"CSK_", kChecksumKinds};
    case FieldForm::kEnumKind:
      return {"DW_APPLE_ENUM_KIND_", kEnumKinds};
    case FieldForm::kFixedPointKind:
      return {"", kFixedPointKinds};
    case FieldForm::kLanguageDialect:
      return {"DW_LLVM_LANG_DIALECT_", kLanguageDialects};
    case FieldForm::kFlags:
      return {"DIFlag", kFlags};
    case FieldForm::kSubprogramFlags:
      return {"DISPFlag", kSubprogramFlags};
    default:
      return {};
  }
}

KeywordTable LanguageNameKeywords() { return {"DW_LNAME_", kLanguageNames}; }

KeywordTable OperationKeywords() { return {"DW_OP_", kOperations}; }

}  // namespace cfgkit::assembly
