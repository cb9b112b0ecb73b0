/* Pages straight from the system. Unlike blocks of the heap, they stop being resident as soon as they are freed. */
#ifndef KNIGHTCORE_MEMORY_LIMIT_H
#define KNIGHTCORE_MEMORY_LIMIT_H

#include <stddef.h>

#ifdef _WIN32
#include <windows.h>

static inline void *map_pages(size_t size) {
    return VirtualAlloc(NULL, size, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE);
}

static inline void unmap_pages(void *pages, size_t size) {
    (void)size;
    VirtualFree(pages, 0, MEM_RELEASE);
}

#else
#include <sys/mman.h>

static inline void *map_pages(size_t size) {
    int flags = MAP_PRIVATE | MAP_ANON;
#ifdef MAP_POPULATE
    /* Half the cost of a fault for each page. Larger buffers get huge pages, and may be filled only in part. */
    if (size < (size_t)4 << 20) flags |= MAP_POPULATE;
#endif
    void *pages = mmap(NULL, size, PROT_READ | PROT_WRITE, flags, -1, 0);
    return pages == MAP_FAILED ? NULL : pages;
}

static inline void unmap_pages(void *pages, size_t size) { munmap(pages, size); }

#endif
#endif
