// Lays out a graph whose nodes lie in nested boxes: the function, and its loops.
//
// Each box is laid out alone, from the innermost, and is then one vertex of the box round it. An
// edge enters a box through a port at the top, and leaves through one at the bottom. A back edge
// also runs to the bottom of its loop, and from there up the side. Edges to one node share their
// way.

const BOX_MARGIN = 12;
const BOX_TITLE = 26;
const TRACK_GAP = 7;
const LABEL_ROOM = 18;
const ARROW_ROOM = 20;
// Once the edges of a box have passed so many layers in all, the other long ones go straight.
const MOST_LANE_STEPS = 300000;

const newLane = () => ({isLane: true, width: 0, height: 0, ins: [], outs: []});

function valueFor(map, key, make) {
  if (!map.has(key)) map.set(key, make());
  return map.get(key);
}

// Gives the edge a hop in each box that it passes.
function splitEdge(edge) {
  const portOf = (ports) => valueFor(ports, edge.to, newLane);
  const hop = (box, from, to) => {
    box.hops.push({box, from, to, edge});
    return box.hops.at(-1);
  };
  const [leaving, entering] = [[], []];
  let [from, to] = [edge.from, edge.to];
  while (from.box !== to.box) {
    if (from.box.depth >= to.box.depth) {
      leaving.push(hop(from.box, from, portOf(from.box.exits)));
      from = from.box;
    } else {
      entering.push(hop(to.box, portOf(to.box.entries), to));
      to = to.box;
    }
  }
  const {box} = from;
  edge.isBack = to.order <= from.order;
  leaving.push(hop(box, from, edge.isBack ? portOf(box.exits) : to));
  if (edge.isBack) {
    leaving.at(-1).side = valueFor(box.sides, edge.to, () => box.sides.size + 1);
    entering.push(hop(box, portOf(box.entries), to));
  }
  edge.hops = leaving.concat(entering.reverse());
}

function assignRanks(box) {
  for (const port of box.entries.values()) port.rank = 0;
  for (const item of box.items) item.rank = 1;
  const inner = box.hops.filter(({from, to}) => !from.isLane && !to.isLane);
  for (const {from, to} of inner.sort((a, b) => a.from.order - b.from.order)) {
    to.rank = Math.max(to.rank, from.rank + 1);
  }
  const last = box.items.reduce((rank, item) => Math.max(rank, item.rank), 0) + 1;
  for (const port of box.exits.values()) port.rank = last;
  return last + 1;
}

// Gives each hop its first link. It goes on through a lane in each layer that it passes.
function linkHops(box) {
  const connect = (from, fromOffset, to, toOffset) => {
    const link = {from, fromOffset, to, toOffset};
    from.outs.push(link);
    to.ins.push(link);
    return link;
  };
  let steps = 0;
  for (const hop of box.hops) {
    const {from, to, edge} = hop;
    const offsetOf = (inner, ports) => ports.get(edge.to).x - inner.width / 2;
    hop.fromOffset = from.exits ? offsetOf(from, from.exits) : from === edge.from ? edge.offset : 0;
    hop.toOffset = to.entries ? offsetOf(to, to.entries) : 0;
    const span = to.rank - from.rank;
    if (span > 1 && (steps += span) > MOST_LANE_STEPS) continue;
    // From `to` upwards.
    const way = valueFor((to.ways ??= new Map()), edge.to, () => [to]);
    const offsetAt = (vertex) => (vertex === to ? hop.toOffset : 0);
    while (way.length < span) {
      const lane = {...newLane(), rank: to.rank - way.length};
      connect(lane, 0, way.at(-1), offsetAt(way.at(-1)));
      way.push(lane);
    }
    hop.link = connect(from, hop.fromOffset, way[span - 1], offsetAt(way[span - 1]));
    if (from === edge.from)
      hop.link.to.labelRoom = Math.max(hop.link.to.labelRoom ?? 0, edge.labelRoom);
  }
}

// In depth-first order, which already draws structured code with few crossings.
function fillLayers(box, count) {
  const layers = Array.from({length: count}, () => []);
  const pending = [...box.entries.values(), ...box.items, ...box.exits.values()].reverse();
  while (pending.length > 0) {
    const vertex = pending.pop();
    if (vertex.isListed) continue;
    vertex.isListed = true;
    layers[vertex.rank].push(vertex);
    for (const link of [...vertex.outs].reverse()) pending.push(link.to);
  }
  return layers;
}

