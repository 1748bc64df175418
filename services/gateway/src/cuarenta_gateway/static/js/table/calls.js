import {
  callerOf,
  callsFor
} from "../chunk-ZOMRYK5Z.js";
import "../chunk-OURGPZED.js";
import "../chunk-ZA4XNTCA.js";
import "../chunk-U5YY6NGM.js";
import "../chunk-WNJYZBOR.js";
import "../chunk-TVGJXJZA.js";
import "../chunk-LCH62HN6.js";
export {
  callerOf,
  callsFor
};
