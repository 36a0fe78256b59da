/** The manual agrees with the code. Rust's samples run as doctests, and the HTML ones in a browser. */

import { detectors } from "misfit";
import assert from "node:assert/strict";
import { existsSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { root } from "../../scripts/shell.js";
import { LINKED } from "../../www/state/link.js";
import { HIDEABLE, LOCKABLE } from "../../www/state/names.js";
import { readPage, samples } from "../support/docs.js";
import { execute } from "../support/files.js";

for (const page of ["README.md", "docs/javascript.md"]) {
  test(`the samples in ${page} print what their comments say`, async () => {
    const code = samples(page, "js").join("\n");
    const promised = Array.from(
      code.matchAll(/console\.log\(.*\); \/\/ (.*)/g),
      ([, line]) => line,
    );
    const printed = await execute(process.execPath, ["--input-type=module", "-e", code], {
      cwd: root,
    });
    assert.deepEqual(printed.trimEnd().split("\n"), promised);
  });
}

test("every setting and detector is documented", () => {
  const ids = detectors.map(({ id }) => id);
  const names = {
    "docs/embedding.md": [...LINKED, ...HIDEABLE, ...LOCKABLE],
    "docs/javascript.md": ids,
    "docs/methods.md": ids,
  };
  for (const [page, wanted] of Object.entries(names))
    assert.deepEqual(
      wanted.filter((name) => !readPage(page).includes(`\`${name}\``)),
      [],
      page,
    );
});

test("links between pages lead to a file and a heading", () => {
  const pages = readdirSync(join(root, "docs")).filter((name) => name.endsWith(".md"));
  for (const page of ["README.md", ...pages.map((name) => `docs/${name}`)]) {
    for (const [link, file, anchor] of readPage(page).matchAll(
      /\]\((?!http)([^)#]*)#?([^)]*)\)/g,
    )) {
      const target = file ? join(dirname(page), file) : page;
      assert.ok(existsSync(join(root, target)), `${page}: ${link}`);
      if (!anchor) continue;
      const anchors = Array.from(readPage(target).matchAll(/^#+ (.*)/gm), ([, heading]) =>
        heading.toLowerCase().replaceAll("'", "").replaceAll(" ", "-"),
      );
      assert.ok(anchors.includes(anchor), `${page}: ${link}`);
    }
  }
});
