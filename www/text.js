/** All interface text. To translate the page, translate the files in `text/`. */

import { digits } from "./text/digits.js";
import { engine } from "./text/engine.js";
import { how } from "./text/how.js";
import { plane } from "./text/plane.js";
import { share } from "./text/share.js";
import { shell } from "./text/shell.js";
import { study } from "./text/study.js";
import { table } from "./text/table.js";
import { teach } from "./text/teach.js";

export const text = { ...shell, ...digits, ...study, engine, how, plane, table, teach, share };
