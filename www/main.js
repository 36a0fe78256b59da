import { MisfitDemo } from "./element.js";
import { define } from "./part.js";
import "./views/digits/view.js";
import "./views/plane/view.js";
import "./views/study/view.js";

define("misfit-demo", MisfitDemo);
