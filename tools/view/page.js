"use strict";

// Each function is a <template>, of which one at a time is shown.
const functions = [...document.querySelectorAll("template")];
const MOST_LISTED = 500;
const LOCAL_NAME = /(%(?:"[^"]*"|[-\w$.]+))/;
const byId = (id) => document.getElementById(id);
const shownIndex = () => (functions[location.hash.slice(1)] ? Number(location.hash.slice(1)) : 0);

function listFunctions() {
  const wanted = byId("search").value.toLowerCase();
  const found = [...functions.entries()].filter(([, { dataset }]) =>
    dataset.name.toLowerCase().includes(wanted),
  );
  const links = found.slice(0, MOST_LISTED).map(([index, { dataset }]) => {
    const link = document.createElement("a");
    const summary = document.createElement("small");
    summary.textContent = dataset.summary;
    link.append(dataset.name, summary);
    link.href = `#${index}`;
    link.title = dataset.name;
    return link;
  });
  byId("functions").replaceChildren(...links);
  byId("count").textContent = `${links.length} of ${functions.length} functions listed`;
  markShownFunction();
}

function markShownFunction() {
  for (const link of byId("functions").children) {
    link.ariaCurrent = link.hash === `#${shownIndex()}` ? "true" : null;
  }
}

// Maps each name in a pane to the key that it shares with the other panes.
function readSymbols(pane) {
  const lines = pane.dataset.symbols.split("\n").map((line) => line.split(/ (.*)/));
  return new Map(lines.map(([key, name]) => [name, key]));
}

// Wraps each local name in the element's text, so that it can be clicked and highlighted.
function wrapNames(element, tag, symbols) {
  const pieces = element.textContent.split(LOCAL_NAME).map((piece) => {
    const key = symbols.get(piece.replaceAll("\u00a0", " "));
    if (!key) return piece;
    const wrapper = document.createElementNS(element.namespaceURI, tag);
    wrapper.textContent = piece;
    wrapper.dataset.key = key;
    return wrapper;
  });
  element.replaceChildren(...pieces);
}

function showFunction() {
  const template = functions[shownIndex()];
  if (!template) return;
  const content = template.content.cloneNode(true);
  let symbols;
  for (const pane of content.querySelectorAll(".pane")) {
    symbols = readSymbols(pane);
    for (const tooltip of pane.querySelectorAll("title")) tooltip.remove();
    for (const node of pane.querySelectorAll(".node")) {
      for (const line of node.querySelectorAll("text")) wrapNames(line, "tspan", symbols);
      const blockName = node.querySelector("text").firstElementChild;
      if (blockName) node.dataset.key = blockName.dataset.key;
    }
  }
  // The tree is that of the last pane.
  for (const tree of content.querySelectorAll("pre")) wrapNames(tree, "span", symbols);
  byId("name").textContent = template.dataset.name;
  byId("panes").replaceChildren(content);
  markShownFunction();
}

function highlight(event) {
  const key = event.target.closest("[data-key]")?.dataset.key;
  for (const element of document.querySelectorAll("[data-key]")) {
    element.classList.toggle("selected", element.dataset.key === key);
  }
}

function applyOptions() {
  document.body.classList.toggle("shapes-only", byId("shapes").checked);
  document.body.classList.toggle("fit", byId("fit").checked);
}

byId("search").addEventListener("input", listFunctions);
byId("panes").addEventListener("click", highlight);
document.querySelector("header").addEventListener("change", applyOptions);
window.addEventListener("hashchange", showFunction);
applyOptions();
listFunctions();
showFunction();
