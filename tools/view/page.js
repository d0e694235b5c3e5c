// The list of functions, the panes of the one that is shown, and the controls.

// Each function is a <template>, of which one at a time is shown.
const functions = [...document.querySelectorAll('template')];
const MOST_LISTED = 500;
const MOST_NODES_FILLED_AT_ONCE = 150;
const ZOOM_STEP = 1.4;
const byId = (id) => document.getElementById(id);
const shownIndex = () => (functions[location.hash.slice(1)] ? Number(location.hash.slice(1)) : 0);
let panes = [];
let selectedKey;

function listFunctions() {
  const wanted = byId('search').value.toLowerCase();
  const found = [...functions.entries()].filter(
      ([, {dataset}]) => dataset.name.toLowerCase().includes(wanted),
  );
  const links = found.slice(0, MOST_LISTED).map(([index, {dataset}]) => {
    const link = document.createElement('a');
    const summary = document.createElement('small');
    summary.textContent = dataset.summary;
    link.append(dataset.name, summary);
    link.href = `#${index}`;
    link.title = dataset.name;
    return link;
  });
  byId('functions').replaceChildren(...links);
  byId('count').textContent = `${links.length} of ${functions.length} functions listed`;
  markShownFunction();
}

function markShownFunction() {
  for (const link of byId('functions').children) {
    link.ariaCurrent = link.hash === `#${shownIndex()}` ? 'true' : null;
  }
}

// One picture: what is folded in it, its drawing, and the reader's view of that.
class Pane {
  constructor(section) {
    const canvas = section.querySelector('.canvas');
    this.picture = readPicture(section);
    this.viewport = new Viewport(canvas, () => this.fillNodes());
    canvas.addEventListener('click', (event) => this.click(event.target));
    this.draw();
    this.goToEntry();
  }

  draw() {
    this.graph = visibleGraph(this.picture);
    this.unfilled = new Set(this.graph.nodes);
    this.viewport.show(
        drawGraph(this.graph, this.picture.symbols, byId('shapes').checked), this.graph);
    markSelection();
  }

  fillNodes() {
    const nodes = [...this.unfilled];
    const due =
        this.graph.nodes.length > MOST_NODES_FILLED_AT_ONCE ? this.viewport.near(nodes) : nodes;
    for (const node of due) {
      drawLines(node, this.picture.symbols);
      this.unfilled.delete(node);
    }
    if (due.length > 0 && selectedKey) markSelection();
  }

  goToEntry() {
    this.viewport.openAt(this.graph.nodeOf[0]);
  }

  // Keeps a block where it is on the screen: by default, the one nearest the middle.
  redraw(anchor = this.viewport.nearest(this.graph.nodes).order) {
    const before = this.graph.nodeOf[anchor];
    this.draw();
    const after = this.graph.nodeOf[anchor];
    this.viewport.follow(before, after);
  }

  fold(groups, folded) {
    for (const group of groups) group.folded = folded;
    this.draw();
    this.goToEntry();
  }

  click(target) {
    const group = target.closest('.toggle')?.group;
    const edge = target.closest('.edge')?.edge;
    if (group) {
      group.folded = !group.folded;
      this.redraw(group.first);
    } else if (edge) {
      const end = this.viewport.sees(edge.to) ? edge.from : edge.to;
      select(end.key);
      this.viewport.reveal(end);
    } else if (target.closest('svg')) {
      select(target.closest('[data-key]')?.dataset.key);
    }
  }

  // Brings a block with this key into view, unfolding what hides it, unless one is in view.
  revealBlock(key) {
    const blocks = this.picture.blocks.filter((block) => block.key === key);
    const shown =
        blocks.map((block) => this.graph.nodeOf[block.order]).filter((node) => !node.fold);
    if (blocks.length === 0 || shown.some((node) => this.viewport.sees(node))) return;
    if (shown.length === 0) {
      unfoldAround(blocks[0]);
      this.redraw();
    }
    this.viewport.reveal(shown[0] ?? this.graph.nodeOf[blocks[0].order]);
  }
}

function markSelection() {
  for (const element of document.querySelectorAll('.selected'))
    element.classList.remove('selected');
  if (!selectedKey) return;
  const marked =
      `[data-key="${selectedKey}"], [data-from="${selectedKey}"], [data-to="${selectedKey}"]`;
  for (const element of document.querySelectorAll(marked)) {
    element.classList.add('selected');
    if (element.edge) element.parentNode.append(element);  // Above those that share its way.
  }
}

function select(key) {
  selectedKey = key;
  markSelection();
  if (key)
    for (const pane of panes) pane.revealBlock(key);
}

function showFunction() {
  const template = functions[shownIndex()];
  if (!template) return;
  selectedKey = undefined;
  byId('name').textContent = template.dataset.name;
  byId('panes').replaceChildren(template.content.cloneNode(true));
  panes = [...document.querySelectorAll('.pane')].map((section) => new Pane(section));
  // The tree is that of the last pane.
  for (const tree of document.querySelectorAll('.tree pre')) {
    setLinkedText(tree, tree.textContent, panes.at(-1).picture.symbols);
    tree.addEventListener('click', (event) => select(event.target.dataset.key));
  }
  markShownFunction();
}

const CONTROLS = {
  shapes: (pane) => pane.redraw(),
  'fold-loops': (pane) => pane.fold(pane.picture.loops, true),
  'fold-regions': (pane) => pane.fold(pane.picture.regions, true),
  unfold: (pane) => pane.fold([...pane.picture.loops, ...pane.picture.regions], false),
  'zoom-in': (pane) => pane.viewport.zoom(ZOOM_STEP),
  'zoom-out': (pane) => pane.viewport.zoom(1 / ZOOM_STEP),
  fit: (pane) => pane.viewport.fit(),
  home: (pane) => pane.goToEntry(),
};
for (const [id, action] of Object.entries(CONTROLS)) {
  byId(id).addEventListener('click', () => panes.forEach(action));
}
byId('search').addEventListener('input', listFunctions);
window.addEventListener('hashchange', showFunction);
window.addEventListener('resize', () => panes.forEach((pane) => pane.viewport.update()));
document.body.classList.toggle('one-function', functions.length === 1);
listFunctions();
showFunction();
