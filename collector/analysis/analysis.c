#include "collector/analysis/analysis.h"

#include "collector/analysis/estimates.h"
#include "collector/analysis/facts.h"
#include "collector/resident/pinning.h"
#include "collector/scan/naming.h"

#include <stdlib.h>

static void name_steps(struct holdings *holdings, const struct scan *scan,
                       const struct owners *owners, const struct program_facts *facts)
{
    holdings->fields = xcalloc(holdings->paths.steps.count, sizeof *holdings->fields);
    for (size_t i = 1; i < holdings->paths.steps.count; i++) {
        struct step step = holdings->paths.steps.items[i];
        struct step_field *field = &holdings->fields[i];
        field->offset = -1;
        if (step.previous && step.holder == STEP_FROM_ROOT) {
            field->name = owners_root_edge_name(scan, facts, step.edge);
        } else if (step.previous) {
            const char *name = owners_edge_name(owners, scan, step.holder, step.edge);
            field->name = name ? xstrdup(name) : NULL;
            if (!name && !owners_standing(owners, step.holder).type)
                field->offset = (int64_t)graph_edge_offset(&scan->graph, step.edge);
        }
    }
}

static void analyse_graph(struct analysis *analysis, struct capture *capture)
{
    struct scan *scan = &capture->scan;
    struct records *records = &analysis->records;
    naming_add_roots(scan, &capture->subject, &capture->loaded);
    struct program_facts facts = facts_gather(scan, &capture->loaded);
    struct classes classes;
    struct owners owners =
        capture->subject.sample_bytes
            ? estimates_find_owners(capture, &facts, &classes, &analysis->orphans)
            : owners_find(scan, &capture->subject.blocks, &facts, &classes);
    *records = records_collect(&capture->subject.blocks, &classes, &owners, capture->first_tick);
    classes_free(&classes);
    uint8_t *kinds = xcalloc(records->list.count, 1);
    for (size_t i = 0; i < records->list.count; i++)
        kinds[i] = (uint8_t)records->list.items[i].kind;
    struct grouping grouping = {&scan->graph, kinds, records->of_block,
                                (uint32_t)records->list.count};
    analysis->holdings = holdings_find(&grouping, &capture->subject.blocks, false);
    name_steps(&analysis->holdings, scan, &owners, &facts);
    analysis->shares = shares_find(records, &analysis->holdings, &owners, &capture->subject.blocks);
    owners_free(&owners);
    facts_free(&facts);
    free(kinds);
}

static struct records collect_reachable(const struct capture *capture)
{
    struct classes classes = classify(&capture->scan.graph);
    struct records records =
        records_collect(&capture->subject.blocks, &classes, NULL, capture->first_tick);
    classes_free(&classes);
    return records;
}

static void analyse_beyond_heap(struct analysis *analysis, struct capture *capture)
{
    if (capture->lists_resources)
        listing_add_threads(&capture->resources, &capture->claims, &capture->subject,
                            &capture->scan);
    bool knows_all_blocks = capture->mode == MODE_EXACT || capture->is_walked;
    if (!capture->resident_bytes || !capture->scan.resident.is_measured || !knows_all_blocks)
        return;
    analysis->resident = capture->scan.resident;
    capture->scan.resident = (struct resident){0};
    pinning_find(&analysis->resident, capture->resident_bytes, &capture->subject.blocks,
                 analysis->records.of_block, analysis->records.list.count);
}

struct analysis analyse(struct capture *capture)
{
    struct analysis analysis = {0};
    if (capture->subject.samples.count && !capture->scanned)
        estimates_lend_unscanned(capture);
    if (capture->is_glance)
        analysis.records = collect_reachable(capture);
    else if (capture->scanned)
        analyse_graph(&analysis, capture);
    else
        analysis.records =
            records_collect(&capture->subject.blocks, NULL, NULL, capture->first_tick);
    if (capture->subject.sample_bytes)
        estimates_finish(&analysis.records, capture);
    if (capture->scanned)
        analyse_beyond_heap(&analysis, capture);
    listing_finish(&capture->resources);
    free(analysis.records.of_block);
    analysis.records.of_block = NULL;
    scan_free(&capture->scan);
    subject_free(&capture->subject);
    if (capture->walk)
        analysis.objects = objects_analyse(capture->walk);
    return analysis;
}

void analysis_free(struct analysis *analysis)
{
    records_free(&analysis->records);
    holdings_free(&analysis->holdings);
    shares_free(&analysis->shares);
    resident_free(&analysis->resident);
    objects_free(&analysis->objects);
}
