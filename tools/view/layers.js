// Orders and places the vertices of a layered graph, whose links all lead to the next layer.
//
// A vertex has `width`, `ins`, `outs` and `isLane`, and gets `place` in its layer and `x`, its
// middle. The next one's middle is at least `labelRoom` further.
// A link has `from` and `to`, and the distance of each end from that middle.

const ORDERING_SWEEPS = 6;
const BLOCK_GAP = 28;
const LANE_GAP = 12;

function numberPlaces(layer) {
  layer.forEach((vertex, place) => (vertex.place = place));
}

const startPlace = (link) => link.from.place + link.fromOffset / (link.from.width + 1);
const endPlace = (link) => link.to.place + link.toOffset / (link.to.width + 1);

// Counts the inversions of each gap with a Fenwick tree.
function countCrossings(layers) {
  let crossings = 0;
  for (let rank = 0; rank + 1 < layers.length; rank++) {
    const links = layers[rank].flatMap((vertex) => vertex.outs);
    links.sort((a, b) => startPlace(a) - startPlace(b) || a.to.place - b.to.place);
    const tree = new Int32Array(layers[rank + 1].length + 1);
    links.forEach((link, earlier) => {
      crossings += earlier;
      for (let at = link.to.place + 1; at > 0; at -= at & -at) crossings -= tree[at];
      for (let at = link.to.place + 1; at < tree.length; at += at & -at) tree[at]++;
    });
  }
  return crossings;
}

// Sugiyama's barycentre sweeps. The given order stays unless one has fewer crossings.
function reduceCrossings(layers) {
  layers.forEach(numberPlaces);
  let best = layers.map((layer) => [...layer]);
  let fewest = countCrossings(layers);
  for (let sweep = 0; sweep < ORDERING_SWEEPS && fewest > 0; sweep++) {
    const down = sweep % 2 === 0;
    for (const layer of down ? layers : [...layers].reverse()) {
      for (const vertex of layer) {
        const places = down ? vertex.ins.map(startPlace) : vertex.outs.map(endPlace);
        vertex.pull = places.reduce((sum, place) => sum + place, 0) / places.length;
      }
      const pulled = layer.filter((vertex) => !Number.isNaN(vertex.pull));
      const slots = pulled.map((vertex) => vertex.place);
      pulled.sort((a, b) => a.pull - b.pull).forEach((vertex, at) => (layer[slots[at]] = vertex));
      numberPlaces(layer);
    }
    const crossings = countCrossings(layers);
    if (crossings < fewest) [best, fewest] = [layers.map((layer) => [...layer]), crossings];
  }
  best.forEach(numberPlaces);
  return best;
}

// A link that crosses one between two lanes is never made vertical, so that lanes stay straight.
function markConflicts(layers) {
  for (const layer of layers) {
    for (const sign of [1, -1]) {
      let bound = -Infinity;
      for (const vertex of sign > 0 ? layer : [...layer].reverse()) {
        for (const link of vertex.ins) link.conflicts ||= sign * link.from.place < bound;
        const inner = vertex.isLane && vertex.ins.find((link) => link.from.isLane);
        if (inner) bound = Math.max(bound, sign * inner.from.place);
      }
    }
  }
}

// Joins each vertex to the column of a median neighbour, such that the link is vertical.
function alignColumns(layers, down, sign) {
  const neighbour = (link) => (down ? link.from : link.to);
  const columns = [];
  for (const layer of down ? layers : [...layers].reverse()) {
    let last = -Infinity;
    for (const vertex of sign > 0 ? layer : [...layer].reverse()) {
      const links = [...(down ? vertex.ins : vertex.outs)];
      links.sort((a, b) => sign * (neighbour(a).place - neighbour(b).place));
      const lane = vertex.isLane && links.find((link) => neighbour(link).isLane);
      const medians = lane ? [lane] : links.slice((links.length - 1) >> 1, (links.length >> 1) + 1);
      const link = medians.find((each) => !each.conflicts && sign * neighbour(each).place > last);
      if (link) {
        last = sign * neighbour(link).place;
        vertex.column = neighbour(link).column;
        vertex.shift = neighbour(link).shift + (down ? 1 : -1) * (link.fromOffset - link.toOffset);
      } else {
        columns.push((vertex.column = {x: 0, waiting: 0, followers: []}));
        vertex.shift = 0;
      }
    }
  }
  return columns;
}

// Packs the columns towards one side, and then lets each move up to those that follow it.
function packColumns(layers, columns, sign) {
  for (const layer of layers) {
    for (let place = 1; place < layer.length; place++) {
      const [left, right] = [layer[place - 1], layer[place]];
      const gap = left.isLane || right.isLane ? LANE_GAP : BLOCK_GAP;
      const apart = Math.max((left.width + right.width) / 2 + gap, left.labelRoom ?? 0);
      const distance = apart + left.shift - right.shift;
      const [first, second] = sign > 0 ? [left.column, right.column] : [right.column, left.column];
      first.followers.push([second, distance]);
      second.waiting++;
    }
  }
  const order = columns.filter((column) => column.waiting === 0);
  for (const column of order) {
    for (const [follower, distance] of column.followers) {
      follower.x = Math.max(follower.x, column.x + distance);
      if (--follower.waiting === 0) order.push(follower);
    }
  }
  for (const column of order.reverse().filter(({followers}) => followers.length > 0)) {
    column.x =
        column.followers.reduce((x, [next, distance]) => Math.min(x, next.x - distance), Infinity);
  }
}

function extentOf(vertices, middles) {
  let [left, right] = [Infinity, -Infinity];
  vertices.forEach((vertex, at) => {
    left = Math.min(left, middles[at] - vertex.width / 2);
    right = Math.max(right, middles[at] + vertex.width / 2);
  });
  return {left, right, width: right - left};
}

// Brandes and Köpf, "Fast and Simple Horizontal Coordinate Assignment". Returns the width.
function placeVertices(layers) {
  const vertices = layers.flat();
  markConflicts(layers);
  const tries = [];
  for (const down of [true, false]) {
    for (const sign of [1, -1]) {
      packColumns(layers, alignColumns(layers, down, sign), sign);
      const middles = vertices.map((vertex) => sign * vertex.column.x + vertex.shift);
      tries.push({sign, middles, ...extentOf(vertices, middles)});
    }
  }
  const narrowest = tries.reduce((a, b) => (b.width < a.width ? b : a));
  const moveOf = ({sign, left, right}) =>
      (sign > 0 ? narrowest.left - left : narrowest.right - right);
  const middles = vertices.map((_, at) => {
    const four = tries.map((each) => each.middles[at] + moveOf(each)).sort((a, b) => a - b);
    return (four[1] + four[2]) / 2;
  });
  const {left, width} = extentOf(vertices, middles);
  vertices.forEach((vertex, at) => (vertex.x = middles[at] - left));
  return width;
}
