/* Reads ELF objects where the loader has put them. */
#include "agent/os/loaded.h"

#include <link.h>
#include <string.h>

#include "base/hash.h"
#include "spool/disk.h"

typedef struct dl_phdr_info Object;
typedef ElfW(Phdr) Segment;

static const Segment *end_of(const Object *object) {
    return object->dlpi_phdr + object->dlpi_phnum;
}

static const char *place_of(const Object *object, ElfW(Addr) offset) {
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): the loader gives addresses as numbers. */
    return (const char *)(object->dlpi_addr + offset);
}

static bool is_program(const Object *object) { return !*object->dlpi_name; }

static bool hash_build_id(const Object *object, uint64_t *hash) {
    for (const Segment *segment = object->dlpi_phdr; segment < end_of(object); segment++) {
        if (segment->p_type != PT_NOTE || segment->p_align != 4) continue;
        const char *at = place_of(object, segment->p_vaddr);
        for (const char *end = at + segment->p_memsz; at + sizeof(ElfW(Nhdr)) <= end;) {
            const ElfW(Nhdr) *note = (const ElfW(Nhdr) *)at;
            const char *content = at + sizeof *note + ((note->n_namesz + 3) & ~3U);
            if (note->n_type == NT_GNU_BUILD_ID) {
                *hash = hash_bytes(*hash, content, note->n_descsz);
                return true;
            }
            at = content + ((note->n_descsz + 3) & ~3U);
        }
    }
    return false;
}

/* Only the parts that are loaded count, since the rest may be debug information of any size. They
 * are read from the file because the game may have written to them. */
static uint64_t hash_file(const Object *object, uint64_t hash) {
    int file = disk_open(is_program(object) ? "/proc/self/exe" : object->dlpi_name);
    for (const Segment *segment = object->dlpi_phdr; segment < end_of(object); segment++) {
        char bytes[4096];
        for (uint64_t done = 0; segment->p_type == PT_LOAD && done < segment->p_filesz;) {
            uint64_t left = segment->p_filesz - done;
            int64_t length = disk_read(file, segment->p_offset + done, bytes,
                                       left < sizeof bytes ? left : sizeof bytes);
            if (length <= 0) break;
            hash = hash_bytes(hash, bytes, (size_t)length);
            done += (uint64_t)length;
        }
    }
    disk_close(file);
    return hash;
}

static uint64_t hash_object(const Object *object, uint64_t hash) {
    return hash_build_id(object, &hash) ? hash : hash_file(object, hash);
}

/* The program is the first object, so this looks at no other. */
static int hash_first(Object *program, size_t size, void *hash) {
    (void)size;
    *(uint64_t *)hash = hash_object(program, *(uint64_t *)hash);
    return 1;
}

uint64_t loaded_hash_program(uint64_t hash) {
    dl_iterate_phdr(hash_first, &hash);
    return hash;
}

static bool needs_agent(const Object *object) {
    const ElfW(Dyn) *entries = NULL, *entry;
    for (const Segment *segment = object->dlpi_phdr; segment < end_of(object); segment++) {
        if (segment->p_type == PT_DYNAMIC)
            entries = (const ElfW(Dyn) *)place_of(object, segment->p_vaddr);
    }
    ElfW(Addr) names = 0;
    for (entry = entries; entry && entry->d_tag != DT_NULL; entry++)
        if (entry->d_tag == DT_STRTAB) names = entry->d_un.d_ptr;
    /* Where the loader can write to the entries, it has made this offset an address. */
    if (names >= object->dlpi_addr) names -= object->dlpi_addr;
    for (entry = entries; entry && entry->d_tag != DT_NULL; entry++)
        if (entry->d_tag == DT_NEEDED &&
            strcmp(place_of(object, names + entry->d_un.d_val), "libgamespect.so") == 0)
            return true;
    return false;
}

static int visit_woven(Object *object, size_t size, void *visit) {
    (void)size;
    bool is_ours = strstr(object->dlpi_name, "libgamespect-lua");
    if (!is_program(object) && !is_ours && needs_agent(object))
        (*(void (**)(uint64_t))visit)(hash_object(object, HASH_START));
    return 0;
}

void loaded_each_woven(void (*visit)(uint64_t identity)) {
    dl_iterate_phdr(visit_woven, (void *)&visit);
}

/* A library's units ask one after another, so the last answer is kept until another is loaded. */
typedef struct {
    const char *address;
    ElfW(Addr) base;
    unsigned long long loads;
    uint64_t identity;
} LibraryLookup;

static int find_library(Object *object, size_t size, void *context) {
    (void)size;
    LibraryLookup *search = context;
    for (const Segment *segment = object->dlpi_phdr; segment < end_of(object); segment++) {
        const char *start = place_of(object, segment->p_vaddr);
        if (segment->p_type != PT_LOAD ||
            (uintptr_t)search->address - (uintptr_t)start >= segment->p_memsz)
            continue;
        if (search->base != object->dlpi_addr || search->loads != object->dlpi_adds)
            *search = (LibraryLookup){search->address, object->dlpi_addr, object->dlpi_adds,
                                      is_program(object) ? 0 : hash_object(object, HASH_START)};
        return 1;
    }
    return 0;
}

uint64_t loaded_library_at(const void *address) {
    static LibraryLookup last;
    last.address = address;
    return dl_iterate_phdr(find_library, &last) ? last.identity : 0;
}
