// Measures a graph, has it laid out, and draws it as SVG. Names only ever become text nodes.

const SVG = 'http://www.w3.org/2000/svg';
const LOCAL_NAME = /(%(?:"[^"]*"|[-\w$.]+))/;
const LINE_HEIGHT = 16;
const PADDING = 7;
const BASELINE = PADDING + LINE_HEIGHT - 4;
const TOGGLE_SIZE = 15;
const CORNER = 5;
// With more edges than this, a block has them start at one point, and their labels move down.
const MOST_SEPARATE_STARTS = 3;
const CHARACTER_WIDTH = (() => {
  const context = document.createElement('canvas').getContext('2d');
  context.font = '13px monospace';
  context.textRendering = 'geometricPrecision';
  return context.measureText('0'.repeat(100)).width / 100;
})();

function addShape(parent, tag, attributes, text) {
  const element = parent.appendChild(document.createElementNS(SVG, tag));
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined) element.setAttribute(name, value);
  }
  if (text !== undefined) element.textContent = text;
  return element;
}

// Wraps each local name in the text, so that it can be clicked and highlighted.
function setLinkedText(element, text, symbols) {
  element.replaceChildren();
  for (const piece of text.split(LOCAL_NAME)) {
    const key = symbols.get(piece);
    if (!key) {
      element.append(piece);
      continue;
    }
    const wrapper = document.createElementNS(
        element.namespaceURI, element.namespaceURI === SVG ? 'tspan' : 'span');
    wrapper.textContent = piece;
    wrapper.dataset.key = key;
    element.append(wrapper);
  }
}

const describeGroup = ({kind, size, isIrreducible}) =>
    `${isIrreducible ? 'irreducible ' : ''}${kind} of ${size} block${size === 1 ? '' : 's'}`;

function measureGraph({boxes, nodes, edges}, shapesOnly) {
  for (const box of boxes) {
    box.leastWidth = box.loop ? (describeGroup(box.loop).length + 3) * CHARACTER_WIDTH : 0;
  }
  for (const node of nodes) node.edges = [];
  for (const edge of edges) edge.from.edges.push(edge);
  for (const node of nodes) {
    const {block, fold} = node;
    node.lines = fold ? [describeGroup(fold)] : shapesOnly ? [] : block.lines;
    node.toggles = fold ?? block.starts;
    const title =
        block.name.length + (block.source ? block.source.length + 2 : 0) + (node.toggles ? 3 : 0);
    const starts = node.edges.length > MOST_SEPARATE_STARTS ? 1 : node.edges.length;
    const pitch = starts > 1 ?
        (Math.max(...node.edges.map(({label}) => label.length)) + 1) * CHARACTER_WIDTH :
        0;
    const text = Math.max(title, ...node.lines.map((line) => line.length)) * CHARACTER_WIDTH;
    node.width = Math.max(text, (starts - 1) * pitch) + 2 * PADDING;
    node.height = (node.lines.length + 1) * LINE_HEIGHT + 2 * PADDING;
    node.edges.forEach((edge, at) => {
      edge.offset = starts > 1 ? (at - (starts - 1) / 2) * pitch : 0;
      edge.labelRoom = starts < node.edges.length ? (edge.label.length + 2) * CHARACTER_WIDTH : 0;
    });
  }
}

function drawToggle(parent, group, x, y) {
  const toggle = addShape(parent, 'g', {class: 'toggle', transform: `translate(${x} ${y})`});
  toggle.group = group;
  addShape(toggle, 'title', {}, `${group.folded ? 'Unfold' : 'Fold'} this ${describeGroup(group)}`);
  addShape(toggle, 'rect', {width: TOGGLE_SIZE, height: TOGGLE_SIZE, rx: 3});
  addShape(toggle, 'text', {x: TOGGLE_SIZE / 2, y: TOGGLE_SIZE - 3}, group.folded ? '+' : '\u2212');
}

