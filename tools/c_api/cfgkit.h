// The C API of cfgkit. It needs C99.
//
// Errors. A function that can fail returns NULL or false. If its `error` is not NULL, it then sets
// `*error` to a message, which the caller gives to cfgkit_free.
//
// Handles. Values, blocks, edges, types and metadata are small handles whose fields are private.
// They need no freeing, and must not outlive their module. A pipeline makes the handles of all that
// lies inside functions *stale*; globals and types last until a conversion or a failed pass. A
// question that has no answer, such as one with an index out of range, gives zero, an empty string
// or a null handle. Null and stale handles may be asked any question, and have no answers.
//
// Threads. A module, with its handles and analyses, is for one thread at a time. Modules share
// nothing.

#ifndef TOOLS_C_API_CFGKIT_H_
#define TOOLS_C_API_CFGKIT_H_

#include <stdbool.h>  // NOLINT(modernize-deprecated-headers)
#include <stddef.h>   // NOLINT(modernize-deprecated-headers)
#include <stdint.h>   // NOLINT(modernize-deprecated-headers)

#ifdef __cplusplus
extern "C" {
#endif

// NOLINTBEGIN(modernize-use-using, modernize-redundant-void-arg)

// Bytes that their module or file owns, until its next change. They do not end in a NUL.
typedef struct {
  const char* data;
  size_t size;
} cfgkit_string;

typedef struct cfgkit_module cfgkit_module;

typedef struct {
  const cfgkit_module* module;
  uint32_t function;
  uint32_t id;
  uint32_t kind;
  uint32_t generation;
} cfgkit_handle;

// A function, variable, argument, instruction or constant.
typedef struct {
  cfgkit_handle handle;
} cfgkit_value;
typedef struct {
  cfgkit_handle handle;
} cfgkit_block;
// Two switch cases with one target are two edges.
typedef struct {
  cfgkit_handle handle;
} cfgkit_edge;
typedef struct {
  cfgkit_handle handle;
} cfgkit_type;
// A node, a string or a wrapped constant.
typedef struct {
  cfgkit_handle handle;
} cfgkit_metadata;

// No node, index, label or parent.
#define CFGKIT_NONE UINT32_MAX

// These take handles of any one kind.
#define CFGKIT_IS_NULL(thing) cfgkit_handle_is_null((thing).handle)
#define CFGKIT_IS_STALE(thing) cfgkit_handle_is_stale((thing).handle)
#define CFGKIT_SAME(left, right) cfgkit_handle_same((left).handle, (right).handle)
// A key for tables: no two things of one kind that a function uses have the same. Equal constants
// may have different ones.
#define CFGKIT_ID(thing) ((thing).handle.id)

bool cfgkit_handle_is_null(cfgkit_handle handle);
// Whether it is not null, and yet names nothing. That of an erased instruction is stale too.
bool cfgkit_handle_is_stale(cfgkit_handle handle);
bool cfgkit_handle_same(cfgkit_handle left, cfgkit_handle right);

// "0.1.0"
const char* cfgkit_version(void);
// For errors, and all else that the library returns as a plain pointer which is not const.
void cfgkit_free(void* memory);

// ---- Modules ----

// Reads and verifies bitcode, in any container, or assembly. The bytes are copied. `name` is what
// errors call them, and may be NULL.
cfgkit_module* cfgkit_read(const void* bytes, size_t size, const char* name, char** error);
// The same for one module of a file that has several, counting from 0.
cfgkit_module* cfgkit_read_nth(const void* bytes, size_t size, const char* name, size_t index,
                               char** error);
cfgkit_module* cfgkit_read_file(const char* path, char** error);
void cfgkit_module_destroy(cfgkit_module* module);

// Each makes a warning of what is otherwise an error: a function that a pass cannot structurize,
// and text or bitcode that would lack a part of the input which this library does not know.
void cfgkit_allow_unstructured(cfgkit_module* module, bool allow);
void cfgkit_allow_loss(cfgkit_module* module, bool allow);

// Runs passes, as in "mem2reg,structurizecfg<simt>". If the text is wrong, the module is unchanged;
// if a pass fails, it is left empty, and writing or printing it is a loss.
bool cfgkit_run_passes(cfgkit_module* module, const char* pipeline, char** error);

typedef struct {
  cfgkit_value function;  // Unless it is null, passes change this function alone.
  uint32_t threads;       // Zero is one. The result is the same on any number.
  bool ignore_optnone;
} cfgkit_pass_options;

// The same with options. If a function cannot be structurized, the module is not emptied: that
// function is as it was, and the passes up to that one have run on the others.
bool cfgkit_run_passes_with(cfgkit_module* module, const char* pipeline,
                            const cfgkit_pass_options* options, char** error);
// Makes it a module of LLVM `release`, from 7 on, with the same meaning. Every handle goes stale.
// If something in it has no equal there, it is left empty.
bool cfgkit_convert(cfgkit_module* module, uint32_t release, char** error);
// Whether a failure has left it empty.
bool cfgkit_module_is_emptied(const cfgkit_module* module);

// Assembly, which ends in a NUL, and bitcode. The caller gives each to cfgkit_free.
char* cfgkit_print(const cfgkit_module* module, char** error);
void* cfgkit_write(cfgkit_module* module, size_t* size, char** error);

// What reading, passes, printing and writing have warned of so far, one to a line. The text lasts
// until the next of these.
const char* cfgkit_warnings(const cfgkit_module* module);

cfgkit_string cfgkit_module_triple(const cfgkit_module* module);
cfgkit_string cfgkit_module_data_layout(const cfgkit_module* module);
cfgkit_string cfgkit_module_source_filename(const cfgkit_module* module);
cfgkit_string cfgkit_module_producer(const cfgkit_module* module);
// The LLVM release in whose dialect it is: 307 for 3.7, and 1400 for 14.
uint32_t cfgkit_module_dialect(const cfgkit_module* module);

// Every function, variable, alias and ifunc, declared or defined.
uint32_t cfgkit_global_count(const cfgkit_module* module);
cfgkit_value cfgkit_global_at(const cfgkit_module* module, uint32_t index);
// Takes linear time.
cfgkit_value cfgkit_find_global(const cfgkit_module* module, const char* name);

// ---- Files of several modules ----

typedef struct cfgkit_file cfgkit_file;

// These find the modules in an archive, object, bundle or shader, and decode none. Bare bitcode and
// assembly are files of one module. The bytes are copied.
cfgkit_file* cfgkit_open_bytes(const void* bytes, size_t size, const char* name, char** error);
cfgkit_file* cfgkit_open_file(const char* path, char** error);
// The modules that were read from it live on.
void cfgkit_file_destroy(cfgkit_file* file);

// Where one module lies.
typedef struct {
  cfgkit_string container;  // Outermost first: "archive(a.o) > ELF(.llvmbc)", or just "bitcode".
  cfgkit_string processor;  // What the container says that it is for: "gfx90a". May be empty.
  cfgkit_string why_fixed;  // Why cfgkit_rewrap cannot replace it. Empty if it can.
  bool is_auxiliary;        // It only describes another, as a shader's reflection part does.
  bool is_assembly;
} cfgkit_member;

uint32_t cfgkit_member_count(const cfgkit_file* file);
cfgkit_member cfgkit_member_at(const cfgkit_file* file, uint32_t index);
// Reads and verifies one. CFGKIT_NONE stands for the only one that is not auxiliary, which is 0.
cfgkit_module* cfgkit_read_member(const cfgkit_file* file, uint32_t index, char** error);

// What cfgkit_write gave, or cfgkit_print if the member is assembly.
typedef struct {
  uint32_t index;
  const void* bytes;
  size_t size;
} cfgkit_new_member;

// The whole file with these modules in their places, and its sizes, hashes and symbol index true.
// A DXBC container that changes gets the bypass digest, unless `real_dxbc_digest`. If `warnings` is
// not NULL, it gets a line for each part that was dropped since it describes the old code.
void* cfgkit_rewrap(const cfgkit_file* file, const cfgkit_new_member* members, size_t count,
                    bool real_dxbc_digest, size_t* size, char** warnings, char** error);

// ---- Values ----

typedef enum {
  CFGKIT_VALUE_NONE,  // Of a null handle.
  CFGKIT_VALUE_FUNCTION,
  CFGKIT_VALUE_VARIABLE,  // Its operand, if it is defined, is its initial value.
  CFGKIT_VALUE_ALIAS,     // Its operand is the aliasee.
  CFGKIT_VALUE_IFUNC,     // Its operand is the resolver.
  CFGKIT_VALUE_ARGUMENT,
  CFGKIT_VALUE_INSTRUCTION,
  CFGKIT_VALUE_METADATA,
  CFGKIT_VALUE_NUMBER,  // An integer or float. With a vector type, a splat of one.
  CFGKIT_VALUE_ZERO,    // Of any type but an integer or float: null, none, zeroinitializer.
  CFGKIT_VALUE_UNDEF,
  CFGKIT_VALUE_POISON,
  CFGKIT_VALUE_DATA,        // An array or vector of numbers; a string is one.
  CFGKIT_VALUE_AGGREGATE,   // Its operands are its members.
  CFGKIT_VALUE_EXPRESSION,  // It has an opcode and operands, as an instruction has.
  CFGKIT_VALUE_BLOCK_ADDRESS,
  CFGKIT_VALUE_INLINE_ASM,
  CFGKIT_VALUE_OTHER_CONSTANT,  // dso_local_equivalent, no_cfi or ptrauth, with its operands.
} cfgkit_value_kind;

cfgkit_value_kind cfgkit_kind_of(cfgkit_value value);
// That of a global is a pointer; see cfgkit_subject_type.
cfgkit_type cfgkit_type_of(cfgkit_value value);
// Empty if it has none.
cfgkit_string cfgkit_name_of(cfgkit_value value);

// In the order of assembly, with no blocks among them. But a store has its address first, and a
// call has the callee, the arguments and then the operands of its bundles. A phi has one for each
// incoming edge of its block, in order.
uint32_t cfgkit_operand_count(cfgkit_value value);
cfgkit_value cfgkit_operand_at(cfgkit_value value, uint32_t index);
// How many of a call's operands, from operand 1 on, are arguments.
uint32_t cfgkit_call_argument_count(cfgkit_value call);

// Of an instruction or expression, as assembly spells it: "add". A debug record is "#dbg".
const char* cfgkit_opcode(cfgkit_value value);
// The predicate of a comparison, "slt", or the operation of an atomicrmw, "xchg".
const char* cfgkit_operator(cfgkit_value value);
// Whether it has a flag such as "nsw", "inbounds", "nnan" or "volatile".
bool cfgkit_has_flag(cfgkit_value value, const char* flag);
// Of an atomic instruction: "acquire".
const char* cfgkit_ordering(cfgkit_value value);
// In bytes, of a global, an alloca or an access to memory. Zero if the module states none.
uint64_t cfgkit_alignment(cfgkit_value value);
// What a variable or alloca holds, what a getelementptr indexes, or the function type of a function
// or call.
cfgkit_type cfgkit_subject_type(cfgkit_value value);
// The indices of an extractvalue or insertvalue.
uint32_t cfgkit_member_index_count(cfgkit_value value);
uint32_t cfgkit_member_index_at(cfgkit_value value, uint32_t index);

// 64 bits of a number, zero-extended. Word 0 is the lowest.
uint64_t cfgkit_number_word(cfgkit_value number, uint32_t word);
// The elements of data, little-endian and without padding, or the text of inline assembly.
cfgkit_string cfgkit_constant_bytes(cfgkit_value constant);
// The block that a block address stands for.
cfgkit_block cfgkit_addressed_block(cfgkit_value address);

// The block of an instruction, and the function of an instruction, argument or block.
cfgkit_block cfgkit_block_of(cfgkit_value instruction);
#define CFGKIT_FUNCTION_OF(thing) cfgkit_handle_function((thing).handle)
cfgkit_value cfgkit_handle_function(cfgkit_handle handle);
// The function that a call is known to call, through casts and aliases that a linker must keep.
cfgkit_value cfgkit_called_function(cfgkit_value call);
// Whether it is a debug record, or a call of an `llvm.dbg` intrinsic.
bool cfgkit_is_debug(cfgkit_value instruction);

typedef struct {
  cfgkit_value user;
  uint32_t operand;
} cfgkit_use;

// The operands of instructions that are this instruction, argument or global; NULL if there are
// none. For a global it searches the whole module, but not inside constants.
cfgkit_use* cfgkit_uses(cfgkit_value value, size_t* count);

// ---- Linkage and attributes ----

// Of a global, as assembly spells them: "external", "internal"; "default", "hidden".
const char* cfgkit_linkage(cfgkit_value global);
const char* cfgkit_visibility(cfgkit_value global);
cfgkit_string cfgkit_section(cfgkit_value global);
cfgkit_string cfgkit_comdat(cfgkit_value global);
bool cfgkit_is_declaration(cfgkit_value global);
// Whether it is a variable that is marked `constant`.
bool cfgkit_is_constant_variable(cfgkit_value global);
// Of a function or call, as LLVM numbers them. Zero is that of C.
uint32_t cfgkit_calling_convention(cfgkit_value value);
// "fastcc". Empty for a number without a keyword.
const char* cfgkit_calling_convention_name(uint32_t convention);

// What some attributes of a function, call or variable apply to.
#define CFGKIT_SLOT_WHOLE UINT32_MAX
#define CFGKIT_SLOT_RESULT 0U
#define CFGKIT_SLOT_PARAMETER(index) ((index) + 1U)

typedef struct {
  cfgkit_string name;   // A keyword, or the key of a string attribute. Empty if it is unknown.
  cfgkit_string value;  // Of a string attribute.
  uint64_t number;      // Of `align`, `dereferenceable` and the like, as bitcode packs it.
  cfgkit_type type;     // Of `byval`, `sret` and the like.
  bool is_string;
} cfgkit_attribute;

// Those of a call do not include its callee's.
uint32_t cfgkit_attribute_count(cfgkit_value value, uint32_t slot);
cfgkit_attribute cfgkit_attribute_at(cfgkit_value value, uint32_t slot, uint32_t index);

// ---- Source locations ----

typedef struct {
  cfgkit_string directory;
  cfgkit_string file;
  uint32_t line;  // Zero if it is not known.
  uint32_t column;
  cfgkit_string function;  // As the source names it, without mangling.
} cfgkit_source_location;

cfgkit_source_location cfgkit_location_of(cfgkit_value instruction);
// That place, and then the place of each call through which it was inlined. NULL if there is none.
cfgkit_source_location* cfgkit_inlined_locations(cfgkit_value instruction, size_t* count);
// That of its first instruction that has a line.
cfgkit_source_location cfgkit_block_location(cfgkit_block block);
// One for each block of the function. That of a cycle's header is where the loop's own metadata
// says that it starts, or else the cycle's first line. The others are empty.
cfgkit_source_location* cfgkit_loop_locations(cfgkit_value function, size_t* count);

// ---- Functions, blocks and edges ----

// A declaration has neither arguments nor blocks. Block 0 is the entry.
uint32_t cfgkit_argument_count(cfgkit_value function);
cfgkit_value cfgkit_argument_at(cfgkit_value function, uint32_t index);
uint32_t cfgkit_block_count(cfgkit_value function);
cfgkit_block cfgkit_block_at(cfgkit_value function, uint32_t index);

cfgkit_string cfgkit_block_name(cfgkit_block block);
// Its index for cfgkit_block_at, or CFGKIT_NONE.
uint32_t cfgkit_block_index(cfgkit_block block);
// Phis come first and the terminator last.
uint32_t cfgkit_instruction_count(cfgkit_block block);
cfgkit_value cfgkit_instruction_at(cfgkit_block block, uint32_t index);

// In the order in which the terminator names its blocks. So edge 0 of a switch is the default, and
// edge n is taken for operand n.
uint32_t cfgkit_out_edge_count(cfgkit_block block);
cfgkit_edge cfgkit_out_edge_at(cfgkit_block block, uint32_t index);
uint32_t cfgkit_in_edge_count(cfgkit_block block);
cfgkit_edge cfgkit_in_edge_at(cfgkit_block block, uint32_t index);

cfgkit_block cfgkit_edge_source(cfgkit_edge edge);
cfgkit_block cfgkit_edge_target(cfgkit_edge edge);
// What a phi of the edge's target receives on that edge.
cfgkit_value cfgkit_phi_input(cfgkit_value phi, cfgkit_edge edge);

typedef struct {
  uint32_t blocks;
  uint32_t instructions;  // Without debug records and `llvm.dbg` calls.
  uint32_t cyclomatic_complexity;
  uint32_t cycles;
  uint32_t loop_depth;
  bool is_irreducible;
} cfgkit_function_size;

cfgkit_function_size cfgkit_measure(cfgkit_value function);

// Much in one call, for languages in which a call is slow. For one block, or for each of a
// function's in order, the words are: its CFGKIT_ID; its numbers of instructions, successors and
// predecessors; the id of each instruction; the opcode number of each; and the ids of the blocks at
// the far ends of its outgoing and incoming edges. Debug records are left out.
uint32_t* cfgkit_outline_function(cfgkit_value function, size_t* count);
uint32_t* cfgkit_outline_block(cfgkit_block block, size_t* count);
// For each global: its CFGKIT_ID, its cfgkit_value_kind, and 1 if it is a declaration.
uint32_t* cfgkit_outline_globals(const cfgkit_module* module, size_t* count);
// NULL after the last. The numbers may change with the library's version.
const char* cfgkit_opcode_name(uint32_t number);

// ---- Types ----

typedef enum {
  CFGKIT_TYPE_NONE,  // Of a null handle.
  CFGKIT_TYPE_VOID,
  CFGKIT_TYPE_INTEGER,
  CFGKIT_TYPE_FLOAT,  // Of any format; its name tells which.
  CFGKIT_TYPE_POINTER,
  CFGKIT_TYPE_ARRAY,
  CFGKIT_TYPE_VECTOR,
  CFGKIT_TYPE_SCALABLE_VECTOR,
  CFGKIT_TYPE_STRUCT,
  CFGKIT_TYPE_FUNCTION,
  CFGKIT_TYPE_TARGET_EXTENSION,
  CFGKIT_TYPE_OTHER,  // Such as token or metadata; its name tells which.
  CFGKIT_TYPE_BYTE,
} cfgkit_type_kind;

cfgkit_type_kind cfgkit_type_kind_of(cfgkit_type type);
// The name of a struct or target extension type, or a keyword such as "double".
cfgkit_string cfgkit_type_name(cfgkit_type type);
// The width of an integer or float.
uint32_t cfgkit_type_bits(cfgkit_type type);
uint32_t cfgkit_type_address_space(cfgkit_type pointer);
// The element of an array or vector, the result of a function, or what a typed pointer points to.
cfgkit_type cfgkit_type_element(cfgkit_type type);
// Of an array or vector.
uint64_t cfgkit_type_length(cfgkit_type type);
// The fields of a struct, or the parameters of a function or target extension type.
uint32_t cfgkit_type_member_count(cfgkit_type type);
cfgkit_type cfgkit_type_member_at(cfgkit_type type, uint32_t index);
bool cfgkit_type_is_variadic(cfgkit_type function);

// In bytes, by the module's data layout. The size is the distance between the elements of an array.
// The alignment is zero just if the type has no fixed size.
uint64_t cfgkit_type_size(cfgkit_type type);
uint64_t cfgkit_type_alignment(cfgkit_type type);
uint64_t cfgkit_type_field_offset(cfgkit_type type, uint32_t field);

// ---- Metadata ----

// "string", "value", "tuple", or a debug-info node's name: "DISubprogram". A node of a kind that
// this library does not know is "unknown".
const char* cfgkit_metadata_kind(cfgkit_metadata metadata);
cfgkit_string cfgkit_metadata_string(cfgkit_metadata string);
cfgkit_value cfgkit_metadata_value(cfgkit_metadata value);
bool cfgkit_metadata_is_distinct(cfgkit_metadata node);
// Those of a tuple, any of which may be null.
uint32_t cfgkit_metadata_operand_count(cfgkit_metadata tuple);
cfgkit_metadata cfgkit_metadata_operand_at(cfgkit_metadata tuple, uint32_t index);
// What an operand of kind CFGKIT_VALUE_METADATA holds.
cfgkit_metadata cfgkit_as_metadata(cfgkit_value operand);

// Lists such as `!llvm.module.flags`, whose names have no `!`.
uint32_t cfgkit_named_metadata_count(const cfgkit_module* module);
// The index of a list, or CFGKIT_NONE.
uint32_t cfgkit_find_named_metadata(const cfgkit_module* module, const char* name);
cfgkit_string cfgkit_named_metadata_name(const cfgkit_module* module, uint32_t list);
uint32_t cfgkit_named_metadata_operand_count(const cfgkit_module* module, uint32_t list);
cfgkit_metadata cfgkit_named_metadata_operand_at(const cfgkit_module* module, uint32_t list,
                                                 uint32_t index);

typedef struct {
  cfgkit_string kind;  // "tbaa"
  cfgkit_metadata node;
} cfgkit_attachment;

// Those of a global or instruction. For an instruction's `!dbg`, see cfgkit_location_of.
uint32_t cfgkit_attachment_count(cfgkit_value value);
cfgkit_attachment cfgkit_attachment_at(cfgkit_value value, uint32_t index);

typedef enum {
  CFGKIT_FIELD_NONE,  // For an index out of range.
  CFGKIT_FIELD_REFERENCE,
  CFGKIT_FIELD_UNSIGNED,
  CFGKIT_FIELD_SIGNED,  // Cast `number` to int64_t.
  CFGKIT_FIELD_BOOL,
  CFGKIT_FIELD_KEYWORD,  // A number, or a set of flags, for cfgkit_print_field.
} cfgkit_field_kind;

// One field of a debug-info node, under the name that assembly gives it. What assembly spells as a
// number is one here, even where the file refers to a constant.
typedef struct {
  cfgkit_string name;
  cfgkit_field_kind kind;
  uint64_t number;
  cfgkit_metadata reference;  // May be null.
} cfgkit_field;

uint32_t cfgkit_field_count(cfgkit_metadata node);
cfgkit_field cfgkit_field_at(cfgkit_metadata node, uint32_t index);

// ---- Debug info ----

// These views of metadata read the same in every dialect since LLVM 3.7. Where a type is a null
// handle, it is void. Lists are for cfgkit_free, and are NULL if they are empty.

// A size, offset or length that is not known, or is known only at run time.
#define CFGKIT_UNKNOWN UINT64_MAX

typedef enum {
  CFGKIT_DEBUG_NONE,  // Any other metadata.
  CFGKIT_DEBUG_SUBPROGRAM,
  CFGKIT_DEBUG_VARIABLE,  // A global, a local or a parameter.
  CFGKIT_DEBUG_TYPE,
  CFGKIT_DEBUG_MEMBER,  // A field or a base class.
} cfgkit_debug_kind;

// The fields that do not apply to its kind are zero, empty, null or CFGKIT_UNKNOWN.
typedef struct {
  cfgkit_debug_kind kind;
  cfgkit_string name;
  cfgkit_string linkage_name;
  cfgkit_source_location location;
  // Of a type: what it points to, names or qualifies, an array's element, or an enum's integer.
  cfgkit_metadata type;
  cfgkit_metadata underlying;  // Of a type: itself, without typedefs and qualifiers.
  cfgkit_metadata subprogram;  // Of a variable: the function that declares it.
  const char* type_kind;       // "struct", "pointer", "typedef".
  uint64_t size_in_bits;       // Of a type or member.
  uint64_t offset_in_bits;     // Of a member.
  uint32_t parameter_number;   // Of a variable, from 1.
  bool is_declaration;         // Of a type or subprogram.
  bool is_local;               // Whether other units cannot name the subprogram or variable.
  bool is_bit_field;
  bool is_base_class;
} cfgkit_debug_node;

cfgkit_debug_node cfgkit_describe(cfgkit_metadata node);

cfgkit_metadata cfgkit_subprogram_of(cfgkit_value function);
// The variables of a function, those that a global holds, or the one that a debug instruction is
// about.
cfgkit_metadata* cfgkit_debug_variables_of(cfgkit_value value, size_t* count);
// All the subprograms, variables or types, be they the module's or a single function's.
cfgkit_metadata* cfgkit_debug_nodes(const cfgkit_module* module, cfgkit_debug_kind kind,
                                    size_t* count);
// By its qualified or plain name; a definition, if there is one. Takes linear time.
cfgkit_metadata cfgkit_find_debug_type(const cfgkit_module* module, const char* name);

typedef struct {
  cfgkit_string name;
  uint64_t value;  // In two's complement, unless `is_unsigned`.
  bool is_unsigned;
  bool is_too_wide;  // For `value`.
} cfgkit_enumerator;

// These look through typedefs and qualifiers. The members are what takes room in an object.
cfgkit_metadata* cfgkit_debug_members(cfgkit_metadata type, size_t* count);
cfgkit_metadata* cfgkit_debug_methods(cfgkit_metadata type, size_t* count);
cfgkit_enumerator* cfgkit_debug_enumerators(cfgkit_metadata type, size_t* count);
uint64_t* cfgkit_debug_dimensions(cfgkit_metadata array, size_t* count);
// The result, and then the parameters. A last parameter that is null stands for `...`.
cfgkit_metadata* cfgkit_debug_signature(cfgkit_metadata function_type, size_t* count);

// ---- Single things as text ----

// Each is as assembly spells it, for cfgkit_free. A question without an answer gives NULL.
char* cfgkit_print_function(cfgkit_value function, char** error);
char* cfgkit_print_instruction(cfgkit_value instruction);
// Without its type: `%x`, `%5`, `@f`, `42`. An instruction must have a result.
char* cfgkit_print_operand(cfgkit_value value);
// `%for.body`, `%7`
char* cfgkit_print_label(cfgkit_block block);
char* cfgkit_print_type(cfgkit_type type);
// `memory(read)`
char* cfgkit_print_attribute(cfgkit_value value, uint32_t slot, uint32_t index);
// Of a CFGKIT_FIELD_KEYWORD: `DW_TAG_member`, `DIFlagPublic | DIFlagArtificial`.
char* cfgkit_print_field(cfgkit_metadata node, uint32_t index);
// `!DIExpression(DW_OP_deref)`
char* cfgkit_print_expression(cfgkit_metadata expression);
// These two are much as the source spells them: `const char *`, `std::vector<int>::size`.
char* cfgkit_print_debug_type(cfgkit_metadata type);
char* cfgkit_print_qualified_name(cfgkit_metadata node);

// ---- Edits ----

// An edit that mixes modules, functions or types is refused, and changes nothing. Other rules, such
// as dominance, may be broken on the way to a sound module. While one is, passes, output, and the
// analyses that read instructions fail with the error that this function gives.
bool cfgkit_verify(const cfgkit_module* module, char** error);

bool cfgkit_set_operand(cfgkit_module* module, cfgkit_value instruction, uint32_t index,
                        cfgkit_value value, char** error);
// `value` is an instruction or argument.
bool cfgkit_replace_uses(cfgkit_module* module, cfgkit_value value, cfgkit_value replacement,
                         char** error);
// It must not be a terminator, and only debug instructions may use it.
bool cfgkit_erase(cfgkit_module* module, cfgkit_value instruction, char** error);
// The call has the source location of `before`, and the callee's calling convention and the
// attributes of its parameters and result. A function with funclets is refused.
cfgkit_value cfgkit_insert_call(cfgkit_module* module, cfgkit_value before, cfgkit_value callee,
                                const cfgkit_value* arguments, size_t count, char** error);

// "void", "double", "i32", or a struct's name after "%". "ptr" is `i8*` where pointers are typed.
cfgkit_type cfgkit_find_type(cfgkit_module* module, const char* name, char** error);
// A function that has this name and type already is returned as it is.
cfgkit_value cfgkit_declare_function(cfgkit_module* module, const char* name, cfgkit_type result,
                                     const cfgkit_type* parameters, size_t count, bool variadic,
                                     char** error);
// An integer or float with these bits, low word first. They are truncated or zero-extended.
cfgkit_value cfgkit_make_number(cfgkit_module* module, cfgkit_type type, const uint64_t* words,
                                size_t count, char** error);
// Zero, null or zeroinitializer.
cfgkit_value cfgkit_make_zero(cfgkit_module* module, cfgkit_type type, char** error);
// Undef, in a dialect without poison.
cfgkit_value cfgkit_make_poison(cfgkit_module* module, cfgkit_type type, char** error);

// ---- Graphs ----

// Which lanes run the node together matters, as at a barrier.
#define CFGKIT_NODE_CONVERGENT 1U
// All lanes that run the node together take the same successor.
#define CFGKIT_NODE_UNIFORM 2U

// A graph of the caller's own, or that of a function. Node 0 is the entry. No analysis refers to it
// afterwards.
typedef struct {
  uint32_t node_count;
  const uint32_t* successor_counts;  // One for each node.
  const uint32_t* successors;        // Those of node 0, then those of node 1, and so on.
  const uint32_t* flags;             // NULL, or the CFGKIT_NODE_ bits of each node.
} cfgkit_graph;

// Node n is cfgkit_block_at(function, n), and there are no flags. It is one allocation, for
// cfgkit_free. NULL unless the function has a body.
cfgkit_graph* cfgkit_graph_of(cfgkit_value function);

// Nodes that last as long as the analysis which gave them.
typedef struct {
  const uint32_t* data;
  size_t size;
} cfgkit_nodes;

// A tree of dominators or of post-dominators. Nodes that the entry cannot reach are in neither.
typedef struct cfgkit_dominators cfgkit_dominators;

cfgkit_dominators* cfgkit_find_dominators(const cfgkit_graph* graph, char** error);
// The exits are the nodes without successors, and a latch of each cycle that cannot be left.
cfgkit_dominators* cfgkit_find_post_dominators(const cfgkit_graph* graph, char** error);
void cfgkit_dominators_destroy(cfgkit_dominators* dominators);

// These two give CFGKIT_NONE where there is no such node.
uint32_t cfgkit_immediate_dominator(const cfgkit_dominators* dominators, uint32_t node);
uint32_t cfgkit_common_dominator(const cfgkit_dominators* dominators, uint32_t a, uint32_t b);
// A node in the tree dominates itself. Takes constant time.
bool cfgkit_dominates(const cfgkit_dominators* dominators, uint32_t dominator, uint32_t node);
cfgkit_nodes cfgkit_dominator_children(const cfgkit_dominators* dominators, uint32_t node);
// Its dominance frontier. With post-dominators, those are the branches on which it is control
// dependent. The first call finds all frontiers, whose size can be quadratic in the graph's.
cfgkit_nodes cfgkit_frontier(cfgkit_dominators* dominators, uint32_t node);
// Where a variable that is set in `nodes` needs phis. The result lasts until the next call.
cfgkit_nodes cfgkit_iterated_frontier(cfgkit_dominators* dominators, cfgkit_nodes nodes);

// The nest of a graph's cycles, reducible (natural loops) or not. Each comes after its parent.
typedef struct cfgkit_cycles cfgkit_cycles;

typedef struct {
  uint32_t header;
  uint32_t parent;  // The index of the cycle directly round it, or CFGKIT_NONE.
  uint32_t depth;   // 1 for an outermost cycle.
  bool is_reducible;
  cfgkit_nodes nodes;  // The header first. They include those of nested cycles.
} cfgkit_cycle;

cfgkit_cycles* cfgkit_find_cycles(const cfgkit_graph* graph, char** error);
void cfgkit_cycles_destroy(cfgkit_cycles* cycles);
uint32_t cfgkit_cycle_count(const cfgkit_cycles* cycles);
cfgkit_cycle cfgkit_cycle_at(const cfgkit_cycles* cycles, uint32_t index);
// The index of the smallest cycle that holds the node, or CFGKIT_NONE.
uint32_t cfgkit_innermost_cycle(const cfgkit_cycles* cycles, uint32_t node);
// The header, and the other nodes that have a predecessor outside. For cfgkit_free.
uint32_t* cfgkit_cycle_entries(const cfgkit_cycles* cycles, uint32_t index, size_t* count);

// The nest of a graph's single-entry single-exit regions. Each comes after its parent.
typedef struct cfgkit_regions cfgkit_regions;

typedef struct {
  uint32_t entry;
  uint32_t exit;    // The node that follows the region.
  uint32_t parent;  // The index of the region directly round it, or CFGKIT_NONE.
} cfgkit_region;

cfgkit_regions* cfgkit_find_regions(const cfgkit_graph* graph, char** error);
void cfgkit_regions_destroy(cfgkit_regions* regions);
uint32_t cfgkit_region_count(const cfgkit_regions* regions);
cfgkit_region cfgkit_region_at(const cfgkit_regions* regions, uint32_t index);
// The index of the smallest region that holds the node, or CFGKIT_NONE.
uint32_t cfgkit_innermost_region(const cfgkit_regions* regions, uint32_t node);

// An estimate of how often each node runs for each run of the graph, for cfgkit_free. `weights` is
// NULL, or says for each successor how often it is taken beside the others of its node.
double* cfgkit_node_frequencies(const cfgkit_graph* graph, const double* weights, size_t* count,
                                char** error);
// The same for each block of a function, given its branch weights and its cold calls.
double* cfgkit_block_frequencies(cfgkit_value function, size_t* count, char** error);

// ---- Call graphs ----

// The direct calls of one module, or of several that are joined as a linker would join them. It
// does not refer to the modules, so each may be destroyed once it has been added.
typedef struct cfgkit_call_graph cfgkit_call_graph;

cfgkit_call_graph* cfgkit_call_graph_create(void);
void cfgkit_call_graph_destroy(cfgkit_call_graph* graph);
// The modules are numbered from 0. The first question joins them, and then no more can be added. A
// linker takes a member of an archive only for a symbol that nothing else defines.
bool cfgkit_call_graph_add(cfgkit_call_graph* graph, const cfgkit_module* module,
                           bool is_archive_member, char** error);

// One function of the program. Its strings and lists last as long as the graph.
typedef struct {
  cfgkit_string name;
  const char* linkage;
  uint32_t module;  // Where it is defined, or else first declared,
  uint32_t global;  // and its index there for cfgkit_global_at.
  bool is_defined;
  bool calls_indirectly;
  bool is_address_taken;
  bool is_recursive;
  cfgkit_nodes callees;  // Indices of symbols, each once.
  cfgkit_nodes callers;
} cfgkit_symbol;

uint32_t cfgkit_symbol_count(cfgkit_call_graph* graph);
cfgkit_symbol cfgkit_symbol_at(cfgkit_call_graph* graph, uint32_t index);
// The symbol that a function or alias of one module stands for, or CFGKIT_NONE.
uint32_t cfgkit_resolve_symbol(cfgkit_call_graph* graph, uint32_t module, uint32_t global);
// These give symbols for cfgkit_free, or NULL for none. Local functions may share a name.
uint32_t* cfgkit_find_symbols(cfgkit_call_graph* graph, const char* name, size_t* count);
uint32_t* cfgkit_reachable_symbols(cfgkit_call_graph* graph, cfgkit_nodes roots, size_t* count);
// A shortest chain of calls, with both ends.
uint32_t* cfgkit_call_path(cfgkit_call_graph* graph, uint32_t from, uint32_t to, size_t* count);

// ---- GPU code ----

// Which values and branches are the same for all the lanes that reach them together. It is about
// the function as it was, and must not outlive the module. What is not known to be uniform is not.
typedef struct cfgkit_uniformity cfgkit_uniformity;

cfgkit_uniformity* cfgkit_find_uniformity(cfgkit_value function, char** error);
void cfgkit_uniformity_destroy(cfgkit_uniformity* uniformity);
// Where the value is defined; or, unless `at` is null, in that block, which may follow a loop that
// lanes leave apart.
bool cfgkit_is_uniform(const cfgkit_uniformity* uniformity, cfgkit_value value, cfgkit_block at);
bool cfgkit_is_uniform_branch(const cfgkit_uniformity* uniformity, cfgkit_block block);
// The operand or terminator that makes a value or terminator divergent. Null if it is uniform, or
// is itself a source of divergence.
cfgkit_value cfgkit_divergence_cause(const cfgkit_uniformity* uniformity, cfgkit_value value);

typedef struct {
  cfgkit_value body;     // The outlined function; null if it is not a constant.
  cfgkit_value wrapper;  // What a worker calls to run it. May be null.
  bool is_nested;
} cfgkit_parallel_region;

// An OpenMP offload kernel.
typedef struct {
  cfgkit_value function;
  const char* mode;         // "generic", "spmd" or "unknown".
  const char* worker_loop;  // "none", "runtime" or "own".
  cfgkit_value environment;
  cfgkit_block user_code;
  const cfgkit_parallel_region* regions;
  size_t region_count;
  bool has_unknown_regions;
  const char* problems;  // One to a line.
} cfgkit_kernel;

typedef struct cfgkit_kernels cfgkit_kernels;

cfgkit_kernels* cfgkit_find_kernels(const cfgkit_module* module, char** error);
void cfgkit_kernels_destroy(cfgkit_kernels* kernels);
uint32_t cfgkit_kernel_count(const cfgkit_kernels* kernels);
// Its pointers last as long as `kernels`.
cfgkit_kernel cfgkit_kernel_at(const cfgkit_kernels* kernels, uint32_t index);

// ---- Structured control flow ----

typedef enum {
  CFGKIT_TREE_NONE,  // For an index out of range.
  // Runs `block`. If that has several distinct successors, the children are an arm for each.
  CFGKIT_TREE_BLOCK,
  // Runs the first of its two arms if `selector` is from that arm's `low` to its `high`, else the
  // second. It has more arms only with `selector_switch`.
  CFGKIT_TREE_TEST,
  // One way out of its parent: to the successor `block`, or for some values of a selector.
  CFGKIT_TREE_ARM,
  CFGKIT_TREE_LOOP,        // Repeats its children.
  CFGKIT_TREE_CONTINUING,  // The end of a loop's body, where `continue` goes.
  CFGKIT_TREE_SCOPE,       // Runs its children once; exists to be left by a break.
  CFGKIT_TREE_BREAK,       // Leaves the loop, scope or switch whose index is `label`.
  CFGKIT_TREE_CONTINUE,    // Restarts the loop whose index is `label`.
  CFGKIT_TREE_RETURN,      // Leaves the function, as the end of the tree does.
  CFGKIT_TREE_SET,         // Assigns `low` to `selector`, an integer variable numbered 0 or 1.
} cfgkit_tree_op;

// The nodes of a tree are in preorder: a node's descendants lie between it and `end`.
typedef struct {
  cfgkit_tree_op op;
  uint32_t block;
  uint32_t label;
  uint32_t selector;
  uint32_t low;
  uint32_t high;
  uint32_t parent;
  uint32_t end;
} cfgkit_tree_node;

typedef struct cfgkit_tree cfgkit_tree;

// `target` is "wasm", "shader", "r600" or "simt". Each node that the entry reaches occurs once.
cfgkit_tree* cfgkit_structurize_graph(const cfgkit_graph* graph, const char* target, char** error);
// The same for a function, which is not changed. The tree has indices for cfgkit_block_at.
cfgkit_tree* cfgkit_structurize_function(cfgkit_value function, const char* target, char** error);
void cfgkit_tree_destroy(cfgkit_tree* tree);

// All but `target` may be zero.
typedef struct {
  const char* target;
  // The total size of the copies that may be made where they are cheaper than a selector: in
  // instructions, or for a plain graph in nodes.
  uint32_t clone_budget;
  // The most constructs that may lie inside each other. It is an error if the loops alone nest too
  // deep. Zero is no limit, or with unique blocks, that of SPIR-V.
  uint32_t max_depth;
  // Whether a test may have more than two arms. They are in ascending order.
  bool selector_switch;
} cfgkit_tree_options;

cfgkit_tree* cfgkit_structurize_graph_with(const cfgkit_graph* graph,
                                           const cfgkit_tree_options* options, char** error);
cfgkit_tree* cfgkit_structurize_function_with(cfgkit_value function,
                                              const cfgkit_tree_options* options, char** error);
// Changes one function as the pass does, and returns the tree of the result, which has constructs
// and no selectors. With `unique_blocks`, no block is the header, merge block or continue target of
// two constructs, as SPIR-V requires. Handles go stale as after a pipeline. A function that cannot
// be structurized is an error, and is left as it was.
cfgkit_tree* cfgkit_rewrite_function(cfgkit_module* module, cfgkit_value function,
                                     const cfgkit_tree_options* options, bool unique_blocks,
                                     char** error);

// The blocks are indices for cfgkit_block_at, or CFGKIT_NONE where control never gets there.
typedef struct {
  const char* kind;  // "branch", "loop" or "scope".
  uint32_t header;
  uint32_t merge;
  uint32_t continue_target;  // Of a loop.
} cfgkit_construct;

// Outermost first. Only the tree of a rewritten function has any.
uint32_t cfgkit_construct_count(const cfgkit_tree* tree);
cfgkit_construct cfgkit_construct_at(const cfgkit_tree* tree, uint32_t index);

uint32_t cfgkit_tree_size(const cfgkit_tree* tree);
cfgkit_tree_node cfgkit_tree_node_at(const cfgkit_tree* tree, uint32_t index);
// Pseudo-code, which the caller gives to cfgkit_free.
char* cfgkit_tree_print(const cfgkit_tree* tree);

// NOLINTEND(modernize-use-using, modernize-redundant-void-arg)

#ifdef __cplusplus
}
#endif

#endif  // TOOLS_C_API_CFGKIT_H_
