"use strict";
// Text from the program enters the page only through element(), and so only as text.

const data = JSON.parse(document.getElementById("data").textContent);
const processById = new Map(data.processes.map(process => [process.id, process]));
const KINDS = {
  definite: "definitely lost", indirect: "indirectly lost", possible: "possibly lost",
  reachable: "still reachable", unscanned: "unscanned", intended: "intended",
  suppressed: "suppressed", freed: "freed",
};

const byId = id => document.getElementById(id);

function visible(text) {
  return String(text).replace(/[\0-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]/g,
    control => "\\x" + control.charCodeAt(0).toString(16).padStart(2, "0"));
}

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  for (const child of children.flat()) {
    if (child || child === 0) node.append(child instanceof Node ? child : visible(child));
  }
  return node;
}

function element(tag, className, ...children) {
  return fill(document.createElement(tag), className ? {class: className} : {}, children);
}

function section(title, note, ...children) {
  return element("section", "", element("h2", "", title, element("small", "", note)), ...children);
}

const commas = number => Math.round(number).toLocaleString("en-US");
const signed = number => number ? (number > 0 ? "+" : "") + commas(number) : "";
const counted = (number, noun) => `${commas(number)} ${noun}${number === 1 ? "" : "s"}`;
const commandOf = process => process.command.join(" ");

function size(bytes) {
  const units = ["B", "KiB", "MiB", "GiB", "TiB"];
  let unit = 0;
  for (; bytes >= 1024 && unit + 1 < units.length; unit++) bytes /= 1024;
  return `${bytes.toFixed(unit ? 1 : 0)} ${units[unit]}`;
}

function duration(seconds) {
  if (seconds < 1) return `${(seconds * 1000).toFixed(seconds < 0.01 ? 1 : 0)} ms`;
  if (seconds < 120) return `${seconds.toFixed(1)} s`;
  return seconds < 7200 ? `${(seconds / 60).toFixed(1)} min` : `${(seconds / 3600).toFixed(1)} h`;
}

function placeOf(frame) {
  const place = frame.file ? frame.file + (frame.line ? `:${frame.line}` : "") : frame.module;
  return `  ${place ?? ""}${frame.inlined ? " (inlined)" : ""}`;
}

// `folds` is as in the JSON report's crash.
function stackView(frames, truncated, folds = []) {
  const lines = frames.map(frame => [
    element("div", "", frame.function ?? frame.address, element("span", "faint", placeOf(frame)))]);
  for (const {position, span, repeats} of folds) {
    lines[Math.max(position - 1, 0)].push(element("div", "faint", span
      ? `... the ${counted(span, "frame")} above, ${commas(repeats)} times in all`
      : `... ${counted(repeats, "frame")} left out`));
  }
  return element("pre", "", lines.flat(),
    truncated && element("div", "faint", "... the stack is cut here"));
}

const holderName = holder => holder.name + (holder.class ? ` [${holder.class}]` : "");

function pathOf(held) {
  return held.path.map(step =>
    holderName(step) + (step.chain > 1 ? ` (chain of ${commas(step.chain)})` : "")).join(" \u2192 ");
}

function holdersView(held) {
  return held.holders.slice(0, 20).map(holder => element("p", "",
    `${counted(holder.references, "reference")} from `, element("span", "code", holderName(holder))));
}
