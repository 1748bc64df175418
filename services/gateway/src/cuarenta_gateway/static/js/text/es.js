import {
  es
} from "../chunk-LCH62HN6.js";
export {
  es
};
