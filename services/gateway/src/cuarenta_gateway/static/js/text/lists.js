import {
  en,
  es
} from "../chunk-VTVRFLOM.js";
import "../chunk-U5YY6NGM.js";
import "../chunk-WNJYZBOR.js";
import "../chunk-TVGJXJZA.js";
import "../chunk-LCH62HN6.js";
export {
  en,
  es
};
