import {
  EMPTY,
  advance,
  landed
} from "../chunk-UCM7GVGB.js";
import "../chunk-OURGPZED.js";
import "../chunk-U5YY6NGM.js";
import "../chunk-WNJYZBOR.js";
import "../chunk-TVGJXJZA.js";
import "../chunk-LCH62HN6.js";
export {
  EMPTY,
  advance,
  landed
};
