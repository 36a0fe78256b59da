import { csvParse } from "d3-dsv";
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { root } from "../../scripts/shell.js";
import { button, draw, saved, settled, useBrowser } from "../support/browser.js";
import { LAB, PATH, handIn } from "../support/lessons.js";

const shared = useBrowser();
const asFile = (name, content) => ({
  name,
  mimeType: "application/octet-stream",
  buffer: Buffer.from(content),
});
const KEY = asFile("lab-key.json", readFileSync(join(root, "dist/lab-key.json")));

async function goTo(page, step) {
  await page.locator("misfit-demo").evaluate((demo, to) => demo.store.goToStep(to), step);
  await settled(page);
}

/** Answers each number from the screen, as a student would. */
async function doTheLab(page, student) {
  await page.getByLabel("Your student ID").fill(student);
  await button(page, "Begin").click();
  for (const [step, pattern] of [
    [2, /Flags (\d+)/],
    [9, /AUC (\S+)/],
    [10, /and (\S+%) misses/],
    [12, /are true, is (\S+)%/],
  ]) {
    await goTo(page, step);
    await page
      .locator("misfit-question input")
      .fill((await page.getByText(pattern).innerText()).match(pattern)[1]);
  }
  await goTo(page, 5);
  await page.getByRole("textbox", { name: "Neighbours" }).fill("7");
  await page.keyboard.press("Enter");
  await goTo(page, 6);
  await button(page, "Their neighbours now include the dense crowd").click();
  await goTo(page, 14);
  await draw(page, [
    [
      [0.5, 0.2],
      [0.5, 0.8],
    ],
  ]);
  await button(page, "Check").click();
  await page.getByText("Goal met").waitFor();
  await goTo(page, 15);
  await page.locator("misfit-question textarea").fill("=1+1 <b>Many weak likenesses add up</b>");
}

async function marking(t, ...files) {
  const page = await shared.open(t, "marking=1");
  await page.getByLabel("Open files").setInputFiles([KEY, ...files]);
  const gradebook = async () =>
    csvParse((await saved(page, button(page, "Export the gradebook"))).bytes.toString().slice(1));
  return { page, gradebook };
}

test("a student's numbers are their own, survive a reload, and earn their marks", async (t) => {
  const student = await shared.open(t, "lesson=lab");
  await doTheLab(student, "=S 100");
  await student.reload();
  await button(student, "Hand in").click();
  await student.getByText("Not answered: steps 3, 4, 7, 8, 11, 13.").waitFor();
  const { bytes } = await saved(student, button(student, "Download the hand-in"));
  assert.equal(
    await student.getByRole("textbox", { name: "The hand-in as text" }).inputValue(),
    bytes.toString(),
  );

  const copied = bytes.toString().replace("=S 100", "s200");
  const { page, gradebook } = await marking(
    t,
    asFile("all.zip", zipSync({ "a/x.json": bytes, "b/x.txt": strToU8(`Hello,\n${copied}`) })),
  );
  const [own, copy] = await gradebook();
  assert.deepEqual([own.student, own.total, own.unmarked], ["'=S 100", "9", "1"]);
  assert.ok(copy.total < 9);
  assert.match(copy.notes, /Step 14 is identical to that of =S 100. Step 15 is identical/);

  await page.getByLabel("Show").selectOption({ label: "Step 15: free text, to mark by eye" });
  await page.getByText("=1+1 <b>Many weak").first().waitFor();
  await page.getByLabel("Mark for =S 100").fill("2,5");
  await page.keyboard.press("Tab");
  assert.equal((await gradebook())[0].total, "11.5");
  await page.getByLabel("Show").selectOption({ label: "Step 14: a goal" });
  await page.getByRole("img", { name: "The drawing of s200" }).waitFor();
});

test("a drawing belongs to its student, and comes back with them", async (t) => {
  const page = await shared.open(t, "lesson=lab");
  const strokes = () =>
    page.locator("misfit-demo").evaluate((demo) => demo.store.settings.drawing?.length ?? 0);
  await doTheLab(page, "s1");
  await button(page, "Plane").click();
  await button(page, "Back to this step’s figure").click();
  await goTo(page, 2);
  await page.locator("misfit-question input").fill("about 30");
  await goTo(page, 15);
  await button(page, "Hand in").click();
  await page.getByText("Not answered: steps 2, 3,").waitFor();
  await button(page, "Use another ID").click();
  assert.equal(await strokes(), 0);
  await page.getByLabel("Your student ID").fill("s1");
  await button(page, "Begin").click();
  await page.getByText("Why did it pass?").waitFor();
  assert.equal(await strokes(), 1);
});

