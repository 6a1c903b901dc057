#include "collector/shot/sites.h"

#include "collector/names/stacks.h"
#include "collector/store/rows.h"

#include <string.h>

enum {
    RANKINGS = 3
};

// The largest so far, in falling order.
struct ranking {
    struct ranked {
        uint64_t score;
        uint32_t site;
    } places[SITES_KEPT];
};

static void rank(struct ranking *ranking, uint32_t site, uint64_t score)
{
    size_t place = SITES_KEPT;
    while (place && ranking->places[place - 1].score < score)
        place--;
    if (place == SITES_KEPT)
        return;
    memmove(&ranking->places[place + 1], &ranking->places[place],
            (SITES_KEPT - 1 - place) * sizeof *ranking->places);
    ranking->places[place] = (struct ranked){score, site};
}

static void store_site(const struct totals *totals, uint32_t process_id, uint32_t site)
{
    const struct site_totals *entry = totals_find(totals, site);
    struct amount peak = totals_at_peak(totals, entry);
    uint32_t stack = stacks_store(site);
    ADD_ROW("sites", integer(process_id), integer(stack), integer(entry->allocated.blocks),
            integer(entry->allocated.bytes), integer(peak.blocks), integer(peak.bytes),
            integer(entry->failed_calls), integer(map_get(&totals->failed_sizes, site)));
}

void sites_store(const struct totals *totals, uint32_t process_id)
{
    STORE("DELETE FROM sites WHERE process_id = ?", integer(process_id));
    struct ranking rankings[RANKINGS] = {0};
    for (uint32_t site = 0; site < totals->chunks.count * TOTALS_CHUNK; site++) {
        const struct site_totals *entry = totals_find(totals, site);
        if (!entry) {
            site += TOTALS_CHUNK - 1;
        } else if (entry->live.blocks || entry->failed_calls) {
            store_site(totals, process_id, site);
        } else {
            rank(&rankings[0], site, entry->allocated.blocks);
            rank(&rankings[1], site, entry->allocated.bytes);
            rank(&rankings[2], site, totals_at_peak(totals, entry).bytes);
        }
    }
    struct map stored = {0};
    for (int i = 0; i < RANKINGS; i++)
        for (int place = 0; place < SITES_KEPT && rankings[i].places[place].score; place++)
            if ((*map_slot(&stored, rankings[i].places[place].site))++ == 0)
                store_site(totals, process_id, rankings[i].places[place].site);
    map_free(&stored);
}
