/** A lesson as a SCORM 1.2 package. */

import { strToU8, zipSync } from "fflate";
import { attribute } from "./snippets.js";

/** @param {import("../state/step.js").Lesson} lesson @returns {[string, string][]} */
export const packageAttributes = (lesson) => [
  ["scorm", ""],
  ["v", "2"],
  ["lesson", "own"],
  ["hide", "header"],
  ["lessonFile", JSON.stringify(lesson)],
];

/** @param {string} title */
const manifest = (title) => `<?xml version="1.0" encoding="UTF-8"?>
<manifest identifier="misfit" version="1" xmlns="http://www.imsproject.org/xsd/imscp_rootv1p1p2" xmlns:adlcp="http://www.adlnet.org/xsd/adlcp_rootv1p2">
  <metadata><schema>ADL SCORM</schema><schemaversion>1.2</schemaversion></metadata>
  <organizations default="course">
    <organization identifier="course">
      <title>${title}</title>
      <item identifier="lesson" identifierref="page"><title>${title}</title></item>
    </organization>
  </organizations>
  <resources>
    <resource identifier="page" type="webcontent" adlcp:scormtype="sco" href="index.html"><file href="index.html"/></resource>
  </resources>
</manifest>
`;

/** The page is mostly compressed already. @param {string} title @param {Uint8Array} page */
export const scormPackage = (title, page) =>
  zipSync(
    {
      "imsmanifest.xml": strToU8(manifest(attribute(title.replace(/\p{Cc}/gu, " ").slice(0, 200)))),
      "index.html": page,
    },
    { level: 0 },
  );
