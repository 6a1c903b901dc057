
// The table of records, and the search that also marks the flame graph.

const searchText = () => byId("search").value.trim().toLowerCase();
const kindOf = record => record.intended ? "intended" : record.kind ?? "freed";
const framesOf = record => record.frames.map(position => data.frames[position]);

// Runs of one function are shown once.
function foldedStack(record) {
  const frames = [];
  const folds = [];
  for (const frame of framesOf(record)) {
    if (frame.function !== frames.at(-1)?.function) frames.push(frame);
    else if (folds.at(-1)?.position === frames.length) folds.at(-1).repeats++;
    else folds.push({position: frames.length, span: 1, repeats: 2});
  }
  return stackView(frames, record.truncated, folds);
}

function recordDetails(record) {
  const {age, indirect, pool} = record;
  return [
    foldedStack(record),
    pool && element("p", "possible", `This blame is unreliable: the blocks came through ${pool}.`),
    record.inherited && element("p", "", "Allocated before the fork."),
    record.class && element("p", "", "Class ", element("span", "code", record.class)),
    indirect.blocks > 0 && element("p", "",
      `Lost through them: ${counted(indirect.bytes, "byte")} in ${counted(indirect.blocks, "block")}`),
    age && element("p", "", `Age: oldest ${duration(age.oldest)}, mean ${duration(age.mean)}, ` +
      `newest ${duration(age.newest)}`),
    holdersView(record),
  ];
}

function recordColumns() {
  const grows = data.base || data.processes.some(process => process.earlier);
  return [
    numberColumn("bytes", record => record.shown.bytes),
    numberColumn("blocks", record => record.shown.blocks),
    grows && numberColumn("growth", record => record.growth.bytes, signed),
    data.records.some(record => record.trend) && {title: "trend", value: record => record.trend ?? ""},
    {
      title: "kind", value: record => Object.keys(KINDS).indexOf(kindOf(record)),
      show: record => element("span", kindOf(record), KINDS[kindOf(record)]),
    },
    data.processes.length > 1 &&
      numberColumn("pid", record => processById.get(record.process).pid, String),
    codeColumn("allocated by", record => record.heading),
    codeColumn("held through", pathOf),
    numberColumn("at peak", record => record.peak.bytes),
    numberColumn("calls", record => record.calls),
  ].filter(Boolean);
}

function matches(record, search, frameFound) {
  return record.frames.some(position => frameFound[position]) ||
    `${pathOf(record)} ${record.class ?? ""}`.toLowerCase().includes(search);
}

function showRecords() {
  const table = new Table(recordColumns(), data.records, {open: recordDetails});
  const frameTexts = data.frames.map(frame =>
    `${frame.function} ${placeOf(frame)} ${frame.module ?? ""}`.toLowerCase());
  const {records, bytes} = data.omitted;
  const folded = records
    ? `. ${counted(records, "smaller record")} with ${size(bytes)} are folded away; ` +
      "memleak-report --match finds them" : "";
  const update = () => {
    const search = searchText();
    const kind = byId("kind").value;
    const frameFound = frameTexts.map(text => text.includes(search));
    table.setRows(data.records.filter(record =>
      (!kind || kindOf(record) === kind) && matches(record, search, frameFound)));
    byId("records-note").textContent =
      `${commas(table.rows.length)} of ${commas(data.records.length)}; click one for its stack${folded}`;
  };
  for (const kind of new Set(data.records.map(kindOf))) byId("kind").add(new Option(KINDS[kind], kind));
  byId("kind").onchange = update;
  byId("search").oninput = () => { update(); drawFlame(); };
  byId("records").append(table.node);
  update();
}
