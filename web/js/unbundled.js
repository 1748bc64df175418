// A page of version 1.1 asks for each screen as a module of its own, when the player goes there.
// The gateway answers with this, which brings today's page in its place.

import { reloadSoon } from "./reload.js";

// The old page would report a module that lacks its screen, so this one never finishes loading.
if (reloadSoon()) await new Promise(() => {});
