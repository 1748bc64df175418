import {
  LESSONS,
  isInPairs,
  lesson,
  passedLessons
} from "./chunk-7VUXDBHK.js";
import "./chunk-6THMKYFE.js";
import "./chunk-3GRTH2HD.js";
import "./chunk-E2ONFZXR.js";
import "./chunk-APY7ULX4.js";
import "./chunk-ZLMMUTXD.js";
import "./chunk-FQQ7K3CC.js";
import "./chunk-ZOMRYK5Z.js";
import "./chunk-UCM7GVGB.js";
import "./chunk-UNZJD66S.js";
import "./chunk-GTHZ35A3.js";
import "./chunk-OURGPZED.js";
import "./chunk-Y7ZD3S34.js";
import "./chunk-4QJKNHC3.js";
import "./chunk-KP67M3JX.js";
import "./chunk-745DHH25.js";
import "./chunk-43D3BCHR.js";
import "./chunk-ZA4XNTCA.js";
import "./chunk-U5YY6NGM.js";
import "./chunk-WNJYZBOR.js";
import "./chunk-TVGJXJZA.js";
import "./chunk-LCH62HN6.js";
export {
  LESSONS,
  isInPairs,
  lesson,
  passedLessons
};
