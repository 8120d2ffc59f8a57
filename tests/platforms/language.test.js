// The language's cases, with clang, LuaJIT and Mono.
import { hosts } from "../language/hosts.js";
import { testLanguageOn } from "../language/suite.js";

hosts.filter((host) => host.elsewhere).forEach(testLanguageOn);