function drawLoop(parent, {loop, left, top, width, height}) {
  const kind = loop.isIrreducible ? 'loop irreducible' : 'loop';
  const element = addShape(parent, 'g', {class: kind, transform: `translate(${left} ${top})`});
  addShape(element, 'rect', {width, height, rx: 8});
  drawToggle(element, loop, 6, 5);
  addShape(element, 'text', {x: TOGGLE_SIZE + 12, y: 17}, describeGroup(loop));
}

function drawNode(parent, node, symbols) {
  const {block, fold, key, toggles, left, top, width, height} = node;
  const kind = fold ? 'node folded' : block.className;
  const element =
      addShape(parent, 'g', {class: kind, 'data-key': key, transform: `translate(${left} ${top})`});
  addShape(element, 'rect', {width, height, rx: CORNER});
  if (element.classList.contains('entry')) {
    addShape(
        element, 'rect',
        {class: 'ring', x: -3, y: -3, width: width + 6, height: height + 6, rx: CORNER + 3});
  }
  if (toggles) drawToggle(element, toggles, PADDING - 2, PADDING - 1);
  const indent = toggles ? 2.5 * CHARACTER_WIDTH : 0;
  setLinkedText(
      addShape(element, 'text', {class: 'name', x: PADDING + indent, y: BASELINE}), block.name,
      symbols);
  if (block.source)
    addShape(element, 'text', {class: 'source', x: width - PADDING, y: BASELINE}, block.source);
  node.element = element;
}

// This is most of a drawing's cost, so a large graph leaves it until the node is near the view.
function drawLines({element, lines}, symbols) {
  lines.forEach((line, at) => {
    setLinkedText(
        addShape(element, 'text', {x: PADDING, y: BASELINE + (at + 1) * LINE_HEIGHT}), line,
        symbols);
  });
}

function roundedPath(points) {
  const towards = ([x, y], [toX, toY]) => {
    const share = Math.min(0.5, CORNER / (Math.hypot(toX - x, toY - y) || 1));
    return `${(x + (toX - x) * share).toFixed(1)} ${(y + (toY - y) * share).toFixed(1)}`;
  };
  const corners = points.slice(1, -1).map(
      (point, at) => `L${towards(point, points[at])}Q${point} ${towards(point, points[at + 2])}`);
  return `M${points[0]}${corners.join('')}L${points.at(-1)}`;
}

function drawEdge(parent, edge) {
  const {from, to, label, points, isBack} = edge;
  const kind = isBack ? ' back' : label === 'true' || label === 'false' ? ` ${label}` : '';
  const element =
      addShape(parent, 'g', {class: `edge${kind}`, 'data-from': from.key, 'data-to': to.key});
  element.edge = edge;
  const d = roundedPath(points);
  addShape(element, 'title', {}, `${from.block.name} \u2192 ${to.block.name}`);
  addShape(element, 'path', {class: 'grip', d});
  addShape(element, 'path', {class: 'line', d});
  addShape(element, 'path', {class: 'head', d: `M${points.at(-1)}l-4 -8h8z`});
  if (!label) return;
  const movesDown = edge.labelRoom > 0;
  const [x, y] = movesDown ? (edge.turn ?? points.at(-1)) : points[0];
  addShape(element, 'text', {x: x + 5, y: y + (movesDown ? -6 : 12)}, label);
}

// Returns a <g> element, whose nodes still need `drawLines`.
function drawGraph(graph, symbols, shapesOnly) {
  measureGraph(graph, shapesOnly);
  layOut(graph);
  const drawing = document.createElementNS(SVG, 'g');
  const [loops, edges, nodes] = [0, 1, 2].map(() => addShape(drawing, 'g', {}));
  for (const box of graph.boxes.slice(1)) drawLoop(loops, box);
  for (const edge of graph.edges) drawEdge(edges, edge);
  for (const node of graph.nodes) drawNode(nodes, node, symbols);
  return drawing;
}
