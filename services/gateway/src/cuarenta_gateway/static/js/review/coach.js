import {
  costliest,
  explanation,
  isSlip,
  price
} from "../chunk-65LCVT2F.js";
import "../chunk-VWSNT2YB.js";
import "../chunk-43D3BCHR.js";
import "../chunk-ZA4XNTCA.js";
import "../chunk-U5YY6NGM.js";
import "../chunk-WNJYZBOR.js";
import "../chunk-TVGJXJZA.js";
import "../chunk-LCH62HN6.js";
export {
  costliest,
  explanation,
  isSlip,
  price
};
