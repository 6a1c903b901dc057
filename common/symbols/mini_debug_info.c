#include "common/symbols/mini_debug_info.h"

#include <lzma.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    MAX_UNPACKED = 1 << 30
};

static bool unpack(const uint8_t *packed, size_t size, int descriptor)
{
    lzma_stream stream = LZMA_STREAM_INIT;
    lzma_ret result = lzma_stream_decoder(&stream, MAX_UNPACKED, 0);
    stream.next_in = packed;
    stream.avail_in = size;
    while (result == LZMA_OK && stream.total_out < MAX_UNPACKED) {
        uint8_t buffer[1 << 14];
        stream.next_out = buffer;
        stream.avail_out = sizeof buffer;
        result = lzma_code(&stream, LZMA_FINISH);
        ssize_t length = stream.next_out - buffer;
        if (write(descriptor, buffer, length) != length)
            result = LZMA_BUF_ERROR;
    }
    lzma_end(&stream);
    return result == LZMA_STREAM_END;
}

struct elf_file *mini_debug_info_open(const struct elf_file *file)
{
    GElf_Shdr section;
    if (!elf_file_section(file, ".gnu_debugdata", &section))
        return NULL;
    int descriptor = memfd_create("gnu_debugdata", MFD_CLOEXEC);
    if (descriptor < 0)
        return NULL;
    uint8_t *packed = elf_file_contents(file, &section);
    bool unpacked = packed && unpack(packed, section.sh_size, descriptor);
    free(packed);
    if (unpacked)
        return elf_file_adopt(descriptor, file->path);
    close(descriptor);
    return NULL;
}
