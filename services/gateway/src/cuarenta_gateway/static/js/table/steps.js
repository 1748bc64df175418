import {
  eventsOf,
  stepsOf
} from "../chunk-3GRTH2HD.js";
import "../chunk-745DHH25.js";
import "../chunk-WNJYZBOR.js";
export {
  eventsOf,
  stepsOf
};
