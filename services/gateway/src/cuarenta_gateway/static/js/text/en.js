import {
  en
} from "../chunk-TVGJXJZA.js";
export {
  en
};
