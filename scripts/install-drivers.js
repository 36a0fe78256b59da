/** Installs the browsers and the Python packages that the tests drive. */

import { installPythonPackages, installSystemPackages } from "./install.js";

installSystemPackages();
installPythonPackages("tests/requirements.txt");
