import {
  forgetStream,
  reportClock,
  reportLink,
  retryAfter,
  watchForOutages,
  watchNotice,
  whenReachable
} from "./chunk-Y7ZD3S34.js";
import "./chunk-4QJKNHC3.js";
import "./chunk-KP67M3JX.js";
import "./chunk-745DHH25.js";
import "./chunk-ZA4XNTCA.js";
import "./chunk-U5YY6NGM.js";
import "./chunk-WNJYZBOR.js";
import "./chunk-TVGJXJZA.js";
import "./chunk-LCH62HN6.js";
export {
  forgetStream,
  reportClock,
  reportLink,
  retryAfter,
  watchForOutages,
  watchNotice,
  whenReachable
};
