import {
  canKeepScreenOn,
  keepScreenOn
} from "./chunk-XJA7BLG5.js";
export {
  canKeepScreenOn,
  keepScreenOn
};
