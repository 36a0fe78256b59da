/** Pictures for tests, and what a phone's camera does to them. */

import { randomLcg, randomNormal } from "d3-random";
import { unzipSync } from "fflate";
import { PNG } from "pngjs";
import { readOutside } from "./data.js";

/** Each picture's path, class and bytes. */
export const pictureFiles = (name) =>
  Object.entries(unzipSync(readOutside(`pictures/${name}.zip`)))
    .filter(([path]) => path.endsWith(".png"))
    .map(([path, bytes]) => ({ path, folder: path.split("/")[0], bytes }));

export const decoded = (bytes) => PNG.sync.read(Buffer.from(bytes));

export const encoded = ({ data, width, height }) =>
  PNG.sync.write({ data: Buffer.from(data), width, height });

/** `colour(x, y)` gives red, green, blue and perhaps alpha. Places run from 0 to 1. */
export function painted(width, height, colour) {
  const data = new Uint8ClampedArray(4 * width * height).fill(255);
  for (let at = 0; at < width * height; at++)
    data.set(colour(((at % width) + 0.5) / width, (Math.floor(at / width) + 0.5) / height), 4 * at);
  return { data, width, height };
}

/** Whether a place lies under a pen that follows `points`. */
export const underPen = (points, radius) => (x, y) =>
  points.slice(1).some(([toX, toY], at) => {
    const [fromX, fromY] = points[at];
    const [dx, dy] = [toX - fromX, toY - fromY];
    const along = Math.max(
      0,
      Math.min(1, ((x - fromX) * dx + (y - fromY) * dy) / (dx * dx + dy * dy)),
    );
    return Math.hypot(x - fromX - along * dx, y - fromY - along * dy) < radius;
  });

/** Black on white, as blue ink on tinted paper, in uneven light, with a hard shadow and noise. */
export function photographed({ data, width, height }, seed) {
  const random = randomLcg(seed);
  const noise = randomNormal.source(random)(0, 7);
  const [turn, edge] = [2 * Math.PI * random(), random()];
  return painted(width, height, (x, y) => {
    const white = data[4 * (Math.floor(y * height) * width + Math.floor(x * width))] / 255;
    const light =
      (0.75 + 0.35 * ((x - 0.5) * Math.cos(turn) + (y - 0.5) * Math.sin(turn))) *
      (x + 0.3 * y < edge ? 0.75 : 1);
    return [
      [40, 245],
      [50, 232],
      [130, 200],
    ].map(([ink, paper]) => light * (ink + white * (paper - ink)) + noise());
  });
}
