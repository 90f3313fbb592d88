/* Every block has Huffman codes of its own: see section 3.2.7 of RFC 1951. */
#include "deflate_block.h"

#include <stdlib.h>
#include <string.h>

enum {
    END_OF_BLOCK = 256,
    FIRST_LENGTH = 257,
    SHORTEST_MATCH = 3,
    LITERAL_SYMBOLS = 286, /* Lengths are among them. */
    DISTANCE_SYMBOLS = 30,
    LONGEST_CODE = 15,
    BLOCK_DYNAMIC = 2,

    /* The header gives the size of each code, in a code of its own. */
    SIZE_SYMBOLS = 19,
    LONGEST_SIZE_CODE = 7,
    ZERO_RUN = 18,
    SHORTEST_ZERO_RUN = 11,
    LONGEST_ZERO_RUN = 138,

    MOST_HEADER_BYTES = 512,
    MOST_TOKEN_BYTES = 6
};

typedef struct BitWriter {
    uint8_t *at;
    uint64_t bits; /* Those that do not fill a byte yet. */
    int count;
} BitWriter;

static inline void put_bits(BitWriter *writer, uint64_t bits, int count)
{
    writer->bits |= bits << writer->count;
    writer->count += count;
    uint64_t bytes = GUINT64_TO_LE(writer->bits);
    memcpy(writer->at, &bytes, sizeof bytes);
    writer->at += writer->count / 8;
    writer->bits >>= writer->count & ~7;
    writer->count %= 8;
}

/* ---- Huffman codes ---- */

typedef struct Code {
    uint32_t uses[LITERAL_SYMBOLS];
    uint16_t words[LITERAL_SYMBOLS];
    uint8_t sizes[LITERAL_SYMBOLS];
} Code;

typedef struct Node {
    uint32_t weight;
    uint16_t symbol, parent;
} Node;

static int compare_nodes(const void *first, const void *second)
{
    const Node *a = first, *b = second;
    return a->weight != b->weight ? (a->weight < b->weight ? -1 : 1) : a->symbol - b->symbol;
}

/* Takes the leaves, lightest first, with room after them. Returns the size of the longest code. */
static int grow_tree(Node *nodes, int leaves, Code *code)
{
    int root = 2 * leaves - 2, longest = 0;
    for (int made = leaves, leaf = 0, inner = leaves; made <= root; made++) {
        nodes[made].weight = 0;
        for (int child = 0; child < 2; child++) {
            bool is_leaf =
                leaf < leaves && (inner == made || nodes[leaf].weight <= nodes[inner].weight);
            Node *lightest = &nodes[is_leaf ? leaf++ : inner++];
            lightest->parent = (uint16_t)made;
            nodes[made].weight += lightest->weight;
        }
    }
    uint8_t depths[2 * LITERAL_SYMBOLS] = {0};
    for (int i = root - 1; i >= 0; i--)
        depths[i] = depths[nodes[i].parent] + 1;
    for (int i = 0; i < leaves; i++) {
        code->sizes[nodes[i].symbol] = depths[i];
        longest = MAX(longest, depths[i]);
    }
    return longest;
}

/* Words count up by size and then by symbol, and are sent from their highest bit. */
static void assign_words(Code *code, int symbols)
{
    unsigned next = 0;
    for (int size = 1; size <= LONGEST_CODE; size++, next *= 2) {
        for (int i = 0; i < symbols; i++) {
            if (code->sizes[i] != size)
                continue;
            for (int bit = 0; bit < size; bit++)
                code->words[i] |= (next >> bit & 1) << (size - 1 - bit);
            next++;
        }
    }
}

static void make_code(Code *code, int symbols, int longest)
{
    Node nodes[2 * LITERAL_SYMBOLS] = {0};
    int leaves = 0;
    for (int i = 0; i < symbols; i++)
        if (code->uses[i] || i < 2) /* A tree needs two leaves. */
            nodes[leaves++] = (Node){code->uses[i], (uint16_t)i, 0};
    qsort(nodes, leaves, sizeof *nodes, compare_nodes);
    /* Evening out the weights flattens a tree that is too deep, as few are. */
    while (grow_tree(nodes, leaves, code) > longest)
        for (int i = 0; i < leaves; i++)
            nodes[i].weight = nodes[i].weight / 2 + 1;
    assign_words(code, symbols);
}

/* ---- Symbols ---- */

typedef struct Symbol {
    int number, extra, extra_bits;
} Symbol;

