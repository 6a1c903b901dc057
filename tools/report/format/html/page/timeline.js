
// Memory over time, with the heap shots and the garbage collector's events marked on it.

const CHART = {width: 1200, left: 70, right: 1130, top: 18, bottom: 150, height: 178};
const compact = new Intl.NumberFormat("en-US", {notation: "compact"});

function shape(tag, attributes, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

function curve(points, style, filled) {
  if (!points.length) return [];
  const line = points.map(point => point.map(number => number.toFixed(1))).join(" ");
  const floor = `${points.at(-1)[0]},${CHART.bottom} ${points[0][0]},${CHART.bottom}`;
  return [filled && shape("polygon", {class: `area ${style}`, points: `${line} ${floor}`}),
    shape("polyline", {class: `curve ${style}`, points: line})];
}

function axes(start, end, mostBytes, mostRate) {
  const {left, right, top, bottom} = CHART;
  return [0, 0.25, 0.5, 0.75, 1].flatMap(part => {
    const y = bottom - part * (bottom - top);
    return [
      shape("line", {class: "grid", x1: left, x2: right, y1: y, y2: y}),
      shape("text", {x: left - 6, y: y + 4, "text-anchor": "end"}, size(part * mostBytes)),
      shape("text", {x: right + 6, y: y + 4}, `${compact.format(part * mostRate)}/s`),
      shape("text", {x: left + part * (right - left), y: bottom + 18, "text-anchor": "middle"},
        duration(start + part * (end - start))),
    ];
  });
}

function shotMarks(shots, x, y) {
  let labelled = -Infinity;
  return shots.flatMap(shot => {
    const at = x(shot.seconds);
    const hasRoom = at - labelled > 50;
    if (hasRoom) labelled = at;
    return [
      hasRoom && shape("line", {class: "mark", x1: at, x2: at, y1: CHART.top, y2: CHART.bottom}),
      hasRoom && shape("text", {x: at, y: CHART.top - 6, "text-anchor": "middle"},
        `shot ${shot.number}`),
      shape("circle", {class: "dot reachable", cx: at, cy: y(shot.bytes), r: 3.5},
        shape("title", {}, `shot ${shot.number} (${shot.cause}): ${counted(shot.bytes, "byte")}` +
          ` in ${counted(shot.blocks, "block")}, paused ${duration(shot.pause)}`)),
    ];
  });
}

function collectionMarks(events, x) {
  return events.filter(event => event.kind !== "resize").map(event => {
    const height = event.kind === "minor" ? 5 : 12;
    return shape("rect",
      {class: "dot indirect", x: x(event.seconds) - 1, y: CHART.bottom - height, width: 2, height},
      shape("title", {}, `${counted(event.count, `${event.kind} collection`)}, ` +
        `paused ${duration(event.pause ?? 0)}`));
  });
}

function timelineChart(process) {
  const {timeline: samples, snapshots: shots, managed_events: events = []} = process;
  const most = (rows, field) => rows.reduce((high, row) => Math.max(high, row[field] ?? 0), 0);
  const start = process.started;
  const end = Math.max(most([...samples, ...shots, ...events], "seconds"), start + 0.001);
  const mostBytes = Math.max(most([...samples, ...shots], "bytes"), most(samples, "resident_bytes"),
    most(events, "heap_bytes"), 1);
  const mostRate = Math.max(most(samples, "calls_per_second"), 1);
  const x = seconds => CHART.left + (seconds - start) / (end - start) * (CHART.right - CHART.left);
  const y = (value, high = mostBytes) => CHART.bottom - value / high * (CHART.bottom - CHART.top);
  const points = (rows, field, high) =>
    rows.filter(row => row[field] !== null).map(row => [x(row.seconds), y(row[field], high)]);
  return shape("svg", {viewBox: `0 0 ${CHART.width} ${CHART.height}`, role: "img"},
    axes(start, end, mostBytes, mostRate),
    curve(points(samples, "calls_per_second", mostRate), "rate"),
    curve(points(samples, "resident_bytes"), "resident"),
    curve(points(events.filter(event => event.kind === "resize"), "heap_bytes"), "unscanned"),
    curve([[x(start), y(0)], ...points(samples, "bytes")], "reachable", true),
    collectionMarks(events, x), shotMarks(shots, x, y));
}

function memoryAccount(process) {
  const shot = shotOf(process);
  const peak = `Peak ${size(process.peak.bytes)} at ${duration(process.peak.seconds)}; ` +
    `${size(process.allocated_bytes)} allocated in ${counted(process.calls, "call")}.`;
  if (!shot || shot.resident_live_bytes === null || shot.resident_slack_bytes === null) return peak;
  const other = shot.resident_bytes - shot.resident_live_bytes - shot.resident_slack_bytes;
  return `${peak} Resident at shot ${shot.number}: ${size(shot.resident_live_bytes)} live blocks, ` +
    `${size(shot.resident_slack_bytes)} allocator slack, ${size(Math.max(other, 0))} other mappings.`;
}

function showTimeline(process) {
  const keys = [["reachable", "live"], ["resident", "resident"], ["rate", "calls per second"]];
  if (process.managed_events?.length) {
    keys.push(["unscanned", "managed heap"], ["indirect", "collections"]);
  }
  const legend = keys.map(([style, text]) =>
    element("small", "", element("span", style, "\u25a0 "), text));
  byId("timeline").hidden = !process.timeline.length && !process.snapshots.length;
  byId("timeline").replaceChildren(element("h2", "", `Timeline${ofProcess(process)}`, legend),
    timelineChart(process), element("div", "faint", memoryAccount(process)));
}
