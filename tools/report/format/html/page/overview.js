
// The top of the page: the ending, notices, totals and processes.

function showHeader(process) {
  document.title = visible(`memleak: ${commandOf(process)}`);
  const after = process.ended === null ? "" : ` after ${duration(process.ended - process.started)}`;
  byId("command").append(visible(commandOf(process)));
  byId("ending").append(`pid ${process.pid} ${process.ending}${after} \u00b7 recorded ` +
    new Date(data.started_at * 1000).toLocaleString() +
    (data.base ? ` \u00b7 growth over ${visible(data.base)}` : ""));
}

const shotOf = process => process.snapshots.find(shot => shot.number === process.snapshot);

function showNotices() {
  const notices = new Map();
  if (data.unknowable) notices.set(`Leaks cannot be ruled out, as ${data.unknowable}`, "definite");
  for (const process of data.processes) {
    if (process.reason && process.reason !== data.reason) {
      notices.set(`The recording is incomplete: ${process.reason}`, "definite");
    }
    if (shotOf(process)?.caveat) notices.set(`Scan: ${shotOf(process).caveat}`, "possible");
    for (const {kind, text} of process.notes) {
      notices.set(`${kind === "setting" ? "Setting" : "Warning"}: ${text}`,
        kind === "setting" ? "faint" : "possible");
    }
  }
  for (const [text, style] of notices) byId("notices").append(element("p", `notice ${style}`, text));
}

function showTotals() {
  for (const [kind, {blocks, bytes}] of Object.entries(data.totals)) {
    const always = !data.unknowable && !["unscanned", "intended", "suppressed"].includes(kind);
    if (!blocks && !always) continue;
    byId("totals").append(element("div", "total", KINDS[kind],
      element("b", blocks ? kind : "faint", size(bytes)),
      element("span", "", `${counted(bytes, "byte")} in ${counted(blocks, "block")}`)));
  }
}

function showProcesses() {
  if (data.processes.length < 2) return;
  const sum = (process, kinds) => kinds.reduce((all, kind) => all + process.totals[kind].bytes, 0);
  const lost = ["definite", "indirect"];
  const live = [...lost, "possible", "reachable", "unscanned", "intended"];
  const table = new Table([
    numberColumn("id", process => process.id, String),
    numberColumn("parent", process => process.parent_id ?? 0, id => id || ""),
    numberColumn("pid", process => process.pid, String),
    {title: "ending", value: process => process.ending + (process.complete ? "" : ", incomplete")},
    numberColumn("lost bytes", process => sum(process, lost)),
    numberColumn("live bytes", process => sum(process, live)),
    codeColumn("command", process => commandOf(process).slice(0, 200)),
  ], data.processes, {page: 10, open: showProcess});
  byId("processes").firstChild.append(element("small", "", "click one for its timeline and roots"));
  byId("processes").append(table.node);
  byId("processes").hidden = false;
}

function showSuppressions() {
  byId("suppressions").hidden = !data.suppressions.length;
  byId("suppressions").append(new Table([
    numberColumn("bytes", rule => rule.bytes),
    numberColumn("blocks", rule => rule.blocks, blocks => blocks ? commas(blocks) : "unused"),
    codeColumn("rule", rule => rule.name),
    codeColumn("from", rule => `${rule.file}:${rule.line}`),
  ], data.suppressions.sort((a, b) => b.bytes - a.bytes), {page: 20}).node);
}
