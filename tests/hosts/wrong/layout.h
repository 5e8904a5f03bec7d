/* Copies a call's example into memory in which each struct and array lies against a page that
 * cannot be touched, and tells afterwards what the library wrote there. */
#ifndef LAYOUT_H
#define LAYOUT_H

#include <sys/mman.h>
#include <unistd.h>

#include "fixture.h"

struct layout {
    const char *name;
    size_t slack;    /* Bytes between each struct or array and its guard page. */
    size_t later;    /* Bytes of fields from a later header. */
    size_t gap;      /* Bytes of the host's own between rows. */
    bool at_start;   /* The guard page is the one before, not the one after. */
    bool first_only; /* Fields that the first header lacked are zero... */
    bool first_size; /* ...or not there. */
    bool overlapped; /* The first output lies on the last input. */
};

enum { HOSTS_OWN = 0xa5, AMPLE = 4096, MOST_SITES = 192, MOST_BLOCKS = 32, TEXT_SIZE = 64 };

/* A field in the copy. Of an array, only the last row has sites. */
struct site {
    const struct field *field; /* NULL for the fields of a later header. */
    const struct type *owner;
    uint8_t *at;
    char text[TEXT_SIZE]; /* What an error about it must say. */
    uint32_t source;      /* Unless it is 0, a bad value gives no error but a REFUSED event, with this source... */
    uint64_t subject;     /* ...and this subject. */
};

struct block {
    uint8_t *pages, *before;
    size_t size;
    bool leaf; /* Rows that point to no others. */
};

struct call {
    const struct function *function;
    const struct layout *layout;
    struct fixture fixture;
    struct arguments arguments;
    struct site sites[MOST_SITES];
    struct block blocks[MOST_BLOCKS];
    int site_count, block_count, output_count;
    const uint32_t *capacities; /* For each output, or NULL for ample ones. */
    uint8_t *last_input;
};

/* The copies may be misaligned. */
#define LOAD(type, at) (*(type *)memcpy(&(type){0}, at, sizeof(type)))
#define STORE(at, value) memcpy(at, &(value), sizeof(value))

static size_t page_size(void) { return (size_t)sysconf(_SC_PAGESIZE); }

static uint8_t *allocate(struct call *call, size_t size, bool leaf) {
    const struct layout *layout = call->layout;
    const size_t page = page_size(), rounded = ((size + layout->slack) / page + 1) * page;
    uint8_t *guard = mmap(NULL, rounded + 2 * page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0), *pages = guard + page;
    ASSERT(guard != MAP_FAILED && mprotect(pages, rounded, PROT_READ | PROT_WRITE) == 0 && call->block_count < MOST_BLOCKS);
    memset(pages, HOSTS_OWN, rounded);
    call->blocks[call->block_count++] = (struct block){pages, malloc(rounded), rounded, leaf};
    return pages + (layout->at_start ? layout->slack : rounded - size - layout->slack);
}

static size_t known_size(const struct layout *layout, const struct type *type) {
    return layout->first_only && type->first_size ? type->first_size : type->size;
}

static size_t laid_size(const struct layout *layout, const struct type *type) {
    if (!type->first_size) return type->size;
    return (layout->first_size ? type->first_size : type->size) + layout->later;
}

static void add_site(struct call *call, const struct field *field, const struct type *owner, uint8_t *at, const char *text) {
    ASSERT(call->site_count < MOST_SITES);
    struct site *site = &call->sites[call->site_count++];
    *site = (struct site){field, owner, at, .text = ""};
    (void)snprintf(site->text, TEXT_SIZE, "%s", text);
}

static void lay_struct(struct call *call, const struct type *type, const void *example, uint8_t *at, const char *name);

/* A row that begins with an id is named by that, and the others by their index. */
static void expect_refusals(struct site *first, const struct site *end, uint32_t source, uint32_t row) {
    const bool by_id = source == SEEWAY_SOURCE_EYE || source == SEEWAY_SOURCE_AGENT || source == SEEWAY_SOURCE_EAR || source == SEEWAY_SOURCE_CONE;
    for (struct site *site = first; site < end; ++site) {
        if (!site->field || site->field->fails_call) continue;
        site->source = source;
        site->subject = by_id ? LOAD(uint64_t, first->at) : row;
    }
}

static void lay_input(struct call *call, const struct field *field, uint8_t *at, const char *name) {
    const struct type *type = field->type;
    const seeway_in example = LOAD(seeway_in, at);
    const size_t size = laid_size(call->layout, type), stride = size + call->layout->gap;
    ASSERT(example.count > 1 && example.item_size == type->size);
    uint8_t *rows = allocate(call, (example.count - 1) * stride + size, type != &depth_pair_type && type != &map_type);
    for (uint32_t i = 0; i < example.count; ++i) {
        char row[TEXT_SIZE];
        ASSERT(snprintf(row, sizeof row, "%s[%u]", name, i) < TEXT_SIZE);
        const int sites = call->site_count;
        lay_struct(call, type, (const uint8_t *)example.data + i * type->size, rows + i * stride, row);
        if (i + 1 < example.count) call->site_count = sites;
        if (field->refused_as) expect_refusals(call->sites + sites, call->sites + call->site_count, field->refused_as, i);
    }
    const seeway_in laid = {.data = rows, .count = example.count, .item_size = size, .stride = call->layout->gap ? stride : 0};
    STORE(at, laid);
    call->last_input = rows;
}

