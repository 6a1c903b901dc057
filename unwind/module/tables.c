#include "unwind/module/tables.h"

#include <stdatomic.h>

#include "unwind/module/file.h"

// The tables that come without a sorted list. This heads the mapping that holds their lists.
struct spare_tables {
    struct mapping own, file;
    struct frame_index eh_frame, debug_frame;
    struct frame_index_item items[];
};

static const struct spare_tables no_spare_tables;

static struct frame_table loaded_table(const struct image *image, uintptr_t address)
{
    return (struct frame_table){.start = (const uint8_t *)address,
                                .size = image_bytes_at(image, address)};
}

void module_tables_init(struct module_tables *tables, const struct image *image)
{
    tables->image = *image;
    tables->loaded = (struct frame_index){0};
    tables->spare = NULL;
    const Elf64_Phdr *segment = image_segment(image, PT_GNU_EH_FRAME);
    const uint8_t *header = segment ? image_contents(image, segment) : NULL;
    uintptr_t table =
        header ? frame_index_from_header(&tables->loaded, header, segment->p_filesz) : 0;
    if (table)
        tables->loaded.table = loaded_table(image, table);
}

// Maps the module's file, if it has a table that memory does not lead to.
static struct mapping map_useful_file(const struct module_tables *tables, bool has_build_id)
{
    struct mapping file = system_map_file(tables->image.path);
    bool is_useful = file_section(file, ".debug_frame") ||
                     (!tables->loaded.table.size && file_section(file, ".eh_frame"));
    if (is_useful && file_matches(file, &tables->image, has_build_id))
        return file;
    system_unmap(file);
    return (struct mapping){0};
}

static struct frame_table unlisted_eh_frame(const struct module_tables *tables, struct mapping file)
{
    if (tables->loaded.table.size)
        return tables->loaded.count ? (struct frame_table){0} : tables->loaded.table;
    const Elf64_Shdr *section = file_section(file, ".eh_frame");
    if (!section)
        return (struct frame_table){0};
    struct frame_table table = loaded_table(&tables->image, tables->image.bias + section->sh_addr);
    table.size = section->sh_size < table.size ? section->sh_size : table.size;
    return table;
}

static struct frame_table debug_frame_of(struct mapping file, uintptr_t bias)
{
    const Elf64_Shdr *section = file_section(file, ".debug_frame");
    if (!section)
        return (struct frame_table){0};
    return (struct frame_table){(const uint8_t *)file.start + section->sh_offset, section->sh_size,
                                true, bias};
}

static const struct spare_tables *make_spare(const struct module_tables *tables,
                                             const struct unwind_module *module)
{
    struct mapping file = map_useful_file(tables, module->build_id_size > 0);
    struct frame_table eh_frame = unlisted_eh_frame(tables, file);
    struct frame_table debug_frame = debug_frame_of(file, module->bias);
    size_t eh_count = frame_index_capacity(&eh_frame);
    size_t debug_count = frame_index_capacity(&debug_frame);
    size_t list_size = (eh_count + debug_count) * sizeof(struct frame_index_item);
    struct mapping own = {0};
    if (list_size)
        own = system_map_zeros(sizeof(struct spare_tables) + list_size);
    struct spare_tables *spare = own.start;
    if (!spare) {
        system_unmap(file);
        return &no_spare_tables;
    }
    spare->own = own;
    spare->file = file;
    spare->eh_frame = frame_index_build(&eh_frame, module->start, spare->items, eh_count);
    spare->debug_frame =
        frame_index_build(&debug_frame, module->start, spare->items + eh_count, debug_count);
    system_make_read_only(own); // so that no search for pointers takes it for the program's data
    return spare;
}

static void release_spare(const struct spare_tables *spare)
{
    if (spare) {
        system_unmap(spare->file);
        system_unmap(spare->own);
    }
}

// Threads that race each make their own, and all but the first throw theirs away.
static const struct spare_tables *get_spare(struct module_tables *tables,
                                            const struct unwind_module *module)
{
    const struct spare_tables *present = atomic_load(&tables->spare);
    if (present)
        return present;
    const struct spare_tables *made = make_spare(tables, module);
    if (atomic_compare_exchange_strong(&tables->spare, &present, made))
        return made;
    release_spare(made);
    return present;
}

bool module_tables_find(struct module_tables *tables, const struct unwind_module *module,
                        uintptr_t address, struct frame_entry *entry)
{
    if (frame_index_find(&tables->loaded, address, entry))
        return true;
    const struct spare_tables *spare = get_spare(tables, module);
    return frame_index_find(&spare->eh_frame, address, entry) ||
           frame_index_find(&spare->debug_frame, address, entry);
}

void module_tables_release(struct module_tables *tables)
{
    release_spare(atomic_exchange(&tables->spare, NULL));
}
