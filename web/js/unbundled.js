// Lets a page of version 1.1 that is open across the upgrade recover by itself. That page asks for
// each screen as a module of its own, and the gateway answers with this one, which reloads it.
// Given a 404 instead, it would say that there is no connection, and wait for the player's tap.

import { reloadSoon } from "./reload.js";

// The old page would report a module that lacks its screen, so this one never finishes loading.
if (reloadSoon()) await new Promise(() => {});
