/** The page's state: changes, locks, links, lessons and Undo. */

import assert from "node:assert/strict";
import { test } from "node:test";
import { plainNumber } from "../../www/controls/numbers.js";
import { parseLesson } from "../../www/lessons/format.js";
import { applyChange, isSame, replay } from "../../www/state/change.js";
import { LINKED, fromLink, toLink } from "../../www/state/link.js";
import { LOCKABLE, VIEWS } from "../../www/state/names.js";
import { INITIAL_STATE } from "../../www/state/settings.js";
import { Store } from "../../www/state/store.js";
import { seeded } from "../support/random.js";

const STROKE = [
  [
    [100, 200],
    [300, 400],
  ],
];
const POINTS = [
  [10, 20, 0],
  [30, 40, 0],
];
const oldLesson = (steps) =>
  parseLesson(
    JSON.stringify({
      version: 1,
      title: "Old",
      question: "?",
      steps: steps.map((set) => ({ text: "", set })),
    }),
  );
const LESSONS = {
  old: oldLesson(["view=plane&theme=dark&plane.nu=0.4", "view=digits", "normal=9"]),
  pad: {
    title: "Pad",
    question: "?",
    steps: [
      { text: "1", set: "view=digits&normal=7&drawing=" },
      { text: "2", set: "nu=0.2&lock=normal&hide=why" },
      { text: "3", set: "nu=0.3" },
    ],
  },
  ring: {
    title: "Ring",
    question: "?",
    steps: [
      { text: "1", set: "view=plane&scene=ring" },
      { text: "2", set: "neighbors=3" },
    ],
  },
};

function opened(link = "", attributes = "") {
  const store = new Store(
    ({ lesson }) => LESSONS[lesson],
    () => {},
  );
  store.open(fromLink(attributes), fromLink(link));
  return store;
}

const linkOf = (store) => toLink(store.entries());
const enter = (store, lesson) => store.enterLesson({ lesson }, LESSONS[lesson]);
const undo = (store) => store.session(store.settings.view).undo?.();

const CHANGES = [
  ...VIEWS.map((view) => ({ view })),
  ...[
    { normal: 5 },
    { normal: "all" },
    { normal: 3 },
    { size: "full" },
    { data: "fashion" },
    { seed: 1 },
  ],
  ...[
    { nu: 0.4 },
    { nu: undefined },
    { trees: 20 },
    { detectors: ["lof", "pca"] },
    { detectors: undefined },
  ],
  ...[
    { thresholds: [{ id: "ocsvm", at: 0.25 }] },
    { image: 17 },
    { drawing: STROKE },
    { drawing: [] },
  ],
  ...[{ scene: "moons" }, { scene: "gaussian" }, { points: POINTS }, { points: undefined }],
  ...[
    { handwriting: false },
    { standardize: false },
    { run: true },
    { search: true },
    { example: true },
    { open: ["settings"] },
  ],
];

/** Calls `check` after each of a visitor's actions. */
function wander(store, { pick, next }, check) {
  const others = [
    () => enter(store, pick(Object.keys(LESSONS))),
    () => store.goToStep(pick([1, 2, 3])),
    () => store.leaveLesson(),
    () => undo(store),
  ];
  for (let step = 0; step < 25; step++) {
    if (next() < 0.7) store.change(pick(CHANGES));
    else pick(others)();
    check();
  }
}

function differences(a, b, names = LINKED) {
  return VIEWS.flatMap((view) =>
    names
      .filter((name) => !isSame(name, a[view][name], b[view][name]))
      .map((name) => `${view}.${name}`),
  );
}

test("after any actions, the link opens the same state, with or without the page's attributes", () => {
  for (let seed = 0; seed < 40; seed++) {
    const random = seeded(seed);
    const attributes = random.pick([
      "",
      "v=1",
      "normal=8&nu=0.1&theme=dark",
      "view=plane&detectors=knn&points=AAAA0",
    ]);
    const store = opened("", attributes);
    wander(store, random, () => {
      const link = linkOf(store);
      for (const again of [opened(link), opened(link, attributes)])
        assert.deepEqual([differences(store.state, again.state), again.problems], [[], []], link);
    });
  }
});

