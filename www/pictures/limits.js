/** Each is well above real use. */
export const LIMITS = {
  pictures: 20_000,
  classes: 1000,
  pixels: 120e6,
  bytes: 100e6,
  unpackedBytes: 20e9,
};