/* Each doubling of a value is shared among 1 << `fineness` symbols. */
static inline Symbol scale_symbol(int first, int value, int fineness)
{
    int bits = (int)g_bit_storage(value | 1 << fineness) - 1 - fineness;
    return (Symbol){first + (bits << fineness) + (value >> bits), value & ((1 << bits) - 1), bits};
}

static inline Symbol literal_symbol(DeflateToken token)
{
    if (!token.distance)
        return (Symbol){.number = token.value};
    return token.value == DEFLATE_LONGEST
               ? (Symbol){.number = LITERAL_SYMBOLS - 1}
               : scale_symbol(FIRST_LENGTH, token.value - SHORTEST_MATCH, 2);
}

static inline Symbol distance_symbol(DeflateToken token)
{
    return scale_symbol(0, token.distance - 1, 1);
}

static inline void put_symbol(BitWriter *writer, const Code *code, Symbol symbol)
{
    int size = code->sizes[symbol.number];
    put_bits(writer, code->words[symbol.number] | (uint64_t)symbol.extra << size,
             size + symbol.extra_bits);
}

/* ---- A block ---- */

static void put_codes(BitWriter *writer, const Code *literals, const Code *distances)
{
    uint8_t sizes[LITERAL_SYMBOLS + DISTANCE_SYMBOLS];
    memcpy(sizes, literals->sizes, LITERAL_SYMBOLS);
    memcpy(sizes + LITERAL_SYMBOLS, distances->sizes, DISTANCE_SYMBOLS);
    Symbol symbols[sizeof sizes];
    size_t count = 0;
    Code code = {0};
    for (size_t i = 0; i < sizeof sizes; count++) {
        int run = 0;
        while (run < LONGEST_ZERO_RUN && i + run < sizeof sizes && !sizes[i + run])
            run++;
        bool is_run = run >= SHORTEST_ZERO_RUN;
        symbols[count] =
            is_run ? (Symbol){ZERO_RUN, run - SHORTEST_ZERO_RUN, 7} : (Symbol){.number = sizes[i]};
        code.uses[symbols[count].number]++;
        i += is_run ? run : 1;
    }
    make_code(&code, SIZE_SYMBOLS, LONGEST_SIZE_CODE);

    static const uint8_t order[SIZE_SYMBOLS] = {16, 17, 18, 0, 8,  7, 9,  6, 10, 5,
                                                11, 4,  12, 3, 13, 2, 14, 1, 15};
    put_bits(writer, LITERAL_SYMBOLS - FIRST_LENGTH, 5);
    put_bits(writer, DISTANCE_SYMBOLS - 1, 5);
    put_bits(writer, SIZE_SYMBOLS - 4, 4);
    for (int i = 0; i < SIZE_SYMBOLS; i++)
        put_bits(writer, code.sizes[order[i]], 3);
    for (size_t i = 0; i < count; i++)
        put_symbol(writer, &code, symbols[i]);
}

/* Only a stored block ends on a whole byte, so an empty one follows each of ours. */
static void put_empty_block(BitWriter *writer, bool is_last)
{
    put_bits(writer, is_last, 3);
    put_bits(writer, 0, -writer->count & 7);
    put_bits(writer, 0, 16);
    put_bits(writer, UINT16_MAX, 16);
}

void deflate_block_write(GByteArray *out, const DeflateToken *tokens, size_t count, bool is_last)
{
    Code literals = {.uses[END_OF_BLOCK] = 1}, distances = {0};
    for (size_t i = 0; i < count; i++) {
        literals.uses[literal_symbol(tokens[i]).number]++;
        if (tokens[i].distance)
            distances.uses[distance_symbol(tokens[i]).number]++;
    }
    make_code(&literals, LITERAL_SYMBOLS, LONGEST_CODE);
    make_code(&distances, DISTANCE_SYMBOLS, LONGEST_CODE);

    guint start = out->len;
    g_byte_array_set_size(out, start + MOST_HEADER_BYTES + (guint)count * MOST_TOKEN_BYTES);
    BitWriter writer = {.at = out->data + start};
    put_bits(&writer, BLOCK_DYNAMIC << 1, 3);
    put_codes(&writer, &literals, &distances);
    for (size_t i = 0; i < count; i++) {
        put_symbol(&writer, &literals, literal_symbol(tokens[i]));
        if (tokens[i].distance)
            put_symbol(&writer, &distances, distance_symbol(tokens[i]));
    }
    put_symbol(&writer, &literals, (Symbol){.number = END_OF_BLOCK});
    put_empty_block(&writer, is_last);
    g_byte_array_set_size(out, (guint)(writer.at - out->data));
}
