
// The sections that show one process at a time.

const ofProcess = process => data.processes.length > 1 ? ` of pid ${process.pid}` : "";

function troubleSections(process) {
  const {crash, failed_allocations: failures} = process;
  return [
    crash && section(`Stack at the fatal signal${ofProcess(process)}`,
      crash.fault_address && `a fault at ${crash.fault_address}`,
      stackView(crash.stack, crash.truncated, crash.folds)),
    ...failures.slice(0, 20).map(failure => section(
      counted(failure.calls, "failed allocation") + ofProcess(process),
      `the largest for ${size(failure.size)}`, stackView(failure.stack, failure.truncated))),
  ];
}

function classSection(process) {
  const {classes, class_count: count} = process;
  const note = [
    `at shot ${process.class_snapshot}`,
    process.class_growth_since && `growth since shot ${process.class_growth_since}`,
    count > classes.length && `the first ${commas(classes.length)} of ${commas(count)}`,
  ].filter(Boolean).join("; ");
  return section(`Managed classes${ofProcess(process)}`, note, new Table([
    numberColumn("bytes", row => row.bytes),
    numberColumn("objects", row => row.objects),
    numberColumn("average", row => row.objects ? row.bytes / row.objects : 0),
    numberColumn("growth", row => row.growth.bytes, signed),
    codeColumn("class", row => row.name),
    codeColumn("held through", pathOf),
  ], classes, {page: 20, open: holdersView}).node);
}

function managedSiteSection(process) {
  return section(`Managed allocations${ofProcess(process)}`, "", new Table([
    numberColumn("bytes", site => site.bytes),
    numberColumn("objects", site => site.objects),
    codeColumn("class", site => site.class),
    codeColumn("allocated by", site => (site.stack[1] ?? site.stack[0])?.function ?? ""),
  ], process.managed_allocations,
  {page: 20, open: site => [stackView(site.stack, site.truncated)]}).node);
}

function rootSection(process) {
  const note = `by what they alone kept alive at shot ${process.roots[0].snapshot}`;
  return section(`Roots${ofProcess(process)}`, note, new Table([
    numberColumn("bytes", root => root.bytes),
    numberColumn("count", root => root.blocks),
    codeColumn("root", root => root.name + (root.managed ? " (managed)" : "")),
  ], process.roots, {page: 20}).node);
}

function showProcess(process) {
  showTimeline(process);
  byId("troubles").replaceChildren(...troubleSections(process).filter(Boolean));
  byId("managed").replaceChildren(...[
    process.classes.length && classSection(process),
    process.managed_allocations.length && managedSiteSection(process),
  ].filter(Boolean));
  byId("heap").replaceChildren(...process.roots.length ? [rootSection(process)] : []);
}