test("marking recomputes goals, notes repeated IDs, and names what it cannot read", async (t) => {
  const students = Array.from({ length: 24 }, (_, at) => `s${at}`);
  const cheating = { 5: { work: "neighbors=30&points=gAgA2&seed=1", isRight: true } };
  const { page, gradebook } = await marking(
    t,
    ...students.map((student) => asFile(`${student}.json`, handIn(student))),
    asFile("again.json", handIn("S1", cheating)),
    asFile("cut.json", handIn("s99").slice(0, 90)),
    asFile("photo.png", "PNG"),
    asFile("other.json", handIn("s98").replace(LAB.title, "Another")),
  );
  const rows = await gradebook();
  const again = rows.find(({ file }) => file === "again.json");
  assert.deepEqual(
    [rows.length, again.step_5, again.notes],
    [25, "0", "This ID is on 2 hand-ins."],
  );
  // The same settings meet these goals for any student's data.
  assert.deepEqual(
    rows
      .filter((row) => row !== again && row.step_5 + row.step_7 !== "22")
      .map(({ student }) => student),
    [],
  );
  const named = await page.getByRole("alert").innerText();
  for (const part of [
    "cut.json: it is cut short",
    "photo.png: it is not a hand-in",
    "other.json: it is for another lab",
  ])
    assert.ok(named.includes(part), part);
});

test("a teacher's key stays out of the link and of Share", async (t) => {
  const page = await shared.open(t);
  await button(page, "Lessons").click();
  await page.getByLabel("Open a lesson file").setInputFiles(KEY);
  const copy = (await saved(page, button(page, "Save the student's copy"))).bytes.toString();
  await button(page, "Share").click();
  const file = (await saved(page, button(page, "Download as one file"))).bytes.toString();
  for (const given of [copy, file, decodeURIComponent(page.url()).replaceAll("+", " ")])
    assert.ok(given.includes("seven detectors") && !given.includes("Uses their own numbers"));
});

const PLATFORM = readFileSync(join(root, "node_modules/scorm-again/dist/scorm12.js"), "utf8");

/** A course platform that keeps what it is told between visits. */
async function launched(t, zip, { isPresent = true } = {}) {
  const files = unzipSync(zip);
  const [, start] = strFromU8(files["imsmanifest.xml"]).match(/scormtype="sco" href="(.+?)"/);
  const platform = `<script src="/scorm.js"></script><script>
    window.API = new Scorm12API({ logLevel: 5 });
    API.loadFromJSON({ cmi: { core: { student_id: "s7" }, suspend_data: localStorage.data ?? "" } });
    API.on("LMSCommit", () => (localStorage.data = API.cmi.suspend_data));
  </script>`;
  const pages = {
    "/index.html": `${isPresent ? platform : ""}<iframe src="/package/${start}" width="1200" height="800"></iframe>`,
    "/scorm.js": PLATFORM,
    [`/package/${start}`]: Buffer.from(files[start]),
  };
  const page = await shared.visit(t, { pages, base: "/nothing/" });
  const reported = () =>
    page.evaluate(() => ({
      score: window.API.cmi.core.score.raw,
      status: window.API.cmi.core.lesson_status,
      data: window.API.cmi.suspend_data,
    }));
  return { page, frame: page.frameLocator("iframe"), reported };
}

test("a lesson's package reports its score, resumes, and says when it is refused", async (t) => {
  const teacher = await shared.open(t, "lesson=columns");
  await button(teacher, "Share").click();
  const { bytes } = await saved(teacher, button(teacher, "Download a SCORM package"));
  const { page, frame, reported } = await launched(t, bytes);
  await frame.locator("misfit-question input").fill("2");
  await button(frame, "Check").click();
  await frame.getByText("Right.").waitFor();
  await button(frame, "Next").click();
  await frame.getByText("Step 2 of").waitFor();
  assert.equal((await reported()).score, "50");

  await page.reload();
  await button(frame, "All five").click();
  await page.evaluate(() => (window.API.LMSCommit = () => "false"));
  await button(frame, "Next").click();
  await frame.getByText("did not take your last answer").waitFor();
  await page.evaluate(() => (window.API.LMSCommit = () => "true"));
  await button(frame, "Next").click();
  await button(frame, PATH.get("columns").steps[3].ask.options[1].text).click();
  await button(frame, "Next").click();
  await button(frame, "Finish").click();
  await frame.getByText("a score of 100 out of 100").waitFor();
  const { score, status } = await reported();
  assert.deepEqual([score, status], ["100", "completed"]);
});

test("the ready lab's package keeps within 4,096 characters, and works with no platform", async (t) => {
  const zip = readFileSync(join(root, "dist/lab.zip"));
  const { frame, reported } = await launched(t, zip);
  await button(frame, "Next").click();
  await frame
    .locator("misfit-question input")
    .fill((await frame.getByText(/^Flags/).innerText()).match(/\d+/)[0]);
  await button(frame, "Check").click();
  await frame.getByText("Right.").waitFor();
  await button(frame, "Next").click();
  await frame.locator("misfit-question textarea").fill("é".repeat(5000));
  const { data, score } = await reported();
  assert.ok(data.length <= 4096 && JSON.parse(data).step === 3 && score > 0);

  const alone = await launched(t, zip, { isPresent: false });
  await alone.frame.getByText("No course platform answered").waitFor();
  await button(alone.frame, "Next").click();
  await alone.frame.getByText("Step 2 of").waitFor();
});
