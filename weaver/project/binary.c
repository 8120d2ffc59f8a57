#include "weaver/project/binary.h"
#include "base/os/fs.h"

#include <elf.h>
#include <stdint.h>
#include <string.h>

/* A type of ELF's, for this machine's word size. */
#if UINTPTR_MAX > UINT32_MAX
#define ELF(type) Elf64_##type
#else
#define ELF(type) Elf32_##type
#endif

Binary binary_open(Arena *arena, const char *path) {
    size_t length = 0;
    const char *bytes = fs_map(arena, path, &length);
    return (Binary){bytes ? bytes : "", length};
}

bool binary_holds(Binary binary, const void *bytes, size_t length) {
    return memmem(binary.bytes, binary.length, bytes, length);
}

static const char *string_at(Binary binary, size_t offset) {
    bool ends = offset < binary.length && memchr(binary.bytes + offset, 0, binary.length - offset);
    return ends ? binary.bytes + offset : NULL;
}

Strings binary_strings(Arena *arena, Binary binary, const char *start) {
    Strings strings = {0};
    const char *at = binary.bytes, *end = at + binary.length;
    while ((at = memmem(at, end - at, start, strlen(start))) &&
           string_at(binary, at - binary.bytes)) {
        LIST_PUSH(arena, &strings, at);
        at += strlen(at);
    }
    return strings;
}

static bool read_at(Binary binary, size_t offset, void *out, size_t size) {
    if (offset > binary.length || size > binary.length - offset) return false;
    memcpy(out, binary.bytes + offset, size);
    return true;
}

static bool read_header(Binary binary, ELF(Ehdr) * header) {
    return read_at(binary, 0, header, sizeof *header) &&
           memcmp(header->e_ident, ELFMAG, SELFMAG) == 0 && header->e_ehsize == sizeof *header;
}

bool binary_is_linked(Binary binary) {
    ELF(Ehdr) header;
    return read_header(binary, &header) && (header.e_type == ET_DYN || header.e_type == ET_EXEC);
}

/* Finds the section of a type that occurs once, and the one that holds its strings. */
static bool find_section(Binary binary, unsigned type, ELF(Shdr) * section, ELF(Shdr) * names) {
    ELF(Ehdr) header;
    if (!read_header(binary, &header)) return false;
    for (size_t i = 0; i < header.e_shnum; i++) {
        if (!read_at(binary, header.e_shoff + i * sizeof *section, section, sizeof *section)) break;
        if (section->sh_type == type)
            return read_at(binary, header.e_shoff + section->sh_link * sizeof *names, names,
                           sizeof *names);
    }
    return false;
}

Strings binary_dynamic(Arena *arena, Binary binary, int tag) {
    Strings values = {0};
    ELF(Shdr) section, names;
    ELF(Dyn) entry;
    if (!find_section(binary, SHT_DYNAMIC, &section, &names)) return values;
    for (size_t at = section.sh_offset;
         read_at(binary, at, &entry, sizeof entry) && entry.d_tag != DT_NULL; at += sizeof entry) {
        const char *value =
            entry.d_tag == tag ? string_at(binary, names.sh_offset + entry.d_un.d_val) : NULL;
        if (value) LIST_PUSH(arena, &values, value);
    }
    return values;
}

Strings binary_run_paths(Arena *arena, Binary binary) {
    Strings folders = {0}, lists = binary_dynamic(arena, binary, DT_RUNPATH);
    strings_append(arena, &lists, binary_dynamic(arena, binary, DT_RPATH));
    for (size_t i = 0; i < lists.count; i++)
        for (char *rest = arena_strdup(arena, lists.items[i]); rest;)
            LIST_PUSH(arena, &folders, strsep(&rest, ":"));
    return folders;
}

Strings binary_functions(Arena *arena, Binary binary) {
    Strings functions = {0};
    ELF(Shdr) section, names;
    ELF(Sym) symbol;
    if (!find_section(binary, SHT_SYMTAB, &section, &names)) return functions;
    for (size_t at = 0;
         at < section.sh_size && read_at(binary, section.sh_offset + at, &symbol, sizeof symbol);
         at += sizeof symbol) {
        bool is_defined = ELF64_ST_TYPE(symbol.st_info) == STT_FUNC && symbol.st_shndx != SHN_UNDEF;
        const char *name = is_defined ? string_at(binary, names.sh_offset + symbol.st_name) : NULL;
        if (name) LIST_PUSH(arena, &functions, name);
    }
    return functions;
}
