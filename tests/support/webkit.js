/** Drives WebKitGTK through its WebDriver, on a virtual display. */

import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { eventually } from "./waiting.js";

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

export async function startWebKit(t) {
  const port = await freePort();
  const driver = spawn(
    "xvfb-run",
    ["-a", "-s", "-screen 0 1400x1000x24", "WebKitWebDriver", `--port=${port}`],
    { detached: true, stdio: "ignore" },
  );
  t.after(() => process.kill(-driver.pid));
  const call = async (path, body) => {
    const response = await fetch(
      `http://127.0.0.1:${port}${path}`,
      body && { method: "POST", body: JSON.stringify(body) },
    );
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${value.error}: ${value.message}`);
    return value;
  };
  await eventually(() => call("/status"));
  const { sessionId } = await call("/session", { capabilities: {} });
  const command = (name, body) => call(`/session/${sessionId}/${name}`, body);
  await command("window/rect", { width: 1280, height: 900 });
  return {
    goto: (url) => command("url", { url }),
    evaluate: (script, ...args) =>
      command("execute/sync", { script: `return (${script})(...arguments)`, args }),
    /** Presses the mouse at the first point, and lets go at the last. */
    drag(points) {
      const [first, ...rest] = points.map(([x, y]) => ({
        type: "pointerMove",
        x: Math.round(x),
        y: Math.round(y),
      }));
      const actions = [
        first,
        { type: "pointerDown", button: 0 },
        ...rest,
        { type: "pointerUp", button: 0 },
      ];
      return command("actions", { actions: [{ type: "pointer", id: "mouse", actions }] });
    },
  };
}
