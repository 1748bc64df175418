import {
  askUntil,
  resultOf
} from "./chunk-WIO5XUOA.js";
import "./chunk-745DHH25.js";
import "./chunk-WNJYZBOR.js";
export {
  askUntil,
  resultOf
};
