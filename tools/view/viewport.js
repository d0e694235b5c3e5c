// Pans and zooms a drawing, and keeps an overview of all of it in a corner.

// Text of 13 pixels is then still 11.
const LEAST_READABLE_SCALE = 0.85;
const LEAST_SCALE_WITH_TEXT = 0.25;
const LARGEST_SCALE = 4;
const VIEW_MARGIN = 16;
const OVERVIEW_WIDTH = 150;
const OVERVIEW_HEIGHT = 230;
const DRAG_THRESHOLD = 4;
const KEY_STEPS = {
  ArrowLeft: [80, 0],
  ArrowRight: [-80, 0],
  ArrowUp: [0, 80],
  ArrowDown: [0, -80]
};

// The point (0, 0) of the drawing is at (`x`, `y`) in the element.
class Viewport {
  constructor(element, onMove) {
    Object.assign(this, {element, onMove, x: 0, y: 0, scale: 1});
    this.svg = document.createElementNS(SVG, 'svg');
    this.overview = Object.assign(document.createElement('canvas'), {className: 'overview'});
    element.replaceChildren(this.svg, this.overview);
    element.tabIndex = 0;
    element.addEventListener('wheel', (event) => this.onWheel(event), {passive: false});
    element.addEventListener('keydown', (event) => this.onKey(event));
    this.listenForDrags();
    for (const type of ['pointerdown', 'pointermove']) {
      this.overview.addEventListener(type, (event) => this.onOverview(event));
    }
  }

  show(drawing, graph) {
    Object.assign(this, {drawing, whole: graph.boxes[0]});
    this.svg.replaceChildren(drawing);
    this.sketch = this.drawSketch(graph);
    this.update();
  }

  // The overview without its frame. A very long or wide graph is stretched, so that it is no line.
  drawSketch({boxes, nodes, edges}) {
    const {width, height} = this.whole;
    const scale = Math.min(OVERVIEW_WIDTH / width, OVERVIEW_HEIGHT / height);
    const sketch = document.createElement('canvas');
    sketch.width = Math.max(width * scale, OVERVIEW_WIDTH / 2);
    sketch.height = Math.max(height * scale, OVERVIEW_HEIGHT / 3);
    const context = sketch.getContext('2d');
    const [across, down] = [sketch.width / width, sketch.height / height];
    const fill = (items, colour) => {
      context.fillStyle = colour;
      for (const item of items) {
        const size = [Math.max(1, item.width * across), Math.max(1, item.height * down)];
        context.fillRect(item.left * across, item.top * down, ...size);
      }
    };
    fill(boxes.slice(1), '#3f7fdf44');
    for (const {points} of edges) {
      points.forEach(([x, y], at) => context[at === 0 ? 'moveTo' : 'lineTo'](x * across, y * down));
    }
    Object.assign(context, {strokeStyle: '#bbb', lineWidth: 0.5}).stroke();
    fill(nodes, '#667');
    return sketch;
  }

  // What the element shows, in the drawing's units.
  get visible() {
    const {x, y, scale, element} = this;
    return {
      left: -x / scale,
      top: -y / scale,
      width: element.clientWidth / scale,
      height: element.clientHeight / scale
    };
  }

  update() {
    this.drawing.setAttribute('transform', `translate(${this.x} ${this.y}) scale(${this.scale})`);
    const {left, top, width, height} = this.visible;
    const {overview, sketch, whole} = this;
    overview.hidden =
        left <= 0 && top <= 0 && left + width >= whole.width && top + height >= whole.height;
    [overview.width, overview.height] = [sketch.width, sketch.height];
    const [across, down] = [sketch.width / whole.width, sketch.height / whole.height];
    const context = overview.getContext('2d');
    context.drawImage(sketch, 0, 0);
    Object.assign(context, {strokeStyle: '#d500a0', lineWidth: 2});
    context.strokeRect(
        left * across, top * down, Math.max(3, width * across), Math.max(3, height * down));
    this.onMove();
  }

  pan(across, down) {
    this.x += across;
    this.y += down;
    this.update();
  }

  centreOn(x, y) {
    this.x = this.element.clientWidth / 2 - x * this.scale;
    this.y = this.element.clientHeight / 2 - y * this.scale;
    this.update();
  }

  get scaleToFit() {
    const {element, whole} = this;
    const room = [element.clientWidth, element.clientHeight].map(
        (size) => Math.max(1, size - 2 * VIEW_MARGIN));
    return Math.min(1, room[0] / whole.width, room[1] / whole.height);
  }

