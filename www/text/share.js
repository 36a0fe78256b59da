/** Text of the Share dialog. */

export const share = {
  title: "Share",
  view: "View",
  theme: "Theme",
  /** @type {Record<string, string>} */
  themes: { auto: "the student's own", light: "light", dark: "dark" },
  scorm: "Download a SCORM package",
  scormHelp: "For a course platform. It holds the answers and marks itself, so it suits practice.",
  scormNeedsKey:
    "A package marks itself. To make one of a lab, open the lab's key as a lesson file.",
  padAlone: "The pad alone",
  figureAlone: "This figure alone",
  hide: "Hide",
  lock: "Lock",
  parts: {
    header: "Top bar",
    share: "Share button",
    lessons: "Lessons menu",
    normal: "Normal class",
    data: "Data set",
    settings: "Settings",
    detectors: "Each detector's scores",
    why: "What the detectors see",
    classes: "Ten bars",
    galleries: "Real images",
    curves: "ROC and PCA plots",
    audit: "Audit",
    claims: "Claims",
    figures: "The paper's figures",
    sensitivity: "Sensitivity",
    grid: "Grid search",
    export: "Exports",
    scenes: "Scene",
    view: "View",
    threshold: "Thresholds",
    drawing: "Drawing",
    points: "Points",
  },
  preview: "Preview",
  previewHelp:
    "This preview is live: change its settings and draw on its pad, and students start from there.",
  address: "Where students reach Misfit",
  link: "Link",
  qr: "QR code of the link",
  enlarge: "Enlarge the QR code",
  qrTooLong: "This link is too long for a QR code.",
  snippet: "Snippet",
  snippetFor: "Snippet for",
  copy: (/** @type {string} */ what) => `Copy: ${what}`,
  copyShort: "Copy",
  copied: "Copied.",
  selected: "Selected. Press Ctrl+C or ⌘C.",
  download: "Download as one file",
  downloadHelp:
    "The file has these choices built in, holds the quick set, and works without a network.",
  filesStay: "Your own data files are never part of a link or a download.",
  obstacles: {
    largeSet:
      "The single file holds only the quick set of digits, so it cannot open with this data.",
    noAddress: "Give the web address at which students reach Misfit.",
    tooLong:
      "This set-up is too long for a link. Download it as one file, or use the plain HTML snippet.",
    needsSite:
      "The element needs the hosted site, and this address is a single file. Use a frame, or give the site's address.",
  },
  frameTitle: "Misfit: anomaly detection",
  hosts: {
    html: {
      name: "Plain HTML",
      help: "Needs the hosted site. On another origin, that site must send Access-Control-Allow-Origin.",
    },
    frame: { name: "Any page, as a frame", help: "Works with the hosted site or the single file." },
    moodle: {
      name: "Moodle",
      help: "Paste it in a Page, in the editor's source view; other editors remove it. Or upload the single file as a File resource.",
    },
    canvas: {
      name: "Canvas",
      help: "Paste it in the HTML editor. The frame asks Canvas to fit its height.",
    },
    jupyter: {
      name: "Jupyter",
      help: "Run it in a cell. In JupyterLab, the single file beside the notebook has the address misfit.html. VS Code and Colab need the hosted site.",
    },
    quarto: {
      name: "Quarto",
      help: "If you use the single file, list it under resources so that Quarto copies it.",
    },
    sphinx: { name: "Sphinx", help: "If you use the single file, add it to html_extra_path." },
    mkdocs: {
      name: "MkDocs",
      help: "Paste it in the Markdown. The address is relative to the built page, so a file beside it is ../misfit.html.",
    },
    reveal: { name: "reveal.js", help: "The frame loads as its slide comes near." },
  },
};
