/** Lints and tests the native build of the Rust crates, in whatever time other work leaves. */

import { constants, setPriority } from "node:os";
import { run } from "./shell.js";

setPriority(constants.priority.PRIORITY_LOW);
run("cargo", ["clippy", "--workspace", "--all-targets", "--", "-D", "warnings"]);
run("cargo", ["test", "-p", "misfit", "-p", "misfit-table"]);
