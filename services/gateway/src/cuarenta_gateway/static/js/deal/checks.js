import {
  checkDeal
} from "../chunk-VSUNJXL4.js";
import "../chunk-625KNVFF.js";
import "../chunk-43D3BCHR.js";
import "../chunk-ZA4XNTCA.js";
import "../chunk-U5YY6NGM.js";
import "../chunk-WNJYZBOR.js";
import "../chunk-TVGJXJZA.js";
import "../chunk-LCH62HN6.js";
import "../chunk-75KWKUJ3.js";
export {
  checkDeal
};
