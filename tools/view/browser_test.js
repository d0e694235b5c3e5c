// Appended to the page of testdata/cases/view/hostile_names.ll, to use it as a reader would.

const failures = [];
const all = (selector) => [...document.querySelectorAll(selector)];
const click = (element) => element.dispatchEvent(new MouseEvent("click", { bubbles: true }));
const namesCalled = (pane, text) => all(`${pane} tspan`).filter((name) => name.textContent === text);
const isVisible = (element) => element.getBoundingClientRect().width > 0;
const BEFORE = ".pane:nth-child(1) .instructions";
const AFTER = ".pane:nth-child(2) .instructions";

function expect(what, holds) {
  if (!holds) failures.push(what);
}

expect("no name ran as a script", document.title !== "broken" && all("script").length === 2);
expect("no name became an element", all("img").length === 0);
expect("the function's name is whole", byId("name").textContent.endsWith(">{{script}}\""));
expect("there are three panes", all("h2").map((h) => h.textContent).join() === "before,after,tree");
expect("the input has four blocks", all(`${BEFORE} .node`).length === 4);
expect("an entity stays text", namesCalled(BEFORE, '%"&lt;\\22\\\\N"').length === 2);
expect("added blocks are coloured", all(`${AFTER} .node > [fill="#c9f0cf"]`).length > 0);

click(namesCalled(BEFORE, '%"a b"')[0]);
expect("a value is highlighted in both graphs", all(".instructions tspan.selected").length === 4);

click(namesCalled(BEFORE, "%2")[0]);
const definitions = all(".instructions tspan.selected:first-child").map((n) => n.parentNode);
expect("a renumbered value is found", definitions.filter((d) => /= add/.test(d.textContent)).length === 2);

click(namesCalled(BEFORE, "%__proto__")[0]);
expect("a block is highlighted in both graphs", all(".instructions .node.selected").length === 2);
expect("a block is highlighted in the tree", all(".tree .selected").length > 0);

click(byId("shapes"));
expect("shapes replace instructions", all(".shapes").every(isVisible) && !all(".instructions").some(isVisible));

byId("search").value = "PLAI";
byId("search").dispatchEvent(new Event("input"));
expect("the search leaves one function", all("#functions a").length === 1);

window.addEventListener("hashchange", () => {
  expect("its link shows it", byId("name").textContent === "@plain");
  document.body.textContent = failures.length ? `FAILED: ${failures.join("; ")}` : "ALL HOLD";
});
all("#functions a")[0].click();
