// A picture as page.cc writes it, and what is left of it once some loops and regions are folded.
//
// A block's `order` is its place in the picture. A group, which is a loop or a region, has a
// `parent` of its own kind, a `size` in blocks, and the orders of its `first` and `last` blocks.

function measureGroups(groups, blocks, kind) {
  const extend = (group, first, last, size) => {
    if (!group) return;
    group.first = Math.min(group.first, first);
    group.last = Math.max(group.last, last);
    group.size += size;
  };
  for (const group of groups)
    Object.assign(group, {kind, first: Infinity, last: -1, size: 0, folded: false});
  for (const block of blocks) extend(block[kind], block.order, block.order, 1);
  for (const group of [...groups].reverse())
    extend(group.parent, group.first, group.last, group.size);
}

function readPicture(section) {
  // Maps each name to the key that it shares with the other panes.
  const pairs = section.dataset.symbols.split('\n').map((line) => line.split(/ (.*)/));
  const symbols = new Map(pairs.map(([key, name]) => [name, key]));
  const regions = [];
  for (const {dataset} of section.querySelectorAll('b'))
    regions.push({parent: regions[dataset.parent]});

  const [loops, blocksById] = [[], new Map()];
  let loop;
  const blocks =
      [...section.querySelectorAll('p')].map(({dataset, className, textContent}, order) => {
        const [name, ...lines] = textContent.split('\n');
        if (dataset.opens)
          loops.push((loop = {parent: loop, isIrreducible: dataset.opens === 'irreducible'}));
        const block = {order, name, lines, className, loop, key: symbols.get(name)};
        Object.assign(block, {source: dataset.source ?? '', region: regions[dataset.region]});
        for (let closed = 0; closed < (dataset.closes ?? 0); closed++) loop = loop.parent;
        blocksById.set(dataset.id, block);
        return block;
      });
  const arrows = [...section.querySelectorAll('i')].map(({dataset, textContent}) => ({
                                                          from: blocksById.get(dataset.from),
                                                          to: blocksById.get(dataset.to),
                                                          label: textContent,
                                                        }));
  measureGroups(loops, blocks, 'loop');
  measureGroups(regions, blocks, 'region');
  // Of the regions that a block starts, it folds the smallest. A loop's box folds the loop.
  const isWorthFolding = ({size, first}) => size > 1 && size !== blocks[first].loop?.size;
  const foldable = regions.filter(isWorthFolding);
  for (const region of foldable) blocks[region.first].starts = region;
  return {blocks, arrows, loops, regions: foldable, allRegions: regions, symbols};
}

function unfoldAround(block) {
  for (const innermost of [block.loop, block.region]) {
    for (let group = innermost; group; group = group.parent) group.folded = false;
  }
}

// The input of `layOut`. A node shows a `block`, and stands for all of `fold` if it has one.
// `nodeOf` has the node for each block.
function visibleGraph({blocks, arrows, loops, allRegions}) {
  for (const group of [...loops, ...allRegions]) {
    group.hiddenBy = group.parent?.hiddenBy ?? (group.folded ? group : undefined);
  }
  const nodesByOwner = new Map();
  const nodeOf = blocks.map((block) => {
    const [loop, region] = [block.loop?.hiddenBy, block.region?.hiddenBy];
    const fold = (region?.size ?? 0) > (loop?.size ?? 0) ? region : loop;
    const node = {block, fold, order: block.order, key: fold ? undefined : block.key};
    return valueFor(nodesByOwner, fold ?? block, () => node);
  });
  const nodes = [...nodesByOwner.values()];

  // A fold lies in the innermost loop that has more than it.
  const open = new Set();
  for (const node of nodes) {
    const {fold} = node;
    const isSwallowed = (loop) => fold && (loop.size <= fold.size || loop.last < fold.last);
    node.loop = node.block.loop;
    while (node.loop && isSwallowed(node.loop)) node.loop = node.loop.parent;
    for (let loop = node.loop; loop && !open.has(loop); loop = loop.parent) open.add(loop);
  }
  const boxOf = new Map([[undefined, {}]]);
  for (const loop of loops.filter((each) => open.has(each))) {
    boxOf.set(loop, {loop, order: loop.first, box: boxOf.get(loop.parent)});
  }
  for (const node of nodes) node.box = boxOf.get(node.loop);

  const edges = new Map();
  for (const arrow of arrows) {
    const [from, to] = [nodeOf[arrow.from.order], nodeOf[arrow.to.order]];
    if (from === to && from.fold) continue;
    valueFor(
        edges, `${from.order} ${to.order}`,
        () => ({from, to, label: from.fold ? '' : arrow.label}));
  }
  return {boxes: [...boxOf.values()], nodes, edges: [...edges.values()], nodeOf};
}
