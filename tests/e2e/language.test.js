// The language's cases, with gcc and Lua 5.4.
import { hosts } from "../language/hosts.js";
import { testLanguageOn } from "../language/suite.js";

hosts.filter((host) => !host.elsewhere).forEach(testLanguageOn);