// Gives each link that leaves the layer a horizontal track, and returns how many there are. Links
// share one if they end at one point, or else if they start at one.
function assignTracks(layer) {
  const links = layer.flatMap((vertex) => vertex.outs);
  const arrivals = new Map();
  for (const link of links) {
    [link.start, link.end] = [link.from.x + link.fromOffset, link.to.x + link.toOffset];
    arrivals.set(link.end, (arrivals.get(link.end) ?? 0) + 1);
    link.track = 0;
  }
  const buses = new Map();
  for (const link of links.filter(({start, end}) => Math.abs(start - end) > 0.5)) {
    const key = arrivals.get(link.end) > 1 ? `to ${link.end}` : `from ${link.start}`;
    const bus =
        valueFor(buses, key, () => ({left: Infinity, right: -Infinity, drift: 0, links: []}));
    bus.left = Math.min(bus.left, link.start, link.end);
    bus.right = Math.max(bus.right, link.start, link.end);
    bus.drift += link.end - link.start;
    bus.links.push(link);
  }
  // Of two that go the same way, the one that is ahead turns first, so that they do not cross.
  const lead = (bus) => (bus.drift > 0 ? -bus.left : bus.right);
  const order =
      [...buses.values()].sort((a, b) => (a.drift > 0) - (b.drift > 0) || lead(a) - lead(b));
  let count = 0;
  order.forEach((bus, at) => {
    bus.track = 0;
    for (let earlier = 0; earlier < at; earlier++) {
      const {left, right, track} = order[earlier];
      const overlaps = left < bus.right + TRACK_GAP && bus.left < right + TRACK_GAP;
      if (overlaps) bus.track = Math.max(bus.track, track + 1);
    }
    for (const link of bus.links) link.track = bus.track;
    count = Math.max(count, bus.track + 1);
  });
  return count;
}

// Sets the size of the box, and within it each vertex's middle `x` and top `y`.
function layOutBox(box) {
  const layerCount = assignRanks(box);
  linkHops(box);
  const layers = reduceCrossings(fillLayers(box, layerCount));
  const content = placeVertices(layers);
  const left = BOX_MARGIN + Math.max(0, box.leastWidth - content) / 2;
  for (const vertex of layers.flat()) vertex.x += left;
  box.width = content + 2 * left + box.sides.size * LANE_GAP;
  let y = box.box ? BOX_TITLE : 0;
  layers.forEach((layer, rank) => {
    for (const vertex of layer) vertex.y = y;
    y += layer.reduce((height, vertex) => Math.max(height, vertex.height), 0);
    if (rank + 1 === layers.length) return;
    y += rank === 0 ? TRACK_GAP : LABEL_ROOM;
    const tracks = assignTracks(layer);
    for (const link of layer.flatMap((vertex) => vertex.outs)) link.y = y + link.track * TRACK_GAP;
    y +=
        Math.max(0, tracks - 1) * TRACK_GAP + (rank + 2 === layers.length ? TRACK_GAP : ARROW_ROOM);
  });
  box.height = y + BOX_MARGIN;
}

// Sets the edge's `points`, and `turn`: where it ends its first horizontal run.
function traceEdge(edge) {
  const points = [];
  for (const {box, from, fromOffset, to, toOffset, link: first, side} of edge.hops) {
    const add = (x, y) => {
      const point = [box.left + x, box.top + y];
      const isInLine =
          points.length > 1 && points.slice(-2).every(([at]) => Math.abs(at - point[0]) <= 0.5);
      if (isInLine) points.pop();
      points.push(point);
    };
    if (from === edge.from) add(from.x + fromOffset, from.y + from.height);
    for (let link = first; link; link = link.to === to ? null : link.to.outs[0]) {
      add(link.start, link.y);
      add(link.end, link.y);
      edge.turn ??= [box.left + link.end, box.top + link.to.y];
    }
    add(to.x + toOffset, to.y);
    if (side) {
      const [x, entry] = [box.width - side * LANE_GAP, box.entries.get(edge.to)];
      add(x, to.y);
      add(x, entry.y);
      add(entry.x, entry.y);
    }
  }
  edge.points = points;
}

// A box has `leastWidth`, a node `width` and `height`; both have `order` and their `box`. The first
// box is the outermost, and each comes before those in it. An edge has `from`, `to`, the
// `offset` of its start, and the `labelRoom` that it needs beside its `turn`. Each box and node
// gets `left` and `top`.
function layOut({boxes, nodes, edges}) {
  for (const box of boxes) {
    const depth = box.box ? box.box.depth + 1 : 0;
    Object.assign(
        box, {depth, items: [], hops: [], entries: new Map(), exits: new Map(), sides: new Map()});
  }
  const items = [...boxes.slice(1), ...nodes];
  for (const item of items) item.box.items.push(Object.assign(item, {ins: [], outs: []}));
  for (const box of boxes) box.items.sort((a, b) => a.order - b.order);
  edges.forEach(splitEdge);
  [...boxes].reverse().forEach(layOutBox);
  Object.assign(boxes[0], {left: 0, top: 0});
  for (const item of items) {
    item.left = item.box.left + item.x - item.width / 2;
    item.top = item.box.top + item.y;
  }
  edges.forEach(traceEdge);
}
