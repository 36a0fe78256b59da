/** The same job through JavaScript and native Rust, beside Python. */

import { agreeClosely } from "./agreement.js";
import { printHeader, printRow, ratio, startPeer, startPython } from "./support.js";

export const header = (title) =>
  printHeader(title, "Work", "Page, ms", "JS, ms", "Rust, ms", "Python, ms", "Python ÷ JS");

export const closely = (tolerance) => (a, b, name) => agreeClosely(a, b, tolerance, name);

export function startPeers() {
  const peers = [
    startPeer(process.execPath, ["benches/wasm.js"]),
    startPeer("target/release/examples/native", []),
    startPython(),
  ];
  return {
    /** Without `agree` there is no Python peer. `page` is the time that the page took, if it was asked. */
    async compare(name, request, agree, page = "") {
      const results = [];
      for (const peer of peers.slice(0, agree ? 3 : 2)) results.push(await peer.ask(request));
      const [js, rust, python] = results;
      agreeClosely(js.answer, rust.answer, request.job === "read_table" ? 1e-12 : 1e-3, name);
      if (agree) agree(js.answer, python.answer, name);
      printRow(name, page, js.ms, rust.ms, python?.ms ?? "", python ? ratio(python.ms, js.ms) : "");
    },
    close() {
      printRow("Peak memory, MB", "", ...peers.map((peer) => peer.peakMb()), "");
      peers.forEach((peer) => peer.close());
    },
  };
}
