// Appended to the page of browser_test.sh, to use it as a reader would.

const failures = [];
const all = (selector) => [...document.querySelectorAll(selector)];
const click = (element) => element.dispatchEvent(new MouseEvent('click', {bubbles: true}));
const namesCalled = (pane, text) =>
    all(`${pane} tspan`).filter((name) => name.textContent === text);
const isGreen = (element) => getComputedStyle(element).fill === 'rgb(201, 240, 207)';
const frameOf = (element) => element.getBoundingClientRect();
const nodeCalled = (text) =>
    all(`${BEFORE} .name`).find((name) => name.textContent === text)?.parentNode;
const shownBlocks = () => all(`${BEFORE} .name`).map((name) => name.textContent).sort().join(' ');
const BEFORE = '.pane:nth-child(1)';
const AFTER = '.pane:nth-child(2)';

function expect(what, holds) {
  if (!holds) failures.push(what);
}

expect('no name ran as a script', document.title !== 'broken' && all('script').length === 2);
expect('no name became an element', all('img').length === 0);
expect('the function\'s name is whole', byId('name').textContent.endsWith('>{{script}}"'));
expect('there are three panes', all('h2').map((h) => h.textContent).join() === 'before,after,tree');
expect('the input has four blocks', all(`${BEFORE} .node`).length === 4);
expect('an entity stays text', namesCalled(BEFORE, '%"&lt;\\22\\\\N"').length === 2);
expect('added blocks are coloured', all(`${AFTER} .added > rect`).some(isGreen));

click(namesCalled(BEFORE, '%"a b"')[0]);
expect('a value is highlighted in both graphs', all('tspan.selected').length === 4);

click(namesCalled(BEFORE, '%2')[0]);
const definitions = all('tspan.selected:first-child').map((n) => n.parentNode);
expect(
    'a renumbered value is found',
    definitions.filter((d) => /= add/.test(d.textContent)).length === 2);

click(namesCalled(BEFORE, '%__proto__')[0]);
expect('a block is highlighted in both graphs', all('.node.selected').length === 2);
expect('a block is highlighted in the tree', all('.tree .selected').length > 0);

click(byId('shapes'));
expect('shapes replace instructions', all(`${BEFORE} .node > text`).length === 4);
click(byId('shapes'));

function goTo(name) {
  history.replaceState(null, '', `#${functions.findIndex(({dataset}) => dataset.name === name)}`);
  showFunction();
}

function isInView(element) {
  const [inner, outer] = [frameOf(element), frameOf(element.closest('.canvas'))];
  return inner.left >= outer.left && inner.right <= outer.right && inner.top >= outer.top &&
      inner.bottom <= outer.bottom;
}

// No two nodes overlap, and each edge runs from its node to its node, through no other.
function isTidy({nodes, edges}) {
  const meets = (node, left, top, right, bottom) => left < node.left + node.width - 1 &&
      right > node.left + 1 && top < node.top + node.height - 1 && bottom > node.top + 1;
  const touches = (node, [x, y], height) =>
      Math.abs(y - node.top - height) < 1 && x > node.left && x < node.left + node.width;
  const isClear = ([x1, y1], [x2, y2]) => !nodes.some(
      (node) =>
          meets(node, Math.min(x1, x2), Math.min(y1, y2), Math.max(x1, x2), Math.max(y1, y2)));
  const isAlone = (a) =>
      nodes.every((b) => a === b || !meets(a, b.left, b.top, b.left + b.width, b.top + b.height));
  return nodes.every(isAlone) &&
      edges.every(
          ({from, to, points}) =>
              touches(from, points[0], from.height) && touches(to, points.at(-1), 0)) &&
      edges.every(({points}) => points.slice(1).every((point, at) => isClear(points[at], point)));
}

goTo('@sum');
expect(
    'a block has its source line',
    nodeCalled('%inner').querySelector('.source').textContent === '<s>um.c:6');
expect(
    'text fits its block',
    all('.node > text').every((t) => frameOf(t).right < frameOf(t.parentNode.firstChild).right));
const unfolded = shownBlocks();
click(nodeCalled('%inner').querySelector('.toggle'));
expect('a region folds', shownBlocks() === '%done %entry %inner %join %latch %outer');
click(all(`${BEFORE} .loop .toggle`)[0]);
expect(
    'a loop folds', shownBlocks() === '%done %entry %outer' && all(`${BEFORE} .edge`).length === 2);
click(nodeCalled('%outer').querySelector('.toggle'));
expect('a loop unfolds alone', all(`${BEFORE} .folded`).length === 1 && nodeCalled('%latch'));
click(all('.tree span').find((name) => name.textContent === '%odd'));
expect('a chosen block is unfolded', shownBlocks() === unfolded && isInView(nodeCalled('%odd')));

goTo('@tangle');
const [svg, overview] = [all(`${BEFORE} svg`)[0], all(`${BEFORE} .overview`)[0]];
const entryFrame = () => frameOf(nodeCalled('%0'));
const point = (element, type, clientX, clientY) =>
    element.dispatchEvent(new PointerEvent(type, {bubbles: true, buttons: 1, clientX, clientY}));
expect(
    'a large graph opens at its entry',
    isInView(nodeCalled('%0')) && !isInView(nodeCalled('%b160')));
expect(
    'its text can be read',
    frameOf(nodeCalled('%0').lastChild).height >= 11 &&
        /br label/.test(nodeCalled('%0').textContent));
const opened = entryFrame();
point(svg, 'pointerdown', 300, 300);
point(svg, 'pointermove', 330, 250);
click(svg);
expect(
    'dragging pans',
    Math.round(entryFrame().left - opened.left) === 30 &&
        Math.round(entryFrame().top - opened.top) === -50);
svg.dispatchEvent(new WheelEvent('wheel', {bubbles: true, ctrlKey: true, deltaY: -300}));
expect('the wheel zooms', Math.abs(entryFrame().width / opened.width - 2) < 0.05);
point(overview, 'pointerdown', frameOf(overview).left + 30, frameOf(overview).bottom - 2);
expect('the overview leads to the end', entryFrame().top < -5000);
click(byId('home'));
click(all(`${BEFORE} .edge`)
          .find(({edge}) => edge.from.block.name === '%b0' && edge.to.block.name === '%b160'));
expect(
    'an edge leads to its end',
    isInView(nodeCalled('%b160')) && /ret void/.test(nodeCalled('%b160').textContent));
click(byId('fit'));
expect('all of it fits', all(`${BEFORE} .node`).every(isInView) && overview.hidden);
expect('the layout is tidy', panes.every(({graph}) => isTidy(graph)));
for (const period of [2, 5]) {
  for (const pane of panes) {
    [...pane.picture.loops, ...pane.picture.regions].forEach(
        (group, at) => (group.folded = at % period === 1));
    pane.redraw();
    expect(`the layout is tidy with one group in ${period} folded`, isTidy(pane.graph));
  }
}

byId('search').value = 'PLAI';
byId('search').dispatchEvent(new Event('input'));
expect('the search leaves one function', all('#functions a').length === 1);

window.addEventListener('hashchange', () => {
  expect('its link shows it', byId('name').textContent === '@plain');
  document.body.textContent = failures.length ? `FAILED: ${failures.join('; ')}` : 'ALL HOLD';
});
all('#functions a')[0].click();