static void lay_output(struct call *call, const struct type *type, uint8_t *at) {
    const size_t size = laid_size(call->layout, type), stride = size + call->layout->gap;
    const uint32_t capacity = call->capacities ? call->capacities[call->output_count++] : AMPLE;
    seeway_out laid = {.data = call->last_input, .capacity = capacity, .item_size = size, .stride = call->layout->gap ? stride : 0};
    if (!call->layout->overlapped || !laid.data) laid.data = allocate(call, (capacity - 1) * stride + size, true);
    STORE(at, laid);
    call->last_input = NULL;
}

static void lay_field(struct call *call, const struct field *field, const struct type *owner, uint8_t *at, const char *text) {
    add_site(call, field, owner, at, text);
    const uint32_t own_size = laid_size(call->layout, owner);
    switch (field->rule) {
    case OWN_SIZE: STORE(at, own_size); break;
    case HANDLE:
    case OWNED: STORE(at, call->fixture.handles[field->kind]); break;
    case NEW_HANDLE:
    case WRITTEN: memset(at, HOSTS_OWN, field->size); break;
    case ROWS_IN: lay_input(call, field, at, text); break;
    case ROWS_OUT: lay_output(call, field->type, at); break;
    case POINTER: {
        uint8_t *pointee = allocate(call, laid_size(call->layout, field->type), false);
        lay_struct(call, field->type, LOAD(void *, at), pointee, text);
        STORE(at, pointee);
        break;
    }
    default: break;
    }
}

/* example may be NULL, for zeros. */
static void lay_struct(struct call *call, const struct type *type, const void *example, uint8_t *at, const char *name) {
    const size_t known = known_size(call->layout, type), size = laid_size(call->layout, type);
    memset(at, 0, size);
    if (example) memcpy(at, example, known);
    for (const struct field *field = type->fields; field->name && field->offset < (field->rule == MEASURED ? size : known); ++field) {
        /* A message may leave out the name of an argument, where the field's own is clear. */
        const bool clear = !strchr(name, '[') && field->name[0] && field->rule != OWN_SIZE && field->rule != RESERVED;
        char text[TEXT_SIZE];
        ASSERT(snprintf(text, sizeof text, "%s%s%s", clear ? "" : name, clear || !field->name[0] ? "" : ".", field->name) < TEXT_SIZE);
        lay_field(call, field, type, at + field->offset, text);
    }
    if (size > type->size) add_site(call, NULL, type, at + type->size, name);
}

static void open_call(struct call *call, const struct function *function, const struct layout *layout, const uint32_t *capacities, const char *backend) {
    *call = (struct call){.function = function, .layout = layout, .fixture = open_fixture(backend), .capacities = capacities};
    lay_struct(call, &function->arguments, &function->example, (uint8_t *)&call->arguments, "");
}

/* Returns the last state of its fixture. */
static uint64_t close_call(struct call *call) {
    for (int i = 0; i < call->block_count; ++i) {
        ASSERT(munmap(call->blocks[i].pages - page_size(), call->blocks[i].size + 2 * page_size()) == 0);
        free(call->blocks[i].before);
    }
    return close_fixture(&call->fixture);
}

static void protect_rows(const struct call *call, int protection) {
    for (int i = 0; i < call->block_count; ++i) {
        if (call->blocks[i].leaf) ASSERT(mprotect(call->blocks[i].pages, call->blocks[i].size, protection) == 0);
    }
}

static void remember(const struct call *call) {
    for (int i = 0; i < call->block_count; ++i) memcpy(call->blocks[i].before, call->blocks[i].pages, call->blocks[i].size);
}

/* Lets some bytes differ from those remembered. */
static void allow(const struct call *call, const uint8_t *at, size_t size) {
    for (int i = 0; i < call->block_count; ++i) {
        const size_t offset = (uintptr_t)at - (uintptr_t)call->blocks[i].pages;
        if (offset < call->blocks[i].size) memcpy(call->blocks[i].before + offset, at, size);
    }
}

/* An output's count may always change. */
static bool as_remembered(const struct call *call) {
    for (const struct site *site = call->sites; site < call->sites + call->site_count; ++site) {
        if (site->field && site->field->rule == ROWS_OUT) allow(call, site->at + offsetof(seeway_out, count), sizeof(uint32_t));
    }
    for (int i = 0; i < call->block_count; ++i) {
        if (memcmp(call->blocks[i].before, call->blocks[i].pages, call->blocks[i].size) != 0) return false;
    }
    return true;
}

#endif