test("no action changes what a lock holds", () => {
  const HELD = {
    view: ["view"],
    normal: ["normal"],
    data: ["data", "size", "handwriting"],
    settings: ["nu", "trees", "neighbors", "detectors", "seed", "standardize"],
    threshold: ["thresholds"],
    drawing: ["drawing", "image"],
    scenes: ["scene"],
    points: ["points", "scene", "seed"],
  };
  for (let seed = 0; seed < 150; seed++) {
    const random = seeded(seed);
    const locks = random.some(LOCKABLE, 0.3);
    const store = opened(
      `nu=0.1&plane.nu=0.2&thresholds=best:0.5&image=4&points=AAAA0&lock=${locks}`,
    );
    const start = store.state;
    const held = [...locks.flatMap((lock) => HELD[lock]), "lock"];
    wander(store, random, () =>
      assert.deepEqual(differences(start, store.state, held), [], `${seed}: ${linkOf(store)}`),
    );
  }
});

test("a change leaves its input as it was, and one that alters nothing returns it", () => {
  const before = structuredClone(INITIAL_STATE);
  for (const change of CHANGES) {
    const changed = applyChange(INITIAL_STATE, change);
    assert.equal(applyChange(changed, change), changed);
  }
  assert.deepEqual(INITIAL_STATE, before);
});

test("a threshold is reset by what its detector depends on, and by nothing else", () => {
  const store = opened("thresholds=ocsvm:0.2,iforest:0.3");
  const ids = () => store.settings.thresholds.map(({ id }) => id);
  store.change({ drawing: STROKE, theme: "dark" });
  store.change({ trees: 5 }, { view: "plane" });
  assert.deepEqual(ids(), ["ocsvm", "iforest"]);
  store.change({ nu: 0.3 });
  assert.deepEqual(ids(), ["iforest"]);
  store.change({ normal: 4 });
  assert.deepEqual(ids(), []);
});

test("Undo brings points back after a change of scene, Restore or a lesson", () => {
  const losses = [
    (store) => store.change({ scene: "moons" }),
    (store) => store.change({ points: store.settings.restore }),
    (store) => enter(store, "ring"),
  ];
  for (const lose of losses) {
    const store = opened("view=plane&scene=card&neighbors=7&points=AAAA0");
    store.change({ points: POINTS });
    lose(store);
    assert.notDeepEqual(store.settings.points, POINTS);
    undo(store);
    const { points, scene, neighbors, restore } = store.settings;
    assert.deepEqual([points, scene, neighbors, restore], [POINTS, "card", 7, [[0, 0, 0]]]);
  }
});

test("a drag is undone as a whole", () => {
  const store = opened("view=plane&points=AAAA0");
  for (const x of [1, 2, 3]) store.change({ points: [[x, 0, 0]] }, { midGesture: true });
  store.change({});
  undo(store);
  assert.deepEqual(store.settings.points, [[0, 0, 0]]);
});

test("a lesson's next step keeps the drawing, and its locks end with their steps", () => {
  const store = opened("normal=2");
  const isHeld = () => [
    store.session("digits").locks("normal"),
    !store.session("digits").shows("why"),
  ];
  enter(store, "pad");
  store.change({ drawing: STROKE });
  store.goToStep(2);
  assert.deepEqual([store.settings.drawing, isHeld()], [STROKE, [true, true]]);
  store.goToStep(1);
  assert.deepEqual([store.settings.nu, isHeld()], [undefined, [false, false]]);
  store.goToStep(3);
  store.leaveLesson();
  const { drawing, normal, nu } = store.settings;
  assert.deepEqual([drawing, normal, nu, isHeld()], [STROKE, 2, undefined, [false, false]]);
});

