import {
  ASK_LATER_MS,
  ASK_SOON_MS,
  expectAt,
  isOver,
  seatedText,
  watch,
  watchLiveMatches
} from "../chunk-ATZQIMRT.js";
import "../chunk-UNZJD66S.js";
import "../chunk-XYMWN6B4.js";
import "../chunk-GTHZ35A3.js";
import "../chunk-OURGPZED.js";
import "../chunk-Y7ZD3S34.js";
import "../chunk-4QJKNHC3.js";
import "../chunk-KP67M3JX.js";
import "../chunk-745DHH25.js";
import "../chunk-ZA4XNTCA.js";
import "../chunk-U5YY6NGM.js";
import "../chunk-WNJYZBOR.js";
import "../chunk-TVGJXJZA.js";
import "../chunk-LCH62HN6.js";
export {
  ASK_LATER_MS,
  ASK_SOON_MS,
  expectAt,
  isOver,
  seatedText,
  watch,
  watchLiveMatches
};
