
// The flame graph, with callers on top. Only frames wide enough to see are drawn.

const ROW_HEIGHT = 20;
const THINNEST = 0.0015;

const flameNodes = data.flame.nodes.map(([parent, name, weight, lost]) =>
  ({parent, name, weight, lost, children: []}));
let zoomed = flameNodes[0];

function frameBox(node, left, width, depth, isOuter) {
  const {unit} = data.flame;
  const search = searchText();
  const found = search && node.name.toLowerCase().includes(search);
  const box = element("div", `frame${isOuter ? " outer" : ""}${found ? " found" : ""}`,
    width > 0.015 && node.name);
  const lost = node.lost / node.weight * 100;
  const light = 78 + (node.name.length * 7 + node.name.charCodeAt(0)) % 9;
  Object.assign(box.style, {
    left: `${left * 100}%`, width: `${width * 100}%`, top: `${depth * ROW_HEIGHT}px`,
    background: `linear-gradient(to left, #f29a92 ${lost}%, hsl(213 75% ${light}%) ${lost}%)`,
  });
  box.title = `${visible(node.name)}\n${commas(node.weight)} ${unit}` +
    ` (${(node.weight / flameNodes[0].weight * 100).toFixed(1)}%), ${commas(node.lost)} lost`;
  box.onclick = () => { zoomed = node; drawFlame(); };
  return box;
}

function drawFlame() {
  const boxes = document.createDocumentFragment();
  const callers = [];
  for (let node = zoomed; node !== flameNodes[0];) callers.unshift(node = flameNodes[node.parent]);
  callers.forEach((node, depth) => boxes.append(frameBox(node, 0, 1, depth, true)));
  let rows = 0;
  const pending = zoomed.weight ? [[zoomed, 0, callers.length]] : [];
  while (pending.length) {
    let [node, left, depth] = pending.pop();
    boxes.append(frameBox(node, left, node.weight / zoomed.weight, depth, false));
    rows = Math.max(rows, depth + 1);
    for (const child of node.children) {
      if (child.weight / zoomed.weight < THINNEST) break;
      pending.push([child, left, depth + 1]);
      left += child.weight / zoomed.weight;
    }
  }
  byId("flame-graph").style.height = `${rows * ROW_HEIGHT}px`;
  byId("flame-graph").replaceChildren(boxes);
}

function showFlame() {
  const {unit, folded, least} = data.flame;
  for (const node of flameNodes.slice(1)) flameNodes[node.parent].children.push(node);
  for (const node of flameNodes) node.children.sort((a, b) => b.weight - a.weight);
  byId("flame").hidden = !zoomed.weight;
  byId("flame-note").append(`${unit}, with the lost share in red; click to zoom` + (folded
    ? `. ${counted(folded, "frame")} under ${commas(least)} each are folded into their callers`
    : ""));
  drawFlame();
}