  fit() {
    this.scale = this.scaleToFit;
    this.centreOn(this.whole.width / 2, this.whole.height / 2);
  }

  // About a point of the element.
  zoom(factor, x = this.element.clientWidth / 2, y = this.element.clientHeight / 2) {
    const scale = Math.min(LARGEST_SCALE, Math.max(this.scaleToFit / 2, this.scale * factor));
    this.x = x - ((x - this.x) * scale) / this.scale;
    this.y = y - ((y - this.y) * scale) / this.scale;
    this.scale = scale;
    this.update();
  }

  // With the node at the top, and at a size that can be read.
  openAt(node) {
    const room = this.element.clientWidth - 2 * VIEW_MARGIN;
    const fitsAcross = room / this.whole.width >= LEAST_READABLE_SCALE;
    const subject = fitsAcross ? this.whole : node;
    this.scale = Math.max(LEAST_READABLE_SCALE, Math.min(1, room / subject.width));
    const spare = Math.max(0, room - subject.width * this.scale);
    this.x = VIEW_MARGIN + spare / 2 - subject.left * this.scale;
    this.y = VIEW_MARGIN - (node.box.box ?? node.box).top * this.scale;
    this.update();
  }

  // Whether the middle of the node is in view.
  sees(node) {
    const {left, top, width, height} = this.visible;
    const [x, y] = [node.left + node.width / 2 - left, node.top + node.height / 2 - top];
    return x >= 0 && x <= width && y >= 0 && y <= height;
  }

  // The nodes within a screen of the view, if at this size text has any shape.
  near(nodes) {
    const {left, top, width, height} = this.visible;
    const isNear = (node) => node.left + node.width > left - width &&
        node.left < left + 2 * width && node.top + node.height > top - height &&
        node.top < top + 2 * height;
    return this.scale < LEAST_SCALE_WITH_TEXT ? [] : nodes.filter(isNear);
  }

  reveal(node) {
    if (!this.sees(node)) this.centreOn(node.left + node.width / 2, node.top + node.height / 2);
  }

  nearest(nodes) {
    const {left, top, width, height} = this.visible;
    const distance = (node) =>
        Math.hypot(node.left + (node.width - width) / 2 - left, node.top - top - height / 2);
    return nodes.reduce((best, node) => (distance(node) < distance(best) ? node : best));
  }

  // Puts a node of the new drawing where one of the old was.
  follow(before, after) {
    const across = before.left - after.left + (before.width - after.width) / 2;
    this.pan(across * this.scale, (before.top - after.top) * this.scale);
  }

  onWheel(event) {
    event.preventDefault();
    const unit = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : LINE_HEIGHT;
    const [across, down] = [-event.deltaX * unit, -event.deltaY * unit];
    const {left, top} = this.element.getBoundingClientRect();
    if (event.ctrlKey || event.metaKey)
      this.zoom(2 ** (down / 300), event.clientX - left, event.clientY - top);
    else if (event.shiftKey && across === 0)
      this.pan(down, 0);
    else
      this.pan(across, down);
  }

  onKey(event) {
    if (!Object.hasOwn(KEY_STEPS, event.key)) return;
    event.preventDefault();
    this.pan(...KEY_STEPS[event.key]);
  }

  onOverview({buttons, clientX, clientY}) {
    if (buttons !== 1) return;
    const {left, top, width, height} = this.overview.getBoundingClientRect();
    this.centreOn(
        ((clientX - left) / width) * this.whole.width,
        ((clientY - top) / height) * this.whole.height);
  }

  // The click that ends a drag is no click.
  listenForDrags() {
    let last;
    let hasMoved = false;
    this.svg.addEventListener('pointerdown', (event) => ([last, hasMoved] = [event, false]));
    this.svg.addEventListener('pointermove', (event) => {
      if (event.buttons !== 1) last = undefined;
      if (!last) return;
      const [across, down] = [event.clientX - last.clientX, event.clientY - last.clientY];
      if (!hasMoved && Math.hypot(across, down) < DRAG_THRESHOLD) return;
      [last, hasMoved] = [event, true];
      this.pan(across, down);
    });
    this.svg.addEventListener('click', (event) => {
      if (hasMoved) event.stopPropagation();
      hasMoved = false;
    });
  }
}
