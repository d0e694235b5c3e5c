// The C API of cfgkit. It needs C99.
//
// Errors. A function that can fail returns NULL or false. If its `error` is not NULL, it then sets
// `*error` to a message, which the caller gives to cfgkit_free.
//
// Handles. Values, blocks, edges and types are small handles whose fields are private. They need no
// freeing, and last until their module is destroyed or a pipeline runs on it. A question that has
// no answer, such as one with an index out of range, gives zero, an empty string or a null handle,
// and null handles may be asked any question.
//
// Threads. A module and its handles are for one thread at a time. Modules share nothing.

#ifndef TOOLS_C_API_CFGKIT_H_
#define TOOLS_C_API_CFGKIT_H_

#include <stdbool.h>  // NOLINT(modernize-deprecated-headers)
#include <stddef.h>   // NOLINT(modernize-deprecated-headers)
#include <stdint.h>   // NOLINT(modernize-deprecated-headers)

#ifdef __cplusplus
extern "C" {
#endif

// NOLINTBEGIN(modernize-use-using, modernize-redundant-void-arg)

// Bytes that their module owns. They do not end in a NUL.
typedef struct {
  const char* data;
  size_t size;
} cfgkit_string;

typedef struct cfgkit_module cfgkit_module;

typedef struct {
  const cfgkit_module* module;
  uint32_t function;
  uint32_t id;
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

// These take handles of any one kind.
#define CFGKIT_IS_NULL(thing) cfgkit_handle_is_null((thing).handle)
#define CFGKIT_SAME(left, right) cfgkit_handle_same((left).handle, (right).handle)
// A key for tables: no two things of one kind that a function uses have the same. Equal constants
// may have different ones.
#define CFGKIT_ID(thing) ((thing).handle.id)

bool cfgkit_handle_is_null(cfgkit_handle handle);
bool cfgkit_handle_same(cfgkit_handle left, cfgkit_handle right);

// "0.1.0"
const char* cfgkit_version(void);
// For the errors, text and bitcode that the library returns.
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

// Assembly, which ends in a NUL, and bitcode. The caller gives each to cfgkit_free.
char* cfgkit_print(const cfgkit_module* module, char** error);
void* cfgkit_write(cfgkit_module* module, size_t* size, char** error);

// What reading, passes, printing and writing have warned of so far, one to a line. The text lasts
// until the next of these.
const char* cfgkit_warnings(const cfgkit_module* module);

cfgkit_string cfgkit_module_triple(const cfgkit_module* module);
cfgkit_string cfgkit_module_data_layout(const cfgkit_module* module);

// Every function, variable, alias and ifunc, declared or defined.
uint32_t cfgkit_global_count(const cfgkit_module* module);
cfgkit_value cfgkit_global_at(const cfgkit_module* module, uint32_t index);
// Takes linear time.
cfgkit_value cfgkit_find_global(const cfgkit_module* module, const char* name);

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

typedef struct {
  cfgkit_string directory;
  cfgkit_string file;
  uint32_t line;  // Zero if it is not known.
  uint32_t column;
} cfgkit_source_location;

cfgkit_source_location cfgkit_location_of(cfgkit_value instruction);

// ---- Functions, blocks and edges ----

// A declaration has neither arguments nor blocks. Block 0 is the entry.
uint32_t cfgkit_argument_count(cfgkit_value function);
cfgkit_value cfgkit_argument_at(cfgkit_value function, uint32_t index);
uint32_t cfgkit_block_count(cfgkit_value function);
cfgkit_block cfgkit_block_at(cfgkit_value function, uint32_t index);

cfgkit_string cfgkit_block_name(cfgkit_block block);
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

// ---- Structured control flow ----

// No node, label or parent.
#define CFGKIT_NONE UINT32_MAX

// Which lanes run the node together matters, as at a barrier.
#define CFGKIT_NODE_CONVERGENT 1U
// All lanes that run the node together take the same successor.
#define CFGKIT_NODE_UNIFORM 2U

// A graph of the caller's own. Node 0 is the entry.
typedef struct {
  uint32_t node_count;
  const uint32_t* successor_counts;  // One for each node.
  const uint32_t* successors;        // Those of node 0, then those of node 1, and so on.
  const uint32_t* flags;             // NULL, or the CFGKIT_NODE_ bits of each node.
} cfgkit_graph;

typedef enum {
  CFGKIT_TREE_NONE,  // For an index out of range.
  // Runs `block`. If that has several distinct successors, the children are an arm for each.
  CFGKIT_TREE_BLOCK,
  // Runs the first of its two arms if `selector` is from that arm's `low` to its `high`, else the
  // second.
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

uint32_t cfgkit_tree_size(const cfgkit_tree* tree);
cfgkit_tree_node cfgkit_tree_node_at(const cfgkit_tree* tree, uint32_t index);
// Pseudo-code, which the caller gives to cfgkit_free.
char* cfgkit_tree_print(const cfgkit_tree* tree);

// NOLINTEND(modernize-use-using, modernize-redundant-void-arg)

#ifdef __cplusplus
}
#endif

#endif  // TOOLS_C_API_CFGKIT_H_
