import {
  ratingChange,
  ratingsPath
} from "./chunk-7WFJS372.js";
import "./chunk-WIO5XUOA.js";
import "./chunk-745DHH25.js";
import "./chunk-U5YY6NGM.js";
import "./chunk-WNJYZBOR.js";
import "./chunk-TVGJXJZA.js";
import "./chunk-LCH62HN6.js";
export {
  ratingChange,
  ratingsPath
};