test("attributes change one at a time, and the others still hold", () => {
  const follow = (before, key, after) => {
    const store = opened("", before);
    store.followAttribute(key, fromLink(after));
    return store.settings;
  };
  assert.equal(follow("lesson=pad", "step", "lesson=pad&step=3").nu, 0.3);
  assert.deepEqual(follow("detectors=lof", "view", "detectors=lof&view=plane").detectors, ["lof"]);
  assert.equal(follow("normal=8&lock=normal", "normal", "lock=normal").normal, 3);
  const store = opened("", "view=plane&scene=moons");
  store.change({ points: POINTS });
  store.followAttribute("scene", fromLink("view=plane&scene=card"));
  assert.equal(store.settings.points, undefined);
});

test("an attribute outlives a reset, and moves with the view", () => {
  const store = opened("", "view=plane&nu=0.3&plane.gamma=2");
  const follow = (key, attributes) => store.followAttribute(key, fromLink(attributes));
  follow("scene", "view=plane&nu=0.3&plane.gamma=2&scene=ring");
  assert.deepEqual([store.settings.nu, store.settings.gamma], [0.3, 2]);
  follow("view", "view=digits&nu=0.3&plane.gamma=2&scene=ring");
  assert.deepEqual([store.state.digits.nu, store.state.plane.nu], [0.3, undefined]);
  follow("lesson", "lesson=pad&step=2");
  assert.equal(store.settings.normal, 7);
  follow("lesson", "");
  assert.equal(store.settings.normal, 3);
});

test("links and lessons of version 1 keep MNIST alone, unless they say otherwise", () => {
  const learnsPen = (store) => store.state.digits.handwriting;
  assert.deepEqual(
    ["", "v=2", "v=1", "v=1&handwriting=1", "v=1&lesson=pad&step=3"].map((link) =>
      learnsPen(opened(link)),
    ),
    [true, true, false, true, false],
  );
  const store = opened();
  enter(store, "old");
  assert.equal(store.settings.nu, 0.4);
  store.goToStep(2);
  assert.equal(learnsPen(store), false);
  store.leaveLesson();
  assert.deepEqual(differences(store.state, INITIAL_STATE), []);
});

test("Back over a scene keeps the other views' work and the visitor's table", () => {
  const store = opened("view=plane&example=1");
  const earlier = store.entries();
  const file = { name: "mine.csv" };
  store.change({ scene: "ring" });
  store.change({ normal: 7, drawing: STROKE, file });
  store.change({ columns: [1] });
  store.returnTo([], earlier);
  const { plane, digits, table } = store.state;
  assert.deepEqual([plane.scene, digits.normal, digits.drawing], ["gaussian", 7, STROKE]);
  assert.deepEqual([table.file, table.example, table.columns], [file, false, [1]]);
  store.change({ example: true });
  assert.equal(store.state.table.file, file);
});

test("a locked test image holds its data set", () => {
  const store = opened("image=5&lock=drawing");
  store.change({ data: "fashion" });
  assert.equal(store.settings.data, "mnist");
});

test("one state's changes are replayed onto another", () => {
  const draft = opened("normal=7&points=AAAA0&nu=0.2").state;
  const { digits, plane } = replay(draft, INITIAL_STATE, opened("nu=0.3&scene=ring").state);
  assert.deepEqual(
    [digits.normal, digits.nu, plane.scene, plane.points],
    [7, 0.3, "ring", undefined],
  );
});

test("numbers are read as people type them, or not at all", () => {
  for (const [typed, isWhole, plain] of [
    ["1,000", true, "1000"],
    ["1.000", true, "1000"],
    ["10 000", true, "10000"],
    ["0,125", false, "0.125"],
    ["1.125", false, "1.125"],
    ["1,125", false, undefined],
  ]) {
    assert.equal(plainNumber(typed, isWhole), plain, typed);
  }
});
