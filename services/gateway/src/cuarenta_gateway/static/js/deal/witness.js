import {
  noteCutAccepted,
  playText,
  sawDeal,
  scoringIn,
  testimonyOf,
  witness
} from "../chunk-625KNVFF.js";
import "../chunk-WNJYZBOR.js";
export {
  noteCutAccepted,
  playText,
  sawDeal,
  scoringIn,
  testimonyOf,
  witness
};
